import { uselessDefaultOf } from "@/lib/model/call";
import type { Citation } from "@/lib/model/citation";
import type { Trait } from "@/lib/model/trait";
import { check, type Rule, type Weakness, type Wording } from "../rule";
import { inferred, verified } from "../system/evidence";
import { changesState } from "../system/stakes";
import { isRemoteCall } from "../system/state";
import type { System } from "../system/system";
import { lineWithin, queuesJob, storeOf, usesWithin } from "../system/transactions";
import { callerEvidence, reachEvidence } from "../system/use-evidence";
import { callsOf, entriesOf, runsOnlyOnFailure, type Use } from "../system/uses";
import { at, targetOf } from "../system/wording";

interface OpenTransaction {
  trait: Trait;
  store: string;
  lead: Use;
  /** The calls at fault, the lead first. */
  uses: Use[];
}

function sitesOf({ trait, uses }: OpenTransaction): Citation[] {
  return [...uses.flatMap((use) => lineWithin(trait, use) ?? []), ...callsOf(uses)];
}

/** The transactions that hold a call which `isAtFault` picks, given all that the transaction does. */
function transactionsWith(system: System, isAtFault: (use: Use, writes: Use[]) => boolean): OpenTransaction[] {
  return system.traits("transaction").flatMap((trait) => {
    const inside = usesWithin(system, trait);
    const store = storeOf(system, trait, inside);
    const writes = inside.filter(({ call }) => call.to === store && changesState(call));
    const uses = inside.filter((use) => use.call.to !== store && isAtFault(use, writes));
    return uses[0] && store ? { trait, store, lead: uses[0], uses } : [];
  });
}

function remoteCalls(system: System): Weakness<OpenTransaction>[] {
  // With no path to a call, only a failure that comes back to its function shows that it is waited for.
  const isWaitedFor = ({ call, entry }: Use): boolean => entry !== null || call.onError.outcome !== "unknown";
  return transactionsWith(system, (use) => isRemoteCall(system, use.call) && isWaitedFor(use)).map((facts) => {
    const { trait, lead, uses } = facts;
    const { call, reach, entry } = lead;
    return {
      node: trait.node,
      dependency: call.to,
      subject: call.to ?? call.library,
      cause: trait.node,
      entries: entriesOf(uses),
      severity:
        (reach.timeout === false || uselessDefaultOf(call) !== null) && system.isWork(entry) ? "high" : "medium",
      restsOn: [{ use: lead, from: trait.citations[0] }],
      confidence: "medium",
      experiment: call.to
        ? { fault: { kind: "latency", target: call.to, caller: trait.node }, symptom: "saturation" }
        : null,
      sites: sitesOf(facts),
      facts,
    };
  });
}

function earlyJobs(system: System): Weakness<OpenTransaction>[] {
  const hasOutbox = (node: string): boolean => system.traits("outbox").some((trait) => trait.node === node);
  // A job that is held back finds the change committed.
  const isPrompt = ({ call }: Use): boolean =>
    call.effect === "publish" && system.traitsOf("delayed-message", call).length === 0;
  const isEarly = (use: Use, writes: Use[]): boolean =>
    isPrompt(use) && !hasOutbox(use.call.from) && writes.some(({ entry }) => entry === use.entry);
  return transactionsWith(system, isEarly).map((facts) => ({
    node: facts.trait.node,
    dependency: facts.lead.call.to,
    subject: "job-before-commit",
    // What a consumer outside the source does with an early message is not known.
    isCommonplace: !queuesJob(system, facts.lead),
    entries: entriesOf(facts.uses),
    restsOn: [{ use: facts.lead, from: facts.trait.citations[0] }],
    severity: runsOnlyOnFailure(facts.lead) || !queuesJob(system, facts.lead) ? "medium" : "high",
    confidence: "medium",
    experiment: null,
    sites: sitesOf(facts),
    facts,
  }));
}

function beginEvidence({ citations: [begin], lastLine }: Trait): Wording["evidence"] {
  return lastLine === undefined
    ? inferred(begin, "This puts whole requests in a transaction. Some routes may be left out of it.")
    : verified(begin, "The transaction begins here.");
}

