import type { Slot } from "../ir/nodes";
import { MAY_BE_ABSENT, hasDoubt, present } from "./doubt";
import type { Scope } from "./machine";
import { ABSENT, UNKNOWN, argumentAt, isAbsent, isVague, join, type ArgumentValue, type Value } from "./values";

function argumentFor(parameter: Slot, position: number, values: ArgumentValue[], missing: Value, scope: Scope): Value {
  const { machine } = scope.activation;
  if (parameter.keywords) {
    const { parameters } = scope.activation.function.definition;
    const keywords = machine.newObject(null);
    keywords.open = missing === UNKNOWN;
    for (const { name, value } of values)
      if (name && !parameters.some((other) => other.name === name)) keywords.fields.set(name, value);
    return keywords;
  }
  if (parameter.rest) {
    const rest = values.filter(({ name }) => name === undefined).slice(position);
    return rest.length === 0 && missing === UNKNOWN ? UNKNOWN : { kind: "list", items: rest.map(({ value }) => value) };
  }
  const value = argumentAt(values, position, parameter.name);
  if (!isAbsent(value)) {
    if (parameter.value && hasDoubt(value, MAY_BE_ABSENT) && value.kind !== "unknown")
      return join([present(value), machine.evaluate(parameter.value, scope)]);
    return parameter.type && isVague(value) ? machine.types.refine(value, parameter.type, scope) : value;
  }
  if (missing === UNKNOWN) return machine.inject(parameter, scope, scope.activation.owner);
  return parameter.value ? machine.evaluate(parameter.value, scope) : ABSENT;
}

/** Gives a function's parameters their arguments. Where `missing` is unknown, those that have none are injected. */
export function bindParameters(values: ArgumentValue[], missing: Value, scope: Scope): void {
  const { machine, function: linked } = scope.activation;
  linked.definition.parameters.forEach((parameter, position) => {
    const value = argumentFor(parameter, position, values, missing, scope);
    scope.variables.set(parameter.name, { value });
    if (parameter.pattern) machine.assign(parameter.pattern, value, scope, true);
  });
}
