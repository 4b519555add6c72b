import { after, callsIn, ofKind, type CallEvent, type Event } from "../evaluate/events/event";
import type { Meanings } from "../evaluate/events/meanings";
import type { ServiceEvents } from "../evaluate/events/service-events";
import { mentions as usesName } from "../evaluate/site";
import { dottedName } from "../ir/walk";
import { isWrite, type Match, type Shape } from "./shape";

/** A transaction that has a name of its own, with what is written while it is open. */
interface NamedTransaction {
  begin: CallEvent;
  name: string;
  inside: Event[];
}

function namedTransactions(events: ServiceEvents, meanings: Meanings): NamedTransaction[] {
  const wrapped = meanings.calls("wraps-transaction").flatMap((begin) => {
    const body = events.closuresIn(begin).at(-1);
    const name = body?.holder.definition.parameters.at(-1)?.name;
    return body && name ? { begin, name, inside: events.under(body) } : [];
  });
  const commits = new Set(meanings.calls("commits"));
  const begun = meanings.calls("begins").flatMap((begin) => {
    const commit = callsIn(after(begin)).find((call) => commits.has(call));
    const name = begin.boundTo;
    return commit && name ? { begin, name, inside: events.under({ ...after(begin), end: commit.start }) } : [];
  });
  return [...wrapped, ...begun];
}

function isCalledOn(receiver: string, { expression }: CallEvent): boolean {
  return dottedName(expression).startsWith(`${receiver}.`);
}

function straysFrom(events: ServiceEvents, { begin, name, inside }: NamedTransaction): Match[] {
  const client = dottedName(begin.expression).replace(/\.[^.]*$/, "");
  const calls = ofKind(inside, "call");
  const direct = calls.filter((call) => events.stepsAt(call).some(({ outbound }) => outbound));
  // Where the transaction is only there to be committed, its connection takes the queries.
  if (!direct.some((call) => isCalledOn(name, call))) return [];
  const isHandedIt = (at: CallEvent): boolean =>
    calls.some(({ start, expression }) => start === at.start && usesName([expression], [name]));
  return direct.flatMap((at): Match[] => {
    const writes = isCalledOn(client, at) && !isHandedIt(at) ? events.outboundFrom([at]).filter(isWrite) : [];
    return writes.length > 0 ? [{ kind: "stray-write", subject: name, at, cites: [at, begin], calls: writes }] : [];
  });
}

/** A write inside a transaction that is made on the client which began it, and so on another connection. */
export const strayWrites: Shape = (events, meanings) =>
  namedTransactions(events, meanings).flatMap((transaction) => straysFrom(events, transaction));
