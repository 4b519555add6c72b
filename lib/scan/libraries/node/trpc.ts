import { chainFrom } from "@/lib/model/collections";
import { closuresIn } from "../../evaluate/callbacks";
import { enabledBy } from "../../evaluate/framework";
import { UNKNOWN, type Closure, type Handle, type Value } from "../../evaluate/values";
import { openObject } from "../common/values";

const CONTEXT_FACTORY = /^create(?:Inner)?(?:TRPC|Trpc)?Context$/;

const SERVER = /^@[to]rpc\/server/;

/** The procedures of tRPC and oRPC, named by the keys of the routers that hold them. */
export const trpc = enabledBy(["@trpc", "@orpc"], (analysis) => {
  const places = new Map<Value, { router: Value; key: string }>();
  let context: Value | undefined;

  const nameOf = (value: Value): string[] =>
    chainFrom(places.get(value), ({ router }) => places.get(router))
      .map(({ key }) => key)
      .reverse();
  /** A plain object among a router's entries is a router too. */
  const place = (routes: Value | undefined, router: Value): void => {
    for (const [key, value] of routes?.kind === "object" ? routes.fields : []) {
      if (places.has(value)) continue;
      places.set(value, { router, key });
      place(value, value);
    }
  };
  const contextValue = (): Value => {
    for (const file of analysis.modules.reachable()) {
      const name = Object.keys(file.exports ?? {}).find((exported) => CONTEXT_FACTORY.test(exported));
      const factory = name && analysis.modules.exported(name, [file])?.value;
      if (factory && factory.kind === "closure") return analysis.functions.resultOf(factory);
    }
    return UNKNOWN;
  };
  const middlewareOf = (link: Handle | null): Closure[] => {
    if (!link) return [];
    return [...middlewareOf(link.parent), ...(link.name === "use" ? closuresIn(link.call?.arguments ?? [], 1) : [])];
  };

  return {
    call({ callee, name, arguments: given, citation }) {
      if (callee.kind !== "handle" || !SERVER.test(callee.path)) return undefined;
      const handle = analysis.handles.call(callee, given, citation);
      const routes = /^(?:router|createTRPCRouter)$/.test(name) ? given[0]?.value : undefined;
      place(routes, handle);
      if (!/^(?:query|mutation|handler)$/.test(name)) return handle;
      const options = openObject(analysis);
      const pointer: Value = { kind: "pointer", read: () => (context ??= contextValue()), write: () => {} };
      options.fields.set("ctx", pointer);
      const handlers = [...middlewareOf(callee), ...closuresIn(given, 0)];
      const fullName = (): string => nameOf(handle).join(".") || `${name} in ${citation.file.split("/").at(-1)}`;
      const resolver = handlers.at(-1)?.function;
      const written =
        resolver?.file.path === citation.file ? { ...citation, line: resolver.definition.line } : citation;
      analysis.emit("trigger", {
        kind: "rpc",
        name: fullName,
        citation: written,
        handlers,
        arguments: [{ value: options }],
      });
      return handle;
    },
  };
});
