import type { LinkedFunction } from "../ir/linked-program";
import type { FileIr, FunctionDefinition } from "../ir/nodes";
import { lastName, walk } from "../ir/walk";
import { couldReachClient } from "./evaluations";
import type { Scope, Variable } from "./machine";
import { ABSENT, UNKNOWN, isEmpty, type Closure, type ObjectValue, type TypeValue, type Value } from "./values";

const assignedNames = new WeakMap<FunctionDefinition, Set<string>>();

/** The variables and `.fields` that a function assigns without declaring them. */
export function assignedBy(definition: FunctionDefinition): ReadonlySet<string> {
  const known = assignedNames.get(definition);
  if (known) return known;
  const names = new Set<string>();
  walk(definition.body ?? [], (node) => {
    if (node.kind !== "assign" || node.declares) return;
    for (const target of node.target.kind === "list" ? node.target.items : [node.target]) {
      names.add(target.kind === "member" ? `.${target.name}` : lastName(target));
    }
  });
  assignedNames.set(definition, names);
  return names;
}

function runWriters(candidates: readonly Closure[], name: string, scope: Scope): void {
  const { functions } = scope.activation.machine;
  for (const closure of candidates) {
    const { definition } = closure.function;
    if (definition.role !== "constructor" && assignedBy(definition).has(name)) functions.enter(closure);
  }
}

const searched = new WeakSet<Variable>();

/**
 * A top-level variable's value. One that start-up left empty is set by a function that no known code calls first, so
 * that function is evaluated now.
 */
export function valueOfVariable(variable: Variable, name: string, files: readonly FileIr[], scope: Scope): Value {
  if (!isEmpty(variable.value)) return variable.value;
  const { machine } = scope.activation;
  const homes = files.map((file) => machine.modules.scopeOf(file));
  const home = homes.find(({ variables }) => variables.get(name) === variable) ?? scope;
  if (machine.started && !searched.has(variable)) {
    searched.add(variable);
    const values = [...home.variables.values()].map(({ value }) => value);
    runWriters(
      values.filter((value) => value.kind === "closure"),
      name,
      scope,
    );
  }
  return isEmpty(variable.value) && variable.type ? machine.types.valueOf(variable.type, home) : variable.value;
}

/** Methods that were evaluated for a field that held only data, which is no sign that the service runs them. */
export const dataWriters = new WeakSet<LinkedFunction>();

const searchedFields = new WeakMap<TypeValue, Set<string>>();

/** The same for a field, which a method such as `connect` may set. */
export function runFieldWriters(object: ObjectValue, name: string, scope: Scope): Value {
  const { machine } = scope.activation;
  const done = object.type && (searchedFields.get(object.type) ?? new Set());
  if (machine.started && object.type && done && !done.has(name)) {
    searchedFields.set(object.type, done.add(name));
    const mayWrite = (definition: FunctionDefinition): boolean =>
      assignedBy(definition).has(name) || assignedBy(definition).has(`.${name}`);
    const methods = machine.types
      .lineage(object.type)
      .flatMap((type) => machine.types.methodsOf(type, object, mayWrite));
    runWriters(methods, machine.language.implicitThis ? name : `.${name}`, scope);
    if (machine.language.implicitThis) runWriters(methods, `.${name}`, scope);
    if (!couldReachClient(object.fields.get(name) ?? ABSENT))
      for (const method of methods) dataWriters.add(method.function);
  }
  return object.fields.get(name) ?? (object.open ? UNKNOWN : ABSENT);
}
