import type { Expression } from "../ir/nodes";
import type { Place, Scope, Variable } from "./domain";
import { ABSENT, UNKNOWN, isEmpty, optionsOf, stringOf, union, type Value } from "./values";
import { declaredMember, readMember, readStatic, writeMember } from "./members";
import { store } from "./paths";
import { valueOfVariable } from "./writers";

export function localVariable(name: string, scope: Scope): { variable: Variable; home: Scope } | undefined {
  for (let home = scope; home.parent; home = home.parent) {
    const variable = home.variables.get(name);
    if (variable) return { variable, home };
  }
  return undefined;
}

export function localPlace(name: string, scope: Scope): (Place & { holder: Variable }) | undefined {
  const local = localVariable(name, scope);
  if (!local) return undefined;
  const { variable, home } = local;
  return { holder: variable, name, since: home.path?.firstId ?? 0, isLocal: home.activation === scope.activation };
}

export function lookup(name: string, scope: Scope): Value {
  const { machine, self, function: linked } = scope.activation;
  const local = localVariable(name, scope)?.variable;
  if (local) return local.type && isEmpty(local.value) ? machine.types.valueOf(local.type, scope) : local.value;
  if (name === "this" || name === "super") return self ?? UNKNOWN;
  const member = machine.language.implicitThis && implicitMember(name, scope);
  if (member) return member;
  const variable = machine.modules.variable(name, linked.file);
  if (!isEmpty(variable.value)) return variable.value;
  const { namespace } = linked.file;
  const siblings = namespace === undefined ? undefined : machine.modules.program.namespaces.get(namespace);
  return valueOfVariable(variable, name, siblings ?? [linked.file], scope);
}

function implicitMember(name: string, scope: Scope): Value | undefined {
  const { self, owner } = scope.activation;
  const member = self?.kind === "object" ? declaredMember(self, name, scope) : owner && readStatic(owner, name, scope);
  // Inside `Money`, `Money.zero()` names the type and not its constructor.
  return member?.kind === "closure" && member.function.definition.role === "constructor"
    ? undefined
    : (member ?? undefined);
}

export function assign(
  target: Expression,
  value: Value,
  scope: Scope,
  declares: boolean,
  line = scope.activation.function.definition.line,
): void {
  const { machine } = scope.activation;
  switch (target.kind) {
    case "name":
      if (declares) scope.variables.set(target.name, { value });
      else assignName(target.name, value, scope, line);
      return;
    case "member":
      return writeMember(machine.evaluate(target.object, scope), target.name, value, scope, line);
    case "index": {
      const key = stringOf(machine.evaluate(target.index, scope)) ?? "*";
      return writeMember(machine.evaluate(target.object, scope), key, value, scope, line);
    }
    case "unary":
      for (const pointer of optionsOf(machine.evaluate(target.operand, scope))) {
        if (pointer.kind === "pointer") pointer.write(value);
      }
      return;
    case "list":
      return target.items.forEach((item, position) => assign(item, itemAt(value, position), scope, declares, line));
    case "object":
      for (const entry of target.entries) {
        const part = entry.name === undefined ? value : readMember(value, entry.name, scope, line);
        assign(entry.value, part, scope, declares, line);
      }
      return;
    case "binary":
      return assign(target.left, union([value, machine.evaluate(target.right, scope)]), scope, declares, line);
    default:
      return;
  }
}

/** A library's several results are one handle, which stands for the first of them. */
function itemAt(value: Value, position: number): Value {
  const itemOf = (option: Value): Value =>
    option.kind === "list" ? (option.items[position] ?? UNKNOWN) : position === 0 ? option : UNKNOWN;
  // Where a function gives a result or an error, the empty result beside an error is not used.
  return value.kind === "union" ? union(value.options.map(itemOf)) : itemOf(value);
}

function assignName(name: string, value: Value, scope: Scope, line: number): void {
  const { activation } = scope;
  const { machine, self, owner } = activation;
  const local = localPlace(name, scope);
  if (local) return store(local, value, scope);
  if (machine.language.implicitThis && owner) {
    const slot = machine.types.field(owner, name)?.slot;
    if (slot) return writeMember(slot.static || !self ? owner : self, name, value, scope, line);
  }
  const home = activation.scope ?? scope;
  const outer = home.parent ? machine.modules.assignable(name, activation.function.file) : home.variables.get(name);
  const holder = outer ?? { value: ABSENT };
  if (!outer) home.variables.set(name, holder);
  // At a file's top level, its variables are the locals.
  store({ holder, name, since: 0, isLocal: !outer || !home.parent }, value, scope);
}

/** `&variable`. An object needs no pointer, since it is shared anyway. */
export function addressOf(target: Expression, scope: Scope): Value {
  const { machine } = scope.activation;
  if (target.kind === "assign") {
    assign(target.target, ABSENT, scope, true);
    return addressOf(target.target, scope);
  }
  const value = machine.evaluate(target, scope);
  const isPlace = target.kind === "name" || target.kind === "member";
  if (!isPlace || value.kind === "object" || (value.kind === "handle" && value.call)) return value;
  let current: Value = value;
  const write = (written: Value): void => {
    current = written;
    assign(target, written, scope, false);
  };
  return { kind: "pointer", read: () => current, write };
}
