import type { Job } from "@/lib/model/call";
import { closuresIn } from "../../evaluate/callbacks";
import { enabledBy } from "../../evaluate/framework";
import { jobOf } from "../../evaluate/jobs";
import type { ClientLibrary, JobLibrary } from "../../evaluate/library";
import { recordOperation } from "../../evaluate/library-calls";
import type { Invocation } from "../../evaluate/machine";
import { UNKNOWN, constant, optionsOf, type Closure, type Handle } from "../../evaluate/values";
import type { CallExpression } from "../../ir/nodes";
import { walk } from "../../ir/walk";
import { citationOf } from "../common/classes";
import { UNDETERMINED } from "../defaults";
import { attributeNamed, freshCall, ownTypeArgument } from "./helpers";

const CLIENT =
  /(?:^|\.)(?:I?BackgroundJob(?:Client\w*)?|I?RecurringJob(?:Manager\w*)?)\.(?:Enqueue|Schedule|ContinueJobWith|AddOrUpdate)$/;
const STORAGES: Record<string, string> = {
  UseSqlServerStorage: "sqlserver",
  UsePostgreSqlStorage: "postgresql",
  UseRedisStorage: "redis",
  UseMongoStorage: "mongodb",
};

const jobs: JobLibrary = {
  name: "Hangfire",
  retry: {
    options: [".Attempts"],
    default: 11,
    backoff: "exponential",
    jitter: true,
    note: "It retries a job 10 times.",
    source: "https://github.com/HangfireIO/Hangfire/blob/main/src/Hangfire.Core/AutomaticRetryAttribute.cs",
  },
  onFailure: "kept",
  dropsWhen: [{ of: [".OnAttemptsExceeded"], is: ["Delete"] }],
  onCrash: "repeated",
  advice: {
    keep: "leave `OnAttemptsExceeded` at `Fail`, so that the job stays in the dashboard's failed list",
    survive: "keep the jobs in a database or in Redis, not in memory",
  },
};

function clientOn(technology: string): ClientLibrary {
  return {
    name: "Hangfire",
    roots: [],
    protocol: technology,
    target: { kind: "datastore", technology },
    operations: {},
    address: ["Storage(0)"],
    subject: ["(0)"],
    timeout: UNDETERMINED,
    retry: UNDETERMINED,
  };
}

/** A job is written as a lambda that is never run: the method that it calls runs later, in a server. */
export const hangfire = enabledBy(["Hangfire"], (analysis) => {
  const { handles, types } = analysis;
  let storage: { client: ClientLibrary; options: Handle } | undefined;
  let isInMemory = false;
  let globalRetry: Handle | undefined;

  const methodsCalledBy = (lambda: Closure, invocation: Invocation): Closure[] => {
    let made: CallExpression | undefined;
    walk(lambda.function.definition.body ?? [], (node) => void (made ??= node.kind === "call" ? node : undefined));
    if (!made) return [];
    const { callee } = made;
    const type = ownTypeArgument(invocation, 0);
    const called =
      type && callee.kind === "member"
        ? analysis.member(types.instanceOf(type), callee.name, lambda.scope)
        : analysis.evaluate(callee, lambda.scope);
    return optionsOf(called).filter((method) => method.kind === "closure");
  };
  const termsOf = (method: Closure): Job => {
    const { definition, owner } = method.function;
    const attribute = attributeNamed(
      [...(definition.annotations ?? []), ...(owner?.annotations ?? [])],
      /^AutomaticRetry$/,
    );
    const options = attribute
      ? analysis.annotation(attribute, method.scope)
      : (globalRetry ?? handles.root("AutomaticRetry"));
    return { ...jobOf(jobs, options, analysis), ...(isInMemory && !storage && { onCrash: "dropped" }) };
  };
  const enqueue = (invocation: Invocation): void => {
    const isRecurring = invocation.name === "AddOrUpdate";
    for (const method of closuresIn(invocation.arguments, 0).flatMap((lambda) => methodsCalledBy(lambda, invocation))) {
      const { name } = method.function;
      const kind = isRecurring ? "timer" : "consumer";
      analysis.emit("trigger", {
        kind,
        name,
        citation: citationOf(method),
        handlers: [method],
        job: () => termsOf(method),
      });
      if (isRecurring || !storage) continue;
      const call = handles.call(
        handles.root(`Hangfire.${invocation.name}`),
        [{ value: constant(name) }],
        invocation.citation,
      );
      call.library = storage.client;
      handles.attach(call, storage.options);
      recordOperation(call, "publish", { ...invocation, arguments: [] });
    }
  };

  return {
    call(invocation) {
      const { name, callee } = invocation;
      if (Object.hasOwn(STORAGES, name))
        storage = { client: clientOn(STORAGES[name] ?? ""), options: freshCall("Storage", invocation) };
      isInMemory ||= /^Use(?:In)?MemoryStorage$/.test(name);
      if (callee.kind !== "handle" || !CLIENT.test(callee.path)) return undefined;
      enqueue(invocation);
      return UNKNOWN;
    },
    called(handle) {
      if (handle.name === "AutomaticRetryAttribute") globalRetry = handle;
    },
  };
});
