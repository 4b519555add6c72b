import { UNDETERMINED, noRetry, noTimeout } from "../defaults";
import type { ClientLibrary } from "../../evaluate/library";
import { unchecked } from "../unchecked";

const SOURCE = "https://github.com/golang/go/blob/master/src/net/http/client.go";
const SERVES = "ListenAndServe ListenAndServeTLS Serve";

/** A dialer has a `Timeout` too, which bounds only connecting. */
export const CLIENT_LIMITS = ["Client|=(*).Timeout ns", ".ResponseHeaderTimeout ns"];

export const netHttp: ClientLibrary = {
  name: "net/http",
  roots: [
    "net/http",
    "github.com/hashicorp/go-cleanhttp",
    ...["NewClient", "Config.Client"].map((maker) => `golang.org/x/oauth2.${maker}`),
  ],
  protocol: "http",
  operations: {
    request:
      "http.Get http.Head http.Post http.PostForm *Client.Get *Client.Head *Client.Post *Client.PostForm *Client.Do",
  },
  url: ["(0)", "NewRequest(1)", "NewRequestWithContext(2)"],
  method: ["NewRequest(0)", "NewRequestWithContext(1)"],
  cancellable: true,
  timeout: noTimeout(SOURCE, CLIENT_LIMITS),
  retry: noRetry(SOURCE),
  advice: {
    bound: "set `Timeout` on the `http.Client`, or send the request with a context from `context.WithTimeout`",
  },
  signs: {
    serves: SERVES,
    blocks: SERVES,
    "waits-for-clients": [{ calls: SERVES, where: [{ of: [".ReadHeaderTimeout", ".ReadTimeout"], is: [null] }] }],
    drains: [{ calls: "Shutdown", byName: true }],
    "returns-any-status": "*",
  },
  contexts: "http.Request.Context",
};

export const OTHER_HTTP: ClientLibrary[] = [
  {
    ...netHttp,
    name: "ctxhttp",
    roots: ["golang.org/x/net/context/ctxhttp"],
    operations: { request: "Do Get Head Post PostForm" },
    url: ["(2)", "NewRequest(1)"],
  },
  unchecked(
    "github.com/valyala/fasthttp",
    undefined,
    { request: "Do DoTimeout DoDeadline DoRedirects fasthttp.Get fasthttp.Post" },
    {
      name: "fasthttp",
      url: ["SetRequestURI(0)", "Get|Post(1)"],
      method: ["SetMethod(0)"],
      timeout: { ...UNDETERMINED, options: ["DoTimeout|DoDeadline(2) ns", ".ReadTimeout ns"] },
    },
  ),
  unchecked(
    "github.com/imroc/req",
    undefined,
    { request: "Get Head Post Put Patch Delete" },
    {
      name: "req",
      ignores: "Header.Get",
      address: ["SetBaseURL(0)"],
      url: ["(0)"],
      timeout: { ...UNDETERMINED, options: ["SetTimeout(0) ns"] },
      retry: { ...UNDETERMINED, options: ["Set*RetryCount(0)"] },
    },
  ),
];
