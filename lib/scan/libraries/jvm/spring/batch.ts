import { enabledBy } from "../../../evaluate/framework";
import { jobOf } from "../../../evaluate/jobs";
import type { JobLibrary } from "../../../evaluate/library";
import { argumentAt, optionsOf, type Closure, type Value } from "../../../evaluate/values";
import { chainOf, methodOn } from "../../common/values";

/** The method that a step calls on each part that its builder is given. */
const PARTS = new Map([
  ["tasklet", "execute"],
  ["reader", "read"],
  ["processor", "process"],
  ["writer", "write"],
]);

const steps: JobLibrary = {
  name: "Spring Batch",
  retry: {
    // The `ChunkOrientedStepBuilder` of version 6 counts retries here, and so makes one try more.
    attemptOptions: ["retryLimit(0)"],
    default: 1,
    note: "A step fails at its first error, unless it is fault tolerant and has a `retryLimit`.",
    source: "https://docs.spring.io/spring-batch/reference/step/chunk-oriented-processing/retry-logic.html",
  },
  // The job repository records the execution, and someone must start it again.
  onFailure: "kept",
  onCrash: "kept",
};

/** Each step that a builder makes, named for the method that builds it. */
export const springBatch = enabledBy(["org.springframework.batch"], (analysis) => {
  const methodsOf = (part: Value, method: string): Closure[] =>
    optionsOf(part).flatMap((option) => {
      if (option.kind === "closure") return option;
      return methodOn(option, method) ?? [];
    });
  return {
    call({ callee, name, arguments: given, citation, scope }) {
      if (callee.kind !== "handle" || !(PARTS.has(name) || name === "build") || !/Step\w*Builder/i.test(callee.path))
        return undefined;
      const builder = analysis.handles.call(callee, given, citation);
      if (name !== "build") return builder;
      const handlers = chainOf(builder).flatMap(({ name: part, call }) => {
        const method = call && PARTS.get(part);
        return method ? methodsOf(argumentAt(call.arguments, 0), method) : [];
      });
      const { definition, file } = scope.activation.function;
      if (handlers.length > 0)
        analysis.emit("trigger", {
          kind: "timer",
          name: definition.name,
          citation: { file: file.path, line: definition.line },
          handlers,
          job: () => jobOf(steps, builder, analysis),
        });
      return builder;
    },
  };
});
