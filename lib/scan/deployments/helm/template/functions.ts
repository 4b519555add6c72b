import { stringify } from "yaml";
import { uniqueBy } from "@/lib/model/collections";
import { stayWithin } from "../../../budgets";
import { parseYaml } from "../../../documents/yaml";
import {
  bounded,
  type Data,
  dataOf,
  dictionary,
  entriesOf,
  fieldOf,
  isDictionary,
  isTruthy,
  listOf,
  type Method,
  numberOf,
  overlaid,
  textOf,
} from "./data";
import { satisfiesRange } from "./semver";
import { TEXT_FUNCTIONS } from "./text-functions";

const toJson = (data: Data = null): string => JSON.stringify(bounded(data)) ?? "null";
const toYaml: Method = (data) =>
  stringify(JSON.parse(toJson(data)), { lineWidth: 0, indentSeq: false, sortMapEntries: true }).trimEnd();
const fromYaml: Method = (text) => dataOf(parseYaml(textOf(text), (line) => ({ file: "", line }))[0]) ?? dictionary();
const isEqual = (left: Data | undefined, right: Data | undefined): boolean =>
  left === right || toJson(left) === toJson(right);
const integer: Method = (value) => Math.trunc(numberOf(value));

function arithmetic(combine: (left: number, right: number) => number): Method {
  return (...values) => values.map(numberOf).reduce((left, right) => combine(left, right));
}

function ordering(holds: (sign: number) => boolean): Method {
  return (left, right) =>
    holds(
      typeof left === "string" && typeof right === "string"
        ? Number(left > right) - Number(left < right)
        : numberOf(left) - numberOf(right),
    );
}

export function sequence(start: number, end: number, step = 1): number[] {
  const length = Math.max(0, Math.ceil((end - start) / step)) || 0;
  stayWithin("sequence", length);
  return Array.from({ length }, (_, index) => start + index * step);
}

/** Sprig merges into its first argument, and charts rely on that. */
function merging(overwrites: boolean): Method {
  return (target = null, ...sources) => {
    const merged = sources
      .map(bounded)
      .reduce(
        (result, source) =>
          overwrites ? overlaid(result, source ?? dictionary()) : overlaid(source, result ?? dictionary()),
        bounded(target),
      );
    return isDictionary(target) ? Object.assign(target, merged) : merged;
  };
}

function kindOf(data: Data | undefined): string {
  if (data === null || data === undefined) return "invalid";
  if (typeof data === "object") return Array.isArray(data) ? "slice" : "map";
  return { string: "string", boolean: "bool" }[typeof data as string] ?? "float64";
}

function typeOf(data: Data | undefined): string {
  return { slice: "[]interface {}", map: "map[string]interface {}", invalid: "<nil>" }[kindOf(data)] ?? kindOf(data);
}

const LOGIC: Record<string, Method> = {
  not: (value) => !isTruthy(value),
  empty: (value) => !isTruthy(value),
  eq: (first, ...others) => others.some((other) => isEqual(first, other)),
  ne: (left, right) => !isEqual(left, right),
  deepEqual: isEqual,
  lt: ordering((sign) => sign < 0),
  le: ordering((sign) => sign <= 0),
  gt: ordering((sign) => sign > 0),
  ge: ordering((sign) => sign >= 0),
  default: (fallback = null, value = null) => (isTruthy(value) ? value : fallback),
  coalesce: (...values) => values.find(isTruthy) ?? null,
  ternary: (whenTrue = null, whenFalse = null, condition) => (isTruthy(condition) ? whenTrue : whenFalse),
  all: (...values) => values.every(isTruthy),
  any: (...values) => values.some(isTruthy),
  // Whoever installs the chart must give the value, so it is one from outside the source.
  required: (_, value = null) => (value === null || value === "" ? "${required}" : value),
  kindOf,
  typeOf,
  kindIs: (kind, value) => kindOf(value) === kind,
  typeIs: (type, value) => typeOf(value) === type,
  typeIsLike: (type, value) => typeOf(value) === type,
  semverCompare: (range, version) => satisfiesRange(textOf(range), textOf(version)),
  lookup: () => dictionary(),
  // Helmfile reads the environment of whoever runs it.
  env: () => "",
  requiredEnv: () => "${required}",
};

