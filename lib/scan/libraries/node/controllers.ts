import type { Analysis } from "../../evaluate/analysis";
import type { Framework } from "../../evaluate/framework";
import { isNamed } from "../../evaluate/names";
import { argumentAt, type Closure } from "../../evaluate/values";
import { addAnnotatedTriggers } from "../common/annotated";
import { handlerOf } from "../common/classes";

const METHODS = ["Get", "Post", "Put", "Patch", "Delete", "Head", "Options"];
const PREFIX = { annotations: "*Controller controller Route", name: ["(0).path", "(0)"] };
const LOOKS_UP = /(?:[cC]ontainer|ModuleRef|NestFactory\.create\w*)\.(?:get|resolve)$/;

/** What NestJS's `@UseGuards` runs first, on the class and then on the method. */
function guardsOf({ function: { owner, definition }, scope }: Closure, analysis: Analysis): Closure[] {
  return [...(owner?.annotations ?? []), ...(definition.annotations ?? [])]
    .filter(({ name }) => name === "UseGuards")
    .flatMap((annotation) => analysis.annotation(annotation, scope).call?.arguments ?? [])
    .flatMap(({ value }) => (value.kind === "type" && handlerOf(value, ["canActivate"], analysis)) || []);
}

/** Decorated controllers, as NestJS, routing-controllers, tsoa, Inversify and their imitators write them. */
export const controllers: Framework = (analysis) => ({
  call({ callee, arguments: given }) {
    const wanted = argumentAt(given, 0);
    const isLookUp = wanted.kind === "type" && callee.kind === "handle" && LOOKS_UP.test(callee.path);
    return isLookUp ? analysis.types.instanceOf(wanted) : undefined;
  },
  discover() {
    const annotations = analysis.types.all().flatMap(({ definition }) => definition.annotations ?? []);
    if (!annotations.some(({ name }) => isNamed(PREFIX.annotations, name))) return;
    addAnnotatedTriggers(
      analysis,
      METHODS.map((method) => ({
        annotations: `${method} http${method}`,
        kind: "route",
        method,
        name: ["(0)"],
        prefix: PREFIX,
        middleware: (handler) => guardsOf(handler, analysis),
      })),
    );
  },
});
