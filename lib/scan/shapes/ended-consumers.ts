import { after, callsIn, contains, regionsAround, type CallEvent } from "../evaluate/events/event";
import type { ServiceEvents } from "../evaluate/events/service-events";
import { catchAlls, exitOf, onlyReports, type Handler } from "./handlers";
import { pollsOf } from "./polls";
import type { Match, Shape } from "./shape";
import { runsUnwatched } from "./tasks";

const ENDS_PROCESS = /^(Fatal\w*|Exit|[Pp]anic\w*|cancel|stop|StopApplication)$/;

/** Started once and detached, so that nothing sees it end. */
function isLoneTask(events: ServiceEvents, { holder }: CallEvent): boolean {
  const starts = events.callersOf(holder);
  const isDetached = (start: CallEvent): boolean =>
    start.region.kind === "detached" && regionsAround(start, "loop").length === 0;
  return starts.length > 0 && starts.every(isDetached);
}

function jumpsOut(handler: Handler): boolean {
  const exit = exitOf(handler);
  return (exit?.by === "break" || (exit?.by === "return" && !exit.value)) && onlyReports(handler, exit);
}

const leftByHandler: Shape = (events, meanings) =>
  events.outbound.flatMap((call): Match[] => {
    const receive = call.effect === "consume" && events.eventOf(call);
    const [loop, outer] = receive ? regionsAround(receive, "loop") : [];
    if (!receive || !loop || outer) return [];
    const { holder } = receive;
    const runsOnce = meanings.sightings("runs-once").some((each) => each.holder === holder);
    const at = catchAlls(events, holder).find((handler) => {
      if (!contains(handler.handles, receive)) return false;
      return runsOnce
        ? loop.parent === handler.handles && onlyReports(handler)
        : jumpsOut(handler) && isLoneTask(events, receive);
    });
    if (!at || callsIn(after(at)).some((later) => !contains(loop, later) && ENDS_PROCESS.test(later.name))) return [];
    return [{ kind: "ended-consumer", subject: holder.name, at, cites: [at, receive], calls: [call] }];
  });

const leftByError: Shape = (events, meanings) =>
  pollsOf(events, meanings).flatMap(({ loop: { holder }, attempt, call }): Match[] => {
    const isCaught = events.bodyOf(holder).regions.some(({ handles }) => handles && contains(handles, attempt));
    if (
      call.effect !== "consume" ||
      call.onError.outcome !== "propagated" ||
      isCaught ||
      !runsUnwatched(events, holder)
    )
      return [];
    return [{ kind: "ended-consumer", subject: holder.name, at: attempt, calls: [call] }];
  });

/** A receive loop in the background that one error ends, while its process lives on. */
export const endedConsumers: Shape = (events, meanings) => [
  ...leftByHandler(events, meanings),
  ...leftByError(events, meanings),
];
