import { UNDETERMINED, noRetry, noTimeout } from "../defaults";
import type { ClientLibrary } from "../../evaluate/library";
import { classes, enterpriseClasses } from "./roots";

export const httpClient: ClientLibrary = {
  name: "java.net.http",
  roots: classes("java.net.http", "HttpClient HttpRequest"),
  protocol: "http",
  operations: { request: "send sendAsync" },
  url: ["uri|HttpRequest.newBuilder(0)"],
  method: ["method(0)"],
  timeout: noTimeout("JDK, HttpRequest.Builder.timeout", ["timeout(0)"]),
  retry: noRetry("JDK, HttpClient"),
  signs: { "returns-any-status": "*" },
};

export const urlConnection: ClientLibrary = {
  name: "HttpURLConnection",
  roots: classes("java.net", "HttpURLConnection URLConnection"),
  protocol: "http",
  operations: { request: "getInputStream getResponseCode" },
  url: ["HttpURLConnection(0)"],
  method: ["setRequestMethod(0)", ".requestMethod", ".method"],
  timeout: noTimeout("JDK, URLConnection.setReadTimeout", ["setReadTimeout(0)", ".readTimeout"]),
  retry: noRetry("JDK, HttpURLConnection"),
};

/** Its defaults are those of whichever implementation runs it. */
export const jaxRsClient: ClientLibrary = {
  name: "JAX-RS client",
  roots: enterpriseClasses("ws.rs.client", "ClientBuilder Client WebTarget"),
  protocol: "http",
  operations: { request: "get post put delete head invoke" },
  address: ["target(0)"],
  url: ["path(0)"],
  timeout: { ...UNDETERMINED, options: ["readTimeout(0)"] },
  retry: UNDETERMINED,
};

const JERSEY = "Eclipse Jersey, ClientProperties.java";

export const jerseyClient: ClientLibrary = {
  ...jaxRsClient,
  timeout: noTimeout(JERSEY, ["readTimeout(0)", ".readTimeout"]),
  retry: noRetry(JERSEY),
  advice: { bound: "call `readTimeout` on the client's builder" },
};
