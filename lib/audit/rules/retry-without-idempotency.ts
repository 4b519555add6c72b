import type { Call, EntryPoint, RetryPolicy } from "@/lib/model/call";
import type { Trait } from "@/lib/model/trait";
import { check, type Rule, type Weakness, type Wording } from "../rule";
import { inferred, verified } from "../system/evidence";
import { isNamedAsRepeatable, mayTolerateRepeats, recognisesRepeats, repeatedEffectIn } from "../system/redelivery";
import { retriesOn } from "../system/retries";
import { changesState, stakesOf } from "../system/stakes";
import { isRemoteCall } from "../system/state";
import type { System } from "../system/system";
import { pathToTrait, reachEvidence, siteEvidence } from "../system/use-evidence";
import { callsOf, entriesOf, failsItsCaller, type Use, type Uses } from "../system/uses";
import { at, effectOf, targetOf, workOfUse } from "../system/wording";
import { retriedJob } from "./job-checks";

interface RepeatedCall {
  uses: Uses;
  policy: RetryPolicy;
  /** Those of all the uses. */
  policies: RetryPolicy[];
  isPayment: boolean;
  mayHaveUniqueKey: boolean;
}

interface FreshIdentity {
  trait: Trait;
  write: Use;
}

interface RepeatedEffect {
  use: Use;
  mayHaveUniqueKey: boolean;
}

const UNIQUE_KEY = "The store may have a unique key that refuses the repeat.";

/** A library's own retries are left out: drivers and SDKs repeat only what they know to be safe. */
function isChosen({ origin, attempts }: RetryPolicy): boolean {
  return origin !== "library-default" && attempts !== 1;
}

/** A job that is run again repeats the call that failed it. A store's write may be rolled back first. */
function jobRetry(system: System, use: Use): RetryPolicy | undefined {
  const policy = use.entry?.job?.retry;
  return policy && isChosen(policy) && failsItsCaller(use) && isRemoteCall(system, use.call) ? policy : undefined;
}

function chosenRetry(system: System, use: Use): RetryPolicy | undefined {
  return retriesOn(system, use).find(isChosen) ?? jobRetry(system, use);
}

function repeatsAnEffect(system: System, use: Use): boolean {
  const { call, entry } = use;
  if ((entry && !system.isWork(entry)) || isNamedAsRepeatable(call)) return false;
  const mayRepeat = call.idempotent === false || (call.idempotent === null && stakesOf(call) !== "write");
  return changesState(call) && mayRepeat && chosenRetry(system, use) !== undefined && !recognisesRepeats(system, call);
}

function repeatedCalls(system: System): Weakness<RepeatedCall>[] {
  return system.byEdge(system.uses.filter((use) => repeatsAnEffect(system, use))).flatMap((uses) => {
    const [lead] = uses;
    const { call } = lead;
    const policy = chosenRetry(system, lead);
    if (!policy) return [];
    const isPayment = stakesOf(call) === "payment";
    const mayHaveUniqueKey = system.node(call.to)?.kind === "datastore";
    const job = lead.entry?.job;
    const isByJob = job !== undefined && at(job.retry.citation ?? call) === at(policy.citation ?? call);
    const isUnseen = isByJob || lead.entry === null || mayTolerateRepeats(system, call);
    return {
      node: call.from,
      dependency: call.to,
      subject: call.to ?? call.library,
      cause: isByJob ? `${call.from} jobs` : at(policy.citation ?? call),
      entries: entriesOf(uses),
      // Most teams would rather send a message or a webhook twice than not at all.
      isCommonplace: stakesOf(call) === "notice" || (isUnseen && !isPayment),
      restsOn: [{ use: lead, from: policy.citation ?? call }],
      severity: isPayment
        ? "critical"
        : stakesOf(call) === "notice" || mayHaveUniqueKey || isUnseen
          ? "medium"
          : "high",
      confidence: call.idempotent === false && lead.entry ? "high" : "medium",
      experiment: call.to
        ? { fault: { kind: "lost-reply", target: call.to, caller: call.from }, symptom: "duplicates" }
        : null,
      judged: call,
      sites: callsOf(uses),
      facts: {
        uses,
        policy,
        policies: uses.flatMap((use) => chosenRetry(system, use) ?? []),
        isPayment,
        mayHaveUniqueKey,
      },
    };
  });
}

