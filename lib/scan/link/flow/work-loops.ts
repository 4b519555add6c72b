import { groupBy } from "@/lib/model/collections";
import { CHANNEL, isEndless } from "../../ir/loops";
import type { Expression, Loop } from "../../ir/nodes";
import { dottedName, lastName, someNode, type IrNode } from "../../ir/walk";
import type { Roots } from "../../evaluate/run-service";
import type { Activation, Step } from "../../evaluate/machine";
import { subjectOf } from "../../evaluate/operation";
import { optionsOf, type Handle } from "../../evaluate/values";
import type { CallGraph } from "./call-graph";
import type { Start } from "./start";
import { repetitionAt } from "./retry-loops";
import { ancestorsOf } from "../../evaluate/site";

/** Part of what makes a loop a consumer: one that takes a message only further down is other work, and is still listed. */
const DEEPEST_WORK = 3;
const NEXT_TURN = /^(?:(?:WaitForNextTick|WaitToRead|ReadAll|Dequeue)Async|GetConsumingEnumerable|take|drainTo)$/;

/** Loops that start-up code runs for ever: a consumer that takes messages, or work that repeats on a timer. */
export function workLoops(roots: Roots, graph: CallGraph): Start[] {
  const sources = graph.outbound.filter(({ outbound }) => outbound?.kind === "consume" && !outbound.hasHandlers);
  const starts: Start[] = [];
  const hooked = [...roots.triggered].flatMap(([{ kind }, activations]) => (kind === "startup" ? activations : []));
  const reached = new Set(
    [...roots.startup, ...hooked, ...roots.uncalled].filter((root) => graph.serverSide.has(root)),
  );
  for (const activation of reached) {
    const steps = graph.stepsOut(activation).filter(({ outbound }) => !outbound?.handle.ruledOutBy);
    for (const { callee } of steps) if (callee) reached.add(callee);
    for (const loop of groupBy(steps, (step) => workLoopAround(step, sources)).keys()) {
      const inside = loop ? steps.filter((step) => ancestorsOf(step).includes(loop)) : [];
      const start = loop && startOf(loop, inside, activation, sources, graph);
      if (start) starts.push(start);
    }
  }
  return starts;
}

/** The innermost endless loop, or else the one that messages or ticks drive. */
function workLoopAround(step: Step, sources: readonly Step[]): Loop | undefined {
  const loops = ancestorsOf(step).filter((node) => node.kind === "loop");
  const endless = loops.findLast((loop) => isEndless(loop) && repetitionAt(step)?.kind !== "retries");
  return (
    endless ??
    loops.find(
      (loop) =>
        feederOf(loop, step.from, sources) ??
        (awaitsTurn([loop.condition, loop.iterable], step.from) ||
          (loop.iterable && (/tick/i.test(dottedName(loop.iterable)) || isChannel(loop.iterable, step.from)))),
    )
  );
}

/** Whether Java or .NET code waits for a timer's next tick, or for the next item of a queue inside the process. */
function awaitsTurn(code: (IrNode | undefined)[], { machine }: Activation): boolean {
  const isWait = (node: IrNode): boolean => node.kind === "call" && NEXT_TURN.test(lastName(node.callee));
  return (
    machine.language.implicitThis === true &&
    someNode(
      code.flatMap((node) => node ?? []),
      isWait,
    )
  );
}

/** A queue inside the process, or a ticker's. */
function isChannel(expression: Expression, { machine, scope }: Activation): boolean {
  if (!scope || !machine.language.returnsErrors || someNode([expression], ({ kind }) => kind === "call")) return false;
  const values = optionsOf(machine.evaluate(expression, scope));
  return values.some(
    (value) => value.kind === "handle" && (value.path === CHANNEL || value.path === "time.NewTicker.C"),
  );
}

/** Whether a loop takes its turns from a channel. */
function isDrivenByChannel(loop: Loop, activation: Activation): boolean {
  if (loop.iterable) return isChannel(loop.iterable, activation);
  return someNode(
    loop.body,
    (node) => node.kind === "unary" && node.operator === "<-" && isChannel(node.operand, activation),
  );
}

function feederOf(loop: Loop, { feeds }: Activation, sources: readonly Step[]): Step | undefined {
  const comesFrom = (link: Handle | null | undefined, source: Step): boolean =>
    link != null && (link === source.outbound?.handle || comesFrom(link.parent, source));
  return sources.find((source) => comesFrom(feeds?.get(loop), source));
}

/** `messages = await receive()`, where the helper takes one batch and has no loop of its own. */
function receivedInHelper([first]: readonly Step[], sources: readonly Step[]): Step | undefined {
  return sources.find(
    (source) => source.from === first?.callee && !ancestorsOf(source).some(({ kind }) => kind === "loop"),
  );
}

function startOf(
  loop: Loop,
  inside: Step[],
  activation: Activation,
  sources: readonly Step[],
  graph: CallGraph,
): Start | undefined {
  const { function: linked, machine } = activation;
  const opened = sources.find(({ from, expression }) => from === activation && expression.line <= loop.endLine);
  const source = feederOf(loop, activation, sources) ?? opened ?? receivedInHelper(inside, sources);
  if (source?.outbound) {
    const name = subjectOf(source.outbound.handle, machine) ?? linked.name;
    const citation = { file: source.from.function.file.path, line: source.expression.line };
    const steps = source.from === activation && !inside.includes(source) ? [source, ...inside] : inside;
    return { kind: "consumer", name, citation, handlers: [linked], steps };
  }
  const isTimed =
    isDrivenByChannel(loop, activation) ||
    awaitsTurn([loop], activation) ||
    someNode(
      [loop],
      (node) => (node.kind === "name" || node.kind === "member") && /sleep|tick|^delay$|^After$/i.test(node.name),
    );
  // A loop that only restarts a consumer is part of start-up.
  if (!isTimed || inside.some(({ callee }) => callee && consumes(callee, graph, 0))) return undefined;
  return {
    kind: "timer",
    name: linked.name,
    citation: { file: linked.file.path, line: loop.line },
    handlers: [linked],
    steps: inside,
  };
}

function consumes(activation: Activation, graph: CallGraph, depth: number): boolean {
  return graph
    .stepsOut(activation)
    .some(
      ({ outbound, callee }) =>
        outbound?.kind === "consume" || (callee !== null && depth < DEEPEST_WORK && consumes(callee, graph, depth + 1)),
    );
}
