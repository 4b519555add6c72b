import { remembered, unique } from "@/lib/model/collections";
import { digest } from "@/lib/platform/digest";
import type { TopologySnapshot } from "../../deployments/join/snapshot";
import type { FileTree } from "../../sources/file-tree";
import { type Cache, listingOf, type Traced } from "../cache";
import { ServiceRunner, type ServiceOutcome, type ServiceTask, type Source } from "./service-runner";
import type { ServiceCode } from "./services";
import { mapAtMost, poolOf, type Pool } from "./threads";

/** Of lowered code. A thread starts cold, so it repays only when it takes at least this much off the others. */
const BYTES_WORTH_A_THREAD = 4_000_000;
/** What all threads may take together, so that a scan stays under 1 GiB. */
const MEMORY_FOR_THREADS = 800_000_000;

/** As measured on large systems, for a thread that analyses a service of so many bytes. */
function memoryOfThread(bytes: number): number {
  return 100_000_000 + 10 * bytes;
}

export type Step = Pick<ServiceTask, "step" | "topology" | "servers">;

function threadsFor(services: readonly ServiceCode[]): number {
  const sizes = services.map(({ bytes }) => bytes).sort((left, right) => right - left);
  const besideLargest = sizes.slice(1).reduce((total, bytes) => total + bytes, 0);
  let memory = 0;
  const affordable = sizes.filter((bytes) => (memory += memoryOfThread(bytes)) <= MEMORY_FOR_THREADS);
  return Math.min(affordable.length, 1 + Math.floor(besideLargest / BYTES_WORTH_A_THREAD));
}

/** Runs a step for each service: from the cache where it can, and otherwise in a worker. */
export class ServicePool {
  private readonly pool: Pool<ServiceTask, ServiceOutcome>;
  private readonly digests = new Map<unknown, string>();

  constructor(
    services: readonly ServiceCode[],
    private readonly source: Source,
    private readonly tree: FileTree,
    private readonly options: { cache?: Cache; signal?: AbortSignal },
  ) {
    const runner = new ServiceRunner(source);
    this.pool = poolOf({
      worker: "service",
      workerData: source,
      wanted: threadsFor(services),
      tasksPerThread: 1,
      inThisThread: (task) => runner.run(task),
    });
  }

  /** The largest go first, so that no thread is left to finish alone, and a family's go together. */
  async run<Result>(services: readonly ServiceCode[], step: Step): Promise<Map<ServiceCode, Traced<Result>>> {
    const largestFirst = services.toSorted((left, right) => right.bytes - left.bytes);
    const families = unique(largestFirst.map(({ family }) => family));
    const queue = families.flatMap((wanted) => largestFirst.filter(({ family }) => family === wanted));
    const outcomes = await mapAtMost(this.pool.capacity, queue, async (service) => {
      const { result, footprint } = await this.outcomeOf({ ...service, ...step });
      return [service, { result: JSON.parse(result) as Result, footprint }] as const;
    });
    return new Map(outcomes);
  }

  close(): Promise<void> {
    return this.pool.close();
  }

  private async outcomeOf(task: ServiceTask): Promise<Traced<string>> {
    const { cache, signal } = this.options;
    signal?.throwIfAborted();
    const key = cache && this.keyOf(task);
    const kept = cache?.recall<string>(key, this.tree);
    if (kept) return kept;
    const { result, footprint, codeRead } = await this.pool.run(task);
    if (cache) {
      for (const path of unique([...task.paths, ...codeRead])) footprint.digests.push([path, this.tree.digestOf(path)]);
      cache.keep(key, { result, footprint });
    }
    return { result, footprint };
  }

  /** All that a service can learn without reading a file or a body, which its footprint covers. */
  private keyOf({ step, name, family, paths, sharedPaths, topology, servers }: ServiceTask): unknown {
    const { tree, source, digests } = this;
    const digestOf = (part: TopologySnapshot | Source["projects"]): string =>
      remembered(digests, part, () => digest(JSON.stringify(part)));
    // An edit above an import moves its line, which matters only to those who read the file.
    const heads = remembered(digests, family, () => {
      const all = source.code.get(family)?.map(({ head }) => head) ?? [];
      return digest(
        JSON.stringify(all.map((head) => ({ ...head, imports: head.imports.map((used) => ({ ...used, line: 0 })) }))),
      );
    });
    const listing = remembered(digests, tree, () => listingOf(tree));
    const surroundings = [heads, listing, digestOf(source.projects), digestOf(topology)];
    return [step, name, family, paths, sharedPaths, servers, ...surroundings];
  }
}
