import type { Citation } from "@/lib/model/citation";
import { chainFrom } from "@/lib/model/collections";
import { closuresIn } from "../../evaluate/callbacks";
import type { Framework } from "../../evaluate/framework";
import { annotationText } from "../common/annotated";
import { joinPaths } from "../common/routes";
import type { Invocation } from "../../evaluate/machine";
import { argumentAt, optionsOf, union, type Closure, type Handle, type Value } from "../../evaluate/values";

const SERVER = /^(?:actix_web|axum|rocket|ntex|poem|Router|App|web)\b/;
const VERB = /^(?:get|post|put|patch|delete|head|options|any)$/;
const HAS_PATH = /^(?:scope|resource)$/;
const SHARES_STATE = /^(?:app_data|data|with_state|manage|layer)$/;

/** The calls of a chain, first to last. */
function callsOf(value: Value | null): Handle[] {
  if (value?.kind !== "handle") return [];
  return [...callsOf(value.parent), ...(value.call ? [value] : [])];
}

/** The routes of actix-web, axum and Rocket, and the clients that they share with handlers. */
export const webServers: Framework = (analysis) => {
  /** By the call that made a router, since every call on it gives the same router back. */
  const mounts = new Map<Handle | undefined, { router: Value; path?: string }>();
  const registered = new Set<Closure["function"]>();
  const shared: Handle[] = [];
  const text = (value: Value): string | undefined => analysis.settings.describe(value);

  const prefixOf = (router: Value | null): string => {
    const origins = chainFrom(callsOf(router)[0], (origin) => callsOf(mounts.get(origin)?.router ?? null)[0]);
    const ownPathOf = ({ name, call }: Handle): string | undefined =>
      call && HAS_PATH.test(name) ? text(argumentAt(call.arguments, 0)) : "";
    return joinPaths(...origins.reverse().flatMap((origin) => [mounts.get(origin)?.path, ownPathOf(origin)]));
  };
  const add = (
    verb: string,
    router: Value | null,
    path: string | undefined,
    handler: Closure,
    citation: Citation,
  ): void => {
    const name = (): string => `${verb === "any" ? "*" : verb.toUpperCase()} ${joinPaths(prefixOf(router), path)}`;
    analysis.emit("trigger", { kind: "route", name, citation, handlers: [handler] });
  };
  const addAnnotated = (handler: Closure, router: Value | null, prefix?: string): void => {
    const { definition, file } = handler.function;
    registered.add(handler.function);
    for (const annotation of definition.annotations ?? []) {
      const name = annotation.name.split(".").at(-1) ?? "";
      const verb = name === "route" ? (annotationText(annotation, [".method"], handler.scope) ?? "any") : name;
      const path = annotationText(annotation, ["(0)"], handler.scope)?.replace(/\?.*/, "");
      if (VERB.test(verb.toLowerCase()))
        add(verb, router, joinPaths(prefix, path), handler, { file: file.path, line: annotation.line });
    }
  };
  /** `get(list).post(create)` in axum, and `web::get().to(list)` in actix-web. */
  const addMethods = (methods: Value, router: Value, path: string | undefined): void => {
    let verb = "any";
    for (const { name, call } of callsOf(methods)) {
      if (VERB.test(name)) verb = name;
      const [handler] = VERB.test(name) || name === "to" ? closuresIn(call?.arguments ?? [], 0) : [];
      if (handler && call) add(verb, router, path, handler, call.citation);
    }
  };

  const onRouter = (router: Value, invocation: Invocation): boolean => {
    const { name, arguments: given } = invocation;
    const last = given.at(-1)?.value;
    const path = given.length > 1 ? text(argumentAt(given, 0)) : undefined;
    if (!last) return false;
    if (name === "route" || name === "at") addMethods(last, router, path);
    else if (name === "configure") analysis.callBack(last, [router], invocation);
    else if (/^(?:service|nest|merge|mount)$/.test(name)) {
      for (const part of last.kind === "list" ? last.items : optionsOf(last)) {
        if (part.kind === "closure") addAnnotated(part, router, path);
        else if (part.kind === "handle") mounts.set(callsOf(part)[0], { router, path });
      }
    } else if (SHARES_STATE.test(name)) {
      shared.push(...optionsOf(last).flatMap((value) => (value.kind === "handle" && value.library ? [value] : [])));
    } else return false;
    return true;
  };

  return {
    call(invocation) {
      const { callee, receiver, name, arguments: given, citation } = invocation;
      if (callee.kind !== "handle" || !SERVER.test(callee.path)) return undefined;
      const [handler] = closuresIn(given, 0);
      if (handler && receiver && callsOf(receiver)[0]?.name === "resource" && (name === "to" || VERB.test(name))) {
        add(name === "to" ? "any" : name, receiver, "", handler, citation);
        return receiver;
      }
      if (handler && (name === "to" || VERB.test(name))) return analysis.handles.call(callee, given, citation);
      return receiver && onRouter(receiver, invocation) ? receiver : undefined;
    },
    inject({ type }, scope) {
      const wanted = type && shared.length > 0 ? analysis.types.resolve(type, scope) : undefined;
      const found = shared.filter(({ library }) => wanted?.kind === "handle" && library === wanted.library);
      return found.length > 0 ? union(found) : undefined;
    },
    finish() {
      for (const closure of analysis.functions.closures.values()) {
        if (!registered.has(closure.function) && analysis.modules.owns(closure.function.file))
          addAnnotated(closure, null);
      }
    },
  };
};
