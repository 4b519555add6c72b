import type { EntryPoint } from "@/lib/model/call";
import { callsIn, ofKind, regionsAround, type Place } from "../evaluate/events/event";
import type { ServiceEvents } from "../evaluate/events/service-events";
import type { LinkedFunction } from "../ir/linked-program";
import { collectionUses, type Addition, type CollectionUses } from "./collection-uses";
import { isRequest, isWrite, type Match, type Shape } from "./shape";
import { mentions } from "./words";

/** Names for what may be lost with no harm: copies, counters and handles on live things. */
const DISPENSABLE =
  /cache|memo|metric|count|stat(s|istic)|bucket|histogram|latenc|timing|log|trace|span|client|conn|socket|listener|subscri|handler|timer|pool|lock|limit|attempt|in_?flight|promise|seen|recent|channel|stream/i;
const FILE_WRITE =
  /^(writeFile(Sync)?|appendFile(Sync)?|WriteFile|WriteAll\w+|write_text|write_bytes|writeString|dump)$/;
const OPEN_ENDED_KEY = /id$|^id|user|session|token|url|email|ip$|query|uuid/i;
const READING_NAME = /(^|[. ])(get|head|list|find|search|check|watch|query|read)/i;

function savesSomething(events: ServiceEvents, start: LinkedFunction): boolean {
  const functions = new Set([start]);
  for (const holder of functions) {
    const calls = callsIn(events.bodyOf(holder));
    if (calls.some(({ name }) => FILE_WRITE.test(name)) || events.outboundFrom(calls).some(isWrite)) return true;
    for (const call of calls) for (const callee of events.calleesOf(call)) functions.add(callee);
  }
  return false;
}

/** The requests and jobs that mean to change something, and put it nowhere but in the collection. */
function workThatOnlyAdds(events: ServiceEvents, addition: Addition): EntryPoint[] {
  const nearby = [addition, ...events.callersOf(addition.holder)];
  if (nearby.some(({ holder }) => holder.parent !== null && savesSomething(events, holder))) return [];
  return events
    .entriesRunning(addition)
    .filter(
      (entry) =>
        (isRequest(entry) || (entry.job && entry.kind === "consumer")) &&
        !READING_NAME.test(entry.name) &&
        !events.reachedBy(entry).some(isWrite),
    );
}

function isInArm(events: ServiceEvents, { holder, line }: Place): boolean {
  return callsIn(events.bodyOf(holder)).some((call) => call.line === line && regionsAround(call, "arm").length > 0);
}

function heldInMemory(
  events: ServiceEvents,
  { collection, additions, removals, reads }: CollectionUses,
  savingLocally: ReadonlySet<EntryPoint>,
): Match | undefined {
  if (DISPENSABLE.test(collection.name)) return undefined;
  // What a function puts in, and always takes out again, only marks work in progress.
  const isPassing = ({ holder, line }: Addition): boolean =>
    removals.some((removal) => removal.holder === holder && removal.line > line && !isInArm(events, removal));
  const workOf = (addition: Addition): EntryPoint[] =>
    isPassing(addition) ? [] : workThatOnlyAdds(events, addition).filter((entry) => !savingLocally.has(entry));
  const at = additions.find((addition) => workOf(addition).length > 0);
  if (!at) return undefined;
  const details = { subject: collection.name, at, entries: workOf(at) };
  const savers = reads.filter(({ holder }) => savesSomething(events, holder));
  // A job that reaches the collection only by a long way round is about something else.
  const flushersOf = (saver: (typeof savers)[number]): EntryPoint[] => {
    const files = [saver, ...events.callersOf(saver.holder)].map(({ holder }) => holder.file.path);
    return events
      .entriesRunning(saver)
      .filter(({ kind, citation }) => kind === "timer" && files.includes(citation.file));
  };
  const [timer] = savers.flatMap(flushersOf);
  if (savers.length > 0)
    return timer && { kind: "write-behind", ...details, cites: [at, timer.citation, collection.declared] };
  const isReadBack = reads.some((read) => read.holder !== at.holder && events.entriesRunning(read).some(isRequest));
  return isReadBack && details.entries.some(isRequest)
    ? { kind: "memory-state", ...details, cites: [collection.declared, at] }
    : undefined;
}

function growth(
  events: ServiceEvents,
  { collection: { name, declared }, additions, mayShrink }: CollectionUses,
): Match | undefined {
  const itself = new RegExp(`^${name.replace(/\W/g, "\\$&")}$`);
  // A look at the collection's size before adding is taken for a limit.
  const isGuarded = ({ holder }: Addition): boolean =>
    ofKind(events.bodyOf(holder).log, "test").some(
      ({ value }) => mentions(value, /^(size|length|len|Count)$/) && mentions(value, itself),
    );
  const grows = (addition: Addition): boolean =>
    (addition.key === null || mentions(addition.key, OPEN_ENDED_KEY)) &&
    !isGuarded(addition) &&
    events.entriesRunning(addition).some((entry) => isRequest(entry) || entry.kind === "consumer");
  const at = mayShrink ? undefined : additions.find(grows);
  return at && { kind: "unbounded-growth", subject: name, at, cites: [at, declared] };
}

export const memory: Shape = (events, meanings) => {
  if (events.language.processPerRequest) return [];
  // A save to a database inside the process is no outbound call.
  const localSaves = meanings.calls("saves-staged").filter((save) => events.outboundFrom([save]).length === 0);
  const savingLocally = new Set(localSaves.flatMap((save) => events.entriesRunning(save)));
  return collectionUses(events, meanings).flatMap(
    (uses) => heldInMemory(events, uses, savingLocally) ?? growth(events, uses) ?? [],
  );
};
