import { noRetry, noTimeout } from "../defaults";
import type { ClientLibrary } from "../../evaluate/library";

const SOURCE = "npm pg, lib/defaults.js";

export const pg: ClientLibrary = {
  name: "pg",
  roots: ["pg", "pg-pool", "@neondatabase/serverless", "@vercel/postgres"],
  protocol: "postgresql",
  target: { kind: "datastore", technology: "postgresql" },
  operations: { connect: "connect", statement: "query sql" },
  address: [".connectionString", ".host", "Pool|Client|connect(0)"],
  addressSettings: ["PGHOST"],
  subject: ["(0).text", "(0)"],
  // The server enforces `statement_timeout`, so it does not end a wait on one that is silent.
  timeout: { ...noTimeout(SOURCE, ["Pool|Client(0).query_timeout", ".query_timeout"]), parameters: ["query_timeout"] },
  connectTimeout: noTimeout(SOURCE, [".connectionTimeoutMillis"]),
  retry: noRetry(SOURCE),
  advice: { bound: "set `query_timeout` and `connectionTimeoutMillis` on the pool" },
  signs: { "opens-single-connection": "Client.connect Pool.connect", "raises-loss": "pg.Pool" },
};

/** It runs on pg, and takes the same options. */
export const pgPromise: ClientLibrary = {
  ...pg,
  name: "pg-promise",
  roots: ["pg-promise"],
  operations: { connect: "connect", statement: "query any one oneOrNone many manyOrNone none result" },
  address: [".connectionString", ".host", "pg-promise(0)"],
};
