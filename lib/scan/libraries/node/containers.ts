import type { Framework } from "../../evaluate/framework";
import type { Invocation } from "../../evaluate/machine";
import { argumentAt, isVague, type Value } from "../../evaluate/values";
import { lastName } from "../../ir/walk";

const LOOK_UP = /^(?:resolve|get|getAsync|make)$/;
const CONTAINER = /(?:container|scope|injector|moduleRef|^app)_?$/i;

/**
 * A look-up in a dependency container, whoever wrote the container: `container.resolve<Orders>("orders")` or
 * `Container.get(Orders)`. What was registered is seldom followed, but the type that is asked for says as much.
 */
export const containers: Framework = ({ types }) => {
  const lookUp = ({ name, expression, arguments: given, scope }: Invocation): Value | undefined => {
    if (!LOOK_UP.test(name) || expression.callee.kind !== "member") return undefined;
    if (!CONTAINER.test(lastName(expression.callee.object))) return undefined;
    const token = argumentAt(given, 0);
    const [written] = expression.typeArguments ?? [];
    const found = token.kind === "type" ? types.instanceOf(token) : written && types.valueOf(written, scope);
    return found && !isVague(found) ? found : undefined;
  };
  return { call: lookUp, callOwn: (_, invocation) => lookUp(invocation) };
};
