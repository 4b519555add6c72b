import { UNDETERMINED, noRetry, noTimeout } from "../defaults";
import type { ClientLibrary } from "../../evaluate/library";
import { typesIn, withAsync } from "./names";

export const HTTP_CLIENT = "System.Net.Http.HttpClient";
const SOURCE = "https://learn.microsoft.com/dotnet/api/system.net.http.httpclient.timeout";
const GRPC_SOURCE = "https://learn.microsoft.com/aspnet/core/grpc/deadlines-cancellation";

export const httpClient: ClientLibrary = {
  name: "HttpClient",
  roots: [HTTP_CLIENT],
  protocol: "http",
  operations: {
    request: `Send ${withAsync("GetFromJsonAsAsyncEnumerable")} GetAsync GetStringAsync GetStreamAsync GetByteArrayAsync PostAsync PutAsync PatchAsync DeleteAsync HeadAsync SendAsync *FromJsonAsync *AsJsonAsync Request*TokenAsync GetDiscoveryDocumentAsync`,
  },
  address: [".BaseAddress"],
  url: ["(0)", "(*).requestUri", "HttpRequestMessage(1)", ".RequestUri"],
  method: ["HttpRequestMessage(0)", ".Method"],
  cancellable: true,
  timeout: { options: [".Timeout"], default: 100_000, note: "A request ends after 100 seconds.", source: SOURCE },
  retry: noRetry("https://learn.microsoft.com/dotnet/core/resilience/http-resilience"),
  advice: {
    bound: "set `HttpClient.Timeout`, or add `AddStandardResilienceHandler()`",
    checkStatus: "call `EnsureSuccessStatusCode()`",
  },
  signs: { "returns-any-status": "*" },
};

const WEB_REQUEST = "https://learn.microsoft.com/dotnet/api/system.net.httpwebrequest.timeout";

export const webRequest: ClientLibrary = {
  name: "WebRequest and WebClient",
  roots: typesIn("System.Net", "WebRequest HttpWebRequest WebClient"),
  protocol: "http",
  operations: { request: `${withAsync("GetResponse")} Download* Upload* OpenRead*` },
  url: ["Create|CreateHttp|Download*|Upload*|OpenRead*(0)"],
  method: [".Method"],
  timeout: {
    default: "varies",
    note: "A synchronous request has a limit, of 100 seconds unless another is set.",
    source: WEB_REQUEST,
  },
  retry: noRetry(WEB_REQUEST),
  advice: { bound: "send it with an `HttpClient` that has a `Timeout`" },
};

/** .NET limits an asynchronous request too, and the .NET Framework does not. */
export const asyncWebRequest: ClientLibrary = { ...webRequest, timeout: UNDETERMINED };

export const restSharp: ClientLibrary = {
  name: "RestSharp",
  roots: typesIn("RestSharp", "RestClient IRestClient"),
  protocol: "http",
  operations: {
    request: withAsync("Execute ExecuteGet ExecutePost ExecutePut Get GetJson Post PostJson Put PutJson Patch Delete"),
  },
  address: ["RestClient|RestClientOptions(0)", ".BaseUrl"],
  url: ["(0)", "RestRequest(0)", ".Resource"],
  method: ["RestRequest(1)", ".Method"],
  cancellable: true,
  timeout: {
    options: [".Timeout", ".MaxTimeout"],
    default: 100_000,
    note: "A request ends after 100 seconds.",
    source: "https://github.com/restsharp/RestSharp/blob/dev/src/RestSharp/RestClient.Async.cs",
  },
  retry: noRetry("https://github.com/restsharp/RestSharp/blob/dev/src/RestSharp/RestClient.Async.cs"),
};

export const grpc: ClientLibrary = {
  name: "Grpc.Net.Client",
  roots: [],
  protocol: "grpc",
  operations: {},
  address: [".Address", "ForAddress(0)", "Channel(0)"],
  cancellable: true,
  timeout: noTimeout(GRPC_SOURCE, ["(*).deadline", "CallOptions(*).deadline", "WithDeadline(0)", "(2)"]),
  retry: {
    when: "RetryPolicy",
    attemptOptions: [".MaxAttempts"],
    default: "unknown",
    backoff: "exponential",
    jitter: true,
    note: "It retries only under a service configuration's retry policy.",
    source: "https://learn.microsoft.com/aspnet/core/grpc/retries",
  },
  advice: { bound: "pass `deadline: DateTime.UtcNow.Add(…)` to the call" },
};

export const FLURL = "Flurl.Http.FlurlRequest";

export const flurl: ClientLibrary = {
  name: "Flurl",
  roots: [FLURL, ...typesIn("Flurl.Http", "FlurlClient IFlurlClient")],
  protocol: "http",
  operations: { request: "Get*Async Post*Async Put*Async Patch*Async DeleteAsync Send*Async" },
  address: ["FlurlClient(0)"],
  url: ["FlurlRequest|Request(0)"],
  cancellable: true,
  timeout: {
    options: ["WithTimeout(0) s"],
    default: 100_000,
    note: "A request ends after 100 seconds.",
    source: "tmenier/Flurl, FlurlHttpSettings.cs",
  },
  retry: noRetry("https://flurl.dev/docs/error-handling/"),
};
