import type { RetryPolicy } from "@/lib/model/call";
import type { Trait } from "@/lib/model/trait";
import { check, type Rule, type Weakness, type Wording } from "../rule";
import { verified } from "../system/evidence";
import { retriesOn } from "../system/retries";
import type { System } from "../system/system";
import { pathToTrait, reachEvidence } from "../system/use-evidence";
import { entriesOf, isRequest, type Use } from "../system/uses";
import { at, howToBackOff, describeRetry, targetOf } from "../system/wording";

interface HastyRetry {
  lead: Use;
  policy: RetryPolicy;
}

interface SpinningLoop {
  trait: Trait;
  use: Use;
}

/** Endless retries have their own rule. One repeat, or one process that polls, makes no storm. */
function hastyPolicy(system: System, use: Use): RetryPolicy | undefined {
  return retriesOn(system, use).find(({ origin, attempts, backoff, jitter }) => {
    if (origin === "library-default" || attempts === "unbounded" || (attempts ?? Infinity) <= 2) return false;
    if (attempts === null) return backoff === "none";
    return backoff === "none" || (backoff !== null && jitter === false && isRequest(use.entry));
  });
}

function decide(system: System): Weakness<HastyRetry>[] {
  return system.byEdge(system.uses.filter((use) => hastyPolicy(system, use))).flatMap((uses) => {
    const [lead] = uses;
    const { call } = lead;
    const policy = hastyPolicy(system, lead);
    if (!policy) return [];
    return {
      node: call.from,
      dependency: call.to,
      subject: call.to ?? call.library,
      cause: call.from,
      entries: entriesOf(uses),
      // One timer's tries add up to little load.
      severity: policy.backoff === "none" && lead.entry?.kind !== "timer" ? "medium" : "low",
      isCommonplace: true,
      confidence: "high",
      experiment: call.to
        ? { fault: { kind: "errors", target: call.to, caller: call.from }, symptom: "retry-storm" }
        : null,
      sites: uses.map((use) => hastyPolicy(system, use)?.citation ?? use.call),
      facts: { lead, policy },
    };
  });
}

function word({ facts: { lead, policy } }: Weakness<HastyRetry>): Wording {
  const { call, reach } = lead;
  const [target, place, isImmediate] = [targetOf(call), policy.citation ?? call, policy.backoff === "none"];
  const effect = isImmediate
    ? "every try is spent within the same brief fault"
    : "requests that failed together all try again together";
  return {
    title: `${call.from} retries ${target} with no ${isImmediate ? "pause" : "jitter"}`,
    mechanism: `${call.from} sends ${call.operation} ${describeRetry(policy)}${isImmediate ? "" : " and no jitter"} (${at(place)}), so when ${target} fails, ${effect}.`,
    absence: isImmediate ? "this repeats the call when it fails, and that nothing waits between the tries" : undefined,
    property: `When ${target} fails for a moment, the retries that follow are spread out in time.`,
    evidence: [
      ...verified(place, `The retry has no ${isImmediate ? "pause" : "jitter"}.`),
      ...verified(call, `${call.operation} is what it repeats.`),
      ...reachEvidence(lead),
    ],
    counterexample: {
      startingState: `${call.from} has many calls to ${target} in flight.`,
      failure: `${target} fails them all for a few seconds.`,
      path: reach.path,
      outcome: `${target} gets ${policy.attempts === null ? "several" : `up to ${policy.attempts}`} times its usual calls, in bursts.`,
    },
    consequence: `The retries add load to ${target} when it is struggling.`,
    hardening: `At ${at(place)}, ${howToBackOff(call)}.`,
    proof: `During a short outage of ${target}, the retries arrive at growing, uneven intervals.`,
  };
}

function spinningLoops(system: System): Weakness<SpinningLoop>[] {
  return system.traits("spinning-loop").flatMap((trait) => {
    const [use] = system.usesOf(trait.calls);
    if (!use) return [];
    const { from, to, library } = use.call;
    return {
      node: from,
      dependency: to,
      subject: `${to ?? library}-loop`,
      cause: `${from} spins`,
      entries: system.entriesRunning(trait),
      severity: "medium",
      confidence: "medium",
      experiment: to ? { fault: { kind: "outage", target: to, caller: from }, symptom: "retry-storm" } : null,
      sites: trait.citations,
      facts: { trait, use },
    };
  });
}

function wordSpinningLoop({ node, entries, facts: { trait, use } }: Weakness<SpinningLoop>): Wording {
  const [[attempt, handler = attempt], target] = [trait.citations, targetOf(use.call)];
  return {
    title: `${node} spins while ${target} is down`,
    mechanism: `${node} polls ${target} in an endless loop (${at(attempt)}) and goes round with no pause when that fails (${at(handler)}), so while ${target} refuses connections the loop runs as fast as it can fail.`,
    property: `When ${target} is down, ${node} tries it again at growing intervals.`,
    evidence: [
      ...verified(attempt, `The loop makes ${use.call.operation} each time round.`),
      ...verified(handler, "After a failure, nothing waits before the next try."),
    ],
    counterexample: {
      startingState: `${node} is polling ${target}.`,
      failure: `${target} refuses connections.`,
      path: pathToTrait(trait, entries[0]),
      outcome: `${node} calls ${target} again as soon as each call fails.`,
    },
    consequence: `The loop takes a core, floods the log, and meets ${target} with a burst as it recovers.`,
    hardening: `At ${at(handler)}, pause before the next try, and double the pause until one succeeds.`,
    proof: `With ${target} down, ${node} makes only a few calls a second, and resumes when it returns.`,
  };
}

export const noBackoff: Rule = {
  kind: "no-backoff",
  summary: "A retry or a polling loop has no pause after a failure, or a retry has no jitter on a request path.",
  property: "containment",
  stage: "bounds",
  depth: "first aid",
  rollout: "Check that the tries and pauses together still fit the caller's deadline.",
  followUp: "trace-failure-path",
  remedy: {
    pattern: {
      name: "Exponential backoff with jitter",
      conditions: ["The operation is safe to repeat.", "Tries have a budget."],
    },
    tradeoff: "A request that meets a fault takes longer to succeed or fail.",
    residualRisk: "Retries still add load for as long as an outage lasts.",
  },
  checks: [check("hasty-retry", decide, word), check("spinning-loop", spinningLoops, wordSpinningLoop)],
};
