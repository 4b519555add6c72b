import type { Call } from "@/lib/model/call";
import { remembered } from "@/lib/model/collections";
import { after, callsIn, ofKind, type CallEvent, type Event, type EventOf } from "../evaluate/events/event";
import type { ServiceEvents } from "../evaluate/events/service-events";
import type { LinkedFunction } from "../ir/linked-program";
import type { Expression } from "../ir/nodes";
import { dottedName, namesIn, valuesOf } from "../ir/walk";
import { isWrite } from "./shape";

/** A variable that holds something read from a store, in a function that later writes to that store. */
export interface LoadedRecord {
  name: string;
  load: EventOf<"assign">;
  read: Call;
  saves: { at: CallEvent; write: Call }[];
}

/** The names that lead to a value. An object's own field is taken like a variable. */
export function pathOf(value: Expression): string[] {
  return dottedName(value)
    .replace(/^this\./, "")
    .split(".");
}

function findRecords(events: ServiceEvents): LoadedRecord[] {
  return events.all("assign").flatMap((load) => {
    const calls = load.value?.kind === "function" ? [] : ofKind(events.under(load), "call");
    const outbound = events.outboundFrom(calls);
    const [read] = outbound;
    if (!read || !outbound.every((call) => events.isToStore(call) && call.effect === "read")) return [];
    // A read may fill its argument: `db.First(&order, id)`.
    const filled = calls
      .flatMap(({ expression }) => valuesOf(expression))
      .find((value) => value.kind === "unary" && value.operator === "&");
    const target = filled?.kind === "unary" ? filled.operand : load.assignment.target;
    const [field, ...deeper] = pathOf(target);
    const name = namesIn(target)[0] ?? (target.kind === "member" && deeper.length === 0 ? field : null);
    const later = callsIn(after(load));
    const saves = later.flatMap((at) => {
      const write = events.outboundFrom([at]).find((call) => isWrite(call) && call.to === read.to);
      // A builder is given its values after the method that says what it does: `update(orders).set(…)`.
      return write ? { at: later.findLast(({ start }) => start === at.start) ?? at, write } : [];
    });
    return name && saves.length > 0 ? { name, load, read, saves } : [];
  });
}

/** The named function that a closure is written in, or the function itself. */
export function outermost(holder: LinkedFunction): LinkedFunction {
  return holder.parent?.parent && holder.definition.name === "" ? outermost(holder.parent) : holder;
}

/** The field of a record that an event sets, by assignment or by a setter. */
export function fieldSetBy(event: Event, record: string): { field: string; value: Expression | undefined } | undefined {
  if (event.kind !== "assign" && event.kind !== "call") return undefined;
  const [root, field] = pathOf(event.kind === "call" ? event.expression : event.assignment.target);
  if (root !== record || !field) return undefined;
  if (event.kind === "assign") return { field, value: event.value };
  return field.startsWith("set") ? { field, value: valuesOf(event.expression)[0] } : undefined;
}

const known = new WeakMap<ServiceEvents, LoadedRecord[]>();

export function loadedRecords(events: ServiceEvents): LoadedRecord[] {
  return remembered(known, events, () =>
    events.outbound.some((call) => events.isToStore(call)) ? findRecords(events) : [],
  );
}
