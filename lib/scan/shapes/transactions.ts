import type { Call } from "@/lib/model/call";
import { unique } from "@/lib/model/collections";
import { after, before, callsIn, eventsIn, type CallEvent, type Place, type Span } from "../evaluate/events/event";
import type { Meanings } from "../evaluate/events/meanings";
import { callsWrittenWith } from "../evaluate/events/written-calls";
import { TOP_LEVEL } from "../evaluate/program";
import type { LinkedFunction } from "../ir/linked-program";
import type { CallExpression, TypeDefinition } from "../ir/nodes";
import { lastName, valuesOf } from "../ir/walk";
import { isRequest, isWrite, type Match, type Shape } from "./shape";
import { mentions } from "./words";

const REQUEST = /^(request|req|(http)?context|ctx)$/i;
const REQUEST_HANDLER = /^(ServeHTTP|doFilter)$/;
const ONLY_READS = /^(GET|HEAD) |\.(Get|List|Head)/;
/** What code calls a transaction that it was handed. */
const TRANSACTION_IN_HAND =
  /^_?(tx|txn|trx|trans|\w*[tT]ransaction\w*|queryRunner|sess|(db_?)?session|uow|unitOfWork)$/;

function transaction(at: Place, lastLine: number | undefined, calls: Call[], store: string | null = null): Match {
  return { kind: "transaction", subject: at.holder.name, at, lastLine, calls, store };
}

function lastLineOf(span: Span): number {
  return eventsIn(span).reduce(
    (last, event) => Math.max(last, event.kind === "call" ? event.expression.endLine : event.line),
    span.line,
  );
}

const fromBeginToCommit: Shape = (events, meanings) => {
  const commits = new Set(meanings.calls("commits"));
  return meanings.calls("begins").flatMap((begin) => {
    const later = callsIn(after(begin));
    const commit = later.find((call) => commits.has(call));
    if (!commit) return [];
    return transaction(
      begin,
      commit.line,
      events.outboundFrom(later.slice(0, later.indexOf(commit))),
      meanings.nodeOf(begin),
    );
  });
};

/** Some drivers open a transaction by themselves, at the first write after a commit. */
const fromWriteToCommit: Shape = (events, meanings) => {
  const [commits, writes] = [new Set(meanings.calls("commits")), new Set(meanings.calls("begins-by-writing"))];
  const opens = (call: CallEvent): boolean =>
    writes.has(call) && events.outboundFrom([call]).some(({ effect }) => effect === "write");
  return [...commits].flatMap((commit) => {
    const earlier = callsIn(before(commit));
    const open = earlier.slice(earlier.findLastIndex((call) => commits.has(call) || call.name === "rollback") + 1);
    const first = open.find(opens);
    return first
      ? transaction(first, commit.line, events.outboundFrom(open.slice(open.indexOf(first))), meanings.nodeOf(first))
      : [];
  });
};

/** A closure that is passed to the call, or a block that begins with it, as `with` does. */
const wrapped: Shape = (events, meanings) =>
  meanings.calls("wraps-transaction").flatMap((at) => {
    if (at.region.kind === "try" && at.region.line === at.line && events.closuresIn(at).length === 0)
      return transaction(at, lastLineOf(at.region), events.outboundUnder(at.region), meanings.nodeOf(at));
    const calls = events.outboundFrom(events.closuresIn(at).flatMap((body) => events.under(body)));
    return calls.length > 0 ? transaction(at, at.expression.endLine, calls, meanings.nodeOf(at)) : [];
  });

const annotated: Shape = (events, meanings) =>
  events.functions.flatMap((holder) => {
    const { definition, owner, parent } = holder;
    const inherits = definition.name !== "" && definition.role !== "constructor" && !parent?.owner;
    const annotation =
      meanings.among(definition.annotations, "wraps-transaction") ??
      meanings.among(inherits ? owner?.annotations : [], "wraps-transaction");
    // Spring also takes the annotation from an interface or a base class.
    const declares = ({ annotations, methods }: TypeDefinition): boolean =>
      methods.some(
        (method) =>
          method.name === definition.name && meanings.among(method.annotations ?? annotations, "wraps-transaction"),
      );
    const line = annotation?.line ?? (inherits && events.basesOf(holder).some(declares) ? definition.line : undefined);
    const calls = line === undefined ? [] : events.outboundFrom(events.bodyOf(holder).log);
    if (line === undefined || calls.length === 0) return [];
    return {
      ...transaction({ holder, line }, definition.endLine, calls),
      entries: events.entriesRunning(events.bodyOf(holder)),
    };
  });

