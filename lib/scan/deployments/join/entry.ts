import type { Citation } from "@/lib/model/citation";
import type { NodeKind } from "@/lib/model/graph";
import type { Dockerfile } from "../dockerfile";
import type { Component, DeploymentDraft } from "../reader";
import type { Origin } from "./origins";

/** A component as one deployment describes it, with what it was found to run. */
export interface Member extends Origin {
  component: Component;
  deployment: DeploymentDraft;
}

/** A node while it is being put together. */
export interface Entry {
  id: string;
  kind: NodeKind;
  technology: string | null;
  /** The other database engines that rival deployments run in its place. */
  alternatives?: string[];
  support: boolean;
  aliases: Set<string>;
  folder: string | null;
  dockerfile: Dockerfile | null;
  /** The selected deployment's first. */
  members: Member[];
  citations: Citation[];
  /** Neither a deployment, a Dockerfile nor its manifest shows that it is meant to keep running. */
  mayBeTool?: boolean;
  /** The ports that its own settings make it listen on. */
  ownPorts: number[];
}

/** Whether it may run code of the source, though none was found for it. */
export function isUnexplained({ folder, technology, support, members }: Entry): boolean {
  return folder === null && !technology && !support && !members.some(({ isForeign }) => isForeign);
}

/** As much of an entry as it takes to tell whether an address means it. */
export interface Addressable extends Pick<Entry, "id" | "kind" | "technology" | "alternatives" | "ownPorts"> {
  aliases: Iterable<string>;
  dockerfile: Pick<Dockerfile, "ports"> | null;
  members: readonly {
    deployment: Pick<DeploymentDraft, "id" | "platform">;
    component: Pick<Component, "hosts"> & { workload: Pick<Component["workload"], "namespace" | "type" | "ports"> };
  }[];
}

/** A copy that is plain data. */
export function addressableOf(entry: Entry): Addressable {
  const { id, kind, technology, alternatives, ownPorts, aliases, dockerfile, members } = entry;
  return {
    id,
    kind,
    technology,
    alternatives,
    ownPorts: [...ownPorts],
    aliases: [...aliases],
    dockerfile: dockerfile && { ports: dockerfile.ports },
    members: members.map(({ deployment, component: { hosts, workload } }) => ({
      deployment: { id: deployment.id, platform: deployment.platform },
      component: { hosts, workload: { namespace: workload.namespace, type: workload.type, ports: workload.ports } },
    })),
  };
}
