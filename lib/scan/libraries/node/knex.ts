import { noRetry, noTimeout } from "../defaults";
import { enabledBy } from "../../evaluate/framework";
import { recordOperation } from "../../evaluate/library-calls";
import { ancestorsOf } from "../../evaluate/site";
import type { ClientLibrary } from "../../evaluate/library";

const SOURCE = "npm knex, lib/client.js";

export const knex: ClientLibrary = {
  name: "Knex",
  roots: ["knex"],
  protocol: "sql",
  target: { kind: "datastore", technology: null },
  operations: {
    read: "select first pluck count",
    write: "insert update del delete increment decrement",
    statement: "raw",
  },
  address: [".connection.host", ".connection.connectionString", ".connection"],
  subject: ["raw(0)"],
  timeout: noTimeout(SOURCE, ["timeout(0)", ".connection.query_timeout"]),
  retry: noRetry(SOURCE),
};

const NARROWS = /^(?:(?:and|or)?[wW]here\w*|orderBy|limit|offset)$/;

/** A builder runs when it is awaited, and one with no verb selects: `await knex("users").where({ id })`. */
export const knexBuilders = enabledBy(["knex"], ({ handles }) => ({
  call(invocation) {
    const { callee, name, scope, expression, citation } = invocation;
    if (callee.kind !== "handle" || callee.library !== knex || callee.resultOf || !NARROWS.test(name)) return undefined;
    const holder = ancestorsOf({ from: scope.activation, expression }).at(-1);
    const isAwaited =
      holder?.kind === "unary"
        ? holder.operator === "await"
        : holder?.kind === "return" && scope.activation.function.definition.async;
    if (!isAwaited) return undefined;
    return recordOperation(handles.call(callee, [], citation), "read", invocation);
  },
}));
