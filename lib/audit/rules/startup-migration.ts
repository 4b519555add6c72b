import type { Trait } from "@/lib/model/trait";
import { check, type Rule, type Weakness, type Wording } from "../rule";
import { verified } from "../system/evidence";
import type { System } from "../system/system";
import { pathToTrait } from "../system/use-evidence";
import { at } from "../system/wording";

interface SchemaChange {
  trait: Trait;
  drops: boolean;
  isCalled: boolean;
}

function decide(system: System): Weakness<SchemaChange>[] {
  // A program that does no other work is the separate step that would be asked for.
  const doesWork = ({ node }: Trait): boolean => system.entriesAt(node).some((entry) => system.isWork(entry));
  return system
    .traits("startup-schema-reset", "startup-migration")
    .filter(doesWork)
    .map((trait) => {
      const { node, subject } = trait;
      const drops = trait.kind === "startup-schema-reset";
      return {
        node,
        dependency: null,
        cause: `${trait.kind} ${subject}`,
        entries: [],
        severity: drops ? "critical" : "medium",
        isCommonplace: !drops,
        confidence: "medium",
        experiment: drops ? { fault: { kind: "crash", target: node, caller: null }, symptom: "lost-writes" } : null,
        sites: [trait.citations[0]],
        facts: { trait, drops, isCalled: system.callersOf(node).length > 0 },
      };
    });
}

function word({ node, facts: { trait, drops, isCalled } }: Weakness<SchemaChange>): Wording {
  const {
    subject,
    citations: [place],
  } = trait;
  return {
    title: drops ? `${node} drops its tables each time it starts` : `${node} changes its schema as it starts`,
    mechanism: drops
      ? `${node} drops and recreates its schema at start-up (${subject}, ${at(place)}), so every restart erases its data.`
      : `Every instance of ${node} applies schema changes as it starts (${subject}, ${at(place)}), so in a release the schema changes under the instances that still run the old version.`,
    property: `When an instance of ${node} starts, the stored data and the running instances are unharmed.`,
    evidence: verified(place, `${subject} runs on every start.`),
    counterexample: {
      startingState: drops ? `${node} has stored data.` : `The old version of ${node} is serving.`,
      failure: drops
        ? `${node} is restarted.`
        : "An instance starts with a changed schema that the old version cannot use.",
      path: pathToTrait(trait, undefined),
      outcome: drops
        ? `What ${node} had stored is gone.`
        : "Queries from the old instances fail until they are replaced.",
    },
    consequence: drops
      ? `${isCalled ? "Its callers lose" : "It loses"} every record on each crash, release or scale-out.`
      : "A slow or failed migration stops new instances from starting, and rolling the code back does not roll the schema back.",
    hardening: `Remove ${subject} from start-up at ${at(place)}, and run reviewed migrations as one step before each release.`,
    proof: `Starting two instances at once, beside an old one, leaves the data whole and all three serving.`,
  };
}

export const startupMigration: Rule = {
  kind: "startup-migration",
  summary: "Every instance changes, or drops, the database schema as it starts.",
  property: "safety",
  stage: "ownership and invariants",
  depth: "structural repair",
  rollout: "Record today's schema as the first migration, and add the release step before removing the old one.",
  followUp: "plan-safe-refactor",
  remedy: {
    pattern: {
      name: "Expand, then contract, in a release step",
      conditions: ["One process migrates at a time.", "Each change works with the version before it."],
    },
    tradeoff: "A release has one more step, and a rename takes two releases.",
    residualRisk: "A long migration can still lock a busy table.",
  },
  checks: [check("schema-at-start", decide, word)],
};
