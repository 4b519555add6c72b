import { UNDETERMINED, givesUpAfter, noRetry, noTimeout, triesInAll } from "../defaults";
import type { ClientLibrary } from "../../evaluate/library";
import { classes } from "./roots";

const ASYNC = "AsyncHttpClient, ahc-default.properties";
const HUTOOL = "Hutool, HttpGlobalConfig.java";
const JSOUP = "jsoup, HttpConnection.java";
const UNIREST = "Unirest for Java, Config.java";
const VERTX = "Vert.x, HttpClientOptions.java";
const SPRING_WS = "Spring Web Services, HttpUrlConnectionMessageSender.java";

export const OTHER_HTTP: ClientLibrary[] = [
  {
    name: "AsyncHttpClient",
    roots: classes("org.asynchttpclient", "AsyncHttpClient DefaultAsyncHttpClient Dsl BoundRequestBuilder"),
    protocol: "http",
    operations: { request: "execute executeRequest" },
    url: ["prepare*|setUrl(0)"],
    timeout: givesUpAfter(60_000, ASYNC, ["setRequestTimeout|setReadTimeout(0)"]),
    retry: triesInAll(6, ASYNC, { options: ["setMaxRequestRetry(0)"], backoff: "none" }),
  },
  {
    name: "Unirest",
    roots: ["kong.unirest.Unirest", "com.mashape.unirest.http.Unirest"],
    protocol: "http",
    operations: { request: "asString* asJson* asObject* asBytes* asEmpty* asFile*" },
    url: ["get|post|put|patch|delete|head(0)"],
    timeout: givesUpAfter(60_000, UNIREST, ["socketTimeout(0)", "setTimeouts(1)"]),
    retry: UNDETERMINED,
  },
  {
    name: "Unirest 4",
    roots: ["kong.unirest.core.Unirest"],
    protocol: "http",
    operations: { request: "asString* asJson* asObject* asBytes* asEmpty* asFile*" },
    url: ["get|post|put|patch|delete|head(0)"],
    timeout: noTimeout(UNIREST, ["requestTimeout(0)"]),
    retry: { ...UNDETERMINED, when: "retryAfter" },
    advice: { bound: "call `requestTimeout` on the request" },
  },
  {
    name: "Jetty HttpClient",
    roots: ["org.eclipse.jetty.client.HttpClient"],
    protocol: "http",
    operations: { request: "send GET FORM" },
    url: ["newRequest|GET|POST|FORM(0)"],
    method: ["method(0)"],
    timeout: { ...UNDETERMINED, options: ["timeout|idleTimeout|setIdleTimeout(0)"] },
    retry: UNDETERMINED,
  },
  {
    name: "Hutool HTTP",
    roots: classes("cn.hutool.http", "HttpUtil HttpRequest"),
    protocol: "http",
    operations: { request: "HttpUtil.get HttpUtil.post HttpUtil.download* execute" },
    url: ["get|post|put|delete|create*|download*(0)"],
    timeout: noTimeout(HUTOOL, ["timeout|setReadTimeout(0)", "HttpUtil.post|HttpUtil.get(2)"]),
    retry: noRetry(HUTOOL),
    advice: { bound: "call `timeout` on the request" },
  },
  {
    name: "jsoup",
    roots: ["org.jsoup.Jsoup.connect"],
    protocol: "http",
    operations: { request: "get post execute" },
    url: ["connect(0)"],
    timeout: givesUpAfter(30_000, JSOUP, ["timeout(0)"]),
    retry: noRetry(JSOUP),
  },
  {
    name: "Vert.x web client",
    roots: ["io.vertx.ext.web.client.WebClient", "io.vertx.mutiny.ext.web.client.WebClient"],
    protocol: "http",
    operations: { request: "send send*" },
    url: ["getAbs|postAbs|putAbs|deleteAbs(0)"],
    timeout: noTimeout(VERTX, ["timeout|idleTimeout(0)", "setIdleTimeout(0) s"]),
    retry: noRetry(VERTX),
    advice: { bound: "call `timeout` on the request" },
  },
  {
    name: "WebServiceTemplate",
    roots: ["org.springframework.ws.client.core.WebServiceTemplate"],
    protocol: "http",
    operations: { unknown: "*endAndReceive sendSourceAndReceive*" },
    address: ["setDefaultUri(0)"],
    timeout: givesUpAfter(60_000, SPRING_WS, ["setReadTimeout(0)"]),
    retry: noRetry(SPRING_WS),
    advice: { bound: "give it a message sender with `setReadTimeout`" },
  },
];
