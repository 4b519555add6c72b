import type { Reach } from "@/lib/model/call";
import type { Arm, CallExpression, Expression, FunctionDefinition } from "../ir/nodes";
import { dottedName, lastName, someNode, testsError, walk, type IrNode } from "../ir/walk";
import type { Step } from "./machine";

type Site = Pick<Step, "from" | "expression">;

const ancestry = new WeakMap<FunctionDefinition, Map<CallExpression, IrNode[]>>();

/** The nodes around a step's call inside its own function, outermost first. */
export function ancestorsOf({ from, expression }: Site): readonly IrNode[] {
  const { definition } = from.function;
  const known = ancestry.get(definition);
  if (known) return known.get(expression) ?? [];
  const sites = new Map<CallExpression, IrNode[]>();
  walk(definition.body ?? [], (node, ancestors) => {
    if (node.kind === "call") sites.set(node, [...ancestors]);
    return node.kind !== "function" && node.kind !== "type";
  });
  ancestry.set(definition, sites);
  return sites.get(expression) ?? [];
}

/** The calls made on a call's result in the same expression, nearest first: `.then(...)`, `.catch(...)`. */
export function chainedOn(step: Site): CallExpression[] {
  const chained: CallExpression[] = [];
  let inner: IrNode = step.expression;
  for (const outer of ancestorsOf(step).toReversed()) {
    if (outer.kind === "call" && outer.callee === inner) chained.push(outer);
    else if (outer.kind !== "member" || outer.object !== inner) break;
    inner = outer;
  }
  return chained;
}

/** A list's method that starts an asynchronous function for each item, with nothing to wait for them. */
function dropsPromises({ callee }: CallExpression, holder: IrNode | undefined): boolean {
  return /^[fF]orEach$/.test(lastName(callee)) || (lastName(callee) === "map" && holder?.kind === "expression");
}

/** Whether a step runs an asynchronous function, or one that hands back the promise of its own call. */
function givesPromise({ callee }: Step): boolean {
  const isReturnedPromise = (inner: Step): boolean =>
    Boolean(inner.outbound ?? inner.callee?.function.definition.async) && ancestorsOf(inner).at(-1)?.kind === "return";
  if (callee?.function.definition.async) return true;
  return callee?.machine.language.floatingPromises === true && callee.steps.some(isReturnedPromise);
}

/** Whether the function goes on only once the call is over. */
export function isAwaited(step: Step): boolean {
  const ancestors = ancestorsOf(step);
  const chained = chainedOn(step);
  const outermost = chained.at(-1) ?? step.expression;
  const holder = ancestors[ancestors.indexOf(outermost) - 1] ?? ancestors.at(-1);
  if (step.manner === "detached" || holder?.kind === "spawn") return false;
  const isAsync = step.callee?.function.definition.async;
  if (step.manner === "callback" && dropsPromises(step.expression, holder)) return !givesPromise(step);
  if (step.manner === "callback" && isAsync) return true;
  const { floatingPromises, floatingTasks } = step.from.machine.language;
  if (floatingTasks && isAsync) return chained.length > 0 || holder?.kind !== "expression";
  if (!floatingPromises || !(step.outbound !== null || isAsync)) return true;
  const hasContinuation =
    step.expression.arguments.some(({ value }) => value.kind === "function") ||
    chained.some(({ callee }) => lastName(callee) === "then");
  return hasContinuation || (holder?.kind !== "expression" && holder?.kind !== "opaque");
}

/** Whether nothing takes a call's result, apart from starting it. */
export function isDropped(site: Site): boolean {
  const [ancestors, chained] = [ancestorsOf(site), chainedOn(site)];
  if (chained.some(({ callee }) => !/^(?:start|ConfigureAwait)$/.test(lastName(callee)))) return false;
  const holder = ancestors[ancestors.indexOf(chained.at(-1) ?? site.expression) - 1] ?? ancestors.at(-1);
  return holder?.kind === "expression" || holder?.kind === "spawn" || holder?.kind === "opaque";
}

/** The choices inside the function that lead to a step. */
export function choicesOf(step: Step, depth: number): Reach["branches"] {
  const chain = [...ancestorsOf(step), step.expression];
  const { path } = step.from.function.file;
  let line = 1;
  return chain.flatMap((node, position) => {
    const child = chain[position + 1];
    const holds = (body: readonly IrNode[]): boolean => child !== undefined && body.includes(child);
    let arm = -1;
    if (node.kind === "branch") arm = node.arms.findIndex(({ body }) => holds(body));
    if (node.kind === "try") arm = node.catches.findIndex(({ body }) => holds(body));
    if (node.kind === "conditional") arm = [node.whenTrue, node.whenFalse].findIndex((side) => holds([side]));
    if ("line" in node) line = node.line;
    const ending = node.kind === "branch" ? node.arms[arm]?.body.at(-1)?.kind : undefined;
    const leaves = ending === "return" || ending === "throw";
    const onFailure = node.kind === "try" || (node.kind === "branch" && testsError(node.arms[arm]?.condition));
    if (arm < 0) return [];
    const once = node.kind === "branch" && fillsEmptyField(node.arms[arm], step);
    const manner = { ...(leaves && { leaves: depth }), ...(onFailure && { onFailure }), ...(once && { once }) };
    return [{ id: `${path}:${line}`, arm, ...manner }];
  });
}

/** `if (!this.key) this.key = load()`, where the arm or the method that it calls sets the field. */
function fillsEmptyField(arm: Arm | undefined, { from, callee }: Step): boolean {
  const field = arm?.condition && missingIn(arm.condition);
  const receivers = ["this", from.function.definition.receiver?.name];
  if (field?.kind !== "member" || !receivers.includes(dottedName(field.object))) return false;
  return someNode(
    [...(arm?.body ?? []), ...(callee?.function.definition.body ?? [])],
    (node) => node.kind === "assign" && node.target.kind === "member" && node.target.name === field.name,
  );
}

/** What `!key` or `key == null` finds to be missing. */
export function missingIn(condition: Expression): Expression | undefined {
  if (condition.kind === "unary") return condition.operator === "!" ? condition.operand : undefined;
  if (condition.kind !== "binary" || condition.operator !== "==") return undefined;
  return condition.right.kind === "literal" && condition.right.value === null ? condition.left : undefined;
}

export function mentions(nodes: readonly IrNode[], names: readonly string[]): boolean {
  return someNode(nodes, (node) => node.kind === "name" && names.includes(node.name));
}

/** The statements after the one that holds a step's call, in the same block. */
export function statementsAfter(step: Step, holder?: IrNode): readonly IrNode[] {
  const ancestors = ancestorsOf(step);
  const statement = holder ?? ancestors.findLast(({ kind }) => kind === "expression");
  const parent = statement && ancestors[ancestors.indexOf(statement) - 1];
  const block = blocksOf(parent ?? step.from.function.definition).find((body) => statement && body.includes(statement));
  return block && statement ? block.slice(block.indexOf(statement) + 1) : [];
}

function blocksOf(node: IrNode): (readonly IrNode[])[] {
  if (node.kind === "branch") return node.arms.map(({ body }) => body);
  if (node.kind === "try") return [node.body, ...node.catches.map(({ body }) => body), node.finally ?? []];
  return node.kind === "loop" || node.kind === "function" || node.kind === "block" ? [node.body ?? []] : [];
}
