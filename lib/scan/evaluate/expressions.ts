import type { Argument, Assignment, Expression } from "../ir/nodes";
import { cite, type Scope } from "./machine";
import { appendItem } from "./tables";
import { ABSENT, UNKNOWN, concatenate, elementOf, isVague, join, mapOptions, optionsOf, stringOf } from "./values";
import type { ObjectValue, Value } from "./values";
import { calculate } from "./arithmetic";
import { evaluateChoice, evaluateGuarded } from "./branches";
import { evaluateArguments, evaluateCall } from "./calls";
import { MAY_BE_ABSENT, MAY_BE_OTHER, WIDENED, hasDoubt } from "./doubt";
import { readMember } from "./members";
import { addressOf, assign, lookup } from "./variables";

export function evaluate(expression: Expression, scope: Scope): Value {
  const { machine } = scope.activation;
  switch (expression.kind) {
    case "literal":
      return { kind: "constant", value: expression.value };
    case "name":
      return lookup(expression.name, scope);
    case "member":
      return readMember(evaluate(expression.object, scope), expression.name, scope, machine.line);
    case "index":
      return readIndex(evaluate(expression.object, scope), evaluate(expression.index, scope), scope);
    case "call":
      return evaluateCall(expression, scope);
    case "assign":
      return evaluateAssignment(expression, scope);
    case "object":
      return evaluateObject(expression, scope);
    case "list":
      return evaluateList(expression.items, scope);
    case "template":
      return concatenate(expression.parts.map((part) => evaluate(part, scope)));
    case "binary":
      if (expression.operator === "&&") return evaluateGuarded(expression, scope);
      return calculate(
        expression.operator,
        evaluate(expression.left, scope),
        evaluate(expression.right, scope),
        machine,
      );
    case "unary":
      return evaluateUnary(expression.operator, expression.operand, scope);
    case "conditional":
      return evaluateChoice(expression, scope);
    case "cast":
      return evaluateCast(expression, scope);
    case "function":
      return machine.functions.closure(expression, scope);
    case "module":
      return machine.modules.import(expression.specifier, scope.activation.function.file);
    case "block":
      return machine.execute(expression.body, scope);
    case "opaque":
      for (const part of expression.parts) evaluate(part, scope);
      return UNKNOWN;
  }
}

/** Of a list too long to keep, such as a registry of plug-ins, an assertion to an interface finds those that have it. */
function evaluateCast({ value: written, type }: Extract<Expression, { kind: "cast" }>, scope: Scope): Value {
  const { types, language } = scope.activation.machine;
  const value = evaluate(written, scope);
  const declared = language.structuralInterfaces && hasDoubt(value, WIDENED) ? types.valueOf(type, scope) : UNKNOWN;
  return isVague(declared) ? types.refine(value, type, scope) : declared;
}

function evaluateList(written: readonly Expression[], scope: Scope): Value {
  const items: Value[] = [];
  for (const item of written) {
    if (item.kind !== "unary" || item.operator !== "...") items.push(evaluate(item, scope));
    else {
      const spread = optionsOf(evaluate(item.operand, scope));
      for (const each of spread.flatMap((list) => (list.kind === "list" ? list.items : list))) appendItem(items, each);
    }
  }
  return { kind: "list", items };
}

function readIndex(indexed: Value, index: Value, scope: Scope): Value {
  const { line, settings, modules } = scope.activation.machine;
  const object = (indexed.kind === "module" && index.kind !== "constant" && modules.wholeOf(indexed)) || indexed;
  // `profiles[environment]` is the profile that the deployment names.
  const isChosen = object.kind === "object" && optionsOf(index).some(({ kind }) => kind === "setting");
  const chosen = isChosen ? settings.render(index).find(({ given }) => given.length > 0)?.text : undefined;
  if (isChosen && chosen !== undefined && object.fields.has(chosen)) return readMember(object, chosen, scope, line);
  return mapOptions(index, (key) => {
    const name = stringOf(key);
    const position = key.kind === "constant" && typeof key.value === "number" ? key.value : undefined;
    if (object.kind === "list" && position !== undefined) return object.items[position] ?? UNKNOWN;
    if (name !== undefined) return readMember(object, name, scope, line);
    return object.kind === "handle" && object.library ? object : elementOf(object);
  });
}

