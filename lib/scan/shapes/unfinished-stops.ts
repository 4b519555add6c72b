import {
  after,
  before,
  callsIn,
  eventsIn,
  ofKind,
  regionsAround,
  type Body,
  type CallEvent,
} from "../evaluate/events/event";
import type { Meanings } from "../evaluate/events/meanings";
import type { ServiceEvents } from "../evaluate/events/service-events";
import type { LinkedFunction } from "../ir/linked-program";
import { dottedName, namesIn, someNode, valuesOf } from "../ir/walk";
import { JOINS } from "./background-writes";
import { isWrite, type Match, type Shape } from "./shape";
import { mentions } from "./words";

const STOP_HOOK = /^(destroy|close|stop|shutdown|dispose|cleanup)/i;

/** The functions that run on the stop signal, and those that they call. */
function stopHandlers(events: ServiceEvents, meanings: Meanings): Body[] {
  const handlers = meanings.calls("handles-stop").flatMap((call) => {
    const [, given] = valuesOf(call.expression);
    const isGiven = ({ definition, file }: LinkedFunction): boolean =>
      definition === given || (given?.kind === "name" && definition.name === given.name && file === call.holder.file);
    return events.functions.filter(isGiven);
  });
  const called = handlers.flatMap((handler) =>
    callsIn(events.bodyOf(handler)).flatMap((call) => events.calleesOf(call)),
  );
  return [...handlers, ...called].map((holder) => events.bodyOf(holder));
}

/** `server.close(); process.exit()`, where closing only begins something. */
const exitsAtOnce: Shape = (events, meanings) => {
  if (!events.language.floatingPromises) return [];
  const drains = new Set(meanings.calls("drains"));
  return stopHandlers(events, meanings).flatMap((body): Match[] => {
    const calls = callsIn(body);
    const exit = calls.find((call) => call.region === body && /(^|\.)exit$/.test(dottedName(call.expression)));
    const drain = calls.find((call) => drains.has(call) && call.isDropped && !call.isAwaited);
    if (!exit || !drain || drain.end > exit.start) return [];
    const waits = calls.some((call) => call.isAwaited && call.start >= drain.end && call.end <= exit.start);
    return waits ? [] : [{ kind: "impatient-stop", subject: "exit", at: exit, cites: [exit, drain], entries: [] }];
  });
};

/** A server's call returns as its draining begins, so `main` must wait for the goroutine that drains. */
const returnsAtOnce: Shape = (events, meanings) =>
  meanings.calls("blocks").flatMap((server): Match[] => {
    const { holder } = server;
    if (holder.definition.name !== "main" || regionsAround(server, "detached").length > 0) return [];
    const isDetached = ({ region }: CallEvent): boolean => region.kind === "detached";
    const drain = meanings
      .calls("drains")
      .find(
        (call) =>
          call.name.startsWith("Shutdown") &&
          call.holder.parent === holder &&
          events.callersOf(call.holder).some(isDetached),
      );
    const rest = (holder.definition.body ?? []).filter(({ line }) => line > server.line);
    const waits =
      someNode(rest, (node) => node.kind === "unary" && node.operator === "<-") ||
      callsIn(after(server)).some(({ name }) => JOINS.test(name));
    if (!drain || waits) return [];
    return [{ kind: "impatient-stop", subject: "return", at: server, cites: [server, drain], entries: [] }];
  });

/** `<-ctx.Done(); server.Shutdown(ctx)`: the drain is given a context that is already over. */
const drainsWithNoTime: Shape = (_events, meanings) =>
  meanings.calls("drains").flatMap((drain): Match[] => {
    const [context] = valuesOf(drain.expression);
    const serving = meanings.sightings("serves").map(({ library }) => library);
    if (context?.kind !== "name" || serving.length === 0 || meanings.isOutside(drain, serving)) return [];
    const earlier = eventsIn(before(drain));
    const wait = ofKind(earlier, "call").findLast(
      (call) =>
        call.isAwaited && call.region === drain.region && dottedName(call.expression) === `${context.name}.Done`,
    );
    const isRenewed = ofKind(earlier, "assign").some(
      ({ assignment, start }) => wait && start >= wait.end && namesIn(assignment.target).includes(context.name),
    );
    if (!wait || isRenewed) return [];
    return [{ kind: "impatient-stop", subject: "context", at: drain, cites: [wait, drain], entries: [] }];
  });

/** A hook that closes a pool of threads whose work writes, and does not wait for it. */
const closesPool: Shape = (events, meanings) => {
  const waiting = new Set(meanings.sightings("awaits-pool").map(({ holder }) => holder.file));
  return meanings.sightings("closes-pool").flatMap((hook): Match[] => {
    const { definition, file } = hook.holder;
    const isHook = STOP_HOOK.test(definition.name) || meanings.among(definition.annotations, "runs-at-stop");
    if (!isHook || waiting.has(file)) return [];
    const starts = events
      .all("call")
      .filter((call) => call.holder.file === file && events.stepsAt(call).some(({ manner }) => manner === "detached"));
    const at = starts.find((start) => events.outboundFrom([start]).some(isWrite));
    if (!at) return [];
    const calls = events.outboundFrom([at]).filter(isWrite);
    return [
      { kind: "abandoned-work", subject: at.holder.name, at, cites: [at, hook], calls, fix: ["drain", hook.library] },
    ];
  });
};

/** In a program that handles the stop signal, tasks that write and that nothing is told to wait for. */
const leavesTasks: Shape = (events, meanings) => {
  const [handler] = meanings.sightings("handles-stop");
  if (!handler) return [];
  const servers = new Set([...meanings.calls("serves"), ...meanings.calls("drains")].map(({ holder }) => holder));
  return events.all("call").flatMap((at): Match[] => {
    const tasks = at.region.kind === "detached" && at.end === at.region.end ? events.calleesOf(at) : [];
    if (tasks.length === 0 || tasks.some((task) => servers.has(task))) return [];
    const calls = events.outboundFrom([at]).filter(isWrite);
    if (calls.length === 0 || [at.holder, ...tasks].some((holder) => mentions(holder, JOINS))) return [];
    return [{ kind: "abandoned-work", subject: at.holder.name, at, cites: [at, handler], calls }];
  });
};

/** Programs that mean to stop gently, and still end with work in hand. */
export const unfinishedStops: Shape = (events, meanings) =>
  [exitsAtOnce, returnsAtOnce, drainsWithNoTime, closesPool, leavesTasks].flatMap((shape) => shape(events, meanings));
