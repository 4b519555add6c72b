import { UNDETERMINED, givesUpAfter, noRetry, noTimeout, triesInAll } from "../defaults";
import type { ClientLibrary, Limit, Retries } from "../../evaluate/library";
import { OUTAGES } from "./failures";

const NET_HTTP = "https://github.com/ruby/net-http/blob/master/lib/net/http.rb";
const VERBS = "get post put patch delete head";
const HTTP = { protocol: "http", failures: OUTAGES };

function readLimit(options: string[]): Limit {
  return { options, default: 60_000, note: "Net::HTTP waits 60 s for each read.", source: NET_HTTP };
}

const REPEATS_ONCE: Retries = {
  options: [".max_retries"],
  only: "GET HEAD PUT DELETE OPTIONS",
  default: 2,
  backoff: "none",
  jitter: false,
  note: "Net::HTTP repeats an idempotent request once when a read times out or the connection breaks.",
  source: NET_HTTP,
};

export const netHttp: ClientLibrary = {
  ...HTTP,
  name: "Net::HTTP",
  roots: ["Net.HTTP", "SsrfFilter"],
  operations: { request: `${VERBS} get_response post_form request send_request` },
  address: ["HTTP.new|HTTP.start(0)"],
  url: ["send_request(1)", "(0)", "Get|Post|Put|Patch|Delete|Head(0)"],
  timeout: readLimit([".read_timeout s", ".http_options.read_timeout s"]),
  retry: REPEATS_ONCE,
  signs: { "returns-any-status": "*" },
};

export const httparty: ClientLibrary = {
  ...HTTP,
  name: "HTTParty",
  roots: ["HTTParty"],
  operations: { request: VERBS },
  address: [".base_uri", "base_uri(0)"],
  url: ["(0)"],
  timeout: readLimit([".read_timeout s", ".timeout s", "read_timeout|default_timeout(0) s"]),
  retry: REPEATS_ONCE,
  signs: { "returns-any-status": [{ calls: "*", unless: [{ calls: "raise_on", byName: true }] }] },
};

export const restClient: ClientLibrary = {
  ...HTTP,
  name: "RestClient",
  roots: ["RestClient"],
  operations: { request: `${VERBS} execute` },
  url: ["Resource.new(0)", ".url", "(0)"],
  method: [".method"],
  timeout: readLimit([".read_timeout s", ".timeout s"]),
  retry: REPEATS_ONCE,
};

export const faraday: ClientLibrary = {
  ...HTTP,
  name: "Faraday",
  roots: ["Faraday"],
  operations: { request: `${VERBS} run_request` },
  address: [".url", "new(0)", ".url_prefix"],
  url: ["run_request(1)", "(0)", "url(0)"],
  method: ["run_request(0)"],
  timeout: {
    ...readLimit([".read_timeout s", ".timeout s", ".request.read_timeout s", ".request.timeout s"]),
    note: "Its default adapter, Net::HTTP, waits 60 s for each read.",
  },
  retry: {
    when: "retry",
    options: ["retry(*).max"],
    onlyOptions: ["retry(*).methods"],
    only: "GET HEAD PUT DELETE OPTIONS",
    default: 3,
    note: "Its retry middleware repeats an idempotent request twice.",
    source: "https://github.com/lostisland/faraday-retry/blob/main/lib/faraday/retry/middleware.rb",
  },
  signs: {
    "returns-any-status": [
      {
        calls: "*",
        unless: [
          { calls: "response", byName: true, where: [{ of: ["(0)"], is: ["raise_error"] }] },
          { calls: "use", byName: true },
        ],
      },
    ],
  },
};

const HTTP_GEM = "https://github.com/httprb/http/blob/main/lib/http/options.rb";

export const httpGem: ClientLibrary = {
  ...HTTP,
  name: "http.rb",
  roots: ["HTTP"],
  operations: { request: `${VERBS} request` },
  address: ["persistent(0)"],
  url: ["request(1)", `${VERBS.replaceAll(" ", "|")}(0)`],
  method: ["request(0)"],
  timeout: noTimeout(HTTP_GEM, [
    "timeout(*).read s",
    "timeout(*).read_timeout s",
    "timeout(0) s",
    ".timeout_options.read_timeout s",
    ".timeout_options.global_timeout s",
  ]),
  retry: { ...noRetry(HTTP_GEM), when: "retriable", attemptOptions: [".tries"], default: "unknown" },
  advice: { bound: "chain `timeout(connect: …, read: …)` before the request" },
  signs: { "returns-any-status": "*" },
};

