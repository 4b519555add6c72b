import type { Step } from "./machine";
import { optionsOf, type Closure, type Handle, type Value } from "./values";

/** The method that a callback object is told of a failure by. */
const ON_FAILURE = /^(?:onFailure|onError|onException|failed)$/;
/** Their second function is for a failure. */
const TAKES_PAIR = /^(?:addCallback|subscribe)$/;
/** Their one function is given a result and an error. */
const TAKES_BOTH = /^(?:whenComplete(?:Async)?|send)$/;

/** The methods of an anonymous class are its constructor's arguments. */
function methodsOf(callback: Value): Value[] {
  if (callback.kind === "handle") return callback.call?.arguments.map(({ value }) => value) ?? [];
  if (callback.kind !== "object" || !callback.type) return [callback];
  return callback.type.scope.activation.machine.types.methodsOf(callback.type, callback);
}

function failureCallbackIn({ name, call }: Handle): Closure | undefined {
  const given = (call?.arguments ?? []).flatMap(({ value }) => optionsOf(value));
  const methods = given.flatMap(methodsOf).filter((value) => value.kind === "closure");
  const named = methods.find((method) => ON_FAILURE.test(method.function.definition.name));
  if (named) return named;
  const functions = given.filter((value) => value.kind === "closure");
  if (TAKES_PAIR.test(name)) return functions[1];
  return functions.find((each) => TAKES_BOTH.test(name) && each.function.definition.parameters.length === 2);
}

/** The function that hears of the failure of a call which nothing waits for. The error is its last parameter. */
export function failureCallbackOf({ outbound }: Step): Closure | undefined {
  const calls = outbound ? [outbound.handle, ...(outbound.handle.attachments ?? [])] : [];
  return calls.map(failureCallbackIn).find(Boolean);
}
