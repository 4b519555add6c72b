import { enabledBy } from "../../evaluate/framework";
import { UNKNOWN, argumentAt, type Value } from "../../evaluate/values";
import { lastName } from "../../ir/walk";
import { containerOf } from "./container";
import { freshCall, instanceOf, ownTypeArgument, typeArguments } from "./helpers";

/** Autofac's registrations, which say what to make and then, in later calls, what it stands for. */
export const autofac = enabledBy(["Autofac"], (analysis) => {
  const container = containerOf(analysis);
  const makers = new Map<Value | null, () => Value>();

  return {
    call(invocation) {
      const { name, receiver, arguments: given } = invocation;
      const registered = makers.get(receiver);
      if (receiver && registered) {
        for (const type of name === "As" ? typeArguments(invocation) : []) container.register(type, registered);
        return receiver;
      }
      if (
        !/^Register(?:Type|Instance)?$/.test(name) ||
        receiver?.kind !== "handle" ||
        !receiver.path.includes("ContainerBuilder")
      )
        return undefined;
      const [first, own] = [argumentAt(given, 0), ownTypeArgument(invocation, 0)];
      const make = (): Value => {
        if (first.kind === "closure") return analysis.functions.resultOf(first);
        return name === "RegisterInstance" ? first : own ? instanceOf(own, analysis) : UNKNOWN;
      };
      const registration = freshCall(name, { ...invocation, arguments: [] });
      makers.set(registration, make);
      // With no type named, a factory registers what it makes.
      const result = first.kind === "closure" && first.function.definition.body?.at(-1);
      const made =
        result &&
        result.kind === "return" &&
        result.value?.kind === "call" &&
        result.value.constructs &&
        lastName(result.value.callee);
      for (const type of made ? [{ name: made }] : typeArguments(invocation)) container.register(type, make);
      return registration;
    },
  };
});
