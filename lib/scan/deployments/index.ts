import type { Call, EntryPoint } from "@/lib/model/call";
import { mergeEdges, type Edge } from "@/lib/model/graph";
import type { GapSite } from "../gaps";
import { type Project, readProjects } from "../projects";
import { ECOSYSTEMS } from "../projects/ecosystems";
import type { SourceTree } from "../sources/source-tree";
import { inferEdges, routedEdges } from "./edges";
import { Files } from "../documents/files";
import { join, type JoinOptions } from "./join";
import type { JoinedTopology } from "./join/topology";
import { type Operations, operationsOf } from "./operations";
import { PROXIES, readProxies } from "./proxies";
import type { DeploymentDraft, Format } from "./reader";
import { READERS } from "./readers";
import { skipUnreadFormats } from "./unread-formats";

export const DEPLOYMENT_FORMATS: readonly Format[] = [
  ...READERS.flatMap(({ formats }) => formats),
  {
    name: "Dockerfile",
    reads: "stages, base image, `ARG`, `ENV`, `EXPOSE`, `HEALTHCHECK`, what is copied and started",
  },
  ...PROXIES.map(({ format }) => format),
  {
    name: "Package manifests",
    reads: ECOSYSTEMS.map(({ reads }) => reads.replace(/[^, ]+/g, "`$&`")).join(", "),
  },
];

interface DeploymentFacts extends Operations {
  topology: JoinedTopology;
  projects: Project[];
  gaps: GapSite[];
  /** The folders and files of code that is no part of the system. */
  scaffolding: string[];
  /** These three are of proxies and gateways, whose configuration is their code. */
  calls: Call[];
  edges: Edge[];
  entryPoints: EntryPoint[];
  /** Edges inferred from the addresses given to each node whose code was not read. */
  configuredEdges(servicesRead: ReadonlySet<string>): Edge[];
}

export async function readDeployments(tree: SourceTree, options: JoinOptions = {}): Promise<DeploymentFacts> {
  const files = new Files(tree);
  const drafts: DeploymentDraft[] = [];
  for (const reader of READERS) drafts.push(...(await reader.read(files)));
  const projects = readProjects(files);
  const { topology, scaffolding } = join(drafts, projects, files, options);
  if (topology.deployments.every(({ development }) => development)) skipUnreadFormats(files);
  const { calls, edges, entryPoints } = readProxies(files, topology);
  const proxies = new Set(calls.map(({ from }) => from));
  return {
    topology,
    projects,
    gaps: scaffolding.map(({ citation }) => ({
      node: null,
      kind: "left-out",
      reason:
        "Code that only builds, installs, administers, documents or tests the system, or runs on a user's device, was left out.",
      citation,
    })),
    scaffolding: scaffolding.map(({ path }) => path),
    calls,
    entryPoints,
    edges: mergeEdges([...edges, ...routedEdges(topology)]),
    ...operationsOf(topology),
    configuredEdges: (servicesRead) => inferEdges(topology, (node) => servicesRead.has(node) || proxies.has(node)),
  };
}
