import { givesUpAfter, noRetry } from "../defaults";
import type { ClientLibrary } from "../../evaluate/library";
import { storeOverHttp } from "../targets";
import { limitOfFetch } from "./fetch";

const CLICKHOUSE = "npm @clickhouse/client-common, config.ts";

export const clickhouse: ClientLibrary = {
  ...storeOverHttp("clickhouse"),
  name: "@clickhouse/client",
  roots: ["@clickhouse/client", "@clickhouse/client-web"],
  operations: { connect: "ping", read: "query", write: "insert", statement: "command exec" },
  address: ["createClient(0).url", "createClient(0).host"],
  subject: ["(0).table", "command|exec(0).query"],
  timeout: {
    ...givesUpAfter(300_000, CLICKHOUSE, [".request_timeout"]),
    since: { package: "@clickhouse/client", version: "1.0.0", default: 30_000, note: "It gives up after 30 s." },
  },
  retry: noRetry(CLICKHOUSE),
  advice: { bound: "set `request_timeout` on the client" },
};

export const meilisearch: ClientLibrary = {
  ...storeOverHttp("meilisearch"),
  name: "Meilisearch",
  roots: ["meilisearch"],
  operations: { verb: "search multiSearch *Document *Documents *Index *Settings" },
  address: [".host"],
  subject: ["index(0)"],
  timeout: limitOfFetch([".timeout"]),
  retry: noRetry("npm meilisearch, src/http-requests.ts"),
  advice: { bound: "set `timeout` on the client" },
};

const TYPESENSE = "npm typesense, src/Typesense/Configuration.ts";

export const typesense: ClientLibrary = {
  ...storeOverHttp("typesense"),
  name: "Typesense",
  roots: ["typesense"],
  operations: { read: "search retrieve perform", write: "create upsert update import delete" },
  subject: ["collections(0)"],
  timeout: givesUpAfter(5000, TYPESENSE, [".connectionTimeoutSeconds s"]),
  retry: { options: [".numRetries"], default: "varies", note: "It retries once for each node.", source: TYPESENSE },
};

const QDRANT = "npm @qdrant/js-client-rest, qdrant-client.js";

export const qdrant: ClientLibrary = {
  ...storeOverHttp("qdrant"),
  name: "Qdrant",
  roots: ["@qdrant/js-client-rest"],
  operations: { read: "search* query* scroll retrieve count getCollection*", write: "upsert delete* *Collection" },
  address: [".url", ".host"],
  subject: ["(0)"],
  timeout: givesUpAfter(300_000, QDRANT, ["QdrantClient(0).timeout"]),
  retry: noRetry(QDRANT),
  advice: { bound: "set `timeout` on the client" },
};
