import { unique } from "@/lib/model/collections";
import type { CallEvent, Region } from "../evaluate/events/event";
import { usesOfName } from "../evaluate/events/name-uses";
import type { ServiceEvents } from "../evaluate/events/service-events";
import { mentions as usesName } from "../evaluate/site";
import { LOGS } from "../ir/idioms";
import type { CallExpression, Expression } from "../ir/nodes";
import { dottedName, someNode } from "../ir/walk";
import { isReporting } from "./handlers";
import { isWrite, type Match, type Shape } from "./shape";

function isIdle(call: CallExpression): boolean {
  return isReporting(call) || /\.(Close|close|Dispose)$/.test(dottedName(call));
}

/** Whether an arm only reads a reply and logs. */
function onlyLogs({ code }: Region, reply: string): boolean {
  const values = code.map((statement) => (statement.kind === "expression" ? statement.value : undefined));
  const isLog = (value: Expression | undefined): boolean => value?.kind === "call" && LOGS.test(dottedName(value));
  const isRead = (value: Expression | undefined): boolean =>
    value?.kind === "assign" && value.target.kind === "name" && usesName([value], [reply]);
  return values.some(isLog) && values.every((value) => isLog(value) || isRead(value));
}

/** The arms that a test of a reply chooses between, where all of them only log. */
function reportsOn(events: ServiceEvents, { holder }: CallEvent, reply: string): Region[] {
  const arms = events.bodyOf(holder).regions.filter(({ kind }) => kind === "arm");
  return arms.flatMap((arm) => {
    if (!arm.condition || !usesName([arm.condition], [reply])) return [];
    const otherwise = arms.filter(({ start, condition }) => start === arm.end && !condition);
    return [arm, ...otherwise].every((each) => onlyLogs(each, reply)) ? [arm, ...otherwise] : [];
  });
}

/** Whether a reply is put to any use but being logged or closed, outside some arms. */
function isExamined(events: ServiceEvents, { holder, boundTo, isDropped }: CallEvent, except: Region[]): boolean {
  if (boundTo === null || boundTo === "_") return boundTo === null && !isDropped;
  const excepted = except.flatMap(({ condition, code }) => [...(condition ? [condition] : []), ...code]);
  return unique(events.under(events.bodyOf(holder)).map((event) => event.holder))
    .flatMap((each) => usesOfName(each, boundTo))
    .filter(({ expression }) => !someNode(excepted, (node) => node === expression))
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
    if (!meanings.at(at, "returns-any-status")) return [];
    const reports = at.boundTo ? reportsOn(events, at, at.boundTo) : [];
    if (isExamined(events, at, reports)) return [];
    const fix: Match["fix"] = ["checkStatus", call.library];
    const [report] = reports;
    return report
      ? [{ kind: "logged-status", ...details, cites: [report], fix }]
      : [{ kind: "unread-status", ...details, fix }];
  });
