import type { Citation } from "@/lib/model/citation";
import { closuresIn } from "../../evaluate/callbacks";
import { enabledBy } from "../../evaluate/framework";
import { untoldJob } from "../../evaluate/jobs";
import { type ClientLibrary, type JobLibrary } from "../../evaluate/library";
import { recordOperation } from "../../evaluate/library-calls";
import type { Invocation, Trigger } from "../../evaluate/machine";
import { argumentAt, constant, optionsOf, stringOf } from "../../evaluate/values";
import type { ArgumentValue, Closure, Handle, Value } from "../../evaluate/values";
import { citationOf } from "../common/classes";
import { backgroundTasks, connectWorker } from "./processes";
import { redis } from "./redis";
import { decoratorOn, decoratorsNamed, keyword } from "./values";

const JOB_DECORATOR = /(?:^|[._])job$/;

const jobs: JobLibrary = {
  name: "RQ",
  retry: {
    options: ["Retry(*).max", "Retry(0)"],
    default: 1,
    note: "It tries a job once unless it is given a `Retry`.",
    source: "PyPI rq, job.py and registry.py",
  },
  // Once no try is left, both end in the queue's registry of failed jobs.
  onFailure: "kept",
  onCrash: "kept",
};

export const rq: ClientLibrary = {
  ...redis,
  name: "RQ",
  roots: ["rq", "django_rq", "rq_scheduler"],
  operations: { publish: "enqueue enqueue_*", consume: "work" },
  subject: ["(0)"],
  signs: undefined,
  jobs,
};

/** RQ's decorator, or the service's own form of it, such as a `partial`. */
function isJob({ library, path }: Handle): boolean {
  return library === rq || path === "job";
}

/** RQ is given a function or its dotted path, which runs in a worker and not in the caller. */
export const rqJobs = enabledBy(rq.roots, (analysis) => {
  const { handles } = analysis;
  const pending = decoratorsNamed(JOB_DECORATOR, analysis);
  const added = new Set<Closure["function"]>();
  let firstJob: Citation | undefined;

  const addJob = (work: Closure, kind: Trigger["kind"] = "consumer"): void => {
    if (added.has(work.function)) return;
    added.add(work.function);
    const citation = citationOf(work);
    const trigger: Trigger = {
      kind,
      name: work.function.name,
      citation,
      handlers: [work],
      job: () => untoldJob(jobs),
    };
    firstJob ??= citation;
    backgroundTasks.add(trigger);
    analysis.emit("trigger", trigger);
  };
  const addDecorated = (): void => {
    for (const { closure, handle } of pending()) if (isJob(handle)) addJob(closure);
  };
  const functionAt = (given: Value, { scope }: Invocation): Value => {
    const [, module, name] = /^([\w.]+)\.(\w+)$/.exec(stringOf(given) ?? "") ?? [];
    if (!module || !name) return given;
    return analysis.member(analysis.modules.import(module, scope.activation.function.file), name, scope);
  };
  const enqueue = (queue: Handle, work: Value, options: readonly ArgumentValue[], invocation: Invocation): Value => {
    const functions = optionsOf(functionAt(work, invocation)).filter((option) => option.kind === "closure");
    for (const each of functions) addJob(each);
    const given = [
      { value: constant(functions[0]?.function.name ?? null) },
      { name: "retry", value: keyword(options, "retry") },
    ];
    return recordOperation(handles.call(queue, given, invocation.citation), "publish", {
      ...invocation,
      arguments: [],
    });
  };
  const decoratorOf = (closure: Closure): Handle | undefined => {
    const decorator = decoratorOn(closure, JOB_DECORATOR);
    return decorator && isJob(decorator) ? decorator : undefined;
  };

  return {
    call(invocation) {
      const { callee, receiver, name, arguments: given } = invocation;
      const decorator = name === "delay" && receiver?.kind === "closure" ? decoratorOf(receiver) : undefined;
      if (decorator && receiver)
        return enqueue(handles.root("rq.enqueue"), receiver, decorator.call?.arguments ?? [], invocation);
      const isScheduling = callee.kind === "handle" && callee.library === rq && /^(?:schedule|cron)$/.test(name);
      for (const work of isScheduling ? closuresIn([{ value: argumentAt(given, 1, "func") }], 0) : [])
        addJob(work, "timer");
      if (callee.kind !== "handle" || callee.library !== rq || !/^enqueue(?:_at|_in|_call)?$/.test(name))
        return undefined;
      const work = argumentAt(given, /_(?:at|in)$/.test(name) ? 1 : 0, name === "enqueue_call" ? "func" : "f");
      return enqueue(callee, work, given, invocation);
    },
    discover: addDecorated,
    finish() {
      addDecorated();
      if (firstJob) connectWorker(rq, firstJob, analysis);
    },
  };
});
