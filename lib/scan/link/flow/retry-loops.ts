import type { RetryPolicy } from "@/lib/model/call";
import { isEndless } from "../../ir/loops";
import type { Arm, Expression, Loop } from "../../ir/nodes";
import { dottedName, lastName, someNode, walk, type IrNode, namesIn } from "../../ir/walk";
import type { Step } from "../../evaluate/machine";
import { mayCatch } from "../../evaluate/catch-types";
import { failureAt, repeatsCall, type Failure } from "../../evaluate/failure";
import { alwaysLeaves } from "../../evaluate/handler-outcome";
import { mayStopAfterFailure, stopsAfterFailure } from "./retry-flags";
import { goesRoundOnBadReply, isOverPauses, speaksOfRetrying } from "./retry-signs";
import { attemptsOf, pauseIn } from "./retry-shape";
import { ancestorsOf, mentions, statementsAfter } from "../../evaluate/site";

/**
 * What the code around a call does after it fails. It `retries` until the call succeeds, `restarts` long-running work
 * for ever, or goes on to `other work` in an endless loop, which hides the call from any loop further out.
 */
export type Repetition = { kind: "retries" | "restarts"; policy: RetryPolicy } | { kind: "other work" };

export function repetitionAt(step: Step): Repetition | null {
  const failure = failureAt(step);
  const ancestors = ancestorsOf(step);
  for (const loop of ancestors.filter((node) => node.kind === "loop").toReversed()) {
    if (!loop.body.some((statement) => ancestors.includes(statement))) continue;
    const isGuardInside = !failure.guard || ancestors.indexOf(failure.guard) > ancestors.indexOf(loop);
    const survives = failure.handler !== null && isGuardInside && !alwaysLeaves(failure.handler);
    const saysRetry = [loop.condition, loop.iterable, loop.item].some((part) => part && speaksOfRetrying(part));
    if (loop.iterable && !saysRetry && !isRange(loop.iterable) && !isOverPauses(loop, step)) {
      // A failure that is survived for one item leads on to the next item, and never to this one again.
      if (survives) return { kind: "other work" };
      continue;
    }
    if (saysRetry || (survives && endsOnSuccess(step, loop, failure)) || goesRoundOnBadReply(loop, step)) {
      const handler = survives ? (failure.handler ?? []) : [];
      if (stopsAfterFailure(loop, handler)) continue;
      if (!survives && (repeatsOnlyOtherErrors(step, loop) || repeatsOnlyEmptyResults(loop, failure))) continue;
      const policy = policyOf(step, loop);
      const mayStop = policy.attempts === "unbounded" && mayStopAfterFailure(loop, handler);
      return { kind: "retries", policy: mayStop ? { ...policy, attempts: null } : policy };
    }
    if (isEndless(loop)) return survives ? { kind: "restarts", policy: policyOf(step, loop) } : { kind: "other work" };
  }
  return retriesByRecursion(step, failure) ?? retriesOnce(step, failure);
}

/** The only way round the loop is a `catch` of errors that no outage raises, such as a conflict between writers. */
function repeatsOnlyOtherErrors(step: Step, loop: Loop): boolean {
  const ancestors = ancestorsOf(step);
  const guard = ancestors.slice(ancestors.indexOf(loop)).find((node) => node.kind === "try");
  if (!guard || !alwaysLeaves(guard.body) || !guard.body.some((statement) => ancestors.includes(statement)))
    return false;
  // Code that throws or goes round by itself may do so for a bad reply.
  if (someNode(guard.body, ({ kind }) => kind === "throw" || kind === "continue")) return false;
  return guard.catches.length > 0 && guard.catches.every((clause) => !mayCatch(clause, step, null));
}

/** An error leaves the loop, and all else that it asks is whether there was a result, so no bad reply is retried. */
function repeatsOnlyEmptyResults(loop: Loop, { handler }: Failure): boolean {
  const arms = loop.body.flatMap((statement) => (statement.kind === "branch" ? statement.arms : []));
  const testsForNothing = ({ condition }: Arm): boolean =>
    condition?.kind === "binary" && condition.right.kind === "literal" && condition.right.value === null;
  if (!handler || !alwaysLeaves(handler) || someNode(handler, ({ kind }) => kind === "continue")) return false;
  return arms.some(({ body }) => body === handler) && arms.every(testsForNothing);
}

function retriesOnce(step: Step, { handler, citation, guard }: Failure): Repetition | null {
  if (!handler || !repeatsCall(handler, step)) return null;
  // Where the failure may be another call's, the handler makes this one to tidy up.
  const attempted = guard?.kind === "try" ? guard.body : [];
  const isAnotherAttempt = (other: Step): boolean =>
    step.from.machine.functions.leadsOut(other) &&
    (!step.callee || other.callee?.function !== step.callee.function) &&
    attempted.some((statement) => ancestorsOf(other).includes(statement) && !ancestorsOf(step).includes(statement));
  if (step.from.steps.some(isAnotherAttempt)) return null;
  const policy: RetryPolicy = { attempts: 2, ...pauseIn(handler, step.from), origin: "code", citation, note: null };
  return { kind: "retries", policy };
}

function isRange(iterable: Expression): boolean {
  if (iterable.kind === "call") return /^(?:x?range|Range|times|count)$/.test(lastName(iterable.callee));
  return iterable.kind === "literal" || (iterable.kind === "binary" && iterable.operator.startsWith(".."));
}

