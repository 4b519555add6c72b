import type { Citation } from "@/lib/model/citation";
import { closuresIn } from "../../evaluate/callbacks";
import { isUnder } from "../../evaluate/ecosystem";
import { enabledBy } from "../../evaluate/framework";
import { jobOf } from "../../evaluate/jobs";
import type { ClientLibrary, JobLibrary } from "../../evaluate/library";
import { recordOperation } from "../../evaluate/library-calls";
import type { Invocation, Trigger } from "../../evaluate/machine";
import { constant, type Closure, type Handle, type Value } from "../../evaluate/values";
import { citationOf } from "../common/classes";
import { noRetry, triesInAll } from "../defaults";
import { unchecked } from "../unchecked";
import { backgroundTasks, connectWorker } from "./processes";
import { redis } from "./redis";
import { decoratorOn, decoratorsNamed } from "./values";

const DECORATOR = /(?:^|[._])(?:actor|task)$/;
const SENDS = /^(?:send|send_with_options|schedule|kiq|defer|defer_async)$/;

/** These give redis-py a pool, so it does not retry. */
function onRedis(name: string, roots: string[], more: Partial<ClientLibrary> = {}): ClientLibrary {
  return { ...redis, name, roots, operations: {}, retry: noRetry(redis.retry.source), signs: undefined, ...more };
}

const dramatiqJobs: JobLibrary = {
  name: "Dramatiq",
  retry: triesInAll(21, "PyPI dramatiq, middleware/retries.py", {
    options: ["(*).max_retries"],
    backoff: "exponential",
  }),
  // A message is acknowledged after it has run, and goes to a dead-letter queue after its last try.
  onFailure: "kept",
  onCrash: "repeated",
};

const hueyJobs: JobLibrary = {
  name: "Huey",
  retry: {
    options: ["(*).retries"],
    default: 1,
    note: "It tries a task once unless `retries` is set.",
    source: "PyPI huey, api.py",
  },
  // A task is popped from its list before it runs.
  onFailure: "dropped",
  onCrash: "dropped",
  advice: { keep: "set `retries` and `retry_delay`, and record a task that still fails from `SIGNAL_ERROR`" },
};

const ANY_BROKER = { kind: "broker", technology: null } as const;
const huey = onRedis("Huey", ["huey"]);
const arq = onRedis("arq", ["arq"], {
  operations: { publish: "enqueue_job" },
  address: [".host", "from_dsn(0)"],
  subject: ["(0)"],
});

export const TASK_QUEUES: ClientLibrary[] = [
  unchecked("dramatiq", ANY_BROKER, {}, { name: "Dramatiq", protocol: "amqp", subject: ["(0)"] }),
  onRedis("Dramatiq on Redis", ["dramatiq.brokers.redis"]),
  huey,
  unchecked(
    "taskiq taskiq_redis taskiq_aio_pika",
    ANY_BROKER,
    {},
    { name: "Taskiq", protocol: "amqp", subject: ["(0)"] },
  ),
  unchecked(
    "procrastinate",
    { kind: "datastore", technology: "postgresql" },
    {},
    { name: "Procrastinate", protocol: "postgresql", subject: ["(0)"] },
  ),
  arq,
];

/** Queues whose tasks are decorated functions, which run in a worker, and arq's, which its settings list. */
export const taskQueues = enabledBy(
  TASK_QUEUES.flatMap(({ roots }) => roots),
  (analysis) => {
    const { handles } = analysis;
    const pending = decoratorsNamed(DECORATOR, analysis);
    const served = new Map<ClientLibrary, Citation>();
    let dramatiqBroker: Handle | undefined;

    const isQueue = ({ library }: Handle): boolean => library !== null && TASK_QUEUES.includes(library);
    const queueOf = (decorator: Handle): Handle => (isUnder(decorator.path, "dramatiq") && dramatiqBroker) || decorator;

    const decoratorOf = (closure: Closure): Handle | undefined => {
      const decorator = decoratorOn(closure, DECORATOR);
      return decorator && isQueue(decorator) ? decorator : undefined;
    };

    const addTask = (task: Closure, kind: Trigger["kind"], library: ClientLibrary, job?: Trigger["job"]): void => {
      const citation = citationOf(task);
      const trigger: Trigger = { kind, name: task.function.name, citation, handlers: [task], job };
      if (!served.has(library)) served.set(library, citation);
      backgroundTasks.add(trigger);
      analysis.emit("trigger", trigger);
    };

    const addDecorated = (): void => {
      for (const { closure, handle } of pending().filter((decorated) => isQueue(decorated.handle))) {
        const { library } = queueOf(handle);
        const jobs = library === huey ? hueyJobs : isUnder(handle.path, "dramatiq") ? dramatiqJobs : undefined;
        const kind = handle.name.includes("periodic") ? "timer" : "consumer";
        if (library) addTask(closure, kind, library, jobs && (() => jobOf(jobs, handle, analysis)));
      }
    };

    const send = (task: Closure, decorator: Handle, invocation: Invocation): Value | undefined => {
      const method = handles.member(queueOf(decorator), "send");
      if (method.kind !== "handle") return undefined;
      const handle = handles.call(method, [{ value: constant(task.function.name) }], invocation.citation);
      return recordOperation(handle, "publish", { ...invocation, arguments: [] });
    };

    return {
      call(invocation) {
        const { receiver, name } = invocation;
        if (receiver?.kind !== "closure" || !SENDS.test(name)) return undefined;
        const decorator = decoratorOf(receiver);
        return decorator && send(receiver, decorator, invocation);
      },
      // Calling one of Huey's tasks queues it.
      callOwn(callee, invocation) {
        const decorator = decoratorOf(callee);
        return decorator?.library === huey ? send(callee, decorator, invocation) : undefined;
      },
      called(handle) {
        if (isUnder(handle.path, "dramatiq.brokers") && handle.name.endsWith("Broker")) dramatiqBroker ??= handle;
      },
      discover() {
        addDecorated();
        for (const settings of analysis.types
          .all()
          .filter(({ definition }) => definition.name.endsWith("WorkerSettings"))) {
          const listed = (field: string): Closure[] =>
            closuresIn([{ value: analysis.member(settings, field, settings.scope) }], 2);
          for (const task of listed("functions")) addTask(task, "consumer", arq);
          for (const task of listed("cron_jobs")) addTask(task, "timer", arq);
        }
      },
      finish() {
        addDecorated();
        for (const [library, citation] of served) connectWorker(library, citation, analysis);
      },
    };
  },
);
