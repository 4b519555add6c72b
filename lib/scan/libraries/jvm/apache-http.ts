import { noTimeout } from "../defaults";
import type { ClientLibrary } from "../../evaluate/library";
import { classes } from "./roots";

const BUILDERS = "HttpClients HttpClientBuilder CloseableHttpClient";
const COMMON = {
  protocol: "http",
  operations: { request: "execute executeOpen" },
  failures: "IOException *TimeoutException SocketException ConnectException",
  method: [".method"],
  url: [
    "HttpGet|HttpPost|HttpPut|HttpPatch|HttpDelete|HttpHead|setURI|setUri(0)",
    "Request.*|RequestBuilder.*|ClassicRequestBuilder.*(0)",
  ],
};

export const apacheHttp4: ClientLibrary = {
  ...COMMON,
  name: "Apache HttpClient 4",
  roots: [
    "org.apache.httpcomponents",
    ...classes("org.apache.http.client", "HttpClient fluent.Request"),
    ...classes("org.apache.http.impl.client", `${BUILDERS} DefaultHttpClient`),
  ],
  timeout: noTimeout("Apache HttpClient 4, RequestConfig", [
    ".soTimeout",
    "setSocketTimeout|socketTimeout|Builder.setSoTimeout|custom.setSoTimeout(0)",
  ]),
  retry: {
    options: ["DefaultHttpRequestRetryHandler|StandardHttpRequestRetryHandler(0)", ".retries"],
    only: "GET HEAD DELETE",
    default: 4,
    backoff: "none",
    note: "After a broken connection it repeats a request with no body three times.",
    source: "Apache HttpClient 4, DefaultHttpRequestRetryHandler.java",
  },
};

export const apacheHttp5: ClientLibrary = {
  ...COMMON,
  name: "Apache HttpClient 5",
  roots: [
    ...classes("org.apache.hc.client5.http", "classic.HttpClient fluent.Request"),
    ...classes("org.apache.hc.client5.http.impl.classic", BUILDERS),
  ],
  timeout: {
    options: ["setResponseTimeout|responseTimeout|setSocketTimeout|setSoTimeout(0)"],
    default: 180_000,
    note: "It waits three minutes for each read.",
    source: "Apache HttpCore 5, SocketConfig.java",
  },
  retry: {
    options: ["DefaultHttpRequestRetryStrategy(0)", ".retries"],
    default: 2,
    backoff: "fixed",
    note: "It repeats a request once after 429 or 503, and an idempotent one after a broken connection.",
    source: "Apache HttpClient 5, DefaultHttpRequestRetryStrategy.java",
  },
};
