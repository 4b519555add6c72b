import type { EntryPoint } from "@/lib/model/call";
import type { Severity } from "@/lib/model/finding";
import { check, type Rule, type Weakness, type Wording } from "../rule";
import { inferred, verified } from "../system/evidence";
import { earlierFailure } from "../system/outages";
import { distanceBetween, partingLine, splitWriteIn, stretchesApart, type SplitWrite } from "../system/split-writes";
import { stakesOf } from "../system/stakes";
import type { System } from "../system/system";
import { reachEvidence } from "../system/use-evidence";
import { failsItsCaller, hasOwnCondition, isRequest } from "../system/uses";
import { at, effectOf, targetOf, workOf } from "../system/wording";

interface Split extends SplitWrite {
  entry: EntryPoint;
  isPayment: boolean;
}

/** A first write that is only sometimes made, or that lies deep in other work, is seldom half of the change. */
function doubtAbout({ first, second }: SplitWrite): string | undefined {
  if (distanceBetween(first, second) > 3)
    return "The two lie far apart in the code, and may be separate pieces of work.";
  return hasOwnCondition(first, second)
    ? "Only some runs make the first write, and they may not be those that go on to the second."
    : undefined;
}

/** The caller is told of the failure, and making the same change again does no harm. */
function isMendedByRepeating(entry: EntryPoint, { first, second }: SplitWrite): boolean {
  const setsValues = first.call.effect === "write" && /update|upsert/i.test(first.call.operation);
  return isRequest(entry) && failsItsCaller(second) && setsValues && second.call.effect !== "publish";
}

function severityOf(entry: EntryPoint, split: SplitWrite): Severity {
  if (stakesOf(split.first.call) === "payment") return "critical";
  const isSlight =
    doubtAbout(split) !== undefined || entry.name.startsWith("GET ") || isMendedByRepeating(entry, split);
  return isSlight ? "medium" : "high";
}

function decide(system: System, entry: EntryPoint): Weakness<Split>[] {
  const split = entry.kind === "startup" ? undefined : splitWriteIn(system, entry);
  if (!split) return [];
  const { first, second, awaitsCommit } = split;
  const [firstTarget, secondTarget] = [targetOf(first.call), targetOf(second.call)];
  const isPayment = stakesOf(first.call) === "payment";
  // An outage that is already under way stops the work before its first write.
  const needsLoneFailure = awaitsCommit || earlierFailure(system, first, second.call.to) !== undefined;
  return [
    {
      node: entry.node,
      dependency: second.call.to,
      subject: `${firstTarget}+${secondTarget}`,
      entries: [entry],
      needsLoneFailure,
      restsOn: stretchesApart(first, second),
      severity: severityOf(entry, split),
      confidence: first.reach.conditional || second.reach.conditional ? "medium" : "high",
      experiment: { fault: { kind: "outage", target: secondTarget, caller: entry.node }, symptom: "inconsistency" },
      judged: first.call,
      sites: [partingLine(first, second), partingLine(second, first)],
      facts: { ...split, entry, isPayment },
    },
  ];
}

function word({ needsLoneFailure, facts }: Weakness<Split>): Wording {
  const { entry, first, second, awaitsCommit, isPayment } = facts;
  const [firstTarget, secondTarget, work] = [targetOf(first.call), targetOf(second.call), workOf(entry)];
  const [firstPlace, secondPlace] = [partingLine(first, second), partingLine(second, first)];
  const kept = first.call.effect === "publish" ? "the message" : "the change";
  const leftBehind = isPayment ? "the customer has paid" : `${firstTarget} keeps ${kept}`;
  const next = awaitsCommit
    ? `commits its write to ${secondTarget} (${at(secondPlace)})`
    : `calls ${secondTarget} at ${at(secondPlace)}`;
  return {
    title: isPayment
      ? `${entry.node} takes payment before ${secondTarget} has accepted the work`
      : `${entry.node} can change ${firstTarget} and then fail to reach ${secondTarget}`,
    mechanism:
      `${entry.node} completes ${first.call.operation} on ${firstTarget} at ${at(firstPlace)} and only then ` +
      `${next}; if that fails, ${leftBehind} and nothing on this path undoes it.`,
    doubt: isPayment ? undefined : doubtAbout(facts),
    property: `When ${secondTarget} fails in the middle of a ${work}, ${effectOf(first.call)} is undone or the rest is finished later.`,
    evidence: [
      ...verified(firstPlace, `${first.call.operation} takes effect on ${firstTarget} first.`),
      ...verified(
        secondPlace,
        `${second.call.operation} ${awaitsCommit ? "is committed" : "comes"} after it, as a separate step.`,
      ),
      ...verified(first.call, `The call to ${firstTarget}.`),
      ...verified(second.call, `The call to ${secondTarget}.`),
      ...reachEvidence(second),
      ...inferred(
        secondPlace,
        "No refund, rollback or outbox was found on this path. A job elsewhere may reconcile it.",
      ),
    ],
    counterexample: {
      startingState: `A ${work} has completed ${first.call.operation} on ${firstTarget}.`,
      failure: `${secondTarget} refuses ${awaitsCommit ? "the commit" : second.call.operation}.`,
      ...(needsLoneFailure && { moment: `just after ${entry.node}'s ${first.call.operation} call to ${firstTarget}` }),
      path: second.reach.path,
      outcome: `${failsItsCaller(second) ? `The ${work} fails, yet` : `The ${work} ends, and`} ${leftBehind} and ${secondTarget} has no record of it.`,
    },
    consequence: isPayment
      ? "Money is taken for work that is not done, and a customer who tries again pays again."
      : `${firstTarget} and ${secondTarget} disagree until someone repairs them.`,
    hardening: isPayment
      ? `Record the order as pending before ${at(firstPlace)}, and refund or finish it when ${second.call.operation} fails.`
      : `Save the intent to call ${awaitsCommit ? firstTarget : secondTarget} together with the write at ${at(awaitsCommit ? secondPlace : firstPlace)}, and deliver it from there until it succeeds.`,
    proof: `With ${secondTarget} down during a ${work} and then restored, both sides hold the change or neither does.`,
  };
}

export const dualWrite: Rule = {
  kind: "dual-write",
  summary: "One request changes two systems in turn, and nothing undoes the first change when the second fails.",
  property: "safety",
  stage: "ownership and invariants",
  depth: "structural repair",
  rollout: "Add the new record and its worker first, then move the second write over, then reconcile old data.",
  followUp: "audit-workflow-graph",
  remedy: {
    pattern: {
      name: "Outbox, or a saga with compensation",
      conditions: [
        "One store owns the state of the whole operation.",
        "Every step is safe to repeat.",
        "Work that cannot be finished or undone reaches a person.",
      ],
    },
    tradeoff: "The two sides agree only after a delay, and the relay or the compensation can itself fail.",
    residualRisk: "Between the two steps, readers can see one change without the other.",
  },
  checks: [check("two-systems", (system) => system.entries.flatMap((entry) => decide(system, entry)), word)],
};
