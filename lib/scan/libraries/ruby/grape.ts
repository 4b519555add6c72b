import { enabledBy } from "../../evaluate/framework";
import { UNKNOWN, typeOf, type TypeValue } from "../../evaluate/values";
import { joinPaths } from "../common/routes";
import { blockOf, inherits, positionalWords } from "./helpers";

const VERB = /^(?:get|post|put|patch|delete|head)$/;
const GROUP = /^(?:namespace|resources?|group|segment|route_param)$/;

/** Grape's routes. A path is relative to where its class is mounted, which is not read. */
export const grape = enabledBy(["grape"], (analysis) => {
  const groups: { path: string; api: TypeValue }[] = [];

  return {
    call(invocation) {
      const { name, receiver, citation } = invocation;
      const block = blockOf(invocation);
      const api = receiver ? typeOf(receiver) : groups.at(-1)?.api;
      if (!block || !api || !(VERB.test(name) || GROUP.test(name)) || !inherits(api, /^Grape\.API/, analysis))
        return undefined;
      const [word = ""] = positionalWords(invocation);
      const path = joinPaths(groups.at(-1)?.path, name === "route_param" ? `:${word}` : word);
      if (VERB.test(name)) {
        const handler = { ...block, owner: api, self: analysis.types.instanceOf(api) };
        analysis.emit("trigger", {
          kind: "route",
          name: `${name.toUpperCase()} ${path}`,
          citation,
          handlers: [handler],
        });
      } else {
        groups.push({ path, api });
        analysis.callBack(block, [], invocation);
        groups.pop();
      }
      return UNKNOWN;
    },
  };
});
