import { z } from "zod";

export const faultKindSchema = z.enum([
  /** The target answers late or never. */
  "latency",
  /** The target refuses connections for a while, then returns. */
  "outage",
  /** The target answers with errors. */
  "errors",
  /** The target does the work, but its reply is lost. */
  "lost-reply",
  /** The target is killed without warning and replaced. */
  "crash",
  /** The target is asked to stop, as in a rollout. */
  "termination",
  /** The caller starts while the target is down. */
  "cold-start",
  /** The target gets more work than it can finish. */
  "overload",
]);
export type FaultKind = z.infer<typeof faultKindSchema>;

/** The failures of a platform that its customers plan for. Cutting a connection does not stand in for the first two. */
export const platformFailureSchema = z.enum(["zone-down", "failover", "queue-disabled", "access-denied"]);
export type PlatformFailure = z.infer<typeof platformFailureSchema>;

/** What to break, in the words that findings, candidates and the gauntlet share. */
export const faultSchema = z.object({
  kind: faultKindSchema,
  target: z.string(),
  /** The node whose calls to the target meet the fault. Null when the fault is the target's own. */
  caller: z.string().nullable(),
  /** Set when the fault is one that the platform makes. */
  by: platformFailureSchema.optional(),
});
export type Fault = z.infer<typeof faultSchema>;

export function isSameFault(left: Fault, right: Fault): boolean {
  return left.kind === right.kind && left.target === right.target && left.caller === right.caller;
}

/** What an operator would see if the weakness is real. */
export const symptomSchema = z.enum([
  "latency",
  "errors",
  "lost-writes",
  "duplicates",
  "inconsistency",
  "backlog",
  "retry-storm",
  "restarts",
  "saturation",
]);
export type Symptom = z.infer<typeof symptomSchema>;
