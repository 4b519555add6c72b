import { UNDETERMINED } from "../defaults";
import type { Framework } from "../../evaluate/framework";
import type { ClientLibrary } from "../../evaluate/library";
import { recordOperation } from "../../evaluate/library-calls";
import { firstArgument } from "../../evaluate/library-functions";
import type { Invocation } from "../../evaluate/machine";
import { optionsOf, type Value } from "../../evaluate/values";
import { CLIENT_LIMITS, netHttp } from "./net-http";
import { databaseSql, pgx } from "./sql";

const unseenClient: ClientLibrary = {
  ...netHttp,
  timeout: { ...UNDETERMINED, options: CLIENT_LIMITS },
  retry: UNDETERMINED,
};

function isRequest(value: Value): boolean {
  return value.kind === "handle" && /(?:^net\/http|\/go-retryablehttp)\.NewRequest/.test(value.path);
}

/** Clients that come from code which is not read, or as an interface that only a library's type implements. */
export const unseenClients: Framework = (analysis) => {
  const { handles, types } = analysis;
  const send = (invocation: Invocation): Value | undefined => {
    const { name, arguments: given, citation } = invocation;
    if (name !== "Do" || !optionsOf(firstArgument(invocation)).some(isRequest)) return undefined;
    const request = handles.call(handles.root("net/http.Client.Do"), given, citation);
    request.library = unseenClient;
    // It may wrap an `http.Client` that was seen.
    if (invocation.callee.kind === "handle") handles.attach(request, invocation.callee);
    return recordOperation(request, "request", invocation);
  };
  return {
    call: (invocation) =>
      invocation.callee.kind === "handle" && invocation.callee.library ? undefined : send(invocation),
    // A method that gives a driver's rows or result is the driver's, as in the `DBTX` that sqlc generates.
    callAbstract({ function: { definition }, scope }, invocation) {
      const result = definition.returns && types.resolve(definition.returns, scope);
      if (result?.kind !== "handle" || (result.library !== databaseSql && result.library !== pgx))
        return send(invocation);
      const client = handles.declared(handles.root(result.library.roots[0] ?? ""));
      return analysis.apply({ ...invocation, callee: handles.member(client, invocation.name) });
    },
  };
};
