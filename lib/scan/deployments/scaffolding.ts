import type { EntryPoint } from "@/lib/model/call";
import type { Edge } from "@/lib/model/graph";
import { folderOf } from "../documents/paths";
import { isEmulator } from "./catalog/technologies";
import { isUnexplained, type Entry, type Member } from "./join/entry";
import type { JoinedTopology } from "./join/topology";

/** What the analysis of the code found. */
interface Findings {
  /** The services whose code was read. */
  read: ReadonlySet<string>;
  entryPoints: readonly EntryPoint[];
}

const EXAMPLE = /\b(examples?|samples?|demo)\b/i;

/** Whether only a developer's files run it, or an example that was not selected. */
function isOnlyForTrials({ members, folder }: Entry, { deployments }: JoinedTopology): boolean {
  const isTrial = ({ deployment: { id, development } }: Member): boolean =>
    development !== undefined || (EXAMPLE.test(id) && !deployments.some((one) => one.id === id && one.selected));
  return folder === null && members.length > 0 && members.every(isTrial);
}

/** Where production is known to run only other code, a program that nothing calls and that waits for no work. */
function programsRunByHand(topology: JoinedTopology, edges: readonly Edge[], { read, entryPoints }: Findings): Entry[] {
  const { entries } = topology.registry;
  const running = entries.filter(
    ({ members, support }) => !support && members.some(({ deployment }) => !deployment.development),
  );
  const homes = new Set(running.flatMap(({ folder }) => (folder === null ? [] : folderOf(folder))));
  if (homes.size === 0 || running.some(isUnexplained)) return [];
  const working = new Set([
    ...entryPoints.flatMap(({ node, kind }) => (kind === "startup" || kind === "command" ? [] : node)),
    ...edges.map(({ to }) => to),
  ]);
  // One that lies among the deployed programs is more likely a worker whose queue was not recognised.
  return entries.filter(
    ({ id, folder, mayBeTool }) => mayBeTool && read.has(id) && !working.has(id) && !homes.has(folderOf(folder ?? "")),
  );
}

/**
 * Marks as support what production does not run and the system does not use, and returns the edges without its own.
 * What the code does call stands in for something that production must have too, and so stays.
 */
export function retireScaffolding(topology: JoinedTopology, edges: readonly Edge[], findings: Findings): Edge[] {
  const { registry, deployments, workloads } = topology;
  const tools = programsRunByHand(topology, edges, findings).filter(({ support }) => !support);
  const doubted = registry.entries.filter((entry) => isOnlyForTrials(entry, topology));
  const system = new Set(
    registry.entries.filter((entry) => !entry.support && ![...doubted, ...tools].includes(entry)).map(({ id }) => id),
  );
  if (system.size === 0) return [...edges];
  const hasProduction = deployments.some(({ development }) => !development);
  const ofEmulators = new Set(workloads.filter(({ image }) => isEmulator(image)).flatMap(({ waitsFor }) => waitsFor));
  const isUsed = ({ id, kind, technology, support }: Entry): boolean =>
    !support &&
    (edges.some(({ from, to }) => to === id && system.has(from)) ||
      // With nothing better to go by, a store may be one whose client was not read, and a caller one from another repository.
      (!hasProduction &&
        !ofEmulators.has(id) &&
        (kind !== "service" || (!technology && edges.some(({ from, to }) => from === id && system.has(to))))));
  const unused = [...tools, ...doubted.filter((entry) => !isUsed(entry))];
  for (const entry of unused) entry.support = true;
  return edges.filter(({ from }) => !unused.some(({ id }) => id === from));
}