function wordEarlyJob({ facts: { trait, store, lead } }: Weakness<OpenTransaction>): Wording {
  const { call, reach } = lead;
  const place = lineWithin(trait, lead) ?? call;
  return {
    title: `${trait.node} queues a job before its transaction has committed`,
    mechanism: `${trait.node} sends ${call.operation} to ${targetOf(call)} at ${at(call)}, inside the transaction that begins at ${at(trait.citations[0])}, so a worker can take it before ${store} shows the change, and still gets it after a rollback.`,
    property: `When a worker takes a job, the change that led to it has been committed.`,
    evidence: [
      ...verified(call, `${call.operation} is sent before the commit.`),
      ...beginEvidence(trait),
      ...verified(place, "This line of the transaction leads to it."),
      ...reachEvidence(lead),
    ],
    counterexample: {
      startingState: `A worker is idle, and ${trait.node} has queued ${call.operation}.`,
      failure: `${store} is slow to commit, or the transaction rolls back.`,
      moment: `between ${call.operation} and the commit`,
      path: reach.path,
      outcome: `The worker runs against what ${store} held before the transaction.`,
    },
    consequence: "The job fails on a missing record, or acts on an old one, and only now and then.",
    hardening: `At ${at(place)}, queue the job from the transaction's after-commit hook, or save it in the transaction and relay it.`,
    proof: `With the commit delayed the worker still sees the change, and after a rollback no job runs.`,
    remedy: {
      pattern: {
        name: "Publish after commit",
        conditions: ["A job that is lost after the commit is noticed, or is relayed from an outbox."],
      },
      tradeoff: "A broker's failure no longer rolls the change back.",
      residualRisk: "A crash between the commit and the publish loses the job, unless it is in an outbox.",
    },
  };
}

function wordRemoteCall({ facts: { trait, store, lead, uses } }: Weakness<OpenTransaction>): Wording {
  const { call, reach } = lead;
  const [target, begin] = [targetOf(call), trait.citations[0]];
  return {
    title: `${trait.node} calls ${target} while it holds a transaction open`,
    mechanism: `${trait.node} calls ${target} at ${at(call)} inside the transaction that begins at ${at(begin)}, so each slow call keeps a connection to ${store}, and any locks it has taken, for as long.`,
    property: `While ${target} is slow, work that needs only ${store} is not held up.`,
    evidence: [
      ...beginEvidence(trait),
      ...verified(call, `${call.operation} is called before it commits.`),
      ...callerEvidence(uses),
      ...reachEvidence(lead),
    ],
    counterexample: {
      startingState: `${trait.node} is under its normal load.`,
      failure: `${target} takes 30 s to answer.`,
      path: reach.path,
      outcome: `Open transactions pile up in ${store} for as long as ${target} is slow.`,
    },
    consequence: `A slow ${target} can use up the connections to ${store}${changesState(call) ? `, and a rollback does not undo ${call.operation}` : ""}.`,
    hardening: `Move the call at ${at(call)} ${changesState(call) ? "after the commit, by way of a record that the transaction saves" : "before the transaction begins"}.`,
    proof: `With ${target} stalled, ${store} shows no transaction of ${trait.node} left open.`,
  };
}

export const callInTransaction: Rule = {
  kind: "call-in-transaction",
  summary: "Another service is called, or a job is queued, while a database transaction is open.",
  property: "containment",
  stage: "containment",
  depth: "structural repair",
  rollout: "Check what relied on the rollback before moving the call out.",
  followUp: "plan-safe-refactor",
  remedy: {
    pattern: {
      name: "Short transactions",
      conditions: [
        "What was read before the transaction is checked again inside it.",
        "What is sent after it is safe to repeat.",
      ],
    },
    tradeoff: "The call and the write no longer fail together, so the state between them must be handled.",
    residualRisk: "Slow queries can still hold the transaction open.",
  },
  checks: [check("open-transaction", remoteCalls, wordRemoteCall), check("job-before-commit", earlyJobs, wordEarlyJob)],
};
