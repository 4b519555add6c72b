import { urlConnection } from "./jdk-http";
import type { Framework } from "../../evaluate/framework";
import { argumentAt, constant } from "../../evaluate/values";
import { setOptions } from "./annotations";

const NAMES_METHOD =
  /(?:^|\.)(?:Http(Get|Post|Put|Patch|Delete|Head)|(?:RequestEntity|RequestBuilder|fluent\.Request)\.([gG]et|[pP]ost|[pP]ut|[pP]atch|[dD]elete))$/;

/** Options that selectors cannot read: a method that a class's name or a body implies, a limit set by a helper. */
export const requestOptions: Framework = (analysis) => ({
  called(handle, { arguments: given, citation }) {
    // `getInputStream` sends the request, and its name says nothing of the method.
    if (handle.library === urlConnection && handle.name.startsWith("get")) handle.name = "request";
    const first = argumentAt(given, 0);
    if (handle.path.endsWith("HttpConnectionParams.setSoTimeout") && first.kind === "handle") {
      setOptions(first, { soTimeout: argumentAt(given, 1) }, citation, analysis);
    }
    if (handle.name === "disableAutomaticRetries") setOptions(handle, { retries: constant(0) }, citation, analysis);
    if (handle.name === "property" && first.kind === "handle" && first.name === "READ_TIMEOUT")
      setOptions(handle, { readTimeout: argumentAt(given, 1) }, citation, analysis);
    const hasBody = handle.name === "setDoOutput" && first.kind === "constant" && first.value === true;
    const method = hasBody ? "POST" : NAMES_METHOD.exec(handle.path)?.slice(1).find(Boolean);
    if (method) setOptions(handle, { method: constant(method) }, citation, analysis);
  },
});
