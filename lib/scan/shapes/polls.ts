import type { Call } from "@/lib/model/call";
import { callsIn, type CallEvent, type Region } from "../evaluate/events/event";
import type { Meanings } from "../evaluate/events/meanings";
import type { ServiceEvents } from "../evaluate/events/service-events";

/** An endless loop, with the first thing that it asks of another component each time round. */
export interface Poll {
  loop: Region;
  /** The line of the loop that is, or leads to, the call. */
  attempt: CallEvent;
  call: Call;
}

export function pollsOf(events: ServiceEvents, meanings: Meanings): Poll[] {
  const failsAtOnce = (call: Call): boolean => {
    const at = (call.effect === "consume" || call.effect === "read") && events.eventOf(call);
    return at ? !meanings.at(at, "waits-out-outage") : false;
  };
  const loops = events.functions.flatMap((holder) =>
    events.bodyOf(holder).regions.filter(({ isEndless }) => isEndless),
  );
  return loops.flatMap((loop) => {
    const attempt = callsIn(loop).find((event) => events.outboundFrom([event]).length > 0);
    const call = attempt && events.outboundFrom([attempt]).find(failsAtOnce);
    return attempt && call ? { loop, attempt, call } : [];
  });
}
