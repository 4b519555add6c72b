import { UNDETERMINED, givesUpAfter, noRetry, noTimeout, triesInAll } from "../defaults";
import type { ClientLibrary } from "../../evaluate/library";
import { storeOverHttp } from "../targets";
import { OUTAGES } from "./failures";

const REDIS = "https://github.com/redis/redis-rb";

export const redis: ClientLibrary = {
  name: "redis-rb",
  roots: ["Redis", "RedisClient", "Sidekiq.redis"],
  protocol: "redis",
  target: { kind: "datastore", technology: "redis" },
  operations: {
    connect: "ping",
    read: "get mget hget* hmget exists exists? keys scan* ttl lrange llen smembers sismember zrange* zrevrange* zscore",
    write:
      "set setex setnx mset hset hmset hdel hincrby del incr* decr* expire lpush rpush lpop rpop ltrim sadd srem zadd zrem* zincrby getdel eval*",
    publish: "publish xadd",
    consume: "subscribe psubscribe blpop brpop xread*",
    acknowledge: "xack",
  },
  address: ["new(*).url", "new(*).host"],
  addressSettings: ["REDIS_URL"],
  failures: OUTAGES,
  timeout: {
    options: ["new(*).read_timeout s", "new(*).timeout s"],
    default: 5000,
    note: "A command is limited to 5 s.",
    since: { package: "redis", version: "5.0.0", default: 1000, note: "A command is limited to 1 s." },
    source: `${REDIS}/blob/master/CHANGELOG.md`,
  },
  retry: {
    options: [".reconnect_attempts"],
    default: 2,
    backoff: "none",
    note: "It reconnects and repeats a command once.",
    source: `${REDIS}/blob/master/lib/redis.rb`,
  },
};

const LIBPQ = "https://www.postgresql.org/docs/current/runtime-config-client.html";

export const pg: ClientLibrary = {
  name: "pg",
  roots: ["PG"],
  protocol: "postgresql",
  target: { kind: "datastore", technology: "postgresql" },
  operations: {
    connect: "connect Connection.new Connection.open",
    statement: "exec exec_params exec_prepared async_exec query",
  },
  address: [".host", "connect|new|open(0)"],
  addressSettings: ["PGHOST"],
  subject: ["(0)"],
  failures: OUTAGES,
  timeout: { ...noTimeout(LIBPQ), parameters: ["statement_timeout"] },
  connectTimeout: { ...UNDETERMINED, options: [".connect_timeout s"], parameters: ["connect_timeout s"] },
  retry: noRetry(LIBPQ),
};

const MYSQL2 = "https://github.com/brianmario/mysql2/blob/master/lib/mysql2/client.rb";

export const mysql2: ClientLibrary = {
  name: "mysql2",
  roots: ["Mysql2.Client"],
  protocol: "mysql",
  target: { kind: "datastore", technology: "mysql" },
  operations: { connect: "Client.new", statement: "query execute" },
  address: [".host"],
  subject: ["prepare|query(0)"],
  failures: OUTAGES,
  timeout: noTimeout(MYSQL2, [".read_timeout s"]),
  connectTimeout: { ...UNDETERMINED, options: [".connect_timeout s"] },
  retry: noRetry(MYSQL2),
};

/** Its operations are those of the service's models. */
export const activeRecord: ClientLibrary = {
  name: "Active Record",
  roots: ["ActiveRecord"],
  protocol: "sql",
  target: { kind: "datastore", technology: null },
  operations: {},
  address: [".url", ".host", "establish_connection(0)"],
  subject: ["(0)"],
  failures: OUTAGES,
  timeout: {
    ...noTimeout("https://github.com/rails/rails/tree/main/activerecord/lib/active_record/connection_adapters", [
      ".statement_timeout",
      ".read_timeout s",
    ]),
    parameters: ["statement_timeout"],
  },
  retry: {
    default: 1,
    note: "Recent versions resend a plain read when they find the connection lost. None repeats a query that failed or timed out.",
    source: "rails/rails, connection_adapters/abstract_adapter.rb",
  },
  advice: { bound: "set `statement_timeout` among the `variables` in database.yml" },
};

const DALLI = "petergoldstein/dalli, socket_timeout and socket_max_failures";

export const dalli: ClientLibrary = {
  name: "Dalli",
  roots: ["Dalli.Client"],
  protocol: "memcached",
  target: { kind: "datastore", technology: "memcached" },
  operations: { read: "get get_multi fetch", write: "set add delete incr decr" },
  address: ["new(0)"],
  addressSettings: ["MEMCACHE_SERVERS"],
  failures: OUTAGES,
  timeout: givesUpAfter(1000, DALLI, [".socket_timeout s"]),
  retry: triesInAll(2, DALLI, { attemptOptions: [".socket_max_failures"], backoff: "fixed" }),
};

const ELASTICSEARCH = "https://github.com/elastic/elastic-transport-ruby/blob/main/lib/elastic/transport/client.rb";

/** It sends with Faraday. */
export const elasticsearch: ClientLibrary = {
  ...storeOverHttp("elasticsearch"),
  name: "Elasticsearch and OpenSearch",
  roots: ["Elasticsearch.Client", "OpenSearch.Client", "Chewy.client", "Chewy.Index"],
  operations: {
    read: "search msearch get mget count ping objects records total aggs",
    write: "index create update delete bulk import import! *_by_query",
  },
  address: [".url", ".host", ".hosts"],
  addressSettings: ["ELASTICSEARCH_URL", "OPENSEARCH_URL"],
  failures: OUTAGES,
  timeout: givesUpAfter(60_000, ELASTICSEARCH, [".request_timeout s", ".transport_options.request.timeout s"]),
  retry: { ...noRetry(ELASTICSEARCH), options: [".retry_on_failure"] },
};

const SEARCHKICK = "https://github.com/ankane/searchkick/blob/master/lib/searchkick.rb";

export const searchkick: ClientLibrary = {
  ...elasticsearch,
  name: "Searchkick",
  roots: ["Searchkick"],
  operations: { ...elasticsearch.operations, read: `${elasticsearch.operations.read} multi_search` },
  timeout: givesUpAfter(10_000, SEARCHKICK, [".search_timeout s", ".timeout s"]),
  retry: triesInAll(3, SEARCHKICK, { options: [".retry_on_failure"], backoff: "none" }),
};

export const mongo: ClientLibrary = {
  name: "MongoDB Ruby driver",
  roots: ["Mongo.Client"],
  protocol: "mongodb",
  target: { kind: "datastore", technology: "mongodb" },
  operations: {
    read: "find count_documents estimated_document_count distinct aggregate",
    write: "insert_* update_* replace_one delete_* find_one_and_* bulk_write",
  },
  address: ["Client.new(0)"],
  failures: OUTAGES,
  timeout: {
    ...UNDETERMINED,
    options: [".timeout_ms", ".socket_timeout s"],
    parameters: ["timeoutMS", "socketTimeoutMS"],
  },
  retry: UNDETERMINED,
};

export const mongoid: ClientLibrary = {
  ...mongo,
  name: "Mongoid",
  roots: ["Mongoid"],
  operations: {},
  address: [".uri", ".hosts"],
  subject: ["(0)"],
};
