import { after, callsIn, contains, regionsAround, type CallEvent } from "../evaluate/events/event";
import type { ServiceEvents } from "../evaluate/events/service-events";
import { mentions as usesName } from "../evaluate/site";
import type { Match, Shape } from "./shape";

const GIVES_BACK = /^([rR]elease|[cC]lose|putconn)$/;

function runsOnFailure(release: CallEvent): boolean {
  const isCleanUp = (["finally", "deferred", "catch"] as const).some((kind) => regionsAround(release, kind).length > 0);
  return isCleanUp || regionsAround(release, "arm").some(({ handles }) => handles);
}

/** Whether a call's failure leaves the function, or a `try` that holds the release. */
function skips(events: ServiceEvents, attempt: CallEvent, release: CallEvent): boolean {
  const calls = events.outboundFrom([attempt]);
  const [guard] = regionsAround(attempt, "try");
  return calls.some(({ onError }) => onError.outcome === "propagated" || (guard && contains(guard, release)));
}

/** A pool's connection that is given back only when all goes well. */
export const leakedConnections: Shape = (events, meanings) =>
  meanings.calls("borrows-connection").flatMap((at): Match[] => {
    const { boundTo, holder } = at;
    const uses = callsIn(after(at)).filter(({ expression }) => boundTo && usesName([expression], [boundTo]));
    const releases = uses.filter(({ name }) => GIVES_BACK.test(name));
    const [release] = releases;
    if (!release || releases.some(runsOnFailure)) return [];
    const attempt = uses.find((use) => use.end <= release.start && skips(events, use, release));
    if (!attempt) return [];
    const calls = events.outboundFrom([attempt]);
    return [{ kind: "leaked-connection", subject: holder.name, at, cites: [at, attempt, release], calls }];
  });
