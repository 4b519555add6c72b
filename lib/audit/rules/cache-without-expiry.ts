import { check, type Rule, type Weakness, type Wording } from "../rule";
import { inferred, verified } from "../system/evidence";
import { isCacheCall } from "../system/state";
import type { System } from "../system/system";
import { reachEvidence } from "../system/use-evidence";
import { callsOf, entriesOf, type Use, type Uses } from "../system/uses";
import { at, targetOf } from "../system/wording";

function decide(system: System): Weakness<Uses>[] {
  const writes = system.usesOf(system.traits("write-without-expiry").flatMap(({ calls }) => calls));
  // Whatever is kept in Memcached counts as cached, though it may be a counter and no copy.
  const isCopy = ({ call }: Use): boolean =>
    isCacheCall(system, call) && system.node(call.to)?.technology !== "memcached";
  return system.byEdge(writes.filter(isCopy)).map((uses) => {
    const [{ call }] = uses;
    return {
      node: call.from,
      dependency: call.to,
      entries: entriesOf(uses),
      severity: "medium",
      confidence: "medium",
      experiment: null,
      sites: callsOf(uses),
      facts: uses,
    };
  });
}

function word({ facts: uses }: Weakness<Uses>): Wording {
  const [lead] = uses;
  const { call, reach } = lead;
  const cache = targetOf(call);
  return {
    title: `${call.from} caches in ${cache} with no expiry`,
    mechanism: `${call.from} stores a copy in ${cache} with no time to live at ${at(call)}, so a copy that misses an update is served until something overwrites or evicts it.`,
    absence: `what is stored is a copy, and that ${cache} is not its only home`,
    property: `When the original changes and the copy in ${cache} does not, the stale copy is gone within a set time.`,
    evidence: [
      ...uses.flatMap((use) => verified(use.call, `${use.call.operation} sets no expiry.`)),
      ...reachEvidence(lead),
      ...inferred(call, "That this is a cache is judged from how it is read and filled."),
    ],
    counterexample: {
      startingState: `${cache} holds a copy of a record.`,
      failure: `The record changes while ${cache} is unreachable, or by a path that does not update it.`,
      path: reach.path,
      outcome: `${call.from} keeps serving the old value.`,
    },
    consequence: `Readers see stale data with no end in sight, and ${cache} keeps every key that was ever read.`,
    hardening: `At ${at(call)}, pass an expiry as long as the staleness that readers can accept.`,
    proof: `After a change that bypasses ${cache}, the new value is served within the expiry.`,
  };
}

export const cacheWithoutExpiry: Rule = {
  kind: "cache-without-expiry",
  summary: "A cached copy is stored with no time to live.",
  property: "safety",
  stage: "bounds",
  depth: "first aid",
  rollout: "Clear the keys that were written before the change, a few at a time.",
  followUp: "model-concurrency",
  remedy: {
    pattern: {
      name: "Cache with stated freshness",
      conditions: ["The acceptable staleness is agreed.", "The origin can take the misses."],
    },
    tradeoff: "Keys that expire together send a burst of reads to the origin.",
    residualRisk: "Readers can still see a stale value until it expires.",
  },
  checks: [check("lasting-copy", decide, word)],
};
