import type { PolicyLibrary, Retries } from "../../evaluate/library";

function helper(name: string, source: string, retry: Omit<Retries, "source">, runs = name): PolicyLibrary {
  return { name, roots: [name], runs, retry: { ...retry, source } };
}

const TEN_RETRIES: Omit<Retries, "source"> = {
  options: [".retries"],
  default: 11,
  backoff: "exponential",
  note: "It retries ten times.",
};

export const RETRY_HELPERS: PolicyLibrary[] = [
  helper("p-retry", "npm p-retry, index.js", { ...TEN_RETRIES, jitter: false }),
  helper("async-retry", "npm async-retry, lib/index.js", { ...TEN_RETRIES, jitter: true }),
  helper("promise-retry", "npm retry, lib/retry.js", { ...TEN_RETRIES, jitter: false }),
  helper("retry", "npm retry, lib/retry.js", { ...TEN_RETRIES, jitter: false }, "attempt"),
  helper(
    "exponential-backoff",
    "npm exponential-backoff, dist/options.js",
    { attemptOptions: [".numOfAttempts"], default: 10, backoff: "exponential", note: "It tries ten times." },
    "backOff",
  ),
  helper(
    "async.retry",
    "npm async, retry.js",
    { attemptOptions: ["(0).times", "(0)"], default: 5, backoff: "fixed", jitter: false, note: "It tries five times." },
    "retry",
  ),
  helper("axios-retry", "npm axios-retry, dist/esm/index.js", {
    options: [".retries"],
    default: 4,
    note: "It repeats any request three times after a network error, and an idempotent one after a server's error too.",
  }),
];
