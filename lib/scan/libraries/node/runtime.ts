import { closuresIn } from "../../evaluate/callbacks";
import { spreadInto } from "../../evaluate/expressions";
import type { Framework } from "../../evaluate/framework";
import { firstArgument, formatted, joinedUrl, passingOn } from "../../evaluate/library-functions";
import type { Invocation } from "../../evaluate/machine";
import { UNKNOWN, argumentAt, concatenate, constant, elementOf, optionsOf, type Value } from "../../evaluate/values";
import { openObject } from "../common/values";

/** `Object.keys` and its like. */
function listOf(itemOf: (entry: [key: Value, value: Value]) => Value): (invocation: Invocation) => Value {
  return (invocation) => {
    const source = firstArgument(invocation);
    if (source.kind !== "object" || source.type) return { kind: "list", items: [itemOf([UNKNOWN, elementOf(source)])] };
    const items = [...source.fields].map(([key, value]) =>
      itemOf([key.startsWith("*") ? UNKNOWN : constant(key), value]),
    );
    return { kind: "list", items: source.open ? [...items, UNKNOWN] : items };
  };
}

function formatUrl(url: Value): Value {
  if (url.kind !== "object") return url;
  const host = url.fields.get("hostname") ?? url.fields.get("host") ?? UNKNOWN;
  return concatenate([constant("http://"), host, constant("/"), url.fields.get("pathname") ?? constant("")]);
}

/** JavaScript's and Node's own functions that carry values or start work. */
export const runtime: Framework = (analysis) => {
  const assign = (invocation: Invocation): Value => {
    const target = firstArgument(invocation);
    if (target.kind !== "object") return target;
    for (const { value } of invocation.arguments.slice(1))
      for (const source of optionsOf(value)) spreadInto(target, source);
    return target;
  };
  const serve = ({ arguments: given, citation }: Invocation): Value | undefined => {
    const handlers = closuresIn(given, 0);
    if (handlers.length > 0) analysis.emit("trigger", { kind: "route", name: "* /", citation, handlers });
    return UNKNOWN;
  };
  const repeat = ({ arguments: given, citation, scope }: Invocation): Value => {
    const handlers = closuresIn(given, 1).slice(0, 1);
    const name =
      handlers[0]?.function.definition.name || `timer in ${scope.activation.function.file.path.split("/").at(-1)}`;
    if (handlers.length > 0) analysis.emit("trigger", { kind: "timer", name, citation, handlers });
    return UNKNOWN;
  };
  // What a page puts on its window is not known, and is no library's.
  const window = openObject(analysis);
  window.fields.set("fetch", analysis.handles.root("fetch"));
  const same =
    "Number String parseInt parseFloat Object.freeze bluebird.promisifyAll structuredClone util.promisify encodeURI";
  const timers = [
    "setInterval",
    "node-cron.schedule",
    "cron.CronJob",
    "cron.CronJob.from",
    "node-schedule.scheduleJob",
    "croner.Cron",
  ];
  const servers = ["http.createServer", "https.createServer", "http2.createServer", "Deno.serve"];
  return {
    values: { "globalThis.fetch": analysis.handles.root("fetch"), window },
    functions: {
      ...passingOn(same),
      ...Object.fromEntries([...timers.map((path) => [path, repeat]), ...servers.map((path) => [path, serve])]),
      "Object.assign": assign,
      "Array.from": (invocation) => {
        const [source, map] = [firstArgument(invocation), argumentAt(invocation.arguments, 1)];
        if (map.kind !== "closure") return source;
        const item = source.kind === "list" ? elementOf(source) : UNKNOWN;
        return { kind: "list", items: [analysis.callBack(map, [item, UNKNOWN], invocation)] };
      },
      "Object.create": (invocation) => {
        const object = analysis.newObject(null);
        spreadInto(object, firstArgument(invocation));
        return object;
      },
      "Object.keys": listOf(([key]) => key),
      "Object.values": listOf(([, value]) => value),
      "Object.entries": listOf((entry) => ({ kind: "list", items: entry })),
      "util.format": formatted,
      URL: ({ arguments: given }) => joinedUrl(argumentAt(given, 1), argumentAt(given, 0), analysis),
      "url.URL": ({ arguments: given }) => joinedUrl(argumentAt(given, 1), argumentAt(given, 0), analysis),
      "url.resolve": ({ arguments: given }) => joinedUrl(argumentAt(given, 0), argumentAt(given, 1), analysis),
      "url.format": (invocation) => formatUrl(firstArgument(invocation)),
      Map: () => analysis.newObject(null),
      // A proxy that looks each member up on a client stands for that client.
      Proxy: ({ arguments: given }) => {
        const [target, traps] = [argumentAt(given, 0), argumentAt(given, 1)];
        const get = traps.kind === "object" ? traps.fields.get("get") : undefined;
        const member = get?.kind === "closure" ? analysis.functions.resultOf(get, [{ value: target }]) : UNKNOWN;
        return optionsOf(member).find((option) => option.kind === "handle" && option.library) ?? target;
      },
    },
    call(invocation) {
      const { name, receiver, arguments: given } = invocation;
      const isFunction = receiver?.kind === "closure" || (receiver?.kind === "handle" && !receiver.call);
      if (!isFunction) return undefined;
      if (name === "bind") return receiver;
      if (receiver.kind !== "closure" || (name !== "call" && name !== "apply")) return undefined;
      const spread = argumentAt(given, 1);
      const values =
        name === "apply" && spread.kind === "list" ? spread.items.map((value) => ({ value })) : given.slice(1);
      return analysis.apply({ ...invocation, receiver: null, callee: receiver, arguments: values });
    },
  };
};
