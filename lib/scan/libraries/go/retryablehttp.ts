import { noTimeout } from "../defaults";
import { type ClientLibrary, type PolicyLibrary } from "../../evaluate/library";
import { CLIENT_LIMITS } from "./net-http";

const SOURCE = "https://github.com/hashicorp/go-retryablehttp/blob/main/client.go";

export const retryablehttp: ClientLibrary = {
  name: "go-retryablehttp",
  roots: ["github.com/hashicorp/go-retryablehttp"],
  protocol: "http",
  operations: { request: "Get Head Post PostForm Do" },
  ignores: "Header.Get",
  url: ["(0)", "NewRequest(1)", "NewRequestWithContext(2)"],
  method: ["NewRequest(0)", "NewRequestWithContext(1)"],
  cancellable: true,
  timeout: noTimeout(SOURCE, CLIENT_LIMITS),
  retry: {
    options: [".RetryMax"],
    default: 5,
    backoff: "exponential",
    jitter: false,
    note: "It retries four times.",
    source: SOURCE,
  },
};

/** The same retries, as the transport of another client. */
export const retryingTransport: PolicyLibrary = {
  name: "go-retryablehttp transport",
  roots: ["github.com/hashicorp/go-retryablehttp.RoundTripper"],
  runs: "",
  retry: retryablehttp.retry,
};
