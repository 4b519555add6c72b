import { closuresIn } from "../../evaluate/callbacks";
import { enabledBy } from "../../evaluate/framework";
import { select } from "../../evaluate/select";
import { UNKNOWN, stringOf } from "../../evaluate/values";
import { joinPaths } from "../common/routes";

const REGISTERS = /\/huma\.(?:Register|Get|Post|Put|Patch|Delete)$/;

/** `huma.Register(api, operation, handler)`, and its short forms such as `huma.Get(api, path, handler)`. */
export const huma = enabledBy(["github.com/danielgtaylor/huma"], (analysis) => ({
  call({ callee, name, arguments: given, citation }) {
    if (callee.kind !== "handle" || !REGISTERS.test(callee.path)) return undefined;
    const registration = analysis.handles.call(callee, given, citation);
    const path = analysis.settings.describe(select(registration, ["(1).Path", "(1)"])?.value ?? UNKNOWN);
    const method = select(registration, ["(1).Method"])?.value;
    const verb = method?.kind === "handle" ? method.name.replace("Method", "") : (stringOf(method) ?? name);
    const handlers = closuresIn(given.slice(2, 3), 0);
    analysis.emit("trigger", { kind: "route", name: `${verb.toUpperCase()} ${joinPaths(path)}`, citation, handlers });
    return UNKNOWN;
  },
}));
