import { UNDETERMINED, noTimeout } from "../defaults";
import { closuresIn } from "../../evaluate/callbacks";
import { enabledBy } from "../../evaluate/framework";
import type { ClientLibrary, PolicyLibrary } from "../../evaluate/library";
import { STARTS_TIMER } from "../../ir/idioms";
import { dottedName, someNode } from "../../ir/walk";

export const grpc: ClientLibrary = {
  name: "grpc-go",
  roots: ["google.golang.org/grpc"],
  protocol: "grpc",
  operations: {},
  address: ["grpc.NewClient|Dial(0)", "DialContext(1)", "New*ServiceClient(1)"],
  cancellable: true,
  timeout: noTimeout("https://grpc.io/docs/guides/deadlines", [
    "timeout.UnaryClientInterceptor(0) ns",
    "WithPerRetryTimeout(0) ns",
    // Connect's stubs take an HTTP client and an address in place of a channel.
    "http.Client(*).Timeout ns",
  ]),
  retry: {
    when: "retryPolicy",
    default: "unknown",
    backoff: "exponential",
    jitter: true,
    note: "It retries only under a service configuration's retry policy.",
    source: "https://grpc.io/docs/guides/retry",
  },
  signs: {
    serves: "NewServer.Serve Server.Serve",
    blocks: "NewServer.Serve Server.Serve",
    drains: [{ calls: "GracefulStop", byName: true }],
  },
};

export const grpcRetry: PolicyLibrary = {
  name: "go-grpc-middleware retry",
  roots: ["retry", "interceptors/retry"].map((folder) => `github.com/grpc-ecosystem/go-grpc-middleware/${folder}`),
  runs: "",
  retry: { ...UNDETERMINED, attemptOptions: ["WithMax(0)"] },
};

/** An interceptor of the service's own that starts a timer may give every call its deadline. */
export const ownInterceptors = enabledBy(grpc.roots, () => ({
  called(handle, invocation) {
    if (!/^With(?:Chain)?UnaryInterceptor$/.test(handle.name)) return;
    const code = closuresIn(invocation.arguments, 0).map((closure) => closure.function.definition);
    if (someNode(code, (node) => node.kind === "call" && STARTS_TIMER.test(dottedName(node))))
      handle.protections = [{ mayBound: true }];
  },
}));
