import type { Citation } from "@/lib/model/citation";
import { chainFrom } from "@/lib/model/collections";
import type { Analysis } from "../../evaluate/analysis";
import type { Framework } from "../../evaluate/framework";
import { joinPaths } from "../common/routes";
import { lastName, someNode } from "../../ir/walk";
import type { Invocation } from "../../evaluate/machine";
import { UNKNOWN, argumentAt, isAbsent, optionsOf, stringOf, typeOf, union } from "../../evaluate/values";
import type { ArgumentValue, Closure, Handle, Value } from "../../evaluate/values";
import { itemsOf } from "../common/values";
import { providerOf } from "./dependencies";
import { decoratorsNamed, keyword, routePath, type Decorated } from "./values";
import { methodsOfView } from "./views";

const DECORATOR = /(?:^|\.)(?:get|post|put|patch|delete|head|options|route|api_route|websocket|expose)$/;
const MIDDLEWARE = /\.(?:middleware|before_request|before_app_request)$/;
const REGISTERS = /^(?:add_(?:api_route|url_rule|route|resource|view|get|post|put|patch|delete)|Route)$/;
const MOUNTS = /^(?:include_router|register_blueprint|blueprint|add_namespace|add_router|add_subapp|mount)$/;
const NAMED_METHOD = /(?:^|_)(get|post|put|patch|delete|head|options)$/;

interface Mount {
  router: Value | null;
  prefix: string | undefined;
  /** Flask's `url_prefix` takes the place of the blueprint's own. */
  replaces: boolean;
  given: ArgumentValue[];
}

function routerOf(receiver: Value | null): Value | null {
  // A subclass keeps its prefix and its blueprint in the library's part of it.
  if (receiver?.kind === "object") return receiver.base ?? receiver;
  // aiohttp registers on `app.router`, and mounts the application.
  return receiver?.kind === "handle" && receiver.name === "router" && !receiver.call ? receiver.parent : receiver;
}

/** A method by which a subclass of Flask-RESTful's `Api` passes resources on to `add_resource`. */
function wrapsAddResource({ owner, function: { definition } }: Closure, { types }: Analysis): boolean {
  const base = owner && types.libraryBase(owner);
  if (base?.kind !== "handle" || base.name !== "Api") return false;
  return someNode(definition.body ?? [], (node) => node.kind === "call" && lastName(node.callee) === "add_resource");
}

/** Flask-AppBuilder's classes name the path that their methods lie under. */
function basePathOf({ owner }: Closure, analysis: Analysis): string {
  const field = (name: string): string | undefined =>
    owner ? stringOf(analysis.member(owner, name, owner.scope)) : undefined;
  const resource = field("resource_name");
  return field("route_base") ?? (resource ? `/api/v1/${resource}` : "");
}

