import type { EntryPoint } from "@/lib/model/call";
import { groupBy } from "@/lib/model/collections";
import { check, type Rule, type Weakness, type Wording } from "../rule";
import { inferred, verified } from "../system/evidence";
import { losesMessages } from "../system/settlement";
import { distanceBetween, outlastsFailureOf, partingLine } from "../system/split-writes";
import { stakesOf } from "../system/stakes";
import { isSql } from "../system/state";
import type { System } from "../system/system";
import { isCompensated, transactionsAround } from "../system/transactions";
import { reachEvidence } from "../system/use-evidence";
import { entriesOf, failsItsCaller, hasOwnCondition, keepsBooks, type Use } from "../system/uses";
import { at, targetOf, workOfUse } from "../system/wording";

/** What is left when only the first of two writes holds. */
type Leftover = "missing" | "half-built" | "half-changed";

interface SeparateCommits {
  first: Use;
  second: Use;
  leaves: Leftover;
}

const CREATES = /(^|[^a-z])(insert|create|add)/i;
const CREATES_IF_MISSING = /or_?create/i;
const REMOVES = /(^|[^a-z])(delete|destroy|remove)/i;
const ENDS_TRANSACTION = /^commit/i;
const IN_TRANSACTION = /transaction|atomic|Tx$|_tx$/i;

/** Only a SQL database is sure to have transactions. */
function commitsAlone(system: System, use: Use): boolean {
  const { call, reach } = use;
  return (
    call.to !== null &&
    isSql(call) &&
    stakesOf(call) === "write" &&
    !ENDS_TRANSACTION.test(call.operation) &&
    failsItsCaller(use) &&
    !keepsBooks(use) &&
    transactionsAround(system, use).length === 0 &&
    system.traitsOf("enlisted-writes", call).length === 0 &&
    !reach.path.some((frame) => IN_TRANSACTION.test(frame.function))
  );
}

function leftoverOf({ call: first }: Use, { call: second }: Use): Leftover {
  if (!CREATES.test(second.operation) || CREATES_IF_MISSING.test(second.operation)) return "half-changed";
  if (REMOVES.test(first.operation)) return "missing";
  return CREATES.test(first.operation) ? "half-built" : "half-changed";
}

/** Writes that lie far below the function where they part are as likely to be two pieces of work as one. */
function areWrittenTogether(first: Use, second: Use): boolean {
  return partingLine(first, second).line !== partingLine(second, first).line && distanceBetween(first, second) <= 2;
}

function separateCommitsIn(system: System, entry: EntryPoint): SeparateCommits[] {
  // A timer's next run, or a message that comes again, finishes the work.
  if (!system.isWork(entry) || entry.kind === "timer" || (system.isConsumer(entry) && !losesMessages(system, entry)))
    return [];
  const writes = system.usesIn(entry).filter((use) => commitsAlone(system, use));
  return writes.flatMap((first, index) => {
    const later = writes.slice(index + 1);
    if (later.some((use) => isCompensated(system, first, use))) return [];
    const second = later.find(
      (use) => use.call.to === first.call.to && areWrittenTogether(first, use) && outlastsFailureOf(system, first, use),
    );
    // What is made only when it is missing is found there by the next try.
    const isMadeIfMissing = second && CREATES.test(first.call.operation) && hasOwnCondition(first, second);
    return second && !isMadeIfMissing ? { first, second, leaves: leftoverOf(first, second) } : [];
  });
}

/** A record that is only sometimes added may be one that the first can do without. */
function isSevere({ first, second, leaves }: SeparateCommits): boolean {
  return leaves === "missing" || (leaves === "half-built" && !hasOwnCondition(second, first));
}

function decide(system: System): Weakness<SeparateCommits>[] {
  const pairs = system.entries
    .flatMap((entry) => separateCommitsIn(system, entry))
    .toSorted(
      (left, right) =>
        Number(isSevere(right)) - Number(isSevere(left)) ||
        system.weights.of(right.first.entry) - system.weights.of(left.first.entry),
    );
  return [...groupBy(pairs, ({ first }) => `${first.call.from} ${first.call.to}`).values()].map((group) => {
    const [lead] = group;
    const { from, to } = lead.first.call;
    return {
      node: from,
      dependency: to,
      entries: entriesOf(group.map(({ first }) => first)),
      restsOn: [lead.first, lead.second],
      severity: isSevere(lead) ? "high" : "medium",
      confidence: "medium",
      experiment: null,
      sites: group.flatMap(({ first, second }) => [partingLine(first, second), partingLine(second, first)]),
      facts: lead,
    };
  });
}

const LEFTOVERS: Record<Leftover, string> = {
  missing: "the old records gone and the new ones missing",
  "half-built": "a record without the others that belong with it",
  "half-changed": "half of the change",
};

function word({ node, facts: { first, second, leaves } }: Weakness<SeparateCommits>): Wording {
  const [store, work] = [targetOf(first.call), workOfUse(first)];
  const [firstPlace, secondPlace] = [partingLine(first, second), partingLine(second, first)];
  return {
    title: `${node} makes related writes to ${store} with no transaction`,
    mechanism: `In a ${work}, ${node} commits ${first.call.operation} at ${at(firstPlace)} and then ${second.call.operation} at ${at(secondPlace)}, each by itself, so a failure between them leaves ${LEFTOVERS[leaves]}.`,
    property: `When a ${work} fails part of the way through, ${store} holds all of its writes or none.`,
    evidence: [
      ...verified(firstPlace, `${first.call.operation} is committed first.`),
      ...verified(secondPlace, `${second.call.operation} follows, and can fail alone.`),
      ...reachEvidence(second),
      ...inferred(
        firstPlace,
        "No transaction around both was found. That they belong together is judged from their place.",
      ),
    ],
    counterexample: {
      startingState: `A ${work} has committed ${first.call.operation}.`,
      failure: `${store} refuses ${second.call.operation}, or ${node} is killed.`,
      moment: `between ${first.call.operation} and ${second.call.operation}`,
      path: second.reach.path,
      outcome: `The ${work} fails, and ${store} is left with ${LEFTOVERS[leaves]}.`,
    },
    consequence: "The caller is told that it failed, and a second try meets what the first one left.",
    hardening: `Put the writes from ${at(firstPlace)} to ${at(secondPlace)} in one transaction.`,
    proof: `With ${second.call.operation} made to fail, ${store} is as it was before the ${work}.`,
  };
}

export const noTransaction: Rule = {
  kind: "no-transaction",
  summary: "One piece of work makes several writes to one SQL database, and each commits by itself.",
  property: "safety",
  stage: "ownership and invariants",
  depth: "first aid",
  rollout: "Move calls to other systems out of the span first, and look for records that were left half made.",
  followUp: "plan-safe-refactor",
  remedy: {
    pattern: {
      name: "One transaction for one change",
      conditions: ["No other system is called while it is open.", "Jobs are queued only after it commits."],
    },
    tradeoff: "Locks are held until the last write, so busy records wait longer and can deadlock.",
    residualRisk: "What earlier failures left behind stays until it is repaired.",
  },
  checks: [check("separate-commits", decide, word)],
};
