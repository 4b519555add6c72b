import { remembered } from "@/lib/model/collections";
import type { Analysis } from "../../evaluate/analysis";
import type { LinkedFunction } from "../../ir/linked-program";

/** State that is made once for each service, and that several frameworks may share. */
export function perService<State>(create: (analysis: Analysis) => State): (analysis: Analysis) => State {
  const states = new WeakMap<Analysis, State>();
  return (analysis) => remembered(states, analysis, () => create(analysis));
}

/** The source's root is the empty string. */
export function serviceFolder({ deployedNodes, service }: Analysis): string {
  return deployedNodes.get(service)?.folder ?? "";
}

export function importsModule({ modules }: Analysis, pattern: RegExp): boolean {
  return modules.reachable().some(({ imports }) => imports.some(({ module }) => pattern.test(module)));
}

export function dependsOn({ projects, files }: Analysis, pattern: RegExp): boolean {
  return projects.dependenciesOf(files).some(({ name }) => pattern.test(name));
}

/** The functions that the entry points found so far run. */
export function triggeredFunctions(analysis: Analysis): Set<LinkedFunction> {
  return new Set(analysis.emitted("trigger").flatMap(({ handlers }) => handlers.map((handler) => handler.function)));
}