function evaluateUnary(operator: string, operand: Expression, scope: Scope): Value {
  if (operator === "&") return addressOf(operand, scope);
  const value = evaluate(operand, scope);
  if (operator === "*") return mapOptions(value, (option) => pointedAt(option, scope));
  if (operator === "-" && value.kind === "constant") return { kind: "constant", value: -Number(value.value) };
  return operator === "await" || operator === "try" || operator === "<-" ? value : UNKNOWN;
}

/** A client is copied, so that `client := *http.DefaultClient` can be changed without changing the first. */
function pointedAt(value: Value, { activation: { machine } }: Scope): Value {
  if (value.kind === "pointer") return value.read();
  return value.kind === "handle" && value.library ? machine.handles.derive(value) : value;
}

function evaluateAssignment(
  { target, value: source, declares, type, operator, line }: Assignment,
  scope: Scope,
): Value {
  const { machine } = scope.activation;
  if (!source && target.kind === "name" && declares) {
    scope.variables.set(target.name, { value: ABSENT, type });
    return ABSENT;
  }
  let value = source ? evaluate(source, scope) : UNKNOWN;
  if (operator) {
    const before = evaluate(target, scope);
    // A counter that changes has no one value, and its first is the one that tells how many tries there are.
    if (before.kind === "constant" && typeof before.value === "number") return UNKNOWN;
    value = calculate(operator, before, value, machine);
  }
  if (type && isVague(value)) value = machine.types.refine(value, type, scope);
  assign(target, value, scope, declares ?? false, line);
  const variable = declares && type && target.kind === "name" && scope.variables.get(target.name);
  if (variable) variable.type = type;
  return value;
}

function evaluateObject(
  { entries, type: typeName, line }: Extract<Expression, { kind: "object" }>,
  scope: Scope,
): Value {
  const { machine } = scope.activation;
  const type = typeName ? machine.types.resolve(typeName, scope) : UNKNOWN;
  if (type.kind === "handle") {
    const handle = machine.handles.call(type, evaluateArguments(entries, scope), cite(scope, line));
    machine.handles.noteBuilt(handle);
    for (const hooks of machine.hooks) hooks.built?.(handle);
    return handle;
  }
  if (type.kind === "type" && type.definition.interface) return ABSENT;
  const object = type.kind === "type" ? machine.types.allocate(type) : machine.newObject(null);
  object.written = { file: scope.activation.function.file.path, entries };
  entries.forEach((entry, position) => addEntry(object, entry, position, scope));
  return object;
}

function addEntry(object: ObjectValue, entry: Argument, position: number, scope: Scope): void {
  const { machine } = scope.activation;
  machine.line = entry.line ?? machine.line;
  const value = evaluate(entry.value, scope);
  if (!entry.spread) {
    const key = entry.key && evaluate(entry.key, scope);
    const computed = key?.doubt ? undefined : stringOf(key);
    const name = entry.name ?? computed ?? object.type?.definition.fields[position]?.name ?? `*${position}`;
    const isMethod = entry.value.kind === "function" && value.kind === "closure" && !value.self;
    if (isMethod) value.self = object;
    object.fields.set(name, value);
    return;
  }
  const sources = optionsOf(value);
  const mayBeNothing = hasDoubt(value, MAY_BE_ABSENT | MAY_BE_OTHER);
  // Any one of several objects may be the one that is spread, or none of them.
  const earlier = sources.length > 1 || mayBeNothing ? new Map(object.fields) : undefined;
  for (const source of sources) spreadInto(object, source);
  if (!earlier) return;
  const objects = sources.filter((source) => source.kind === "object");
  for (const name of new Set(objects.flatMap(({ fields }) => [...fields.keys()]))) {
    const before = earlier.get(name) ?? ABSENT;
    const spread = objects.map(({ fields }) => fields.get(name) ?? before);
    object.fields.set(name, join(mayBeNothing || objects.length < sources.length ? [...spread, before] : spread));
  }
}

export function spreadInto(object: ObjectValue, source: Value): void {
  if (source.kind === "object") {
    for (const [name, field] of source.fields) object.fields.set(name, field);
    object.open ||= source.open;
    object.base ??= source.base;
  } else if (source.kind === "settings" || source.kind === "module") object.base = source;
  else if (source.kind !== "constant") object.open = true;
}
