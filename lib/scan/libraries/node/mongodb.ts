import { enabledBy } from "../../evaluate/framework";
import type { Handle, Value } from "../../evaluate/values";
import { noTimeout } from "../defaults";
import type { ClientLibrary } from "../../evaluate/library";

const SOURCE = "npm mongodb, lib/connection_string.js";
const READS = "find findOne findById countDocuments estimatedDocumentCount count distinct aggregate exists";
const WRITES = "insert* update* replaceOne delete* remove findOneAnd* findByIdAnd* bulkWrite create createIndex*";

export const mongodb: ClientLibrary = {
  name: "mongodb",
  roots: ["mongodb"],
  protocol: "mongodb",
  target: { kind: "datastore", technology: "mongodb" },
  operations: { connect: "connect", read: `${READS} ping`, write: WRITES },
  address: ["forRoot(0).uri", "MongoClient|connect|createConnection|forRoot(0)"],
  subject: ["collection|model(0)"],
  timeout: {
    ...noTimeout(SOURCE, [".timeoutMS", ".socketTimeoutMS", ".maxTimeMS", "maxTimeMS(0)"]),
    parameters: ["timeoutMS", "socketTimeoutMS"],
  },
  connectTimeout: {
    options: [".serverSelectionTimeoutMS"],
    parameters: ["serverSelectionTimeoutMS"],
    default: 30_000,
    note: "It looks for a server for 30 s.",
    source: SOURCE,
  },
  retry: {
    only: READS,
    default: 2,
    backoff: "none",
    note: "It repeats a read once. It repeats a single write, safely, only on a replica set.",
    source: SOURCE,
  },
  advice: { bound: "set `timeoutMS` on the client" },
  signs: {
    // This form gives the client only when it has connected.
    "needs-first-connect": [{ calls: "MongoClient.connect", where: [{ of: ["(0)"], not: [null] }] }],
  },
};

/** A document's arrays have methods named like a model's, so only those called on a model count. */
function onModel(names: string): string {
  return names.replaceAll(/\S+/g, "model.$& Model.$&");
}

export const mongoose: ClientLibrary = {
  ...mongodb,
  name: "Mongoose",
  roots: ["mongoose", "@nestjs/mongoose"],
  operations: { connect: "connect createConnection forRoot", read: onModel(READS), write: `${onModel(WRITES)} save` },
  continues: "findOne findById",
  signs: { "needs-first-connect": "*" },
};

/** The functions that a schema's `statics` and `methods` add to its models and documents. */
export const mongooseSchemas = enabledBy(["mongoose"], (analysis) => {
  const schemas: Handle[] = [];
  const addedAs = (name: string): Value | undefined =>
    schemas
      .flatMap(({ members }) => [members?.get("statics"), members?.get("methods")])
      .map((group) =>
        group?.kind === "handle"
          ? group.members?.get(name)
          : group?.kind === "object"
            ? group.fields.get(name)
            : undefined,
      )
      .find((member) => member?.kind === "closure");
  return {
    called(handle) {
      if (handle.library === mongoose && handle.name === "Schema") schemas.push(handle);
    },
    call(invocation) {
      const { callee, name } = invocation;
      const added = callee.kind === "handle" && callee.library === mongoose && addedAs(name);
      if (!added || added.kind !== "closure") return undefined;
      const self = analysis.handles.declared(analysis.handles.root("mongoose.Model"));
      return analysis.apply({ ...invocation, callee: { ...added, self } });
    },
  };
});
