import { check, type Rule, type Weakness, type Wording } from "../rule";
import { criticalPaths, type CriticalPath } from "../system/critical-paths";
import { inferred, verified } from "../system/evidence";
import type { System } from "../system/system";
import { at, targetOf, workOf } from "../system/wording";

function decide(system: System): Weakness<CriticalPath>[] {
  const tested = new Set(system.traits("failure-test").map(({ node }) => node));
  return criticalPaths(system)
    .filter(({ entry }) => !tested.has(entry.node))
    .map(({ entry, write }) => ({
      node: entry.node,
      dependency: null,
      cause: "tests",
      entries: [entry],
      severity: "medium",
      confidence: "low",
      experiment: null,
      sites: [write.call],
      facts: { entry, write },
    }));
}

function word({ node, facts: { entry, write } }: Weakness<CriticalPath>): Wording {
  const { call, reach } = write;
  const [work, target] = [workOf(entry), targetOf(call)];
  return {
    title: `No test was found that makes a dependency of ${node} fail`,
    mechanism: `${node} depends on ${call.operation} to ${target} at ${at(call)}, and none of its tests was seen to make a dependency fail, so its error handling can break unnoticed.`,
    doubt: "Tests are only searched for the common ways of doing so.",
    property: `When ${node}'s handling of a failed ${call.operation} breaks, a test fails.`,
    evidence: [
      ...verified(call, `${call.operation} can fail here.`),
      ...inferred(entry.citation, "No test that injects an error was found. Tests may live in another repository."),
    ],
    counterexample: {
      startingState: "The tests pass.",
      failure: `A change makes ${node} ignore an error from ${target}.`,
      path: reach.path,
      outcome: "The tests still pass.",
    },
    consequence:
      "The failure path first runs in production, and any fix from this audit can be undone without a trace.",
    hardening: `Add one test in which ${target} refuses ${call.operation}, and check the answer to the ${work} and what was stored.`,
    proof: "The test fails when the error handling is removed.",
  };
}

export const noFailureTest: Rule = {
  kind: "no-failure-test",
  summary: "A service that writes has no test in which a dependency fails.",
  property: "verifiability",
  stage: "verification",
  depth: "first aid",
  rollout: "Write it before the other fixes, so that it fails first.",
  followUp: "design-verification-strategy",
  remedy: {
    pattern: {
      name: "Fault-injection test",
      conditions: ["It proves that the fault landed.", "It checks stored state, not only the reply."],
    },
    tradeoff: "A stand-in fails in tidier ways than the real dependency.",
    residualRisk: "Faults of timing, such as a lost reply, need the gauntlet or an experiment.",
  },
  checks: [check("untested", decide, word)],
};