/** Success leaves the loop: by a jump that follows the call, or by setting what the loop's condition tests. */
function endsOnSuccess(step: Step, loop: Loop, failure: Failure): boolean {
  const ancestors = ancestorsOf(step);
  const inside = ancestors.slice(ancestors.indexOf(loop) + 1);
  if (inside.some(({ kind }) => kind === "return")) return true;
  const results = inside.flatMap((node) => (node.kind === "assign" ? namesIn(node.target) : []));
  const following = inside.flatMap((holder) => statementsAfter(step, holder));
  const onSuccess = following.filter((statement) => !failure.handler?.includes(statement));
  const isExit = (statement: IrNode): boolean => statement.kind === "return" || statement.kind === "break";
  // A jump that the handler runs on to as well is taken whatever the outcome.
  const isSkippedByFailure = (statement: IrNode): boolean =>
    failure.handler?.at(-1)?.kind === "continue" ||
    (failure.guard?.kind === "try" && someNode(failure.guard.body, (node) => node === statement));
  const leaves = (statement: IrNode): boolean =>
    (isExit(statement) && isSkippedByFailure(statement)) ||
    (statement.kind === "branch" &&
      statement.arms.some(
        ({ condition, body }) =>
          body !== failure.handler &&
          body.some(isExit) &&
          (condition ? isSuccessOf(condition, results) : statement.arms.some((arm) => arm.body === failure.handler)),
      ));
  if (onSuccess.some(leaves)) return true;
  const flags = [...results];
  walk(onSuccess, (node) => {
    const isSet =
      node.kind === "assign" &&
      !node.operator &&
      node.value !== undefined &&
      (node.value.kind === "literal" ? typeof node.value.value === "boolean" : isSuccessOf(node.value, results));
    if (isSet) flags.push(...namesIn(node.target));
  });
  const fields = inside.flatMap((node) =>
    node.kind === "assign" && node.target.kind === "member" ? [dottedName(node.target)] : [],
  );
  const tested = loop.condition ? [loop.condition] : [];
  return (
    mentions(tested, flags) || someNode(tested, (node) => node.kind === "member" && fields.includes(dottedName(node)))
  );
}

/** A test of the result that says it is good, rather than that it is the last page or that work was cancelled. */
function isSuccessOf(condition: Expression, results: readonly string[]): boolean {
  if (!mentions([condition], results)) return false;
  if (condition.kind === "name") return true;
  return someNode([condition], (node) => {
    if (node.kind === "member")
      return /^(?:ok|status|statusCode|status_code|Is\w+|is_?\w+|success)$/i.test(node.name) && node.name !== "Is";
    return (
      node.kind === "binary" &&
      node.operator === "==" &&
      /err/i.test(lastName(node.left)) &&
      node.right.kind === "literal"
    );
  });
}

function policyOf(step: Step, loop: Loop): RetryPolicy {
  const citation = { file: step.from.function.file.path, line: loop.line };
  return {
    attempts: attemptsOf(loop, step),
    ...pauseIn(loop.body, step.from),
    origin: "code",
    citation,
    note: null,
  };
}

/** `catch { setTimeout(connect, 5000) }`, or a handler that calls its own function again. */
function retriesByRecursion(step: Step, failure: Failure): Repetition | null {
  const { function: linked } = step.from;
  const ownName = linked.name.slice(linked.name.lastIndexOf(".") + 1);
  const isItself = (node: Expression): boolean =>
    [ownName, `this.${ownName}`, `self.${ownName}`].includes(dottedName(node));
  const isOverload = ({ length }: readonly unknown[]): boolean =>
    length !== linked.definition.parameters.length &&
    (linked.owner?.methods.some(({ name, parameters }) => name === ownName && parameters.length === length) ?? false);
  const callsItself = (node: IrNode): boolean =>
    node.kind === "call" &&
    !(isItself(node.callee) && isOverload(node.arguments)) &&
    (isItself(node.callee) ||
      (lastName(node.callee) === "setTimeout" && node.arguments.some(({ value }) => isItself(value))));
  const isHandled = failure.handler !== null && someNode(failure.handler, callsItself);
  const handler = isHandled ? failure.handler : retryingArmAfter(step, callsItself);
  if (!handler) return null;
  const citation = isHandled ? failure.citation : { file: linked.file.path, line: step.expression.line };
  // `save(record, true)` tells the second try that it is one.
  const isFlag = (value: Expression): boolean => value.kind === "literal" && typeof value.value === "boolean";
  const isCounted = someNode(
    linked.definition.body ?? [],
    (node) =>
      (node.kind === "binary" && /^[<>=]=?$/.test(node.operator) && speaksOfRetrying(node)) ||
      (node.kind === "call" &&
        isItself(node.callee) &&
        node.arguments.some(({ value }) => isStepped(value) || isFlag(value))),
  );
  const policy: RetryPolicy = {
    attempts: isCounted || !isHandled ? null : "unbounded",
    ...pauseIn(handler, step.from),
    origin: "code",
    citation,
    note: null,
  };
  return { kind: "retries", policy };
}

/** `if (response.status === 429 && mayRetry) return send(false)`: a bad reply is a failure that nothing throws. */
function retryingArmAfter(step: Step, callsItself: (node: IrNode) => boolean): readonly IrNode[] | undefined {
  let found: readonly IrNode[] | undefined;
  walk(statementsAfter(step), (node) => {
    if (node.kind !== "branch") return;
    found ??= node.arms.find(
      ({ condition, body }) => condition && speaksOfRetrying(condition) && someNode(body, callsItself),
    )?.body;
  });
  return found;
}

/** `left - 1`, as a function that calls itself counts down. */
function isStepped(value: Expression): boolean {
  return (
    value.kind === "binary" &&
    /^[-+]$/.test(value.operator) &&
    value.right.kind === "literal" &&
    value.right.value === 1
  );
}
