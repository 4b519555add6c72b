import type { Citation } from "@/lib/model/citation";
import type { Trait } from "@/lib/model/trait";
import { adviceOn } from "../evaluate/ecosystem";
import type { Place } from "../evaluate/events/event";
import { Meanings } from "../evaluate/events/meanings";
import { ServiceEvents, type Linked } from "../evaluate/events/service-events";
import type { Machine } from "../evaluate/machine";
import { backgroundWrites } from "./background-writes";
import { carelessAcknowledgement } from "./careless-acknowledgement";
import { compensations } from "./compensations";
import { connections } from "./connections";
import { endedConsumers } from "./ended-consumers";
import { endedTimers } from "./ended-timers";
import { expiry } from "./expiry";
import { fallbacks } from "./fallbacks";
import { falseSuccess } from "./false-success";
import { insertions } from "./insertions";
import { leakedConnections } from "./leaked-connections";
import { localDatabases } from "./local-databases";
import { lostUpdates } from "./lost-updates";
import { maskedReceiveErrors } from "./masked-receive-errors";
import { memory } from "./memory";
import { messages } from "./messages";
import { migrations } from "./migrations";
import { plainSigns } from "./plain-signs";
import { queues } from "./queues";
import { results } from "./results";
import type { Shape } from "./shape";
import { shutdown } from "./shutdown";
import { spinningLoops } from "./spinning-loops";
import { strayWrites } from "./stray-writes";
import { threadPools } from "./thread-pools";
import { transactions } from "./transactions";
import { unfinishedStops } from "./unfinished-stops";
import { updates } from "./updates";

const SHAPES: Shape[] = [
  backgroundWrites,
  carelessAcknowledgement,
  compensations,
  connections,
  endedConsumers,
  endedTimers,
  expiry,
  fallbacks,
  falseSuccess,
  insertions,
  leakedConnections,
  localDatabases,
  lostUpdates,
  maskedReceiveErrors,
  memory,
  messages,
  migrations,
  plainSigns,
  queues,
  results,
  shutdown,
  spinningLoops,
  strayWrites,
  threadPools,
  transactions,
  unfinishedStops,
  updates,
];

/** The shapes in one service's code that the audit's rules ask about. */
export function findTraits(machine: Machine, linked: Linked): Trait[] {
  const events = new ServiceEvents(machine.language, linked);
  const meanings = new Meanings(machine, events);
  return SHAPES.flatMap((shape) => shape(events, meanings)).map(
    ({
      kind,
      subject,
      at,
      cites: [first, ...others] = [at],
      calls = [],
      entries = events.entriesRunning(at),
      store,
      lastLine,
      fix,
    }) => {
      const advice = fix && adviceOn(...fix, machine.modules.program.ecosystem);
      return {
        kind,
        node: machine.service,
        function: at.holder.name,
        subject,
        calls: calls.map(({ id }) => id),
        entryPoints: entries.map(({ id }) => id),
        citations: [citationOf(first), ...others.map(citationOf)],
        ...(store && { store }),
        ...(lastLine && { lastLine }),
        ...(advice && { advice }),
      };
    },
  );
}

function citationOf(place: Place | Citation): Citation {
  return "holder" in place ? { file: place.holder.file.path, line: place.line } : place;
}
