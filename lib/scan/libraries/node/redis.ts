import { UNDETERMINED, noRetry, noTimeout } from "../defaults";
import type { ClientLibrary } from "../../evaluate/library";
import type { Names } from "../../evaluate/names";
import { REDIS_READS, REDIS_WRITES, inCamelCase } from "../common/redis-commands";

/** ioredis spells a command in small letters, and node-redis in camel case. */
function spellingsOf(commands: Names): Names {
  return `${commands.toLowerCase()} ${inCamelCase(commands)}`;
}

const REDIS: Pick<ClientLibrary, "protocol" | "target" | "operations"> = {
  protocol: "redis",
  target: { kind: "datastore", technology: "redis" },
  operations: {
    connect: "connect",
    read: `${spellingsOf(REDIS_READS)} ping`,
    write: `${spellingsOf(REDIS_WRITES)} exec`,
    publish: "publish xadd xAdd",
    consume: "subscribe pSubscribe on:message blpop blPop brpop brPop xread* xRead*",
    acknowledge: "xack xAck",
    unknown: "sendCommand",
  },
};

const NODE_REDIS = "npm @redis/client, dist/lib/client";

export const nodeRedis: ClientLibrary = {
  ...REDIS,
  name: "node-redis",
  roots: ["redis", "@redis/client"],
  address: [".url", ".socket.host", ".host", "createClient(1)", "createClient(0)"],
  // `commandOptions.timeout`, which is 5 s from version 6, limits only the wait to be sent.
  timeout: noTimeout(NODE_REDIS, [".socket.socketTimeout"]),
  connectTimeout: {
    options: [".socket.connectTimeout"],
    default: 5000,
    note: "It gives up connecting after 5 s.",
    source: NODE_REDIS,
  },
  retry: noRetry(NODE_REDIS),
  connectRetry: {
    default: "unbounded",
    backoff: "exponential",
    jitter: true,
    note: "It reconnects without limit.",
    source: NODE_REDIS,
  },
  advice: { bound: "set `socket.socketTimeout` on the client, with a `pingInterval` below it" },
  signs: { "raises-loss": "createClient" },
};

const IOREDIS = "npm ioredis, built/redis/RedisOptions.js";

export const ioredis: ClientLibrary = {
  ...REDIS,
  name: "ioredis",
  roots: ["ioredis", "iovalkey"],
  address: [".host", "ioredis|Redis(1)", "ioredis|Redis(0)"],
  timeout: noTimeout(IOREDIS, [".commandTimeout"]),
  connectTimeout: {
    options: [".connectTimeout"],
    default: 10_000,
    note: "It gives up connecting after 10 s.",
    source: IOREDIS,
  },
  retry: {
    options: [".maxRetriesPerRequest"],
    default: 21,
    backoff: "exponential",
    note: "It keeps a command through 20 attempts to reconnect.",
    source: IOREDIS,
  },
  advice: { bound: "set `commandTimeout` on the client" },
};

const UPSTASH = "npm @upstash/redis, HttpClient";

export const upstashRedis: ClientLibrary = {
  ...REDIS,
  name: "@upstash/redis",
  roots: ["@upstash/redis", "@vercel/kv"],
  address: [".url"],
  addressSettings: ["UPSTASH_REDIS_REST_URL"],
  timeout: noTimeout(UPSTASH, [".signal"]),
  retry: {
    options: [".retry.retries", ".retry"],
    default: 6,
    backoff: "exponential",
    note: "It repeats a request five times after a network error.",
    source: UPSTASH,
  },
};

/** Locks and rate limits that are kept in Redis, through the client that they are given. */
function keptInRedis(name: string, roots: string[], write: string): ClientLibrary {
  const timeout = { ...UNDETERMINED, default: "inherited" } as const;
  return { ...REDIS, name, roots, operations: { write }, timeout, retry: UNDETERMINED };
}

export const KEPT_IN_REDIS = [
  keptInRedis("redlock", ["redlock", "@sesamecare-oss/redlock"], "acquire lock using"),
  keptInRedis("rate-limiter-flexible", ["rate-limiter-flexible.RateLimiterRedis"], "consume penalty reward block"),
];
