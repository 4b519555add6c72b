import type { Citation } from "@/lib/model/citation";
import type { Framework } from "../../evaluate/framework";
import { joinPaths } from "../common/routes";
import type { Invocation } from "../../evaluate/machine";
import { select } from "../../evaluate/select";
import { ABSENT, UNKNOWN, argumentAt, stringOf, type Closure, type TypeValue, type Value } from "../../evaluate/values";
import { pathOf } from "../common/values";

interface Route {
  name: string;
  target: Value;
  /** The controller of the group around it. */
  controller: Value;
  citation: Citation;
}

const VERB = /^(?:get|post|put|patch|delete|options|any|map|match|addRoute)$/;
const FACADE = /(?:^|\.)Route\./;
const ROUTER = /^(?:Slim|FastRoute|Laravel\.Lumen|Illuminate\.Routing|Flight|DI\.Bridge\.Slim)\b/;
const ROUTER_VARIABLE = /^\$(?:app|router|group)$/;
const ACTIONS = [
  ["index", "GET", false],
  ["store", "POST", false],
  ["show", "GET", true],
  ["update", "PUT", true],
  ["destroy", "DELETE", true],
] as const;

/** The routes of Slim, Laravel and the routers that look like them. */
export const routers: Framework = (analysis) => {
  const groups: { prefix: string | undefined; controller: Value }[] = [];
  const text = (value: Value | undefined): string | undefined => value && analysis.settings.describe(value);
  const classNamed = (written: string): TypeValue | undefined =>
    analysis.types.all().find(({ definition }) => definition.name === written.split("\\").at(-1));

  /** A function, `[Class::class, "method"]`, `"Class@method"`, `"Class:method"` or a class with `__invoke`. */
  const handlerOf = ({ target, controller }: Route): Closure | undefined => {
    if (target.kind === "closure") return target;
    const [first, second] = target.kind === "list" ? target.items : target.kind === "text" ? target.parts : [target];
    const [written = "", action] = stringOf(first)?.split(/@|::?/) ?? [];
    const isActionOnly = controller.kind === "type" && written !== "" && !action;
    const owner = isActionOnly
      ? controller
      : first?.kind === "type" || first?.kind === "object"
        ? first
        : classNamed(written);
    const type = owner?.kind === "object" ? owner.type : owner;
    const method = isActionOnly ? written : (action ?? stringOf(second)?.replace(/^\W+/, "") ?? "__invoke");
    return type
      ? analysis.types.method(type, method, owner?.kind === "object" ? owner : analysis.types.instanceOf(type))
      : undefined;
  };
  const pending: Route[] = [];
  let hasStarted = false;
  const register = (route: Route): void => {
    // A controller is built once the containers have their entries.
    if (!hasStarted) return void pending.push(route);
    const handler = handlerOf(route);
    if (handler)
      analysis.emit("trigger", { kind: "route", name: route.name, citation: route.citation, handlers: [handler] });
  };

  const onRouter = (router: Value, invocation: Invocation): Value | undefined => {
    const { name, arguments: given, citation } = invocation;
    const chained = (selector: string): Value | undefined =>
      router.kind === "handle" ? select(router, [selector])?.value : undefined;
    const first = argumentAt(given, 0);
    const last = given.at(-1)?.value ?? UNKNOWN;
    const controller = chained("controller(0)") ?? groups.at(-1)?.controller ?? ABSENT;
    const prefix = text(chained("prefix(0)"));
    if (name === "group") {
      const own = first.kind === "object" ? first.fields.get("prefix") : first;
      groups.push({ prefix: joinPaths(prefix, text(own)), controller });
      analysis.callBack(last, [router], invocation);
      groups.pop();
      return UNKNOWN;
    }
    const base = joinPaths(
      citation.file.endsWith("routes/api.php") ? "api" : "",
      ...groups.map((group) => group.prefix),
      prefix,
    );
    if (name === "resource" || name === "apiResource") {
      const path = joinPaths(base, text(first));
      const key = path
        .slice(path.lastIndexOf("/") + 1)
        .replace(/ies$/, "y")
        .replace(/s$/, "")
        .replaceAll("-", "_");
      for (const [action, verb, isOne] of ACTIONS) {
        const target: Value = { kind: "list", items: [argumentAt(given, 1), { kind: "constant", value: action }] };
        register({ name: `${verb} ${path}${isOne ? `/{${key}}` : ""}`, target, controller: ABSENT, citation });
      }
      return UNKNOWN;
    }
    if (!VERB.test(name) || given.length < 2) return undefined;
    const listsVerbs = /^(?:map|match|addRoute)$/.test(name);
    const verbs = listsVerbs
      ? (first.kind === "list" ? first.items : [first]).map(text)
      : [name === "any" ? "*" : name];
    const path = joinPaths(base, text(argumentAt(given, listsVerbs ? 1 : 0)));
    const target = last.kind === "object" ? (last.fields.get("uses") ?? last) : last;
    for (const verb of verbs) register({ name: `${verb?.toUpperCase() ?? "*"} ${path}`, target, controller, citation });
    return UNKNOWN;
  };

  return {
    call(invocation) {
      const { callee, receiver, expression } = invocation;
      if (!receiver || (callee.kind === "handle" && callee.library)) return undefined;
      const path = pathOf(invocation);
      const written = expression.callee.kind === "member" ? expression.callee.object : undefined;
      const isRouter =
        FACADE.test(path) || ROUTER.test(path) || (written?.kind === "name" && ROUTER_VARIABLE.test(written.name));
      return isRouter ? onRouter(receiver, invocation) : undefined;
    },
    discover() {
      hasStarted = true;
      pending.forEach(register);
    },
  };
};