/** The routes of FastAPI, Flask, Starlette, aiohttp and the frameworks that imitate them. */
export const routes: Framework = (analysis) => {
  const mounts = new Map<Value, Mount>();
  const pending = decoratorsNamed(DECORATOR, analysis);
  const pendingMiddleware = decoratorsNamed(MIDDLEWARE, analysis);
  const middleware: Omit<Decorated, "annotation">[] = [];
  const text = (value: Value): string | undefined =>
    isAbsent(value) ? undefined : (stringOf(value) ?? analysis.settings.describe(value));
  const optionsOfRouter = (router: Value | null): ArgumentValue[] =>
    (router?.kind === "handle" && router.call?.arguments) || [];

  /** The application, then each router down to this one. */
  const routersTo = (router: Value | null): Value[] =>
    chainFrom(router, (inner) => mounts.get(inner)?.router).reverse();
  const prefixOf = (router: Value | null): string =>
    joinPaths(
      ...routersTo(router).flatMap((each) => {
        const mount = mounts.get(each);
        return [mount?.prefix, mount?.replaces ? "" : text(keyword(optionsOfRouter(each), "prefix", "url_prefix"))];
      }),
    );
  /** The functions in `dependencies=[...]`, from the application inwards. */
  const guardsOf = (router: Value | null, given: ArgumentValue[]): Closure[] =>
    [...routersTo(router).flatMap((each) => [mounts.get(each)?.given ?? [], optionsOfRouter(each)]), given]
      .flatMap((values) => itemsOf(keyword(values, "dependencies")))
      .flatMap((marker) => providerOf(marker) ?? [])
      .filter((provider) => provider.kind === "closure");
  const middlewareOf = (router: Value | null): Closure[] =>
    routersTo(router)
      .flatMap((each) => middleware.filter(({ handle }) => handle.parent?.parent === each || handle.parent === each))
      .map(({ closure }) => closure);
  const methodsOf = (name: string, given: ArgumentValue[]): string[] => {
    const listed = itemsOf(keyword(given, "methods", "method")).flatMap(
      (item) => stringOf(item) ?? (item.kind === "handle" ? item.name : []),
    );
    const named = NAMED_METHOD.exec(name)?.[1] ?? stringOf(keyword(given, "method"));
    return (named ? [named] : listed.length > 0 ? listed : ["GET"]).map((method) => method.toUpperCase());
  };
  const add = (
    router: Value | null,
    methods: string[],
    path: string,
    handlers: Closure[],
    citation: Citation,
  ): void => {
    for (const method of methods)
      analysis.emit("trigger", {
        kind: "route",
        name: () => `${method} ${routePath(prefixOf(router), path)}`,
        citation,
        get handlers() {
          return [...middlewareOf(router), ...handlers];
        },
      });
  };
  const addView = (router: Value | null, path: string, view: Value, citation: Citation): void => {
    const type = typeOf(view);
    for (const { method, handler } of type ? methodsOfView(type, analysis) : [])
      add(router, [method], path, [handler], citation);
  };
  const pathIn = ({ call }: Handle): string | undefined =>
    text(union([argumentAt(call?.arguments ?? [], 0, "path"), keyword(call?.arguments ?? [], "rule", "route")]));

  const register = ({ receiver, name, arguments: given, citation }: Invocation): Value | undefined => {
    const values = given.flatMap(({ value }) => optionsOf(value));
    const texts = values.flatMap((value) => text(value) ?? []);
    const path = texts.find((candidate) => candidate.startsWith("/"));
    const view = values.find(
      (value) => value.kind === "closure" || value.kind === "type" || (value.kind === "object" && value.type),
    );
    if (path === undefined || !view) return undefined;
    const router = routerOf(receiver);
    const methods = /^(?:[A-Z]+|\*)$/.test(texts[0] ?? "") ? texts.slice(0, 1) : methodsOf(name, given);
    if (view.kind === "closure") add(router, methods, path, [view], citation);
    else addView(router, path, view, citation);
    return UNKNOWN;
  };
  const mount = ({ receiver, arguments: given }: Invocation): Value => {
    const replaces = !isAbsent(keyword(given, "url_prefix"));
    const prefix = text(keyword(given, "prefix", "url_prefix", "path")) ?? stringOf(argumentAt(given, 0));
    for (const router of [0, 1].flatMap((position) => optionsOf(argumentAt(given, position, "router")))) {
      if (router.kind === "handle" && router !== receiver)
        mounts.set(router, { router: receiver, prefix, replaces, given });
    }
    return UNKNOWN;
  };
  const addDecorated = (): void => {
    middleware.push(...pendingMiddleware());
    for (const { closure, handle, annotation } of pending()) {
      const path = pathIn(handle);
      const router = handle.parent?.parent ?? null;
      const isFunctionApp = handle.path.startsWith("azure.functions");
      if (!handle.call || path === undefined || !(isFunctionApp || /^(?:\/|$)/.test(path))) continue;
      const { arguments: given, citation } = handle.call;
      // Only a router's own `route` is known to mean GET.
      const isUntold = isFunctionApp || annotation.name === "route";
      const methods = isUntold && isAbsent(keyword(given, "methods", "method")) ? ["*"] : methodsOf(handle.name, given);
      add(router, methods, basePathOf(closure, analysis) + path, [...guardsOf(router, given), closure], citation);
    }
  };

  return {
    call(invocation) {
      const { name, callee } = invocation;
      if (callee.kind === "handle" && callee.library?.target) return undefined;
      if (REGISTERS.test(name)) return register(invocation);
      const isAdapter = name === "mount" && callee.kind === "handle" && callee.library;
      return MOUNTS.test(name) && !isAdapter ? mount(invocation) : undefined;
    },
    callOwn(callee, invocation) {
      if (!wrapsAddResource(callee, analysis)) return undefined;
      const before = analysis.emitted("trigger").length;
      const result = analysis.functions.invoke(callee, invocation.arguments, invocation, "direct");
      // Where the wrapper's own path cannot be told, the route is named by the path that it was given.
      if (analysis.emitted("trigger").length === before) register(invocation);
      return result;
    },
    called(handle, { arguments: given }) {
      const added = handle.name === "add_middleware" && argumentAt(given, 0);
      const dispatch =
        added && added.kind === "type" && analysis.types.method(added, "dispatch", analysis.types.instanceOf(added));
      if (dispatch) middleware.push({ closure: dispatch, handle });
      // Flask-RESTful's `Api(blueprint)` puts its resources under the blueprint.
      const router = argumentAt(given, 0, "app");
      if (handle.name === "Api" && router.kind === "handle")
        mounts.set(handle, { router, prefix: undefined, replaces: false, given: [] });
    },
    functions: {
      "tornado.web.Application": ({ arguments: given, citation }) => {
        for (const [pattern, view = UNKNOWN] of itemsOf(argumentAt(given, 0, "handlers")).map(itemsOf))
          addView(null, stringOf(pattern) ?? "", view, citation);
        return UNKNOWN;
      },
    },
    discover() {
      addDecorated();
      for (const type of analysis.types.all()) {
        const annotation = type.definition.annotations?.find(({ name }) => /\.(?:route|view)$/.test(name));
        const handle = annotation && analysis.annotation(annotation, type.scope);
        if (handle?.call) addView(handle.parent?.parent ?? null, pathIn(handle) ?? "", type, handle.call.citation);
      }
    },
    finish: addDecorated,
  };
};
