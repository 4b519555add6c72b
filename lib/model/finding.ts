import { z } from "zod";
import { frameSchema } from "./call";
import { citationSchema, evidenceClassSchema } from "./citation";
import { faultSchema, symptomSchema } from "./fault";

/** Worst first. Severity is consequence alone; how sure we are is `confidence`. */
export const SEVERITIES = ["critical", "high", "medium", "low"] as const;
export const severitySchema = z.enum(SEVERITIES);
export type Severity = z.infer<typeof severitySchema>;

export const CONFIDENCES = ["high", "medium", "low"] as const;
export const confidenceSchema = z.enum(CONFIDENCES);
export type Confidence = z.infer<typeof confidenceSchema>;

export const propertyKindSchema = z.enum([
  "safety",
  "progress",
  "availability",
  "containment",
  "recoverability",
  "diagnosability",
  "verifiability",
]);
export type PropertyKind = z.infer<typeof propertyKindSchema>;

export const evidenceSchema = citationSchema.extend({ class: evidenceClassSchema, note: z.string() });
export type Evidence = z.infer<typeof evidenceSchema>;

export const standingSchema = z.enum(["suspected", "reproduced", "held"]);
export type Standing = z.infer<typeof standingSchema>;

/** The order in which to harden a system: each stage is safe only after those before it. */
export const HARDENING_STAGES = [
  "ownership and invariants",
  "effects safe to repeat",
  "bounds",
  "containment",
  "recovery",
  "visibility",
  "verification",
] as const;
export const hardeningStageSchema = z.enum(HARDENING_STAGES);
export type HardeningStage = z.infer<typeof hardeningStageSchema>;

/** What one gauntlet scenario showed about a finding. */
export const trialSchema = z.object({
  scenario: z.string(),
  result: z.enum(["reproduced", "held", "inconclusive"]),
  summary: z.string(),
  /** The run was of other code than was audited, so it leaves the finding's standing alone. */
  otherCommit: z.boolean(),
});
export type Trial = z.infer<typeof trialSchema>;

export const findingSchema = z.object({
  /** Made from names, not line numbers, so that it survives unrelated edits. */
  id: z.string(),
  kind: z.string(),
  /** What its rule looks for, in one line. Packs from the first release have none. */
  rule: z.string().optional(),
  severity: severitySchema,
  confidence: confidenceSchema,
  standing: standingSchema,
  node: z.string(),
  dependency: z.string().nullable(),
  entryPoint: z.string().nullable(),
  title: z.string(),
  /** One sentence that says what the cited lines do and what follows from it. */
  mechanism: z.string(),
  property: z.object({ kind: propertyKindSchema, statement: z.string() }),
  /** The line that best shows the weakness comes first. */
  evidence: z.array(evidenceSchema).min(1),
  /** Every place that has the weakness. Packs from the first release have none. */
  sites: z.array(citationSchema).optional(),
  counterexample: z.object({
    startingState: z.string(),
    failure: z.string(),
    /** For a failure that does harm only in a short window: `between the write and the acknowledgement`. */
    moment: z.string().optional(),
    path: z.array(frameSchema),
    /** One sentence that an experiment could prove false. */
    outcome: z.string(),
  }),
  consequence: z.string(),
  /** The nodes that feel it. */
  blastRadius: z.array(z.string()),
  pattern: z.object({ name: z.string(), conditions: z.array(z.string()) }),
  hardening: z.string(),
  tradeoff: z.string(),
  proof: z.string(),
  residualRisk: z.string(),
  /** The fault that would show it. Null when breaking something would teach nothing. */
  experiment: z.object({ fault: faultSchema, symptom: symptomSchema }).nullable(),
  /** Set when it concerns a part that the selected deployment does not run. */
  undeployed: z.literal(true).optional(),
  /** Why it may not hold, in a sentence that also ends `mechanism`. Absent when nothing in the source casts doubt on it. */
  doubt: z.string().optional(),
  /** Set when the default audit took it from another slice. */
  outsideSlice: z.literal(true).optional(),
  /** Set when it lies on work that people marked as critical. */
  onCriticalPath: z.literal(true).optional(),
  /** The other places with the same cause, each under the id that it would have alone. */
  repeats: z
    .array(z.object({ id: z.string(), node: z.string(), dependency: z.string().nullable(), title: z.string() }))
    .optional(),
  /** Present once gauntlet results that speak of it are attached. */
  trials: z.array(trialSchema).optional(),
});
export type Finding = z.infer<typeof findingSchema>;

/** Every id that means this finding, so that a link to it holds when another of its repeats comes to lead it. */
export function idsOf({ id, repeats = [] }: Pick<Finding, "id" | "repeats">): string[] {
  return [id, ...repeats.map((repeat) => repeat.id)];
}

export function isInDoubt({ doubt, standing }: Finding): boolean {
  return doubt !== undefined && standing !== "reproduced";
}

export function isAtLeast(severity: Severity, threshold: Severity): boolean {
  return SEVERITIES.indexOf(severity) <= SEVERITIES.indexOf(threshold);
}
