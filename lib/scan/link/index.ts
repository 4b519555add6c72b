import { SnapshotTopology, type TopologySnapshot } from "../deployments/join/snapshot";
import type { Introduction } from "../deployments/topology";
import type { Program } from "../evaluate/program";
import type { Protos } from "../evaluate/protos";
import { runService } from "../evaluate/run-service";
import { ServiceMachine } from "../evaluate/service-machine";
import type { FileIr } from "../ir/nodes";
import type { Projects } from "../projects";
import type { SourceTree } from "../sources/source-tree";
import { linkService, type ServiceFacts } from "./link-service";

/** One service, and all that its analysis may depend on. */
export interface Service {
  name: string;
  /** Its own files, without the shared ones that it imports. */
  files: readonly FileIr[];
  /** The shared files whose calls it reports even where it has no path to them. */
  sharedPaths: readonly string[];
  program: Program;
  tree: SourceTree;
  projects: Projects;
  protos: Protos;
  topology: TopologySnapshot;
}

function machineFor(
  { name, files, program, tree, projects, protos }: Service,
  topology: SnapshotTopology,
): ServiceMachine {
  const deployedNodes = new Map(topology.nodes().map((node) => [node.id, node]));
  return new ServiceMachine(name, files, program, { tree, topology, deployedNodes, protos, projects });
}

export function introduceService(service: Service): Introduction | null {
  return service.program.ecosystem.introduce?.(machineFor(service, new SnapshotTopology(service.topology))) ?? null;
}

/**
 * What a service does, as plain data. `servers` names the node that implements each gRPC service, once that is known.
 * Code nested too deeply to follow costs its own service, which gives null and is reported.
 */
export function analyzeService(service: Service, servers: ReadonlyMap<string, string> | null): ServiceFacts | null {
  const topology = new SnapshotTopology(service.topology);
  const machine = machineFor(service, topology);
  try {
    for (const hooks of machine.hooks) hooks.prepare?.();
    return linkService(machine, runService(machine, new Set(service.sharedPaths)), servers, topology.claims);
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    const path = service.files[0]?.path ?? service.name;
    service.tree.skip(
      path,
      `The code of ${service.name} is nested too deeply to follow, so its calls are missing.`,
      "failed-evaluation",
    );
    return null;
  }
}
