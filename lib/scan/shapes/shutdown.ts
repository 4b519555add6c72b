import { uniqueBy } from "@/lib/model/collections";
import { regionsAround, type CallEvent, type Place } from "../evaluate/events/event";
import type { Meanings, Sighting } from "../evaluate/events/meanings";
import type { ServiceEvents } from "../evaluate/events/service-events";
import { isNamed } from "../evaluate/names";
import { signsOf, type Library } from "../evaluate/signs";
import type { LinkedFunction } from "../ir/linked-program";
import { lastName, someNode, type IrNode } from "../ir/walk";
import type { Match, Shape } from "./shape";
import { mentions } from "./words";

const details = { subject: "server", entries: [] };
/** A helper may install the handler, inside a closure of its own. */
const CALLS_TO_HANDLER = 3;
const SERVER = /server$|srv$|^(app|io)$/i;
/** A server that only the platform calls need not be drained. */
const ASIDE = /metric|prom|pprof|health|debug|probe/i;

/** The packages of a place's function, and of those that lead to it in so many calls. */
function packagesAbove(events: ServiceEvents, { holder }: Place, depth: number): Set<string | undefined> {
  let level = [holder];
  const seen = new Set<LinkedFunction>(level);
  for (let step = 0; step < depth && level.length > 0; step++) {
    level = level
      .flatMap((each) => events.callersOf(each).map((call) => call.holder))
      .filter((each) => !seen.has(each));
    for (const each of level) seen.add(each);
  }
  return new Set([...seen].map(({ file }) => file.namespace));
}

/** One Go module holds many programs and tasks, so a handler counts only near the code that starts the server. */
function handlerFor(events: ServiceEvents, meanings: Meanings, servers: readonly Sighting[]): Sighting | undefined {
  const handlers = meanings.sightings("handles-stop");
  if (!events.language.returnsErrors || servers.length === 0) return handlers[0];
  const starting = new Set(servers.flatMap((server) => [...packagesAbove(events, server, Infinity)]));
  const isInMain = ({ holder }: Sighting): boolean =>
    holder.file.body.some((node) => node.kind === "function" && node.name === "main");
  return handlers.find(
    (handler) =>
      isInMain(handler) || [...packagesAbove(events, handler, CALLS_TO_HANDLER)].some((name) => starting.has(name)),
  );
}

/** A program that takes messages by itself, with no host to stop it. */
const unstoppedConsumer: Shape = (events, meanings) => {
  const [at] = events.outbound.flatMap((call) => (call.effect === "consume" && events.eventOf(call)) || []);
  if (!at || meanings.sightings("stops-consumers").length > 0) return [];
  return [{ kind: "abrupt-shutdown", subject: "consumer", at, entries: [] }];
};

/** A server is drained only in the way that its library names: `Close` cuts off what `Shutdown` waits for. */
function isDrained(events: ServiceEvents, meanings: Meanings, library: Library, owners = [library]): boolean {
  const names = signsOf(library, "drains")
    .flatMap(({ calls }) => calls ?? [])
    .join(" ");
  // A tracer or a pool has a method of the same name.
  const isOnIt = (call: CallEvent): boolean => isNamed(names, call.name) && !meanings.isOutside(call, owners);
  // The method may be handed on and not called, as in `promisify(server.close)`.
  const namesIt = (node: IrNode): boolean =>
    node.kind === "member" && isNamed(names, node.name) && SERVER.test(lastName(node.object));
  return (
    names === "" ||
    meanings.calls("drains").some(isOnIt) ||
    (library.signs?.serves !== undefined &&
      events.functions.some(({ definition }) => someNode(definition.body ?? [], namesIt)))
  );
}

function withHandler(
  events: ServiceEvents,
  meanings: Meanings,
  servers: readonly Sighting[],
  handler: Sighting,
): Match[] {
  if (servers.length === 0) return [];
  const fixFor = (server: Sighting | undefined): Match["fix"] => ["drain", server?.library];
  // A handler that is installed below a call that blocks, in the same function, never is.
  const blocker = meanings
    .calls("blocks")
    .find(
      (call) =>
        call.holder === handler.holder && call.line < handler.line && regionsAround(call, "detached").length === 0,
    );
  if (blocker)
    return [{ kind: "abrupt-shutdown", ...details, at: blocker, cites: [blocker, handler], fix: fixFor(servers[0]) }];
  const serving = servers.map(({ library }) => library);
  const undrained = servers.filter(
    ({ library, call }) => !mentions(call?.expression, ASIDE) && !isDrained(events, meanings, library, serving),
  );
  const at =
    undrained.length === servers.length ? undrained[0] : undrained.find(({ holder }) => !mentions(holder, ASIDE));
  if (at) return [{ kind: "undrained-server", ...details, at, cites: [at, handler], fix: fixFor(at) }];
  const { file } = handler.holder;
  const isSeenWhole =
    servers[0]?.holder.file === file && meanings.sightings("drains").some(({ holder }) => holder.file === file);
  return isSeenWhole ? [{ kind: "graceful-shutdown", ...details, at: handler }] : [];
}

/** A handler of the stop signal that leaves a library's consumer running until the process ends. */
function undrainedConsumers(events: ServiceEvents, meanings: Meanings, handler: Sighting): Match[] {
  const receives = events.outbound.filter(({ effect }) => effect === "consume");
  return uniqueBy(receives, ({ library }) => library).flatMap((call): Match[] => {
    const [at, library] = [events.eventOf(call), events.libraryOf(call)];
    if (!at || !library || isDrained(events, meanings, library)) return [];
    return [{ kind: "undrained-server", subject: "consumer", at, cites: [at, handler], entries: [] }];
  });
}

export const shutdown: Shape = (events, meanings) => {
  if (meanings.sightings("stops-gracefully").length > 0) return [];
  const servers = uniqueBy(
    meanings.sightings("serves"),
    ({ holder, library }) => `${holder.file.path} ${library.name}`,
  );
  const handler = handlerFor(events, meanings, servers);
  if (handler)
    return [...withHandler(events, meanings, servers, handler), ...undrainedConsumers(events, meanings, handler)];
  if (servers.length === 0) return unstoppedConsumer(events, meanings);
  // A container stops a server through the hook of the class that started it.
  const hooked = new Set(meanings.sightings("runs-at-stop").map(({ holder }) => holder.file));
  const unhooked = servers.filter(({ holder }) => !hooked.has(holder.file));
  return uniqueBy(unhooked, ({ holder }) => holder.file).map((at) => ({
    kind: "abrupt-shutdown",
    ...details,
    at,
    fix: ["drain", at.library],
  }));
};
