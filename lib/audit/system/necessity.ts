import type { EntryPoint } from "@/lib/model/call";
import { unique, uniqueBy } from "@/lib/model/collections";
import { isStoreKind } from "@/lib/model/graph";
import { changesState, stakesOf } from "./stakes";
import { countsForLimit, isCacheCall } from "./state";
import type { System } from "./system";
import { canRunTogether, failsItsCaller, hidesFailure, isHealthCheck, isRequest, keepsBooks, type Use } from "./uses";

export type Dispensability = "only-a-copy" | "only-a-count" | "survived-elsewhere" | "after-the-write";

function readsAService(system: System, { call }: Use): boolean {
  return stakesOf(call) === "read" && system.node(call.to)?.kind === "service";
}

/** A request that fails with one service's read and goes on without another's has chosen which of them it needs. */
export function isLeftOutByChoice(system: System, use: Use): boolean {
  const isNeeded = (other: Use): boolean =>
    other.call.to !== use.call.to && stakesOf(other.call) === "read" && failsItsCaller(other);
  return (
    isRequest(use.entry) && readsAService(system, use) && hidesFailure(use) && system.usesIn(use.entry).some(isNeeded)
  );
}

/** Why the request could do without the call, or null when it plainly needs it. */
export function whyOptional(system: System, use: Use): Dispensability | null {
  const { call, entry } = use;
  if (!isRequest(entry) || isHealthCheck(entry) || !failsItsCaller(use) || call.fallback) return null;
  if (countsForLimit(system, call)) return "only-a-count";
  if (call.effect === "read" && isCacheCall(system, call)) return "only-a-copy";
  const isOneOfSeveral = system.usesIn(entry).some((other) => other.call.to !== call.to);
  if (
    isOneOfSeveral &&
    readsAService(system, use) &&
    system.usesOf([call.id]).some((other) => isLeftOutByChoice(system, other))
  )
    return "survived-elsewhere";
  // A call to an outside party whose reply nothing reads only tells it something.
  const onlyTells =
    stakesOf(call) === "notice" ||
    (system.node(call.to)?.kind !== "service" && system.traitsOf("unread-status", call).length > 0);
  // A handler that takes the write back has chosen to make the call a part of the work.
  if (!onlyTells || system.traitsOf("compensation", call).length > 0) return null;
  const comesAfterWrite = system
    .usesIn(entry)
    .slice(0, system.usesIn(entry).indexOf(use))
    .some(
      (earlier) =>
        stakesOf(earlier.call) !== "notice" &&
        changesState(earlier.call) &&
        !keepsBooks(earlier) &&
        canRunTogether(earlier, use),
    );
  return comesAfterWrite ? "after-the-write" : null;
}

/** For a request that draws on several components, the first read of each other service that it cannot survive. */
export function gatheredFrom(system: System, entry: EntryPoint): Use[] {
  const uses = system.usesIn(entry);
  if (!isRequest(entry) || isHealthCheck(entry) || uses.some((use) => whyOptional(system, use) !== null)) return [];
  const needed = uses.filter((use) => failsItsCaller(use) && !use.reach.conditional && readsAService(system, use));
  return unique(uses.flatMap(({ call }) => call.to ?? [])).length > 1 ? uniqueBy(needed, ({ call }) => call.to) : [];
}

/** Whether a process exits when one try at a call fails as it starts. */
export function stopsStartUp(system: System, { call, entry, reach }: Use): boolean {
  const isOneTry = call.retry === false && !reach.conditional && call.to !== null;
  const serves = system.entriesAt(call.from).some((other) => system.isWork(other));
  const { outcome } = reach.onError;
  const endsProcess = outcome === "fatal" || (outcome === "propagated" && call.effect === "connect");
  return (
    entry?.kind === "startup" && serves && isOneTry && reach.awaited && endsProcess && !waitsFor(system, entry, call.to)
  );
}

/** A start-up that first retries until a dependency answers then gives each later call one try. */
function waitsFor(system: System, startUp: EntryPoint, target: string | null): boolean {
  return system
    .usesIn(startUp)
    .some(({ call }) => call.to === target && call.retries.some(({ origin }) => origin === "code"));
}

/** No service does without its store, so the remedy for this call's failure is to try again, and not to fall back. */
export function callsStore(system: System, { call }: Use): boolean {
  return isStoreKind(system.node(call.to)?.kind);
}
