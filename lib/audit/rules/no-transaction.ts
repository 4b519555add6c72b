import type { EntryPoint } from "@/lib/model/call";
import { groupBy } from "@/lib/model/collections";
import { recordIn } from "@/lib/model/subject";
import type { Trait } from "@/lib/model/trait";
import { SEVERITIES, type Severity } from "@/lib/model/finding";
import { HANDLER_TYPE } from "@/lib/model/name-hints";
import { check, type Rule, type Weakness, type Wording } from "../rule";
import { inferred, verified } from "../system/evidence";
import { losesMessages } from "../system/settlement";
import { distanceBetween, outlastsFailureOf, partingLine, stretchesApart } from "../system/split-writes";
import { stakesOf } from "../system/stakes";
import { isSql } from "../system/state";
import type { System } from "../system/system";
import { isCompensated, transactionsAround } from "../system/transactions";
import { reachEvidence } from "../system/use-evidence";
import { entriesOf, failsItsCaller, hasOwnCondition, keepsBooks, runsOnlyOnFailure, type Use } from "../system/uses";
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
const IN_TRANSACTION = /transaction|atomic|Tx$|_tx$/i;

/** A session that stages its writes is seen only as it commits them. */
function isCommit({ call }: Use): boolean {
  return /^commit/i.test(call.operation);
}

function changeOf(use: Use): string {
  return isCommit(use) ? "a change" : use.call.operation;
}

/** Only a SQL database is sure to have transactions. */
function commitsAlone(system: System, use: Use): boolean {
  const { call, reach } = use;
  return (
    call.to !== null &&
    isSql(call) &&
    stakesOf(call) === "write" &&
    failsItsCaller(use) &&
    !keepsBooks(use) &&
    transactionsAround(system, use).length === 0 &&
    system.traitsOf("enlisted-writes", call).length === 0 &&
    !reach.path.some((frame) => IN_TRANSACTION.test(frame.function))
  );
}

function leftoverOf({ call: first }: Use, { call: second }: Use): Leftover {
  if (REMOVES.test(first.operation) && /^save/i.test(second.operation)) return "missing";
  if (!CREATES.test(second.operation) || CREATES_IF_MISSING.test(second.operation)) return "half-changed";
  if (REMOVES.test(first.operation)) return "missing";
  return CREATES.test(first.operation) ? "half-built" : "half-changed";
}

/** Writes that lie far below the function where they part are as likely to be two pieces of work as one. */
function areWrittenTogether(first: Use, second: Use): boolean {
  return partingLine(first, second).line !== partingLine(second, first).line && distanceBetween(first, second) <= 2;
}

/** A record that is changed, and made only if there was none to change. */
function isUpsert(first: Use, second: Use): boolean {
  const [record, other] = [first, second].map(({ call }) => recordIn(call)?.join(" "));
  const isFallback = /update/i.test(first.call.operation) && CREATES.test(second.call.operation);
  return isFallback && record !== undefined && record === other && hasOwnCondition(second, first);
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
      (use) =>
        use.call.to === first.call.to &&
        isCommit(use) === isCommit(first) &&
        areWrittenTogether(first, use) &&
        outlastsFailureOf(system, first, use),
    );
    // What is made only when it is missing is found there by the next try.
    const isMadeIfMissing = second && CREATES.test(first.call.operation) && hasOwnCondition(first, second);
    return second && !isMadeIfMissing && !isUpsert(first, second)
      ? { first, second, leaves: leftoverOf(first, second) }
      : [];
  });
}

/** A write that is only sometimes made may be one that the first can do without. */
function severityOf({ first, second, leaves }: SeparateCommits): Severity {
  if (leaves === "missing") return "high";
  if (CREATES_IF_MISSING.test(first.call.operation)) return "low";
  if (hasOwnCondition(second, first)) return leaves === "half-built" ? "medium" : "low";
  return leaves === "half-built" ? "high" : "medium";
}

