import type { ErrorHandling } from "@/lib/model/call";
import { remembered } from "@/lib/model/collections";
import { RECOVERS, TAKES_OUTAGE } from "../ir/idioms";
import type { Arm, Expression, FunctionDefinition } from "../ir/nodes";
import { dottedName, lastName, someNode, walk, type IrNode, namesIn } from "../ir/walk";
import { mayCatch } from "./catch-types";
import { failureCallbackOf } from "./failure-callbacks";
import type { ClientLibrary } from "./library";
import type { Step } from "./machine";
import { alwaysLeaves, outcomeOf } from "./handler-outcome";
import { ancestorsOf, chainedOn, isAwaited, mentions, statementsAfter } from "./site";

/** How the function that makes a call deals with its failure. */
export interface Failure extends ErrorHandling {
  /** The statements that run on failure, when the function has any. */
  handler: readonly IrNode[] | null;
  /** The `try` that catches it. */
  guard?: IrNode;
}

const ERROR_NAME = /^_?(?:e|err|error)\d*$|Err(?:or)?$/;
const PASSED_ON: Failure = { outcome: "propagated", citation: null, handler: null };
const UNTOLD: Failure = { outcome: "unknown", citation: null, handler: null };
const failures = new WeakMap<Step, Map<ClientLibrary | null, Failure>>();

/** `raiser` is the library whose failure comes up through a step that calls the service's own code. */
export function failureAt(step: Step, raiser = step.outbound?.handle.library ?? null): Failure {
  const known = remembered(failures, step, () => new Map());
  return remembered(known, raiser, () =>
    step.from.machine.language.returnsErrors
      ? checkedResult(step)
      : (chainedHandler(step) ?? errorCallback(step) ?? caught(step, raiser)),
  );
}

function handledBy(step: Step, handler: readonly IrNode[], errorNames: string[], line: number): Failure {
  const { file, definition } = step.from.function;
  const escapes = isRaisedLater(handler, errorNames, definition) || repeatsCall(handler, step);
  const outcome = escapes ? "propagated" : outcomeOf(handler, errorNames);
  // A handler that makes another outbound call is trying another way.
  const isRecovering = step.from.steps.some(
    (other) =>
      other.outbound?.kind !== "acknowledge" &&
      other.outbound &&
      someNode(handler, (node) => node === other.expression),
  );
  if (isRecovering && (outcome === "logged" || outcome === "ignored"))
    return { outcome: "fallback", citation: { file: file.path, line }, handler };
  const last =
    outcome === "logged" || outcome === "ignored"
      ? (afterHandler(step, handler) ?? testOfResult(step, handler))
      : undefined;
  return { outcome: last?.outcome ?? outcome, citation: { file: file.path, line: last?.line ?? line }, handler };
}

/** A handler that makes the failed call once more, as it was written and with nothing to catch it this time. */
export function repeatsCall(handler: readonly IrNode[], { expression, outbound }: Step): boolean {
  // Without arguments, what a command runs is in its state, which the handler may have changed.
  if (outbound && expression.arguments.length === 0) return false;
  // A function of the service's own may be told by a flag that this is the second try.
  const isLeftOut = (key: string, value: unknown): boolean =>
    /^(?:line|endLine|offset)$/.test(key) || (!outbound && key === "value" && typeof value === "boolean");
  const spelling = (node: IrNode): string =>
    JSON.stringify(node, (key, value: unknown) => (isLeftOut(key, value) ? undefined : value));
  const name = dottedName(expression.callee);
  const isSame = (node: IrNode): boolean =>
    node.kind === "call" && dottedName(node.callee) === name && spelling(node) === spelling(expression);
  const isReassigned = someNode(
    handler,
    (node) =>
      node.kind === "assign" &&
      mentions(
        expression.arguments.map(({ value }) => value),
        namesIn(node.target),
      ),
  );
  const plain = handler.filter(({ kind }) => kind === "expression" || kind === "return");
  return !isReassigned && someNode(plain, isSame);
}

/** When success leaves a loop or a `try` by returning, what follows it handles the failure. */
function afterHandler(
  step: Step,
  handler: readonly IrNode[],
): { outcome: Failure["outcome"]; line: number } | undefined {
  const ancestors = ancestorsOf(step);
  const loop = ancestors.findLast((node) => node.kind === "loop");
  const guard = ancestors.findLast((node) => node.kind === "try");
  const attempt = loop ?? (guard?.body.at(-1)?.kind === "return" ? guard : undefined);
  if (!attempt || alwaysLeaves(handler) || !someNode(attempt.body, ({ kind }) => kind === "return")) return undefined;
  const after = statementsAfter(step, attempt);
  const last = after.at(-1);
  const outcome = outcomeOf(after, ["err"]);
  return last && "line" in last && (outcome === "fatal" || outcome === "propagated")
    ? { outcome, line: last.line }
    : undefined;
}

