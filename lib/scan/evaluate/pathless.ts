import { remembered, unique } from "@/lib/model/collections";
import type { CallExpression, FileIr } from "../ir/nodes";
import { dottedName, lastName, someNode } from "../ir/walk";
import { isUnder } from "./ecosystem";
import type { ClientLibrary } from "./library";
import type { Activation, Machine } from "./machine";
import { isNamed, type Names } from "./names";
import { optionsOf, type Closure } from "./values";

/** The methods that are a library's operations, whatever they are called on. */
function methodsOf({ operations }: ClientLibrary): Names {
  return Object.values(operations)
    .join(" ")
    .replaceAll(/\S*\.|:\S*/g, "");
}

/** A root may also be a class in the namespace that is imported. */
function isBroughtIn(root: string, module: string): boolean {
  return isUnder(module, root) || root.slice(0, root.lastIndexOf(".")) === module;
}

/** What a file imports, and what those that it imports whole do, since one of them may hand it a client. */
function modulesNear(file: FileIr, { modules: { program } }: Machine): string[] {
  const named = file.imports
    .filter(({ local, member }) => local && !member)
    .flatMap(({ module }) => program.resolve(module, file));
  return [file, ...unique(named)].flatMap(({ imports }) => imports.map(({ module }) => module));
}

/** As in `import { prisma } from "../db"`. */
function isImportedClient(name: string | undefined, file: FileIr, { modules }: Machine): boolean {
  if (!name || !file.imports.some(({ local }) => local === name)) return false;
  return optionsOf(modules.variable(name, file).value).some((value) => value.kind === "handle" && value.library);
}

/** The fields, in a file's classes and their bases, whose type is one of the service's own clients. */
function clientFieldsIn(file: FileIr, { modules, types, hooks }: Machine): Set<string> {
  const asked = hooks.filter(({ isClient }) => isClient);
  const declared = asked.length > 0 ? [...modules.scopeOf(file).variables.values()] : [];
  const owners = declared.flatMap(({ value }) => (value.kind === "type" ? types.lineage(value) : []));
  const fields = owners.flatMap(({ definition, scope }) =>
    definition.fields.filter(({ type: written }) => {
      const type = written && types.resolve(written, scope);
      return type?.kind === "type" && asked.some((framework) => framework.isClient?.(type));
    }),
  );
  return new Set(fields.map(({ name }) => name));
}

function functionsIn(file: FileIr, { modules, types }: Machine): Closure[] {
  const values = [...modules.scopeOf(file).variables.values()].map(({ value }) => value);
  return values.flatMap((value) => {
    if (value.kind === "type" && value.file === file) return types.methodsOf(value, value);
    return value.kind === "closure" && value.function.file === file ? [value] : [];
  });
}

function bound(closure: Closure, { types }: Machine): Closure {
  const { owner, function: linked } = closure;
  if (!owner || linked.definition.role === "static" || linked.definition.role === "extension") return closure;
  if (owner.instances.length > 0) return { ...closure, self: owner.instances[0] ?? null };
  const [self = null] = optionsOf(types.instanceOf(owner));
  if (self?.kind === "object") self.ruledOutBy ??= owner.ruledOutBy ?? null;
  return { ...closure, self };
}

function allActivations({ functions }: Machine): Activation[] {
  return [...functions.activations.values()].flatMap((evaluations) => evaluations.values());
}

interface Pathless {
  entered: Activation[];
  /** Those, and all that was evaluated only for their sake. */
  evaluated: Set<Activation>;
}

/**
 * Evaluates the functions of shared files that call a known client, though no path to them was found. Whatever else
 * they declare, such as a route, is not taken to be the service's.
 */
export function enterPathless(paths: ReadonlySet<string>, machine: Machine): Pathless {
  if (paths.size === 0) return { entered: [], evaluated: new Set() };
  const earlier = new Set(allActivations(machine));
  const { clients } = machine.modules.program.ecosystem;
  const byModule = new Map<string, Names[]>();
  const methodsFrom = (module: string): Names[] =>
    remembered(byModule, module, () =>
      clients.filter(({ roots }) => roots.some((root) => isBroughtIn(root, module))).map(methodsOf),
    );
  // What a browser has too is a global, and needs no import.
  const builtIn = clients.filter(({ runsInBrowser }) => runsInBrowser).map(methodsOf);
  const libraries = unique(machine.outbound.flatMap(({ outbound }) => outbound?.handle.library ?? []));
  const traced = unique(libraries.map(methodsOf)).join(" ");
  const declared = [machine.triggers, machine.configuredCalls, machine.signals, machine.identities, machine.traits];
  const lengths = declared.map(({ length }) => length);

  const files = machine.modules.reachable().filter(({ path }) => paths.has(path));
  const entered = files.flatMap((file) => {
    const methods = [...builtIn, ...unique(modulesNear(file, machine)).flatMap(methodsFrom)].filter(Boolean);
    const fields = clientFieldsIn(file, machine);
    const isOperation = ({ callee }: CallExpression): boolean =>
      (fields.size > 0 &&
        dottedName(callee)
          .split(".")
          .some((name) => fields.has(name))) ||
      methods.some((names) => isNamed(names, lastName(callee))) ||
      (isNamed(traced, lastName(callee)) && isImportedClient(dottedName(callee).split(".")[0], file, machine));
    return functionsIn(file, machine).flatMap((closure) => {
      const { body } = closure.function.definition;
      if (machine.functions.activations.has(closure.function)) return [];
      if (!someNode(body ?? [], (node) => node.kind === "call" && isOperation(node))) return [];
      return machine.functions.enter(bound(closure, machine)) ?? [];
    });
  });
  for (const [position, facts] of declared.entries()) facts.splice(lengths[position] ?? 0);
  return { entered, evaluated: new Set(allActivations(machine).filter((activation) => !earlier.has(activation))) };
}
