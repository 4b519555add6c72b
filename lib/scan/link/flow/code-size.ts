import { remembered } from "@/lib/model/collections";
import type { Activation } from "../../evaluate/machine";
import type { LinkedFunction } from "../../ir/linked-program";
import { walk } from "../../ir/walk";
import type { Start } from "./start";

/** Nearest first. What lies further off is mostly shared, and adds little. */
const MOST_FOLLOWED = 1500;

function functionsRunBy({ activations, steps }: Start): Set<LinkedFunction> {
  const reached = new Set<Activation>(activations ?? steps.flatMap(({ callee }) => callee ?? []));
  for (const activation of reached) {
    if (reached.size > MOST_FOLLOWED) break;
    for (const { callee } of activation.steps) if (callee) reached.add(callee);
  }
  return new Set([...reached].map((activation) => activation.function));
}

/** Its calls and choices, which no comment or layout changes. A closure in it counts only where it is run. */
function sizeOf({ definition }: LinkedFunction): number {
  let size = 0;
  walk(definition.body ?? [], (node) => {
    if (node.kind === "call") size++;
    else if (node.kind === "branch") size += node.arms.length;
    return node.kind !== "function";
  });
  return size;
}

/** How much code each start runs. What many of them share, as they do middleware, counts for less in each. */
export function codeSizesOf(starts: readonly Start[]): Map<Start, number> {
  const run = starts.map((start) => ({ start, functions: [...functionsRunBy(start)] }));
  const sharers = new Map<LinkedFunction, number>();
  for (const { functions } of run) for (const one of functions) sharers.set(one, (sharers.get(one) ?? 0) + 1);
  const shares = new Map<LinkedFunction, number>();
  const shareOf = (one: LinkedFunction): number =>
    remembered(shares, one, () => sizeOf(one) / Math.sqrt(sharers.get(one) ?? 1));
  return new Map(
    run.map(({ start, functions }) => [start, Math.round(functions.reduce((sum, one) => sum + shareOf(one), 0))]),
  );
}
