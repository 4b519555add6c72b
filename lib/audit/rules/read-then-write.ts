import type { Trait } from "@/lib/model/trait";
import { check, type Rule, type Weakness, type Wording } from "../rule";
import { inferred, verified } from "../system/evidence";
import type { System } from "../system/system";
import { pathToTrait } from "../system/use-evidence";
import { isRequest, type Use } from "../system/uses";
import { at, targetOf, workOf } from "../system/wording";

interface LostUpdate {
  trait: Trait;
  use: Use;
}

function decide(system: System, trait: Trait): Weakness<LostUpdate>[] {
  const { node, subject } = trait;
  const [use] = system.usesOf(trait.calls);
  // Only requests are known to run side by side.
  const entries = system.entriesRunning(trait).filter(isRequest);
  if (!use || entries.length === 0) return [];
  return [
    {
      node,
      dependency: use.call.to,
      subject,
      cause: trait.kind === "next-number" ? `${node} numbers` : node,
      entries,
      // Two changes to one document are rarer than two to a counter, and are most often one person's.
      severity: trait.kind === "read-then-write" ? "high" : "medium",
      confidence: "medium",
      experiment: null,
      sites: trait.citations.slice(1),
      facts: { trait, use },
    },
  ];
}

function word({ node, entries, facts: { trait, use } }: Weakness<LostUpdate>): Wording {
  const {
    subject,
    citations: [read, change = read, write = change],
  } = trait;
  const [store, work] = [targetOf(use.call), workOf(entries[0] ?? null)];
  return {
    title: `${node} can lose one of two concurrent changes to ${subject}`,
    mechanism: `${node} reads ${subject} from ${store} at ${at(read)}, works out a new value, and writes it at ${at(write)} with no lock or version check, so of two requests that overlap, the later write erases the earlier.`,
    property: `When two of its ${work}s overlap, ${subject} reflects both.`,
    evidence: [
      ...verified(change, `The new ${subject} is worked out from the value that was read.`),
      ...verified(read, "The value is read here."),
      ...verified(write, "It is written back here, whatever it has become meanwhile."),
      ...inferred(write, `${store} is taken to run at its default isolation.`),
    ],
    counterexample: {
      startingState: `Two ${work}s for the same record have both read ${subject}.`,
      failure: "Each writes its own result.",
      path: pathToTrait(trait, entries[0]),
      outcome: `Both succeed, and ${subject} shows the effect of only one.`,
    },
    consequence: `${subject} drifts from the truth under load, with no error.`,
    hardening: `At ${at(write)}, have ${store} make the change itself in one statement, or write only if the record's version is still the one read.`,
    proof: `After many concurrent ${work}s on one record, ${subject} holds every one of their changes.`,
  };
}

function wordSharedNumber(weakness: Weakness<LostUpdate>): Wording {
  const { node, entries, facts } = weakness;
  const [read, , write = read] = facts.trait.citations;
  const [shared, store, work] = [word(weakness), targetOf(facts.use.call), workOf(entries[0] ?? null)];
  return {
    ...shared,
    title: `${node} can give two records the same number`,
    mechanism: `${node} reads the largest number so far from ${store} at ${at(read)}, and stores the next at ${at(write)} with no lock, so two requests that overlap take the same one.`,
    property: `When two of its ${work}s overlap, each record gets its own number.`,
    counterexample: {
      ...shared.counterexample,
      startingState: `Two ${work}s have both read the same largest number.`,
      outcome: "Two records share a number, or a unique index fails the later one.",
    },
    consequence: "Numbers repeat under load, or requests fail for no fault of their own.",
    hardening: `At ${at(read)}, take the number from a sequence, or lock the parent record until the write has committed.`,
    proof: `After many concurrent ${work}s, all have succeeded and no number repeats.`,
  };
}

export const readThenWrite: Rule = {
  kind: "read-then-write",
  summary:
    "A stored number or document is read, changed and written back, or the next number is taken, with no lock or version check.",
  property: "safety",
  stage: "ownership and invariants",
  depth: "structural repair",
  rollout: "Every writer of the record must adopt the guard, or the others go on overwriting.",
  followUp: "model-concurrency",
  remedy: {
    pattern: {
      name: "Atomic or versioned update",
      conditions: ["A conflict is retried from the read, with a budget."],
    },
    tradeoff: "Busy records now give conflicts or waits.",
    residualRisk: "Values that drifted before the change stay wrong.",
  },
  checks: [
    check("lost-update", (system) => system.traits("read-then-write").flatMap((trait) => decide(system, trait)), word),
    check("lost-part", (system) => system.traits("document-overwrite").flatMap((trait) => decide(system, trait)), word),
    check(
      "shared-number",
      (system) => system.traits("next-number").flatMap((trait) => decide(system, trait)),
      wordSharedNumber,
    ),
  ],
};
