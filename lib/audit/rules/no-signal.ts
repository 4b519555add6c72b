import { check, type Rule, type Weakness, type Wording } from "../rule";
import { criticalPaths, type CriticalPath } from "../system/critical-paths";
import { inferred, verified } from "../system/evidence";
import type { System } from "../system/system";
import { at, targetOf, workOf } from "../system/wording";

const AGENT_SETTING = /^(OTEL_EXPORTER|APP(LICATION)?INSIGHTS|SENTRY_DSN|DD_|NEW_RELIC|ELASTIC_APM|INSTANA)/i;

/** A signal with no node, such as an alert over every service, may cover any of them. */
function isWatched(system: System, node: string): boolean {
  const settings = system.workloadsOf(node).flatMap((workload) => workload.settings);
  return (
    system.model.signals.some(
      (signal) => signal.kind !== "health-route" && (signal.node === node || signal.node === null),
    ) ||
    system.traits("telemetry-agent").some((trait) => trait.node === node) ||
    settings.some(({ name }) => AGENT_SETTING.test(name))
  );
}

function decide(system: System): Weakness<CriticalPath>[] {
  return criticalPaths(system)
    .filter(({ entry }) => !isWatched(system, entry.node))
    .map(({ entry, write }) => ({
      node: entry.node,
      dependency: null,
      cause: "signals",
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
    title: `No metric or alert in the source covers ${node}`,
    mechanism: `${node} writes to ${target} at ${at(call)}, and the source defines no metric, alert or objective for ${node}, so nothing there would show that write failing.`,
    doubt: "The platform, or a library that the scan does not know, may supply them.",
    property: `When a ${work} fails, a signal that someone watches shows it.`,
    evidence: [
      ...verified(call, `${call.operation} is the write that matters.`),
      ...inferred(entry.citation, "No signal was found. Agents and dashboards outside the source may give one."),
    ],
    counterexample: {
      startingState: `${node} is running.`,
      failure: `${target} refuses ${call.operation} for an hour.`,
      path: reach.path,
      outcome: "No alert fires.",
    },
    consequence: "Users find the failure before the team does, and an experiment has no steady state to measure.",
    hardening: `Count each ${work} by outcome at ${at(entry.citation)}, and alert on the share that fails.`,
    proof: `With ${target} down, the alert fires within minutes.`,
  };
}

export const noSignal: Rule = {
  kind: "no-signal",
  summary: "A service that writes has no metric, alert, objective or telemetry library in the source.",
  property: "diagnosability",
  stage: "visibility",
  depth: "first aid",
  rollout: "Watch the metric for a week before its alert pages anyone.",
  followUp: "audit-observability-path",
  remedy: {
    pattern: {
      name: "Alert on the outcome",
      conditions: ["It answers one question: is this work succeeding?", "Someone is told, and knows what to do."],
    },
    tradeoff: "Each alert costs attention, and a noisy one gets ignored.",
    residualRisk: "Work that fails while reporting success does not show in an error rate.",
  },
  checks: [check("unwatched", decide, word)],
};
