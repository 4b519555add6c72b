import { chainFrom } from "@/lib/model/collections";
import { BUDGETS } from "../../budgets";
import type { Analysis } from "../../evaluate/analysis";
import type { Framework } from "../../evaluate/framework";
import { citationOf } from "../common/classes";
import { joinPaths } from "../common/routes";
import { provenanceOf } from "../../evaluate/provenance";
import { argumentAt, type Closure, type Handle, type TypeValue } from "../../evaluate/values";
import { stated } from "./application/stated";
import { methodNote, notesOn, onInstance, typeNote, typesOf, type Note } from "./annotations";
import { isForDevelopment } from "./spring/beans";
import { routeOfOperation } from "../common/openapi";

const VERBS = "GET POST PUT PATCH DELETE HEAD OPTIONS";
const MAPPINGS = `*Mapping *Exchange RequestLine Get Post Put Patch Delete ${VERBS}`;
const VERTX_HANDLER =
  /\bRouter\.(?:\w+\.)*(?:get|post|put|patch|delete)\.(?:\w+\.)*(?:handler|blockingHandler|respond)$/;
const ADDS_ROUTE = /^(?:route|andRoute|GET|POST|PUT|PATCH|DELETE)$/;
const BASE_PATHS = [
  "server.servlet.context-path",
  "server.context-path",
  "spring.webflux.base-path",
  "quarkus.http.root-path",
];

export interface Mapping {
  note: Note;
  /** Empty when any will do. */
  methods: string[];
  paths: string[];
}

/** The request that a method's annotations describe, in Spring, JAX-RS, Micronaut, Feign or Retrofit. */
export function mappingOf(method: Closure): Mapping | undefined {
  const note = methodNote(method, MAPPINGS);
  if (!note || /^(?:Message|Subscribe|Query|Mutation|Schema|Batch|Bean|Value|)Mapping$/.test(note.name))
    return undefined;
  const written = [...note.texts("value", "path", "url", "uri"), ...(methodNote(method, "Path")?.texts("value") ?? [])];
  if (note.name === "RequestLine") {
    const [verb = "", path = ""] = written[0]?.split(/\s+/) ?? [];
    return { note, methods: [verb], paths: [path] };
  }
  const verb = note.name.replace(/Mapping|Exchange/, "").toUpperCase();
  const methods = verb === "REQUEST" || verb === "HTTP" ? note.texts("method") : [verb];
  return { note, methods, paths: written.length > 0 ? written : [""] };
}

export function prefixOf(type: TypeValue): string | undefined {
  const isMicronaut = type.file.imports.some(({ module }) => module.startsWith("io.micronaut"));
  return typeNote(type, `RequestMapping HttpExchange Path${isMicronaut ? " Controller" : ""}`)?.text(
    "value",
    "path",
    "url",
  );
}

export function basePathOf(analysis: Analysis): string | undefined {
  return stated(analysis, ...BASE_PATHS)?.text;
}

/** In JAX-RS, a method with a path and no verb returns the resource that serves what is under that path. */
function addSubResource(locator: Closure, prefix: string, around: readonly TypeValue[], analysis: Analysis): void {
  const { returns } = locator.function.definition;
  const path = methodNote(locator, "Path")?.text("value");
  const written = returns?.name === "Class" ? returns.arguments?.[0] : returns;
  const type = path !== undefined && written && analysis.types.resolve(written, locator.scope);
  if (!type || type.kind !== "type" || around.includes(type)) return;
  if (around.length <= BUDGETS.subResources.limit) addRoutesOf(type, joinPaths(prefix, path), around, analysis);
  else analysis.gaps.spend("subResources", citationOf(locator));
}

function addRoutesOf(controller: TypeValue, prefix: string, around: readonly TypeValue[], analysis: Analysis): void {
  const { types } = analysis;
  const isGenerated = types
    .basesOf(controller)
    .some((base) => base.kind === "handle" && /Api$|ApiDelegate$/.test(base.name));
  // Spring runs these before each of the controller's handlers.
  const preparations = types
    .methodsOf(controller, controller)
    .filter((method) => methodNote(method, "ModelAttribute") && !mappingOf(method));
  const mapped = new Set<string>();
  for (const declared of types.lineage(controller).flatMap((type) => types.methodsOf(type, type))) {
    const { name, parameters, line } = declared.function.definition;
    const mapping = mappingOf(declared);
    if (!mapping) addSubResource(declared, prefix, [...around, controller], analysis);
    const handler =
      declared.owner === controller ? declared : types.method(controller, name, controller, parameters.length);
    if (!handler?.function.definition.body || (declared.owner !== controller && mapped.has(name))) continue;
    const names =
      mapping?.paths.flatMap((path) =>
        (mapping.methods.length > 0 ? mapping.methods : ["*"]).map((verb) => `${verb} ${joinPaths(prefix, path)}`),
      ) ?? [];
    // The paths of an interface that is generated from OpenAPI are only in its document.
    if (!mapping && isGenerated && methodNote(declared, "Override"))
      names.push(routeOfOperation(name, analysis) ?? `${controller.definition.name}.${name}`);
    const citation = mapping?.note.citation ?? { file: controller.file.path, line };
    for (const route of names)
      analysis.emit("trigger", {
        kind: "route",
        name: route,
        citation,
        handlers: [...preparations, handler].map((method) => onInstance(method, controller)),
      });
    if (mapping) mapped.add(name);
  }
}

/** `route(GET("/a"), handler)`, `route().GET("/a", handler)` and Vert.x's `router.get("/a").handler(handler)`. */
function functionalRoute(handle: Handle, analysis: Analysis): string | undefined {
  const first = argumentAt(handle.call?.arguments ?? [], 0);
  const candidates = VERTX_HANDLER.test(handle.path)
    ? chainFrom(handle, ({ parent }) => parent)
    : [handle, ...(first.kind === "handle" ? provenanceOf(first) : [])];
  const predicate = candidates.find(({ name, call }) => call && VERBS.split(" ").includes(name.toUpperCase()));
  const path = predicate && analysis.settings.describe(argumentAt(predicate.call?.arguments ?? [], 0));
  return predicate && `${predicate.name.toUpperCase()} ${joinPaths(basePathOf(analysis), path)}`;
}

/** The routes of controllers, resources and router functions. */
export const routes: Framework = (analysis) => ({
  discover() {
    for (const type of typesOf(analysis)) {
      const { definition } = type;
      const isController =
        notesOn(definition, "RestController Controller RepositoryRestController", type).length > 0 ||
        typeNote(type, "Path");
      if (!isController || definition.interface || typeNote(type, "RegisterRestClient FeignClient")) continue;
      if (!isForDevelopment(type)) addRoutesOf(type, joinPaths(basePathOf(analysis), prefixOf(type)), [], analysis);
    }
  },
  call(invocation) {
    const { callee, name, arguments: given, citation, expression } = invocation;
    const handler = given.at(-1)?.value;
    if (handler?.kind !== "closure" || callee.kind !== "handle") return undefined;
    if (!ADDS_ROUTE.test(name) && !VERTX_HANDLER.test(callee.path)) return undefined;
    const handle = analysis.handles.call(callee, given, citation);
    const route = functionalRoute(handle, analysis);
    if (!route) return undefined;
    analysis.emit("trigger", {
      kind: "route",
      name: route,
      citation: { ...citation, line: expression.endLine },
      handlers: [handler],
    });
    return handle;
  },
});
