import { chainFrom } from "@/lib/model/collections";
import { type Analysis, analysisOf } from "../../evaluate/analysis";
import type { Closure, Handle, Invocation, ObjectValue, TypeValue, Value } from "../../evaluate/domain";
import { optionsOf, UNKNOWN } from "../../evaluate/values";

export function fieldOf(object: Value | undefined, key: string): Value {
  return (object?.kind === "object" && object.fields.get(key)) || UNKNOWN;
}

/** The items of each list that a value may be. */
export function itemsOf(value: Value): Value[] {
  return optionsOf(value).flatMap((option) => (option.kind === "list" ? option.items : []));
}

/** The library path of what is called. It is empty for the service's own code. */
export function pathOf({ callee }: Pick<Invocation, "callee">): string {
  return callee.kind === "handle" ? callee.path : "";
}

/** The steps that led to a handle, the first one first. */
export function chainOf(handle: Handle | null): Handle[] {
  return chainFrom(handle, ({ parent }) => parent).reverse();
}

/** A method of an instance of one of the service's own classes. */
export function methodOn(value: Value, name: string): Closure | undefined {
  if (value.kind !== "object" || !value.type) return undefined;
  return analysisOf(value.type.scope).types.method(value.type, name, value);
}

/** An object that may have more fields than are known. */
export function openObject(analysis: Analysis, type: TypeValue | null = null): ObjectValue {
  return Object.assign(analysis.newObject(type), { open: true });
}
