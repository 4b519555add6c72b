import { compareText, groupBy, uniqueBy } from "@/lib/model/collections";
import { formatEdge, mergeEdges } from "@/lib/model/graph";
import type { ScanProgress } from "@/lib/model/source";
import type { Facts, Program } from "@/lib/model/areas/evidence";
import { readDeployments } from "../deployments";
import { retireScaffolding } from "../deployments/scaffolding";
import { languageOf } from "../languages";
import { readOperations } from "../operations";
import { withMentions } from "../operations/mentions";
import { mergeSignals } from "../operations/merge-signals";
import { standardSignalsOf, withMetricsLibraries } from "../operations/signals/instrumentation";
import { measureSubjects } from "../operations/subjects";
import { Projects } from "../projects";
import type { Literal } from "../secrets/literal";
import type { FileTree } from "../sources/file-tree";
import { findFailureTests } from "./failure-tests";
import type { Cache } from "./cache";
import { analyzeCode } from "./code";
import { codeFilesOf, lowerAll } from "./code/parse";
import { gapsOfFiles, gapsOfUnowned, withGaps } from "./gaps";
import { withMeshTimeouts } from "./mesh-timeouts";
import { surveyPrograms } from "./programs";
import { readStartCommands } from "./start-commands";

export interface ReadOptions {
  onProgress?: (progress: ScanProgress) => void;
  /** The id of the deployment to make claims from. */
  deployment?: string;
  signal?: AbortSignal;
  cache?: Cache;
}

/** A service in an unread language does not count as read for having a few scripts beside it. */
function servicesRead(programs: readonly Program[]): Set<string> {
  const mostlyRead = [...groupBy(programs, ({ node }) => node)].filter(
    ([, own]) => own.reduce((balance, { isRead, files }) => balance + (isRead ? files : -files), 0) > 0,
  );
  return new Set(mostlyRead.flatMap(([node]) => node ?? []));
}

/** Runs every reader over the tree and joins what they find. */
export async function readFacts(
  tree: FileTree,
  name: string,
  { deployment, onProgress, signal, cache }: ReadOptions,
): Promise<{ facts: Facts; programs: Program[]; secretsInCode: Map<string, Literal[]> }> {
  const lowering = lowerAll(codeFilesOf(tree), tree, {
    cache,
    onProgress(done, total) {
      signal?.throwIfAborted();
      onProgress?.({ stage: "parsing", message: "Reading the code", done, total });
    },
  });
  // Waiting for both means that no worker is still running when a refusal removes the files.
  const settled = Promise.allSettled([lowering]);
  const deployed = await readDeployments(tree, { deployment, name }).finally(() => settled);
  const { topology } = deployed;
  signal?.throwIfAborted();

  onProgress?.({ stage: "linking", message: "Following calls to their targets", done: 0, total: 1 });
  const code = await analyzeCode(tree, deployed, { lowered: await lowering, cache, signal });
  const programs = surveyPrograms(tree, topology, (file) => languageOf(file) !== null);
  const read = servicesRead(programs);
  const found = mergeEdges([...code.edges, ...deployed.edges, ...deployed.configuredEdges(read)]);
  const edges = retireScaffolding(topology, found, { read, entryPoints: code.entryPoints });
  const operations = await readOperations(tree, topology, edges);
  const selected = new Set(topology.deployments.filter((one) => one.selected).map(({ id }) => id));
  const running = topology.workloads.filter((workload) => selected.has(workload.deployment));
  const projects = new Projects(deployed.projects);
  const standard = standardSignalsOf(code.entryPoints, running, projects);
  const facts = {
    nodes: withMetricsLibraries(topology.nodes(), code.entryPoints, projects),
    edges: edges.sort((left, right) => compareText(formatEdge(left), formatEdge(right))),
    calls: [...code.calls, ...deployed.calls],
    entryPoints: [...withMentions(tree, code.entryPoints), ...deployed.entryPoints],
    traits: [...code.traits, ...findFailureTests(tree, topology), ...(await readStartCommands(tree, topology))],
    deployments: [...topology.deployments],
    workloads: [...topology.workloads],
    signals: mergeSignals([...code.signals, ...deployed.signals, ...standard], operations.signals),
    loads: [...operations.loads, ...deployed.loads],
    subjects: measureSubjects(tree, code, operations.loadTests),
    identities: uniqueBy([...code.identities, ...deployed.identities], (identity) =>
      JSON.stringify([identity.node, identity.kind, identity.name]),
    ),
  };
  const secretsInCode = new Map(
    [...(await lowering)].flatMap(([path, { secrets }]) => (secrets ? [[path, secrets]] : [])),
  );
  const explained = [
    ...deployed.scaffolding,
    ...operations.loadTests,
    ...topology.deployments.flatMap(({ files }) => files),
  ];
  const gaps = [
    ...code.gaps,
    ...deployed.gaps,
    ...gapsOfFiles(tree, code.pathsRead, (file) => topology.servicesAt(file)),
    ...gapsOfUnowned(tree, explained, projects, (file) => topology.servicesAt(file)),
  ];
  return { facts: withMeshTimeouts(withGaps(facts, gaps)), programs, secretsInCode };
}
