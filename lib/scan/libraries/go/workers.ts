import { closuresIn } from "../../evaluate/callbacks";
import { enabledBy } from "../../evaluate/framework";
import { untoldJob } from "../../evaluate/jobs";
import type { ClientLibrary, JobLibrary } from "../../evaluate/library";
import { UNKNOWN, argumentAt, optionsOf } from "../../evaluate/values";
import { addClassTriggers, citationOf } from "../common/classes";
import { UNDETERMINED, givesUpAfter, triesInAll } from "../defaults";
import { pgx } from "./sql";

const riverJobs: JobLibrary = {
  name: "River",
  retry: triesInAll(25, "https://github.com/riverqueue/river/blob/master/client.go"),
  // A job is kept as discarded after its last try, and one that is stuck is rescued.
  onFailure: "kept",
  onCrash: "repeated",
};

/** A job is a row, which it inserts through the pool that it is given. */
export const riverClient: ClientLibrary = {
  ...pgx,
  name: "River",
  roots: ["github.com/riverqueue/river"],
  operations: { write: "Insert*" },
  ignores: "InsertOpts InsertManyParams",
  signs: undefined,
};

export const temporalClient: ClientLibrary = {
  name: "Temporal",
  roots: ["go.temporal.io/sdk/client"],
  protocol: "grpc",
  target: { kind: "service", technology: "temporal" },
  operations: { connect: "Dial DialContext", read: "QueryWorkflow DescribeWorkflow*", write: "*Workflow" },
  address: [".HostPort"],
  cancellable: true,
  timeout: givesUpAfter(10_000, "https://github.com/temporalio/sdk-go/blob/master/internal/internal_utils.go"),
  retry: UNDETERMINED,
};

export const river = enabledBy(["github.com/riverqueue/river"], (analysis) => ({
  discover: () =>
    addClassTriggers(analysis, {
      bases: "WorkerDefaults",
      methods: ["Work"],
      kind: "consumer",
      job: () => untoldJob(riverJobs),
    }),
}));

/** Temporal's activities: a function, or each exported method of a struct. Workflows make no calls of their own. */
export const temporal = enabledBy(["go.temporal.io/sdk"], (analysis) => ({
  call({ name, arguments: given }) {
    if (!name.startsWith("RegisterActivity")) return undefined;
    const methods = optionsOf(argumentAt(given, 0))
      .flatMap((value) => (value.kind === "object" && value.type ? analysis.types.methodsOf(value.type, value) : []))
      .filter((method) => /^[A-Z]/.test(method.function.definition.name));
    for (const handler of [...closuresIn(given, 0), ...methods]) {
      const citation = citationOf(handler);
      analysis.emit("trigger", { kind: "consumer", name: handler.function.name, citation, handlers: [handler] });
    }
    return UNKNOWN;
  },
}));
