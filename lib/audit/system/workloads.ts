import type { Citation } from "@/lib/model/citation";
import { uniqueBy } from "@/lib/model/collections";
import type { Workload } from "@/lib/model/deployment";
import type { SystemNode } from "@/lib/model/graph";
import type { System } from "./system";

export interface Placed {
  workload: Workload;
  node: SystemNode;
}

export interface Elsewhere extends Citation {
  deployment: string;
}

const KUBERNETES_TYPES = new Set(["Deployment", "StatefulSet", "DaemonSet", "ReplicaSet", "Pod", "Rollout"]);

export function isKubernetes({ type }: Workload): boolean {
  return KUBERNETES_TYPES.has(type);
}

export function isCompose({ type }: Workload): boolean {
  return type === "compose-service";
}

/** A container that keeps nothing unless it is given a volume. */
export function isContainer(workload: Workload): boolean {
  return (
    isKubernetes(workload) ||
    isCompose(workload) ||
    /^aspire-container$|containerApps$|containerGroups$/.test(workload.type)
  );
}

/** Compose and Aspire most often describe a developer's machine. */
export function isLocal(workload: Workload): boolean {
  return isCompose(workload) || workload.type.startsWith("aspire-");
}

/** The other deployments that run a node with the same weakness, since each needs the fix. */
export function elsewhere(
  system: System,
  { workload, node }: Placed,
  placeOf: (other: Placed) => Citation | false | undefined,
): Elsewhere[] {
  const others = system.everyWorkloadOf(node.id).filter((other) => other.citation.file !== workload.citation.file);
  const places = others.flatMap((other) => {
    const place = placeOf({ workload: other, node });
    return place ? { ...place, deployment: other.deployment } : [];
  });
  return uniqueBy(places, ({ file }) => file);
}

/** The workloads that are meant to stay up, without jobs, and without a container that only stands in for an outside party. */
export function longRunning(system: System, workloads = system.workloads): Placed[] {
  return workloads.flatMap((workload) => {
    const node = system.node(workload.node);
    const isStandIn = node?.kind === "external" && isContainer(workload);
    return node && !isStandIn && !/job$/i.test(workload.type) ? [{ workload, node }] : [];
  });
}
