import { after, contains, eventsIn, ofKind, type CallEvent } from "../evaluate/events/event";
import type { ServiceEvents } from "../evaluate/events/service-events";
import { mentions } from "../evaluate/site";
import { isRequest, type Match, type Shape } from "./shape";

/** The field of its own class that a pool is put in, if any. */
function fieldHolding(pool: CallEvent): string | undefined {
  const assignment = ofKind(eventsIn(after(pool)), "assign").find((event) => contains(event, pool));
  return pool.holder.owner?.fields.find(({ name }) => name === (assignment?.name ?? pool.boundTo))?.name;
}

/**
 * A pool grows with the load only if requests or messages give it tasks. One that holds a few long loops does not.
 * One that is not kept in a field, such as a bean, is there for any caller to use.
 */
function mayGrow(events: ServiceEvents, pool: CallEvent): boolean {
  const field = fieldHolding(pool);
  if (field === undefined) return true;
  return events
    .all("call")
    .filter((call) => call.holder.file === pool.holder.file && mentions([call.expression], [field]))
    .some((use) => events.entriesRunning(use).some((entry) => isRequest(entry) || entry.kind === "consumer"));
}

/** The first pool of a service that starts a thread for every task, however many there are. */
export const threadPools: Shape = (events, meanings): Match[] => {
  const at = meanings.sightings("unbounded-threads").find(({ call }) => call && mayGrow(events, call));
  return at ? [{ kind: "unbounded-pool", subject: "thread pool", at, entries: [], fix: ["limit", at.library] }] : [];
};
