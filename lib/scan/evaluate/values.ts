import { BUDGETS } from "../budgets";
import type { ArgumentValue, Doubt, TypeValue, Value } from "./domain";
import { CERTAIN, MAY_BE_ABSENT, MAY_BE_OTHER, WIDENED, addDoubt, doubtOf, withDoubt } from "./doubt";

export type { ArgumentValue, Closure, Handle, ObjectValue, Protection, TypeValue, Value } from "./domain";

export const UNKNOWN: Value = { kind: "unknown" };
export const ABSENT: Value = { kind: "constant", value: null };

export function constant(value: string | number | boolean | null): Value {
  return { kind: "constant", value };
}

export function isAbsent(value: Value): boolean {
  return value.kind === "constant" && value.value === null;
}

export function isEmpty(value: Value): boolean {
  return value.kind === "unknown" || isAbsent(value);
}

/** Whether a declared type would tell more than this value does. */
export function isVague(value: Value): boolean {
  if (value.kind !== "handle") return value.kind === "unknown";
  return value.resultOf !== null || (!value.library && !value.policy);
}

export function optionsOf(value: Value): readonly Value[] {
  return value.kind === "union" ? value.options : [value];
}

/** Where paths meet: any one of the values, with the doubt of each. One that is absent or unknown becomes doubt. */
export function join(values: readonly Value[]): Value {
  const [first] = values;
  if (first && values.length === 1) return first;
  return merge(
    values,
    values.reduce((doubt, value) => doubt | doubtOf(value), CERTAIN),
  );
}

/**
 * Values that stand in for each other, such as a setting and its default. One that is absent or unknown is only a
 * source that gave nothing, so the whole may be absent only if each of the others may be.
 */
export function union(values: readonly Value[]): Value {
  let inAny = CERTAIN;
  let inAll: Doubt | undefined;
  for (const value of values) {
    if (isEmpty(value)) continue;
    inAny |= doubtOf(value);
    inAll = (inAll ?? MAY_BE_ABSENT) & doubtOf(value);
  }
  return merge(values, (inAny & ~MAY_BE_ABSENT) | (inAll ?? CERTAIN));
}

function merge(values: readonly Value[], doubt: Doubt): Value {
  const options: Value[] = [];
  let isUnknown = values.length === 0;
  let widened = CERTAIN;
  for (const value of values) {
    for (const doubted of optionsOf(value)) {
      if (doubted.kind === "unknown") isUnknown = true;
      if (isEmpty(doubted)) continue;
      const option = withDoubt(doubted, CERTAIN);
      if (options.some((known) => isSame(known, option))) continue;
      const hasRoom =
        options.length < BUDGETS.alternatives.limit || (options.length < BUDGETS.handlers.limit && isHandler(option));
      if (hasRoom) options.push(option);
      else widened = WIDENED | MAY_BE_OTHER;
    }
  }
  const [first] = options;
  // Unlike an address, a decision is worthless once something else may be in its place.
  if (isUnknown && first?.kind === "decision") return UNKNOWN;
  if (options.length > 1) return { kind: "union", options, doubt: doubt | widened };
  return withDoubt(first ?? (isUnknown ? UNKNOWN : ABSENT), doubt);
}

/** A row of a dispatch table: a top-level function, or a top-level object that holds functions. */
function isHandler(value: Value): boolean {
  if (value.kind === "closure") return value.scope.activation.scope?.parent === null && value.owner === null;
  if (value.kind !== "object" || value.type) return false;
  for (const field of value.fields.values()) if (field.kind === "closure") return isHandler(field);
  return false;
}

function isSame(left: Value, right: Value): boolean {
  if (left.kind === "constant" && right.kind === "constant") return left.value === right.value;
  if (left.kind === "decision" && right.kind === "decision") return left.holds === right.holds;
  if (left.kind === "setting" && right.kind === "setting") return left.name === right.name;
  if (left.kind === "duration" && right.kind === "duration") {
    return left.milliseconds === right.milliseconds && left.setting === right.setting;
  }
  if (left.kind === "context" && right.kind === "context") return left.deadline === right.deadline;
  if (left.kind === "text" && right.kind === "text") return left.parts === right.parts;
  if (left.kind === "closure" && right.kind === "closure") {
    return left.function === right.function && left.self === right.self && left.scope === right.scope;
  }
  return left === right;
}

export function mapOptions(value: Value, map: (option: Value) => Value): Value {
  return value.kind === "union" ? addDoubt(join(value.options.map(map)), doubtOf(value) & WIDENED) : map(value);
}

export function concatenate(values: readonly Value[]): Value {
  const parts = values.flatMap((value) => (value.kind === "text" ? value.parts : [value]));
  if (parts.every((part) => part.kind === "constant")) return constant(parts.map((part) => part.value ?? "").join(""));
  if (parts.every((part) => part.kind === "unknown")) return UNKNOWN;
  const { limit } = BUDGETS.textParts;
  return { kind: "text", parts: parts.length > limit ? [...parts.slice(0, limit), UNKNOWN] : parts };
}

export function stringOf(value: Value | undefined): string | undefined {
  return value?.kind === "constant" && typeof value.value === "string" ? value.value : undefined;
}

/** An argument by position, or by name where the language allows that. */
export function argumentAt(values: readonly ArgumentValue[], position: number, name?: string): Value {
  let index = 0;
  for (const argument of values) {
    if (argument.name === undefined ? index++ === position : argument.name === name) return argument.value;
  }
  return ABSENT;
}

/** One of the things that a collection holds. */
export function elementOf(value: Value): Value {
  return mapOptions(value, (option) => {
    if (option.kind === "list") return join(option.items);
    if (option.kind === "object" && !option.type) return join([...option.fields.values()]);
    return option.kind === "handle" && option.library ? option : UNKNOWN;
  });
}

/** A class itself, or the class of an instance. */
export function typeOf(value: Value | null): TypeValue | null {
  return value?.kind === "type" ? value : value?.kind === "object" ? value.type : null;
}
