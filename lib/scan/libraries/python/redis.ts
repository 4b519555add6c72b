import { noRetry, noTimeout } from "../defaults";
import type { ClientLibrary } from "../../evaluate/library";
import { REDIS_READS, REDIS_WRITES } from "../common/redis-commands";
import { unchecked } from "../unchecked";

const SOURCE = "PyPI redis, client.py and _defaults.py";
const READS = `${REDIS_READS.toLowerCase()} *scan_iter ping info`;
const WRITES = `${REDIS_WRITES.toLowerCase()} delete lock execute execute_command`;

export const redis: ClientLibrary = {
  name: "redis-py",
  roots: ["redis", "aioredis", "valkey", "flask_redis", "django_redis"],
  protocol: "redis",
  target: { kind: "datastore", technology: "redis" },
  operations: {
    read: READS,
    write: WRITES,
    publish: "publish xadd",
    consume: "subscribe psubscribe listen blpop brpop brpoplpush blmove xread xreadgroup",
    acknowledge: "xack",
  },
  // A pipeline only queues its commands until `execute`.
  ignores: `${READS} ${WRITES.replace(" execute ", " ")}`.replaceAll(/\S+/g, "pipeline.$&"),
  address: ["from_url|Redis|StrictRedis|Valkey|Sentinel|create_redis*(0)", ".host", ".url"],
  subject: ["(0)", "subscribe|psubscribe(0)"],
  timeout: {
    ...noTimeout(SOURCE, [".socket_timeout s"]),
    parameters: ["socket_timeout s"],
    since: {
      package: "redis",
      version: "8.0.0",
      default: 5000,
      note: "From version 8 it gives up after 5 s of silence.",
    },
  },
  retry: {
    options: ["Retry(1)", "Retry(*).retries", ".retry_on_timeout"],
    default: 1,
    backoff: "exponential",
    waits: { exponential: "Exponential*", fixed: "ConstantBackoff", other: "*Backoff retry_on_timeout" },
    since: {
      package: "redis",
      unless: "from_url *ConnectionPool",
      releases: [
        { major: 6, default: 4 },
        { major: 8, default: 11 },
      ],
    },
    note: "Without a pool of its own it retries three times from version 6, and ten from version 8.",
    source: SOURCE,
  },
  advice: { bound: "set `socket_timeout` and `socket_connect_timeout` on the client" },
  signs: { "locks-without-expiry": [{ calls: "lock", where: [{ of: ["(*).timeout", "(1)"], is: [null] }] }] },
};

const CACHE = {
  read: "get get_many get_or_set has_key aget",
  write: "set set_many add delete delete_many incr decr touch clear aset",
};

const PYMEMCACHE = "PyPI pymemcache, client/base.py";
const MEMCACHED = {
  protocol: "memcached",
  target: { kind: "datastore", technology: "memcached" },
  operations: CACHE,
  address: ["*Client(0)", "(*).url"],
} satisfies Partial<ClientLibrary>;

export const OTHER_CACHES: ClientLibrary[] = [
  {
    ...redis,
    name: "Django and Flask caches on Redis",
    roots: ["django.core.cache.backends.redis", "flask_caching.backends.redis"],
    operations: { ...CACHE, write: `${CACHE.write} lock` },
    address: ["(*).url"],
    timeout: { ...redis.timeout, options: ["(*).options.SOCKET_TIMEOUT s", "(*).options.socket_timeout s"] },
    // They give the client a pool.
    retry: noRetry(SOURCE),
  },
  unchecked(
    "redis_om aredis_om",
    redis.target,
    {
      read: "*Model.get *Model.find all_pks",
      write: "*Model.save *Model.delete *Model.update",
      publish: "xadd",
      consume: "xreadgroup",
    },
    { name: "Redis OM", protocol: "redis", address: [".host", ".url"], addressSettings: ["REDIS_OM_URL"] },
  ),
  {
    ...MEMCACHED,
    name: "pymemcache",
    roots: ["pymemcache"],
    timeout: noTimeout(PYMEMCACHE, ["*Client(*).timeout s"]),
    retry: noRetry(PYMEMCACHE),
    advice: { bound: "set `timeout` and `connect_timeout` on the client" },
  },
  unchecked("memcache pylibmc django.core.cache.backends.memcache", MEMCACHED.target, CACHE, MEMCACHED),
];
