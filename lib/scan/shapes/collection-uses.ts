import { groupBy } from "@/lib/model/collections";
import type { Place } from "../evaluate/events/event";
import type { Meanings } from "../evaluate/events/meanings";
import { usesOfName, type NameUse } from "../evaluate/events/name-uses";
import type { ServiceEvents } from "../evaluate/events/service-events";
import type { LinkedFunction } from "../ir/linked-program";
import type { Expression } from "../ir/nodes";
import { lastName, valuesOf } from "../ir/walk";
import { collectionsNamed, type Collection } from "./collections";

export interface Addition extends Place {
  target: Expression;
  /** Null when it is appended. */
  key: Expression | null;
}

export interface CollectionUses {
  collection: Collection;
  additions: Addition[];
  /** Whether anything takes items out, replaces it, or gets it as an argument and so might. */
  mayShrink: boolean;
  removals: Place[];
  /** Everywhere that it is named, other than to add to it. */
  reads: Place[];
}

const ADDS =
  /^(push|unshift|append|add|Add|offer|Enqueue|insert|set|put|putIfAbsent|computeIfAbsent|setdefault|TryAdd|AddOrUpdate|GetOrAdd|Store)$/;
const STARTS_WORK = /^(create_task|ensure_future|set(Interval|Timeout)|schedule\w*|submit|Thread)$/;
const REPLACES = /^(set|Store)$/;
const REMOVES =
  /^(try)?(delete|del|remove\w*|pop\w*|shift|splice|clear|poll|take|dequeue|discard|drainTo|evict\w*|retain\w*|LoadAndDelete)$/i;

function additionsIn(events: ServiceEvents): Addition[] {
  const keptIn = new Map(events.all("assign").map(({ value, assignment }) => [value, lastName(assignment.target)]));
  const started = groupBy(
    events.all("call").filter(({ name }) => STARTS_WORK.test(name)),
    ({ holder }) => holder,
  );
  const isRunningWork = (item: Expression | null | undefined, holder: LinkedFunction): boolean =>
    started
      .get(holder)
      ?.some(({ expression, boundTo }) => item === expression || (item?.kind === "name" && item.name === boundTo)) ??
    false;
  const byCall = events
    .all("call")
    .filter(({ name }) => ADDS.test(name))
    .flatMap(({ holder, line, name, expression }) => {
      const [first = null, second] = valuesOf(expression);
      const { callee } = expression;
      // Adding a number alone is counting.
      if (!second && first?.kind === "literal" && typeof first.value === "number") return [];
      // A handle on running work is no data.
      if (isRunningWork(second ?? first, holder)) return [];
      // With no key, these put one value in the place of the last.
      if (!second && REPLACES.test(name)) return [];
      // Appending may be a function, which adds only if its result is put back: `orders = append(orders, order)`.
      if (callee.kind === "name") {
        const isPutBack = name === "append" && first && keptIn.get(expression) === lastName(first);
        return isPutBack ? { holder, line, target: first, key: null } : [];
      }
      return callee.kind === "member" ? { holder, line, target: callee.object, key: second ? first : null } : [];
    });
  const byIndex = events
    .all("assign")
    .flatMap(({ holder, line, value, assignment: { target } }) =>
      target.kind === "index" && !isRunningWork(value, holder)
        ? { holder, line, target: target.object, key: target.index }
        : [],
    );
  return [...byCall, ...byIndex];
}

function usesOf(
  events: ServiceEvents,
  collection: Collection,
  additions: Addition[],
  nearby: Set<LinkedFunction>,
): CollectionUses {
  const added = new Set<Expression | undefined>(additions.map(({ target }) => target));
  const uses = [...nearby]
    .flatMap((holder) => usesOfName(holder, collection.name))
    .filter(({ expression, holder }) => !added.has(expression) && collection.isMeantBy(expression, holder));
  const shrinks = ({ holder, line, setBy, member, passedTo, partUnder }: NameUse): boolean => {
    if (setBy) {
      const appends = setBy.value?.kind === "call" && added.has(valuesOf(setBy.value)[0]);
      return !appends && line !== collection.declared.line && holder.definition.role !== "constructor";
    }
    const call = events.eventAt(passedTo ?? undefined);
    if (call) return REMOVES.test(call.name) || events.calleesOf(call).length > 0;
    return member ? REMOVES.test(member) || (member === "length" && partUnder === "assign") : partUnder === "delete";
  };
  const removals = uses.filter(({ member }) => REMOVES.test(member ?? ""));
  return { collection, additions, removals, mayShrink: uses.some(shrinks), reads: uses.filter(({ setBy }) => !setBy) };
}

/** Gives the functions that could name a collection: those of its file or namespace, and those that import it. */
function neighbourFinder({ functions }: ServiceEvents): (collection: Collection) => Set<LinkedFunction> {
  const byFile = groupBy(functions, ({ file }) => file);
  const byNamespace = groupBy(functions, ({ file }) => file.namespace ?? file);
  const imports = [...byFile.keys()].flatMap((file) => file.imports.map(({ member }) => ({ file, member })));
  const importers = groupBy(imports, ({ member }) => member);
  return ({ name, declared: { holder } }) =>
    new Set([
      ...(byNamespace.get(holder.file.namespace ?? holder.file) ?? []),
      ...(importers.get(name) ?? []).flatMap(({ file }) => byFile.get(file) ?? []),
    ]);
}

/** Each long-lived collection that something other than start-up adds to. */
export function collectionUses(events: ServiceEvents, meanings: Meanings): CollectionUses[] {
  const byName = groupBy(additionsIn(events), ({ target }) => lastName(target));
  const neighboursOf = neighbourFinder(events);
  return collectionsNamed(events, meanings, new Set(byName.keys())).flatMap((collection) => {
    const named = byName.get(collection.name) ?? [];
    const additions = named.filter(({ target, holder }) => collection.isMeantBy(target, holder));
    const isChangedByWork = additions.some((place) =>
      events.entriesRunning(place).some(({ kind }) => kind !== "startup"),
    );
    return isChangedByWork ? usesOf(events, collection, additions, neighboursOf(collection)) : [];
  });
}
