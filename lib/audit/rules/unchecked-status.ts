import type { Trait } from "@/lib/model/trait";
import { check, type Rule, type Weakness, type Wording } from "../rule";
import { verified } from "../system/evidence";
import type { System } from "../system/system";
import { pathToTrait } from "../system/use-evidence";
import type { Use } from "../system/uses";
import { at, workOf } from "../system/wording";

interface BlindTransition {
  trait: Trait;
  field: string;
  value: string;
  use: Use;
}

function decide(system: System, trait: Trait): Weakness<BlindTransition>[] {
  const { node, subject } = trait;
  const [field = subject, value = ""] = subject.split(" = ");
  const [use] = system.usesOf(trait.calls);
  const entries = system.entriesRunning(trait).filter((entry) => system.isWork(entry));
  if (!use || entries.length === 0) return [];
  return [
    {
      node,
      dependency: use.call.to,
      subject: `${field}-${value}`,
      cause: node,
      entries,
      severity: "medium",
      confidence: "medium",
      experiment: null,
      sites: [trait.citations[0]],
      facts: { trait, field, value, use },
    },
  ];
}

function word({ node, entries, facts: { trait, field, value, use } }: Weakness<BlindTransition>): Wording {
  const [place, work] = [trait.citations[0], workOf(entries[0] ?? null)];
  return {
    title: `${node} sets ${field} to ${value} whatever it was before`,
    mechanism: `${node} stores ${field} as ${value} at ${at(place)} without looking at the status that it replaces, so a late or repeated ${work} overwrites whatever the record has since become.`,
    doubt: `Every status may be allowed to lead to ${value}.`,
    property: `When a ${work} comes late or twice, ${field} changes only along an allowed transition.`,
    evidence: [
      ...verified(place, `${field} is set with no test of its old value.`),
      ...verified(use.call, "The change is stored here."),
    ],
    counterexample: {
      startingState: `The record has moved on to another status.`,
      failure: `A delayed or repeated ${work} arrives.`,
      path: pathToTrait(trait, entries[0]),
      outcome: `${field} becomes ${value}, and the later status is lost.`,
    },
    consequence:
      "A finished or cancelled record can come back to life, and the work that follows that status runs again.",
    hardening: `At ${at(place)}, make the update conditional on the statuses that may lead to ${value}, and treat no match as a conflict.`,
    proof: `Replaying the ${work} against a record in each other status leaves the forbidden ones unchanged.`,
  };
}

export const uncheckedStatus: Rule = {
  kind: "unchecked-status",
  summary: "A stored record's status is overwritten with no look at the one before.",
  property: "safety",
  stage: "ownership and invariants",
  depth: "structural repair",
  rollout: "Log the transitions that would be refused before refusing them.",
  followUp: "audit-workflow-graph",
  remedy: {
    pattern: {
      name: "Guarded transition",
      conditions: ["The allowed transitions are written down.", "The test and the write are one operation."],
    },
    tradeoff: "Callers must now handle a refused transition.",
    residualRisk: "An event that comes too early is refused, and is lost unless it is sent again.",
  },
  checks: [
    check(
      "blind-transition",
      (system) => system.traits("unchecked-status-write").flatMap((trait) => decide(system, trait)),
      word,
    ),
  ],
};
