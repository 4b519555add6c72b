import type { Call, EntryPoint } from "@/lib/model/call";
import { groupBy, unique } from "@/lib/model/collections";
import { isStoreKind, type SystemNode } from "@/lib/model/graph";
import type { SystemModel } from "@/lib/model/system-model";
import { isLiteral, parseRoute, telling, type Route } from "@/lib/model/route";
import { keyOfWords, keysIn } from "@/lib/model/subject";

const MOST_NAMES = 150;

/** What a part does, in the names that its source uses, most frequent first. */
export function workOf({ id, kind }: SystemNode, { entryPoints, calls }: SystemModel): string[] {
  const own = entryPoints.filter(({ node }) => node === id).map(namesInEntryPoint);
  const operations = unique(calls.filter(({ to }) => to === id).map(({ operation }) => operation));
  // The callers of a part whose code was not read still say what they ask of it.
  const named = own.some((names) => names.length > 0)
    ? own
    : operations.map(isStoreKind(kind) ? namesInStoreOperation : namesInRequest);
  return mostFrequentFirst(named.flatMap(unique)).slice(0, MOST_NAMES);
}

export function mostFrequentFirst(names: readonly string[]): string[] {
  return [...groupBy(names, (name) => name.toLowerCase()).values()]
    .sort((left, right) => right.length - left.length)
    .map(([name]) => name);
}

/** The telling parts of a route, a method, a queue or a job. A start-up or a nameless timer has none. */
export function namesInEntryPoint({ kind, name }: Pick<EntryPoint, "kind" | "name">): string[] {
  if (kind === "route" || kind === "rpc") return namesInRequest(name);
  return kind === "startup" || /\s/.test(name) ? [] : telling(name.split("/"));
}

function namesInRequest(name: string): string[] {
  const route = parseRoute(name);
  if (route) return telling(route.segments);
  return name.includes(".") ? telling(name.split(/[./]/)) : [];
}

/** `Find orders` and `orders.find` both name `orders`. A bare `GET` names nothing. */
function namesInStoreOperation(operation: Call["operation"]): string[] {
  const [verb = "", ...objects] = operation.split(" ");
  const names = objects.length > 0 ? objects.filter((word) => !/^[A-Z]+$/.test(word)) : verb.split(".").slice(0, -1);
  return telling(names.flatMap((name) => name.split(/[/:]|_?\{[^}]*\}_?/)));
}

const HANDLER_ENDING = /(?:GET|POST|PUT|PATCH|DELETE|_?(?:Async|[Hh]andler|[Ee]ndpoint|Action|[Vv]\d+))+$/;
const VERBS: Record<string, string> = { GET: "view", POST: "submit", PUT: "update", PATCH: "update", DELETE: "delete" };

/** `view cart` for `GET /cart/{id}`, `place order` for `Checkout.PlaceOrder` or a route's handler of that name. Null when it has no name. */
export function plainNameOf(entry: Pick<EntryPoint, "kind" | "name" | "function">): string | null {
  const route = entry.kind === "route" ? parseRoute(entry.name) : null;
  const names = namesInEntryPoint(entry);
  const last = wordsOf(names.at(-1) ?? "");
  // A loop in the main function has no name of its own.
  if (last.length === 0 || (!route && last.join() === "main")) return null;
  if (!route) {
    // `create` needs what it belongs to, and so does any method of a service with many routers.
    const needsOwner = last.length === 1 || entry.name.split(".").length > 2;
    const owner = needsOwner ? wordsOf(names.at(-2) ?? "").filter((word) => word !== "service") : [];
    return unique([...owner, ...last]).join(" ");
  }
  const handler = wordsOf(entry.function.replace(/^.*[.:#]/, "").replace(HANDLER_ENDING, ""));
  const isNamedByHandler = handler.length > 1 && keysIn(handler.join(" ")).has(keyOfWords(last.slice(-1)));
  const [verb = "", ...rest] = handler;
  return (isNamedByHandler ? [VERBS[verb.toUpperCase()] ?? verb, ...rest] : wordsOfRoute(route)).join(" ");
}

function wordsOfRoute({ method, segments }: Route): string[] {
  const end = segments.findLastIndex((segment) => telling([segment]).length > 0) + 1;
  // What comes before a parameter is another record, and what comes before `api` or `v1` is where the product is mounted.
  const start = segments.slice(0, end).findLastIndex((segment) => telling([segment]).length === 0) + 1;
  const words = unique(segments.slice(start, end).slice(-2).flatMap(wordsOf));
  if (method !== "POST") return unique([VERBS[method ?? ""] ?? [], words].flat());
  if (/[^su]s$/.test(words.at(-1) ?? "")) return ["submit", ...words];
  if (words.length > 1) return words;
  // `POST /queries/{id}/refresh` does something to a query.
  const record = isLiteral(segments[start - 1] ?? "") ? undefined : telling(segments.slice(0, start)).at(-1);
  return record ? [...words, ...wordsOf(record)] : ["submit", ...words];
}

/** The lower-case words of a name in any spelling. */
export function wordsOf(name: string): string[] {
  return name
    .replace(/(?<=[\p{Ll}\d])(?=\p{Lu}[\p{Ll}\d])/gu, " ")
    .toLowerCase()
    .split(/[^\p{L}\p{N}]+/u)
    .filter(Boolean);
}
