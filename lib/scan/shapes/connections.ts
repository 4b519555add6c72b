import type { Call } from "@/lib/model/call";
import { regionsAround, type CallEvent, type Place } from "../evaluate/events/event";
import type { Meanings } from "../evaluate/events/meanings";
import type { ServiceEvents } from "../evaluate/events/service-events";
import { TOP_LEVEL } from "../evaluate/program";
import { missingIn } from "../evaluate/site";
import { dottedName, lastName, valuesOf } from "../ir/walk";
import { exitOf, isReporting, onlyReports } from "./handlers";
import type { Match, Shape } from "./shape";
import { mentions } from "./words";

const CLIENT = /client|pool|redis|db|conn/i;
const CHECKS_OR_RETURNS = /^(is_?(closed|open|valid)|ping|reconnect\w*|release|done)$/i;

/** The one chain of calls from start-up to a call. Null when there is another way to it, as a reconnect would be. */
function onlyChainTo(events: ServiceEvents, call: CallEvent): CallEvent[] | null {
  if (!events.runsOnlyAtStart(call)) return null;
  const chain = [call];
  for (const { holder } of chain) {
    const [caller, ...others] = events.callersOf(holder);
    if (others.length > 0 || (caller && chain.includes(caller))) return null;
    if (caller) chain.push(caller);
  }
  return chain;
}

/** A loop that both connects and works makes a new connection each time round. */
function isRedialled(events: ServiceEvents, chain: readonly CallEvent[]): boolean {
  return chain
    .flatMap((call) => regionsAround(call, "loop"))
    .some((loop) => events.outboundUnder(loop).some(({ effect }) => effect !== "connect"));
}

function reactsToLoss(events: ServiceEvents, subscription: CallEvent): boolean {
  const [event, listener] = valuesOf(subscription.expression);
  if (!mentions(event, /^(close|end|error)$/)) return false;
  if (listener?.kind !== "function") return !listener || !/^(console|log\w*)\./.test(dottedName(listener));
  const body = events.closuresIn(subscription).find(({ holder }) => holder.definition === listener);
  // A closure of one expression returns what its logger gives.
  const exit = body && exitOf(body);
  return !body || !onlyReports(body, exit?.value?.kind === "call" && isReporting(exit.value) ? exit : undefined);
}

function isWatchedOrReleased(events: ServiceEvents, meanings: Meanings, { holder }: CallEvent): boolean {
  return events.all("call").some((call) => {
    if (call.holder.file !== holder.file) return false;
    if (call.name === "on" || call.name === "once") return reactsToLoss(events, call);
    const isClosed = /^(end|close|Dispose)$/.test(call.name) && call.holder === holder;
    return isClosed || CHECKS_OR_RETURNS.test(call.name) || meanings.at(call, "watches-connection");
  });
}

/** Made on first use into a variable that nothing ever empties: `if (!channel) channel = await connect()`. */
function isMadeOnce(events: ServiceEvents, call: CallEvent): boolean {
  const guard = regionsAround(call, "arm")[0]?.condition;
  const missing = guard && missingIn(guard);
  const name = missing ? lastName(missing) : "";
  const sets = events.all("assign").filter((set) => set.holder.file === call.holder.file && set.name === name);
  const isInitial = ({ holder }: Place): boolean =>
    holder.name === TOP_LEVEL || holder.definition.role === "constructor";
  const later = sets.filter((set) => !isInitial(set));
  return name !== "" && sets.some(isInitial) && later.length === 1 && later[0]?.holder === call.holder;
}

function connectionOf(events: ServiceEvents, meanings: Meanings, call: Call): Match[] {
  const at = events.eventOf(call);
  const isSingle = at && meanings.at(at, "opens-single-connection");
  if (!at || !(isSingle ?? meanings.at(at, "needs-first-connect"))) return [];
  const others = events.outbound.filter(({ to, protocol }) => to === call.to && protocol === call.protocol);
  // Any other connection to the same place may be the one that does the work.
  const connectsElsewhere = others.some(
    (other) => other.effect === "connect" && other.library === call.library && other.function !== call.function,
  );
  if (connectsElsewhere || others.every(({ effect }) => effect === "connect")) return [];

  const details = { subject: call.to ?? call.library, at, calls: [call], entries: [] };
  const isHeld = isSingle && !isWatchedOrReleased(events, meanings, at);
  const held: Match[] = isHeld ? [{ kind: "held-connection", ...details, fix: ["reconnect", isSingle.library] }] : [];
  const chain = onlyChainTo(events, at);
  if (!chain) return isHeld && isMadeOnce(events, at) ? held : [];
  if (isRedialled(events, chain)) return [];
  const { onError } =
    events.entryPoints.flatMap(({ reaches }) => reaches).find((reach) => reach.call === call.id) ?? call;
  const isSurvived = onError.outcome === "logged" || onError.outcome === "ignored";
  const isRetried = call.retries.some(
    ({ origin, attempts }) => origin !== "library-default" || attempts === "unbounded",
  );
  if (!isSurvived || isRetried) return held;
  return [{ kind: "abandoned-connect", ...details, cites: onError.citation ? [at, onError.citation] : [at] }];
}

/** A client may be handed on, so any listener counts that is in its file, or on something that is named like it. */
const unheardErrors: Shape = (events, meanings) => {
  const makers = meanings.sightings("raises-loss");
  const listeners = makers.length > 0 ? events.all("call").filter(({ name }) => /^(on|addListener)$/.test(name)) : [];
  const hears = (event: RegExp): CallEvent[] =>
    listeners.filter(({ expression }) => mentions(valuesOf(expression)[0], event));
  if (hears(/^uncaughtException$/).length > 0) return [];
  return makers.flatMap((at): Match[] => {
    const isHeard = (listener: CallEvent): boolean =>
      listener.holder.file === at.holder.file || CLIENT.test(dottedName(listener.expression));
    const call = events.outbound.find(({ library }) => library === at.library.name);
    if (!call || hears(/^error$/).some(isHeard)) return [];
    return [{ kind: "unheard-error", subject: at.library.name, at, calls: [call], entries: [] }];
  });
};

export const connections: Shape = (events, meanings) => [
  ...events.outbound
    .filter(({ effect }) => effect === "connect")
    .flatMap((call) => connectionOf(events, meanings, call)),
  ...unheardErrors(events, meanings),
];
