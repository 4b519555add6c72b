import { enabledBy } from "../../evaluate/framework";
import { untoldJob } from "../../evaluate/jobs";
import type { ClientLibrary, JobLibrary } from "../../evaluate/library";
import { argumentAt, constant, stringOf, type Closure, type Handle, type TypeValue } from "../../evaluate/values";
import { annotationText } from "../common/annotated";
import { citationOf } from "../common/classes";
import { ioredis } from "./redis";

const jobs: JobLibrary = {
  name: "BullMQ",
  retry: {
    attemptOptions: ["add(2).attempts", "add(1).attempts", ".opts.attempts", ".defaultJobOptions.attempts"],
    default: 1,
    note: "It tries a job once unless `attempts` is set.",
    source: "https://docs.bullmq.io/guide/retrying-failing-jobs",
  },
  onFailure: "kept",
  dropsWhen: [{ of: ["add(2).removeOnFail", ".opts.removeOnFail", ".defaultJobOptions.removeOnFail"], is: [true, 0] }],
  // A job whose lock expires has stalled, and goes back to the queue.
  onCrash: "repeated",
  schedules: "upsertJobScheduler repeat",
  advice: { keep: "set `attempts` and `backoff` where the job is added, and give `removeOnFail` a count or an age" },
};

export const bullmq: ClientLibrary = {
  name: "BullMQ",
  roots: ["bullmq", "bull", "@nestjs/bullmq.BullModule", "@nestjs/bull.BullModule"],
  protocol: "redis",
  target: { kind: "datastore", technology: "redis" },
  operations: { publish: "add addBulk upsertJobScheduler", consume: "Worker process" },
  address: [".connection.host", ".connection.url", ".redis.host", "bull(1)"],
  subject: ["Queue|Worker|bull(0)"],
  // It makes an ioredis client of its connection's options.
  timeout: { ...ioredis.timeout, options: [".commandTimeout", ".connection.commandTimeout", ".redis.commandTimeout"] },
  retry: {
    ...ioredis.retry,
    options: [".maxRetriesPerRequest", ".connection.maxRetriesPerRequest", ".redis.maxRetriesPerRequest"],
  },
  advice: { bound: "set `commandTimeout` on the queue's connection" },
  jobs,
  signs: { drains: [{ calls: "close", byName: true }] },
};

/** NestJS registers each queue by its name, injects it by that name, and gives its jobs to a `@Processor` class. */
export const nestBull = enabledBy(["@nestjs/bullmq", "@nestjs/bull"], (analysis) => {
  const { handles, types } = analysis;
  const registrations: Handle[] = [];
  const registeredName = ({ call }: Handle): string | undefined => {
    const options = argumentAt(call?.arguments ?? [], 0);
    return options.kind === "object" ? stringOf(options.fields.get("name")) : undefined;
  };
  const processorsIn = (type: TypeValue): Closure[] =>
    types.methodsOf(type, types.instanceOf(type), ({ name, annotations }) =>
      annotations ? annotations.some((annotation) => annotation.name === "Process") : name === "process",
    );

  return {
    called(handle) {
      if (/BullModule\.(?:forRoot|registerQueue)$/.test(handle.path)) registrations.push(handle);
    },
    inject({ annotations }, scope) {
      const annotation = annotations?.find(({ name }) => name === "InjectQueue");
      if (!annotation) return undefined;
      const name = annotationText(annotation, ["(0)"], scope) ?? "default";
      const citation = { file: scope.activation.function.file.path, line: annotation.line };
      const queue = handles.call(handles.root("bullmq.Queue"), [{ value: constant(name) }], citation);
      // The latest attachment is the nearest, so a queue's own options go on last.
      for (const wanted of [undefined, name])
        for (const registration of registrations.filter((each) => registeredName(each) === wanted))
          handles.attach(queue, registration);
      return queue;
    },
    discover() {
      for (const type of types.all()) {
        const processor = type.definition.annotations?.find(({ name }) => name === "Processor");
        if (!processor) continue;
        const name = annotationText(processor, ["(0).name", "(0)"], type.scope) ?? type.definition.name;
        for (const handler of processorsIn(type)) {
          const citation = citationOf(handler);
          analysis.emit("trigger", {
            kind: "consumer",
            name,
            citation,
            handlers: [handler],
            job: () => untoldJob(jobs),
          });
        }
      }
    },
  };
});
