import { analysisOf } from "../../evaluate/analysis";
import { closuresIn } from "../../evaluate/callbacks";
import type { Framework } from "../../evaluate/framework";
import type { Invocation } from "../../evaluate/machine";
import { isVague, type Value } from "../../evaluate/values";
import type { Slot } from "../../ir/nodes";
import { lastName } from "../../ir/walk";

const LENDS = /^(?:[gG]et|computeIfAbsent|getIfPresent|getUnchecked|borrowObject|GetOrAdd|Invoke)$/;
const TYPE_PARAMETER = /^(?:[A-Z]|T[A-Z]\w+)$/;

/** The client that is the last type argument of the parameter or field which a call is made on, or which is called. */
function clientHeld({ expression: { callee }, name, scope }: Invocation): Value | undefined {
  const { types, handles } = analysisOf(scope);
  const { function: linked, owner } = scope.activation;
  const held = callee.kind === "member" ? lastName(callee.object) : name;
  const isHolder = (slot: Slot): boolean => slot.name === held;
  const holder = linked.definition.parameters.find(isHolder) ?? owner?.definition.fields.find(isHolder);
  const written = holder?.type?.arguments?.at(-1);
  const type = written && types.resolve(written, scope);
  return type?.kind === "handle" && type.library ? handles.declared(type) : undefined;
}

/** A pool, cache, reference or factory that is declared to hold clients gives one: `Map<String, OkHttpClient>`. */
export const holders: Framework = (analysis) => ({
  call(invocation) {
    const { receiver, name, arguments: given } = invocation;
    const isFollowed =
      receiver?.kind === "object" ? receiver.fields.size > 0 : receiver?.kind === "handle" && receiver.library;
    const client = !isFollowed && (!receiver || LENDS.test(name)) && clientHeld(invocation);
    if (!client) return undefined;
    const [make] = closuresIn([...given, ...((receiver?.kind === "handle" && receiver.call?.arguments) || [])], 0);
    const made = make && analysis.callBack(make, [], invocation);
    return made && !isVague(made) ? made : client;
  },
  callOwn(method, invocation) {
    const { returns, body } = method.function.definition;
    const result = returns?.name.endsWith("Task") ? returns.arguments?.[0] : returns;
    const client = body && result && TYPE_PARAMETER.test(result.name) && clientHeld(invocation);
    if (!client) return undefined;
    const made = analysis.functions.invoke(method, invocation.arguments, invocation, "direct");
    return isVague(made) ? client : made;
  },
});
