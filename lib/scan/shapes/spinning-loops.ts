import { callsIn, contains, type CallEvent } from "../evaluate/events/event";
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

/** Whether anything takes time on the way from a failed attempt to the next one. */
function pausesAfterFailure(events: ServiceEvents, poll: Poll, handler: Handler): boolean {
  const { loop, attempt } = poll;
  const isSkipped = (call: CallEvent): boolean =>
    call.end > attempt.end &&
    (contains(handler.handles, call) || (exitOf(handler)?.by === "continue" && call.start >= handler.end));
  const mayWait = (call: CallEvent): boolean =>
    PAUSES.test(call.name) ||
    (call.end <= attempt.start && MAY_BLOCK.test(call.name)) ||
    events.calleesOf(call).some((callee) => mentions(callee, PAUSES));
  return waitsOnChannel(poll) || callsIn(loop).some((call) => !isSkipped(call) && mayWait(call));
}

/** An endless loop that logs its call's failure and makes the call again at once. */
export const spinningLoops: Shape = (events, meanings) =>
  pollsOf(events, meanings).flatMap((poll): Match[] => {
    const { loop, attempt, call } = poll;
    const handler = catchAlls(events, loop.holder).find(
      (each) => contains(loop, each) && contains(each.handles, attempt),
    );
    if (!handler) return [];
    const exit = exitOf(handler);
    const goesRound = onlyReports(handler, exit?.by === "continue" ? exit : undefined);
    // A loop that ends on success is a retry, which has its own rules.
    const isRetry = call.retries.some(({ origin }) => origin === "code");
    if (!goesRound || isRetry || pausesAfterFailure(events, poll, handler)) return [];
    return [
      { kind: "spinning-loop", subject: loop.holder.name, at: attempt, cites: [attempt, handler], calls: [call] },
    ];
  });
