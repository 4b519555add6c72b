import { after, callsIn, contains, eventsIn, regionsAround, type CallEvent } from "../evaluate/events/event";
import type { Meanings } from "../evaluate/events/meanings";
import type { ServiceEvents } from "../evaluate/events/service-events";
import { isAwaited } from "../evaluate/site";
import type { LinkedFunction } from "../ir/linked-program";
import { catchAlls, exitOf, onlyReports, type Handler } from "./handlers";

const ENDS_PROCESS = /^(Fatal\w*|Exit|exit|[Pp]anic\w*|cancel|stop|StopApplication)$/;

/** A task in a field is kept to be cancelled at the stop. One in a local variable may be about to be awaited. */
function isKeptInField(start: CallEvent): boolean {
  if (start.holder.owner?.fields.some(({ name }) => name === start.boundTo)) return true;
  return eventsIn(after(start)).some(
    (event) => event.kind === "assign" && contains(event, start) && event.assignment.target.kind === "member",
  );
}

/** `() -> poll()`: a closure that does nothing after its call, and so ends when that does. */
function onlyRuns(call: CallEvent): boolean {
  const isClosure = call.holder.parent !== null && call.holder.definition.name === "";
  return isClosure && call.region.kind === "body" && callsIn(after(call)).length === 0;
}

/** Whether a task is started, and only in ways that pass a test: directly, or by a closure that only runs it. */
function isAlwaysStarted(
  events: ServiceEvents,
  task: LinkedFunction,
  test: (start: CallEvent, started: LinkedFunction) => boolean,
): boolean {
  const allOf = (started: LinkedFunction, passes: (start: CallEvent) => boolean): boolean =>
    events.callersOf(started).length > 0 && events.callersOf(started).every(passes);
  return allOf(
    task,
    (start) => test(start, task) || (onlyRuns(start) && allOf(start.holder, (outer) => test(outer, start.holder))),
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
  return isAlwaysStarted(events, task, (start, started) => startsUnwatched(events, start, started));
}

/** Started once and detached, so that nothing sees it end. */
function isLoneTask(events: ServiceEvents, task: LinkedFunction): boolean {
  return isAlwaysStarted(
    events,
    task,
    (start) => start.region.kind === "detached" && regionsAround(start, "loop").length === 0,
  );
}

function jumpsOut(handler: Handler): boolean {
  const exit = exitOf(handler);
  // In an arm of a `select` or a `switch`, a `break` may leave only that.
  const leavesLoop = exit?.by === "break" ? handler.parent?.kind === "loop" : exit?.by === "return" && !exit.value;
  return leavesLoop && onlyReports(handler, exit);
}

/** The handler that logs the failure of a call in a background loop, and so ends that loop for good. */
export function handlerEnding(events: ServiceEvents, meanings: Meanings, attempt: CallEvent): Handler | undefined {
  const { holder } = attempt;
  const [loop, outer] = regionsAround(attempt, "loop");
  const [handler] = catchAlls(events, holder)
    .filter(({ handles }) => contains(handles, attempt))
    .sort((left, right) => left.handles.end - right.handles.end);
  if (!loop || outer || !handler) return undefined;
  const isAlone =
    meanings.sightings("runs-once").some((each) => each.holder === holder) ||
    isLoneTask(events, holder) ||
    runsUnwatched(events, holder);
  const leaves = loop.parent === handler.handles ? onlyReports(handler) : jumpsOut(handler);
  const endsProcess = callsIn(after(handler)).some((later) => !contains(loop, later) && ENDS_PROCESS.test(later.name));
  return isAlone && leaves && !endsProcess ? handler : undefined;
}
