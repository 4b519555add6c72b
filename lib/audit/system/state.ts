import type { Call, EntryPoint } from "@/lib/model/call";
import { remembered } from "@/lib/model/collections";
import { isStoreKind, type SystemNode } from "@/lib/model/graph";
import { RATE_LIMITER, wordsIn } from "@/lib/model/name-hints";
import { changesState } from "./stakes";
import type { System } from "./system";
import { entriesOf } from "./uses";

const CACHE_TECHNOLOGIES = /redis|valkey|memcache|garnet|dragonfly|keydb/;

export function isKeyValueStore(node: SystemNode | undefined): boolean {
  return node !== undefined && CACHE_TECHNOLOGIES.test(node.technology ?? "");
}

export function isFileStore(node: SystemNode | undefined): boolean {
  return /storage|blob|s3|minio|gcs/.test(node?.technology ?? "");
}

export function isSecretStore(node: SystemNode | undefined): boolean {
  return /vault|secrets?-?manager/.test(node?.technology ?? "");
}

/** A store of records, as opposed to one of keys or of files. */
export function isDatabase(node: SystemNode | undefined): boolean {
  return node?.kind === "datastore" && !isKeyValueStore(node) && !isFileStore(node);
}

const cacheCalls = new WeakMap<System, Map<Call, boolean>>();

/** A read of the store, a read of something else, and then a write of the store, with nothing else changed. */
function fillsOnMiss(system: System, entry: EntryPoint, store: string | null): boolean {
  const calls = system.usesIn(entry).map(({ call }) => call);
  const lookUp = calls.findIndex(({ to, effect }) => to === store && effect === "read");
  const miss = calls.findIndex(({ to, effect }, index) => index > lookUp && to !== store && effect === "read");
  const fill = system
    .usesIn(entry)
    .findLast(({ call }, index) => index > Math.max(miss, lookUp) && call.to === store && call.effect === "write");
  const writesElsewhere = calls.some((call) => call.to !== store && changesState(call));
  // Adding to a cart has the same three steps, but writes every time.
  const isOnlyOnMiss = fill !== undefined && (fill.reach.conditional || entry.name.startsWith("GET "));
  // What a GET stores after looking for it may as well be worked out as read.
  const hasOrigin = miss >= 0 || entry.name.startsWith("GET ");
  return lookUp >= 0 && hasOrigin && isOnlyOnMiss && !writesElsewhere;
}

/**
 * Whether a call deals only in copies. A key-value store may as well hold the one copy of a cart or a queue,
 * so it counts as a cache only when the code says so, or fills it from somewhere else.
 */
export function isCacheCall(system: System, call: Call): boolean {
  const known = remembered(cacheCalls, system, () => new Map());
  return remembered(known, call, () => dealsInCopies(system, call));
}

function dealsInCopies(system: System, call: Call): boolean {
  if (!isKeyValueStore(system.node(call.to)) || (call.effect !== "read" && call.effect !== "write")) return false;
  // Memcached may drop any key at any time.
  if (system.node(call.to)?.technology?.includes("memcache")) return true;
  if (/push|pop|xadd|incr|publish/i.test(call.operation)) return false;
  if (wordsIn(call.function).some((word) => word.startsWith("cache"))) return true;
  const isEviction = /^(key)?(del|remove|unlink|evict)/i.test(call.operation);
  const entries = isEviction ? system.entriesAt(call.from) : entriesOf(system.usesOf([call.id]));
  return entries.some((entry) => fillsOnMiss(system, entry, call.to));
}

/** Whether a call keeps the count for a rate limit, which is no copy of anything. */
export function countsForLimit(system: System, { to, function: name }: Call): boolean {
  return isKeyValueStore(system.node(to)) && RATE_LIMITER.test(wordsIn(name).join(" "));
}

/** Whether every setting that holds the store's address says that it is for a cache, as `CACHE_URL` does. */
function isConfiguredAsCache(system: System, { id, aliases }: SystemNode): boolean {
  const callers = system.callersOf(id);
  const addresses = system.workloads
    .flatMap(({ node, settings }) => (callers.includes(node) ? settings : []))
    .filter(({ value }) => value?.split(/[^\w-]+/).some((part) => part === id || aliases.includes(part)));
  return addresses.length > 0 && addresses.every(({ name }) => wordsIn(name).includes("cache"));
}

/** Whether losing everything in a store loses only copies. */
export function isCache(system: System, node: SystemNode): boolean {
  if (!isKeyValueStore(node)) return false;
  if (node.technology?.includes("memcache") || isConfiguredAsCache(system, node)) return true;
  const writes = system.usesTo(node.id).filter(({ call }) => call.effect === "write" || call.effect === "publish");
  return writes.length > 0 && writes.every(({ call }) => isCacheCall(system, call));
}

/** With fewer entry points than this, a store that most of them use may still be one of two choices. */
const FEWEST_USERS_OF_MAIN_STORE = 10;

/** A database that most of a service's work needs, with no other in its place, is there whatever a deployment says. */
export function isMainStore(system: System, node: string, store: string | null): boolean {
  if (!isDatabase(system.node(store))) return false;
  const uses = system.usesFrom(node);
  const users = entriesOf(uses.filter(({ call }) => call.to === store)).length;
  const hasRival = system
    .dependenciesOf(node)
    .some(
      (other) =>
        other !== store &&
        isDatabase(system.node(other)) &&
        !system.absent.includes(node, other) &&
        system.usesTo(other).length >= users,
    );
  return !hasRival && users >= FEWEST_USERS_OF_MAIN_STORE && users > entriesOf(uses).length / 2;
}

export function isSql({ protocol }: Call): boolean {
  return /sql|postgres|oracle|jdbc/.test(protocol);
}

/** A call to another service or an outside party, or for a file. Not one to a database, a cache or a broker. */
export function isRemoteCall(system: System, { to, protocol }: Call): boolean {
  const target = system.node(to);
  return isStoreKind(target?.kind) ? isFileStore(target) : /^(https?|grpc|smtp|imap|ldap|s?ftp)$/.test(protocol);
}
