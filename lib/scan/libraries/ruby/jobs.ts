import type { Job } from "@/lib/model/call";
import type { Citation } from "@/lib/model/citation";
import type { Analysis } from "../../evaluate/analysis";
import type { Framework } from "../../evaluate/framework";
import type { ClientLibrary } from "../../evaluate/library";
import { recordOperation } from "../../evaluate/library-calls";
import type { Invocation } from "../../evaluate/machine";
import { UNKNOWN, constant, stringOf, type TypeValue, type Value } from "../../evaluate/values";
import { citationOf, classesOf, handlerOf } from "../common/classes";
import { dependsOn } from "../common/service";
import { applicationSettings, inherits, subjectOf } from "./helpers";
import { activeJobTerms, sidekiqTerms } from "./job-terms";
import { sidekiq } from "./messaging";
import { sqs } from "./services";

const ENQUEUES = /^(?:perform_(?:async|in|at|bulk|later)|push_bulk)$/;
const RELIABLE_FETCH = /^sidekiq-(?:pro|ent|ultimate)$|sidekiq-(?:reliable|limit)[-_]fetch/;

/** The classes that a schedule names: Solid Queue's, GoodJob's, sidekiq-cron's or sidekiq-scheduler's. */
function scheduledClasses({ tree }: Analysis): Set<string> {
  const schedules = tree.files.filter(({ path }) =>
    /(?:^|\/)config\/.*(?:recurring|schedule|cron|sidekiq|good_job)[^/]*$/.test(path),
  );
  const texts = schedules.map(({ path }) => tree.read(path) ?? "");
  return new Set(
    texts.flatMap((text) => [...text.matchAll(/\bclass:\s*["']?(?:\w+::)*(\w+)/g)].map(([, name = ""]) => name)),
  );
}

/** Each base that makes a class a consumer, and the method that is given its messages. */
const PLAIN_CONSUMERS: [RegExp, string][] = [
  [/^Shoryuken\.Worker$/, "perform"],
  [/^Sneakers\.Worker$/, "work"],
  [/^Karafka\.BaseConsumer$/, "consume"],
  [/^Racecar\.Consumer$/, "process"],
];

/** Consumers whose retries are not read. Resque's are classes with a `perform` of their own. */
function addPlainConsumers(analysis: Analysis): void {
  const hasResque = dependsOn(analysis, /^resque$/);
  for (const type of classesOf(analysis)) {
    const named = PLAIN_CONSUMERS.find(([base]) => inherits(type, base, analysis))?.[1];
    const own =
      hasResque && /Job$|Worker$/.test(type.definition.name) ? analysis.types.method(type, "perform", type) : undefined;
    const handler = named ? handlerOf(type, [named], analysis) : own?.function.definition.role === "static" && own;
    if (!handler) continue;
    const citation = citationOf(handler);
    analysis.emit("trigger", { kind: "consumer", name: type.definition.name, citation, handlers: [handler] });
    if (inherits(type, /^Shoryuken\./, analysis) && isProcessOf("shoryuken", analysis))
      fetchJobs(sqs, citation, analysis);
  }
}

function isProcessOf(program: string, { topology, service }: Analysis): boolean {
  return topology.workloads.some(
    ({ node, command }) => node === service && [node, ...command].some((word) => word.includes(program)),
  );
}

/** A worker takes its jobs from its queue, with no call in its code. */
function fetchJobs(client: ClientLibrary, citation: Citation, analysis: Analysis): void {
  const { name: library, protocol, target, addressSettings: [name] = [] } = client;
  const address: Value = name ? { kind: "setting", name, citation } : UNKNOWN;
  const terms = { operation: "fetch jobs", effect: "consume" } as const;
  analysis.emit("call", { ...terms, address, target, protocol, library, citation });
}

/** The jobs of Sidekiq and Active Job: each is a consumer, and giving one to Sidekiq is a call. */
export const jobs: Framework = (analysis) => {
  const { handles, types } = analysis;
  const macros = new Map<TypeValue, Invocation[]>();
  const isJob = (type: TypeValue): boolean => inherits(type, /^(?:Sidekiq\.(?:Job|Worker)|ActiveJob\.Base)$/, analysis);
  const adapterOf = (type: TypeValue): string | undefined => {
    if (inherits(type, /^Sidekiq\./, analysis)) return "sidekiq";
    const activeJob = analysis.member(applicationSettings(analysis), "active_job", type.scope);
    return stringOf(analysis.member(activeJob, "queue_adapter", type.scope));
  };
  const termsOf = (type: TypeValue): Job => {
    const own = types
      .lineage(type)
      .toReversed()
      .flatMap((owner) => macros.get(owner) ?? []);
    const adapter = adapterOf(type);
    if (adapter !== "sidekiq") return activeJobTerms(own, adapter);
    return sidekiqTerms(own, dependsOn(analysis, RELIABLE_FETCH));
  };
  const enqueue = (job: TypeValue, invocation: Invocation): Value | undefined => {
    const method = handles.member(handles.root("Sidekiq"), invocation.name);
    if (method.kind !== "handle" || adapterOf(job) !== "sidekiq") return undefined;
    return recordOperation(
      handles.call(method, [{ value: constant(job.definition.name) }], invocation.citation),
      "publish",
      invocation,
    );
  };
  const performNow = (job: TypeValue, invocation: Invocation): Value => {
    const perform = types.method(job, "perform", types.instanceOf(job));
    return perform ? analysis.functions.invoke(perform, invocation.arguments, invocation, "direct") : UNKNOWN;
  };

  return {
    call(invocation) {
      const { name } = invocation;
      const job = subjectOf(invocation);
      if (job?.kind !== "type" || !/^(?:set|sidekiq_options|retry_on|push_bulk|perform_\w+)$/.test(name) || !isJob(job))
        return undefined;
      if (ENQUEUES.test(name)) return enqueue(job, invocation);
      if (name.startsWith("perform_")) return performNow(job, invocation);
      if (name !== "set") macros.set(job, [...(macros.get(job) ?? []), invocation]);
      return job;
    },
    discover() {
      addPlainConsumers(analysis);
      const own = types.all().filter((candidate) => analysis.modules.owns(candidate.file) && isJob(candidate));
      const [fetched] = own.filter((type) => adapterOf(type) === "sidekiq");
      if (fetched && isProcessOf("sidekiq", analysis)) fetchJobs(sidekiq, citationOf(fetched), analysis);
      const scheduled = own.length > 0 ? scheduledClasses(analysis) : new Set<string>();
      for (const type of own) {
        const perform = types.method(type, "perform", types.instanceOf(type));
        if (!perform) continue;
        const { name } = type.definition;
        const kind = scheduled.has(name) ? "timer" : "consumer";
        analysis.emit("trigger", {
          kind,
          name,
          citation: citationOf(perform),
          handlers: [perform],
          job: () => termsOf(type),
        });
      }
    },
  };
};
