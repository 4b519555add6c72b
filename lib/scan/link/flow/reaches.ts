import type { ErrorHandling, Reach } from "@/lib/model/call";
import { BUDGETS } from "../../budgets";
import type { Activation, Step } from "../../evaluate/machine";
import type { CallExpression } from "../../ir/nodes";
import type { CallGraph } from "./call-graph";
import { ownTimeout, type LinkedCall, type Occurrence } from "./calls";
import { failureAt } from "../../evaluate/failure";
import { ancestorsOf, choicesOf, isAwaited, isDropped } from "../../evaluate/site";

export type CallsByStep = ReadonlyMap<Step, readonly { call: LinkedCall["call"]; occurrence: Occurrence }[]>;

/** The calls that follow from some steps, in the order that they run, each by the first path that leads to it. */
export function reachesFrom(
  steps: readonly Step[],
  graph: CallGraph,
  calls: CallsByStep,
  elsewhere: ReadonlySet<Step>,
): { reaches: Reach[]; isCut: boolean } {
  const reaches = new Map<string, Reach>();
  const visited = new Set<Activation>();
  let isCut = false;
  const path: Step[] = [];
  const note = (step: Step): void => {
    for (const { call, occurrence } of calls.get(step) ?? []) {
      if (reaches.has(call.id)) continue;
      isCut = reaches.size >= BUDGETS.reaches.limit;
      if (!isCut) reaches.set(call.id, reachOf(call.id, path, ownTimeout(occurrence, graph)));
    }
  };
  const visit = (step: Step): void => {
    const { callee, outbound } = step;
    if (isCut || outbound?.handle.ruledOutBy || (callee && visited.has(callee))) return;
    if (path.length > 0 && elsewhere.has(step)) return;
    path.push(step);
    if (callee) {
      visited.add(callee);
      graph.stepsOut(callee).forEach(visit);
    } else note(step);
    path.pop();
  };
  steps.forEach(visit);
  return { reaches: [...reaches.values()], isCut };
}

function reachOf(call: string, path: readonly Step[], timeout: boolean | null): Reach {
  const branches = path.flatMap(choicesOf);
  const choices = [...branches, ...path.flatMap(receiverChoiceOf)];
  const isInLoop = path.some((step) => ancestorsOf(step).some((node) => node.kind === "loop" && node.iterable));
  const protections = path.flatMap((step) => [...step.protections, ...step.from.protections]);
  return {
    call,
    path: path.map(frameOf),
    awaited: path.every(isAwaited),
    conditional: branches.length > 0 || isInLoop,
    branches: choices,
    timeout: protections.some(({ deadline }) => deadline) || timeout,
    onError: handlingAlong(path),
  };
}

const frames = new WeakMap<CallExpression, Reach["path"][number]>();

/** Paths share their frames, so that the compact form need not compare them. */
function frameOf({ from: { function: linked }, expression }: Step): Reach["path"][number] {
  const known = frames.get(expression);
  if (known?.function === linked.name) return known;
  const frame = { function: linked.name, citation: { file: linked.file.path, line: expression.line } };
  frames.set(expression, frame);
  return frame;
}

/** A call through an interface runs one of its implementations, never two. */
function receiverChoiceOf({ alternative, from, expression }: Step): Reach["branches"] {
  return alternative === undefined
    ? []
    : [{ id: `${from.function.file.path}:${expression.line}:receiver`, arm: alternative }];
}

/** A coroutine is left to run by the call that it is given to: `create_task(send())`. */
function isLeftToRun(step: Step): boolean {
  const taker = ancestorsOf(step).at(-1);
  return isDropped(step) || (taker?.kind === "call" && isDropped({ from: step.from, expression: taker }));
}

/** The first function, from the call outwards, that does something with the failure other than pass it on. */
function handlingAlong(path: readonly Step[]): ErrorHandling {
  let passedOn: ErrorHandling = { outcome: "propagated", citation: null };
  let raiser = path.at(-1)?.outbound?.handle.library ?? null;
  for (const step of path.toReversed()) {
    const fallback = [...step.protections, ...step.from.protections].find(
      (protection) => protection.fallback,
    )?.fallback;
    if (fallback) return { outcome: "fallback", citation: fallback };
    const { outcome, citation, handler } = failureAt(step, raiser);
    if (outcome === "unknown" && !handler && step.callee && !isAwaited(step) && isLeftToRun(step)) {
      const start = { file: step.from.function.file.path, line: step.expression.line };
      const unhandled = step.from.machine.language.floatingPromises;
      return { outcome, citation: start, detached: true, ...(unhandled && { unhandled }) };
    }
    if (outcome !== "propagated") return { outcome, citation };
    // A handler may throw an error of another type.
    if (handler) raiser = null;
    passedOn = { outcome, citation: citation ?? passedOn.citation };
  }
  return passedOn;
}
