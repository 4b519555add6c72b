import { remembered } from "@/lib/model/collections";
import type { Invocation, Machine } from "./machine";
import { isEmpty, type Closure, type ObjectValue, type Value } from "./values";

const prototypes = new WeakMap<Closure, ObjectValue>();

export function prototypeOf(constructor: Closure, machine: Machine): ObjectValue {
  return remembered(prototypes, constructor, () => machine.newObject(null));
}

/** `new` on a plain function, as JavaScript made classes before it had them. */
export function constructWith(constructor: Closure, invocation: Invocation): Value {
  const { machine } = invocation.scope.activation;
  const self = machine.newObject(null);
  // A field of its own keeps it from sharing the evaluation that built another object.
  self.fields.set("(identity)", { kind: "constant", value: self.id });
  for (const [name, value] of prototypeOf(constructor, machine).fields) {
    self.fields.set(name, value.kind === "closure" ? { ...value, self } : value);
  }

  const returned = machine.functions.invoke({ ...constructor, self }, invocation.arguments, invocation, "direct");
  return isEmpty(returned) ? self : returned;
}
