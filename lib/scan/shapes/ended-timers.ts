import type { EntryPoint, Reach } from "@/lib/model/call";
import { eventsIn, ofKind, type Place } from "../evaluate/events/event";
import type { Meanings } from "../evaluate/events/meanings";
import type { ServiceEvents } from "../evaluate/events/service-events";
import type { Match, Shape } from "./shape";
import { runsUnwatched } from "./tasks";

/** The loop or the schedule that repeats a timer's work, if it is one that an error ends. */
function fragileRepeat(events: ServiceEvents, meanings: Meanings, timer: EntryPoint): Place | undefined {
  const isItsStart = ({ holder, line }: Place): boolean =>
    holder.file.path === timer.citation.file && line === timer.citation.line;
  const loop = events
    .handlersOf(timer)
    .flatMap((holder) => events.bodyOf(holder).regions)
    .find((region) => region.isEndless && isItsStart(region));
  return loop && runsUnwatched(events, loop.holder) ? loop : meanings.calls("repeats-until-throw").find(isItsStart);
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

/** Work that repeats in the background until the first call of it that fails. */
export const endedTimers: Shape = (events, meanings) =>
  events.entryPoints.flatMap((timer): Match[] => {
    const at = timer.kind === "timer" && fragileRepeat(events, meanings, timer);
    const reach = at && timer.reaches.find((each) => isThrownOut(events, each));
    const attempt = reach && reach.path[0]?.citation;
    if (!attempt) return [];
    const calls = events.outbound.filter(({ id }) => id === reach.call);
    return [{ kind: "ended-timer", subject: timer.name, at, cites: [at, attempt], calls, entries: [timer] }];
  });
