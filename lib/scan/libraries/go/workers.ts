import { closuresIn } from "../../evaluate/callbacks";
import { enabledBy } from "../../evaluate/framework";
import { untoldJob } from "../../evaluate/jobs";
import type { JobLibrary } from "../../evaluate/library";
import { UNKNOWN, argumentAt, optionsOf } from "../../evaluate/values";
import { addClassTriggers, citationOf } from "../common/classes";
import { triesInAll } from "../defaults";

const riverJobs: JobLibrary = {
  name: "River",
  retry: triesInAll(25, "https://github.com/riverqueue/river/blob/master/client.go"),
  // A job is kept as discarded after its last try, and one that is stuck is rescued.
  onFailure: "kept",
  onCrash: "repeated",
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
