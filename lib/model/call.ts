import { z } from "zod";
import { citationSchema } from "./citation";
import { HEALTH_ROUTE } from "./name-hints";
import { trafficSchema } from "./observed";

const originFields = {
  origin: z.enum(["code", "configuration", "library-default"]),
  /** Where it is set. Null for a library's default. */
  citation: citationSchema.nullable(),
  /** For a default: what the library does, and where that was checked. */
  note: z.string().nullable(),
};

export const deadlineSchema = z.object({ milliseconds: z.number().nullable(), ...originFields });
export type Deadline = z.infer<typeof deadlineSchema>;

/** Common proxies and load balancers give up after this long, so a default as long protects no caller. */
const USELESS_DEFAULT_MILLISECONDS = 60_000;

/** The library's own limit, when that is all there is and it is too long to help. */
export function uselessDefaultOf({ effect, deadline }: Pick<Call, "effect" | "deadline">): number | null {
  // A producer's limit is on delivery in the background, which nothing need be waiting for.
  if (effect === "publish") return null;
  const milliseconds = deadline?.origin === "library-default" ? deadline.milliseconds : null;
  return milliseconds !== null && milliseconds >= USELESS_DEFAULT_MILLISECONDS ? milliseconds : null;
}

export const retryPolicySchema = z.object({
  /** Tries in all, the first included. */
  attempts: z.union([z.int(), z.literal("unbounded")]).nullable(),
  backoff: z.enum(["none", "fixed", "exponential"]).nullable(),
  jitter: z.boolean().nullable(),
  ...originFields,
});
export type RetryPolicy = z.infer<typeof retryPolicySchema>;

/**
 * What becomes of a failure: it reaches the caller (`propagated`), is replaced by a value (`fallback`),
 * is `logged` or `ignored` while the work goes on, or ends the process (`fatal`).
 */
export const errorHandlingSchema = z.object({
  outcome: z.enum(["propagated", "fallback", "logged", "ignored", "fatal", "unknown"]),
  citation: citationSchema.nullable(),
  /** It ends a task that is started at the citation, and whose result nothing takes. */
  detached: z.literal(true).optional(),
  /** That task is a promise, whose rejection ends a Node process. */
  unhandled: z.literal(true).optional(),
});
export type ErrorHandling = z.infer<typeof errorHandlingSchema>;

/** One place where a service talks to something outside its process. Null means not determined. */
export const callSchema = citationSchema.extend({
  id: z.string(),
  endLine: z.int().min(1),
  from: z.string(),
  /** Null when the target could not be resolved. */
  to: z.string().nullable(),
  protocol: z.string(),
  library: z.string(),
  /** `POST /charges`, `PaymentService.Charge`, `insertMany`. */
  operation: z.string(),
  effect: z.enum(["connect", "read", "write", "publish", "consume", "acknowledge", "unknown"]),
  /** The enclosing function. */
  function: z.string(),
  timeout: z.boolean().nullable(),
  retry: z.boolean().nullable(),
  deadline: deadlineSchema.nullable(),
  /** Every layer that repeats this call, innermost first. */
  retries: z.array(retryPolicySchema),
  breaker: citationSchema.nullable(),
  fallback: citationSchema.nullable(),
  /** Whether repeating it is harmless: a read, an upsert, a request with an idempotency key. */
  idempotent: z.boolean().nullable(),
  /** Its library makes a new idempotency key for each call, so only the library's own retries are harmless. */
  hasFreshKey: z.literal(true).optional(),
  /** What the enclosing function does with a failure. */
  onError: errorHandlingSchema,
  /** Where its client is built, when that is not in the call itself. */
  client: citationSchema.optional(),
  /** The test of a setting that keeps the selected deployment from making this call. No entry point reaches it. */
  dormant: citationSchema.optional(),
  /** How its library bounds a call, where the code does not, and spaces out its tries, where it is repeated. */
  advice: z.object({ bound: z.string().optional(), backOff: z.string().optional() }).optional(),
});
export type Call = z.infer<typeof callSchema>;

