import type { Call } from "@/lib/model/call";
import { unique } from "@/lib/model/collections";
import type { Machine, Outbound } from "./machine";
import { stringOf, type Handle, type Value } from "./values";
import { select, selectAll } from "./select";
import { HOLE, type Rendering } from "./settings";

export interface Operation extends Pick<Call, "operation" | "effect" | "idempotent" | "hasFreshKey"> {
  /** What a library's `only` list is matched against. */
  verb: string;
}

const HTTP_METHOD = /^(?:Method|Http)?(get|head|options|post|put|patch|delete)/i;
const READS =
  /^(?:get|list|find|read|search|query|fetch|describe|count|exist|check(?!out)|head|scan|select|load|lookup|batchget|watch|has|is[A-Z]|convert|validate|verify|ping|retrieve|download|aggregate|groupBy)/i;
const WRITES =
  /^(?:create|add|insert|put|post|update|upsert|delete|remove|set|save|place|charge|send|ship|empty|clear|cancel|write|upload|submit|register|refund|capture|pay|reserve|transact|copy|batchwrite|replace|patch|del$)/i;
const REPEATABLE = /^(?:upsert|put|set(?!nx)|hset|mset|delete|del$|remove|replace|expire)/i;
/** A vendor's class for a kind of record, as in `Charge.create`. */
const CREATES_RECORD = /\b[A-Z]\w+\.[cC]reate(?:Async)?$/;
const STATEMENT = /^\s*(?:(select|show|explain)|(insert|update|delete|merge|replace|create|alter|drop|truncate))\b/i;
const ADJUSTS = /\bset\s+(\w+)\s*=\s*\1\s*[+-]/i;
const TABLE = /\b(?:from|into|update|table(?: if not exists)?)\s+["`[]?([\w.]+)/i;

export function operationOf(
  { handle, kind }: Outbound,
  links: Handle[],
  url: Rendering | null,
  machine: Machine,
): Operation {
  if (kind === "request") return requestOf(handle, links, url, machine);
  const subject = subjectOf(handle, machine) ?? borrowedSubjectOf(handle, links, machine);
  if (kind === "statement") return statementOf(handle.name, subject ?? "");
  const name = nameOf(handle, machine);
  const effect = kind === "verb" ? effectOfVerb(name.slice(name.lastIndexOf(".") + 1)) : kind;
  const isRepeatable =
    effect === "read" || effect === "connect" || (effect === "write" && REPEATABLE.test(handle.name));
  // A task that is created on a queue may carry a name, by which the queue refuses a repeat.
  const addsEachTime =
    /^(?:insert|incr|[lr]push)/i.test(handle.name) || (/^create/i.test(handle.name) && effect !== "publish");
  const isSafe = isRepeatable || hasIdempotencyKey(links);
  const idempotent = isSafe || handle.library?.addsIdempotencyKeys || (addsEachTime ? false : null);
  const hasFreshKey = !isSafe && addsEachTime ? handle.library?.addsIdempotencyKeys : undefined;
  const isShort = subject !== undefined && /^[\w.:/{}-]{1,60}$/.test(subject) && effect !== "connect";
  return { operation: isShort ? `${name} ${subject}` : name, effect, idempotent, hasFreshKey, verb: handle.name };
}

/** The queue, topic, collection or statement that an operation names. */
export function subjectOf(handle: Handle, machine: Machine): string | undefined {
  for (const { value } of selectAll(handle, handle.library?.subject ?? [])) {
    const subject = machine.settings.describe(value);
    if (subject) return subject;
  }
  return undefined;
}

/** A client that is known only by its type may be any that the service builds, so they must all name one subject. */
function borrowedSubjectOf(handle: Handle, links: Handle[], { settings }: Machine): string | undefined {
  if (!handle.declared) return undefined;
  const named = [...selectAll(handle, handle.library?.subject ?? [], links)];
  const subjects = unique(named.map(({ value }) => settings.describe(value)));
  return subjects.length === 1 ? (subjects[0] ?? undefined) : undefined;
}

function nameOf(handle: Handle, { protos }: Machine): string {
  if (handle.rpcService) return `${handle.rpcService}.${protos.method(handle.rpcService, handle.name) ?? handle.name}`;
  const command = handle.call?.arguments[0]?.value;
  if (command?.kind === "handle" && command.name.endsWith("Command")) return command.name.replace(/Command$/, "");
  const record = handle.library?.target?.kind === "external" && CREATES_RECORD.exec(handle.path)?.[0];
  if (record) return record;
  // In `prisma.order.create` and `stripe.charges.create`, the part before the method is what it acts on.
  const holder = handle.parent?.parent;
  const isResource = holder?.parent && !holder.call && holder.parent.path !== holder.path && holder.depth > 1;
  return isResource && holder.name !== handle.name ? `${holder.name}.${handle.name}` : handle.name;
}

function effectOfVerb(name: string): Call["effect"] {
  return READS.test(name) ? "read" : WRITES.test(name) ? "write" : "unknown";
}

function statementOf(name: string, statement: string): Operation {
  const [, reads, writes] = STATEMENT.exec(statement) ?? [];
  const keyword = (reads ?? writes)?.toUpperCase();
  if (!keyword)
    return {
      operation: name,
      effect: /^exec(?:Context)?$/i.test(name) ? "write" : "unknown",
      idempotent: null,
      verb: name,
    };
  const isRepeatable =
    Boolean(reads) || keyword === "DELETE" || /on conflict|on duplicate key|if not exists/i.test(statement);
  return {
    operation: [keyword, TABLE.exec(statement)?.[1]].filter(Boolean).join(" "),
    effect: reads ? "read" : "write",
    idempotent: isRepeatable || (keyword === "INSERT" || ADJUSTS.test(statement) ? false : null),
    verb: name,
  };
}

function requestOf(handle: Handle, links: Handle[], url: Rendering | null, machine: Machine): Operation {
  const method = methodOf(handle, links, machine);
  const hasBase = select(handle, handle.library?.address ?? [], links) !== undefined;
  const shown = url && pathIn(url, hasBase);
  const operation = [method, shown].filter(Boolean).join(" ") || "request";
  if (!method) return { operation, effect: "unknown", idempotent: null, verb: "" };
  const isSafe = ["GET", "HEAD", "OPTIONS"].includes(method);
  const isRepeatable = isSafe || method === "PUT" || method === "DELETE" || hasIdempotencyKey(links);
  return {
    operation,
    effect: isSafe ? "read" : "write",
    idempotent: isRepeatable || (hasHiddenHeaders(handle) ? null : false),
    verb: method,
  };
}

function pathIn({ text, names }: Rendering, hasBase: boolean): string {
  const [start = ""] = /^(?:[\w+]+:\/\/)?[^/]*/.exec(text) ?? [];
  const isHost = hasBase || names.length > 0 || /[.:]/.test(start) || start.startsWith(HOLE);
  const path = isHost ? text.slice(start.length) : `/${text}`;
  return path
    .replace(/[?#].*$/s, "")
    .replaceAll(new RegExp(`${HOLE}+`, "g"), "{}")
    .replace(/\/{2,}/g, "/");
}

function methodOf(handle: Handle, links: Handle[], machine: Machine): string | undefined {
  const named = HTTP_METHOD.exec(handle.name)?.[1];
  if (named) return named.toUpperCase();
  const selected = select(handle, handle.library?.method ?? [], links)?.value;
  if (selected) {
    const renderings = selected.kind === "handle" ? [{ text: selected.name }] : machine.settings.render(selected);
    return renderings.length === 1 ? HTTP_METHOD.exec(renderings[0]?.text ?? "")?.[1]?.toUpperCase() : undefined;
  }
  const earlier = links.find(
    ({ call, name, library }) =>
      call && library?.name === handle.library?.name && /^(?:get|post|put|patch|delete)$/i.test(name),
  );
  if (earlier) return earlier.name.toUpperCase();
  return handle.library?.method && !hasHiddenHeaders(handle) ? "GET" : undefined;
}

/** Whether the last argument, which is where options go, has keys that were not seen. */
function hasHiddenHeaders({ call, library }: Handle): boolean {
  const options = call && call.arguments.length > 1 ? call.arguments.at(-1)?.value : undefined;
  if (options?.kind !== "object") return options?.kind === "unknown" && library?.takesOptionsLast === true;
  const headers = options.fields.get("headers");
  return options.open || headers?.kind === "unknown" || (headers?.kind === "object" && headers.open);
}

function hasIdempotencyKey(links: readonly Handle[]): boolean {
  const mentions = (text: string | undefined): boolean => /idempoten/i.test(text ?? "");
  const holds = (value: Value, depth: number): boolean => {
    if (value.kind === "union") return value.options.some((option) => holds(option, depth));
    if (value.kind !== "object") return mentions(stringOf(value));
    return depth < 3 && [...value.fields].some(([key, field]) => mentions(key) || holds(field, depth + 1));
  };
  return links.some(
    ({ call, name }) =>
      mentions(name) || call?.arguments.some((argument) => mentions(argument.name) || holds(argument.value, 0)),
  );
}
