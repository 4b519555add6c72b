import { chainFrom } from "@/lib/model/collections";
import type { Analysis } from "../../evaluate/analysis";
import { isOperation } from "../../evaluate/library";
import { closuresIn } from "../../evaluate/callbacks";
import type { Framework } from "../../evaluate/framework";
import type { Invocation } from "../../evaluate/machine";
import { select } from "../../evaluate/select";
import {
  argumentAt,
  optionsOf,
  stringOf,
  union,
  UNKNOWN,
  type ArgumentValue,
  type Closure,
  type Handle,
  type Value,
} from "../../evaluate/values";
import { methodOn } from "./values";

const REGISTERS = /^(?:Map)?(get|post|put|patch|delete|head|options|all|any|handler?|handler?func|route|openapi)$/i;
const GROUPS = /^(?:Group|MapGroup|PathPrefix|Path|basePath|route|Route)$/;
const MOUNTS = /^(?:use|Use|route|Mount|mount)$/;
/** Their paths need no leading slash, and nor do a minimal API's. */
const LENIENT_ROUTER = /^(?:@koa\/router|koa-router|github\.com\/(?:gin-gonic|labstack|gofiber)\/)/;
const GO_HANDLER = /^\w+\.Handler(?:Func)?$/;
const TAKES_METHOD = /^(?:Handle|HandlerFunc|Handler|Add|Method|MethodFunc|add_?[rR]oute)$/;
const ANY_METHOD = /^(?:all|any|handler?|handler?func|route|openapi)$/i;

export function joinPaths(...paths: (string | undefined)[]): string {
  return `/${paths
    .flatMap((path) => path?.split("/") ?? [])
    .filter(Boolean)
    .join("/")}`;
}

function isLast({ function: { definition } }: Closure): boolean {
  const [, second, third] = definition.parameters;
  return !third && (!second || /^_?res(?:ponse)?$/.test(second.name)) && !definition.parameters[0]?.rest;
}

/** Go's middleware is given the next handler, and returns the function that does its work. */
function servingFunctionsOf(closure: Closure, { functions }: Analysis): Closure[] {
  const { parameters, returns } = closure.function.definition;
  const isWrapper =
    parameters.length === 1 && GO_HANDLER.test(parameters[0]?.type?.name ?? "") && GO_HANDLER.test(returns?.name ?? "");
  return isWrapper ? closuresIn([{ value: functions.resultOf(closure, [{ value: UNKNOWN }]) }], 1) : [closure];
}

function servingMethodsAmong(given: readonly ArgumentValue[]): Closure[] {
  return given.flatMap(({ value }) => optionsOf(value)).flatMap((value) => methodOn(value, "ServeHTTP") ?? []);
}

/** The functions that a registration's arguments answer a request with. */
export function handlersAmong(given: readonly ArgumentValue[], analysis: Analysis): Closure[] {
  const functions = closuresIn(given, 2).flatMap((closure) => servingFunctionsOf(closure, analysis));
  return [...functions, ...servingMethodsAmong(given)];
}

/** `Handle("GET", path, handler)`. With Go's constant for the method, the function may have any name. */
function leadingMethodOf({ name, arguments: given }: Invocation): string | undefined {
  if (given.length < 3) return undefined;
  const first = argumentAt(given, 0);
  if (first.kind === "handle") return /^net\/http\.Method(\w+)$/.exec(first.path)?.[1];
  return TAKES_METHOD.test(name) ? /^(?:GET|POST|PUT|PATCH|DELETE|HEAD)$/.exec(stringOf(first) ?? "")?.[0] : undefined;
}

/**
 * Routes that are registered by a call, known by its shape: a method's name, a path and a function. That covers
 * Express, Fastify, Koa, Hono, net/http, gin, echo, chi, mux, fiber, minimal APIs and the routers that imitate them.
 */
