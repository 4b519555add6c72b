import type { Workload } from "@/lib/model/deployment";
import { SCHEDULER_WORD, WORKER_WORD, wordsIn } from "@/lib/model/name-hints";
import type { Analysis } from "../../evaluate/analysis";
import type { Framework } from "../../evaluate/framework";

/** `scheduled` starts work by the clock, or is itself started by it. Null is a process whose part is not known. */
type Part = "server" | "worker" | "scheduled" | null;

/** The other services that are built from the same folder. */
export function siblingsOf({ service, deployedNodes }: Pick<Analysis, "service" | "deployedNodes">): string[] {
  const folder = deployedNodes.get(service)?.folder;
  return [...deployedNodes.values()]
    .filter((node) => node.id !== service && node.folder !== null && node.folder === folder)
    .map(({ id }) => id);
}

function partOf(workload: Workload | undefined): Part {
  if (!workload) return null;
  const { node, type, exposed, ports, command } = workload;
  if (type === "CronJob" || type === "Job") return "scheduled";
  // Flags say how it runs, as `--workers 4` does, and not what.
  const words = wordsIn(`${node} ${command.join(" ").replace(/ --.*/, "")}`).join(" ");
  const hinted = WORKER_WORD.test(words) ? "worker" : SCHEDULER_WORD.test(words) ? "scheduled" : null;
  if (exposed) return "server";
  // A worker may publish a port for its metrics.
  return hinted ?? (ports.some(({ published }) => published !== null) ? "server" : null);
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
