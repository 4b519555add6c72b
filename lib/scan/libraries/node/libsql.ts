import type { ClientLibrary } from "../../evaluate/library";
import { noRetry } from "../defaults";
import { limitOfFetch } from "./fetch";

export const libsql: ClientLibrary = {
  name: "libSQL",
  roots: ["@libsql/client"],
  protocol: "libsql",
  target: { kind: "datastore", technology: "libsql" },
  operations: { statement: "execute batch executeMultiple" },
  address: [".url"],
  subject: ["(0).sql", "(0)"],
  timeout: limitOfFetch(),
  retry: noRetry("npm @libsql/hrana-client, lib-esm/http/stream.js"),
};
