import type { Framework } from "../../evaluate/framework";
import type { Invocation } from "../../evaluate/machine";
import { ABSENT, UNKNOWN, argumentAt, type ObjectValue, type TypeValue, type Value } from "../../evaluate/values";
import type { FunctionDefinition } from "../../ir/nodes";
import { typeNote } from "./annotations";

/** A functional interface has one method to call, under any name, beside these. */
const COMBINES_FUNCTIONS =
  /^(?:andThen|compose|negate|and|or|reversed|then[A-Z]\w*|toString|equals|hashCode|getClass)$/;
/** An `Optional` or a provider is held as what it holds. */
const UNWRAPS = /^(?:get|getObject|getIfAvailable|getIfUnique|orElse|orElseGet|orElseThrow)$/;

/** The constructor that Lombok's builder calls, where that has the annotation and not its class. */
function builtThrough({ definition }: TypeValue): FunctionDefinition | undefined {
  return definition.methods.find(
    ({ role, annotations }) => role === "constructor" && annotations?.some(({ name }) => name === "Builder"),
  );
}

/** What Java does without its being written: accessors of records and Lombok, `this(...)`, anonymous classes and lambdas. */
export const objects: Framework = (analysis) => {
  const { types } = analysis;
  const hasField = (type: TypeValue, name: string): boolean =>
    types.lineage(type).some(({ definition }) => definition.fields.some((field) => field.name === name));

  /** Lombok's builder is held as the object that it builds. */
  const underConstruction = new WeakSet<ObjectValue>();
  const build = (object: ObjectValue, invocation: Invocation): Value => {
    const { name, arguments: given } = invocation;
    if (name !== "build") {
      object.fields.set(name, argumentAt(given, 0));
      return object;
    }
    underConstruction.delete(object);
    const parameters = object.type && builtThrough(object.type)?.parameters;
    if (!object.type || !parameters) return object;
    const values = parameters.map((parameter) => ({ value: object.fields.get(parameter.name) ?? ABSENT }));
    return types.construct(object.type, { ...invocation, arguments: values });
  };

  const unwrap = (object: ObjectValue, type: TypeValue, invocation: Invocation): Value | undefined => {
    const { name, arguments: given, callee } = invocation;
    const isInherited = callee.kind === "handle" && callee.library !== null;
    if (isInherited || types.method(type, name, object)) return undefined;
    if (/^if(?:Present|Available)/.test(name)) return analysis.callBack(argumentAt(given, 0), [object], invocation);
    return UNWRAPS.test(name) && (name !== "get" || given.length === 0) ? object : undefined;
  };

  const access = (object: ObjectValue, type: TypeValue, invocation: Invocation): Value | undefined => {
    const { name, scope, arguments: given } = invocation;
    // A field hides the method of the same name from the evaluator, but not from Java.
    const hidden = hasField(type, name) && types.method(type, name, object, given.length);
    if (hidden) return analysis.apply({ ...invocation, callee: hidden });
    const field = hasField(type, name)
      ? name
      : name.replace(/^(?:get|is|set)([A-Z])/, (_, initial: string) => initial.toLowerCase());
    if (!hasField(type, field)) return invocation.receiver ? unwrap(object, type, invocation) : undefined;
    if (given.length === 0) return analysis.member(object, field, scope);
    if (name.startsWith("set") && !object.open) object.fields.set(field, argumentAt(given, 0));
    return name.startsWith("set") ? UNKNOWN : undefined;
  };

  return {
    call(invocation) {
      const { receiver, name, scope, expression } = invocation;
      const { self, owner } = scope.activation;
      if (receiver?.kind === "closure") {
        return COMBINES_FUNCTIONS.test(name)
          ? receiver
          : analysis.apply({ ...invocation, callee: receiver, receiver: null });
      }
      if (
        name === "builder" &&
        receiver?.kind === "type" &&
        (typeNote(receiver, "Builder SuperBuilder") ?? builtThrough(receiver))
      ) {
        const built = analysis.newObject(receiver);
        underConstruction.add(built);
        return built;
      }
      if (receiver?.kind === "object" && underConstruction.has(receiver)) return build(receiver, invocation);
      if (name === "this" && self?.kind === "object" && owner) {
        types.initialize(self, owner, invocation);
        return UNKNOWN;
      }
      const object = expression.callee.kind === "name" && !expression.constructs ? self : receiver;
      return object?.kind === "object" && object.type ? access(object, object.type, invocation) : undefined;
    },
    constructed(object, invocation) {
      for (const { name, value } of invocation?.arguments ?? []) {
        if (name === undefined || value.kind !== "closure") continue;
        object.fields.set(name, value);
        analysis.functions.escaped.add(value.function);
      }
    },
  };
};
