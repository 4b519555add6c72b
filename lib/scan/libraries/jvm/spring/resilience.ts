import type { Analysis } from "../../../evaluate/analysis";
import { hystrix, resilience4jRetry, resilience4jTimeLimiter, springRetry } from "../policies";
import type { Retries } from "../../../evaluate/library";
import type { Framework } from "../../../evaluate/framework";
import type { Activation, Invocation } from "../../../evaluate/machine";
import { durationOf } from "../../../evaluate/durations";
import { provenanceOf } from "../../../evaluate/provenance";
import { select } from "../../../evaluate/select";
import {
  UNKNOWN,
  argumentAt,
  constant,
  stringOf,
  type Handle,
  type TypeValue,
  type Value,
} from "../../../evaluate/values";
import { applicationOf } from "../application";
import { stated, statedAs } from "../application/stated";
import { notesOn, setOptions, builtTypesOf, type Note } from "../annotations";
import { unitNamed } from "../durations";
import { stepsBehind } from "../operators";
import { breakerDeadline, hystrixDeadline, hystrixKeys, instanceKeys } from "./breaker-limits";
import { someNode } from "../../../ir/walk";

const POLICIES = "Retry Retryable TimeLimiter Timeout CircuitBreaker HystrixCommand";

function paceRetries(handle: Handle, pace: Pick<Retries, "backoff" | "jitter">): void {
  if (handle.policy?.retry) handle.policy = { ...handle.policy, retry: { ...handle.policy.retry, ...pace } };
}

function configureInstance(handle: Handle, instance: string, analysis: Analysis): void {
  const keys = (module: string, ...names: string[]): string[] =>
    names.flatMap((key) => instanceKeys(module, instance, key, analysis));
  const attempts =
    handle.policy === resilience4jRetry
      ? stated(analysis, ...keys("retry", "max-attempts", "max-retry-attempts"))
      : undefined;
  const limit =
    handle.policy === resilience4jTimeLimiter
      ? stated(analysis, ...keys("timelimiter", "timeout-duration"))
      : undefined;
  if (handle.call)
    setOptions(handle, { maxAttempts: attempts?.value, timeout: limit?.value }, handle.call.citation, analysis);
  const [grows, varies] = ["enable-exponential-backoff", "enable-randomized-wait"].map((key) =>
    statedAs(analysis, "true", ...keys("retry", key)),
  );
  paceRetries(handle, { backoff: grows ? "exponential" : "fixed", jitter: varies !== undefined });
}

function configureHystrix(note: Note, method: string, analysis: Analysis): void {
  const property = (key: string): Value | undefined => {
    const own = note
      .values("commandProperties")
      .find((entry) => entry.kind === "handle" && stringOf(select(entry, ["(*).name"])?.value) === `execution.${key}`);
    return own?.kind === "handle"
      ? select(own, ["(*).value"])?.value
      : stated(analysis, ...hystrixKeys(note.text("commandKey") ?? method, key))?.value;
  };
  const isOff = analysis.settings.describe(property("timeout.enabled") ?? UNKNOWN) === "false";
  setOptions(
    note.handle,
    { timeout: isOff ? constant(false) : property("isolation.thread.timeoutInMilliseconds") },
    note.citation,
    analysis,
  );
}

function configureRetryable(note: Note, type: TypeValue, analysis: Analysis): void {
  const [backoff] = note.values("backoff");
  const has = (key: string): boolean => backoff?.kind === "handle" && select(backoff, [`(*).${key}`]) !== undefined;
  paceRetries(note.handle, { backoff: has("multiplier") ? "exponential" : "fixed", jitter: has("random") });
  const [recover] = type.definition.methods.flatMap((method) => notesOn(method, "Recover", type));
  setOptions(note.handle, { maxAttempts: note.values("maxAttemptsExpression")[0] }, note.citation, analysis);
  if (recover) setOptions(note.handle, { recover: constant(true) }, recover.citation, analysis);
}

