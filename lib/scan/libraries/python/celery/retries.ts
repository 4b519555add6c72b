import type { Job, RetryPolicy } from "@/lib/model/call";
import type { Analysis } from "../../../evaluate/analysis";
import { lastName, someNode } from "../../../ir/walk";
import { failureAt } from "../../../evaluate/failure";
import type { Step } from "../../../evaluate/machine";
import { deadlineOf } from "../../../evaluate/durations";
import { select } from "../../../evaluate/select";
import { isAbsent, type Closure, type Handle, type Value } from "../../../evaluate/values";
import { itemsOf } from "../../common/values";
import { applicationSetting } from "../application-settings";
import { addKeyword, keyword } from "../values";

/** PyPI celery, app/task.py. */
const USUAL_RETRIES = 3;

const OPTIONS =
  "autoretry_for max_retries retry_kwargs retry_backoff retry_jitter acks_late time_limit soft_time_limit";

/** A task has the options of its `base` class, unless its decorator gives others. */
export function inheritOptions(decorator: Handle, analysis: Analysis): void {
  const given = decorator.call?.arguments ?? [];
  const base = keyword(given, "base");
  if (base.kind !== "type") return;
  const declared = analysis.types.lineage(base).flatMap(({ definition }) => definition.fields.map(({ name }) => name));
  for (const option of OPTIONS.split(" "))
    if (declared.includes(option) && !given.some(({ name }) => name === option))
      addKeyword(decorator, option, analysis.member(base, option, base.scope));
}

function policyOf(decorator: Handle, analysis: Analysis): RetryPolicy {
  const given = decorator.call?.arguments ?? [];
  const isUnlimited = given.some(({ name, value }) => name === "max_retries" && isAbsent(value));
  const limit = select(decorator, ["(*).retry_kwargs.max_retries", "(*).max_retries"])?.value;
  const further = limit ? analysis.settings.numberOf(limit)?.value : USUAL_RETRIES;
  const grows = !isAbsent(keyword(given, "retry_backoff"));
  return {
    attempts: isUnlimited ? "unbounded" : further === undefined ? null : further + 1,
    backoff: grows ? "exponential" : null,
    jitter: (grows && isAbsent(keyword(given, "retry_jitter"))) || null,
    origin: "code",
    citation: decorator.call?.citation ?? null,
    note: null,
  };
}

/** Celery keeps no task that has failed, and by default acknowledges each before it runs. */
export function termsOf(task: Closure, decorator: Handle, acknowledgesLate: boolean, analysis: Analysis): Job {
  const given = decorator.call?.arguments ?? [];
  const policy = policyOf(decorator, analysis);
  const isRetried =
    !isAbsent(keyword(given, "autoretry_for")) ||
    someNode(task.function.definition.body ?? [], (node) => node.kind === "call" && lastName(node.callee) === "retry");
  // A base class may set any of these.
  const hasBase = !isAbsent(keyword(given, "base"));
  const untried = { ...policy, attempts: hasBase ? null : 1, origin: "library-default", citation: null } as const;
  return {
    framework: "Celery",
    retry: isRetried ? policy : untried,
    onFailure: hasBase ? null : "dropped",
    onCrash: acknowledgesLate ? "repeated" : hasBase ? null : "dropped",
    advice: {
      keep: "set `autoretry_for` and `retry_backoff`, and record in `on_failure` a task that still fails",
      survive: "set `acks_late=True` and `reject_on_worker_lost=True`",
    },
  };
}

/** An error from one library's module is not what a call through another raises. */
function mayRaise(step: Step, errors: readonly Value[]): boolean {
  const steps = new Set([step]);
  for (const { callee } of steps) for (const inner of callee?.steps ?? []) steps.add(inner);
  const libraries = [...steps].map(({ outbound }) => outbound?.handle.library);
  return errors.some((error) => error.kind !== "handle" || !error.library || libraries.includes(error.library));
}

/** What a Celery task's options, and its calls of `self.retry()`, add to the calls that it makes. */
export function protectTask(task: Closure, decorator: Handle, analysis: Analysis): void {
  if (!decorator.call) return;
  const { arguments: given, citation } = decorator.call;
  const errors = itemsOf(keyword(given, "autoretry_for"));
  const limit = [
    keyword(given, "soft_time_limit", "time_limit"),
    ...["CELERY_TASK_SOFT_TIME_LIMIT", "CELERY_TASK_TIME_LIMIT"].map((name) => applicationSetting(name, analysis)),
  ].find((value) => !isAbsent(value));
  const retry = policyOf(decorator, analysis);
  for (const activation of analysis.functions.activations.get(task.function)?.values() ?? []) {
    if (limit) activation.protections.push({ deadline: deadlineOf(limit, citation, analysis, "s") });
    for (const step of activation.steps) {
      const failure = failureAt(step);
      const handler = failure.handler ?? [];
      const asksAgain = someNode(handler, (node) => node.kind === "call" && lastName(node.callee) === "retry");
      const setsLimit = someNode(
        handler,
        (node) => node.kind === "call" && node.arguments.some(({ name }) => name === "max_retries"),
      );
      const handlers = failure.guard?.kind === "try" ? failure.guard.catches.flatMap(({ body }) => body) : handler;
      const mayEscape = failure.outcome === "propagated" || someNode(handlers, ({ kind }) => kind === "throw");
      const escapes = mayEscape && errors.length > 0 && mayRaise(step, errors);
      if (asksAgain || escapes) step.protections.push({ retry: setsLimit ? { ...retry, attempts: null } : retry });
    }
  }
}
