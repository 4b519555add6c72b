import { itemsOf } from "../common/values";
import { UNDETERMINED } from "../defaults";
import { UNSEEN_KEYWORDS, type Expression } from "../../ir/nodes";
import { lastName, someNode, type IrNode } from "../../ir/walk";
import type { Framework } from "../../evaluate/framework";
import { firstArgument } from "../../evaluate/library-functions";
import { provenanceOf } from "../../evaluate/provenance";
import { select } from "../../evaluate/select";
import { UNKNOWN, argumentAt, constant, isAbsent, stringOf } from "../../evaluate/values";
import type { ArgumentValue, Handle, Value } from "../../evaluate/values";
import { addKeyword, forward, keyword } from "./values";

const NO_LIMIT = constant(false);
const AWS_CLIENT = /^(?:aio)?boto(?:3|core)\.(?:[\w.]+\.)?(?:client|resource|create_client)$/;
const USES_SOCKET_DEFAULT =
  /^(?:urllib\w*|http\.client|smtplib|imaplib|imap_tools|feedparser|flask_mail|django\.core\.mail)\./;
const GENERATED_STUB = /_pb2_grpc\.(\w+)Stub$/;

function isFetched(value: Value): boolean {
  return value.kind === "handle" && value.resultOf !== null;
}

function limitOrNone(limit: Value): Value {
  return isAbsent(limit) ? NO_LIMIT : limit;
}

/** `None` turns a limit off, and of `(connect, read)` it is the second that bounds a slow answer. */
function plainTimeout(argument: ArgumentValue): ArgumentValue {
  const { name, value } = argument;
  if (name !== "timeout" && name !== "socket_timeout") return argument;
  return { ...argument, value: limitOrNone(value.kind === "list" ? (value.items[1] ?? UNKNOWN) : value) };
}

/** Options that selectors cannot name: librdkafka's dotted keys, and PostgreSQL's `-c statement_timeout=5000`. */
export function embeddedOptions(value: Value): [string, Value][] {
  if (value.kind === "object" && value.fields.has("bootstrap.servers"))
    return [...value.fields].map(([key, option]) => [key.replaceAll(".", "_"), option]);
  const options = (value.kind === "object" && value.fields.get("options")) || value;
  const text = options.kind === "text" ? stringOf(options.parts[0]) : stringOf(options);
  const limit = /^-c\b.*statement_timeout=(\w*)/.exec(text ?? "")?.[1];
  return limit === undefined ? [] : [["statement_timeout", limit ? constant(limit) : UNKNOWN]];
}

/** `kwargs["timeout"] = 5`, `kwargs.setdefault("timeout", 5)`, or `timeout=` anything but the caller's own. */
function setsTimeout(node: IrNode): boolean {
  const isKey = (key?: Expression): boolean => key?.kind === "literal" && key.value === "timeout";
  if (node.kind === "assign")
    return node.target.kind === "index" ? isKey(node.target.index) : lastName(node.target) === "timeout";
  if (node.kind !== "call") return false;
  if (lastName(node.callee) === "setdefault") return isKey(node.arguments[0]?.value);
  return node.arguments.some(({ name, value }) => name === "timeout" && (value.kind !== "name" || value.name !== name));
}

/** Whether the transport's retries cover a request that the server may already have acted on. */
function repeatsWrites(method: string, links: readonly Handle[]): boolean {
  const given = links.flatMap(({ call }) => call?.arguments ?? []);
  const allowed = given.find(({ name }) => name === "allowed_methods" || name === "method_whitelist")?.value;
  if (!allowed) return false;
  const lists = allowed.kind === "handle" ? argumentAt(allowed.call?.arguments ?? [], 0) : allowed;
  return (allowed.kind === "constant" && !allowed.value) || itemsOf(lists).some((item) => stringOf(item) === method);
}

