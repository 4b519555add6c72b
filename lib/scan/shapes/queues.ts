import type { EntryPoint } from "@/lib/model/call";
import type { TraitKind } from "@/lib/model/trait";
import { contains, eventsIn, ofKind, type CallEvent } from "../evaluate/events/event";
import type { ServiceEvents } from "../evaluate/events/service-events";
import type { Meaning } from "../evaluate/signs";
import { catchAlls } from "./handlers";
import { isWrite, type Match, type Shape } from "./shape";
import { mentions } from "./words";

const DEAD_LETTER = /dead.?letter|(^|[^a-z])(dlq|dlx|dlt)([^a-z]|$)|delivery.?limit|max.?deliver/i;
const COUNTS_TRIES = /redeliver|attempt|retr(y|ies)|^tries$|x-death|delivery.?count/i;
const DELAY = /^(countdown|eta|delay|wait|wait_until|DelaySeconds)$/;
const SENDS_LATER = /^(perform|enqueue)_(in|at)$|^Schedule/;
const LIMITS_WORK = /^sem|limit|pool|slots|tokens|guard/i;

/** The lines at which a consumer always publishes to the queue that it is named for, once their `catch` is entered. */
function sendsToOwnQueue(events: ServiceEvents): CallEvent[] {
  return events.outbound.flatMap((call) => {
    const at = call.effect === "publish" && events.eventOf(call);
    if (!at || at.region.kind !== "catch") return [];
    const isOwn = ({ kind, name }: EntryPoint): boolean => kind === "consumer" && call.operation.endsWith(` ${name}`);
    return events.entriesRunning(at).some(isOwn) ? at : [];
  });
}

const refusals: Shape = (events, meanings) => {
  const handlesFailure = (call: CallEvent): boolean =>
    catchAlls(events, call.holder).some((handler) => contains(handler, call));
  const uncounted = (calls: CallEvent[], kind: TraitKind): Match[] =>
    calls.filter(({ holder }) => !mentions(holder, COUNTS_TRIES)).map((at) => ({ kind, subject: at.name, at }));
  return [
    ...uncounted([...meanings.calls("requeues"), ...sendsToOwnQueue(events).filter(handlesFailure)], "requeue"),
    ...uncounted(meanings.calls("discards").filter(handlesFailure), "discarded-message"),
  ];
};

const throwingListeners: Shape = (events, meanings) => {
  const throwing = events.entryPoints.filter(({ reaches }) =>
    reaches.some(({ onError }) => onError.outcome === "propagated"),
  );
  const listeners = (meaning: Meaning, kind: TraitKind): Match[] =>
    meanings
      .sightings(meaning)
      .flatMap((at) =>
        throwing
          .filter((entry) => events.handlersOf(entry).includes(at.holder))
          .map((entry) => ({ kind, subject: at.subject, at, entries: [entry] })),
      );
  return [...listeners("requeues-on-throw", "requeue"), ...listeners("discards-on-throw", "discarded-message")];
};

const deadLetters: Shape = (events) => {
  const at =
    events.all("call").find(({ expression }) => mentions(expression, DEAD_LETTER)) ??
    events.all("assign").find(({ assignment }) => mentions(assignment, DEAD_LETTER));
  return at ? [{ kind: "dead-letter", subject: "failed messages", at, entries: [] }] : [];
};

const transientQueues: Shape = (_events, meanings) =>
  meanings.calls("declares-transient-queue").map((at) => ({
    kind: "transient-queue",
    subject: meanings.textAt(at, ["(*).queue", "(0)"]) ?? "",
    at,
    entries: [],
  }));

const delayedMessages: Shape = (events) =>
  events.outbound.flatMap((call): Match[] => {
    const at = call.effect === "publish" && events.eventOf(call);
    const isDelayed =
      at && (SENDS_LATER.test(at.name) || ofKind(eventsIn(at), "option").some(({ name }) => DELAY.test(name)));
    return at && isDelayed
      ? [{ kind: "delayed-message", subject: call.operation, at, calls: [call], entries: [] }]
      : [];
  });

/** A library that does not wait for an asynchronous handler, or a loop that detaches the work for each message. */
const unboundedHandling: Shape = (events, meanings) => {
  if (meanings.sightings("limits-messages").length > 0) return [];
  return events.entryPoints.flatMap((entry): Match[] => {
    const [holder] = entry.kind === "consumer" ? events.handlersOf(entry) : [];
    if (!holder || mentions(holder, LIMITS_WORK) || !events.reachedBy(entry).some(isWrite)) return [];
    const { citation, reaches } = entry;
    const eager = meanings
      .sightings("delivers-at-once")
      .find(
        (each) => holder.definition.async && each.holder.file.path === citation.file && each.line === citation.line,
      );
    const detaches =
      events.bodyOf(holder).regions.some(({ kind }) => kind === "detached") &&
      reaches.some(({ awaited, path }) => !awaited && path[0]?.function === holder.name) &&
      reaches.filter(({ awaited }) => awaited).length <= 1;
    if (!eager && !detaches) return [];
    const at = { holder, line: citation.file === holder.file.path ? citation.line : holder.definition.line };
    return [{ kind: "unbounded-handling", subject: entry.name, at, entries: [entry], fix: ["limit", eager?.library] }];
  });
};

/** How queues are declared, and what becomes of the messages that pile up or fail in them. */
export const queues: Shape = (events, meanings) =>
  events.outbound.some(({ effect }) => effect === "publish" || effect === "consume") ||
  events.entryPoints.some(({ kind }) => kind === "consumer")
    ? [deadLetters, delayedMessages, refusals, throwingListeners, transientQueues, unboundedHandling].flatMap((shape) =>
        shape(events, meanings),
      )
    : [];
