import type { ClientLibrary } from "../../evaluate/library";
import { limitOfFetch } from "./fetch";

const NOTE = {
  note: "It leaves time limits and retries to its driver.",
  source: "https://orm.drizzle.team/docs/connect-overview",
};
const DRIVERS = [
  "node-postgres",
  "postgres-js",
  "neon-http",
  "neon-serverless",
  "mysql2",
  "planetscale-serverless",
  "libsql",
];

export const drizzle: ClientLibrary = {
  name: "Drizzle",
  roots: ["*.drizzle", ...DRIVERS.map((driver) => `drizzle-orm/${driver}`)],
  protocol: "sql",
  target: { kind: "datastore", technology: null },
  operations: {
    read: "select selectDistinct findFirst findMany $count",
    write: "insert update delete",
    statement: "execute run all",
  },
  address: [".connection.url", ".connection.connectionString", ".connection", "drizzle(0)", ".url"],
  timeout: { ...NOTE, default: "none" },
  retry: { ...NOTE, default: 1 },
};

/** These drivers send each query with `fetch`. */
export const drizzleOverHttp: ClientLibrary = {
  ...drizzle,
  roots: ["libsql", "libsql/http", "libsql/web", "neon-http", "planetscale-serverless"].map(
    (driver) => `drizzle-orm/${driver}.drizzle`,
  ),
  timeout: limitOfFetch(),
};
