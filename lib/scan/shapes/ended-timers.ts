import type { Citation } from "@/lib/model/citation";
import type { EntryPoint, Reach } from "@/lib/model/call";
import { callsIn, eventsIn, ofKind, type Place, type Region } from "../evaluate/events/event";
import type { Meanings } from "../evaluate/events/meanings";
import type { ServiceEvents } from "../evaluate/events/service-events";
import type { Match, Shape } from "./shape";
import { handlerEnding, runsUnwatched } from "./tasks";

/** Where a timer repeats, the call whose failure ends that, and the line at which it does. */
interface Ending {
  repeat: Place;
  reach: Reach;
  place: Place | Citation;
}

function isAt({ holder, line }: Place, citation: Citation | null | undefined): boolean {
  return holder.file.path === citation?.file && line === citation.line;
}

function loopOf(events: ServiceEvents, timer: EntryPoint): Region | undefined {
  return events
    .handlersOf(timer)
    .flatMap((holder) => events.bodyOf(holder).regions)
    .find((region) => region.isEndless && isAt(region, timer.citation));
}

/** A `catch` may pass a failure on without throwing it, as to a future or a monitor, and the repetition then goes on. */
function isThrownOut(events: ServiceEvents, { awaited, onError: { outcome, citation } }: Reach): boolean {
  if (!awaited || outcome !== "propagated") return false;
  const handler = events.functions
    .filter(({ file }) => file.path === citation?.file)
    .flatMap((holder) => events.bodyOf(holder).regions)
    .find(({ kind, line }) => kind === "catch" && line === citation?.line);
  return !handler || ofKind(eventsIn(handler), "exit").some((exit) => exit.by === "throw");
}

function endedByError(events: ServiceEvents, meanings: Meanings, timer: EntryPoint, loop?: Region): Ending | undefined {
  const repeat =
    loop && runsUnwatched(events, loop.holder)
      ? loop
      : meanings.calls("repeats-until-throw").find((schedule) => isAt(schedule, timer.citation));
  const reach = repeat && timer.reaches.find((each) => isThrownOut(events, each));
  const place = reach?.path[0]?.citation;
  return repeat && reach && place && { repeat, reach, place };
}

function endedByHandler(
  events: ServiceEvents,
  meanings: Meanings,
  timer: EntryPoint,
  loop: Region,
): Ending | undefined {
  return timer.reaches.flatMap((reach) => {
    const attempt = reach.awaited && callsIn(loop).find((call) => isAt(call, reach.path[0]?.citation));
    const handler = attempt && handlerEnding(events, meanings, attempt);
    return handler && isAt(handler, reach.onError.citation) ? { repeat: loop, reach, place: handler } : [];
  })[0];
}

/** Work that repeats in the background until the first call of it that fails. */
export const endedTimers: Shape = (events, meanings) =>
  events.entryPoints.flatMap((timer): Match[] => {
    if (timer.kind !== "timer") return [];
    const loop = loopOf(events, timer);
    const ending =
      endedByError(events, meanings, timer, loop) ?? (loop && endedByHandler(events, meanings, timer, loop));
    if (!ending) return [];
    const { repeat: at, reach, place } = ending;
    const calls = events.outbound.filter(({ id }) => id === reach.call);
    return [{ kind: "ended-timer", subject: timer.name, at, cites: [at, place], calls, entries: [timer] }];
  });
