import type { Call, EntryPoint, Reach } from "@/lib/model/call";
import { SEVERITIES, type Severity } from "@/lib/model/finding";
import { BOOKKEEPER, HEALTH_ROUTE, ownWordsOf, READING_VERB } from "@/lib/model/name-hints";
import { citationOf } from "./evidence";

/** A call as one entry point makes it. The entry is null when no path to the call was traced. */
export interface Use {
  call: Call;
  entry: EntryPoint | null;
  reach: Reach;
}

/** A call's uses, the most consequential first. */
export type Uses = [Use, ...Use[]];

export function untracedUse(call: Call): Use {
  const path = [{ function: call.function, citation: citationOf(call) }];
  const { id, timeout, onError } = call;
  return {
    call,
    entry: null,
    reach: { call: id, path, awaited: true, conditional: false, branches: [], timeout, onError },
  };
}

/** The order is kept among those of one severity. */
export function worstFirst(uses: Uses, severityOf: (use: Use) => Severity): Uses {
  const levels = new Map(uses.map((use) => [use, SEVERITIES.indexOf(severityOf(use))]));
  const [lead = uses[0], ...rest] = uses.toSorted((left, right) => (levels.get(left) ?? 0) - (levels.get(right) ?? 0));
  return [lead, ...rest];
}

export function entriesOf(uses: readonly Use[]): EntryPoint[] {
  return [...new Set(uses.flatMap(({ entry }) => entry ?? []))];
}

export function callsOf(uses: readonly Use[]): Call[] {
  return [...new Set(uses.map(({ call }) => call))];
}

/** False when the two lie in different arms of one choice. */
export function canRunTogether(left: Use, right: Use): boolean {
  return left.reach.branches.every(({ id, arm }) =>
    right.reach.branches.every((other) => other.id !== id || other.arm === arm),
  );
}

export function isChoiceOfReceiver({ id }: Reach["branches"][number]): boolean {
  return id.endsWith(":receiver");
}

/** Whether a use lies under a condition that the other does not. The choice of an implementation is no condition. */
export function hasOwnCondition(use: Use, other: Use): boolean {
  return use.reach.branches.some(
    (branch) => !isChoiceOfReceiver(branch) && !other.reach.branches.some(({ id }) => id === branch.id),
  );
}

/** Whether the functions that lead to a write say that it is about the work, and not the work itself. */
export function keepsBooks({ reach }: Use): boolean {
  return reach.path.slice(1).some((frame) => BOOKKEEPER.test(ownWordsOf(frame.function).join(" ")));
}

/** A write that a look-up makes, such as of a default that was not there yet. `depth` is where in its path to start. */
export function isMadeInPassing({ reach }: Use, depth = 1): boolean {
  return reach.path.slice(depth).some((frame) => READING_VERB.test(ownWordsOf(frame.function)[0] ?? ""));
}

export function runsOnlyOnFailure({ reach }: Use): boolean {
  return reach.branches.some(({ onFailure }) => onFailure);
}

export function runsOnlyAtFirst({ reach }: Use): boolean {
  return reach.branches.some(({ once }) => once);
}

export function failsItsCaller({ reach }: Use): boolean {
  return reach.awaited && (reach.onError.outcome === "propagated" || reach.onError.outcome === "fatal");
}

export function hidesFailure({ reach }: Use): boolean {
  return reach.onError.outcome === "logged" || reach.onError.outcome === "ignored";
}

export function isRequest(entry: EntryPoint | null): entry is EntryPoint & { kind: "route" | "rpc" } {
  return entry?.kind === "route" || entry?.kind === "rpc";
}

export function isHealthCheck(entry: EntryPoint | null): boolean {
  return entry !== null && isRequest(entry) && (HEALTH_ROUTE.test(entry.name) || /\.(Check|Watch)$/.test(entry.name));
}
