import { givesUpAfter, noRetry, noTimeout, triesInAll } from "../defaults";
import type { ClientLibrary } from "../../evaluate/library";
import { storeOverHttp } from "../targets";

const MINIO = "minio/minio-go, transport.go and retry.go";
const ELASTICSEARCH = "https://github.com/elastic/elastic-transport-go/blob/main/elastictransport/elastictransport.go";
const CLICKHOUSE = "https://github.com/ClickHouse/clickhouse-go/blob/main/clickhouse_options.go";
const GOOGLE = "https://github.com/googleapis/google-cloud-go/blob/main/storage/invoke.go";

export const STORES: ClientLibrary[] = [
  {
    ...storeOverHttp("s3"),
    name: "minio/minio-go",
    roots: ["github.com/minio/minio-go"],
    operations: {
      read: "GetObject FGetObject StatObject ListObjects BucketExists",
      write: "PutObject FPutObject CopyObject RemoveObject* MakeBucket",
    },
    address: ["New|NewCore(0)"],
    cancellable: true,
    timeout: givesUpAfter(60_000, MINIO, [".ResponseHeaderTimeout ns"]),
    retry: triesInAll(10, MINIO, { attemptOptions: [".MaxRetries"], backoff: "exponential", jitter: true }),
  },
  {
    ...storeOverHttp("google-cloud-storage"),
    name: "cloud.google.com/go/storage",
    roots: ["cloud.google.com/go/storage"],
    operations: { read: "NewReader NewRangeReader Attrs Objects", write: "NewWriter Delete" },
    subject: ["Bucket(0)"],
    cancellable: true,
    timeout: noTimeout(GOOGLE),
    retry: {
      only: "New*Reader Attrs Objects",
      attemptOptions: ["WithMaxAttempts(0)"],
      boundedBy: ["WithMaxRetryDuration(0)"],
      default: "unbounded",
      backoff: "exponential",
      note: "It repeats what is safe to repeat until the context ends.",
      source: GOOGLE,
    },
  },
  {
    ...storeOverHttp("elasticsearch"),
    name: "elastic/go-elasticsearch",
    roots: ["github.com/elastic/go-elasticsearch", "github.com/opensearch-project/opensearch-go"],
    operations: { read: "Search Get", write: "Index Bulk Delete" },
    address: [".Addresses"],
    cancellable: true,
    timeout: noTimeout(ELASTICSEARCH, [".ResponseHeaderTimeout ns"]),
    retry: triesInAll(4, ELASTICSEARCH, { options: [".MaxRetries"] }),
  },
  {
    name: "clickhouse-go",
    roots: ["github.com/ClickHouse/clickhouse-go"],
    protocol: "clickhouse",
    target: { kind: "datastore", technology: "clickhouse" },
    operations: { connect: "Ping", statement: "Query* Select Exec ExecContext", write: "Send AsyncInsert" },
    address: [".Addr", "ParseDSN(0)"],
    subject: ["(1)", "(2)"],
    cancellable: true,
    timeout: givesUpAfter(300_000, CLICKHOUSE, [".ReadTimeout ns"]),
    retry: noRetry(CLICKHOUSE),
  },
];
