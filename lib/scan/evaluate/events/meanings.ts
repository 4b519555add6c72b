import { groupBy, remembered, unique, uniqueBy } from "@/lib/model/collections";
import type { LinkedFunction } from "../../ir/linked-program";
import type { Annotation, CallExpression, Expression } from "../../ir/nodes";
import { dottedName, lastName } from "../../ir/walk";
import { isUnder } from "../ecosystem";
import type { Machine } from "../machine";
import { isNamed, type Selector } from "../names";
import { provenanceOf } from "../provenance";
import { mayBeHidden, select } from "../select";
import { signsOf, type ArgumentTest, type Expected, type Library, type Meaning, type Sign } from "../signs";
import { ABSENT, UNKNOWN, optionsOf, type Handle, type Value } from "../values";
import { ofKind, type CallEvent, type Place } from "./event";
import type { ServiceEvents } from "./service-events";

/** A place where code shows a meaning. */
export interface Sighting extends Place {
  library: Library;
  /** The sign's subject, or else the name that was seen. */
  subject: string;
  call?: CallEvent;
  annotation?: Annotation;
}

type Seen = Omit<Sighting, "library">;

/** Reads a service's events by the signs of the libraries that it uses. */
export class Meanings {
  readonly #machine: Machine;
  readonly #events: ServiceEvents;
  readonly #libraries: Library[];
  /** The calls that a sign may be about, each with its handle from every evaluation. */
  readonly #watched = new Map<CallEvent, Handle[]>();
  readonly #sightings = new Map<Meaning, Sighting[]>();
  readonly #namesFor = new Map<Meaning, string>();
  #byClient: Map<Handle, { to: string | null }[]> | undefined;

