import type { Value as Document } from "../../documents/value";
import type { Analysis } from "../../evaluate/analysis";
import type { Framework } from "../../evaluate/framework";
import type { Closure, TypeValue } from "../../evaluate/values";
import type { FunctionDefinition } from "../../ir/nodes";
import { citationOf, classesOf, handlerOf } from "./classes";
import { joinPaths } from "./routes";
import { dependsOn, perService, triggeredFunctions } from "./service";
import { parseDocuments } from "./setting-files";

const SPECIFICATION = /(?:openapi|swagger|(?:^|[/_.-])(?:api|spec)s?(?:[/_.-]|$)).*(?:ya?ml|json)$/i;
const VERB = /^(?:get|post|put|patch|delete|head)$/;
/** What the generators of Go servers give their handlers, or have them return. */
const GENERATED_TYPE = /(?:^|\.)(?:Responder|ImplResponse|\w+RequestObject)$/;
const SERVED_TYPE = /(?:^|\.)(?:ResponseWriter|(?:gin|echo)\.Context|fiber\.Ctx)$/;
const GENERATED_BASE = /(?:Api|ApiDelegate|\wControllerBase)$/;
/** Servers that find a plain function by its operation's id. */
const BINDS_BY_NAME = /^(?:connexion|openapi-backend|express-openapi(?:-validator)?|fastify-openapi-glue|exegesis)/;

/** `pets.list_pets`, `listPets` and `ListPetsAsync` have one key. */
function keyOf(name: string): string {
  return name.replace(/^.*[.:]|Async$|[^A-Za-z\d]/g, "").toLowerCase();
}

function routesIn(specification: Document): [string, string][] {
  const server = specification.get("servers", 0, "url").text?.replace(/^(?:[\w{}]+:)?\/\/[^/]*/, "");
  const base = specification.get("basePath").text ?? server;
  return specification.get("paths").entries.flatMap(([path, item]) =>
    item.entries.flatMap(([verb, operation]): [string, string][] => {
      const id = operation.get("operationId").text;
      return id && VERB.test(verb) ? [[keyOf(id), `${verb.toUpperCase()} ${joinPaths(base, path)}`]] : [];
    }),
  );
}

function readRoutes({ tree }: Analysis): Map<string, string> {
  const files = tree.files.filter(
    ({ path, role }) => role !== "test" && role !== "vendored" && SPECIFICATION.test(path),
  );
  return new Map(
    files.flatMap(({ path }) => {
      const text = tree.read(path) ?? "";
      if (!text.includes("operationId")) return [];

      try {
        return parseDocuments(path, text).flatMap(routesIn);
      } catch {
        tree.skip(path, "It could not be parsed, so the routes that it describes are named by their handlers.");
        return [];
      }
    }),
  );
}

const routesOf = perService(readRoutes);

/** The route that the source's OpenAPI documents give the operation which a function is named for. */
export function routeOfOperation(name: string, analysis: Analysis): string | undefined {
  return routesOf(analysis).get(keyOf(name));
}

/** Whether only a generated server would call it, or else whether one might. */
function evidenceIn({ name, parameters, returns }: FunctionDefinition): "certain" | "possible" | null {
  const types = parameters.map(({ type }) => type?.name ?? "");
  const takesOwnParameters = types.some((type) => type.endsWith(`${name}Params`));
  if (!/^[A-Z]/.test(name)) return null;
  if (parameters.length > 0 && [...types, returns?.name ?? ""].some((type) => GENERATED_TYPE.test(type)))
    return takesOwnParameters || !returns?.name.endsWith("Responder") ? "certain" : "possible";
  return types.some((type) => SERVED_TYPE.test(type)) || (takesOwnParameters && returns?.name.endsWith("Res"))
    ? "possible"
    : null;
}

/** The handlers of a server that is generated from an OpenAPI document, whose routing is not in the source or is not read. */
export const openApiServers: Framework = (analysis) => {
  const { functions, types } = analysis;
  const add = (name: string, handler: Closure): void =>
    analysis.emit("trigger", { kind: "route", name, citation: citationOf(handler), handlers: [handler] });
  const hasGeneratedBase = (type: TypeValue): boolean =>
    types.basesOf(type).some((base) => base.kind === "handle" && !base.library && GENERATED_BASE.test(base.name));

  return {
    finish() {
      const served = triggeredFunctions(analysis);
      const isIdle = ({ function: linked }: Closure): boolean =>
        !served.has(linked) &&
        !functions.activations
          .get(linked)
          ?.values()
          .some(({ callers }) => callers.length > 0);
      for (const type of classesOf(analysis)) {
        const isGenerated = hasGeneratedBase(type);
        const isWanted = (method: FunctionDefinition): boolean =>
          method.body !== null && (evidenceIn(method) !== null || (isGenerated && !method.private && !method.role));
        for (const { function: linked } of types.methodsOf(type, type, isWanted).filter(isIdle)) {
          const fallback = evidenceIn(linked.definition) === "certain" ? linked.name : undefined;
          const route = routeOfOperation(linked.definition.name, analysis) ?? fallback;
          const handler = route && handlerOf(type, [linked.definition.name], analysis);
          if (handler) add(route, handler);
        }
      }
      if (!dependsOn(analysis, BINDS_BY_NAME)) return;
      for (const closure of functions.closures.values()) {
        const { name } = closure.function.definition;
        const route = name && isIdle(closure) && routeOfOperation(name, analysis);
        if (route) add(route, closure);
      }
    },
  };
};
