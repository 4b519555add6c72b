import { closuresIn } from "../../evaluate/callbacks";
import { enabledBy } from "../../evaluate/framework";
import { firstArgument } from "../../evaluate/library-functions";
import type { Invocation } from "../../evaluate/machine";
import { argumentAt, constant, stringOf, UNKNOWN, type Handle, type Value } from "../../evaluate/values";

const PLUGIN_PARAMETER = /^(?:fastify|instance)$/;
const CLIENT_PLUGINS: Record<string, { name: string; root: string }> = {
  "@fastify/redis": { name: "redis", root: "ioredis" },
  "@fastify/postgres": { name: "pg", root: "pg.Pool" },
  "@fastify/mysql": { name: "mysql", root: "mysql2.createPool" },
};

/** Plugins that are registered or loaded by folder, and what they add to the server with `decorate`. */
export const fastify = enabledBy(["fastify", "fastify-plugin", "@fastify"], (analysis) => {
  const decorations = new Map<string, Value>();
  const root = analysis.handles.root("fastify");
  // All of a server's plugins are taken to see all of its decorations.
  const members = (root.members ??= new Map());

  const decorate = (name: string, value: Value): void => {
    decorations.set(name, value);
    members.set(name, value);
  };

  const register = (server: Handle, invocation: Invocation): Value => {
    const { arguments: given, citation } = invocation;
    const [first, options] = [argumentAt(given, 0), argumentAt(given, 1)];
    const plugin = (first.kind === "module" && analysis.modules.exported("default", first.files)?.value) || first;
    const client = plugin.kind === "handle" ? CLIENT_PLUGINS[plugin.path] : undefined;
    if (client)
      decorate(client.name, analysis.handles.call(analysis.handles.root(client.root), [{ value: options }], citation));
    const scoped = analysis.handles.call(server, [{ value: options }], citation);
    scoped.members = members;
    for (const closure of closuresIn([{ value: plugin }], 1)) analysis.callBack(closure, [scoped, options], invocation);
    return server;
  };

  return {
    functions: { "fastify-plugin": firstArgument },
    called(handle) {
      if (/^fastify(?:\.fastify)?$/.test(handle.path)) handle.members = members;
    },
    call(invocation) {
      const { name, receiver, arguments: given } = invocation;
      const key = name === "decorate" ? stringOf(argumentAt(given, 0)) : undefined;
      if (key) {
        decorate(key, argumentAt(given, 1));
        if (receiver?.kind === "handle") (receiver.members ??= new Map()).set(key, argumentAt(given, 1));
        return UNKNOWN;
      }
      if (name === "register" && receiver?.kind === "handle" && receiver.path.startsWith("fastify"))
        return register(receiver, invocation);
      const decoration = decorations.get(name);
      const isServer =
        receiver?.kind === "unknown" || (receiver?.kind === "handle" && receiver.path.startsWith("fastify"));
      return decoration?.kind === "closure" && isServer
        ? analysis.apply({ ...invocation, callee: decoration })
        : undefined;
    },
    discover() {
      for (const file of analysis.files) {
        const plugin = file.exports?.default ? analysis.modules.exported("default", [file])?.value : undefined;
        if (plugin?.kind !== "closure" || analysis.functions.activations.has(plugin.function)) continue;
        const { parameters, line } = plugin.function.definition;
        if (!PLUGIN_PARAMETER.test(parameters[0]?.name ?? "")) continue;
        const citation = { file: file.path, line };
        const prefix = constant(/(?:^|\/)routes(\/.+)\/[^/]+$/.exec(file.path)?.[1] ?? "");
        const server = analysis.handles.call(root, [{ name: "prefix", value: prefix }], citation);
        server.members = members;
        const name = `start-up of ${file.path.split("/").at(-1)}`;
        analysis.emit("trigger", {
          kind: "startup",
          name,
          citation,
          handlers: [plugin],
          arguments: [{ value: server }],
        });
      }
    },
  };
});
