import { enabledBy } from "../../evaluate/framework";
import { recordOperation } from "../../evaluate/library-calls";
import type { Invocation } from "../../evaluate/machine";
import { optionsOf, stringOf, type ArgumentValue, type Value } from "../../evaluate/values";
import { applicationSettings, blockOf } from "./helpers";

const CACHE_CLIENTS: Record<string, string> = { redis_cache_store: "Redis.new", mem_cache_store: "Dalli.Client.new" };
const READS_CACHE = /^Rails\.cache\.(?:read|fetch|exist\?)(?:_multi)?$/;
const WRITES_CACHE = /^Rails\.cache\.(?:write|delete|increment|decrement)(?:_multi|_matched)?$/;
const DELIVERS = /^deliver_(?:now|later)!?$/;

/** `Rails.cache`, Action Cable and Action Mailer, which find their servers in the application's configuration. */
export const railsServices = enabledBy(["rails", "railties", "actionmailer"], (analysis) => {
  const { handles } = analysis;
  const configured = (path: string, { scope }: Invocation): Value =>
    path.split(".").reduce((holder, name) => analysis.member(holder, name, scope), applicationSettings(analysis));
  const record = (root: string, options: ArgumentValue[], kind: "read" | "write", invocation: Invocation): Value => {
    const { name, citation } = invocation;
    const method = handles.member(handles.call(handles.root(root), options, citation), name);
    if (method.kind !== "handle") return method;
    return recordOperation(handles.call(method, [], citation), kind, { ...invocation, arguments: [] });
  };

  /** `config.cache_store = :redis_cache_store, { url: … }`. Each environment has its own, and a server is deployed. */
  const onCache = (kind: "read" | "write", invocation: Invocation): Value | undefined => {
    for (const store of optionsOf(configured("cache_store", invocation))) {
      const [name, ...options] = store.kind === "list" ? store.items : [store];
      const client = CACHE_CLIENTS[stringOf(name) ?? ""];
      if (!client) continue;
      const result = record(
        client,
        options.map((value) => ({ value })),
        kind,
        invocation,
      );
      // Both stores take a failure of their server for a miss.
      invocation.scope.activation.steps.at(-1)?.protections.push({ fallback: invocation.citation });
      const onMiss = blockOf(invocation);
      return onMiss ? analysis.callBack(onMiss, [], invocation) : result;
    }
    return undefined;
  };
  const deliver = (invocation: Invocation): Value => {
    const result = record(
      "Mail",
      [{ value: configured("action_mailer.smtp_settings", invocation) }],
      "write",
      invocation,
    );
    const step = invocation.scope.activation.steps.at(-1);
    if (step && invocation.name.includes("later")) step.manner = "detached";
    return result;
  };

  /** Action Cable publishes through Redis, unless cable.yml names another adapter. */
  const broadcast = (invocation: Invocation): Value | undefined => {
    const file = analysis.tree.files.find(({ path }) => /(?:^|\/)config\/cable\.yml$/.test(path));
    if (!file || !/adapter:\s*redis\b/.test(analysis.tree.read(file.path) ?? "")) return undefined;
    return record("Redis.new", [], "write", invocation);
  };

  return {
    call(invocation) {
      const { callee, name, receiver } = invocation;
      if (receiver && DELIVERS.test(name)) return deliver(invocation);
      if (callee.kind !== "handle") return undefined;
      if (callee.path === "ActionCable.server.broadcast") return broadcast(invocation);
      if (READS_CACHE.test(callee.path)) return onCache("read", invocation);
      return WRITES_CACHE.test(callee.path) ? onCache("write", invocation) : undefined;
    },
  };
});
