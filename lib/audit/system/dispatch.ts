import type { Reach } from "@/lib/model/call";
import { remembered } from "@/lib/model/collections";
import type { System } from "./system";
import { isChoiceOfReceiver, type Use } from "./uses";

/** Two are most often a wrapper and what it wraps, or the real thing and a stand-in. */
const FEWEST_RIVALS = 3;

const receiverCounts = new WeakMap<System, Map<string, number>>();
const guesses = new WeakMap<Use, string | null>();

/** How many receivers each choice is seen to have, from any entry point. */
function countReceivers(system: System): Map<string, number> {
  const counts = new Map<string, number>();
  for (const { reach } of system.uses)
    for (const { id, arm } of reach.branches.filter(isChoiceOfReceiver))
      counts.set(id, Math.max(counts.get(id) ?? 0, arm + 1));
  return counts;
}

/** As the drivers for several database engines do. */
function isDoneByAnother(system: System, { call, entry }: Use, choice: Reach["branches"][number]): boolean {
  return (entry ? system.usesIn(entry) : []).some(
    (other) =>
      other.call.to === call.to &&
      other.call.operation === call.operation &&
      other.reach.branches.some(({ id, arm }) => id === choice.id && arm !== choice.arm),
  );
}

/**
 * The `file:line` at which a path takes one of many receivers, as an event bus or a registry of plug-ins does.
 * The scan follows all of them, and does not know which one this work gets.
 */
export function guessedDispatchOf(system: System, use: Use): string | null {
  return remembered(guesses, use, () => {
    const counts = remembered(receiverCounts, system, () => countReceivers(system));
    const choice = use.reach.branches.find(
      (branch) => (counts.get(branch.id) ?? 0) >= FEWEST_RIVALS && !isDoneByAnother(system, use, branch),
    );
    return choice?.id.replace(/:receiver$/, "") ?? null;
  });
}
