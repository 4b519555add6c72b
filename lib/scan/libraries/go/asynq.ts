import { closuresIn } from "../../evaluate/callbacks";
import { enabledBy } from "../../evaluate/framework";
import { untoldJob } from "../../evaluate/jobs";
import type { ClientLibrary, JobLibrary } from "../../evaluate/library";
import { UNKNOWN, argumentAt, optionsOf } from "../../evaluate/values";
import { methodOn } from "../common/values";
import { goRedis } from "./redis";

const ROOT = "github.com/hibiken/asynq";

const jobs: JobLibrary = {
  name: "asynq",
  retry: {
    options: ["MaxRetry(0)"],
    default: 26,
    backoff: "exponential",
    jitter: true,
    note: "It retries a task 25 times.",
    source: "https://github.com/hibiken/asynq/blob/master/client.go",
  },
  // A task is archived after its last try, and is taken up again when its lease ends.
  onFailure: "kept",
  onCrash: "repeated",
  schedules: "Register",
};

export const asynq: ClientLibrary = {
  name: "asynq",
  roots: [ROOT],
  protocol: "redis",
  target: { kind: "datastore", technology: "redis" },
  operations: { publish: "Enqueue EnqueueContext Register", consume: "Run Start" },
  address: [".Addr", "ParseRedisURI(0)"],
  subject: ["NewTask(0)"],
  cancellable: true,
  // It makes a go-redis client of its options.
  timeout: goRedis.timeout,
  retry: goRedis.retry,
  jobs,
};

/** Each type of task that a `ServeMux` is given a handler for. */
export const asynqTasks = enabledBy([ROOT], (analysis) => ({
  call({ callee, name, arguments: given, citation }) {
    if (callee.kind !== "handle" || callee.library !== asynq || !/^Handle(?:Func)?$/.test(name)) return undefined;
    const processors = optionsOf(argumentAt(given, 1)).flatMap((value) => methodOn(value, "ProcessTask") ?? []);
    const handlers = [...closuresIn(given, 1), ...processors];
    const task = analysis.settings.describe(argumentAt(given, 0)) ?? handlers[0]?.function.name;
    if (task)
      analysis.emit("trigger", { kind: "consumer", name: task, citation, handlers, job: () => untoldJob(jobs) });
    return UNKNOWN;
  },
}));
