import { remembered } from "@/lib/model/collections";
import { enabledBy } from "../../evaluate/framework";
import type { Invocation } from "../../evaluate/machine";
import { select } from "../../evaluate/select";
import { UNKNOWN, argumentAt, optionsOf, stringOf, typeOf, type Closure, type Value } from "../../evaluate/values";
import { classesOf, derivesFrom, handlerOf } from "../common/classes";
import { itemsOf } from "../common/values";
import { decoratorsNamed, keyword } from "./values";

/** The signal that each of the ORM's writes sends afterwards. Bulk writes send none. */
const SENT_AFTER = new Map([
  ["save", "post_save"],
  ["create", "post_save"],
  ["get_or_create", "post_save"],
  ["update_or_create", "post_save"],
  ["delete", "post_delete"],
]);

/** Django's signals, whose receivers run inside the call that sends one or saves a model. */
export const djangoSignals = enabledBy(["django"], (analysis) => {
  const pending = decoratorsNamed(/^receiver$/, analysis);
  /** By the signal itself, or by a model signal's name and its sender's. */
  const receivers = new Map<Value | string, Closure[]>();
  let saving: Invocation["expression"] | null = null;

  const connect = (signal: Value, sender: Value, receiver: Closure): void => {
    if (signal.kind !== "handle") return;
    const model = typeOf(sender)?.definition.name ?? stringOf(sender)?.split(".").at(-1);
    const key = signal.call ? signal : model && `${signal.name} ${model}`;
    const known = key ? remembered(receivers, key, () => []) : [];
    if (!known.some((other) => other.function === receiver.function)) known.push(receiver);
  };
  const deliver = (key: Value | string, invocation: Invocation, given: Invocation["arguments"]): void => {
    for (const receiver of receivers.get(key) ?? []) analysis.functions.invoke(receiver, given, invocation, "callback");
  };
  const write = (signal: string, invocation: Invocation): Value | undefined => {
    const { callee, receiver, expression } = invocation;
    if (callee.kind !== "handle" || callee.library?.name !== "Django ORM" || saving === expression) return undefined;
    saving = expression;
    const result = analysis.apply(invocation);
    saving = null;
    const queried = result.kind === "handle" ? select(result, [".subject"])?.value : undefined;
    const model = typeOf(receiver)?.definition.name ?? stringOf(queried);
    deliver(`${signal} ${model}`, invocation, [
      { value: UNKNOWN },
      { name: "instance", value: receiver?.kind === "object" ? receiver : result },
    ]);
    return result;
  };

  return {
    call(invocation) {
      const { callee, receiver, name: method, arguments: given } = invocation;
      const signal = SENT_AFTER.get(method);
      if (signal) return receivers.size > 0 ? write(signal, invocation) : undefined;
      if (!receiver || callee.kind !== "handle" || !/^django\.(?:dispatch|db\.models\.signals)\./.test(callee.path))
        return undefined;
      const first = argumentAt(given, 0, "receiver");
      if (method === "connect" && first.kind === "closure") connect(receiver, argumentAt(given, 1, "sender"), first);
      else if (method === "send") deliver(receiver, invocation, given);
      else return undefined;
      return UNKNOWN;
    },
    discover() {
      for (const { closure, handle } of pending()) {
        const given = handle.call?.arguments ?? [];
        const signals = argumentAt(given, 0, "signal");
        for (const signal of [...optionsOf(signals), ...itemsOf(signals)])
          connect(signal, keyword(given, "sender"), closure);
      }
      for (const type of classesOf(analysis).filter((each) => derivesFrom(each, "AppConfig", analysis))) {
        const ready = handlerOf(type, ["ready"], analysis);
        if (ready) analysis.functions.enter(ready);
      }
    },
  };
});
