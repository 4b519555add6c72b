import type { Workload } from "@/lib/model/deployment";
import { check, type Rule, type Weakness, type Wording } from "../rule";
import { pathAt, verified } from "../system/evidence";
import type { System } from "../system/system";
import { alsoIn } from "../system/use-evidence";
import { isRequest } from "../system/uses";
import { at, someOf } from "../system/wording";
import { elsewhere, isCompose, longRunning, type Elsewhere, type Placed } from "../system/workloads";

interface Exposure extends Placed {
  /** A template is read with its defaults, and is often given larger values for production. */
  isTemplate: boolean;
  callers: string[];
  takesRequests: boolean;
}

interface OneInstance extends Exposure {
  replicas: NonNullable<Workload["replicas"]>;
  others: Elsewhere[];
}

interface OneZone extends Exposure {
  redundancy: NonNullable<Workload["redundancy"]>;
}

function exposureOf(system: System, { workload, node }: Placed): Exposure {
  const platform = system.model.deployments.find(({ id }) => id === workload.deployment)?.platform ?? "";
  const isTemplate = ["bicep", "arm", "terraform", "helm"].includes(platform);
  return {
    workload,
    node,
    isTemplate,
    callers: system.callersOf(node.id),
    takesRequests: system.entriesAt(node.id).some(isRequest),
  };
}

function whoFeelsIt({ callers, takesRequests }: Exposure): string {
  if (callers.length > 0) return `calls from ${someOf(callers)} fail`;
  return takesRequests ? "requests to it fail" : "its work stops";
}

function proviso({ isTemplate }: Exposure): string {
  return isTemplate ? "With the template's default values, " : "";
}

function onlyInstance(system: System, placed: Placed): Weakness<OneInstance>[] {
  const { workload, node } = placed;
  const { replicas } = workload;
  if (replicas?.count !== 1 || workload.type === "DaemonSet") return [];
  const exposure = exposureOf(system, placed);
  const isStateful = node.kind !== "service";
  const isNeeded = workload.exposed || exposure.callers.length > 0;
  const others = elsewhere(
    system,
    placed,
    ({ workload: other }) => other.replicas?.count === 1 && other.replicas.citation,
  );
  return [
    {
      node: node.id,
      dependency: null,
      cause: isStateful ? "stores" : "services",
      entries: [],
      // A compose file is most often one developer's machine, where one of each is all that anyone wants.
      severity: isNeeded && !isCompose(workload) ? "medium" : "low",
      isCommonplace: true,
      confidence: exposure.isTemplate ? "medium" : "high",
      experiment: { fault: { kind: "crash", target: node.id, caller: null }, symptom: isNeeded ? "errors" : "backlog" },
      sites: [replicas.citation, ...others],
      facts: { ...exposure, replicas, others },
    },
  ];
}

function wordOnlyInstance({ facts }: Weakness<OneInstance>): Wording {
  const { workload, node, replicas, others } = facts;
  const isStateful = node.kind !== "service";
  const origin = {
    stated: "is set to one replica",
    autoscaler: "may scale down to one replica",
    default: "is left at the default of one replica",
  };
  return {
    title: `${node.id} runs as a single instance`,
    mechanism: `${proviso(facts)}${node.id} ${origin[replicas.origin]} at ${at(replicas.citation)}, so when that instance dies ${whoFeelsIt(facts)} until a new one is up.`,
    property: `When one instance of ${node.id} is lost, another goes on serving.`,
    counterexample: {
      startingState: `${node.id} has one instance, in ${workload.deployment}.`,
      failure: "That instance is killed, or its machine is drained.",
      path: pathAt(workload.name, replicas.citation),
      outcome: `${node.id} is unavailable from the kill until its replacement has started.`,
    },
    consequence: `Every crash or eviction of ${node.id} is an outage of it.`,
    hardening: isStateful
      ? `Run ${node.id} with its own replication and failover, or use a managed service. Raising the count at ${at(replicas.citation)} alone would split its data.`
      : `Raise the count at ${at(replicas.citation)} to two or more, spread over machines, once ${node.id} keeps no state of its own.`,
    proof: `Killing one instance of ${node.id} under load fails only the requests that were in flight on it.`,
    evidence: [
      ...verified(replicas.citation, `${workload.name} ${origin[replicas.origin]}.`),
      ...alsoIn(node.id, others),
    ],
  };
}

function onlyZone(system: System, placed: Placed): Weakness<OneZone>[] {
  const {
    node,
    workload: { redundancy },
  } = placed;
  if (redundancy?.scope !== "local") return [];
  const exposure = exposureOf(system, placed);
  return [
    {
      node: node.id,
      dependency: null,
      subject: "zone",
      cause: "zones",
      entries: [],
      severity: "medium",
      isCommonplace: true,
      confidence: exposure.isTemplate ? "medium" : "high",
      experiment: { fault: { kind: "outage", target: node.id, caller: null }, symptom: "errors" },
      sites: [redundancy.citation],
      facts: { ...exposure, redundancy },
    },
  ];
}

function wordOnlyZone({ facts }: Weakness<OneZone>): Wording {
  const { workload, node, redundancy } = facts;
  return {
    title: `${node.id} is not spread across zones`,
    mechanism: `${proviso(facts)}${node.id} is deployed without zone redundancy at ${at(redundancy.citation)}, so when its zone fails ${whoFeelsIt(facts)}.`,
    property: `When one availability zone is lost, ${node.id} goes on serving from another.`,
    evidence: verified(redundancy.citation, `${workload.name}: ${redundancy.detail}.`),
    counterexample: {
      startingState: `Every copy of ${node.id} is in one zone.`,
      failure: "That zone becomes unreachable.",
      path: pathAt(workload.name, redundancy.citation),
      outcome: `${node.id} is unavailable until the zone returns.`,
    },
    consequence: `A zone outage takes ${node.id} down, however the rest of the system is spread.`,
    hardening: `Choose a zone-redundant tier or setting at ${at(redundancy.citation)}.`,
    proof: `The deployed resource reports zone redundancy, and a zone-down drill leaves ${node.id} serving.`,
  };
}

export const singleReplica: Rule = {
  kind: "single-replica",
  summary: "A component runs as one instance, or keeps all its copies in one zone.",
  property: "availability",
  stage: "recovery",
  depth: "structural repair",
  rollout: "Move state out of the process and add a readiness probe before adding instances.",
  followUp: "map-change-impact",
  remedy: {
    pattern: {
      name: "Redundancy across failure domains",
      conditions: ["The copies do not share a machine or a zone.", "No instance holds state that the others lack."],
    },
    tradeoff: "It costs more, and code that assumed one instance now runs concurrently with itself.",
    residualRisk: "A bad release or a shared dependency still takes down every copy at once.",
  },
  checks: [
    check(
      "one-instance",
      (system) => longRunning(system).flatMap((placed) => onlyInstance(system, placed)),
      wordOnlyInstance,
    ),
    check("one-zone", (system) => longRunning(system).flatMap((placed) => onlyZone(system, placed)), wordOnlyZone),
  ],
};
