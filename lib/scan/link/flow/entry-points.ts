import type { EntryPoint } from "@/lib/model/call";
import { uniqueBy } from "@/lib/model/collections";
import type { LinkedFunction } from "../../ir/linked-program";

import type { Roots } from "../../evaluate/run-service";
import type { Machine } from "../../evaluate/machine";

import type { CallGraph } from "./call-graph";
import { freshId } from "./calls";
import { codeSizesOf } from "./code-size";
import { dispatchedRoutes } from "./dispatch";
import { reachesFrom, type CallsByStep } from "./reaches";
import { startUpRoots } from "./start-up";
import { workLoops } from "./work-loops";
import type { Start } from "./start";

export interface LinkedEntryPoint {
  entryPoint: EntryPoint;
  handlers: LinkedFunction[];
}

export function entryPointsOf(
  machine: Machine,
  roots: Roots,
  graph: CallGraph,
  calls: CallsByStep,
): LinkedEntryPoint[] {
  const triggered = [...roots.triggered].flatMap(([{ kind, name, citation, handlers, job }, activations]) => {
    const steps = activations.flatMap((activation) => graph.stepsOut(activation));
    const start = {
      kind,
      name: typeof name === "string" ? name : name(),
      citation,
      steps,
      activations,
      handlers: handlers.map((handler) => handler.function),
      job: job?.(),
    };
    return start.name === "* /" ? dispatchedRoutes(start, activations, graph) : [start];
  });
  const loops = workLoops(roots, graph);
  const inLoops = new Set(loops.flatMap(({ steps }) => steps));
  const startup = startUpRoots(machine, roots, graph).map((activation): Start => {
    const { function: linked } = activation;
    const steps = graph.stepsOut(activation).filter((step) => !inLoops.has(step));
    const citation = { file: linked.file.path, line: steps[0]?.expression.line ?? linked.definition.line };
    return {
      kind: "startup",
      name: `start-up of ${linked.file.path.split("/").at(-1)}`,
      citation,
      handlers: [linked],
      steps,
    };
  });

  const taken = new Set<string>();
  const starts = uniqueBy(
    [...triggered, ...loops, ...startup],
    ({ name, citation }) => `${name} ${citation.file}:${citation.line}`,
  );
  const codeSizes = codeSizesOf(starts);
  return starts.flatMap((start) => {
    const { kind, name, citation, handlers, steps, job } = start;
    const { reaches, isCut } = reachesFrom(steps, graph, calls, inLoops);
    if (isCut) machine.gaps.spend("reaches", citation);
    if (reaches.length === 0 && (kind === "startup" || steps.some((step) => inLoops.has(step)))) return [];
    const id = freshId(`${machine.service}:${name}`, taken);
    const entryPoint = {
      id,
      node: machine.service,
      kind,
      name,
      function: handlers.at(-1)?.name ?? "",
      citation,
      reaches,
      codeSize: codeSizes.get(start),
      ...(job && { job }),
    };
    return [{ entryPoint, handlers }];
  });
}