function configure(note: Note, holder: string, type: TypeValue, analysis: Analysis): void {
  const { handle } = note;
  const application = applicationOf(analysis);
  // These annotations do nothing until they are switched on.
  if (handle.policy === springRetry && !application.annotation("EnableRetry")) handle.policy = null;
  if (
    handle.policy === hystrix &&
    !application.annotation("EnableCircuitBreaker EnableHystrix SpringCloudApplication EnableZuulProxy")
  )
    handle.policy = null;

  if (handle.policy === springRetry) configureRetryable(note, type, analysis);
  else if (handle.policy === hystrix) configureHystrix(note, holder, analysis);
  else if (note.name === "Timeout") {
    const timeout = durationOf(note.values("value")[0] ?? UNKNOWN, unitNamed(note.text("unit")) ?? "ms", analysis);
    setOptions(handle, { timeout }, note.citation, analysis);
  } else if (handle.path.includes("resilience4j")) configureInstance(handle, note.text("name") ?? "", analysis);
}

/** Spring Cloud's `breaker.run(work, fallback)`, where the work is a function or a reactive type. */
function runInBreaker(breaker: Handle, invocation: Invocation, analysis: Analysis): Value {
  const { scope, citation, firstStep, arguments: given } = invocation;
  const [work, fallback] = [argumentAt(given, 0), argumentAt(given, 1)];
  const result = work.kind === "closure" ? analysis.callBack(work, [], invocation) : work;
  const name = analysis.settings.describe(select(breaker, ["create(0)"])?.value ?? UNKNOWN) ?? "";
  const protection = {
    breaker: citation,
    deadline: breakerDeadline(name, analysis),
    fallback: given.length > 1 ? citation : undefined,
  };
  for (const step of new Set([...scope.activation.steps.slice(firstStep), ...stepsBehind([work], scope)]))
    step.protections.push(protection);
  analysis.callBack(fallback, [], invocation);
  return result;
}

/** Spring applies an annotation through a proxy, which a call from the same object does not pass. */
function isCalledOnlyFromItself({ callers, self, function: linked }: Activation, analysis: Analysis): boolean {
  if (applicationOf(analysis).dependency(/^io\.(?:quarkus|micronaut)/)) return false;
  const isEntry = analysis
    .emitted("trigger")
    .some(({ handlers }) => handlers.some((handler) => handler.function === linked));
  return !isEntry && callers.length > 0 && callers.every(({ from }) => from.self === self);
}

/** A subclass of `HystrixCommand` runs its work under the command's time limit and breaker. */
function protectCommand(type: TypeValue, analysis: Analysis): void {
  const { definition, file } = type;
  const work =
    definition.bases.some(({ name }) => name === "HystrixCommand") && analysis.types.method(type, "run", type);
  if (!work) return;
  const citation = { file: file.path, line: definition.line };
  const fallback = definition.methods.find(({ name }) => name === "getFallback");
  // A limit that the constructor sets is not followed.
  const setsLimit = someNode([definition], (node) => "name" in node && /timeout/i.test(node.name));
  const deadline = setsLimit
    ? { milliseconds: null, origin: "code" as const, citation, note: null }
    : hystrixDeadline(definition.name, analysis);
  const protection = { deadline, breaker: citation, fallback: fallback && { ...citation, line: fallback.line } };
  for (const { protections } of analysis.functions.activations.get(work.function)?.values() ?? [])
    protections.push(protection);
}

/** Joins resilience annotations and registries to their settings. */
export const resilience: Framework = (analysis) => ({
  prepare() {
    for (const type of builtTypesOf(analysis)) {
      for (const holder of [type.definition, ...type.definition.methods]) {
        for (const note of notesOn(holder, POLICIES, type)) configure(note, holder.name, type, analysis);
      }
    }
  },
  call(invocation) {
    const { callee, name } = invocation;
    const isBreaker =
      name === "run" && callee.kind === "handle" && /CircuitBreaker(?:Factory\.create)?\.run$/.test(callee.path);
    return isBreaker ? runInBreaker(callee, invocation, analysis) : undefined;
  },
  called(handle, { arguments: given }) {
    if (!handle.policy) return;
    const instance = /Registry\.(?:retry|timeLimiter)$/.test(handle.path) && stringOf(argumentAt(given, 0));
    if (instance) configureInstance(handle, instance, analysis);
    else if (provenanceOf(handle).some(({ name }) => /exponential/i.test(name)))
      paceRetries(handle, { backoff: "exponential", jitter: undefined });
  },
  finish() {
    for (const type of builtTypesOf(analysis)) protectCommand(type, analysis);
    for (const activation of [...analysis.functions.activations.values()].flatMap((byArguments) => [
      ...byArguments.values(),
    ])) {
      if (activation.protections.length > 0 && isCalledOnlyFromItself(activation, analysis))
        activation.protections.length = 0;
    }
  },
});
