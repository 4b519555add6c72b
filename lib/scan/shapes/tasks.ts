import { after, contains, eventsIn, type CallEvent } from "../evaluate/events/event";
import type { ServiceEvents } from "../evaluate/events/service-events";
import { isAwaited } from "../evaluate/site";
import type { LinkedFunction } from "../ir/linked-program";

/** A task in a field is kept to be cancelled at the stop. One in a local variable may be about to be awaited. */
function isKeptInField(start: CallEvent): boolean {
  if (start.holder.owner?.fields.some(({ name }) => name === start.boundTo)) return true;
  return eventsIn(after(start)).some(
    (event) => event.kind === "assign" && contains(event, start) && event.assignment.target.kind === "member",
  );
}

function startsUnwatched(events: ServiceEvents, start: CallEvent, task: LinkedFunction): boolean {
  const { async: isAsync, name } = task.definition;
  if (isAsync && start.name === name && !start.isAwaited && isKeptInField(start)) return true;
  // A host that is handed the task's type watches it.
  const isHosted = start.expression.typeArguments !== undefined;
  return !isHosted && events.stepsAt(start).some((step) => step.callee?.function === task && !isAwaited(step));
}

/** Whether an error that leaves a function ends only its own thread or task, with nothing to notice. */
export function runsUnwatched(events: ServiceEvents, task: LinkedFunction): boolean {
  // In Node such an error ends the process, and in Go there is none.
  if (events.language.floatingPromises || events.language.returnsErrors) return false;
  const starts = events.callersOf(task);
  return starts.length > 0 && starts.every((start) => startsUnwatched(events, start, task));
}
