import type { Analysis } from "../../evaluate/analysis";
import type { Framework } from "../../evaluate/framework";
import { UNKNOWN, mapOptions, union, type Closure, type Value } from "../../evaluate/values";
import { derivesFrom } from "../common/classes";

const TAKES_WORK =
  /^(?:submit\w*|execute\w*|supplyAsync|runAsync|schedule\w*|Thread|call|add(?:Callback|Listener)|registerSynchronization)$/;
const WORK_TYPES = "Runnable Callable Supplier TimerTask *Callback TransactionSynchronization*";
const WORK_METHOD = /^(?:run|call|get|doIn\w+|doWith\w+|on[A-Z]\w+|after(?:Commit|Completion)|beforeCommit)$/;

/** The methods by which a library runs an object that stands for a piece of work. */
function workIn(value: Value, bases: string, analysis: Analysis): Closure[] {
  const { types } = analysis;
  if (value.kind !== "object" || !value.type || !derivesFrom(value.type, bases, analysis)) return [];
  const { type } = value;
  const written = types.lineage(type).flatMap(({ definition }) => definition.methods);
  const names = new Set(written.flatMap(({ name, body }) => (body && WORK_METHOD.test(name) ? name : [])));
  return [...(names.has("run") ? ["run"] : names)].flatMap((name) => types.method(type, name, value) ?? []);
}

/** A `Runnable`, a `Callable` or a callback that has a class of its own counts as the lambda that it could have been. */
export const callbackObjects: Framework = (analysis) => ({
  call(invocation) {
    const { name, receiver, arguments: given } = invocation;
    const [thread] = name === "start" && receiver ? workIn(receiver, "Thread", analysis) : [];
    if (thread) {
      analysis.callBack(thread, [], invocation, "detached");
      return UNKNOWN;
    }
    if (!TAKES_WORK.test(name)) return undefined;
    let hasWork = false;
    const asFunction = (value: Value): Value => {
      const methods = workIn(value, WORK_TYPES, analysis);
      hasWork ||= methods.length > 0;
      return methods.length > 0 ? union(methods) : value;
    };
    const lambdas = given.map((argument) => ({ ...argument, value: mapOptions(argument.value, asFunction) }));
    return hasWork ? analysis.apply({ ...invocation, arguments: lambdas }) : undefined;
  },
});
