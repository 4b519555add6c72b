import { after, contains, eventsIn, ofKind, type CallEvent, type Span } from "../evaluate/events/event";
import type { ServiceEvents } from "../evaluate/events/service-events";
import type { Meaning } from "../evaluate/signs";
import { mentions } from "../evaluate/site";
import { isRequest, type Match, type Shape } from "./shape";

const ADDS = /^(?:add|addAll|offer|put)$/;
const TAKES = /^(?:take|poll|drainTo)$/;

/** The field of its own class that a pool is put in, if any. */
function fieldHolding(events: ServiceEvents, pool: CallEvent): string | undefined {
  const initialised = events.types.flatMap(({ fields }) => fields).find(({ value }) => value === pool.expression);
  if (initialised) return initialised.name;
  const assignment = ofKind(eventsIn(after(pool)), "assign").find((event) => contains(event, pool));
  return pool.holder.owner?.fields.find(({ name }) => name === (assignment?.name ?? pool.boundTo))?.name;
}

/** The calls in which a request or a message uses a field. */
function usesUnderLoad(events: ServiceEvents, pool: CallEvent, field: string): CallEvent[] {
  return events
    .all("call")
    .filter((call) => call.holder.file === pool.holder.file && mentions([call.expression], [field]))
    .filter((use) => events.entriesRunning(use).some((entry) => isRequest(entry) || entry.kind === "consumer"));
}

/**
 * A pool grows with the load only if requests or messages give it tasks. One that holds a few long loops does not.
 * One that is not kept in a field, such as a bean, is there for any caller to use.
 */
function mayGrow(events: ServiceEvents, pool: CallEvent): boolean {
  const field = fieldHolding(events, pool);
  return field === undefined || usesUnderLoad(events, pool, field).length > 0;
}

/** A queue fills when those who add to it do not wait, and what empties it can be slowed by another system. */
function mayFill(events: ServiceEvents, queue: CallEvent): boolean {
  const field = fieldHolding(events, queue);
  const uses = field === undefined ? [] : usesUnderLoad(events, queue, field);
  const isLeftToRun = (use: CallEvent): boolean =>
    events.stepsAt(use).some(({ manner }) => manner === "detached") && events.outboundFrom([use]).length > 0;
  const callsOut = (): boolean => events.outboundUnder(emptierOf(events, queue, field) ?? queue).length > 0;
  return uses.some(isLeftToRun) || (uses.some(({ name }) => ADDS.test(name)) && callsOut());
}

function emptierOf(events: ServiceEvents, queue: CallEvent, field = ""): Span | undefined {
  const taking = events
    .all("call")
    .find(
      (call) => call.holder.file === queue.holder.file && TAKES.test(call.name) && mentions([call.expression], [field]),
    );
  return taking && events.bodyOf(taking.holder);
}

/** A service's first pool that starts a thread for every task, and its first queue that takes any amount of work. */
export const threadPools: Shape = (events, meanings) => {
  const first = (meaning: Meaning, subject: string, grows: typeof mayGrow): Match[] => {
    const at = meanings.sightings(meaning).find(({ call }) => call && grows(events, call));
    return at ? [{ kind: "unbounded-pool", subject, at, entries: [], fix: ["limit", at.library] }] : [];
  };
  return [...first("unbounded-threads", "thread pool", mayGrow), ...first("unbounded-queue", "work queue", mayFill)];
};
