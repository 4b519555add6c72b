import { UNDETERMINED, noRetry, noTimeout } from "../defaults";
import type { ClientLibrary } from "../../evaluate/library";

const SOURCE = "npm sequelize, lib/sequelize.js";

export const sequelize: ClientLibrary = {
  name: "Sequelize",
  roots: ["sequelize", "sequelize-typescript"],
  protocol: "sql",
  target: { kind: "datastore", technology: null },
  operations: {
    connect: "authenticate",
    read: "findAll findOne findByPk findAndCountAll count reload $get $count",
    write:
      "create bulkCreate findOrCreate update upsert destroy save increment decrement restore sync $add $set $remove $create",
    statement: "query",
  },
  continues: "findOne findByPk",
  address: [".host", "Sequelize|sequelize(0)"],
  subject: ["query(0)"],
  timeout: noTimeout(SOURCE, [".dialectOptions.query_timeout"]),
  connectTimeout: UNDETERMINED,
  retry: { ...noRetry(SOURCE), attemptOptions: [".retry.max"] },
  signs: {
    "resets-schema": [{ calls: "sync", byName: true, where: [{ of: ["(*).force"], is: [true] }] }],
    migrates: [{ calls: "sync", byName: true, where: [{ of: ["(*).alter"], is: [true] }] }],
  },
};
