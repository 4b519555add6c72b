import type { RetryPolicy } from "@/lib/model/call";
import { check, type Rule, type Weakness, type Wording } from "../rule";
import { verified } from "../system/evidence";
import { hopsFrom } from "../system/hops";
import { retriesOn } from "../system/retries";
import type { System } from "../system/system";
import { reachEvidence } from "../system/use-evidence";
import { entriesOf, failsItsCaller, type Use } from "../system/uses";
import { at, targetOf, workOfUse } from "../system/wording";

/** Two layers of one retry each are common and cheap. */
const FEWEST_CALLS_WORTH_REPORTING = 6;

interface Layer {
  use: Use;
  policy: RetryPolicy;
  tries: number;
}

interface Stack {
  /** From the outermost retry to the innermost. */
  layers: readonly Layer[];
  outermost: Layer;
  innermost: Layer;
  total: number;
}

function layersOf(system: System, use: Use): Layer[] {
  return retriesOn(system, use).flatMap((policy) =>
    typeof policy.attempts === "number" && policy.attempts > 1 ? { use, policy, tries: policy.attempts } : [],
  );
}

function stacked(layers: readonly Layer[]): Weakness<Stack>[] {
  const [outermost, innermost] = [layers[0], layers.at(-1)];
  const total = layers.reduce((product, { tries }) => product * tries, 1);
  const chosen = layers.filter(({ policy }) => policy.origin !== "library-default");
  if (!outermost || !innermost || layers.length < 2 || chosen.length === 0 || total < FEWEST_CALLS_WORTH_REPORTING)
    return [];
  const [node, call] = [outermost.use.call.from, innermost.use.call];
  return [
    {
      node,
      dependency: call.to,
      cause: node,
      entries: entriesOf([outermost.use]),
      restsOn: layers.map(({ use, policy }) => ({ use, from: policy.citation ?? use.call })),
      // A library spaces out its own tries, so one retry around it makes no storm.
      severity: chosen.length > 1 || outermost.use !== innermost.use ? "medium" : "low",
      confidence: "medium",
      experiment: call.to
        ? { fault: { kind: "errors", target: call.to, caller: call.from }, symptom: "retry-storm" }
        : null,
      sites: layers.map(({ policy, use }) => policy.citation ?? use.call),
      facts: { layers, outermost, innermost, total },
    },
  ];
}

function decide(system: System): Weakness<Stack>[] {
  const retried = system.uses.filter((use) => system.isWork(use.entry) && layersOf(system, use).length > 0);
  const outsideIn = (use: Use): Layer[] => layersOf(system, use).toReversed();
  const hops = hopsFrom(system, retried).filter(
    ({ inner }) => failsItsCaller(inner) && layersOf(system, inner).length > 0,
  );
  return [
    ...hops.flatMap(({ outer, inner }) => stacked([...outsideIn(outer), ...outsideIn(inner)])),
    ...retried.flatMap((use) => stacked(outsideIn(use))),
  ];
}

function word({ node, facts: { layers, outermost, innermost, total } }: Weakness<Stack>): Wording {
  const [target, work] = [targetOf(innermost.use.call), workOfUse(outermost.use)];
  const placeOf = ({ policy, use }: Layer): string => at(policy.citation ?? use.call);
  const steps = layers.map((layer) => {
    const whose = layer.policy.origin === "library-default" ? `, the default of ${layer.use.call.library}` : "";
    return `${layer.tries} tries in ${layer.use.call.from} (${placeOf(layer)}${whose})`;
  });
  return {
    title: `One ${work}${work.includes(node) ? "" : ` to ${node}`} can become ${total} calls to ${target}`,
    mechanism: `Retries are stacked, ${steps.join(" times ")}, so while ${target} is failing, one ${work} calls it up to ${total} times.`,
    absence: "each of these retries applies to this call, and is reached by the failure of the one inside it",
    property: `While ${target} is failing, each ${work} calls it no more often than one retry policy allows.`,
    evidence: [
      ...layers.flatMap(({ policy, use, tries }) =>
        verified(policy.citation ?? use.call, `${use.call.operation} is tried up to ${tries} times.`),
      ),
      ...reachEvidence(outermost.use),
    ],
    counterexample: {
      startingState: `${node} is under its normal load.`,
      failure: `${target} fails every call.`,
      path: [...new Set(layers.flatMap(({ use }) => use.reach.path))],
      outcome: `${target} gets up to ${total} calls for each ${work}.`,
    },
    consequence: `The load on ${target} multiplies just when it is least able to take it.`,
    hardening: `Keep the retry at ${placeOf(innermost)}, nearest to ${target}, and remove the one at ${placeOf(outermost)}.`,
    proof: `With ${target} failing, it sees at most ${innermost.tries} calls for each ${work}.`,
  };
}

export const retryAmplification: Rule = {
  kind: "retry-amplification",
  summary: "Retries at several layers of one chain multiply to six calls or more.",
  property: "containment",
  stage: "bounds",
  depth: "first aid",
  rollout: "Remove one layer at a time, and watch the error rate that its callers see.",
  followUp: "trace-failure-path",
  remedy: {
    pattern: {
      name: "Retry at one layer",
      conditions: ["That layer has a budget.", "The operation is safe to repeat."],
    },
    tradeoff: "A failure between the outer layers is no longer retried.",
    residualRisk: "Users who try again are a layer of retries too.",
  },
  checks: [check("stacked-retries", decide, word)],
};