const NUMBERS: Record<string, Method> = {
  int: integer,
  int64: integer,
  atoi: integer,
  float64: numberOf,
  add: arithmetic((left, right) => left + right),
  add1: (value) => numberOf(value) + 1,
  sub: arithmetic((left, right) => left - right),
  mul: arithmetic((left, right) => left * right),
  mulf: arithmetic((left, right) => left * right),
  div: arithmetic((left, right) => Math.trunc(left / right)),
  divf: arithmetic((left, right) => left / right),
  mod: arithmetic((left, right) => left % right),
  max: arithmetic(Math.max),
  min: arithmetic(Math.min),
  floor: (value) => Math.floor(numberOf(value)),
  ceil: (value) => Math.ceil(numberOf(value)),
  until: (end) => sequence(0, numberOf(end)),
  untilStep: (start, end, step) => sequence(numberOf(start), numberOf(end), numberOf(step)),
};

const COLLECTIONS: Record<string, Method> = {
  list: (...items) => items,
  tuple: (...items) => items,
  dict: (...pairs) =>
    dictionary(sequence(0, pairs.length, 2).map((index) => [textOf(pairs[index]), pairs[index + 1] ?? null])),
  len: (value) => (isDictionary(value) ? entriesOf(value) : Array.isArray(value) ? value : textOf(value)).length,
  index: (collection = null, ...keys) => keys.reduce((parent, key) => fieldOf(parent, key), collection),
  get: (map, key) => fieldOf(map, key) ?? "",
  dig: (...values) =>
    values.slice(0, -2).reduce((parent, key) => fieldOf(parent, key), values.at(-1) ?? null) ?? values.at(-2) ?? null,
  hasKey: (map, key) => isDictionary(map) && Object.hasOwn(map, textOf(key)),
  set: (map = null, key, value = null) =>
    isDictionary(map) ? Object.assign(map, dictionary([[textOf(key), value]])) : map,
  unset(map = null, key) {
    if (isDictionary(map)) delete map[textOf(key)];
    return map;
  },
  keys: (...maps) => maps.flatMap(entriesOf).map(([key]) => key),
  values: (map) => entriesOf(map).map(([, value]) => value),
  pick: (map, ...keys) => dictionary(entriesOf(map).filter(([key]) => keys.includes(key))),
  omit: (map, ...keys) => dictionary(entriesOf(map).filter(([key]) => !keys.includes(key))),
  pluck: (key, ...maps) => maps.map((map) => fieldOf(map, key)).filter((value) => value !== null),
  merge: merging(false),
  mergeOverwrite: merging(true),
  deepCopy: (value = null) => overlaid(null, bounded(value)),
  first: (list) => listOf(list)[0] ?? null,
  last: (list) => listOf(list).at(-1) ?? null,
  rest: (list) => listOf(list).slice(1),
  initial: (list) => listOf(list).slice(0, -1),
  slice: (list, start, end) =>
    (Array.isArray(list) ? list : textOf(list)).slice(numberOf(start), end === undefined ? undefined : numberOf(end)),
  append: (list, item = null) => [...listOf(list), item],
  prepend: (list, item = null) => [item, ...listOf(list)],
  concat: (...lists) => lists.flatMap(listOf),
  reverse: (list) => listOf(list).toReversed(),
  compact: (list) => listOf(list).filter(isTruthy),
  uniq: (list) => uniqueBy(listOf(list), toJson),
  without: (list, ...items) => listOf(list).filter((item) => !items.includes(item)),
  has: (item, list) => listOf(list).some((other) => isEqual(item, other)),
  sortAlpha: (list) => listOf(list).map(textOf).sort(),
  toYaml,
  toYamlPretty: toYaml,
  toJson,
  toRawJson: toJson,
  toPrettyJson: toJson,
  fromYaml,
  fromYamlArray: fromYaml,
  fromJson: fromYaml,
  fromJsonArray: fromYaml,
};

const FUNCTIONS = new Map(Object.entries({ ...LOGIC, ...NUMBERS, ...COLLECTIONS, ...TEXT_FUNCTIONS }));

/** Sprig's `mustX` differs from `x` only in how it reports an error. */
export function functionNamed(name: string): Method | undefined {
  return FUNCTIONS.get(name.replace(/^must([A-Z])/, (_, initial: string) => initial.toLowerCase()));
}
