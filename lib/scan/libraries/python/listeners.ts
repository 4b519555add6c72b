import { basename } from "node:path/posix";
import type { Citation } from "@/lib/model/citation";
import { closuresIn } from "../../evaluate/callbacks";
import type { Framework } from "../../evaluate/framework";
import { announceCall } from "../../evaluate/library-calls";
import type { Invocation, Trigger } from "../../evaluate/machine";
import { UNKNOWN, argumentAt, stringOf, union, type Closure, type Handle } from "../../evaluate/values";
import { itemsOf, pathOf } from "../common/values";
import { decoratorsNamed, keyword } from "./values";

const DECORATORS: [RegExp, Trigger["kind"]][] = [
  [/\.(?:on_event|before_first_request|before_serving)$/, "startup"],
  [/(?:\.(?:scheduled_job|timer_trigger|schedule|timer|crontab)|repeat_every)$/, "timer"],
  [/\.(?:subscriber|subscribe|agent|\w+_trigger)$|^event_handler$|^activity\.defn$/, "consumer"],
  [/\.tool$|^rpc$/, "rpc"],
];
/** The services that Azure Functions listens to for a function. */
const FUNCTION_TRIGGERS: [RegExp, string][] = [
  [/^service_bus_\w+_trigger$/, "azure.servicebus"],
  [/^event_hub_message_trigger$/, "azure.eventhub"],
  [/^(?:blob|queue)_trigger$/, "azure.storage"],
  [/^cosmos_db_trigger/, "azure.cosmos"],
];
const SCHEDULES = /^apscheduler\..*\.add_job$|^schedule\.every\..*\.do$/;

function isStartHook(invocation: Invocation): boolean {
  if (invocation.name === "add_event_handler") return stringOf(argumentAt(invocation.arguments, 0)) === "startup";
  return /\.(?:on_startup|cleanup_ctx)\.append$/.test(pathOf(invocation));
}

/** Start-up handlers, timers and the consumers that a decorator declares. */
export const listeners: Framework = (analysis) => {
  const pending = decoratorsNamed(new RegExp(DECORATORS.map(([{ source }]) => source).join("|")), analysis);
  const add = (kind: Trigger["kind"], handler: Closure, citation: Citation, subject?: string): void => {
    const name = kind === "startup" ? `start-up of ${basename(citation.file)}` : (subject ?? handler.function.name);
    analysis.emit("trigger", { kind, name, citation, handlers: [handler] });
  };
  const libraryOfTrigger = ({ name }: Handle): Handle["library"] => {
    const root = FUNCTION_TRIGGERS.find(([pattern]) => pattern.test(name))?.[1];
    return root ? analysis.handles.root(root).library : null;
  };
  const addDecorated = (): void => {
    for (const { closure, annotation, handle } of pending()) {
      const kind = DECORATORS.find(([pattern]) => pattern.test(annotation.name))?.[1];
      const given = handle.call?.arguments ?? [];
      if (!kind || !handle.call || stringOf(argumentAt(given, 0)) === "shutdown") continue;
      const subject = analysis.settings.describe(
        union([argumentAt(given, 0), keyword(given, "topic", "queue", "queue_name", "topic_name")]),
      );
      add(kind, closure, handle.call.citation, kind === "consumer" ? subject : undefined);
      const library = handle.library ?? libraryOfTrigger(handle);
      if ((kind !== "consumer" && kind !== "rpc") || !library?.target) continue;
      const address = union((handle.parent?.parent?.call?.arguments ?? []).slice(0, 1).map(({ value }) => value));
      const operation = ["subscribe", subject].filter(Boolean).join(" ");
      const { target, protocol, name } = library;
      analysis.emit("call", {
        address,
        target,
        protocol,
        library: name,
        operation,
        effect: "consume",
        citation: handle.call.citation,
      });
    }
  };
  return {
    call(invocation) {
      const { arguments: given, citation, callee } = invocation;
      const path = pathOf(invocation);
      if (SCHEDULES.test(path)) {
        for (const job of closuresIn(given, 0)) add("timer", job, citation);
        return UNKNOWN;
      }
      if (isStartHook(invocation)) {
        for (const handler of closuresIn(given, 0)) add("startup", handler, citation);
        return UNKNOWN;
      }
      if (callee.kind !== "handle" || !/^(?:fastapi\.FastAPI|starlette\.applications\.Starlette)$/.test(path))
        return undefined;
      const handlers = [keyword(given, "lifespan"), ...itemsOf(keyword(given, "on_startup"))];
      for (const handler of handlers) if (handler.kind === "closure") add("startup", handler, citation);
      return announceCall(callee, invocation);
    },
    discover() {
      addDecorated();
      // They build the clients that handlers use, so they run first.
      for (const { kind, handlers } of analysis.emitted("trigger"))
        if (kind === "startup") for (const handler of handlers) analysis.functions.enter(handler);
    },
    finish: addDecorated,
  };
};