export const routes: Framework = (analysis) => {
  const mounts = new Map<Value, { router: Value; path: string | undefined }>();
  const middleware = new Map<Value, Closure[]>();
  const methods = new Map<Value, string>();
  const text = (value: Value | undefined): string | undefined =>
    value && analysis.settings.describe(value)?.replaceAll(/^\{\}(?=\/)/g, "");

  const ownPathOf = (router: Handle): string | undefined => {
    const group = router.call && GROUPS.test(router.name) ? argumentAt(router.call.arguments, 0) : undefined;
    const own = router.call ? text(group ?? select(router, ["(*).prefix"])?.value) : undefined;
    // Chained registrations return the router, so only a call that was given no handler adds to the path.
    return methods.has(router) ? "" : own;
  };
  const prefixOf = (router: Value | null): string => {
    const outerOf = (inner: Value): Value | null =>
      inner.kind === "handle" ? (mounts.get(inner)?.router ?? inner.parent) : null;
    const routers = chainFrom(router, outerOf).filter((each) => each.kind === "handle");
    return joinPaths(...routers.reverse().flatMap((each) => [mounts.get(each)?.path, ownPathOf(each)]));
  };
  /** The router that a chain of registrations began with. */
  const originOf = (router: Handle): Handle =>
    methods.has(router) && router.parent?.parent ? originOf(router.parent.parent) : router;
  const middlewareOf = (router: Value | null): Closure[] =>
    router?.kind === "handle" ? [...middlewareOf(router.parent), ...(middleware.get(router) ?? [])] : [];

  const mount = ({ receiver, arguments: given, citation }: Invocation): Value | undefined => {
    if (!receiver) return undefined;
    const path = stringOf(argumentAt(given, 0));
    for (const value of given.flatMap((argument) => optionsOf(argument.value))) {
      const router =
        value.kind === "handle" && /^(?:routes|middleware)$/.test(value.name) ? value.parent?.parent : value;
      if (router?.kind === "handle" && router.call && router !== receiver)
        mounts.set(originOf(router), { router: receiver, path });
    }
    const functions = closuresIn(given, 0).filter((closure) => closure.function.definition.parameters.length < 4);
    if (path === undefined) middleware.set(receiver, [...(middleware.get(receiver) ?? []), ...functions]);
    // A function that is not given the next one answers everything under its path.
    const handlers = path?.startsWith("/") ? functions.filter(isLast) : [];
    const name = (): string => `* ${joinPaths(prefixOf(receiver), path)}`;
    if (handlers.length > 0) analysis.emit("trigger", { kind: "route", name, citation, handlers });
    for (const closure of functions) analysis.functions.escaped.add(closure.function);
    return receiver;
  };

  const register = (invocation: Invocation, verb: string): Value | undefined => {
    const { callee, receiver, arguments: given, citation } = invocation;
    // Most calls named `get` or `put` are a map's.
    if (closuresIn(given, 2).length + servingMethodsAmong(given).length === 0) return undefined;
    const handle: Handle = analysis.handles.call(
      callee.kind === "handle" ? callee : analysis.handles.root(verb),
      given,
      citation,
    );
    const options = handle.parent?.parent?.call?.arguments;
    const first = text(select(handle, ["(0).url", "(0).path", "(0)"])?.value);
    const mayLackSlash = invocation.name.startsWith("Map") || (first !== undefined && LENIENT_ROUTER.test(handle.path));
    const written = mayLackSlash ? joinPaths(first) : first;
    const isChained = written === undefined && options !== undefined && prefixOf(receiver) !== "/";
    const [, leading, path] =
      /^(?:([A-Z]+) +)?(\/.*|\*|)$/.exec(written ?? (isChained || stringOf(argumentAt(given, 0)) === "" ? "" : "?")) ??
      [];
    const handlers = path === undefined || verb === "Route" ? [] : handlersAmong(given, analysis);
    if (handlers.length === 0) return undefined;
    methods.set(
      handle,
      leading ?? (ANY_METHOD.test(verb) ? (text(select(handle, ["(0).method", "Methods(0)"])?.value) ?? "*") : verb),
    );
    const name = (): string => `${methods.get(handle)?.toUpperCase()} ${joinPaths(prefixOf(receiver), path)}`;
    analysis.emit("trigger", { kind: "route", name, citation, handlers: [...middlewareOf(receiver), ...handlers] });
    return handle;
  };

  return {
    call(invocation) {
      const { name, callee, receiver, arguments: given } = invocation;
      const library = callee.kind === "handle" ? callee.library : null;
      if (callee.kind === "handle" && (callee.policy || callee.resultOf)) return undefined;
      if (callee.kind === "handle" && library && (library.target || isOperation(library, callee.path)))
        return undefined;
      if (name === "Methods" && receiver && methods.has(receiver)) {
        const first = given[0]?.value ?? UNKNOWN;
        methods.set(receiver, stringOf(first) ?? (first.kind === "handle" ? first.name.replace("Method", "") : "*"));
        return receiver;
      }
      if (name === "With" && !library && callee.kind === "handle" && callee.path.includes("/chi")) {
        const router = analysis.handles.call(callee, [], invocation.citation);
        middleware.set(router, handlersAmong(given, analysis));
        return router;
      }
      const method = leadingMethodOf(invocation);
      // A router's method may have been passed on as a value.
      const router = receiver ?? (callee.kind === "handle" ? callee.parent : null);
      if (method) return register({ ...invocation, receiver: router, arguments: given.slice(1) }, method);
      // hapi takes a list of routes, each with its own options.
      const listed = name === "route" && given.length === 1 ? argumentAt(given, 0) : undefined;
      if (listed?.kind === "list")
        return union(listed.items.map((value) => register({ ...invocation, arguments: [{ value }] }, name) ?? UNKNOWN));
      const isSubrouter = name === "route" && given.length === 2 && argumentAt(given, 1).kind === "handle";
      const verb = isSubrouter ? undefined : REGISTERS.exec(name)?.[1];
      const registered = verb && given.length > 0 ? register(invocation, verb) : undefined;
      const isMounting = MOUNTS.test(name) && !library && (name !== "route" || given.length > 1);
      return registered ?? (isMounting ? mount(invocation) : undefined);
    },
  };
};
