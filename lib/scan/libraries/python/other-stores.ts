import { UNDETERMINED, givesUpAfter, noRetry, triesInAll } from "../defaults";
import type { ClientLibrary } from "../../evaluate/library";
import { storeOverHttp } from "../targets";
import { unchecked } from "../unchecked";

function store(
  roots: string,
  technology: string,
  operations: ClientLibrary["operations"],
  address: string[],
  protocol = "http",
): ClientLibrary {
  const timeout = { ...UNDETERMINED, options: [".request_timeout s"] };
  return unchecked(roots, { kind: "datastore", technology }, operations, { address, protocol, timeout });
}

const ELASTICSEARCH = "PyPI elasticsearch, transport.py and connection/base.py";
const MINIO = "PyPI minio, api.py";
const CLICKHOUSE = "PyPI clickhouse-connect, driver/httpclient.py; PyPI clickhouse-driver, defines.py";
const GOOGLE = "PyPI google-cloud-storage, constants.py and retry.py";

const opensearch: ClientLibrary = {
  ...storeOverHttp("elasticsearch"),
  name: "opensearch-py",
  roots: ["opensearchpy"],
  operations: {
    read: "search msearch get mget count exists ping",
    write: "index create update delete *bulk *_by_query",
  },
  address: ["*Elasticsearch|*OpenSearch(0)", ".hosts.host", ".hosts"],
  timeout: givesUpAfter(10_000, ELASTICSEARCH, [".request_timeout s", "*Elasticsearch|*OpenSearch(*).timeout s"]),
  retry: triesInAll(4, ELASTICSEARCH, { options: [".max_retries"] }),
  advice: { bound: "set `request_timeout` on the client" },
};

export const OTHER_STORES: ClientLibrary[] = [
  opensearch,
  {
    ...opensearch,
    name: "elasticsearch",
    roots: ["elasticsearch", "elasticsearch_dsl"],
    operations: { ...opensearch.operations, read: `${opensearch.operations.read} execute` },
    timeout: {
      ...opensearch.timeout,
      since: {
        package: "elasticsearch",
        version: "9.0.0",
        default: "unknown",
        note: "Its default from version 9 is not known.",
      },
    },
  },
  {
    ...storeOverHttp("s3"),
    name: "minio",
    roots: ["minio"],
    operations: {
      read: "*get_object list_objects stat_object bucket_exists",
      write: "*put_object remove_object make_bucket",
    },
    ignores: "presigned_*",
    address: ["Minio(0)", ".endpoint"],
    timeout: givesUpAfter(300_000, MINIO, ["PoolManager(*).timeout s"]),
    retry: triesInAll(6, MINIO, { options: ["Retry(*).total"], backoff: "exponential" }),
    advice: { bound: "give it an `http_client` with a `timeout`" },
  },
  {
    name: "clickhouse_driver",
    roots: ["clickhouse_driver", "clickhouse_connect"],
    protocol: "clickhouse",
    target: { kind: "datastore", technology: "clickhouse" },
    operations: { statement: "execute query command", write: "insert" },
    address: [".host", "Client(0)"],
    subject: ["(0)"],
    timeout: givesUpAfter(300_000, CLICKHOUSE, [".send_receive_timeout s"]),
    retry: noRetry(CLICKHOUSE),
    advice: { bound: "set `send_receive_timeout` on the client" },
  },
  {
    ...storeOverHttp("google-cloud-storage"),
    name: "google.cloud.storage",
    roots: ["google.cloud.storage"],
    operations: { verb: "upload_from_* download_* list_blobs get_blob get_bucket exists delete" },
    timeout: givesUpAfter(60_000, GOOGLE, ["(*).timeout s"]),
    retry: { default: "varies", backoff: "exponential", note: "It retries for two minutes.", source: GOOGLE },
  },
  store(
    "cassandra.cluster",
    "cassandra",
    { connect: "connect", statement: "execute execute_async" },
    ["Cluster(0)", ".contact_points"],
    "cassandra",
  ),
  store(
    "neo4j",
    "neo4j",
    { verb: "run execute_query", read: "execute_read", write: "execute_write" },
    ["driver(0)", ".uri"],
    "bolt",
  ),
  store(
    "qdrant_client",
    "qdrant",
    { read: "search query_points scroll retrieve", write: "upsert delete *create_collection" },
    ["*QdrantClient(0)", ".url", ".host"],
  ),
  store("meilisearch", "meilisearch", { verb: "search multi_search *_document *_documents *_index" }, [
    "Client(0)",
    ".url",
  ]),
  store("typesense", "typesense", { read: "search retrieve", write: "create upsert update import_ delete" }, []),
  store("influxdb_client influxdb", "influxdb", { read: "query", write: "write write_points" }, [
    ".url",
    ".host",
    "InfluxDBClient(0)",
  ]),
  store("google.cloud.firestore", "firestore", { read: "get stream", write: "set add update delete" }, [], "grpc"),
];
