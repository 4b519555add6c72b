import { closuresIn } from "../../evaluate/callbacks";
import type { Framework } from "../../evaluate/framework";
import type { Invocation } from "../../evaluate/machine";
import { isVague } from "../../evaluate/values";
import type { Slot } from "../../ir/nodes";
import { lastName } from "../../ir/walk";

const LENDS = /^(?:[gG]et|computeIfAbsent|getIfPresent|getUnchecked|borrowObject|GetOrAdd|Invoke)$/;

/** The parameter or field that a call is made on, or that is itself called. */
function holderOf({ expression: { callee }, name, scope }: Invocation): Slot | undefined {
  if (callee.kind === "member" && !LENDS.test(name)) return undefined;
  const held = callee.kind === "member" ? lastName(callee.object) : name;
  const { function: linked, owner } = scope.activation;
  const isHolder = (slot: Slot): boolean => slot.name === held;
  return linked.definition.parameters.find(isHolder) ?? owner?.definition.fields.find(isHolder);
}

/** A pool, cache, reference or factory that is declared to hold clients gives one: `Map<String, OkHttpClient>`. */
export const holders: Framework = (analysis) => ({
  call(invocation) {
    const { receiver, arguments: given, scope } = invocation;
    const written = holderOf(invocation)?.type?.arguments?.at(-1);
    const isFilled = receiver?.kind === "object" && receiver.fields.size > 0;
    const type = written && !isFilled && analysis.types.resolve(written, scope);
    if (!type || type.kind !== "handle" || !type.library || (receiver?.kind === "handle" && receiver.library))
      return undefined;
    const [make] = closuresIn([...given, ...((receiver?.kind === "handle" && receiver.call?.arguments) || [])], 0);
    const made = make && analysis.callBack(make, [], invocation);
    return made && !isVague(made) ? made : analysis.handles.declared(type);
  },
});
