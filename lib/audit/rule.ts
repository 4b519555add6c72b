import type { HandoffJob, HardeningStep } from "@/lib/model/audit-pack";
import type { Call, EntryPoint } from "@/lib/model/call";
import type { Citation } from "@/lib/model/citation";
import type { Confidence, Evidence, Finding, HardeningStage, PropertyKind, Severity } from "@/lib/model/finding";
import type { Stretch } from "./system/dispatch";
import type { System } from "./system/system";

/** What a rule decided about one place. It holds no sentence. */
export interface Weakness<Facts = unknown> {
  node: string;
  dependency: string | null;
  /** Tells it from the rule's other weaknesses in this node, where the dependency does not. Never a line number. */
  subject?: string;
  /** Weaknesses of one rule that share a cause become one finding. */
  cause?: string;
  /** The entry points that run into it, the most consequential first. Empty when it belongs to the whole node. */
  entries: EntryPoint[];
  /** The weight of the call at fault, which picks the one that leads a merged finding. */
  stakes?: number;
  /** An outage would stop the work elsewhere, so only a failure of this one operation shows it. */
  needsLoneFailure?: boolean;
  /** Nearly every system has it, or has it by design, so a team learns more from any other. */
  isCommonplace?: boolean;
  /** Findings on one topic tell a team the same thing. Without it, the topic is the rule and the dependency. */
  topic?: string;
  /** The stretches of path that must really be taken for the claim to hold. */
  restsOn?: Stretch[];
  severity: Severity;
  confidence: Confidence;
  /** The call whose stakes set the severity, so that the finding can say when only a name told them. */
  judged?: Call;
  experiment: Finding["experiment"];
  /** Every place that has it. */
  sites: Citation[];
  facts: Facts;
}

/** How a weakness is told. The engine adds what is the same wherever the rule fires. */
export interface Wording {
  title: string;
  mechanism: string;
  /** Given this state, when this failure occurs, the system preserves this. */
  property: string;
  evidence: Evidence[];
  counterexample: Finding["counterexample"];
  consequence: string;
  hardening: string;
  proof: string;
  /** What the source does not show, and would make the finding untrue. */
  doubt?: string;
  /**
   * For a claim that something is nowhere in the service: what a person would look for, to follow "check that".
   * It is a doubt unless the system is small, and all of the service was followed.
   */
  absence?: string;
  /** For a weakness that the rule's usual remedy does not fit. */
  remedy?: Remedy;
}

export interface Remedy {
  /** A pattern is only offered with the conditions under which it is safe. */
  pattern: Finding["pattern"];
  tradeoff: string;
  residualRisk: string;
}

/** One of the ways in which a rule can fire. */
export interface Check {
  name: string;
  run(system: System): { weakness: Weakness; word(): Wording }[];
}

/** `word` is not given the system, so it can decide nothing. */
export function check<Facts>(
  name: string,
  decide: (system: System) => Weakness<Facts>[],
  word: (weakness: Weakness<Facts>) => Wording,
): Check {
  return { name, run: (system) => decide(system).map((weakness) => ({ weakness, word: () => word(weakness) })) };
}

export interface Rule {
  kind: string;
  /** One line for the manual. */
  summary: string;
  property: PropertyKind;
  stage: HardeningStage;
  depth: HardeningStep["depth"];
  rollout: string;
  /** The job to hand off when no experiment can show the weakness. */
  followUp: Exclude<HandoffJob, "gauntlet-scenario" | "study-candidate">;
  remedy: Remedy;
  checks: Check[];
}