/** What Python's clients mean by their options, where selectors alone cannot say it. */
export const clientOptions: Framework = (analysis) => {
  let socketTimeout: Value | undefined;
  /** An interceptor of the service's own may set any option, and so may a function in the place of `request`. */
  const noteOwnTransport = (handle: Handle, given: readonly ArgumentValue[]): void => {
    if (handle.parent?.parent?.members?.get("request")?.kind === "native") addKeyword(handle, UNSEEN_KEYWORDS, UNKNOWN);
    const isPassed = handle.name === "intercept_channel";
    const values = isPassed ? given.map(({ value }) => value) : itemsOf(keyword(given, "interceptors"));
    if (values.some((value) => value.kind === "object" && value.type)) addKeyword(handle, UNSEEN_KEYWORDS, UNKNOWN);
  };
  /** A session has no timeout, so services mount an adapter of their own whose `send` gives each request one. */
  const noteOwnAdapter = (mount: Handle, adapter: Value): void => {
    if (adapter.kind !== "object" || !adapter.type) return;
    addKeyword(mount, "adapter", adapter.base ?? UNKNOWN);
    const body = analysis.types.method(adapter.type, "send", adapter)?.function.definition.body;
    if (!someNode(body ?? [], setsTimeout)) return;
    const [, kept] = [...adapter.fields].find(([name, value]) => name.includes("timeout") && !isAbsent(value)) ?? [];
    addKeyword(mount, "adapter_timeout", kept ?? UNKNOWN);
  };
  const doubtRetriesOfWrite = (handle: Handle): void => {
    const { library, name } = handle;
    const method = (
      name === "request" ? (stringOf(argumentAt(handle.call?.arguments ?? [], 0, "method")) ?? "") : name
    ).toUpperCase();
    if (!library || library.target || (method !== "POST" && method !== "PATCH")) return;
    const links = provenanceOf(handle);
    // Such a transport repeats a write only when it could not connect, which is neither a retry of it nor none.
    if (select(handle, library.retry.options ?? [], links) && !repeatsWrites(method, links))
      handle.library = { ...library, retry: UNDETERMINED };
  };
  return {
    functions: {
      "socket.setdefaulttimeout": (invocation) => (socketTimeout = firstArgument(invocation)),
      "httpx.Timeout": ({ arguments: given }) =>
        limitOrNone(given.find(({ name }) => name === "read")?.value ?? argumentAt(given, 0, "timeout")),
      "aiohttp.ClientTimeout": ({ arguments: given }) => {
        const total = argumentAt(given, 0, "total");
        return limitOrNone(isAbsent(total) ? keyword(given, "sock_read") : total);
      },
    },
    call(invocation) {
      const { receiver, callee, name } = invocation;
      if (receiver?.kind === "handle" && receiver.rpcService && /^(?:future|with_call)$/.test(name))
        return forward(receiver, invocation.arguments, invocation, "direct");
      // A subclass of a session overrides `request` to change what all its other methods do.
      if (receiver?.kind !== "object" || !receiver.type || callee.kind !== "handle") return undefined;
      const isShorthand = callee.library?.operations.request && /^(?:get|post|put|patch|delete|head)$/.test(name);
      const request = isShorthand && analysis.types.method(receiver.type, "request", receiver);
      const values = [{ value: constant(name.toUpperCase()) }, ...invocation.arguments];
      return request ? forward(request, values, invocation, "direct") : undefined;
    },
    finish() {
      for (const { outbound } of socketTimeout ? analysis.outbound : []) {
        const handle = outbound?.handle;
        if (socketTimeout && handle && USES_SOCKET_DEFAULT.test(handle.path) && !select(handle, [".timeout"]))
          addKeyword(handle, "timeout", socketTimeout);
      }
    },
    called(handle, { arguments: given }) {
      // A repository may hold generated stubs without the .proto files that they came from.
      const service = handle.rpcService ? undefined : GENERATED_STUB.exec(handle.path)?.[1];
      if (service) Object.assign(handle, { rpcService: service, library: analysis.handles.grpc });
      if (AWS_CLIENT.test(handle.path))
        handle.library = analysis.handles.root(`boto3.${stringOf(argumentAt(given, 0, "service_name"))}`).library;
      // It also parses what another client has fetched.
      if (handle.path === "feedparser.parse" && isFetched(argumentAt(given, 0))) handle.library = null;
      if (!handle.library || !handle.call || handle.resultOf) return;
      handle.call.arguments = given.map(plainTimeout);
      for (const [name, value] of given.flatMap(({ value: option }) => embeddedOptions(option)))
        addKeyword(handle, name, value);
      const sendsBody = handle.name === "urlopen" && select(handle, [".data", "urlopen|Request(1)"]);
      if (sendsBody && !select(handle, [".method"])) addKeyword(handle, "method", constant("POST"));
      noteOwnTransport(handle, given);
      if (handle.name === "mount") noteOwnAdapter(handle, argumentAt(given, 1, "adapter"));
      doubtRetriesOfWrite(handle);
    },
  };
};
