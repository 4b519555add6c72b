import type { Analysis } from "../../evaluate/analysis";
import type { Annotation, FunctionDefinition } from "../../ir/nodes";
import { lastName, walk } from "../../ir/walk";
import type { Framework } from "../../evaluate/framework";
import { annotationText } from "../common/annotated";
import { citationOf } from "../common/classes";
import { joinPaths } from "../common/routes";
import type { Closure, TypeValue } from "../../evaluate/values";
import { attributeNamed, basesOf, instanceOf, methodsNamed, ownClasses, textArgument } from "./helpers";

interface Route {
  method: string;
  path: string;
  handlers: Closure[];
  line?: number;
}

const HTTP_ATTRIBUTE = /^Http(Get|Post|Put|Patch|Delete|Head|Options)$/;
const PAGE_HANDLER = /^On(Get|Post|Put|Delete)(\w*?)(?:Async)?$/;
const COMPONENT_LIFECYCLE = ["OnInitialized", "OnInitializedAsync", "OnParametersSet", "OnParametersSetAsync"];

/** Routes that classes declare: controllers, Razor Pages, Blazor pages and FastEndpoints. Also health checks. */
export const endpoints: Framework = (analysis) => ({
  call(invocation) {
    const path = /^(?:Map|Use)HealthChecks$/.test(invocation.name) && textArgument(invocation);
    if (path)
      analysis.emit("trigger", {
        kind: "route",
        name: `GET ${joinPaths(path)}`,
        citation: invocation.citation,
        handlers: [],
      });
    return undefined;
  },
  discover() {
    for (const type of ownClasses(analysis)) {
      for (const { method, path, handlers, line } of routesOf(type, analysis)) {
        const linked = handlers[0]?.function;
        const citation = linked ? { file: linked.file.path, line: line ?? linked.definition.line } : citationOf(type);
        analysis.emit("trigger", {
          kind: "route",
          name: `${method.toUpperCase()} ${joinPaths(path)}`,
          citation,
          handlers,
        });
      }
    }
  },
});

function routesOf(type: TypeValue, analysis: Analysis): Route[] {
  const bases = basesOf(type, analysis).map(({ name }) => name);
  if (bases.includes("PageModel")) return pageRoutes(type, analysis);
  if (bases.includes("ComponentBase")) return componentRoutes(type, analysis);
  if (bases.some((base) => /^Endpoint(?:WithoutRequest|WithMapper)?$/.test(base)))
    return fastEndpointRoutes(type, analysis);
  if (bases.some((base) => /^(?:ApplicationService|(?:Async)?CrudAppService)$/.test(base)))
    return appServiceRoutes(type, analysis);
  const hasActions = type.definition.methods.some(({ annotations }) => attributeNamed(annotations, HTTP_ATTRIBUTE));
  return hasActions || bases.some((base) => /^(?:Api)?Controller(?:Base)?$/.test(base))
    ? controllerRoutes(type, analysis)
    : [];
}

function controllerRoutes(type: TypeValue, analysis: Analysis): Route[] {
  const controller = type.definition.name.replace(/Controller$/, "");
  const template = (attribute: Annotation | undefined, { scope }: Pick<Closure, "scope">): string | undefined =>
    attribute && annotationText(attribute, ["(0)", "(*).template"], scope);
  // An empty `[Route("")]` hides the one on a base class.
  const routeOf = ({ definition }: TypeValue): Annotation | undefined =>
    attributeNamed(definition.annotations, /^Route(?:Prefix)?$/);
  const routed = analysis.types.lineage(type).find(routeOf);
  const prefix = routed && template(routeOf(routed), routed);
  return analysis.types.methodsOf(type, instanceOf(type, analysis)).flatMap((action) => {
    const { annotations } = action.function.definition;
    const verbs = annotations?.filter((attribute) => HTTP_ATTRIBUTE.test(attribute.name)) ?? [];
    const route = attributeNamed(annotations, /^Route$/);
    if (verbs.length === 0 && !route && !isConventionalAction(action.function.definition)) return [];
    return (verbs.length > 0 ? verbs : [undefined]).map((verb) => {
      const own = template(verb, action) ?? template(route, action);
      const written = /^~?\//.test(own ?? "") ? own : prefix || own ? joinPaths(prefix, own) : "[controller]/[action]";
      const path = (written ?? "")
        .replace(/^~/, "")
        .replace(/\[controller]/i, controller)
        .replace(/\[action]/i, actionName(action));
      return { method: verb?.name.slice("Http".length) ?? "*", path, handlers: [action], line: verb?.line };
    });
  });
}

function actionName({ function: { definition }, scope }: Closure): string {
  const renamed = attributeNamed(definition.annotations, /^ActionName$/);
  return (renamed && annotationText(renamed, ["(0)"], scope)) ?? definition.name.replace(/Async$/, "");
}

function isConventionalAction({ returns, annotations, role, private: isPrivate }: FunctionDefinition): boolean {
  const result = returns?.name.endsWith("Task") ? returns.arguments?.[0] : returns;
  return !role && !isPrivate && (result?.name ?? "").endsWith("Result") && !attributeNamed(annotations, /^NonAction$/);
}

/** ABP serves each public method of an application service. The verb and path that it derives are not read. */
function appServiceRoutes(type: TypeValue, analysis: Analysis): Route[] {
  const methods = analysis.types.methodsOf(
    type,
    instanceOf(type, analysis),
    (method) => !method.private && !method.role,
  );
  const service = type.definition.name.replace(/(?:App|Application)?Service$/, "");
  return methods.map((method) => ({ method: "*", path: joinPaths(service, actionName(method)), handlers: [method] }));
}

function pageRoutes(type: TypeValue, analysis: Analysis): Route[] {
  const page = /(?:Areas\/(\w+)\/)?Pages\/(.*?)(?:\/?Index)?(?:\.cshtml)?\.cs$/.exec(type.file.path);
  return analysis.types.methodsOf(type, instanceOf(type, analysis)).flatMap((handler) => {
    const [, method, name] = PAGE_HANDLER.exec(handler.function.definition.name) ?? [];
    const path = joinPaths(page?.[1], page?.[2]) + (name ? `?handler=${name}` : "");
    return method ? [{ method, path, handlers: [handler] }] : [];
  });
}

function componentRoutes(type: TypeValue, analysis: Analysis): Route[] {
  const route = attributeNamed(type.definition.annotations, /^Route$/);
  if (!route || type.file.marks?.includes("browser")) return [];
  const handlers = methodsNamed(instanceOf(type, analysis), COMPONENT_LIFECYCLE);
  return [{ method: "GET", path: annotationText(route, ["(0)"], type.scope) ?? "", handlers }];
}

function fastEndpointRoutes(type: TypeValue, analysis: Analysis): Route[] {
  const routes: Route[] = [];
  const handlers = methodsNamed(instanceOf(type, analysis), ["HandleAsync", "ExecuteAsync"]);
  walk(type.definition.methods.find(({ name }) => name === "Configure")?.body ?? [], (node) => {
    if (node.kind !== "call" || !node.arguments[0] || !/^(?:Get|Post|Put|Patch|Delete)$/.test(lastName(node.callee)))
      return;
    const path = analysis.settings.describe(analysis.evaluate(node.arguments[0].value, type.scope)) ?? "{}";
    routes.push({ method: lastName(node.callee), path, handlers });
  });
  return routes;
}