  constructor(machine: Machine, events: ServiceEvents) {
    const { handles, libraryUses } = machine;
    const { clients, tools } = machine.modules.program.ecosystem;
    const called = new Set([...events.outbound, ...machine.emitted("call")].map(({ library }) => library));
    this.#machine = machine;
    this.#events = events;
    this.#libraries = [
      ...clients.filter(({ name, roots, signs }) => signs && (called.has(name) || machine.uses(roots))),
      ...tools.filter(({ roots }) => roots.length === 0 || machine.uses(roots)),
    ];
    for (const event of events.all("call")) {
      const operations = events.stepsAt(event).flatMap(({ outbound }) => outbound?.handle ?? []);
      const uses = libraryUses.at(event.expression);
      if (operations.length > 0) this.#watched.set(event, operations);
      else if (uses || libraryUses.watches(event.name)) {
        const made = (uses ?? []).map(({ callee, arguments: given, citation }) =>
          handles.call(callee.kind === "handle" ? callee : handles.root(event.name), given, citation),
        );
        this.#watched.set(event, made);
      }
    }
  }

  /** In the order of the source. */
  sightings(meaning: Meaning): readonly Sighting[] {
    return remembered(this.#sightings, meaning, () => {
      const all = this.#libraries.flatMap((library) =>
        signsOf(library, meaning).flatMap((sign) => {
          const seen = this.#seen(sign, library);
          if (seen.length === 0 || sign.unless?.some((other) => this.#seen(other, library).length > 0)) return [];
          return seen.map((each) => ({ ...each, library, subject: sign.subject ?? each.subject }));
        }),
      );
      const { functions } = this.#events;
      const order = new Map(all.length > 1 ? functions.map((holder, position) => [holder, position]) : []);
      return uniqueBy(all, ({ call, holder, line }) => call ?? `${holder.file.path}:${line}`).sort(
        (left, right) => (order.get(left.holder) ?? 0) - (order.get(right.holder) ?? 0) || left.line - right.line,
      );
    });
  }

  at(event: CallEvent, meaning: Meaning): Sighting | undefined {
    return this.sightings(meaning).find(({ call }) => call === event);
  }

  calls(meaning: Meaning): CallEvent[] {
    return this.sightings(meaning).flatMap(({ call }) => call ?? []);
  }

  /** Whether a call that may never have been evaluated has a name that is enough for a meaning. */
  isNamedFor(call: CallExpression, meaning: Meaning): boolean {
    const names = remembered(this.#namesFor, meaning, () =>
      this.#libraries
        .flatMap((library) =>
          signsOf(library, meaning).filter(({ byName, where }) => (byName ?? library.roots.length === 0) && !where),
        )
        .flatMap(({ calls }) => calls ?? [])
        .join(" "),
    );
    return isNamed(names, dottedName(call));
  }

  /** The annotation that has a meaning. A decorator may be handed to another that adapts it. */
  among(annotations: readonly Annotation[] | undefined, meaning: Meaning): Annotation | undefined {
    const means = (name: string): boolean =>
      this.#libraries.some((library) => signsOf(library, meaning).some(({ annotation }) => isNamed(annotation, name)));
    return annotations?.find(
      ({ name, arguments: [first] }) => means(name) || (first && !first.name && means(dottedName(first.value))),
    );
  }

  /** The functions that a framework was told to run in a way that has a meaning. */
  callbacks(meaning: Meaning): LinkedFunction[] {
    return unique(this.#machine.emitted("callback").flatMap((each) => (each.meaning === meaning ? each.function : [])));
  }

  /** Whether a call that has some meaning is known to be made on an object of none of these libraries. */
  isOutside(event: CallEvent, libraries: readonly Library[]): boolean {
    const roots = libraries.flatMap((library) => library.roots);
    const isForeign = ({ path }: Handle): boolean => path.includes(".") && !roots.some((root) => isUnder(path, root));
    const handles = this.#watched.get(event) ?? [];
    return (
      this.#events.stepsAt(event).some(({ callee, manner }) => callee && manner === "direct") ||
      (handles.length > 0 && handles.every(isForeign))
    );
  }

  /** An argument of a call that has some meaning, as people would write it. */
  textAt(event: CallEvent, selectors: Selector[]): string | undefined {
    const [handle] = this.#watched.get(event) ?? [];
    return handle && this.#machine.settings.describe(picked(handle, selectors));
  }

  /** The node that the client of a call, such as a `begin`, talks to in its other calls. Null unless there is just one. */
  nodeOf(event: CallEvent): string | null {
    const clientsAt = (at: CallEvent | undefined): Handle[] => ((at && this.#watched.get(at)) ?? []).flatMap(clientOf);
    this.#byClient ??= groupBy(
      this.#events.outbound.flatMap((call) =>
        clientsAt(this.#events.eventOf(call)).map((client) => ({ client, to: call.to })),
      ),
      ({ client }) => client,
    );
    const reached = clientsAt(event).flatMap((client) => this.#byClient?.get(client) ?? []);
    const [node = null, ...others] = unique(reached.map(({ to }) => to));
    return others.length === 0 ? node : null;
  }

  #seen(sign: Sign, library: Library): Seen[] {
    const { functions } = this.#events;
    const { calls, option, annotation, defines, imports } = sign;
    if (calls) return this.#seenCalls(sign, library);
    if (option) {
      return [...this.#events.all("option"), ...this.#events.all("assign")]
        .filter(({ name, value }) => isNamed(option, name) && (!sign.is || isAmong(written(value), sign.is)))
        .map(({ holder, line, name }) => ({ holder, line, subject: name }));
    }
    if (imports) {
      return uniqueBy(functions, ({ file }) => file).flatMap((holder) =>
        holder.file.imports.flatMap(({ module, line }) =>
          imports.test(module) ? { holder, line, subject: module } : [],
        ),
      );
    }
    return functions.flatMap((holder) => {
      const { name, line, annotations = [] } = holder.definition;
      if (isNamed(defines, name)) return { holder, line, subject: name };
      const found = annotations.find((each) => isNamed(annotation, each.name));
      if (!found) return [];
      const calledIn = sign.without ? ofKind(this.#events.under(this.#events.bodyOf(holder)), "call") : [];
      const isExcepted = [...found.arguments, ...annotations, ...calledIn].some((each) =>
        isNamed(sign.without, each.name ?? ""),
      );
      return isExcepted ? [] : { holder, line: found.line, subject: found.name, annotation: found };
    });
  }

  #seenCalls({ calls, byName, where = [] }: Sign, { roots, signs }: Library): Seen[] {
    const isByName = byName ?? roots.length === 0;
    const isOwn = ({ library, path }: Handle): boolean =>
      isByName || library?.signs === signs || (!library && roots.some((root) => isUnder(path, root)));
    const seen: Seen[] = [];
    for (const [call, handles] of this.#watched) {
      const isCalled =
        handles.some((handle) => isOwn(handle) && isNamed(calls, handle.path)) ||
        (isByName && isNamed(calls, dottedName(call.expression)));
      if (isCalled && where.every((test) => passes(test, handles)))
        seen.push({ holder: call.holder, line: call.line, subject: call.name, call });
    }
    return seen;
  }
}

/** The first object of a library that a handle comes from: the pool, and not the connection taken from it. */
function clientOf(handle: Handle): Handle | [] {
  let client: Handle | undefined;
  for (let link = handle.parent; link; link = link.parent)
    if (link.library && (link.call ?? link.declared)) client = link;
  return client ?? [];
}

function picked(handle: Handle, selectors: Selector[]): Value {
  const links = provenanceOf(handle);
  return select(handle, selectors, links)?.value ?? (mayBeHidden(handle, selectors, links) ? UNKNOWN : ABSENT);
}

/** A constant, or the name of a library's. Undefined when it is decided at run time. */
type Known = Exclude<Expected, RegExp> | undefined;

function known(value: Value): Known {
  if (value.kind === "constant") return value.value;
  return value.kind === "handle" && !value.call && !value.declared && /^[A-Z]/.test(value.name)
    ? value.name
    : undefined;
}

function written(value: Expression | undefined): Known {
  return value?.kind === "literal" ? value.value : (value && lastName(value)) || undefined;
}

function isAmong(value: Known, expected: readonly Expected[]): boolean {
  return expected.some((each) =>
    each instanceof RegExp ? typeof value === "string" && each.test(value) : each === value,
  );
}

function passes({ of, is, not, mayBe }: ArgumentTest, handles: readonly Handle[]): boolean {
  const values = handles
    .map((handle) => picked(handle, of))
    .flatMap((value) => [...optionsOf(value).map(known), ...(value.doubt ? [undefined] : [])]);
  const isCertainly = (expected: Expected[]): boolean =>
    values.length > 0 && values.every((value) => isAmong(value, expected));
  if (mayBe) return values.some((value) => value === undefined || isAmong(value, mayBe));
  return is ? isCertainly(is) : !isCertainly(not ?? []);
}
