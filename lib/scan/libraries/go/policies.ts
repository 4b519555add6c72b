import { UNDETERMINED } from "../defaults";
import type { PolicyLibrary } from "../../evaluate/library";

export const GO_RETRY_HELPERS: PolicyLibrary[] = [
  {
    name: "retry-go",
    roots: ["github.com/avast/retry-go"],
    runs: "Do DoWithData",
    retry: {
      attemptOptions: ["Attempts(0)"],
      default: 10,
      backoff: "exponential",
      jitter: true,
      note: "It tries ten times.",
      source: "https://github.com/avast/retry-go/blob/main/options.go",
    },
  },
  {
    name: "backoff",
    roots: ["github.com/cenkalti/backoff"],
    runs: "Retry RetryNotify RetryWithData",
    retry: {
      when: "Retry*",
      options: ["WithMaxRetries(1)"],
      attemptOptions: ["WithMaxTries(0)"],
      endlessAtZero: [".MaxElapsedTime", "WithMaxElapsedTime(0)"],
      default: "unknown",
      backoff: "exponential",
      jitter: true,
      note: "It retries for 15 minutes.",
      source: "https://github.com/cenkalti/backoff",
    },
  },
  {
    name: "Kubernetes retry helpers",
    roots: ["k8s.io/apimachinery/pkg/util/wait", "k8s.io/client-go/util/retry"],
    runs: "ExponentialBackoff* OnError",
    retry: { ...UNDETERMINED, when: "ExponentialBackoff* OnError", attemptOptions: [".Steps"] },
  },
  {
    name: "tinrab/retry",
    roots: ["github.com/tinrab/retry"],
    runs: "Do DoSleep Forever ForeverSleep",
    retry: { ...UNDETERMINED, when: "Do DoSleep Forever ForeverSleep", attemptOptions: ["Do|DoSleep(0)"] },
  },
  {
    name: "go-retry",
    roots: ["github.com/sethvargo/go-retry"],
    runs: "Do Fibonacci Exponential Constant",
    retry: { ...UNDETERMINED, when: "Do Fibonacci Exponential Constant", options: ["WithMaxRetries(0)"] },
  },
];

export const GO_BREAKERS: PolicyLibrary[] = [
  { name: "gobreaker", roots: ["github.com/sony/gobreaker"], runs: "Execute", breaker: {} },
  {
    name: "hystrix-go",
    roots: ["github.com/afex/hystrix-go"],
    runs: "Do Go DoC GoC",
    breaker: {},
    // Every command has a limit, which is set elsewhere under the name that it is given here.
    timeout: { ...UNDETERMINED, options: ["Do|Go(0)", "DoC|GoC(1)"] },
    fallback: ["Do|Go(2)"],
  },
];
