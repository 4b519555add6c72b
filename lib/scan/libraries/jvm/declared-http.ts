import { UNDETERMINED, noRetry } from "../defaults";
import type { ClientLibrary } from "../../evaluate/library";
import { okHttp } from "./okhttp";
import { classes } from "./roots";

/** Clients that are declared as an annotated interface. The framework passes what the annotations say by name. */
const DECLARED = { protocol: "http", operations: {}, url: ["(*).path"], method: ["(*).method"] };

export const feign: ClientLibrary = {
  ...DECLARED,
  name: "Feign",
  roots: classes("feign", "Feign Request Retryer"),
  address: ["(*).base", "target(1)"],
  failures: "FeignException RetryableException HystrixRuntimeException NoFallbackAvailableException",
  timeout: {
    options: ["(*).readTimeout"],
    default: 60_000,
    note: "It waits 60 s for each read.",
    source: "OpenFeign, Request.Options",
  },
  retry: {
    when: "Retryer.Default DefaultRetryer Feign.builder",
    attemptOptions: ["Retryer.Default|DefaultRetryer(2)"],
    default: 5,
    backoff: "exponential",
    jitter: false,
    note: "Its default retryer makes five tries. Spring Cloud turns that off unless a Retryer is given.",
    source: "OpenFeign, Retryer.Default; Spring Cloud OpenFeign reference",
  },
};

export const httpInterface: ClientLibrary = {
  ...DECLARED,
  name: "Spring HTTP interface",
  roots: ["org.springframework.web.service.invoker.HttpServiceProxyFactory"],
  address: ["(*).base"],
  timeout: { ...UNDETERMINED, default: "inherited" },
  retry: noRetry("Spring Framework, HttpServiceProxyFactory"),
};

export const retrofit: ClientLibrary = {
  ...DECLARED,
  name: "Retrofit",
  roots: ["retrofit2.Retrofit"],
  address: ["baseUrl(0)"],
  timeout: okHttp.timeout,
  retry: okHttp.retry,
};

export const microProfileClient: ClientLibrary = {
  ...DECLARED,
  name: "MicroProfile Rest Client",
  roots: [],
  address: ["(*).base"],
  timeout: { ...UNDETERMINED, options: ["(*).readTimeout"] },
  retry: UNDETERMINED,
};

export const quarkusClient: ClientLibrary = {
  ...microProfileClient,
  name: "Quarkus REST client",
  timeout: {
    options: ["(*).readTimeout"],
    settings: ["quarkus.rest-client.read-timeout"],
    default: 30_000,
    note: "It waits 30 s for a response.",
    source: "Quarkus, RestClientsConfig.java",
  },
  retry: noRetry("https://quarkus.io/guides/smallrye-fault-tolerance"),
};

export const micronautClient: ClientLibrary = {
  ...microProfileClient,
  name: "Micronaut HTTP client",
  roots: classes("io.micronaut.http.client", "HttpClient BlockingHttpClient"),
  operations: { request: "retrieve exchange" },
  url: ["(*).path", "(0)", "GET|POST|PUT|PATCH|DELETE(0)"],
  timeout: {
    settings: ["micronaut.http.client.read-timeout"],
    default: 10_000,
    note: "It waits 10 s for each read.",
    source: "Micronaut, HttpClientConfiguration.java",
  },
};
