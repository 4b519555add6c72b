import { UNDETERMINED, noRetry, noTimeout } from "../defaults";
import type { ClientLibrary } from "../../evaluate/library";
import { unchecked } from "../unchecked";

const METHODS = "get post put patch delete head options request";
const ON_REQUEST = {
  url: ["(*).url", "request|send_request|stream|urlopen(1)", "(0)"],
  method: ["(*).method", "request|send_request|stream|urlopen(0)"],
};
const URLLIB3_WAITS = {
  backoff: "none",
  waits: { exponential: "backoff_factor", jitter: "backoff_jitter" },
} as const;
const REQUESTS = "PyPI requests, adapters.py";

export const requests: ClientLibrary = {
  ...ON_REQUEST,
  name: "requests",
  // advocate has the same functions, and refuses private addresses.
  roots: ["requests", "advocate"],
  protocol: "http",
  operations: { request: `${METHODS} Session.send` },
  ignores: "headers.get cookies.get params.get codes.get",
  url: [...ON_REQUEST.url, "Request(*).url", "Request(1)"],
  method: [...ON_REQUEST.method, "Request(*).method", "Request(0)"],
  // A session has no timeout of its own: assigning one does nothing.
  timeout: noTimeout(REQUESTS, ["(*).timeout s", ".adapter_timeout s"]),
  retry: { ...noRetry(REQUESTS), ...URLLIB3_WAITS, options: ["Retry(*).total", "Retry(0)", ".max_retries"] },
  advice: { bound: "pass `timeout=` to the call" },
  signs: { "returns-any-status": [{ calls: "*", unless: [{ option: "hooks" }] }] },
};

const HTTPX = "PyPI httpx, _config.py";

export const httpx: ClientLibrary = {
  ...ON_REQUEST,
  name: "HTTPX",
  roots: ["httpx"],
  protocol: "http",
  operations: { request: `${METHODS} stream send` },
  ignores: requests.ignores,
  address: [".base_url"],
  url: [...ON_REQUEST.url, "build_request|Request(1)"],
  method: [...ON_REQUEST.method, "build_request|Request(0)"],
  timeout: { options: [".timeout s"], default: 5000, note: "It gives up after 5 s of silence.", source: HTTPX },
  retry: { ...noRetry(HTTPX), options: [".retries", "Retry(*).total"] },
  advice: { bound: "pass `timeout=` to the call" },
  signs: { "returns-any-status": [{ calls: "*", unless: [{ option: "event_hooks" }] }] },
};

const AIOHTTP = "PyPI aiohttp, client.py";

export const aiohttp: ClientLibrary = {
  ...ON_REQUEST,
  name: "aiohttp",
  roots: ["aiohttp.ClientSession", "aiohttp.client", "aiohttp.request"],
  protocol: "http",
  operations: { request: METHODS },
  ignores: requests.ignores,
  address: [".base_url", "ClientSession(0)"],
  timeout: { options: [".timeout s"], default: 300_000, note: "It gives up after 5 minutes.", source: AIOHTTP },
  retry: noRetry(AIOHTTP),
  advice: { bound: "give the session a `ClientTimeout(total=…)`" },
  signs: { "returns-any-status": [{ calls: "*", unless: [{ option: "raise_for_status" }] }] },
};

const URLLIB = "https://docs.python.org/3/library/urllib.request.html";

export const urllib: ClientLibrary = {
  name: "urllib",
  roots: ["urllib.request", "urllib2"],
  protocol: "http",
  operations: { request: "urlopen urlretrieve build_opener.open" },
  url: ["(0)", "(*).url", "Request(0)", "Request(*).url"],
  method: [".method"],
  timeout: noTimeout(URLLIB, ["(*).timeout s", "(2) s"]),
  retry: noRetry(URLLIB),
  advice: { bound: "pass `timeout=` to the call" },
};

export const httpClient: ClientLibrary = {
  ...ON_REQUEST,
  name: "http.client",
  roots: ["http.client"],
  protocol: "http",
  operations: { request: "request" },
  address: ["HTTP*Connection(0)", ".host"],
  timeout: noTimeout("https://docs.python.org/3/library/http.client.html", [".timeout s"]),
  retry: noRetry("https://docs.python.org/3/library/http.client.html"),
};

const URLLIB3 = "PyPI urllib3, util/retry.py and util/timeout.py";

export const urllib3: ClientLibrary = {
  ...ON_REQUEST,
  name: "urllib3",
  roots: ["urllib3.PoolManager", "urllib3.request"],
  protocol: "http",
  operations: { request: "request urlopen" },
  timeout: noTimeout(URLLIB3, [".timeout s"]),
  retry: {
    ...URLLIB3_WAITS,
    options: ["Retry(*).total", "Retry(0)", ".retries"],
    only: "GET HEAD OPTIONS PUT DELETE",
    default: 4,
    note: "It retries three times.",
    source: URLLIB3,
  },
  advice: { bound: "pass `timeout=` to the call" },
};

export const OTHER_HTTP: ClientLibrary[] = [
  // They have the functions of requests, with defaults of their own.
  ...["niquests", "curl_cffi", "requests_hardened"].map((root): ClientLibrary => ({
    ...requests,
    name: root,
    roots: [root],
    operations: { request: `${METHODS} send_request` },
    timeout: { ...UNDETERMINED, options: [".timeout s", ".default_timeout s"] },
  })),
  unchecked(
    "tornado.httpclient",
    undefined,
    { request: "fetch" },
    {
      url: ["(0)", "HTTPRequest(0)", "HTTPRequest(*).url"],
      method: [".method"],
      timeout: { ...UNDETERMINED, options: [".request_timeout s"] },
    },
  ),
  {
    ...aiohttp,
    name: "aiohttp-retry",
    roots: ["aiohttp_retry"],
    retry: { ...UNDETERMINED, when: "RetryClient", attemptOptions: [".attempts"] },
  },
  unchecked(
    "websockets websocket",
    undefined,
    { request: "connect create_connection" },
    { protocol: "websocket", url: ["(0)", "(*).uri"] },
  ),
];

export const grpc: ClientLibrary = {
  name: "grpcio",
  roots: ["grpc"],
  protocol: "grpc",
  operations: {},
  address: ["*secure_channel(0)", ".target"],
  timeout: noTimeout("https://grpc.io/docs/guides/deadlines", ["(*).timeout s", "(1) s"]),
  retry: {
    when: "retryPolicy grpc.service_config",
    default: "unknown",
    backoff: "exponential",
    jitter: true,
    note: "It retries only under a service configuration's retry policy.",
    source: "https://grpc.io/docs/guides/retry",
  },
  advice: { bound: "pass `timeout=` to the call", drain: "call `server.stop(grace)` from a `SIGTERM` handler" },
  signs: { serves: "server.start" },
};
