import type { Call } from "@/lib/model/call";
import { after, type CallEvent } from "../evaluate/events/event";
import type { ServiceEvents } from "../evaluate/events/service-events";
import { dottedName } from "../ir/walk";
import type { Match, Shape } from "./shape";
import { mentions } from "./words";

/** The spellings of Redis's SET, its NX and its EXPIRE. */
const SETS_KEY = /^(string)?set(nx|IfAbsent|String)?(Async)?$/i;
const ONLY_IF_ABSENT = /^(nx|setnx|setIfAbsent|NotExists)$/i;
const EXPIRES = /^(p?expire(at)?|KeyExpire(Async)?)$/i;
const DELETES = /^(del|delete|unlink|KeyDelete(Async)?)$/i;
const LOCK = /(^|[^b])lock|mutex|lease/i;

/** True only when every argument after the key and value is plainly something other than an expiry. */
function setsForGood({ name: method, expression }: CallEvent): boolean {
  return (
    SETS_KEY.test(method) &&
    expression.arguments.length >= 2 &&
    expression.arguments.slice(2).every(({ name, value }) => {
      if (name) return /^(nx|when|flags|token|cancellationToken)$/i.test(name);
      if (value.kind === "object") return value.entries.every((entry) => ONLY_IF_ABSENT.test(entry.name ?? ""));
      // A builder of options, as in `setParams().nx()`.
      if (value.kind === "call") return /^(?:\w*Params\.)+nx$/.test(dottedName(value));
      return value.kind === "literal"
        ? value.value === null || ONLY_IF_ABSENT.test(String(value.value))
        : value.kind === "member" && ONLY_IF_ABSENT.test(value.name);
    })
  );
}

/** A key that is set only if absent is a lock when the same work deletes it again. Otherwise only a name can tell. */
function takesLock(events: ServiceEvents, at: CallEvent, call: Call): boolean {
  if (!mentions(at.expression, ONLY_IF_ABSENT)) return false;
  const releases = (other: Call): boolean => other.to === call.to && DELETES.test(events.eventOf(other)?.name ?? "");
  return LOCK.test(at.holder.name) || mentions(at.expression, LOCK) || events.outboundUnder(after(at)).some(releases);
}

export const expiry: Shape = (events, meanings) =>
  events.outbound.flatMap((call): Match[] => {
    const at = events.isToStore(call) && events.eventOf(call);
    if (!at) return [];
    const details = { subject: at.holder.name, at, calls: [call] };
    if (meanings.at(at, "locks-without-expiry")) return [{ kind: "lock-without-expiry", ...details }];
    if (!(setsForGood(at) || meanings.at(at, "sets-without-expiry")) || mentions(at.holder, EXPIRES)) return [];
    return [{ kind: takesLock(events, at, call) ? "lock-without-expiry" : "write-without-expiry", ...details }];
  });