export const openUri: ClientLibrary = {
  ...HTTP,
  name: "OpenURI",
  roots: ["URI.open"],
  operations: { request: "URI.open" },
  url: ["(0)"],
  method: [".method"],
  timeout: netHttp.timeout,
  retry: REPEATS_ONCE,
};

const EXCON = "https://github.com/excon/excon/blob/master/lib/excon/constants.rb";

export const excon: ClientLibrary = {
  ...HTTP,
  name: "Excon",
  roots: ["Excon"],
  operations: { request: `${VERBS} request` },
  address: ["new(0)"],
  url: ["(*).path", "(0)"],
  method: [".method"],
  timeout: givesUpAfter(60_000, EXCON, [".read_timeout s"]),
  retry: triesInAll(4, EXCON, { when: "idempotent", attemptOptions: [".retry_limit"] }),
};

const TYPHOEUS = "https://github.com/typhoeus/typhoeus#timeouts";

export const typhoeus: ClientLibrary = {
  ...HTTP,
  name: "Typhoeus",
  roots: ["Typhoeus"],
  operations: { request: `${VERBS} Request.new.run` },
  url: ["(0)", "Request.new(0)"],
  method: [".method"],
  timeout: noTimeout(TYPHOEUS, [".timeout s", ".timeout_ms"]),
  retry: noRetry(TYPHOEUS),
  advice: { bound: "pass `timeout:` with the request" },
  signs: { "returns-any-status": "*" },
};

const HTTP_CLIENT = "https://github.com/nahi/httpclient/blob/master/lib/httpclient/session.rb";

export const httpClient: ClientLibrary = {
  ...HTTP,
  name: "HTTPClient",
  roots: ["HTTPClient", "JSONClient"],
  operations: { request: `${VERBS} get_content post_content` },
  address: [".base_url"],
  url: ["(0)"],
  timeout: givesUpAfter(60_000, HTTP_CLIENT, [".receive_timeout s"]),
  retry: {
    ...noRetry(HTTP_CLIENT),
    note: "It replaces a stale connection, and does not repeat a request that timed out.",
  },
};

/** It sends with Faraday. */
export const oauth2: ClientLibrary = {
  ...faraday,
  name: "OAuth2",
  roots: ["OAuth2.Client", "OAuth2.AccessToken"],
  operations: { request: VERBS, write: "get_token refresh refresh!" },
  address: [".site"],
  timeout: { ...faraday.timeout, options: [".connection_opts.request.timeout s"] },
};

const HTTPX = "HoneyryderChuck/httpx, lib/httpx/options.rb";
const DOWN = "https://github.com/janko/down/blob/master/lib/down/net_http.rb";
const WEB_PUSH = "https://github.com/pushpad/web-push/blob/master/lib/web_push/request.rb";

export const OTHER_HTTP: readonly ClientLibrary[] = [
  {
    ...HTTP,
    name: "HTTPX",
    roots: ["HTTPX"],
    operations: { request: VERBS },
    address: [".origin"],
    url: ["(0)"],
    timeout: givesUpAfter(60_000, HTTPX, [".timeout.request_timeout s", ".timeout.read_timeout s"]),
    retry: UNDETERMINED,
  },
  {
    protocol: "http",
    name: "Down",
    roots: ["Down"],
    operations: { read: "download open" },
    url: ["(0)"],
    timeout: { ...netHttp.timeout, default: "varies", note: "Net::HTTP limits each read.", source: DOWN },
    retry: { ...REPEATS_ONCE, only: undefined },
  },
  {
    ...HTTP,
    name: "WebPush",
    roots: ["WebPush", "Webpush"],
    operations: { write: "payload_send" },
    url: [".endpoint"],
    timeout: netHttp.timeout,
    retry: noRetry(WEB_PUSH),
  },
];

export const grpc: ClientLibrary = {
  name: "gRPC for Ruby",
  roots: ["GRPC.ClientStub"],
  protocol: "grpc",
  operations: {},
  address: ["new(0)"],
  timeout: noTimeout("https://grpc.io/docs/guides/deadlines", [".deadline s", ".timeout s"]),
  retry: noRetry("https://grpc.io/docs/guides/retry"),
};
