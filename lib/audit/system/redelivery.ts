import type { Call, EntryPoint } from "@/lib/model/call";
import { LOOKS_FOR_REPEATS, REPEATABLE_WORD, wordsIn } from "@/lib/model/name-hints";
import { losesMessages } from "./settlement";
import { changesState, stakesOf } from "./stakes";
import { isCacheCall, isSql } from "./state";
import type { System } from "./system";
import { canRunTogether, failsItsCaller, type Use } from "./uses";

/** Brokers that deliver a message again until it is settled. Plain NATS and Redis channels deliver it once. */
const REDELIVERS = /kafka|rabbit|amqp|service.?bus|event.?hubs|sqs|activemq|artemis|pubsub/;

function looksForRepeats(uses: readonly Use[]): boolean {
  const names = uses.flatMap(({ call, reach }) => [call.operation, ...reach.path.map((frame) => frame.function)]);
  return names.some((name) => LOOKS_FOR_REPEATS.test(name));
}

export function isNamedAsRepeatable({ operation }: Call): boolean {
  return wordsIn(operation).some((word) => REPEATABLE_WORD.test(word));
}

/** Whether the code that takes a call is in the source, and tests for a repeat or writes only what is safe to repeat. */
export function recognisesRepeats(system: System, call: Call): boolean {
  const isSafe = (handler: EntryPoint): boolean => {
    const uses = system.usesIn(handler);
    const writes = uses.filter((use) => changesState(use.call));
    // A PUT or a SET is safe to repeat only under the same key, and the receiver may make up a new one each time.
    const isUpsert = (use: Use): boolean => use.call.idempotent === true && isSql(use.call);
    return looksForRepeats(uses) || (writes.length > 0 && writes.every(isUpsert));
  };
  const handlers = system.handlersOf(call);
  return handlers.length > 0 && handlers.every(isSafe);
}

/** The receiver is not known, as a webhook's is not, or its code was read and was not seen to add anything. */
export function mayTolerateRepeats(system: System, call: Call): boolean {
  const handlers = system.handlersOf(call);
  const isRead = handlers.length > 0 || system.entriesAt(call.to).length > 0;
  const adds = (use: Use): boolean => changesState(use.call) && use.call.idempotent === false;
  return call.to === null || (isRead && !handlers.some((handler) => system.usesIn(handler).some(adds)));
}

/** A consumer's first effect that a second delivery of its message would make again. */
export function repeatedEffectIn(system: System, entry: EntryPoint): Use | undefined {
  if (entry.kind !== "consumer" || losesMessages(system, entry)) return undefined;
  // A job's retries repeat the same effect more often than a crash does, and are reported in its place.
  return isRepeatedAfterCrash(system, entry) && !retriedEffectIn(system, entry)
    ? unguardedEffectIn(system, entry)
    : undefined;
}

export interface RetriedEffect {
  effect: Use;
  /** The step after it whose failure starts the job again. */
  later: Use;
}

export function retriedEffectIn(system: System, entry: EntryPoint): RetriedEffect | undefined {
  const effect = (entry.job?.retry.attempts ?? 1) === 1 ? undefined : unguardedEffectIn(system, entry);
  // Writes to a store may be in a transaction, which takes them back. A call with retries of its own is judged by those.
  if (!effect || system.node(effect.call.to)?.kind === "datastore" || effect.call.retry) return undefined;
  const uses = system.usesIn(entry);
  const later = uses
    .slice(uses.indexOf(effect) + 1)
    .find(
      (use) =>
        use.call.to !== null && use.call.to !== effect.call.to && failsItsCaller(use) && canRunTogether(use, effect),
    );
  return later && { effect, later };
}

function isRepeatedAfterCrash(system: System, { job, node }: EntryPoint): boolean {
  if (job) return job.onCrash === "repeated";
  const brokers = system.brokersOf(node);
  return brokers.length > 0 && brokers.every((id) => REDELIVERS.test(system.node(id)?.technology ?? ""));
}

/** The first effect that running an entry point twice would make twice. */
function unguardedEffectIn(system: System, entry: EntryPoint): Use | undefined {
  const uses = system.usesIn(entry);
  if (looksForRepeats(uses)) return undefined;
  const insertions = system.traits("insertion").flatMap(({ calls }) => calls);
  return uses.find(({ call }, index) => {
    if (!changesState(call) || call.effect === "publish" || isCacheCall(system, call)) return false;
    if (isNamedAsRepeatable(call)) return false;
    const adjustment = system.traitsOf("read-then-write", call)[0];
    // Any look at a store, or write that can be refused, may be the test for a repeat.
    const isGuarded = uses
      .slice(0, index)
      .some(
        (earlier) => system.node(earlier.call.to)?.kind === "datastore" && !adjustment?.calls.includes(earlier.call.id),
      );
    return (
      !isGuarded &&
      (adjustment !== undefined ||
        insertions.includes(call.id) ||
        call.idempotent === false ||
        call.hasFreshKey === true ||
        (call.idempotent === null && stakesOf(call) !== "write"))
    );
  });
}
