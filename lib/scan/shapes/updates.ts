import type { Call } from "@/lib/model/call";
import { unique } from "@/lib/model/collections";
import { after, callsIn, eventsIn, ofKind, type Event, type Span } from "../evaluate/events/event";
import type { ServiceEvents } from "../evaluate/events/service-events";
import type { Expression } from "../ir/nodes";
import { dottedName, lastName, valuesOf } from "../ir/walk";
import { fieldSetBy, loadedRecords, outermost, pathOf, type LoadedRecord } from "./loaded-records";
import { isWrite, type Match, type Shape } from "./shape";
import { mentions } from "./words";

const MILESTONE = /^(?!updated|modified|created)\w+(At|_at)$/i;
const STATUS = /^(set|get)?_?(\w*status|state)$/i;
const PREDICATE = /^[iI]s(?!Empty|Present)[A-Z_]|(?<!nil|blank|present)\?$/;
const SQL_STATUS_UPDATE =
  /^\s*UPDATE\s+(?<table>\S+)\s+SET\b.*?\b(?<field>status|state)\s*=\s*'(?<value>\w+)'(?<rest>.*)$/is;

/** `"shipped"` or `Status.SHIPPED`, but not a value that is passed in. */
function constantOf(value: Expression | undefined): string | null {
  if (value?.kind === "literal") return typeof value.value === "string" ? value.value : null;
  const path = value?.kind === "name" || value?.kind === "member" ? dottedName(value) : "";
  return value && /^[A-Z]|\.[A-Z]\w*\.[A-Z]\w*$/.test(path) ? lastName(value) : null;
}

function statusWrite(events: ServiceEvents, at: Event, subject: string, write: Call, isFiltered: boolean): Match {
  const looksAtStatus = (event: Event): boolean =>
    (event.kind === "test" && mentions(event.value, STATUS)) ||
    (event.kind === "call" && /transition|^(assert|ensure|can|validate|check)/i.test(event.name));
  const nearby = unique([at, ...events.callersOf(at.holder)].map(({ holder }) => outermost(holder)));
  const isChecked = isFiltered || nearby.some((holder) => events.under(events.bodyOf(holder)).some(looksAtStatus));
  return { kind: isChecked ? "checked-status-write" : "unchecked-status-write", subject, at, calls: [write] };
}

/** `if (order.isOpen())`: a record's own predicate may look at its status. */
function asksRecord(span: Span, record: string): boolean {
  return ofKind(eventsIn(span), "test").some((test) =>
    callsIn(test).some(({ name, expression }) => pathOf(expression)[0] === record && PREDICATE.test(name)),
  );
}

/** A status, or a flag or a field such as `shippedAt` that means something by being empty, says where a record stands. */
function standingWrites(events: ServiceEvents, { name, load, saves }: LoadedRecord): Match[] {
  return eventsIn(after(load)).flatMap((at): Match[] => {
    const set = fieldSetBy(at, name);
    const write = set && saves.find((save) => save.at.end >= at.end)?.write;
    if (!set || !write) return [];
    const { value } = set;
    const field = `${name}.${set.field.replace(/^set([A-Z])/, (_match, letter: string) => letter.toLowerCase())}`;
    const status = STATUS.test(set.field) ? constantOf(value) : null;
    if (status !== null) {
      const isFiltered =
        mentions(load.assignment, /status|state/i) || asksRecord({ ...after(load), end: at.start }, name);
      return [statusWrite(events, at, `${field} = ${status}`, write, isFiltered)];
    }
    const isFlag = value?.kind === "literal" && (value.value === null || typeof value.value === "boolean");
    if (at.kind !== "assign" || !(isFlag || MILESTONE.test(set.field))) return [];
    return [
      {
        kind: "flag-write",
        subject: `${field} = ${isFlag ? String(value.value ?? "nothing") : "a time"}`,
        at,
        calls: [write],
      },
    ];
  });
}

function sqlStatusWrite(events: ServiceEvents, call: Call): Match[] {
  const at = events.eventOf(call);
  const texts = at
    ? valuesOf(at.expression).flatMap((value) => (value.kind === "literal" ? String(value.value) : []))
    : [];
  const parts = texts.map((text) => SQL_STATUS_UPDATE.exec(text)?.groups).find(Boolean);
  if (!at || !parts) return [];
  const isFiltered = /\b(status|state)\b/i.test(parts.rest ?? "");
  return [statusWrite(events, at, `${parts.table}.${parts.field} = ${parts.value}`, call, isFiltered)];
}

export const updates: Shape = (events) => [
  ...loadedRecords(events).flatMap((record) => standingWrites(events, record)),
  ...events.outbound
    .filter((call) => events.isToStore(call) && isWrite(call))
    .flatMap((call) => sqlStatusWrite(events, call)),
];
