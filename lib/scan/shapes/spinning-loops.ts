import type { Citation } from "@/lib/model/citation";
import {
  callsIn,
  contains,
  eventsIn,
  ofKind,
  regionsAround,
  type CallEvent,
  type Place,
} from "../evaluate/events/event";
import type { ServiceEvents } from "../evaluate/events/service-events";
import { PAUSES } from "../ir/loops";
import { dottedName, someNode } from "../ir/walk";
import { catchAlls, exitOf, onlyReports, type Handler } from "./handlers";
import { pollsOf, type Poll } from "./polls";
import type { Match, Shape } from "./shape";
import { mentions } from "./words";

/** Calls that may wait for something in the process, such as a queue or a timer. */
const MAY_BLOCK = /^(take|poll|get|recv|receive|acquire|accept|next|select|read)|wait|tick/i;

/** A receive from a channel waits, but for the test of whether to stop. */
function waitsOnChannel({ loop }: Poll): boolean {
  return someNode(
    loop.code,
    (node) => node.kind === "unary" && node.operator === "<-" && !/done|stop|quit|clos/i.test(dottedName(node)),
  );
}

/** Whether anything takes time on the way from a failed attempt to the next one. With no handler, that is the whole loop. */
function pausesAfterFailure(events: ServiceEvents, poll: Poll, handler: Handler | undefined): boolean {
  const { loop, attempt, call: failing } = poll;
  const isSkipped = (call: CallEvent): boolean =>
    handler
      ? call.end > attempt.end &&
        (contains(handler.handles, call) || (exitOf(handler)?.by === "continue" && call.start >= handler.end))
      : regionsAround(call, "catch").length > 0;
  const mayWait = (call: CallEvent): boolean =>
    PAUSES.test(call.name) ||
    (call.end <= attempt.start && MAY_BLOCK.test(call.name)) ||
    events.calleesOf(call).some((callee) => mentions(callee, PAUSES));
  return (
    waitsOnChannel(poll) ||
    (!handler && mentions(events.eventOf(failing)?.holder, PAUSES)) ||
    callsIn(loop).some((call) => !isSkipped(call) && mayWait(call))
  );
}

/** Where a poll's failure is put aside, so that the loop goes round. */
function sourceOfSpin(events: ServiceEvents, poll: Poll): Place | Citation | undefined {
  const { loop, attempt, call } = poll;
  const { outcome, citation } = call.onError;
  const isInHelper = events.eventOf(call)?.holder !== loop.holder;
  // A helper that gives nothing when its receive fails looks to the loop like an empty queue.
  if (isInHelper && call.effect === "consume" && citation && ["fallback", "logged", "ignored"].includes(outcome)) {
    const leaves = ofKind(eventsIn(loop), "exit").some(
      (exit) => exit.by !== "continue" && regionsAround(exit, "catch").length === 0,
    );
    return leaves || pausesAfterFailure(events, poll, undefined) ? undefined : citation;
  }
  const handler = catchAlls(events, loop.holder).find(
    (each) => contains(loop, each) && contains(each.handles, attempt),
  );
  const exit = handler && exitOf(handler);
  const goesRound = handler && onlyReports(handler, exit?.by === "continue" ? exit : undefined);
  return goesRound && !pausesAfterFailure(events, poll, handler) ? handler : undefined;
}

/** An endless loop that logs its call's failure and makes the call again at once. */
export const spinningLoops: Shape = (events, meanings) =>
  pollsOf(events, meanings).flatMap((poll): Match[] => {
    const { loop, attempt, call } = poll;
    // A loop that ends on success is a retry, which has its own rules.
    const isRetry = call.retries.some(({ origin }) => origin === "code");
    const handler = !isRetry && sourceOfSpin(events, poll);
    return handler
      ? [{ kind: "spinning-loop", subject: loop.holder.name, at: attempt, cites: [attempt, handler], calls: [call] }]
      : [];
  });
