import { stayWithin } from "../../../budgets";
import type { Value } from "../../../documents/value";

/** Maps have no prototype, so that a template reaches nothing but its own data. */
export type Dictionary = { [key: string]: Data };
export type Data = string | number | boolean | null | Data[] | Dictionary | Method;
export type Method = (...values: Data[]) => Data;

export function dictionary(entries: Iterable<readonly [string, Data]> = []): Dictionary {
  const result: Dictionary = Object.create(null);
  for (const [key, value] of entries) result[key] = value;
  return result;
}

export function isDictionary(data: Data | undefined): data is Dictionary {
  return typeof data === "object" && data !== null && !Array.isArray(data);
}

/** Sorted, as Go ranges over a map. */
export function entriesOf(data: Data | undefined): [string, Data][] {
  return isDictionary(data)
    ? Object.keys(data)
        .sort()
        .map((key) => [key, data[key] ?? null])
    : [];
}

export function listOf(data: Data | undefined): Data[] {
  return Array.isArray(data) ? data : [];
}

export function fieldOf(data: Data | undefined, key: Data | undefined): Data {
  if (Array.isArray(data)) return data[Number(key)] ?? null;
  return isDictionary(data) && Object.hasOwn(data, textOf(key)) ? (data[textOf(key)] ?? null) : null;
}

export function isTruthy(data: Data | undefined): boolean {
  if (Array.isArray(data)) return data.length > 0;
  return isDictionary(data) ? Object.keys(data).length > 0 : Boolean(data);
}

/** As Go prints it, except that Helm prints nothing for a missing value. */
export function textOf(data: Data | undefined): string {
  if (typeof data !== "object" || data === null) return typeof data === "function" ? "" : String(data ?? "");
  const parts = Array.isArray(bounded(data))
    ? listOf(data).map(textOf)
    : entriesOf(data).map(([key, value]) => `${key}:${textOf(value)}`);
  return `${Array.isArray(data) ? "" : "map"}[${parts.join(" ")}]`;
}

export function numberOf(data: Data | undefined): number {
  return typeof data === "object" ? 0 : Number(data) || 0;
}

/** Throws unless the data is small enough to walk. A loop can build shared or circular data that is vast. */
export function bounded(data: Data): Data {
  const pending = [data];
  for (let size = 0, next = pending.pop(); next !== undefined; next = pending.pop()) {
    size += typeof next === "string" ? next.length + 10 : 10;
    stayWithin("templateText", size);
    if (typeof next === "object" && next !== null) for (const child of Object.values(next)) pending.push(child);
  }
  return data;
}

export function dataOf(value: Value | undefined): Data {
  if (value?.isMap) return dictionary(value.entries.map(([key, child]) => [key, dataOf(child)]));
  return value?.isList ? value.items.map(dataOf) : ((value?.content ?? null) as Data);
}

/** Later maps win, at every depth. Lists are replaced. */
export function overlaid(base: Data | undefined, override: Data): Data {
  if (!isDictionary(override)) return override;
  const changed = entriesOf(override).map(([key, value]) => [key, overlaid(fieldOf(base, key), value)] as const);
  return dictionary([...entriesOf(base), ...changed]);
}
