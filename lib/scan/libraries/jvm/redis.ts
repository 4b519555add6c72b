import { UNDETERMINED, givesUpAfter, noRetry, triesInAll } from "../defaults";
import type { ClientLibrary } from "../../evaluate/library";
import { classes } from "./roots";

const REDIS = {
  protocol: "redis",
  target: { kind: "datastore", technology: "redis" },
  operations: {
    read: "get mget multiGet hget hgetAll hgetall hmget hkeys hexists exists hasKey keys scan entries values members smembers sismember scard range* reverseRange* lrange llen zrange* zrevrange* zscore zcard zcount zrank lindex score rank size ttl getExpire isMember ping",
    write:
      "set setex setnx setIfAbsent mset hset hmset put putAll putIfAbsent del delete unlink expire* pexpire setEx setNX multiSet getAnd* hdel hincr* incr* decr* add sadd srem spop lrem zadd zrem* remove removeRange* trim ltrim leftPush* rightPush* lpush rpush",
    unknown: "eval evalsha *Template.execute *Template.executePipelined",
    consume: "leftPop rightPop lpop rpop blpop brpop addMessageListener subscribe",
    publish: "convertAndSend publish",
  },
  subject: ["blpop|brpop(1)", "(0)"],
} satisfies Partial<ClientLibrary>;

export const lettuce: ClientLibrary = {
  ...REDIS,
  name: "Lettuce",
  roots: [
    ...classes(
      "org.springframework.data.redis.core",
      "RedisTemplate StringRedisTemplate ReactiveRedisTemplate ReactiveStringRedisTemplate RedisOperations ReactiveRedisOperations ValueOperations HashOperations ListOperations",
    ),
    ...classes(
      "org.springframework.data.redis",
      "connection.RedisConnectionFactory connection.RedisConnection connection.lettuce.LettuceConnectionFactory listener.RedisMessageListenerContainer",
    ),
    ...classes(
      "io.lettuce.core",
      "RedisClient api.StatefulRedisConnection api.sync.RedisCommands api.async.RedisAsyncCommands",
    ),
  ],
  address: ["RedisClient.create|RedisStandaloneConfiguration|LettuceConnectionFactory|setHostName(0)"],
  addressSettings: ["url", "host", "cluster.nodes", "sentinel.nodes"].flatMap((key) => [
    `spring.data.redis.${key}`,
    `spring.redis.${key}`,
  ]),
  timeout: {
    options: ["commandTimeout|setDefaultTimeout(0)"],
    settings: ["spring.data.redis.timeout", "spring.redis.timeout"],
    default: 60_000,
    note: "A command may take 60 s.",
    source: "Lettuce, RedisURI.java",
  },
  retry: {
    default: 1,
    note: "It sends a pending command again when it reconnects, and does not repeat one that failed or timed out.",
    source: "Lettuce, DefaultEndpoint.java",
  },
};

export const jedis: ClientLibrary = {
  ...REDIS,
  name: "Jedis",
  roots: classes("redis.clients.jedis", "Jedis JedisPool JedisPooled"),
  retry: noRetry("Jedis, DefaultCommandExecutor.java"),
  address: ["Jedis|JedisPool|JedisPooled|HostAndPort(0)", "JedisPool(1)"],
  timeout: {
    options: ["socketTimeoutMillis|timeoutMillis(0)", "Jedis(2)", "JedisPool(3)"],
    only: `${REDIS.operations.read} ${REDIS.operations.write} eval evalsha publish lpop rpop`,
    default: 2000,
    note: "It waits 2 s for each read, except in a blocking command.",
    source: "Jedis, Protocol.java",
  },
};

/** It stands for one server or for a cluster, and only the cluster's client retries. */
export const unifiedJedis: ClientLibrary = {
  ...jedis,
  name: "UnifiedJedis",
  roots: ["redis.clients.jedis.UnifiedJedis"],
  retry: UNDETERMINED,
};

export const jedisCluster: ClientLibrary = {
  ...jedis,
  name: "Jedis for clusters",
  roots: ["redis.clients.jedis.JedisCluster"],
  retry: triesInAll(5, "Jedis, JedisCluster.java"),
};

const REDISSON = "Redisson, BaseConfig.java and RedisExecutor.java";

export const redisson: ClientLibrary = {
  ...REDIS,
  name: "Redisson",
  roots: classes("org.redisson", "Redisson api.RedissonClient api.RLock api.RBucket api.RMap"),
  operations: { ...REDIS.operations, unknown: "lock tryLock unlock eval" },
  address: ["setAddress|addNodeAddress(0)"],
  addressSettings: lettuce.addressSettings,
  subject: ["getLock|getBucket|getMap|getTopic(0)"],
  timeout: givesUpAfter(3000, REDISSON, ["setTimeout(0)"]),
  retry: {
    options: ["setRetryAttempts(0)"],
    default: "varies",
    note: "It repeats a command that was not sent or not answered three or four times, by its version.",
    source: REDISSON,
  },
};
