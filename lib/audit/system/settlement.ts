import type { Call, EntryPoint } from "@/lib/model/call";
import type { Citation } from "@/lib/model/citation";
import type { Trait, TraitKind } from "@/lib/model/trait";
import { changesState } from "./stakes";
import { isCacheCall } from "./state";
import type { System } from "./system";
import { canRunTogether, failsItsCaller, hidesFailure, runsOnlyOnFailure, type Use } from "./uses";

/** When a consumer's message stops being the broker's to deliver again, against when its effect is made. */
export interface Settlement {
  timing:
    | "popped"
    | "broadcast"
    | "on-delivery"
    | "before-effect"
    | "handed-off"
    | "despite-failure"
    | "after-quiet-failure"
    | "after-effect";
  place: Citation;
  /** Null when the consumer's work was not traced to a write. */
  effect: Use | null;
  broker: string | null;
  /** How its library settles later. */
  advice?: string;
}

const DESTRUCTIVE_READ = /pop(?!lpush|leftpush|rightpush|andleftpush)/i;
const GIVES_UP = /nack|reject|release|abandon|dead|defer/i;

/** The last of the writes that are made most surely. What a job queues for later counts only if it writes nothing. */
function mainEffect(system: System, handling: readonly Use[]): Use | null {
  const changes = handling.filter(
    (use) => changesState(use.call) && !isCacheCall(system, use.call) && !runsOnlyOnFailure(use),
  );
  const isJob = changes.some(({ entry }) => entry?.job);
  const writes = changes.filter(({ call }) => call.effect !== "publish");
  const effects = isJob && writes.length > 0 ? writes : changes;
  return (
    effects.toReversed().toSorted((left, right) => left.reach.branches.length - right.reach.branches.length)[0] ?? null
  );
}

function timingByOrder(
  system: System,
  handling: readonly Use[],
  effect: Use,
): Pick<Settlement, "timing" | "place"> | null {
  const settlings = handling.filter(({ call }) => call.effect === "acknowledge");
  const acknowledgements = settlings.filter(({ call }) => !GIVES_UP.test(call.operation));
  // An early acknowledgement beside a later one is the way out for a message that is skipped.
  const later = acknowledgements.find((use) => handling.indexOf(use) > handling.indexOf(effect));
  if (later) {
    const waitsForWrite = handling.some((use) => changesState(use.call) && use.reach.awaited && use !== later);
    if (later.reach.awaited && !waitsForWrite && system.traitsOf("background-write", effect.call).length > 0)
      return { timing: "handed-off", place: later.call };
    const { outcome } = effect.call.onError;
    const isHiddenFromIt =
      (outcome === "logged" || outcome === "ignored") && effect.reach.path.length > later.reach.path.length;
    return { timing: isHiddenFromIt ? "despite-failure" : "after-effect", place: later.call };
  }
  const early = acknowledgements.find((use) => canRunTogether(use, effect));
  if (early) return { timing: "before-effect", place: early.call };
  // Something that is only sometimes sent onwards may never be sent for a message at all.
  const isTheWork = !effect.reach.conditional || system.node(effect.call.to)?.kind === "datastore";
  // Beside a write that does stop the acknowledgement, it is best-effort. A job's own catch is a swallowed error.
  const isAlone = !effect.entry?.job && !handling.some((use) => changesState(use.call) && failsItsCaller(use));
  // With no acknowledgement in the code, the handler's return is one.
  if (settlings.length === 0 && isTheWork && isAlone && system.traitsOf("background-write", effect.call).length > 0)
    return { timing: "handed-off", place: effect.reach.path[0]?.citation ?? effect.call };
  const failsQuietly = settlings.length === 0 && isTheWork && isAlone && hidesFailure(effect);
  return failsQuietly ? { timing: "after-quiet-failure", place: effect.reach.onError.citation ?? effect.call } : null;
}

/** The Redis channel from which a service takes all its messages. A channel has no acknowledgement, and keeps nothing. */
function redisSubscriptionOf(system: System, node: string): Call | undefined {
  const sources = system.usesFrom(node).flatMap(({ call }) => (call.effect === "consume" ? call : []));
  const isChannel = ({ protocol, operation }: Call): boolean =>
    protocol === "redis" && /^(p?subscribe|on|listen)/i.test(operation);
  return sources.every(isChannel) ? sources.find(({ operation }) => /subscribe/i.test(operation)) : undefined;
}

export function losesMessages(system: System, entry: EntryPoint): boolean {
  return (settlementOf(system, entry)?.timing ?? "after-effect") !== "after-effect";
}

/** Null when the entry point consumes nothing, or settles in a way that the source does not show. */
export function settlementOf(system: System, entry: EntryPoint): Settlement | null {
  if (!system.isConsumer(entry)) return null;
  const uses = system.usesIn(entry);
  const receive = uses.find(({ call }) => call.effect === "consume");
  const handling = receive ? uses.slice(uses.indexOf(receive) + 1) : uses;
  const effect = mainEffect(system, handling);
  const [onlyBroker = null, otherBroker] = system.brokersOf(entry.node);
  const source = receive ?? handling.find(({ call }) => call.effect === "acknowledge");
  const shared = { effect, broker: source?.call.to ?? (otherBroker ? null : onlyBroker) };
  const traitOf = (kind: TraitKind): Trait | undefined =>
    system
      .traits(kind)
      .find(
        ({ node, entryPoints }) => node === entry.node && (entryPoints.length === 0 || entryPoints.includes(entry.id)),
      );

  if (receive && DESTRUCTIVE_READ.test(receive.call.operation))
    return { ...shared, timing: "popped", place: receive.call };
  const subscription = effect && redisSubscriptionOf(system, entry.node);
  if (subscription) return { effect, broker: subscription.to, timing: "broadcast", place: subscription };
  const [automatic, careless] = [traitOf("acknowledged-on-delivery"), traitOf("acknowledged-despite-failure")];
  if (automatic) return { ...shared, timing: "on-delivery", place: automatic.citations[0], advice: automatic.advice };
  if (careless) return { ...shared, timing: "despite-failure", place: careless.citations[0] };
  const ordered = effect && timingByOrder(system, handling, effect);
  return ordered && { ...shared, ...ordered };
}