/** `try { reply = send() } catch { log() }`, and then `if (reply == null) throw`. */
function testOfResult(step: Step, handler: readonly IrNode[]): ReturnType<typeof afterHandler> {
  const guard = ancestorsOf(step).findLast((node) => node.kind === "try");
  if (!guard || alwaysLeaves(handler)) return undefined;
  const results = guard.body.flatMap((statement) =>
    statement.kind === "expression" && statement.value.kind === "assign" ? namesIn(statement.value.target) : [],
  );
  const arm = statementsAfter(step, guard)
    .flatMap((statement) => (statement.kind === "branch" ? statement.arms : []))
    .find(({ condition }) => condition && mentions([condition], results) && isTestForMissing(condition));
  const outcome = arm && outcomeOf(arm.body, results);
  return arm && (outcome === "propagated" || outcome === "unknown") ? { outcome, line: arm.line } : undefined;
}

/** `!reply`, `reply == null` or `status != OK`. */
function isTestForMissing(condition: Expression): boolean {
  if (condition.kind !== "binary") return condition.kind === "unary";
  const isToNothing = condition.right.kind === "literal" && condition.right.value === null;
  return condition.operator === (isToNothing ? "==" : "!=");
}

/** `catch (error) { lastError = error }`, and after the loop `throw lastError`. */
function isRaisedLater(handler: readonly IrNode[], errorNames: string[], { body }: FunctionDefinition): boolean {
  const keepers: string[] = [];
  walk(handler, (node) => {
    if (node.kind === "assign" && node.value && mentions([node.value], errorNames))
      keepers.push(...namesIn(node.target));
  });
  const raises = (node: IrNode): boolean =>
    (node.kind === "throw" || node.kind === "return") && mentions([node], keepers);
  return keepers.length > 0 && someNode(body ?? [], raises);
}

function handledByFunction(step: Step, handler: Expression | undefined, line: number): Failure {
  if (handler?.kind === "function") {
    return handledBy(
      step,
      handler.body ?? [],
      handler.parameters.slice(0, 1).map(({ name }) => name),
      handler.line,
    );
  }
  const name = handler ? dottedName(handler) : "";
  const citation = { file: step.from.function.file.path, line };
  if (/^(?:console|log\w*)\./.test(name)) return { outcome: "logged", citation, handler: [] };
  if (/^(?:next|reject|callback|cb|done)$/.test(name)) return { ...PASSED_ON, citation };
  return { outcome: name ? "unknown" : "fallback", citation, handler: [] };
}

function chainedHandler(step: Step): Failure | undefined {
  for (const { callee, arguments: given, endLine } of chainedOn(step)) {
    if (RECOVERS.test(lastName(callee))) return handledByFunction(step, given.at(-1)?.value, endLine);
    if (lastName(callee) === "then" && given[1]) return handledByFunction(step, given[1].value, endLine);
  }
  return undefined;
}

/** Node's convention: the last argument is a function whose first parameter is the error. */
function errorCallback(step: Step): Failure | undefined {
  const callback = step.expression.arguments.at(-1)?.value;
  if (callback?.kind !== "function" || step.callee?.function.definition === callback) return undefined;
  // A client's callback that takes a result takes the error before it, whatever that is called.
  const takesResult = step.outbound && step.outbound.kind !== "consume" && step.from.machine.language.floatingPromises;
  const name = takesResult && callback.parameters.length > 1 ? callback.parameters[0]?.name : errorParameter(callback);
  if (!name) return undefined;
  const body = callback.body ?? [];
  const arm = failureArm(body, name);
  const isPassedOn = body.some(
    (statement) =>
      statement.kind !== "branch" && mentions([statement], [name]) && outcomeOf([statement], [name]) === "propagated",
  );
  if (arm && (!isPassedOn || alwaysLeaves(arm.body))) return handledBy(step, arm.body, [name], arm.line);
  return handledBy(step, mentions(body, [name]) ? body : [], [name], callback.line);
}

function errorParameter({ parameters: [first] }: FunctionDefinition): string | undefined {
  return first && ERROR_NAME.test(first.name) ? first.name : undefined;
}

function toldLater(step: Step): Failure {
  const callback = step.from.machine.language.implicitThis && failureCallbackOf(step);
  if (!callback) return UNTOLD;
  const { file, definition } = callback.function;
  const error = definition.parameters.at(-1)?.name ?? "";
  const body = definition.body ?? [];
  const { body: handler, line } = failureArm(body, error) ?? { body, line: definition.line };
  return { outcome: outcomeOf(handler, [error]), citation: { file: file.path, line }, handler };
}

