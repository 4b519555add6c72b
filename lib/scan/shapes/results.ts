import { unique } from "@/lib/model/collections";
import type { CallEvent } from "../evaluate/events/event";
import { usesOfName } from "../evaluate/events/name-uses";
import type { ServiceEvents } from "../evaluate/events/service-events";
import type { CallExpression } from "../ir/nodes";
import { dottedName } from "../ir/walk";
import { isReporting } from "./handlers";
import { isWrite, type Match, type Shape } from "./shape";

/** Whether a reply is put to any use but being logged or closed. */
function isExamined(events: ServiceEvents, { holder, boundTo, isDropped }: CallEvent): boolean {
  if (boundTo === null || boundTo === "_") return boundTo === null && !isDropped;
  const isIdle = (call: CallExpression): boolean =>
    isReporting(call) || /\.(Close|close|Dispose)$/.test(dottedName(call));
  return unique(events.under(events.bodyOf(holder)).map((event) => event.holder))
    .flatMap((each) => usesOfName(each, boundTo))
    .some(({ expression, setBy, calls }) => expression.kind === "name" && !setBy && !calls.some(isIdle));
}

function isLeftToRun(events: ServiceEvents, call: CallEvent): boolean {
  const hasCallback = call.expression.arguments.some(
    ({ name, value }) => value.kind === "function" || /callback|on_delivery/.test(name ?? ""),
  );
  return call.isDropped && !call.isAwaited && !hasCallback && events.calleesOf(call).length === 0;
}

/** `go db.Exec(…)`, or a library's task that is never awaited. */
function isStartedAlone(events: ServiceEvents, call: CallEvent): boolean {
  return call.region.kind === "detached" && call.end === call.region.end && events.calleesOf(call).length === 0;
}

/** Writes that can fail with no error for their caller to catch. */
export const results: Shape = (events, meanings) =>
  events.outbound.flatMap((call): Match[] => {
    const at = isWrite(call) && events.eventOf(call);
    if (!at) return [];
    const details = { subject: call.operation, at, calls: [call], entries: [] };
    const endsLater = events.language.floatingPromises ?? meanings.at(at, "sends-in-background");
    if ((endsLater && isLeftToRun(events, at)) || isStartedAlone(events, at))
      return [{ kind: "unread-result", ...details }];
    if (!meanings.at(at, "returns-any-status") || isExamined(events, at)) return [];
    return [{ kind: "unread-status", ...details, fix: ["checkStatus", call.library] }];
  });
