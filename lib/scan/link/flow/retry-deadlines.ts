import { READS_CLOCK, STARTS_TIMER } from "../../ir/idioms";
import type { Expression, FunctionDefinition, Loop } from "../../ir/nodes";
import { dottedName, lastName, namesIn, someNode, walk, type IrNode } from "../../ir/walk";
import type { Activation } from "../../evaluate/machine";
import type { Value } from "../../evaluate/values";
import { mentions } from "../../evaluate/site";

const MAY_RETRY = /^(?:should|can|may)?_?retry$/i;

function leaves(node: IrNode): boolean {
  return node.kind === "return" || node.kind === "throw" || node.kind === "break";
}

/** What decides whether a loop ends: its own condition, and those of the arms that leave it. */
function exitTestsOf(loop: Loop): Expression[] {
  const tests = loop.condition ? [loop.condition] : [];
  walk(loop.body, (node) => {
    if (node.kind === "branch")
      tests.push(...node.arms.flatMap(({ condition, body }) => (condition && body.some(leaves) ? condition : [])));
    return node.kind !== "function";
  });
  return tests;
}

function startsTimer(node: IrNode): boolean {
  return node.kind === "call" && node.arguments.length > 0 && STARTS_TIMER.test(dottedName(node));
}

/** The variables that hold a timer or a context with a deadline. One that is made inside the loop limits only one try. */
function timersBefore(loop: Loop, { body }: FunctionDefinition): string[] {
  const timers: string[] = [];
  walk(body ?? [], (node) => {
    if (node.kind === "assign" && node.value && startsTimer(node.value)) timers.push(...namesIn(node.target));
    if (
      node.kind === "call" &&
      startsTimer(node) &&
      node.callee.kind === "member" &&
      node.callee.name === "CancelAfter"
    )
      timers.push(lastName(node.callee.object));
    return node !== loop;
  });
  return timers;
}

/** The parameters that were given a context with a deadline. */
function timersGiven({ function: linked, scope }: Activation): string[] {
  const isTimed = (value: Value | undefined): boolean => value?.kind === "context" && Boolean(value.deadline);
  return linked.definition.parameters.flatMap(({ name }) => (isTimed(scope?.variables.get(name)?.value) ? name : []));
}

/** Whether a loop ends when time is up: by the clock, by a timer that was started before it, or as its backoff says. */
export function hasDeadline(loop: Loop, activation: Activation): boolean {
  const timers = [...timersBefore(loop, activation.function.definition), ...timersGiven(activation)];
  const tests = exitTestsOf(loop);
  const asksTheTime = (node: IrNode): boolean =>
    ((node.kind === "call" || node.kind === "member") && READS_CLOCK.test(dottedName(node))) ||
    ((node.kind === "name" || node.kind === "member") && /^Stop$|deadline$/i.test(node.name) && node.name !== "stop");
  return someNode(tests, asksTheTime) || mentions(tests, timers);
}

/** Whether a loop is told by other code if it may go on: by a function that is given its count, or by a flag. */
export function asksToGoOn(loop: Loop, counters: readonly string[]): boolean {
  return someNode(
    exitTestsOf(loop),
    (node) =>
      (node.kind === "call" && mentions([node], counters)) || (node.kind === "name" && MAY_RETRY.test(node.name)),
  );
}
