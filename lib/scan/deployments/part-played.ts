import type { Workload } from "@/lib/model/deployment";
import { SCHEDULER_WORD, WORKER_WORD, wordsIn } from "@/lib/model/name-hints";

/** `scheduled` starts work by the clock, or is itself started by it. Null is a process whose part is not known. */
type Part = "server" | "worker" | "scheduled" | null;

/** What a workload does, among several that run one folder's code. */
export function partOf(workload: Workload | undefined): Part {
  if (!workload) return null;
  const { node, type, exposed, ports, command } = workload;
  if (type === "CronJob" || type === "Job") return "scheduled";
  // Flags say how it runs, as `--workers 4` does, and not what.
  const words = wordsIn(`${node} ${command.join(" ").replace(/ --.*/, "")}`).join(" ");
  const hinted = SCHEDULER_WORD.test(words) ? "scheduled" : WORKER_WORD.test(words) ? "worker" : null;
  if (exposed) return "server";
  // A worker may publish a port for its metrics.
  return hinted ?? (ports.some(({ published }) => published !== null) ? "server" : null);
}
