import { groupBy } from "@/lib/model/collections";
import type { Activation, Machine } from "../../evaluate/machine";
import type { Roots } from "../../evaluate/run-service";
import type { CallGraph } from "./call-graph";

/** The evaluations in whose code a route is registered. */
function registrars(machine: Machine, roots: Roots): Activation[] {
  const routes = [...roots.triggered.keys()].filter(({ kind }) => kind === "route" || kind === "rpc");
  const byFile = groupBy(routes, ({ citation }) => citation.file);
  const handlers = new Set(routes.flatMap((route) => route.handlers.map((handler) => handler.function)));
  return [...machine.functions.activations].flatMap(([linked, evaluations]) => {
    const { line, endLine } = linked.definition;
    const registers = byFile
      .get(linked.file.path)
      ?.some(({ citation }) => line < citation.line && citation.line < endLine);
    return registers && !handlers.has(linked) ? [...evaluations.values()] : [];
  });
}

/**
 * Where the program begins. A library for command lines calls the command that serves, so nothing is seen to:
 * a function that nothing calls and that leads to the routes is taken for that command.
 */
export function startUpRoots(machine: Machine, roots: Roots, graph: CallGraph): Activation[] {
  const above = new Set(registrars(machine, roots).filter((activation) => !graph.entered.has(activation)));
  for (const { callers } of above) for (const { from } of callers) above.add(from);
  return [
    ...roots.startup.filter((root) => graph.entered.has(root)),
    ...roots.uncalled.filter((root) => above.has(root) && graph.serverSide.has(root)),
  ];
}