function wordRepeatedCall({
  facts: { uses, policy, policies, isPayment, mayHaveUniqueKey },
}: Weakness<RepeatedCall>): Wording {
  const [lead] = uses;
  const { call, reach } = lead;
  const [target, work, place] = [targetOf(call), workOfUse(lead), policy.citation ?? call];
  const howOften = typeof policy.attempts === "number" ? `up to ${policy.attempts} times` : "again after a failure";
  const receiver = call.to ?? "that server";
  const twice = isPayment ? "the customer pays twice" : "the work is done twice";
  return {
    title: `${call.from} retries its ${call.operation} call to ${target} with no idempotency key`,
    mechanism:
      `${call.from} sends ${call.operation} to ${target} ${howOften} (${at(place)}) with nothing that marks ` +
      `a repeat, so if a try fails after ${receiver} has acted on it, ${twice}.`,
    ...(mayHaveUniqueKey && { doubt: UNIQUE_KEY }),
    property: `When the reply to ${effectOf(call)} is lost, one ${work} still takes effect only once.`,
    evidence: [
      ...siteEvidence(uses, (use) => `${use.call.operation} is sent with no idempotency key.`),
      ...policies.slice(0, 8).flatMap(({ citation }) => verified(citation, "This retry repeats it.")),
      ...reachEvidence(lead),
      ...inferred(call, `${target} is taken not to recognise a repeat by its content.`),
    ],
    counterexample: {
      startingState: `${target} has carried out ${call.operation}.`,
      failure: `${call.from} gets an error in place of the reply.`,
      path: reach.path,
      outcome: `${call.from} sends ${call.operation} again, and ${twice}.`,
    },
    consequence: isPayment
      ? "Customers are charged more than once, and only a refund undoes it."
      : `${target} holds duplicates that look like separate requests.`,
    hardening: `At ${at(call)}, send one key with every try, and have ${target} return its first answer for a key that it has seen. Until then, do not retry this call.`,
    proof: `With the first reply from ${target} dropped, one ${work} leaves exactly one effect there.`,
  };
}

function freshIdentity(system: System, trait: Trait): Weakness<FreshIdentity>[] {
  const [write] = system.usesOf(trait.calls);
  const entries = system.entriesRunning(trait);
  if (!write) return [];
  return [
    {
      node: trait.node,
      dependency: write.call.to,
      subject: "redelivery",
      entries,
      severity: "high",
      confidence: "high",
      experiment: { fault: { kind: "crash", target: trait.node, caller: null }, symptom: "duplicates" },
      sites: [trait.citations[0]],
      facts: { trait, write },
    },
  ];
}

function wordFreshIdentity({ entries, facts: { trait, write } }: Weakness<FreshIdentity>): Wording {
  const [store, place] = [targetOf(write.call), trait.citations[0]];
  return {
    title: `${trait.node} stores a redelivered message as a new record`,
    mechanism: `${trait.node} gives each delivery a new random ${trait.subject} at ${at(place)}, so a message that is delivered again after ${write.call.operation} succeeded is stored twice.`,
    absence: `the new ${trait.subject} is what identifies the record, and that the message brings none of its own`,
    property: `When a message is delivered twice, ${store} holds one record for it.`,
    evidence: [
      ...verified(place, `${trait.subject} is made afresh for every delivery.`),
      ...verified(write.call, `${write.call.operation} stores the record.`),
      ...reachEvidence(write),
    ],
    counterexample: {
      startingState: `${trait.node} has stored a message, and has not yet acknowledged it.`,
      failure: `${trait.node} is killed, so the broker delivers the message again.`,
      moment: `between storing a message (${write.call.operation}) and acknowledging it`,
      path: pathToTrait(trait, entries[0]),
      outcome: `${store} holds two records, with different ids, for one message.`,
    },
    consequence: "The duplicates have different ids, so nothing downstream can tell that they are the same.",
    hardening: `Take ${trait.subject} at ${at(place)} from the message, as its producer set it, and make it unique in ${store}.`,
    proof: `Delivering one message twice leaves one record in ${store}.`,
  };
}

