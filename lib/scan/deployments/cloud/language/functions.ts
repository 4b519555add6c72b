import type { Citation } from "@/lib/model/citation";
import { stayWithin } from "../../../budgets";
import { Value } from "../../../documents/value";
import { isKnown, unknownFrom } from "./unknowns";

type Result = Value | Value["content"];
/** Undefined means that the result cannot be told. */
type Implementation = (...operands: Value[]) => Result;

/** A function that needs each of its operands to be known. */
function strict(work: Implementation): Implementation {
  return (...operands) => (operands.every(isKnown) ? work(...operands) : undefined);
}

function onText(work: (...texts: string[]) => Result): Implementation {
  return strict((...operands) => work(...operands.map(({ text }) => text ?? "")));
}

function onNumbers(work: (left: number, right: number) => Result): Implementation {
  return onText((left, right) => work(Number(left), Number(right)));
}

const same: Implementation = (value) => value;
const sizeOf = (value: Value): number => value.items.length + value.entries.length + (value.text?.length ?? 0);
const interpolate: Implementation = (...parts) => parts.map(({ text }) => text ?? "").join("");
const merge: Implementation = (...parts) => {
  if (parts.some(({ isList }) => isList)) return parts.flatMap((part) => part.oneOrMany);
  return parts.some(({ isMap }) => isMap) ? new Map(parts.flatMap(({ entries }) => entries)) : undefined;
};
const equals = strict((left, right) =>
  typeof left.content === "object" && left.exists && right.exists
    ? undefined
    : left.text === right.text && left.exists === right.exists,
);
const firstGiven: Implementation = (...values) =>
  values.find((value) => value.exists && value.text !== "") ?? values.at(-1);

/** One operand can decide `&&` and `||` while the others are unknown. */
function logic(decisive: boolean): Implementation {
  return (...operands) => {
    if (operands.some((operand) => isKnown(operand) && operand.isTrue === decisive)) return decisive;
    return operands.every(isKnown) ? !decisive : undefined;
  };
}

const format: Implementation = (pattern, ...values) => {
  let next = 0;
  return pattern.text?.replace(
    /\{(\d+)\}|%[sdv]/g,
    (_, index: string | undefined) => values[index ? Number(index) : next++]?.text ?? "",
  );
};

/** By lower-case name. Terraform's, Bicep's and ARM's names for one function stand side by side. */
const FUNCTIONS: [string, Implementation][] = [
  ["interpolate", interpolate],
  ["list createarray", (...items) => items],
  ["concat", (...parts) => (parts.some(({ isList }) => isList) ? merge : interpolate)(...parts)],
  ["union merge", merge],
  ["flatten", strict((list) => list.items.flatMap((item) => item.oneOrMany))],
  ["toset", strict((list) => new Map(list.items.map((item) => [item.text ?? "", item])))],
  ["any tomap tolist tostring tonumber tobool string int bool sensitive nonsensitive trim trimspace", same],
  [
    "createobject",
    (...pairs) =>
      new Map(
        pairs.flatMap((key, index) => (index % 2 === 0 ? [[key.text ?? "", pairs[index + 1] ?? key] as const] : [])),
      ),
  ],
  [
    "items",
    strict((map) =>
      map.entries.map(([key, value]) =>
        value.holding(
          new Map([
            ["key", value.holding(key)],
            ["value", value],
          ]),
        ),
      ),
    ),
  ],
  ["keys objectkeys", strict((map) => map.entries.map(([key, value]) => value.holding(key)))],
  ["values", strict((map) => map.entries.map(([, value]) => value))],
  ["first one", (list) => (list.isList ? list.get(0) : undefined)],
  ["lookup tryget", strict((map, key, fallback) => map.get(key.text ?? "").or(fallback ?? map.holding(null)))],
  ["?? coalesce try", firstGiven],
  [
    "range",
    strict((start, count) => {
      if (count?.integer == null) return undefined;
      stayWithin("sequence", count.integer);
      return Array.from({ length: count.integer }, (_, index) => count.holding(Number(start.text) + index));
    }),
  ],
  ["length", strict(sizeOf)],
  // A value that comes from a resource is there, whatever it is.
  ["empty", (value) => (isKnown(value) ? sizeOf(value) === 0 : /\uE000#/.test(value.text ?? "") ? false : undefined)],
  [
    "contains",
    strict(
      (holder, part) =>
        holder.text?.includes(part.text ?? "") ??
        (holder.texts.includes(part.text ?? "") || holder.get(part.text ?? "").exists),
    ),
  ],
  ["format", format],
  [
    "join",
    (first, second) =>
      first.isList
        ? first.texts.join(second.text ?? "")
        : second.isList
          ? second.texts.join(first.text ?? "")
          : undefined,
  ],
  ["lower tolower", (value) => value.text?.toLowerCase()],
  ["upper toupper", onText((text) => text.toUpperCase())],
  [
    "replace",
    onText((text, old, replacement) =>
      old.startsWith("/") && old.length > 1 ? undefined : text.split(old).join(replacement),
    ),
  ],
  ["startswith", onText((text, prefix) => text.startsWith(prefix))],
  ["== equals", equals],
  ["!=", (left, right) => negated(equals(left, right))],
  ["=~", onText((left, right) => left.toLowerCase() === right.toLowerCase())],
  ["not", strict((value) => !value.isTrue)],
  ["&& and", logic(false)],
  ["|| or", logic(true)],
  ["negate", onNumbers((value) => -value)],
  ["+ add", onNumbers((left, right) => left + right)],
  ["- sub", onNumbers((left, right) => left - right)],
  ["* mul", onNumbers((left, right) => left * right)],
  ["> greater", onNumbers((left, right) => left > right)],
  ["< less", onNumbers((left, right) => left < right)],
  [">=", onNumbers((left, right) => left >= right)],
  ["<=", onNumbers((left, right) => left <= right)],
  ["readenvironmentvariable", (_, fallback) => fallback],
];

const BY_NAME = new Map(
  FUNCTIONS.flatMap(([names, implementation]) => names.split(" ").map((name) => [name, implementation])),
);

function negated(result: Result): Result {
  return result === undefined ? undefined : !result;
}

/** A function that is not known here, or that is given too few operands, gives an unknown value. */
export function applyFunction(name: string, operands: Value[], citation: Citation): Value {
  const implementation = BY_NAME.get(name.toLowerCase());
  const result = implementation && attempt(() => implementation(...operands));
  if (result === undefined) return unknownFrom(name, operands, citation);
  return result instanceof Value ? result : new Value(result, citation);
}

function attempt(work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    if (error instanceof TypeError) return undefined;
    throw error;
  }
}