function caught(step: Step, raiser: ClientLibrary | null): Failure {
  if (!isAwaited(step)) return toldLater(step);
  const chain = [...ancestorsOf(step), step.expression];
  for (let position = chain.length - 2; position >= 0; position--) {
    const [node, child] = [chain[position], chain[position + 1]];
    if (node?.kind === "call" && lastName(node.callee) === "allSettled") {
      const isUnread = chain.slice(0, position).findLast(({ kind }) => kind !== "unary")?.kind === "expression";
      const citation = { file: step.from.function.file.path, line: node.line };
      return isUnread ? { outcome: "ignored", citation, handler: [] } : UNTOLD;
    }
    if (node?.kind === "unary" && node.operator === "try") return PASSED_ON;
    if (node?.kind !== "try" || !node.body.some((statement) => statement === child)) continue;
    const catches = node.catches.filter((clause) => mayCatch(clause, step, raiser));
    const broad = catches.find(({ types }) => !types || types.some(({ name }) => TAKES_OUTAGE.test(name)));
    const clause =
      broad ?? catches.findLast(({ types }) => !types?.every(({ name }) => /Interrupt|Cancel|Json|Parse/i.test(name)));
    if (clause) return { ...handledBy(step, clause.body, clause.name ? [clause.name] : [], clause.line), guard: node };
  }
  return PASSED_ON;
}

/** The arm that runs when the variable holds an error. It is empty when only success is tested. */
function failureArm(
  statements: readonly IrNode[],
  name: string,
): (Pick<Arm, "line"> & { body: readonly IrNode[] }) | undefined {
  for (const [position, statement] of statements.entries()) {
    if (statement.kind !== "branch") continue;
    const tests = statement.arms.filter(({ condition }) => condition && mentions([condition], [name]));
    const failing = tests.findLast(({ condition }) => condition && isFailureTest(condition, name));
    if (failing) return failing;
    const succeeding = tests.find(({ condition }) => condition && isSuccessTest(condition, name));
    if (!succeeding) continue;
    const otherwise = statement.arms.find(({ condition }) => !condition);
    return otherwise ?? { line: succeeding.line, body: statements.slice(position + 1) };
  }
  return undefined;
}

function comparesToNothing(condition: Expression, name: string, operator: string): boolean {
  return someNode(
    [condition],
    (node) =>
      node.kind === "binary" &&
      node.operator === operator &&
      lastName(node.left) === name &&
      node.right.kind === "literal",
  );
}

function isFailureTest(condition: Expression, name: string): boolean {
  if (condition.kind === "binary" && condition.operator === "||") return isFailureTest(condition.left, name);
  return lastName(condition) === name || comparesToNothing(condition, name, "!=");
}

function isSuccessTest(condition: Expression, name: string): boolean {
  return (
    (condition.kind === "unary" && lastName(condition.operand) === name) || comparesToNothing(condition, name, "==")
  );
}

/** Go's convention: the last result is the error, and the next statements test it. */
function checkedResult(step: Step): Failure {
  const ancestors = ancestorsOf(step);
  const outermost = chainedOn(step).at(-1) ?? step.expression;
  const holder = (
    outermost === step.expression ? ancestors : ancestors.slice(0, ancestors.indexOf(outermost))
  ).findLast(({ kind }) => kind !== "member" && kind !== "list");
  if (holder?.kind === "return") return PASSED_ON;
  const citation = { file: step.from.function.file.path, line: step.expression.line };
  const canFail = step.outbound !== null;
  if (holder?.kind === "expression") {
    const called =
      step.manner === "direct" && outermost === step.expression ? step.callee?.function.definition : undefined;
    // A handler that a middleware calls has answered its client itself.
    if (called?.parameters.some(({ type }) => type?.name.endsWith("ResponseWriter"))) return PASSED_ON;
    return canFail || called?.returns?.name === "error" ? { outcome: "ignored", citation, handler: [] } : UNTOLD;
  }
  if (holder?.kind !== "assign") return UNTOLD;
  let name = namesIn(holder.target).at(-1) ?? "";
  let after = statementsAfter(step);
  // A row keeps its error until it is read: `row := db.QueryRow(...)`, then `err := row.Scan(...)`.
  const reading = ERROR_NAME.test(name) ? undefined : after.find((statement) => mentions([statement], [name]));
  if (canFail && reading?.kind === "expression" && reading.value.kind === "assign") {
    name = namesIn(reading.value.target).at(-1) ?? "";
    after = after.slice(after.indexOf(reading) + 1);
  }
  if (name === "_") return { outcome: "ignored", citation, handler: [] };
  if (!ERROR_NAME.test(name)) return UNTOLD;
  const firstUse = after.findIndex((statement) => mentions([statement], [name]));
  const use = after[firstUse];
  if (use?.kind === "return") return { ...PASSED_ON, citation: { ...citation, line: use.line } };
  const arm = use?.kind === "branch" ? failureArm(after.slice(firstUse), name) : undefined;
  if (arm) return handledBy(step, arm.body, [name], arm.line);
  const isLogged = use?.kind === "expression" && outcomeOf([use], [name]) === "logged";
  return isLogged ? handledBy(step, [use], [name], use.line) : UNTOLD;
}
