import { contains } from "../evaluate/events/event";
import { catchAlls } from "./handlers";
import { pollsOf } from "./polls";
import type { Match, Shape } from "./shape";
import { handlerEnding, runsUnwatched } from "./tasks";

const leftByHandler: Shape = (events, meanings) =>
  events.outbound.flatMap((call): Match[] => {
    const receive = call.effect === "consume" && events.eventOf(call);
    const at = receive && handlerEnding(events, meanings, receive);
    return at ? [{ kind: "ended-consumer", subject: at.holder.name, at, cites: [at, receive], calls: [call] }] : [];
  });

const leftByError: Shape = (events, meanings) =>
  pollsOf(events, meanings).flatMap(({ loop: { holder }, attempt, call }): Match[] => {
    const isCaught = catchAlls(events, holder).some(({ handles }) => contains(handles, attempt));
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
