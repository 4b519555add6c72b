import type { Job, RetryPolicy } from "@/lib/model/call";
import { UNTOLD_RETRY } from "../../evaluate/jobs";
import type { Invocation } from "../../evaluate/machine";
import { isAbsent, stringOf } from "../../evaluate/values";
import { keyword } from "./helpers";

/** Sidekiq's DEFAULT_MAX_RETRY_ATTEMPTS, and the `attempts` of Active Job's `retry_on`. */
const [SIDEKIQ_RETRIES, RETRY_ON_ATTEMPTS] = [25, 5];

/** What each of Active Job's back ends does with an error that no `retry_on` takes. */
const ADAPTERS: Record<string, Omit<Job, "retry"> & { attempts?: number }> = {
  // lib/delayed/worker.rb. Another worker takes a job over once its lock expires.
  delayed_job: { framework: "Delayed Job", attempts: 25, onFailure: "dropped", onCrash: "repeated" },
  // GoodJob from version 3 on.
  good_job: { framework: "GoodJob", onFailure: "kept", onCrash: "repeated" },
  solid_queue: { framework: "Solid Queue", onFailure: "kept", onCrash: "kept" },
  async: {
    framework: "Active Job's async adapter",
    onFailure: "dropped",
    onCrash: "dropped",
    advice: { keep: "set `queue_adapter` to a lasting back end", survive: "set `queue_adapter` to a lasting back end" },
  },
};

/** `macros` are the class's `sidekiq_options` and `retry_on`, with those that it inherits first. */
export function sidekiqTerms(macros: readonly Invocation[], fetchesReliably: boolean): Job {
  const stating = (key: string): Invocation | undefined =>
    macros.findLast((macro) => macro.name === "sidekiq_options" && !isAbsent(keyword(macro, key)));
  const isOff = (key: string): boolean => {
    const macro = stating(key);
    const value = macro && keyword(macro, key);
    return value?.kind === "constant" && value.value === false;
  };
  const stated = stating("retry");
  const value = stated && keyword(stated, "retry");
  const isUsual = !value || (value.kind === "constant" && value.value === true);
  const retries = isUsual ? SIDEKIQ_RETRIES : value.kind === "constant" ? Number(value.value) : null;
  return {
    framework: "Sidekiq",
    retry: {
      attempts: retries === null ? null : retries + 1,
      backoff: "exponential",
      jitter: true,
      origin: stated ? "code" : "library-default",
      citation: stated?.citation ?? null,
      note: stated ? null : `It retries a job ${SIDEKIQ_RETRIES} times.`,
    },
    onFailure: isOff("retry") || isOff("dead") ? "dropped" : "kept",
    // It pops a job from Redis to run it, and pushes it back only in an orderly shutdown.
    onCrash: fetchesReliably ? "repeated" : "dropped",
    advice: {
      keep: "give `retry` a count and leave `dead` on, so that a job that fails ends in the dead set",
      survive: "use a reliable fetch, such as Sidekiq Pro's `super_fetch`, or have a sweep queue unfinished work again",
    },
  };
}

export function activeJobTerms(macros: readonly Invocation[], adapter: string | undefined): Job {
  const known = adapter !== undefined && Object.hasOwn(ADAPTERS, adapter) ? ADAPTERS[adapter] : undefined;
  const { attempts: usual = 1, ...terms } = known ?? { framework: "Active Job", onFailure: null, onCrash: null };
  const macro = macros.findLast(({ name }) => name === "retry_on");
  if (!macro) return { ...terms, retry: { ...UNTOLD_RETRY, attempts: known ? usual : null } };
  const attempts = keyword(macro, "attempts");
  const count = attempts.kind === "constant" && typeof attempts.value === "number" ? attempts.value : null;
  const retry: RetryPolicy = {
    attempts: isAbsent(attempts) ? RETRY_ON_ATTEMPTS : stringOf(attempts) === "unlimited" ? "unbounded" : count,
    backoff: stringOf(keyword(macro, "wait"))?.endsWith("longer") ? "exponential" : null,
    jitter: null,
    origin: "code",
    citation: macro.citation,
    note: null,
  };
  return { ...terms, retry };
}
