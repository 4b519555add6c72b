import { givesUpAfter, noRetry, noTimeout, UNDETERMINED } from "../defaults";
import type { ClientLibrary } from "../../evaluate/library";
import { REDIS_READS, REDIS_WRITES } from "../common/redis-commands";

const SOURCE = "https://github.com/redis/go-redis/blob/master/options.go";

export const goRedis: ClientLibrary = {
  name: "go-redis",
  roots: ["github.com/redis/go-redis"],
  protocol: "redis",
  target: { kind: "datastore", technology: "redis" },
  operations: {
    connect: "Ping",
    read: REDIS_READS,
    write: `${REDIS_WRITES} Exec *Pipelined *Script.Run`,
    publish: "Publish XAdd",
    consume: "Subscribe PSubscribe BLPop BRPop XRead*",
    acknowledge: "XAck",
    unknown: "Do",
  },
  // A pipeline only queues its commands, and `Exec` gives their errors.
  ignores: `${REDIS_READS} ${REDIS_WRITES}`.replaceAll(/\S+/g, "*Pipeline*.$&"),
  address: [".Addr", ".Addrs", "ParseURL(0)"],
  timeout: {
    options: [".ReadTimeout ns"],
    default: 3000,
    note: "A read is limited to 3 s.",
    since: {
      package: "github.com/redis/go-redis",
      version: "9.22.0",
      default: 5000,
      note: "A read is limited to 5 s.",
    },
    source: SOURCE,
  },
  retry: {
    options: [".MaxRetries"],
    default: 4,
    backoff: "exponential",
    jitter: true,
    note: "It retries three times.",
    source: SOURCE,
  },
  signs: { "sets-without-expiry": [{ calls: "Set SetNX", where: [{ of: ["(3)"], is: [0] }] }] },
};

const EARLIER_HOME = "github.com/go-redis/redis";

export const earlierGoRedis: ClientLibrary = {
  ...goRedis,
  name: "go-redis before version 9",
  roots: [EARLIER_HOME],
  timeout: { ...goRedis.timeout, since: undefined },
  retry: { ...goRedis.retry, default: 1, since: { package: EARLIER_HOME, releases: [{ major: 8, default: 4 }] } },
};

const REDIGO = "https://github.com/gomodule/redigo/blob/master/redis/conn.go";

export const redigo: ClientLibrary = {
  name: "redigo",
  roots: ["github.com/gomodule/redigo", "github.com/garyburd/redigo"],
  protocol: "redis",
  target: { kind: "datastore", technology: "redis" },
  operations: {
    connect: "Dial DialURL",
    read: "Do:GET Do:HGET* Do:EXISTS Do:LRANGE Do:SMEMBERS Do:PING",
    unknown: "Do",
  },
  address: ["Dial(1)", "DialURL(0)"],
  subject: ["Do(0)"],
  timeout: noTimeout(REDIGO, ["DialReadTimeout(0) ns"]),
  connectTimeout: {
    options: ["DialConnectTimeout(0) ns"],
    default: 30_000,
    note: "It gives up connecting after 30 s.",
    source: REDIGO,
  },
  retry: noRetry(REDIGO),
};

const RUEIDIS = "https://github.com/redis/rueidis/blob/main/rueidis.go";

export const rueidis: ClientLibrary = {
  name: "rueidis",
  roots: ["github.com/redis/rueidis", "github.com/valkey-io/valkey-go"],
  protocol: "redis",
  target: goRedis.target,
  operations: { read: "DoCache DoMultiCache", unknown: "Do DoMulti" },
  address: [".InitAddress", "ParseURL|MustParseURL(0)"],
  cancellable: true,
  timeout: givesUpAfter(10_000, RUEIDIS, [".ConnWriteTimeout ns"]),
  // It repeats only the commands that read.
  retry: UNDETERMINED,
};

/** A lock that is kept in Redis, through the client that its pool is given. */
export const redsync: ClientLibrary = {
  name: "redsync",
  roots: ["github.com/go-redsync/redsync"],
  protocol: "redis",
  target: goRedis.target,
  operations: { write: "Lock* TryLock* Unlock* Extend*" },
  subject: ["NewMutex(0)"],
  timeout: { ...UNDETERMINED, default: "inherited" },
  retry: { ...UNDETERMINED, attemptOptions: ["WithTries(0)"] },
};
