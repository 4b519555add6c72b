import { callsIn, ofKind, type CallEvent } from "../evaluate/events/event";
import type { Meanings } from "../evaluate/events/meanings";
import type { ServiceEvents } from "../evaluate/events/service-events";
import { boundName, dottedName, valuesOf } from "../ir/walk";
import { isWrite, type Match, type Shape } from "./shape";

/** Saving a new record always adds a row when the database chooses its id. */
function savesNewRecord(events: ServiceEvents, meanings: Meanings, save: CallEvent): boolean {
  if (meanings.at(save, "saves-staged"))
    return meanings.sightings("stages-record").some(({ holder }) => holder === save.holder);
  const body = events.bodyOf(save.holder);
  if (!/^(save|persist)/.test(save.name) || callsIn(body).some(({ name }) => /^(setId|id)$/.test(name))) return false;
  const [given] = valuesOf(save.expression);
  const made =
    given?.kind === "name"
      ? ofKind(body.log, "assign").find(({ assignment }) => boundName(assignment.target) === given.name)?.value
      : given;
  const [typeName] = made?.kind === "call" ? dottedName(made).split(".") : [];
  return events.types.some(
    ({ name, fields }) =>
      name === typeName && fields.some(({ annotations }) => meanings.among(annotations, "generated-id")),
  );
}

/** An object mapper's save in a consumer, where what it saves is a new record. */
export const insertions: Shape = (events, meanings) =>
  events.entryPoints
    .filter(({ kind }) => kind === "consumer")
    .flatMap((entry) => events.reachedBy(entry))
    .flatMap((call): Match[] => {
      const at = events.isToStore(call) && isWrite(call) && events.eventOf(call);
      if (!at || !savesNewRecord(events, meanings, at)) return [];
      return [{ kind: "insertion", subject: call.operation, at, calls: [call], entries: [] }];
    });
