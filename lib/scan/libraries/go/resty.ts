import { noRetry, noTimeout } from "../defaults";
import type { ClientLibrary } from "../../evaluate/library";
import { CLIENT_LIMITS } from "./net-http";

const SOURCE = "https://github.com/go-resty/resty/blob/v2/client.go";

export const resty: ClientLibrary = {
  name: "resty",
  roots: ["github.com/go-resty/resty", "resty.dev"],
  protocol: "http",
  operations: { request: "Get Head Post Put Patch Delete Execute" },
  ignores: "Header.Get",
  address: ["SetBaseURL|SetHostURL(0)"],
  url: ["Execute(1)", "(0)"],
  method: ["Execute(0)"],
  cancellable: true,
  timeout: noTimeout(SOURCE, ["SetTimeout(0) ns", ...CLIENT_LIMITS]),
  retry: { ...noRetry(SOURCE), options: ["SetRetryCount(0)"], backoff: "exponential", jitter: true },
  signs: { "returns-any-status": [{ calls: "*", unless: [{ calls: "OnAfterResponse", byName: true }] }] },
};
