import type { RetryPolicy } from "@/lib/model/call";
import type { Citation } from "@/lib/model/citation";
import type { Analysis } from "../../evaluate/analysis";
import type { LinkedFunction } from "../../ir/linked-program";
import { closuresIn } from "../../evaluate/callbacks";
import type { Framework } from "../../evaluate/framework";
import type { Invocation, Scope, Step } from "../../evaluate/machine";
import { deadlineOf } from "../../evaluate/durations";
import { protectionOf } from "../../evaluate/protection";
import { provenanceOf } from "../../evaluate/provenance";
import { select } from "../../evaluate/select";
import { isDropped } from "../../evaluate/site";
import { UNKNOWN, argumentAt, optionsOf, type Handle, type Protection, type Value } from "../../evaluate/values";
import type { CallExpression } from "../../ir/nodes";
import { lastName } from "../../ir/walk";

const BOUNDS = /^(?:timeout|block|blockFirst|blockLast|blockOptional|orTimeout|completeOnTimeout|get|atMost)$/;
const ADDS_POLICY = /^(?:transform\w*|compose|with(?:Retry|CircuitBreaker|TimeLimiter))$/;
const RUNS_ELSEWHERE = /^(?:runAsync|Thread|launch|execute|schedule)$/;

/** The steps whose outcome a value carries, as a `Mono` or a future does, in this function or one around it. */
export function stepsBehind(values: readonly Value[], scope: Scope): Step[] {
  const chain = new Set<Value>();
  const work = new Set<LinkedFunction | undefined>();
  for (const value of values.flatMap(optionsOf)) {
    for (let link = value.kind === "handle" ? value : null; link; link = link.parent) {
      chain.add(link);
      for (const closure of closuresIn(link.call?.arguments ?? [], 0)) work.add(closure.function);
    }
  }
  const steps = new Set<Step>();
  for (let outer: Scope | null = scope; outer?.parent; outer = outer.parent) {
    for (const step of outer.activation.steps) {
      if (work.has(step.callee?.function) || optionsOf(step.returned).some((value) => chain.has(value)))
        steps.add(step);
    }
  }
  return [...steps];
}

function stepsBefore({ scope, firstStep, receiver }: Invocation): Set<Step> {
  return new Set([...scope.activation.steps.slice(firstStep), ...stepsBehind(receiver ? [receiver] : [], scope)]);
}

/** Reactor's `retry()`, `retry(3)` and `retryWhen(Retry.backoff(3, …))`. */
function retryOf(given: Value | undefined, citation: Citation, analysis: Analysis): RetryPolicy {
  const common = { origin: "code", citation, note: null } as const;
  if (!given) return { ...common, attempts: "unbounded", backoff: "none", jitter: false };
  const specification = given.kind === "handle" ? given : undefined;
  const names = specification ? provenanceOf(specification).map(({ name }) => name) : ["max"];
  const count = specification
    ? select(specification, ["maxAttempts|backoff|fixedDelay|max|maxInARow(0)"])?.value
    : given;
  const further = count && analysis.settings.numberOf(count)?.value;
  const attempts = names.includes("indefinitely")
    ? "unbounded"
    : further === undefined
      ? null
      : Math.round(further) + 1;
  if (names.includes("backoff")) return { ...common, attempts, backoff: "exponential", jitter: true };
  return {
    ...common,
    attempts,
    backoff: names.includes("fixedDelay") ? "fixed" : names.includes("max") ? "none" : null,
    jitter: null,
  };
}

/** The methods that a chain calls before this one, nearest first. */
function earlierNames({ callee }: CallExpression): string[] {
  const earlier = callee.kind === "member" ? callee.object : undefined;
  return earlier?.kind === "call" ? [lastName(earlier.callee), ...earlierNames(earlier)] : [];
}

/** Mutiny's `atMost` counts retries after `retry()`, and is a time limit after `await()`. */
function isMutinyRetry(expression: CallExpression): boolean {
  const opening = earlierNames(expression).find((name) => name === "retry" || name === "await");
  return lastName(expression.callee) === "atMost" && opening === "retry";
}

function limitRetries(invocation: Invocation, analysis: Analysis): void {
  const further = analysis.settings.numberOf(argumentAt(invocation.arguments, 0))?.value;
  const pace =
    earlierNames(invocation.expression).includes("withBackOff") && ({ backoff: "exponential", jitter: true } as const);
  for (const { protections } of stepsBefore(invocation)) {
    const retry = protections.findLast((protection) => protection.retry)?.retry;
    if (retry) Object.assign(retry, { attempts: further === undefined ? null : further + 1 }, pace);
  }
}

function policyIn(value: Value): Handle | undefined {
  return value.kind === "handle" ? provenanceOf(value).find(({ policy, call }) => policy && call) : undefined;
}

/** What is chained onto a reactive type or a future: a time limit, a retry, or not waiting for it. */
export const operators: Framework = (analysis) => {
  const protectionBy = ({ name, arguments: given, citation, expression }: Invocation): Protection | undefined => {
    const place = { ...citation, line: expression.endLine };
    if (name === "retry" || name === "retryWhen") return { retry: retryOf(given[0]?.value, place, analysis) };
    const policy = ADDS_POLICY.test(name) && policyIn(argumentAt(given, 0));
    if (policy) return protectionOf(policy, analysis);
    if (isMutinyRetry(expression)) return undefined;
    const isWaitLimit = name === "after" && earlierNames(expression)[0] === "ifNoItem";
    if (!BOUNDS.test(name) && !isWaitLimit) return undefined;
    const limit =
      name === "get" || name === "completeOnTimeout" ? given.find(({ value }) => value.kind === "duration") : given[0];
    return limit && { deadline: deadlineOf(limit.value, place, analysis) };
  };

  return {
    call(invocation) {
      const { receiver, name, callee, arguments: given } = invocation;
      // These names also set a client's own options, which its library describes.
      if (callee.kind === "handle" && (callee.library || callee.policy) && !callee.resultOf) return undefined;
      const isLeftToRun =
        name === "submit" && isDropped({ from: invocation.scope.activation, expression: invocation.expression });
      if (
        (RUNS_ELSEWHERE.test(name) || isLeftToRun) &&
        callee.kind === "handle" &&
        /^(?:execute|schedule|submit)$/.test(name) === /Executor|Scheduler|Timer/.test(callee.path)
      ) {
        const closures = closuresIn(name === "launch" ? given.slice(-1) : given.slice(0, 1), 0);
        if (closures.length === 0) return undefined;
        for (const closure of closures) analysis.callBack(closure, [], invocation, "detached");
        return UNKNOWN;
      }
      if (!receiver) return undefined;
      if (isMutinyRetry(invocation.expression)) limitRetries(invocation, analysis);
      if (name === "subscribe") for (const step of stepsBefore(invocation)) step.manner = "detached";
      const protection = protectionBy(invocation);
      const covered = protection ? [...stepsBefore(invocation)] : [];
      if (protection) for (const step of covered) step.protections.push(protection);
      return covered.length > 0 ? receiver : undefined;
    },
  };
};
