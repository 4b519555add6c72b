import type { Workload } from "@/lib/model/deployment";
import { check, type Rule, type Weakness, type Wording } from "../rule";
import { pathAt, verified } from "../system/evidence";
import type { System } from "../system/system";
import { alsoIn } from "../system/use-evidence";
import { at } from "../system/wording";
import { elsewhere, isCompose, isKubernetes, longRunning, type Elsewhere, type Placed } from "../system/workloads";

type Missing = "health check" | "readiness probe" | "readiness or liveness probe";

interface Unprobed extends Placed {
  missing: Missing;
  isCalled: boolean;
  others: Elsewhere[];
}

function missingFrom(workload: Workload): Missing {
  if (isCompose(workload)) return "health check";
  return workload.probes.length > 0 ? "readiness probe" : "readiness or liveness probe";
}

function lacksProbe(system: System, { workload, node }: Placed): boolean {
  if (workload.incomplete) return false;
  if (workload.probes.length === 0) return isKubernetes(workload) || isCompose(workload);
  const takesRequests = workload.exposed || system.callersOf(node.id).length > 0;
  return isKubernetes(workload) && takesRequests && workload.probes.every(({ kind }) => kind === "liveness");
}

/** The workloads of the source's other deployments for production, unless an overlay gives them a probe. */
function inOtherDeployments(system: System, reported: readonly Placed[]): Placed[] {
  const { deployments, workloads } = system.model;
  const shipped = deployments.filter(
    ({ selected, development, environment }) => !selected && !development && environment?.kind !== "non-production",
  );
  const isOverlaid = ({ workload, node }: Placed): boolean =>
    system
      .everyWorkloadOf(node.id)
      .filter((other) => !lacksProbe(system, { workload: other, node }))
      .some((other) => deployments.find(({ id }) => id === other.deployment)?.files.includes(workload.citation.file));
  const others = workloads.filter((workload) => shipped.some(({ id }) => id === workload.deployment));
  return longRunning(system, others).filter(
    (placed) => !reported.some(({ node }) => node === placed.node) && !isOverlaid(placed),
  );
}

function decide(system: System): Weakness<Unprobed>[] {
  const selected = longRunning(system).filter((placed) => lacksProbe(system, placed));
  return [...selected, ...inOtherDeployments(system, selected).filter((placed) => lacksProbe(system, placed))].map(
    (placed) => {
      const { workload, node } = placed;
      const isCalled = workload.exposed || system.callersOf(node.id).length > 0;
      const missing = missingFrom(workload);
      const others = elsewhere(system, placed, (other) => lacksProbe(system, other) && other.workload.citation);
      return {
        node: node.id,
        dependency: null,
        cause: missing,
        entries: [],
        // Compose only reports a container as unhealthy. It neither restarts it nor keeps traffic from it.
        severity:
          isCalled && node.kind === "service" && selected.includes(placed) && !isCompose(workload) ? "medium" : "low",
        isCommonplace: true,
        // An image can bring a health check of its own, which only compose obeys.
        confidence: isCompose(workload) && node.folder === null ? "medium" : "high",
        experiment: {
          fault: { kind: "latency", target: node.id, caller: null },
          symptom: isCalled ? "latency" : "backlog",
        },
        sites: [workload.citation, ...others],
        facts: { ...placed, missing, isCalled, others },
      };
    },
  );
}

function word({ facts: { workload, node, missing, isCalled, others } }: Weakness<Unprobed>): Wording {
  const place = at(workload.citation);
  const effect = {
    "health check": "it counts as up as soon as its process starts, and still does when it hangs",
    "readiness probe": "it gets traffic whenever it is running, even when it cannot serve",
    "readiness or liveness probe": `${isCalled ? "it gets traffic before it can serve, and " : ""}it is never restarted when it hangs`,
  }[missing];
  return {
    title: `${node.id} has no ${missing}`,
    mechanism: `${node.id} is deployed with no ${missing} at ${place}, so ${effect}.`,
    property: `When ${node.id} is running but cannot serve, the platform notices.`,
    evidence: [...verified(workload.citation, `${workload.name} declares no ${missing}.`), ...alsoIn(node.id, others)],
    counterexample: {
      startingState: `${node.id} is running in ${workload.deployment}.`,
      failure: "Its process hangs without exiting.",
      path: pathAt(workload.name, workload.citation),
      outcome:
        workload.probes.length > 0
          ? `Requests go on being sent to the hung ${node.id} until it is restarted.`
          : `The platform goes on reporting ${node.id} as running, and does not replace it.`,
    },
    consequence:
      workload.probes.length > 0
        ? `Each start of ${node.id} fails the requests that reach it too early.`
        : `A hung ${node.id} stays down until a person notices.`,
    hardening: isCompose(workload)
      ? `Add a \`healthcheck\` at ${place}, and have dependants wait with \`condition: service_healthy\`.`
      : `Add a \`readinessProbe\` at ${place}, and have liveness test only the process itself.`,
    proof: `With ${node.id} frozen, the platform marks it unhealthy within the probe's period.`,
  };
}

export const missingProbe: Rule = {
  kind: "missing-probe",
  summary:
    "A Kubernetes workload has no probe, takes requests with only a liveness probe, or a compose service has no health check.",
  property: "recoverability",
  stage: "recovery",
  depth: "first aid",
  rollout: "Add readiness first and watch it; add liveness only with room for the slowest start.",
  followUp: "audit-observability-path",
  remedy: {
    pattern: {
      name: "Health probes",
      conditions: ["Readiness answers whether it can serve now.", "Liveness does not depend on any other component."],
    },
    tradeoff: "A probe that is too strict restarts healthy instances under load.",
    residualRisk: "A probe shows that the process answers, not that its answers are right.",
  },
  checks: [check("unprobed", decide, word)],
};