function decide(system: System): Weakness<SeparateCommits>[] {
  const pairs = system.entries
    .flatMap((entry) => separateCommitsIn(system, entry))
    .toSorted(
      (left, right) =>
        SEVERITIES.indexOf(severityOf(left)) - SEVERITIES.indexOf(severityOf(right)) ||
        system.weights.of(right.first.entry) - system.weights.of(left.first.entry),
    );
  return [...groupBy(pairs, ({ first }) => `${first.call.from} ${first.call.to}`).values()].map((group) => {
    const [lead] = group;
    const { from, to } = lead.first.call;
    return {
      node: from,
      dependency: to,
      entries: entriesOf(group.map(({ first }) => first)),
      restsOn: stretchesApart(lead.first, lead.second),
      isCommonplace: severityOf(lead) !== "high",
      severity: severityOf(lead),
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
    mechanism: `In one ${work}, ${node} commits ${changeOf(first)} at ${at(firstPlace)} and then ${changeOf(second)} at ${at(secondPlace)}, each by itself, so a failure between them leaves ${LEFTOVERS[leaves]}.`,
    doubt: HANDLER_TYPE.test(first.entry?.name ?? "")
      ? "The dispatcher that runs this handler may open a transaction around it."
      : undefined,
    property: `When a ${work} fails part of the way through, ${store} holds all of its writes or none.`,
    evidence: [
      ...verified(firstPlace, `It first commits ${changeOf(first)}.`),
      ...verified(secondPlace, `${second.call.operation} follows, and can fail alone.`),
      ...reachEvidence(second),
      ...inferred(
        firstPlace,
        "No transaction around both was found. That they belong together is judged from their place.",
      ),
    ],
    counterexample: {
      startingState: `A ${work} has committed ${changeOf(first)}.`,
      failure: `${store} refuses ${second.call.operation}, or ${node} is killed.`,
      moment: isCommit(first)
        ? "between the two commits"
        : `between ${first.call.operation} and ${second.call.operation}`,
      path: second.reach.path,
      outcome: `The ${work} fails, and ${store} is left with ${LEFTOVERS[leaves]}.`,
    },
    consequence: "The caller is told that it failed, and a second try meets what the first one left.",
    hardening: `Put the writes from ${at(firstPlace)} to ${at(secondPlace)} in one transaction.`,
    proof: `With ${second.call.operation} made to fail, ${store} is as it was before the ${work}.`,
  };
}

interface StrayWrite {
  trait: Trait;
  use: Use;
}

function strayWrites(system: System): Weakness<StrayWrite>[] {
  const strays = system.traits("stray-write").flatMap((trait) => {
    const [use] = system.usesOf(trait.calls);
    return use && isSql(use.call) && !keepsBooks(use) && !runsOnlyOnFailure(use) ? { trait, use } : [];
  });
  return [...groupBy(strays, ({ trait }) => trait.node).values()].map((group) => ({
    node: group[0].trait.node,
    dependency: group[0].use.call.to,
    subject: "stray-write",
    entries: entriesOf(group.map(({ use }) => use)),
    severity: "high",
    confidence: "medium",
    experiment: null,
    sites: group.map(({ use }) => use.call),
    facts: group[0],
  }));
}

function wordStrayWrite({ node, facts: { trait, use } }: Weakness<StrayWrite>): Wording {
  const [{ call }, store, begin] = [use, targetOf(use.call), trait.citations[1] ?? use.call];
  return {
    title: `${node} writes to ${store} outside the transaction that it has open`,
    mechanism: `${node} makes ${call.operation} at ${at(call)} on its client and not on \`${trait.subject}\`, the transaction from ${at(begin)}, so that write commits by itself, on a second connection.`,
    property: `When the transaction rolls back, ${store} holds none of the writes in it.`,
    evidence: [
      ...verified(call, `${call.operation} does not use \`${trait.subject}\`.`),
      ...verified(begin, "The transaction begins here."),
      ...reachEvidence(use),
    ],
    counterexample: {
      startingState: `A ${workOfUse(use)} has made ${call.operation}.`,
      failure: "A later step fails, and the transaction rolls back.",
      moment: `between ${call.operation} and the commit`,
      path: use.reach.path,
      outcome: `${store} keeps ${call.operation} without the rest.`,
    },
    consequence: "A rollback leaves half of the change, and under load the two connections can deadlock the pool.",
    hardening: `At ${at(call)}, make the write on \`${trait.subject}\`.`,
    proof: `With the commit made to fail, ${store} is as it was before.`,
  };
}

export const noTransaction: Rule = {
  kind: "no-transaction",
  summary:
    "One piece of work makes several writes to one SQL database, and each commits by itself, or one is made outside their transaction.",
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
  checks: [check("separate-commits", decide, word), check("stray-write", strayWrites, wordStrayWrite)],
};
