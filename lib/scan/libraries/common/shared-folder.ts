import { partOf } from "../../deployments/part-played";
import type { Analysis } from "../../evaluate/analysis";
import type { Framework } from "../../evaluate/framework";

/** The other services that are built from the same folder. */
export function siblingsOf({ service, deployedNodes }: Pick<Analysis, "service" | "deployedNodes">): string[] {
  const folder = deployedNodes.get(service)?.folder;
  return [...deployedNodes.values()]
    .filter((node) => node.id !== service && node.folder !== null && node.folder === folder)
    .map(({ id }) => id);
}

/** Where several workloads run one folder's code, only a server has its routes, and a worker beside it has its jobs. */
export const sharedFolder: Framework = (analysis) => {
  const { service, topology } = analysis;
  const own = topology.workloads.find(({ node }) => node === service);
  const siblings = siblingsOf(analysis);
  const others = topology.workloads
    .filter(({ node, deployment }) => siblings.includes(node) && deployment === own?.deployment)
    .map(partOf);
  const part = partOf(own);
  const servesNothing = part !== "server" && part !== null && others.some((other) => other === "server" || !other);
  const leavesJobs = part === "server" && others.includes("worker");
  if (!servesNothing && !leavesJobs) return {};
  const isShared = (file: string): boolean => topology.servicesAt(file).length > 1;
  return {
    disowns(root) {
      if (!("kind" in root))
        return own?.type === "CronJob" && isShared(root.function.file.path) && root.scope?.parent !== null;
      if (!isShared(root.citation.file)) return false;
      if (leavesJobs) return root.job !== undefined;
      const isElsewhere = part === "scheduled" && root.job !== undefined && others.includes("worker");
      return root.kind === "route" || root.kind === "rpc" || isElsewhere;
    },
  };
};
