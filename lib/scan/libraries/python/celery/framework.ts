import type { Job } from "@/lib/model/call";
import type { Citation } from "@/lib/model/citation";
import { celeryOnAmqp, celeryOnRedis } from "./clients";
import type { ClientLibrary } from "../../../evaluate/library";
import { recordOperation } from "../../../evaluate/library-calls";
import { enabledBy } from "../../../evaluate/framework";
import type { ConfiguredCall, Invocation, Trigger } from "../../../evaluate/machine";
import { select } from "../../../evaluate/select";
import { ABSENT, UNKNOWN, constant, elementOf, isEmpty, optionsOf, stringOf } from "../../../evaluate/values";
import type { Closure, Handle, Value } from "../../../evaluate/values";
import { applicationSetting } from "../application-settings";
import { processOf, runsTasks } from "../commands";
import { backgroundTasks } from "../processes";
import { inheritOptions, protectTask, termsOf } from "./retries";
import { addKeyword, decoratorOn, decoratorsNamed, keyword } from "../values";

const TASK = /(?:^|\.)(?:task|shared_task)$/;
const SENDS = /^(?:delay|delay_on_commit|apply_async)$/;
const SIGNS = /^(?:s|si|signature|subtask|set|on_error)$/;

/** Sending a task publishes to the broker, and a worker consumes each task. */
export const celery = enabledBy(["celery"], (analysis) => {
  const applications: Handle[] = [];
  const pending = decoratorsNamed(TASK, analysis);
  const sent: Handle[] = [];
  const workflows = new Map<Value, Closure[]>();
  const tasks: { closure: Closure; handle: Handle; trigger: Trigger }[] = [];

  /** An option of the application, from the environment, its own arguments or the framework's settings. */
  const optionOf = (variable: string, names: string[], citation: Citation): Value => {
    if (analysis.settings.find(variable).length > 0) return { kind: "setting", name: variable, citation };
    const selectors = [variable, ...names].map((name) => `.${name}`);
    const inCode = applications.map((application) => select(application, selectors)?.value ?? ABSENT);
    const inSettings = [variable, ...names.slice(1)].map((name) => applicationSetting(name, analysis));
    return [...inCode, ...inSettings].find((value) => !isEmpty(value)) ?? ABSENT;
  };
  const schemeOf = (address: Value): string =>
    /^\w+(?=:\/\/)/.exec(analysis.settings.describe(address) ?? "")?.[0] ?? "";
  /** Celery needs a broker, so an address that was not followed leads to the one that is deployed. */
  const deployedScheme = (): string => {
    const technologies = [...analysis.deployedNodes.values()].map(({ technology }) => technology);
    return technologies.includes("rabbitmq") ? "amqp" : technologies.includes("redis") ? "redis" : "";
  };
  const libraryFor = (broker: Value): ClientLibrary => {
    const scheme = schemeOf(broker) || deployedScheme();
    if (scheme.startsWith("redis")) return celeryOnRedis;
    return scheme.includes("amqp") ? celeryOnAmqp : { ...celeryOnAmqp, target: { kind: "broker", technology: null } };
  };
  const isTask = (closure: Closure): boolean => decoratorOn(closure, TASK)?.path.startsWith("celery") ?? false;
  const addTasks = (): void => {
    for (const { closure, handle } of pending()) {
      if (!handle.call || !handle.path.startsWith("celery")) continue;
      inheritOptions(handle, analysis);
      const name = stringOf(keyword(handle.call.arguments, "name")) ?? closure.function.name;
      const { citation } = handle.call;
      const acknowledgesLate = (): boolean =>
        [
          keyword(handle.call?.arguments ?? [], "acks_late"),
          optionOf("CELERY_TASK_ACKS_LATE", ["task_acks_late", "CELERY_ACKS_LATE"], citation),
        ].some((value) => !isEmpty(value) && !(value.kind === "constant" && value.value === false));
      const job = (): Job => termsOf(closure, handle, acknowledgesLate(), analysis);
      const trigger: Trigger = { kind: "consumer", name, citation, handlers: [closure], job };
      backgroundTasks.add(trigger);
      analysis.emit("trigger", trigger);
      tasks.push({ closure, handle, trigger });
    }
  };
  const send = (task: Closure, invocation: Invocation): Value => {
    const root = analysis.handles.root(`celery.${invocation.name}`);
    const handle = analysis.handles.call(root, [{ value: constant(task.function.name) }], invocation.citation);
    sent.push(handle);
    return recordOperation(handle, "publish", invocation);
  };
  const tasksIn = (value: Value): Closure[] =>
    optionsOf(value).flatMap((option) => {
      if (option.kind === "list") return option.items.flatMap(tasksIn);
      return option.kind === "closure" && isTask(option) ? option : (workflows.get(option) ?? []);
    });
  /** A chain, group or chord is sent when it is called, as well as by `delay` and `apply_async`. */
  const workflowOf = ({ arguments: given }: Invocation): Value => {
    const workflow = analysis.newObject(null);
    workflows.set(
      workflow,
      given.flatMap(({ value }) => tasksIn(value)),
    );
    return workflow;
  };
  const callWorkflow = (workflow: Value, invocation: Invocation): Value => {
    if (invocation.receiver === workflow && !SENDS.test(invocation.name)) return workflow;
    for (const task of tasksIn(workflow)) send(task, { ...invocation, name: "apply_async", arguments: [] });
    return UNKNOWN;
  };
  const connect = (address: Value, operation: string, effect: ConfiguredCall["effect"], citation: Citation): void => {
    const { target, protocol, name: library } = libraryFor(address);

    analysis.emit("call", { address, target, protocol, library, operation, effect, citation });
  };
  const markScheduled = (citation: Citation): void => {
    const entries = optionsOf(elementOf(optionOf("CELERY_BEAT_SCHEDULE", ["beat_schedule"], citation)));
    const names = entries.map((entry) => stringOf(entry.kind === "object" ? entry.fields.get("task") : UNKNOWN));
    for (const { trigger } of tasks)
      if (names.some((name) => `.${name}`.endsWith(`.${String(trigger.name)}`))) trigger.kind = "timer";
  };

  return {
    functions: { "celery.chain": workflowOf, "celery.group": workflowOf, "celery.chord": workflowOf },
    call(invocation) {
      const { receiver, name, callee } = invocation;
      if (workflows.has(receiver ?? callee)) return callWorkflow(receiver ?? callee, invocation);
      if (receiver?.kind !== "closure" || !isTask(receiver)) return undefined;
      return SIGNS.test(name) ? receiver : SENDS.test(name) ? send(receiver, invocation) : undefined;
    },
    called(handle) {
      if (handle.path === "celery.Celery") applications.push(handle);
      if (handle.path.startsWith("celery") && handle.name === "send_task") sent.push(handle);
    },
    discover: addTasks,
    finish() {
      addTasks();
      for (const { closure, handle } of tasks) protectTask(closure, handle, analysis);
      const citation = (applications[0] ?? tasks[0]?.handle ?? sent[0])?.call?.citation;
      if (!citation) return;
      markScheduled(citation);
      const broker = optionOf("CELERY_BROKER_URL", ["broker", "broker_url", "BROKER_URL"], citation);
      const transport = optionOf(
        "CELERY_BROKER_TRANSPORT_OPTIONS",
        ["broker_transport_options", "BROKER_TRANSPORT_OPTIONS"],
        citation,
      );
      for (const handle of sent) {
        handle.library = libraryFor(broker);
        addKeyword(handle, "broker", broker);
        addKeyword(handle, "transport", transport);
      }
      if (processOf(analysis.service, analysis).role === "scheduler")
        return connect(broker, "connect", "connect", citation);
      if (tasks.length === 0 || !runsTasks(analysis)) return;
      connect(broker, "consume tasks", "consume", citation);
      const results = optionOf("CELERY_RESULT_BACKEND", ["backend", "result_backend"], citation);
      if (schemeOf(results).startsWith("redis")) connect(results, "store results", "write", citation);
    },
  };
});
