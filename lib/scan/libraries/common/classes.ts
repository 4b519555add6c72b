import type { Citation } from "@/lib/model/citation";
import type { Analysis } from "../../evaluate/analysis";
import type { Trigger } from "../../evaluate/machine";
import { isNamed, type Names } from "../../evaluate/names";
import { optionsOf, type Closure, type TypeValue } from "../../evaluate/values";
import type { LinkedFunction } from "../../ir/linked-program";

/** A base type that makes a method of each class that derives from it an entry point. */
export interface TriggerBase extends Pick<Trigger, "kind" | "job"> {
  bases: Names;
  /** The first of them that the class has is the handler. */
  methods: readonly string[];
}

/** Where a type or a function is defined. */
export function citationOf(defined: TypeValue | Closure | LinkedFunction): Citation {
  const { file, definition } = "function" in defined ? defined.function : defined;
  return { file: file.path, line: definition.line };
}

/** The classes that a service runs: its own, and those of the libraries that it is built with. */
export function classesOf({ types, modules, topology, service }: Analysis): TypeValue[] {
  return types
    .all()
    .filter(({ definition }) => !definition.interface)
    .filter(({ file }) => modules.owns(file) || topology.servicesAt(file.path).includes(service))
    .filter((type) => !types.unmetCondition(type));
}

/** Whether a class, or one that it derives from, is written with one of these bases. */
export function derivesFrom(type: TypeValue, bases: Names, { types }: Analysis): boolean {
  return types
    .lineage(type)
    .some(({ definition }) => definition.bases.some(({ name }) => isNamed(bases, name.replaceAll(/[\\:]/g, "."))));
}

/** The first of these methods that a class has a body for, on an instance of exactly that class. */
export function handlerOf(type: TypeValue, methods: readonly string[], { types }: Analysis): Closure | undefined {
  const name = methods.find((candidate) => types.method(type, candidate, type)?.function.definition.body);
  if (name === undefined) return undefined;
  const [self] = type.instances.length > 0 ? type.instances : optionsOf(types.construct(type, null));
  return self && types.method(type, name, self);
}

/** Adds a trigger, named for its class, for each class with such a base that is not itself the base of others. */
export function addClassTriggers(analysis: Analysis, { bases, methods, kind, job }: TriggerBase): void {
  for (const type of classesOf(analysis)) {
    if (!derivesFrom(type, bases, analysis) || analysis.types.implementationsOf(type).length > 0) continue;
    const handler = handlerOf(type, methods, analysis);
    const { name } = type.definition;
    if (handler) analysis.emit("trigger", { kind, name, citation: citationOf(type), handlers: [handler], job });
  }
}

/** A base type whose classes are often of no interest, as a filter's are. Without a `name`, each has its own. */
export type CallingBase = TriggerBase & { name?: string };

/** Adds a trigger for a class only if its handlers lead out of the process. */
export function addIfCalling(
  type: TypeValue,
  { kind, name = type.definition.name, methods }: Omit<CallingBase, "bases">,
  analysis: Analysis,
): void {
  const { functions } = analysis;
  const handlers = methods.flatMap((method) => handlerOf(type, [method], analysis) ?? []);
  for (const handler of handlers) functions.enter(handler);
  if (handlers.some((handler) => functions.activations.get(handler.function)?.leadsOut))
    analysis.emit("trigger", { kind, name, citation: citationOf(type), handlers });
}

export function addCallingClasses(analysis: Analysis, candidates: readonly CallingBase[]): void {
  for (const type of classesOf(analysis).filter(({ definition }) => definition.bases.length > 0)) {
    const base = candidates.find(({ bases }) => derivesFrom(type, bases, analysis));
    if (base && analysis.types.implementationsOf(type).length === 0) addIfCalling(type, base, analysis);
  }
}
