import type { Analysis } from "../../evaluate/analysis";
import { enabledBy } from "../../evaluate/framework";
import type { Invocation } from "../../evaluate/machine";
import { UNKNOWN, argumentAt, isAbsent, type ObjectValue, type TypeValue, type Value } from "../../evaluate/values";
import { derivesFrom } from "../common/classes";
import { pathOf } from "../common/values";

/** The serializer that a generic view names, if it is the service's own. */
export function serializerOf(view: TypeValue, analysis: Analysis): TypeValue | undefined {
  const declared = analysis.member(view, "serializer_class", view.scope);
  return declared.kind === "type" ? declared : undefined;
}

/** One that was given a record updates it. */
function savingMethodOf({ base }: ObjectValue, { scope }: Invocation): string {
  const given = base?.kind === "handle" ? (base.call?.arguments ?? []) : [];
  const hasRecord =
    !isAbsent(argumentAt(given, 0, "instance")) || scope.activation.function.definition.name === "perform_update";
  return hasRecord ? "update" : "create";
}

/** The REST framework's serializers, whose `is_valid` and `save` call methods that the service writes. */
export const restSerializers = enabledBy(["rest_framework"], (analysis) => {
  const { types, functions } = analysis;
  const run = (serializer: ObjectValue, type: TypeValue, name: string, invocation: Invocation): Value | undefined => {
    const method = types.method(type, name, serializer);
    const given = method?.function.definition.parameters.map(() => ({ value: UNKNOWN })) ?? [];
    return method && functions.invoke(method, given, invocation, "direct");
  };

  return {
    inject({ name }, _, owner) {
      const type = name === "serializer" && owner ? serializerOf(owner, analysis) : undefined;
      const savesItself = type && ["create", "update"].some((method) => types.method(type, method, type));
      return savesItself ? types.construct(type, null) : undefined;
    },
    call(invocation) {
      const { name, receiver, scope } = invocation;
      // `super().create()` is the write that `save` would have made.
      if (receiver && /ModelSerializer\.(?:create|update)$/.test(pathOf(invocation)))
        return analysis.apply({ ...invocation, name: "save", callee: analysis.member(receiver, "save", scope) });
      if (receiver?.kind !== "object" || !receiver.type) return undefined;
      if (name === "get_serializer") {
        const type = serializerOf(receiver.type, analysis);
        return type && types.construct(type, { ...invocation, name: type.definition.name, receiver: null });
      }
      if ((name !== "save" && name !== "is_valid") || !derivesFrom(receiver.type, "*Serializer", analysis))
        return undefined;
      if (name === "save") return run(receiver, receiver.type, savingMethodOf(receiver, invocation), invocation);
      for (const method of types.methodsOf(receiver.type, receiver, (each) => each.name.startsWith("validate_")))
        run(receiver, receiver.type, method.function.definition.name, invocation);
      return run(receiver, receiver.type, "validate", invocation);
    },
  };
});
