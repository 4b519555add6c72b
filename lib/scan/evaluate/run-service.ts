import type { LinkedFunction } from "../ir/linked-program";
import type { Activation, Machine, Trigger } from "./machine";
import { enterPathless } from "./pathless";
import { optionsOf, type Closure } from "./values";
import { dataWriters } from "./writers";

/** Where evaluation began. */
export interface Roots {
  /** Top levels and main functions. */
  startup: Activation[];
  triggered: Map<Trigger, Activation[]>;
  /** Functions that nothing was seen to call. */
  uncalled: Activation[];
  /** The same in shared code, which any of the services that are built from it may call. */
  pathless: Activation[];
}

/** Evaluates a service in the order that it runs: start-up, then its entry points, then whatever is left. */
export function runService(machine: Machine, sharedPaths: ReadonlySet<string>): Roots {
  const roots: Roots = { startup: [], triggered: new Map(), uncalled: [], pathless: [] };

  for (const file of machine.files) machine.modules.run(file);
  const mains = mainFunctions(machine).flatMap((closure) => machine.functions.enter(closure) ?? []);
  machine.started = true;
  for (const hooks of machine.hooks) hooks.discover?.();

  const runTriggers = (): void => {
    for (let next = roots.triggered.size; next < machine.triggers.length; next++) {
      const trigger = machine.triggers[next];
      const enter = (handler: Closure): Activation | [] => machine.functions.enter(handler, trigger?.arguments) ?? [];
      if (trigger) roots.triggered.set(trigger, trigger.handlers.flatMap(enter));
    }
  };
  runTriggers();
  for (const closure of remainingFunctions(machine)) {
    if (machine.functions.activations.has(closure.function)) continue;
    machine.functions.enter(closure);
    runTriggers();
  }

  const pathless = enterPathless(sharedPaths, machine);
  roots.pathless = pathless.entered;

  for (const hooks of machine.hooks) hooks.finish?.();
  runTriggers();

  machine.functions.reportSpent();
  machine.types.reportSpent();
  roots.startup = [...machine.modules.loadedScopes().map(({ activation }) => activation), ...mains];
  const entered = new Set([...mains, ...[...roots.triggered.values()].flat()]);
  for (const activation of uncalledActivations(machine, entered, pathless.evaluated)) {
    const { function: linked } = activation;
    if (machine.modules.owns(linked.file) || !dataWriters.has(linked)) roots.uncalled.push(activation);
    else if (sharedPaths.has(linked.file.path)) roots.pathless.push(activation);
  }
  return withoutDisowned(roots, machine);
}

function withoutDisowned({ startup, triggered, uncalled, pathless }: Roots, { hooks }: Machine): Roots {
  const isOwn = (root: Trigger | Activation): boolean => !hooks.some((framework) => framework.disowns?.(root));
  return {
    startup: startup.filter(isOwn),
    triggered: new Map([...triggered].filter(([trigger]) => isOwn(trigger))),
    uncalled: uncalled.filter(isOwn),
    pathless,
  };
}

function mainFunctions(machine: Machine): Closure[] {
  const names = machine.language.mainFunctions ?? [];
  if (names.length === 0) return [];
  const ownTypes = machine.types.all().filter(({ file }) => machine.modules.owns(file));
  const methods = ownTypes.flatMap((type) => machine.types.methodsOf(type, type));
  const statics = methods.filter((method) => method.function.definition.role === "static");
  const functions = [...machine.functions.closures.values()].filter(
    ({ function: linked }) => !linked.parent && machine.modules.owns(linked.file),
  );
  return names.flatMap((name) =>
    [...functions, ...statics].filter((closure) => closure.function.definition.name === name),
  );
}

/** Functions come before methods, since they often build the objects that the methods belong to. */
function* remainingFunctions(machine: Machine): Generator<Closure> {
  const { closures, escaped, activations } = machine.functions;
  const isWanted = (linked: LinkedFunction): boolean => machine.modules.owns(linked.file) || escaped.has(linked);
  function* functions(): Generator<Closure> {
    for (const [linked, closure] of closures) if (isWanted(linked) && linked.definition.body) yield closure;
  }
  yield* functions();
  for (const type of machine.types.all()) {
    if (!machine.modules.owns(type.file)) continue;
    for (const method of machine.types.methodsOf(type, type)) {
      const { body, role } = method.function.definition;
      if (!body || activations.has(method.function)) continue;
      if (role === "static" || role === "extension") yield method;
      else {
        const [self] = type.instances.length > 0 ? type.instances : optionsOf(machine.types.instanceOf(type));
        yield { ...method, self: self ?? null };
      }
    }
  }
  yield* functions();
}

/** An evaluation without arguments is kept only when the function turned out to have no caller at all. */
function uncalledActivations(
  machine: Machine,
  entered: ReadonlySet<Activation>,
  pathless: ReadonlySet<Activation>,
): Activation[] {
  return [...machine.functions.activations.values()].flatMap((evaluations) => {
    const activations = evaluations.values().filter((activation) => !pathless.has(activation));
    const isCalled = (activation: Activation): boolean =>
      entered.has(activation) ||
      activation.callers.some(({ from }) => !pathless.has(from) && !isWithin(from.function, activation.function));
    return activations.some(isCalled) ? [] : activations;
  });
}

function isWithin(inner: LinkedFunction | null, outer: LinkedFunction): boolean {
  return inner !== null && (inner === outer || isWithin(inner.parent, outer));
}
