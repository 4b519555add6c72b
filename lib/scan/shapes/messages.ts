import type { EntryPoint } from "@/lib/model/call";
import { callsIn } from "../evaluate/events/event";
import type { Sighting } from "../evaluate/events/meanings";
import type { ServiceEvents } from "../evaluate/events/service-events";
import { dottedName, lastName, someNode, valuesOf, type IrNode } from "../ir/walk";
import { isRequest, isWrite, type Match, type Shape } from "./shape";

const RANDOM_ID = /uuid|guid|nanoid|cuid|ulid|^(math\.)?rand(om)?\.|randomBytes/i;
const RECORD_ID =
  /^(set)?(?!.*(trace|span|correlation|request|client|consumer|group|instance|run|job|batch|message))(_?id|\w+(Id|ID|_id))$/i;

function withoutHandler(events: ServiceEvents, at: Sighting): Match[] {
  const onItsLine = callsIn(events.bodyOf(at.holder)).filter(
    ({ line, expression }) => line <= at.line && at.line <= expression.endLine,
  );
  const calls = events.outboundFrom(onItsLine).filter(({ effect }) => effect === "consume");
  const fix: Match["fix"] = ["acknowledge", at.library];
  return calls.length > 0
    ? [{ kind: "untraced-auto-acknowledgement", subject: at.subject, at, calls, entries: [], fix }]
    : [];
}

function settledOnReceipt(events: ServiceEvents, at: Sighting, consumers: readonly EntryPoint[]): Match[] {
  // With several consumers, an option belongs to the one that is registered nearest to it.
  const distance = ({ citation }: EntryPoint): number =>
    citation.file === at.holder.file.path ? Math.abs(citation.line - at.line) : Infinity;
  // An annotation speaks only of its own function, which a timer may run instead.
  const candidates = consumers.filter((entry) => !at.annotation || events.handlersOf(entry).includes(at.holder));
  const [nearest] = candidates.toSorted((left, right) => distance(left) - distance(right));
  if (!nearest || (candidates.length > 1 && distance(nearest) === Infinity)) return withoutHandler(events, at);
  const library = at.library.advice ? at.library : events.outbound.find(({ effect }) => effect === "consume")?.library;
  return [
    { kind: "acknowledged-on-delivery", subject: nearest.name, at, entries: [nearest], fix: ["acknowledge", library] },
  ];
}

function makesRandomId(node: IrNode): boolean {
  if (node.kind !== "call" || !RANDOM_ID.test(dottedName(node))) return false;
  const name = lastName(node.callee);
  return !/parse|from|v[35]|uuid[35]/i.test(name) && !(node.arguments.length > 0 && /^(uuid|guid)$/i.test(name));
}

function freshIdentities(events: ServiceEvents, consumers: readonly EntryPoint[]): Match[] {
  const setters = events.all("call").filter(({ name }) => /^set\w*Id$/.test(name));
  return [...events.all("option"), ...events.all("assign"), ...setters].flatMap((at): Match[] => {
    if (!/(^_?id|Id|ID|_id)$/.test(at.name) || !RECORD_ID.test(at.name)) return [];
    const value = at.kind === "call" ? valuesOf(at.expression)[0] : at.value;
    if (!value || !someNode([value], makesRandomId)) return [];
    const entries = events.entriesRunning(at).filter((entry) => consumers.includes(entry));
    // A store may double as a broker, and what is published through it is no record.
    const stored = entries
      .flatMap((entry) => events.reachedBy(entry))
      .filter((call) => events.isToStore(call) && call.effect !== "publish");
    // A consumer that looks before it writes may be checking for a repeat.
    if (stored.some(({ effect }) => effect === "read") || !stored.some(isWrite)) return [];
    return [
      { kind: "fresh-identity", subject: at.name.replace(/^set/, ""), at, entries, calls: stored.filter(isWrite) },
    ];
  });
}

export const messages: Shape = (events, meanings) => {
  const receives = (entry: EntryPoint): boolean => events.reachedBy(entry).some(({ effect }) => effect === "consume");
  const consumers = events.entryPoints.filter(
    (entry) => entry.kind === "consumer" || (!isRequest(entry) && receives(entry)),
  );
  return [
    ...meanings.sightings("settles-on-receipt").flatMap((at) => settledOnReceipt(events, at, consumers)),
    ...(consumers.length > 0 ? freshIdentities(events, consumers) : []),
  ];
};
