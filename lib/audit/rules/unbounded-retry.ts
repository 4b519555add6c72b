import type { RetryPolicy } from "@/lib/model/call";
import type { Trait } from "@/lib/model/trait";
import { check, type Rule, type Weakness, type Wording } from "../rule";
import { inferred, verified } from "../system/evidence";
import { retriesOn } from "../system/retries";
import type { System } from "../system/system";
import { pathToTrait, reachEvidence, siteEvidence } from "../system/use-evidence";
import { entriesOf, isRequest, type Use, type Uses } from "../system/uses";
import { at, howToBackOff, describeRetry, targetOf, workOfUse } from "../system/wording";

interface EndlessLoop {
  uses: Uses;
  policy: RetryPolicy;
  holdsRequest: boolean;
  isConnecting: boolean;
}

/** A library that reconnects for ever in the background is doing its job, and so is a loop that backs off. */
function endlessPolicy(system: System, use: Use): RetryPolicy | undefined {
  const { call, entry } = use;
  const policy = retriesOn(system, use).find(
    ({ attempts, origin }) => attempts === "unbounded" && origin !== "library-default",
  );
  if (call.effect === "consume" || call.effect === "acknowledge") return undefined;
  return policy?.backoff === "exponential" && !isRequest(entry) ? undefined : policy;
}

function endlessLoops(system: System): Weakness<EndlessLoop>[] {
  return system.byEdge(system.uses.filter((use) => endlessPolicy(system, use))).flatMap((uses) => {
    const [{ call, entry }] = uses;
    const policy = endlessPolicy(system, uses[0]);
    if (!policy) return [];
    const [holdsRequest, isConnecting] = [isRequest(entry), call.effect === "connect"];
    const waitsToConnect = isConnecting && policy.backoff !== "none";
    return {
      node: call.from,
      dependency: call.to,
      subject: call.to ?? call.library,
      cause: call.from,
      entries: entriesOf(uses),
      severity:
        holdsRequest || (policy.backoff === "none" && !isConnecting) ? "high" : waitsToConnect ? "low" : "medium",
      confidence: entry ? "high" : "medium",
      experiment: call.to
        ? {
            fault: { kind: "outage", target: call.to, caller: call.from },
            symptom: holdsRequest ? "retry-storm" : "backlog",
          }
        : null,
      sites: uses.map((use) => endlessPolicy(system, use)?.citation ?? use.call),
      facts: { uses, policy, holdsRequest, isConnecting },
    };
  });
}

function wordEndlessLoop({ facts: { uses, policy, holdsRequest, isConnecting } }: Weakness<EndlessLoop>): Wording {
  const [lead] = uses;
  const { call, reach } = lead;
  const [target, work, place] = [targetOf(call), workOfUse(lead), policy.citation ?? call];
  return {
    title: `${call.from} never gives up ${isConnecting ? "connecting to" : "retrying"} ${target}`,
    mechanism:
      `${call.from} repeats ${call.operation} ${describeRetry(policy)} at ${at(place)}, so while ${target} is down ` +
      `${holdsRequest ? `each ${work} stays open and keeps calling it` : "it goes on trying, and never fails or exits"}.`,
    absence: "the loop goes round on every failure, and that no count or deadline ends it",
    property: `When ${target} stays down, ${call.from} stops trying after a set budget and reports the failure.`,
    evidence: [
      ...verified(place, "This retry has no limit on tries or time."),
      ...siteEvidence(uses, (use) => `${use.call.operation} is what it repeats.`),
      ...reachEvidence(lead),
    ],
    counterexample: {
      startingState: isConnecting
        ? `${call.from} needs a new connection to ${target}.`
        : `${call.from} has work in hand.`,
      failure: `${target} refuses connections for several minutes.`,
      path: reach.path,
      outcome: `${call.from} keeps calling ${target} for the whole outage, and neither fails nor exits.`,
    },
    consequence: holdsRequest
      ? `Every waiting request adds its own stream of retries, which meets ${target} just as it tries to recover.`
      : `A wrong address or password looks the same as a short outage: ${call.from} stays up while that work stands still.`,
    hardening: `At ${at(place)}, cap the tries or the total time and then fail visibly; ${howToBackOff(call)}.`,
    proof: `With ${target} down for longer than the budget, the calls stop and ${call.from} reports the failure.`,
  };
}

function endlessRedeliveries(system: System): Weakness<Trait>[] {
  // The producer may be the one that declares the queue, so a limit anywhere counts.
  if (system.traits("dead-letter").length > 0) return [];
  const bounded = new Set(system.traits("bounded-redelivery").map(({ node }) => node));
  return system
    .traits("requeue")
    .filter(({ node }) => !bounded.has(node))
    .map((trait) => {
      const { node } = trait;
      const entries = system.entriesRunning(trait);
      return {
        node,
        dependency: system.brokersOf(node)[0] ?? null,
        subject: "redelivery",
        entries,
        severity: "medium",
        confidence: "medium",
        experiment: null,
        sites: [trait.citations[0]],
        facts: trait,
      };
    });
}

function wordEndlessRedelivery({ node, entries, facts: trait }: Weakness<Trait>): Wording {
  const [place] = trait.citations;
  return {
    title: `${node} puts a failing message back on its queue for ever`,
    mechanism: `${node} returns a message that it could not handle to its queue (${at(place)}), with no count of tries and no dead-letter queue in the source, so a message that always fails comes straight back each time.`,
    absence: "neither the handler nor the broker limits deliveries",
    property: `When a message can never be handled, it is set aside after a few tries and the others go on.`,
    evidence: [
      ...verified(place, "The failed message goes back on the queue."),
      ...inferred(place, "A policy on the broker, outside the source, could limit deliveries."),
    ],
    counterexample: {
      startingState: `${node} is consuming normally.`,
      failure: "A message arrives that fails every time, such as one with invalid content.",
      path: pathToTrait(trait, entries[0]),
      outcome: `${node} gets the same message again and again, and it never leaves the queue.`,
    },
    consequence: "Bad messages use up the consumer, and enough of them hold back all the good ones.",
    hardening: `Give the queue a dead-letter exchange, and at ${at(place)} reject without requeueing after a few deliveries.`,
    proof: "An invalid message ends in the dead-letter queue, and the messages behind it are handled.",
  };
}

export const unboundedRetry: Rule = {
  kind: "unbounded-retry",
  summary: "A retry loop has no limit on tries or time, or a failed message is put back on its queue for ever.",
  property: "progress",
  stage: "bounds",
  depth: "first aid",
  rollout: "Make sure that something restarts the process, or reports the failure, once the loop gives up.",
  followUp: "trace-failure-path",
  remedy: {
    pattern: {
      name: "Retry budget",
      conditions: ["The operation is safe to repeat.", "Running out of budget ends in a visible failure."],
    },
    tradeoff: "An outage longer than the budget now fails the work, so someone must handle that failure.",
    residualRisk: "Work that runs out of budget is lost unless it is queued or sent again.",
  },
  checks: [
    check("endless-loop", endlessLoops, wordEndlessLoop),
    check("endless-redelivery", endlessRedeliveries, wordEndlessRedelivery),
  ],
};
