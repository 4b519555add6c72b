import { noRetry, noTimeout, triesInAll } from "../defaults";
import { enabledBy } from "../../evaluate/framework";
import type { ClientLibrary, Limit } from "../../evaluate/library";
import type { Selector } from "../../evaluate/names";
import { argumentAt, type Value } from "../../evaluate/values";

const SOURCE = "npm undici, lib/dispatcher/client.js";

/** For a client that sends its requests with Node's own `fetch`. */
export function limitOfFetch(options: Selector[] = []): Limit {
  return {
    options,
    default: 300_000,
    note: "Node gives up after 300 s without a byte of the reply.",
    source: SOURCE,
  };
}

export const fetch: ClientLibrary = {
  name: "fetch",
  roots: ["fetch", "undici.fetch"],
  protocol: "http",
  operations: { request: "fetch node-fetch cross-fetch isomorphic-fetch isomorphic-unfetch" },
  url: ["(0)", "Request(0)"],
  method: ["(1).method", "Request(1).method"],
  cancellable: true,
  runsInBrowser: true,
  takesOptionsLast: true,
  timeout: limitOfFetch(["(1).signal", "Agent(0).headersTimeout"]),
  retry: noRetry(SOURCE),
  advice: { bound: "pass `signal: AbortSignal.timeout(…)`", checkStatus: "throw unless `response.ok`" },
  signs: { "returns-any-status": "*" },
};

export const nodeFetch: ClientLibrary = {
  ...fetch,
  name: "node-fetch",
  // On a server, the others are node-fetch.
  roots: ["node-fetch", "cross-fetch", "isomorphic-fetch", "isomorphic-unfetch"],
  timeout: {
    ...noTimeout("npm node-fetch, lib/index.js", ["(1).signal"]),
    conditional: { options: ["(1).timeout"], before: { "node-fetch": "3.0.0" } },
  },
};

export const ofetch: ClientLibrary = {
  ...fetch,
  name: "ofetch",
  roots: ["ofetch", "$fetch"],
  operations: { request: "ofetch $fetch raw create.call" },
  address: [".baseURL"],
  timeout: limitOfFetch([".timeout", "(1).signal"]),
  retry: triesInAll(2, "npm ofetch, src/fetch.ts", { options: [".retry"], only: "GET HEAD OPTIONS", backoff: "none" }),
  advice: { bound: "set the `timeout` option" },
  signs: {},
};

const FETCH_RETRY = "npm fetch-retry, index.js";

export const fetchRetry: ClientLibrary = {
  ...fetch,
  name: "fetch-retry",
  roots: ["fetch-retry"],
  operations: { request: "fetch-retry.call" },
  timeout: { ...fetch.timeout, default: "inherited" },
  retry: triesInAll(4, FETCH_RETRY, { options: [".retries"], backoff: "fixed" }),
};

/** The agent that undici is told to use everywhere is also that of Node's own `fetch`. */
export const globalDispatcher = enabledBy(["undici"], ({ handles }) => {
  let agent: Value | undefined;
  return {
    called(handle, invocation) {
      if (handle.path === "undici.setGlobalDispatcher") agent = argumentAt(invocation.arguments, 0);
      const isSentBy = handle.library === fetch || handle.library?.name === "undici";
      if (agent?.kind === "handle" && isSentBy) handles.attach(handle, agent);
    },
  };
});
