import { type Compact, expanded } from "@/lib/model/call-graph";
import type { JoinedTopology } from "../../deployments/join/topology";
import type { Introduction } from "../../deployments/topology";
import { ecosystemOf } from "../../libraries";
import { ownServerOf, type CodeFacts, type ServiceFacts } from "../../link/link-service";
import { mergeServices, serversAmong } from "../../link/merge";
import { type Project, Projects } from "../../projects";
import type { FileTree } from "../../sources/file-tree";
import type { Cache } from "../cache";
import { codeFilesOf, completeCode, lowerAll, type LoweredFiles } from "./parse";
import { ServicePool } from "./service-pool";
import { FAMILIES } from "./service-runner";
import { servicesIn, type ServiceCode } from "./services";

export interface CodeOptions {
  /** The product's files, when they were lowered while the topology was being read. */
  lowered?: LoweredFiles;
  cache?: Cache;
  signal?: AbortSignal;
}

/** Reads what the code does, and adds the nodes that only it speaks of to the topology. */
export async function analyzeCode(
  tree: FileTree,
  { topology, projects }: { topology: JoinedTopology; projects: readonly Project[] },
  options: CodeOptions = {},
): Promise<CodeFacts & { pathsRead: string[] }> {
  const { cache, lowered = await lowerAll(codeFilesOf(tree), tree, { cache }) } = options;
  const files = await completeCode(lowered, tree, new Projects(projects), cache);
  const code = new Map(
    [...FAMILIES].map(([family, languages]) => [
      family,
      files.filter(({ head }) => languages.some(({ id }) => id === head.language)),
    ]),
  );
  const services = servicesIn(code, tree, topology);
  const pool = new ServicePool(
    services,
    { files: tree.listed, projects, code, isTraced: tree.isTraced },
    tree,
    options,
  );
  try {
    await introduceAll(services, pool, tree, topology);
    const facts = await analyzeAll(services, pool, tree, topology);
    return { ...mergeServices(facts, topology), pathsRead: files.map(({ head }) => head.path) };
  } finally {
    await pool.close();
  }
}

async function introduceAll(
  services: ServiceCode[],
  pool: ServicePool,
  tree: FileTree,
  topology: JoinedTopology,
): Promise<void> {
  const speaking = services.filter(({ family }) => ecosystemOf(FAMILIES.get(family) ?? []).introduce);
  const outcomes = await pool.run<Introduction>(speaking, {
    step: "introduce",
    topology: topology.snapshot(),
    servers: null,
  });
  for (const [{ name }, { result, footprint }] of outcomes) {
    topology.introduce(name, result);
    tree.absorb(footprint);
  }
}

async function analyzeAll(
  services: ServiceCode[],
  pool: ServicePool,
  tree: FileTree,
  topology: JoinedTopology,
): Promise<ServiceFacts[]> {
  type Result = Compact<ServiceFacts> | null;
  const step = { step: "analyze", topology: topology.snapshot() } as const;
  const first = await pool.run<Result>(services, { ...step, servers: null });
  // A stub whose address leads nowhere calls the service that implements it, which is known only now.
  const servers = serversAmong([...first].map(([{ name }, { result }]) => ({ name, served: result?.served ?? [] })));
  const seeking = services.filter((service) => {
    const { sought = [], served = [] } = first.get(service)?.result ?? {};
    return sought.some((name) => servers.get(name) !== ownServerOf(name, service.name, served));
  });
  const outcomes = new Map([...first, ...(await pool.run<Result>(seeking, { ...step, servers: [...servers] }))]);
  for (const { footprint } of new Set([...first.values(), ...outcomes.values()])) tree.absorb(footprint);
  return services.flatMap((service) => outcomes.get(service)?.result ?? []).map(expanded<ServiceFacts>);
}
