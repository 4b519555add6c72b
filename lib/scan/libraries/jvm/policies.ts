import { UNDETERMINED } from "../defaults";
import type { PolicyLibrary } from "../../evaluate/library";
import { classes } from "./roots";

const RESILIENCE4J = "io.github.resilience4j";
const FAULT_TOLERANCE = "org.eclipse.microprofile.faulttolerance";
const fallback = [".fallbackMethod", ".defaultFallback"];

export const resilience4jRetry: PolicyLibrary = {
  name: "Resilience4j Retry",
  roots: classes(`${RESILIENCE4J}.retry`, "annotation.Retry Retry RetryRegistry"),
  runs: "execute* decorate*",
  retry: {
    when: "*",
    attemptOptions: ["maxAttempts(0)", ".maxAttempts"],
    default: 3,
    backoff: "fixed",
    jitter: false,
    note: "It makes three tries, 500 ms apart.",
    source: "Resilience4j, RetryConfig.java",
  },
  fallback,
};

export const resilience4jTimeLimiter: PolicyLibrary = {
  name: "Resilience4j TimeLimiter",
  roots: classes(`${RESILIENCE4J}.timelimiter`, "annotation.TimeLimiter TimeLimiter TimeLimiterRegistry"),
  runs: "execute* decorate*",
  timeout: {
    options: ["timeoutDuration|TimeLimiter.of(0)", ".timeout"],
    default: 1000,
    note: "It allows one second.",
    source: "Resilience4j, TimeLimiterConfig.java",
  },
  fallback,
};

const resilience4jBreaker: PolicyLibrary = {
  name: "Resilience4j CircuitBreaker",
  roots: classes(`${RESILIENCE4J}.circuitbreaker`, "annotation.CircuitBreaker CircuitBreaker CircuitBreakerRegistry"),
  runs: "execute* decorate*",
  breaker: {},
  fallback,
};

export const hystrix: PolicyLibrary = {
  name: "Hystrix",
  roots: ["com.netflix.hystrix.contrib.javanica.annotation.HystrixCommand"],
  runs: "",
  timeout: {
    options: [".timeout"],
    default: 1000,
    note: "A command may take one second.",
    source: "Hystrix, HystrixCommandProperties.java",
  },
  breaker: {},
  fallback,
};

export const springRetry: PolicyLibrary = {
  name: "Spring Retry",
  roots: classes("org.springframework.retry", "annotation.Retryable support.RetryTemplate"),
  runs: "execute",
  retry: {
    when: "*",
    attemptOptions: [".maxAttempts", "maxAttempts|setMaxAttempts|SimpleRetryPolicy(0)"],
    default: 3,
    note: "It makes three tries.",
    source: "Spring Retry, SimpleRetryPolicy.java",
  },
  fallback: [".recover", "execute(1)"],
};

const micronautRetry: PolicyLibrary = {
  name: "Micronaut Retry",
  roots: ["io.micronaut.retry.annotation.Retryable"],
  runs: "",
  retry: { ...UNDETERMINED, when: "*" },
};

const guavaRetrying: PolicyLibrary = {
  name: "guava-retrying",
  roots: classes("com.github.rholder.retry", "RetryerBuilder Retryer"),
  runs: "call",
  retry: { ...UNDETERMINED, when: "retryIf*", attemptOptions: ["stopAfterAttempt(0)"] },
};

const failsafe: PolicyLibrary = {
  name: "Failsafe",
  roots: ["dev.failsafe.Failsafe", "net.jodah.failsafe.Failsafe"],
  runs: "get run getAsync runAsync",
  retry: {
    ...UNDETERMINED,
    when: "RetryPolicy RetryPolicy.*",
    options: ["withMaxRetries(0)"],
    attemptOptions: ["withMaxAttempts(0)"],
  },
  timeout: { ...UNDETERMINED, when: "Timeout.*", options: ["Timeout.of|Timeout.builder(0)"] },
  breaker: { when: "CircuitBreaker CircuitBreaker.*" },
};

const faultTolerance: PolicyLibrary = {
  name: "MicroProfile Fault Tolerance",
  roots: classes(FAULT_TOLERANCE, "Retry Timeout CircuitBreaker Fallback"),
  runs: "",
  retry: {
    when: "Retry",
    options: [".maxRetries"],
    default: 4,
    note: "It tries three more times.",
    source: "MicroProfile Fault Tolerance, Retry.java",
  },
  timeout: { ...UNDETERMINED, when: "Timeout", options: [".timeout"] },
  breaker: { when: "CircuitBreaker" },
  fallback: [...fallback, "Fallback(0)"],
};

export const JAVA_POLICIES: readonly PolicyLibrary[] = [
  resilience4jRetry,
  resilience4jTimeLimiter,
  resilience4jBreaker,
  hystrix,
  springRetry,
  micronautRetry,
  guavaRetrying,
  failsafe,
  faultTolerance,
];
