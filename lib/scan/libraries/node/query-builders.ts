import { noRetry, noTimeout } from "../defaults";
import type { ClientLibrary } from "../../evaluate/library";
import { knex } from "./knex";

const KYSELY = "npm kysely, dist/esm/dialect/postgres/postgres-driver.js";

/** It leaves time limits to the driver's pool, which it is given. */
export const kysely: ClientLibrary = {
  name: "Kysely",
  roots: ["kysely"],
  protocol: "sql",
  target: { kind: "datastore", technology: null },
  operations: {
    read: "selectFrom",
    write: "insertInto updateTable deleteFrom replaceInto mergeInto",
    statement: "sql.execute",
  },
  address: [".connectionString", ".host"],
  subject: ["(0)"],
  timeout: noTimeout(KYSELY, [".query_timeout"]),
  retry: noRetry(KYSELY),
  advice: { bound: "set `query_timeout` on the pool that the dialect is given" },
};

const MIKRO_ORM = "npm @mikro-orm/postgresql, PostgreSqlConnection.js";

export const mikroOrm: ClientLibrary = {
  name: "MikroORM",
  roots: ["core", "knex", "nestjs", "postgresql", "mysql", "mariadb"].map((part) => `@mikro-orm/${part}`),
  protocol: kysely.protocol,
  target: kysely.target,
  operations: {
    connect: "MikroORM.init",
    read: "find findAll findOne* findAndCount count populate getResult* getSingleResult getCount",
    write: "flush *AndFlush native* insert* upsert*",
    statement: "execute",
  },
  address: [".clientUrl", ".host"],
  subject: ["execute(0)"],
  timeout: noTimeout(MIKRO_ORM, [".driverOptions.connection.query_timeout", ".driverOptions.query_timeout"]),
  retry: noRetry(MIKRO_ORM),
  advice: { bound: "set `query_timeout` among the `driverOptions`" },
};

/** Its models run on Knex. */
export const objection: ClientLibrary = {
  ...knex,
  name: "Objection",
  roots: ["objection"],
  operations: {
    read: "findById findByIds findOne first select resultSize",
    write: "insert* patch* update* upsertGraph* delete deleteById",
  },
};
