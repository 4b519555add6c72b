import type { Loop } from "./nodes";
import { someNode } from "./walk";

const ASKS_TO_STOP = /cancel|stop|running|shut|^Err$|closed|interrupted/i;

/** The calls that wait between tries. */
export const PAUSES = /sleep|delay|^wait\w*$|^pause$|^setTimeout$|^After$|^NewTimer$|backoff/i;

/** Whether only a jump, or the end of the program, ends a loop. */
export function isEndless({ condition, iterable }: Loop): boolean {
  if (!condition) return !iterable;
  if (condition.kind === "literal") return Boolean(condition.value);
  return someNode(
    [condition],
    (node) => (node.kind === "name" || node.kind === "member") && ASKS_TO_STOP.test(node.name),
  );
}

/** The function that makes a queue inside the process, as Go's `make(chan T)` is lowered. */
export const CHANNEL = "(channel)";