function isAdjustment(system: System, call: Call): boolean {
  return (
    /update|incr|push/i.test(call.operation) ||
    system.traits("read-then-write").some(({ calls }) => calls.includes(call.id))
  );
}

function repeatedEffect(system: System, entry: EntryPoint): Weakness<RepeatedEffect>[] {
  const use = repeatedEffectIn(system, entry);
  if (!use || system.traits("fresh-identity").some(({ entryPoints }) => entryPoints.includes(entry.id))) return [];
  const { call } = use;
  const [node, stakes] = [entry.node, stakesOf(call)];
  const mayHaveUniqueKey = system.node(call.to)?.kind === "datastore" && !isAdjustment(system, call);
  return [
    {
      node,
      dependency: call.to,
      subject: "redelivery",
      entries: [entry],
      severity:
        stakes === "payment"
          ? "critical"
          : stakes === "notice"
            ? "low"
            : mayHaveUniqueKey || mayTolerateRepeats(system, call)
              ? "medium"
              : "high",
      confidence: "medium",
      experiment: { fault: { kind: "crash", target: node, caller: null }, symptom: "duplicates" },
      judged: call,
      sites: [call],
      facts: { use, mayHaveUniqueKey },
    },
  ];
}

function wordRepeatedEffect({ node, facts: { use, mayHaveUniqueKey } }: Weakness<RepeatedEffect>): Wording {
  const { call, reach } = use;
  const target = targetOf(call);
  return {
    title: `${node} repeats ${call.operation} when a message is delivered again`,
    mechanism: `${node} makes ${effectOf(call)} to ${target} at ${at(call)} for every delivery, with no test for a repeat, so a message that is delivered again takes effect twice.`,
    absence: `neither the handler nor ${target} recognises a repeat`,
    ...(mayHaveUniqueKey && { doubt: UNIQUE_KEY }),
    property: `When a message is delivered twice, it takes effect in ${target} once.`,
    evidence: [
      ...verified(call, `${call.operation} is not safe to repeat.`),
      ...reachEvidence(use),
      ...inferred(call, `${target} is taken not to recognise a repeat by its content.`),
    ],
    counterexample: {
      startingState: `${node} has completed ${call.operation}, and has not yet acknowledged its message.`,
      failure: `${node} is killed, so the broker delivers the message again.`,
      moment: `between its ${call.operation} call and acknowledging the message`,
      path: reach.path,
      outcome: `${target} gets ${call.operation} twice for one message.`,
    },
    consequence: "Each crash, release or rebalance can duplicate the work that was in hand.",
    hardening: `At ${at(call)}, record the message's id together with its effect, and skip an id that is already there.`,
    proof: `Delivering one message twice leaves one effect in ${target}.`,
  };
}

export const retryWithoutIdempotency: Rule = {
  kind: "retry-without-idempotency",
  summary: "A write is retried, or a message is redelivered, with nothing that lets the receiver see a repeat.",
  property: "safety",
  stage: "effects safe to repeat",
  depth: "structural repair",
  rollout: "Release the side that checks the key before the side that sends it.",
  followUp: "trace-failure-path",
  remedy: {
    pattern: {
      name: "Idempotency key",
      conditions: [
        "The key is chosen once for each operation, not for each try.",
        "The receiver stores the key and the effect together.",
        "Retries have a budget.",
      ],
    },
    tradeoff: "The receiver must keep keys for as long as a repeat can come, and decide what a reused key means.",
    residualRisk: "A person who submits the form again makes a new key, and so a new effect.",
  },
  checks: [
    retriedJob,
    check("repeated-call", repeatedCalls, wordRepeatedCall),
    check(
      "fresh-identity",
      (system) => system.traits("fresh-identity").flatMap((trait) => freshIdentity(system, trait)),
      wordFreshIdentity,
    ),
    check(
      "repeated-effect",
      (system) => system.entries.flatMap((entry) => repeatedEffect(system, entry)),
      wordRepeatedEffect,
    ),
  ],
};
