import { after, callsIn, contains, eventsIn, ofKind, type CallEvent, type Event } from "../evaluate/events/event";
import type { ServiceEvents } from "../evaluate/events/service-events";
import { mentions as usesName } from "../evaluate/site";
import type { Expression } from "../ir/nodes";
import { boundName, dottedName, valuesOf } from "../ir/walk";
import { fieldSetBy, loadedRecords, outermost, pathOf, type LoadedRecord } from "./loaded-records";
import type { Match, Shape } from "./shape";
import { mentions } from "./words";

const GUARD =
  /(^|[^b])lock|^for$|version|revision|etag|concurrency|serializable|repeatable.?read|for.?update|^watch$|mutex|semaphore|synchronized/i;
const LARGEST = /^_?[mM]ax(imum|Async)?$|^(find|get|select)Max|\bSELECT\b.*\bMAX\(/;
/** Two records that share one of these are only shown in either order. */
const PLACE_IN_LIST = /sort|position|rank|ordering|display_?order/i;
const DECODES = /(^|\.)(parse|loads|Deserialize\w*|readValue|fromJson|Unmarshal|decode)$/;
const CHANGES_COLLECTION = /^(push|append|extend|update|setdefault|splice|put|[aA]dd|[rR]emove)$/;

/** The guard may be in the function itself, in the helper that reads, or on a repository's declared method. */
function isGuarded(events: ServiceEvents, { load, read }: LoadedRecord): boolean {
  const whole = outermost(load.holder);
  const reading = events.eventOf(read);
  const declared = events.types.flatMap(({ methods }) => methods.filter(({ name }) => name === reading?.name));
  const annotations = [whole.definition, ...declared].flatMap((definition) => definition.annotations ?? []);
  const options = annotations.flatMap((annotation) => annotation.arguments.map(({ value }) => value));
  return [whole, reading?.holder, ...options].some((code) => mentions(code, GUARD));
}

function rootOf(value: Expression): string {
  return dottedName(value).split(".")[0] ?? "";
}

function adjustedNumber({ name, load, read, saves }: LoadedRecord): Match | undefined {
  const later = eventsIn(after(load));
  for (const change of ofKind(later, "adjust")) {
    const [root, ...path] = pathOf(change.value);
    const field = path.at(-1)?.replace(/^get(?=[A-Z])/, "") ?? name;
    if (root !== name || /^(length|size|Count)$|name|date|time|At$/i.test(field)) continue;
    const changesRecord = later.some((event) => contains(event, change) && fieldSetBy(event, name));
    const save = saves.find(({ at }) => contains(at, change) || (changesRecord && at.end > change.end));
    if (save && !/insert|create/i.test(save.write.operation))
      return {
        kind: "read-then-write",
        subject: field,
        at: load,
        cites: [load, change, save.at],
        calls: [read, save.write],
      };
  }
  return undefined;
}

/** The largest number so far is read, and a new record is given the one after it. */
function nextNumber({ name, load, read, saves }: LoadedRecord): Match | undefined {
  const change = ofKind(eventsIn(after(load)), "adjust").find(({ value }) => usesName([value], [name]));
  const save = change && saves.find(({ at }) => at.end > change.end);
  if (!save || !mentions(load.assignment, LARGEST) || mentions(load.assignment, PLACE_IN_LIST)) return undefined;
  return { kind: "next-number", subject: name, at: load, cites: [load, change, save.at], calls: [read, save.write] };
}

/** The variable that holds the whole of what was read, decoded. Null when a mapper gave a record of fields. */
function decodedFrom({ name, load }: LoadedRecord): string | null {
  const isDecoding = ({ expression }: CallEvent): boolean => DECODES.test(dottedName(expression));
  if (callsIn(load).some(isDecoding)) return name;
  const decoding = callsIn(after(load)).find((call) => isDecoding(call) && usesName([call.expression], [name]));
  // A decoder may fill its argument: `json.Unmarshal(text, &cart)`.
  const filled =
    decoding && valuesOf(decoding.expression).find((given) => given.kind === "unary" && given.operator === "&");
  return filled ? rootOf(filled) : (decoding?.boundTo ?? null);
}

/** The part of a document that an event changes, with the rest of it kept as it was read. */
function partChangedBy(event: Event, document: string, isDecoded: boolean): Expression | undefined {
  const isPart = (value: Expression): boolean =>
    rootOf(value) === document && (isDecoded || (value.kind !== "call" && dottedName(value).includes(".")));
  if (event.kind === "call") {
    const { callee } = event.expression;
    // A mapper's own collections are relations, to which it adds one row at a time.
    const changes = isDecoded ? CHANGES_COLLECTION.test(event.name) : /^(splice|setdefault)$/.test(event.name);
    return changes && callee.kind === "member" && isPart(callee.object) ? callee.object : undefined;
  }
  if (event.kind === "assign") {
    const { target } = event.assignment;
    const isEntry = target.kind === "index" || (isDecoded && target.kind === "member");
    if (isEntry && isPart(target.object)) return target.object;
  }
  if (event.kind !== "assign" && event.kind !== "option") return undefined;
  // `settings: { ...user.settings, theme }` writes back every other key as it was read.
  const spreads = event.value?.kind === "object" && event.value.entries.length > 1 ? event.value.entries : [];
  const copied = spreads.find(({ spread, value }) => spread && isPart(value))?.value;
  return copied && (isDecoded || dottedName(copied).endsWith(`.${event.name}`)) ? copied : undefined;
}

function overwrittenDocument(record: LoadedRecord): Match | undefined {
  const { load, read, saves } = record;
  const decoded = decodedFrom(record);
  const document = decoded ?? record.name;
  const later = eventsIn(after(load));
  for (const change of later) {
    const part = partChangedBy(change, document, decoded !== null);
    if (!part) continue;
    // What is written may be the document, or a variable that was made from it.
    const carriers = ofKind(later, "assign").filter(({ value }) => value && usesName([value], [document]));
    const names = [document, ...carriers.flatMap(({ assignment }) => boundName(assignment.target) ?? [])];
    const save = saves.find(
      ({ at, write }) =>
        at.end >= change.end && !/insert|create|push|add/i.test(write.operation) && usesName([at.expression], names),
    );
    if (!save) continue;
    const cites: Match["cites"] = [load, change, save.at];
    return { kind: "document-overwrite", subject: dottedName(part), at: load, cites, calls: [read, save.write] };
  }
  return undefined;
}

/** What is read, changed in the process and written back, with nothing to notice a change that came between. */
export const lostUpdates: Shape = (events, meanings) => {
  const isVersioned = events.types.some(({ fields }) =>
    fields.some(({ annotations }) => meanings.among(annotations, "version")),
  );
  if (isVersioned) return [];
  return loadedRecords(events).flatMap((record) => {
    const match = nextNumber(record) ?? adjustedNumber(record) ?? overwrittenDocument(record);
    return match && !isGuarded(events, record) ? match : [];
  });
};
