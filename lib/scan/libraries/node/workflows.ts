import type { Framework } from "../../evaluate/framework";
import type { Invocation } from "../../evaluate/machine";
import { UNKNOWN, argumentAt, type Closure, type Value } from "../../evaluate/values";

const DEFINER = /^(?:create|define)(?:Step|Workflow|Saga|Activity)$/;
const STARTS = /^(?:run\w*|execute|invoke)$/;

/**
 * `createStep("reserve", work)` and its like, from a library or the service's own. An engine keeps the function in
 * tables that cannot be followed, so the definition is taken to run it when it is called or started.
 */
export const workflows: Framework = (analysis) => {
  const defined = new WeakSet<Value>();
  const definitionOf = (work: Closure): Value => {
    const run = (invocation: Invocation): Value => {
      analysis.callBack(work, [argumentAt(invocation.arguments, 0)], invocation);
      return UNKNOWN;
    };
    const definition: Value = { kind: "native", run };
    defined.add(definition);
    return definition;
  };
  const define = ({ name, arguments: given }: Invocation): Value | undefined => {
    const work = DEFINER.test(name) ? argumentAt(given, 1) : undefined;
    return work?.kind === "closure" ? definitionOf(work) : undefined;
  };
  return {
    callOwn: (_, invocation) => define(invocation),
    call(invocation) {
      const { receiver, name } = invocation;
      const isStarted = receiver?.kind === "native" && defined.has(receiver) && STARTS.test(name);
      return isStarted ? receiver.run(invocation) : define(invocation);
    },
  };
};
