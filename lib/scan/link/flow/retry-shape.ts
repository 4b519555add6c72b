import type { RetryPolicy } from "@/lib/model/call";
import { PAUSES } from "../../ir/loops";
import type { CallExpression, Catch, Expression, Loop } from "../../ir/nodes";
import { dottedName, lastName, someNode, walk, type IrNode, namesIn } from "../../ir/walk";
import type { Activation, Step } from "../../evaluate/machine";
import { mentions } from "../../evaluate/site";
import { asksToGoOn, hasDeadline } from "./retry-deadlines";

const OVER_QUOTA = /RateLimit|Throttl|TooManyRequests/;

/** The number that an expression stands for, without making any call again. */
function numberIn(expression: Expression | undefined, activation: Activation): number | undefined {
  const { machine, scope, function: linked } = activation;
  if (!expression || !scope || someNode([expression], ({ kind }) => kind === "call" || kind === "assign"))
    return undefined;
  const known = machine.settings.numberOf(machine.evaluate(expression, scope))?.value;
  if (known !== undefined || expression.kind !== "name") return known;
  // A variable of an inner block is gone by now, but its declaration may still give a plain number.
  let declared: number | undefined;
  walk(linked.definition.body ?? [], (node) => {
    if (node.kind !== "assign" || !node.declares || lastName(node.target) !== expression.name) return;
    if (node.value?.kind === "literal" && typeof node.value.value === "number") declared ??= node.value.value;
  });
  return declared;
}

/** The variables that a loop counts with. */
function countersOf(loop: Loop): string[] {
  const counters: string[] = [];
  walk([loop], (node) => {
    const isStep =
      node.kind === "assign" &&
      (node.operator ?? (node.value?.kind === "binary" && mentions([node.value], namesIn(node.target))));
    if (isStep) counters.push(lastName(node.target));
  });
  return counters;
}

/** How many more tries than its limit says a test in a loop's body allows, by where it stands and what it compares. */
function extraTries(
  test: Extract<Expression, { kind: "binary" }>,
  isRising: boolean,
  loop: Loop,
  call: IrNode,
): number {
  const order: IrNode[] = [];
  walk(loop.body, (node) => void order.push(node));
  const counter = lastName(test.left);
  const step = order.findIndex((node) => node.kind === "assign" && lastName(node.target) === counter);
  const position = order.indexOf(test);
  const countsLater = test.left.kind !== "assign" && (step < 0 || step > position);
  const passesLimit = (isRising ? [">", "<="] : ["<", ">="]).includes(test.operator);
  return Number(countsLater) + Number(passesLimit) - Number(position < order.indexOf(call));
}

/** A failure that no `catch` takes ends the loop: one that a filter refuses, or an outage where a quota is waited out. */
function catchesOnlySome(loop: Loop): boolean {
  const clauses = loop.body.flatMap((statement) => (statement.kind === "try" ? statement.catches : []));
  const isChoosy = ({ isFiltered, types }: Catch): boolean =>
    isFiltered ?? types?.every(({ name }) => OVER_QUOTA.test(name)) ?? false;
  return clauses.length > 0 && clauses.every(isChoosy);
}

export function attemptsOf(loop: Loop, { from: activation, expression }: Step): RetryPolicy["attempts"] {
  if (loop.iterable) return lengthOf(loop.iterable, activation);
  const counters = countersOf(loop);
  const isCounter = (side: Expression): boolean =>
    counters.includes(lastName(side.kind === "assign" ? side.target : side));
  const { condition } = loop;
  if (condition && isCounter(condition)) return numberIn(condition, activation) ?? null;
  let attempts: RetryPolicy["attempts"] = "unbounded";
  walk([loop], (node, ancestors) => {
    if (attempts !== "unbounded" || node.kind !== "binary" || !/^[<>=]=?$/.test(node.operator)) return;
    const isLoopTest = node === condition || ancestors.some((outer) => outer === condition);
    const guardsExit = ancestors.some(
      (outer) =>
        outer.kind === "branch" && someNode([outer], ({ kind }) => ["return", "throw", "break"].includes(kind)),
    );
    if (!isLoopTest && !guardsExit) return;
    if (/now|since|elapsed|deadline|time/i.test(dottedName(node.left) + dottedName(node.right))) attempts = null;
    if (!isCounter(node.left)) return;
    const start = numberIn(node.left.kind === "assign" ? node.left.target : node.left, activation);
    const limit = numberIn(node.right, activation);
    if (start === undefined || limit === undefined) return void (attempts = null);
    const extra = isLoopTest ? Number(node.operator.endsWith("=")) : extraTries(node, limit >= start, loop, expression);
    attempts = Math.abs(Math.round(limit - start)) + extra;
  });
  const mayEnd = hasDeadline(loop, activation) || asksToGoOn(loop, counters) || catchesOnlySome(loop);
  return attempts === "unbounded" && mayEnd ? null : attempts;
}

function lengthOf(iterable: Expression, activation: Activation): number | null {
  const bounds =
    iterable.kind === "call"
      ? iterable.arguments.map(({ value }) => value)
      : iterable.kind === "binary"
        ? [iterable.left, iterable.right]
        : [iterable];
  if (iterable.kind === "list") return iterable.items.length;
  const [first, second] = bounds.map((bound) => numberIn(bound, activation));
  const length = bounds.length === 1 ? first : first !== undefined && second !== undefined ? second - first : undefined;
  return length === undefined ? null : Math.round(length);
}

/** How the code waits between tries. */
export function pauseIn(body: readonly IrNode[], activation: Activation): Pick<RetryPolicy, "backoff" | "jitter"> {
  const pauses: CallExpression[] = [];
  walk(body, (node) => void (node.kind === "call" && PAUSES.test(lastName(node.callee)) && pauses.push(node)));
  const waitsOnChannel = someNode(body, (node) => node.kind === "unary" && node.operator === "<-");
  if (pauses.length === 0) return waitsOnChannel ? { backoff: null, jitter: null } : { backoff: "none", jitter: false };
  const helpers = activation.steps.filter(
    ({ expression, callee }) => callee && /sleep|delay|wait|backoff|jitter/i.test(lastName(expression.callee)),
  );
  const code = [...body, ...helpers.flatMap(({ callee }) => callee?.function.definition.body ?? [])];
  const jitter = someNode(
    code,
    (node) => (node.kind === "name" || node.kind === "member") && /^rand|jitter/i.test(node.name),
  );
  const grows = someNode(code, (node) => {
    if (node.kind === "binary") return node.operator === "**" || node.operator === "<<";
    if (node.kind === "call") return /^pow/i.test(lastName(node.callee));
    const isScaled =
      node.kind === "assign" &&
      !node.declares &&
      node.value &&
      mentions([node.value], namesIn(node.target)) &&
      someNode([node.value], (part) => part.kind === "binary" && part.operator === "*");
    return node.kind === "assign" && (node.operator === "*" || Boolean(isScaled));
  });
  if (grows) return { backoff: "exponential", jitter };
  const varies = someNode(
    pauses.flatMap((pause) => pause.arguments.map(({ value }) => value)),
    (node) => node.kind === "name" && /attempt|retr(?:y|ies)$|tries|^i$/i.test(node.name),
  );
  const isLibrary = pauses.some(({ callee }) => /backoff/i.test(lastName(callee)));
  return isLibrary ? { backoff: null, jitter: jitter || null } : { backoff: varies ? null : "fixed", jitter };
}