/** A middleware is often only held, and never seen to run, so its code is read as it is written. */
function openingAroundRequest(holder: LinkedFunction, meanings: Meanings): Place[] {
  const opens = (call: CallExpression): boolean =>
    meanings.isNamedFor(call, "begins") || meanings.isNamedFor(call, "wraps-transaction");
  const continuesRequest = (call: CallExpression): boolean =>
    meanings.isNamedFor(call, "continues-request") &&
    // An iterator has a `next` too, which is not handed the request.
    (REQUEST_HANDLER.test(lastName(call.callee)) ||
      valuesOf(call).some((given) => given.kind === "name" && REQUEST.test(given.name)));
  return callsWrittenWith(holder, opens, continuesRequest);
}

/** A setting, or a middleware that runs the rest of the request in a transaction. The latter is taken to skip reads. */
const aroundRequests: Shape = (events, meanings) => {
  if (!events.entryPoints.some(isRequest)) return [];
  const [setting] = meanings.sightings("wraps-requests");
  const outermost = events.functions.filter(({ name, parent }) => name !== TOP_LEVEL && !parent?.parent);
  const at = setting ?? outermost.flatMap((holder) => openingAroundRequest(holder, meanings))[0];
  if (!at) return [];
  const entries = events.entryPoints.filter((entry) => isRequest(entry) && (setting ?? !ONLY_READS.test(entry.name)));
  return [{ ...transaction(at, undefined, unique(entries.flatMap((entry) => events.reachedBy(entry)))), entries }];
};

/** A record's write is one transaction with the callbacks that it sets off. */
const withCallbacks: Shape = (events, meanings) =>
  unique(meanings.callbacks("runs-in-write").flatMap((callback) => events.callersOf(callback)))
    .filter((at) => events.stepsAt(at).some(({ outbound }) => outbound))
    .map((at) => transaction(at, at.expression.endLine, events.outboundFrom([at])));

const afterCommit: Shape = (events, meanings) => {
  const putOff = (at: Place, calls: Call[]): Match[] =>
    calls.length > 0 ? [{ kind: "after-commit", subject: at.holder.name, at, calls, entries: [] }] : [];
  const hooks = [
    ...meanings.sightings("runs-after-commit").map(({ call, holder }) => call ?? events.bodyOf(holder)),
    ...meanings.callbacks("runs-after-commit").map((callback) => events.bodyOf(callback)),
  ];
  const messages = events.outbound.filter(({ effect }) => effect === "publish");
  return [
    ...hooks.flatMap((hook) => putOff(hook, events.outboundUnder(hook))),
    ...meanings.sightings("publishes-after-commit").flatMap((at) => putOff(at, messages)),
  ];
};

/** Writes that wait for a commit by their library's nature, or that are made with a transaction from elsewhere. */
const enlistedWrites: Shape = (events, meanings) => {
  const waiting = new Set([...meanings.calls("begins-by-writing"), ...meanings.calls("stages-record")]);
  // A query that is not awaited may be one of a list that a transaction runs later.
  const isListed = (at: CallEvent): boolean =>
    events.language.floatingPromises === true && !at.isAwaited && mentions(at.holder, /transaction$|^batch$/i);
  const isEnlisted = (at: CallEvent): boolean =>
    waiting.has(at) ||
    isListed(at) ||
    [at, ...events.callersOf(at.holder)].some((call) => mentions(call.expression, TRANSACTION_IN_HAND));
  const commits = new Set(meanings.calls("commits"));
  const wrappers = new Set(
    meanings
      .calls("wraps-transaction")
      .flatMap((at) => events.closuresIn(at))
      .map(({ holder }) => holder),
  );
  // A decorator of the service's own is known only by its name.
  const decorated = events.functions.filter(({ definition }) =>
    definition.annotations?.some(({ name }) => /transaction|atomic|UnitOfWork/i.test(name)),
  );
  const belowDecorators = new Set(decorated.flatMap((holder) => events.outboundUnder(events.bodyOf(holder))));
  const writes = events.outbound.flatMap((call) => {
    const at = events.isToStore(call) && isWrite(call) && events.eventOf(call);
    if (!at || commits.has(at) || wrappers.has(at.holder)) return [];
    return isEnlisted(at) || belowDecorators.has(call) ? { at, call } : [];
  });
  const [first] = writes;
  const calls = writes.map(({ call }) => call);
  return first ? [{ kind: "enlisted-writes", subject: "writes", at: first.at, calls, entries: [] }] : [];
};

export const transactions: Shape = (events, meanings) =>
  [
    fromBeginToCommit,
    fromWriteToCommit,
    wrapped,
    annotated,
    aroundRequests,
    withCallbacks,
    afterCommit,
    enlistedWrites,
  ].flatMap((shape) => shape(events, meanings));