export const frameSchema = z.object({ function: z.string(), citation: citationSchema });
export type Frame = z.infer<typeof frameSchema>;

/** A call as one entry point reaches it. A caller may add a deadline or handle the error. */
export const reachSchema = z.object({
  call: z.string(),
  /** Each function from the handler down, cited at the line that leads on. The last is the call itself. */
  path: z.array(frameSchema),
  /** Whether the entry point waits for it. */
  awaited: z.boolean(),
  /** Whether only some runs make it. */
  conditional: z.boolean(),
  /** The choices that lead here, as branch ids with the arm taken. Calls in different arms never run together. */
  branches: z.array(
    z.object({
      id: z.string(),
      arm: z.int(),
      /** For an arm that ends by returning or throwing, the place in `path` of the function that it leaves. */
      leaves: z.int().optional(),
      /** It is taken only when something has failed. */
      onFailure: z.literal(true).optional(),
      /** It fills a field that is empty, so it is taken only until that has succeeded. */
      once: z.literal(true).optional(),
    }),
  ),
  timeout: z.boolean().nullable(),
  onError: errorHandlingSchema,
});
export type Reach = z.infer<typeof reachSchema>;

/** What a job framework does with a run that does not succeed. Null means not determined. */
export const jobSchema = z.object({
  framework: z.string(),
  /** How a run that fails is repeated. With one attempt, it is not. */
  retry: retryPolicySchema,
  /** After the last try has failed, it is `kept` where someone can run it again, or `dropped`. */
  onFailure: z.enum(["kept", "dropped"]).nullable(),
  /** When its worker is killed in the middle of it. */
  onCrash: z.enum(["repeated", "kept", "dropped"]).nullable(),
  /** How its framework keeps a job that has failed, and one that a crash cuts short. */
  advice: z.object({ keep: z.string().optional(), survive: z.string().optional() }).optional(),
});
export type Job = z.infer<typeof jobSchema>;

/** The shards of a queue, such as `orders` and `orders-2`, have one key. */
export function queueKeyOf(name: string): string {
  return name.replace(/(?:[-_:]?(?:\d+|\{\}))+$/, "") || name;
}

/** The key of the queue or job that a publish names last: `add orders`. */
export function queueOf({ operation }: Pick<Call, "operation">): string {
  return queueKeyOf(operation.slice(operation.lastIndexOf(" ") + 1));
}

export const entryPointSchema = z.object({
  id: z.string(),
  node: z.string(),
  /** A `timer` is work that a scheduler or a job runner starts, and a `command` is one that a person runs by hand. */
  kind: z.enum(["route", "rpc", "consumer", "timer", "startup", "command"]),
  /** `POST /orders`, `CheckoutService.PlaceOrder`, a queue's name. */
  name: z.string(),
  function: z.string(),
  citation: citationSchema,
  /** In the order that they run. */
  reaches: z.array(reachSchema),
  /** The calls and choices in the code that it runs, less for code that others share. Absent from older scans. */
  codeSize: z.int().optional(),
  /** How many tests, samples and pages of documentation name it. Absent from older scans. */
  mentions: z.int().optional(),
  /** Present when traces show it. */
  traffic: trafficSchema.optional(),
  job: jobSchema.optional(),
});
export type EntryPoint = z.infer<typeof entryPointSchema>;

/** Its name in a sentence. A route that takes any method is named by its path alone. */
export function entryName({ name }: Pick<EntryPoint, "name">): string {
  return name.replace(/^\* /, "");
}

/** Whether it serves the platform's checks, and no person. */
export function isHealthCheck({ kind, name }: Pick<EntryPoint, "kind" | "name">): boolean {
  return (kind === "route" || kind === "rpc") && (HEALTH_ROUTE.test(name) || /\.(Check|Watch)$/.test(name));
}
