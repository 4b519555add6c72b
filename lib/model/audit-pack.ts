import { z } from "zod";
import { scopeFieldSchema } from "./audit-input";
import { citationSchema, evidenceClassSchema } from "./citation";
import { findingSchema, hardeningStageSchema, propertyKindSchema } from "./finding";
import { sourceRecordSchema } from "./source";
import { understandingSchema } from "./understanding";

export const PACK_VERSION = "audit-pack.v1";

export const FINDINGS_ON_FIRST_PAGE = 5;

/** The pack's eight sections, in order, so that every rendering names them alike. */
export const PACK_SECTIONS = {
  scopes: "Scope and Critical Outcomes",
  model: "Resilience Model",
  properties: "Property Coverage",
  counterexamples: "Counterexample Scenarios",
  findings: "Ranked Findings",
  hardening: "Hardening Sequence",
  handoffs: "Verification and Handoffs",
  unknowns: "Unknowns and Residual Risk",
} as const;

const citationsSchema = z.array(citationSchema);

export const verdictSchema = z.enum(["audited", "partially audited", "evidence-blocked"]);
export type Verdict = z.infer<typeof verdictSchema>;

/** A part of the system with one critical outcome. Its id is what `--boundary` takes. */
export const sliceSchema = z.object({
  id: z.string(),
  kind: z.enum(["request", "consumer", "job", "service"]),
  node: z.string(),
  name: z.string(),
  /** What makes it consequential: irreversible effects, writes, fan-in. */
  reasons: z.array(z.string()),
  /** Whether a person marked it as critical. */
  isCritical: z.boolean().default(false),
  findingCount: z.int(),
});
export type Slice = z.infer<typeof sliceSchema>;

export const scopeFactSchema = z.object({
  field: scopeFieldSchema,
  /** Null, with the class `unknown`, until a person declares it. */
  value: z.string().nullable(),
  class: evidenceClassSchema,
  citations: citationsSchema,
});
export type ScopeFact = z.infer<typeof scopeFactSchema>;

export const scopeSchema = z.object({
  slice: z.string(),
  name: z.string(),
  nodes: z.array(z.string()),
  facts: z.array(scopeFactSchema),
});
export type Scope = z.infer<typeof scopeSchema>;

export const stateSchema = z.object({
  name: z.string(),
  type: z.string(),
  /** The services that change it. */
  owners: z.array(z.string()),
  durability: z.enum(["durable", "ephemeral", "unknown"]),
  transitions: z.array(z.string()),
  finalStates: z.array(z.string()),
  /** The flags, fields and call orders that allow an invalid state. */
  hazards: z.array(z.string()),
  citations: citationsSchema,
});
export type State = z.infer<typeof stateSchema>;

/** How one operation, message or effect is told from its repeat, and who may act on it. Null means unknown. */
export const effectIdentitySchema = z.object({
  name: z.string(),
  kind: z.enum(["operation", "message", "effect"]),
  identity: z.string().nullable(),
  createdBy: z.string(),
  retriedBy: z.string().nullable(),
  cancelledBy: z.string().nullable(),
  reconciledBy: z.string().nullable(),
  citations: citationsSchema,
});
export type EffectIdentity = z.infer<typeof effectIdentitySchema>;

/** A place where something can fail. Null means unknown. */
export const failureBoundarySchema = z.object({
  name: z.string(),
  kind: z.enum(["call", "coordination", "lifecycle", "limit", "configuration"]),
  failure: z.string(),
  stateAffected: z.string().nullable(),
  detection: z.string().nullable(),
  recoveredBy: z.string().nullable(),
  retry: z.string().nullable(),
  outcome: z.string().nullable(),
  citations: citationsSchema,
});
export type FailureBoundary = z.infer<typeof failureBoundarySchema>;

export const propertyCoverageSchema = z.object({
  kind: propertyKindSchema,
  statement: z.string(),
  status: z.enum(["supported", "violated", "unknown"]),
  /** What shows it, or what is needed to settle it. */
  basis: z.string(),
  class: evidenceClassSchema,
  citations: citationsSchema,
  findings: z.array(z.string()),
});
export type PropertyCoverage = z.infer<typeof propertyCoverageSchema>;

export const hardeningStepSchema = z.object({
  finding: z.string(),
  stage: hardeningStageSchema,
  depth: z.enum(["first aid", "structural repair"]),
  move: z.string(),
  /** The findings to fix before this one. */
  prerequisites: z.array(z.string()),
  rollout: z.string(),
});
export type HardeningStep = z.infer<typeof hardeningStepSchema>;

export const handoffJobSchema = z.enum([
  "gauntlet-scenario",
  "study-candidate",
  "trace-failure-path",
  "audit-workflow-graph",
  "model-concurrency",
  "audit-observability-path",
  "design-verification-strategy",
  "map-change-impact",
  "plan-safe-refactor",
]);
export type HandoffJob = z.infer<typeof handoffJobSchema>;

export const auditHandoffSchema = z.object({
  finding: z.string(),
  job: handoffJobSchema,
  input: z.string(),
  expectedOutput: z.string(),
});
export type AuditHandoff = z.infer<typeof auditHandoffSchema>;

export const unknownSchema = z.object({ statement: z.string(), nextStep: z.string(), citations: citationsSchema });
export type Unknown = z.infer<typeof unknownSchema>;

/** A test of the pack itself. A problem with a finding lowers the verdict. */
export const packCheckSchema = z.object({ name: z.string(), problems: z.array(z.string()) });
export type PackCheck = z.infer<typeof packCheckSchema>;

/** What `audit --json` prints. Counterexamples and residual risks are inside the findings. */
export const auditPackSchema = z.object({
  packVersion: z.literal(PACK_VERSION),
  system: z.string(),
  sources: z.array(sourceRecordSchema),
  verdict: verdictSchema,
  verdictReasons: z.array(z.string()),
  /** Absent from a pack that an earlier release made. */
  understanding: understandingSchema.optional(),
  highestRisk: z.object({ finding: z.string(), text: z.string() }).nullable(),
  bestMove: z.object({ finding: z.string(), text: z.string() }).nullable(),
  selection: z.object({ mode: z.enum(["default", "chosen", "all"]), reason: z.string() }),
  /** Every slice that could be audited, most consequential first. */
  slices: z.array(sliceSchema),
  /** The slices that were audited. */
  scopes: z.array(scopeSchema),
  model: z.object({
    states: z.array(stateSchema),
    identities: z.array(effectIdentitySchema),
    boundaries: z.array(failureBoundarySchema),
  }),
  properties: z.array(propertyCoverageSchema),
  /** Worst first, without the dismissed ones. */
  findings: z.array(findingSchema),
  /** How many more `--all` would show: lesser ones in this slice, and those in others. */
  omitted: z.object({ inSlice: z.int(), elsewhere: z.int() }),
  dismissed: z.array(z.object({ finding: findingSchema, reason: z.string(), by: z.string().nullable() })),
  hardening: z.array(hardeningStepSchema),
  handoffs: z.array(auditHandoffSchema),
  unknowns: z.array(unknownSchema),
  checks: z.array(packCheckSchema),
});
export type AuditPack = z.infer<typeof auditPackSchema>;
