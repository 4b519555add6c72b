import type { Call, EntryPoint } from "@/lib/model/call";
import { compareText, groupBy, remembered, unique } from "@/lib/model/collections";
import type { LinkedFunction } from "../../ir/linked-program";
import type { CallExpression, FunctionDefinition, TypeDefinition } from "../../ir/nodes";
import type { Language } from "../../languages/language";
import type { ClientLibrary } from "../library";
import type { Activation, Step } from "../machine";
import { eventsIn, ofKind, type Body, type CallEvent, type Event, type EventOf, type Place, type Span } from "./event";
import { recordBody } from "./record";

/** What linking has made of a service's evaluations. */
export interface Linked {
  /** The evaluations that can really happen. */
  activations: ReadonlySet<Activation>;
  callersOf(activation: Activation): readonly Step[];
  /** The steps of an evaluation that are, or lead to, outbound calls. */
  stepsOut(activation: Activation): readonly Step[];
  callsAt(step: Step): readonly Call[];
  /** Each outbound call, with a step that makes it. */
  calls: ReadonlyMap<Call, Step | undefined>;
  handlers: ReadonlyMap<EntryPoint, readonly LinkedFunction[]>;
}

const PROGRAM_START = /^\(top level\)$|(^|\.)[Mm]ain$/;

/** What one service does: each function's events, joined by the steps that the evaluator took between them. */
export class ServiceEvents {
  /** Every function and closure that the service runs or holds, by file and line. */
  readonly functions: readonly LinkedFunction[];
  readonly types: readonly TypeDefinition[];
  readonly outbound: readonly Call[];
  readonly entryPoints: readonly EntryPoint[];
  readonly #linked: Linked;
  readonly #activations: Map<LinkedFunction, Activation[]>;
  readonly #steps: Map<CallExpression, Step[]>;
  readonly #handled: Map<LinkedFunction, { entry: EntryPoint }[]>;
  readonly #bodies = new Map<FunctionDefinition, Body>();
  readonly #byKind: Map<Event["kind"], Event[]>;
  readonly #byExpression: Map<CallExpression, CallEvent>;
  readonly #through = new Map<CallEvent, Call[]>();

  constructor(
    readonly language: Language,
    linked: Linked,
  ) {
    const activations = [...linked.activations];
    this.#linked = linked;
    this.#activations = groupBy(activations, (activation) => activation.function);
    this.#steps = groupBy(
      activations.flatMap(({ steps }) => steps),
      ({ expression }) => expression,
    );
    this.#handled = groupBy(
      [...linked.handlers].flatMap(([entry, handlers]) => handlers.map((handler) => ({ entry, handler }))),
      ({ handler }) => handler,
    );
    this.functions = [...this.#activations.keys()].sort(
      (left, right) => compareText(left.file.path, right.file.path) || left.definition.line - right.definition.line,
    );
    this.types = unique(this.functions.map(({ file }) => file)).flatMap(({ body }) =>
      body.filter((statement) => statement.kind === "type"),
    );
    this.outbound = [...linked.calls.keys()];
    this.entryPoints = [...linked.handlers.keys()];
    this.#byKind = groupBy(
      this.functions.flatMap((holder) => this.bodyOf(holder).log),
      ({ kind }) => kind,
    );
    this.#byExpression = new Map(this.all("call").map((event) => [event.expression, event]));
  }

  all<Kind extends Event["kind"]>(kind: Kind): readonly EventOf<Kind>[] {
    return (this.#byKind.get(kind) ?? []) as EventOf<Kind>[];
  }

  bodyOf(holder: LinkedFunction): Body {
    return remembered(this.#bodies, holder.definition, () => recordBody(holder, this.language));
  }

  /** The types that a method's own type extends or implements. */
  basesOf(method: LinkedFunction): TypeDefinition[] {
    const [activation] = this.#activations.get(method) ?? [];
    const lineage = activation?.owner ? activation.machine.types.lineage(activation.owner) : [];
    return lineage.slice(1).map(({ definition }) => definition);
  }

  /** The bodies of the closures that are written in a span. */
  closuresIn(span: Span): Body[] {
    return ofKind(eventsIn(span), "closure").flatMap(({ definition }) => this.#bodies.get(definition) ?? []);
  }

  /** A span's events, and those of the closures that are written in it. */
  under(span: Span): Event[] {
    return [...eventsIn(span), ...this.closuresIn(span).flatMap((body) => this.under(body))];
  }

  eventAt(expression: CallExpression | undefined): CallEvent | undefined {
    return expression && this.#byExpression.get(expression);
  }

  /** Where an outbound call is written. */
  eventOf(call: Call): CallEvent | undefined {
    return this.eventAt(this.#linked.calls.get(call)?.expression);
  }

  libraryOf(call: Call): ClientLibrary | null {
    return this.#linked.calls.get(call)?.outbound?.handle.library ?? null;
  }

  /** Whether a call's library is a client of a store, as opposed to a service or a broker. */
  isToStore(call: Call): boolean {
    return this.libraryOf(call)?.target?.kind === "datastore";
  }

  /** What each evaluation did at a call. */
  stepsAt({ expression }: CallEvent): readonly Step[] {
    return this.#steps.get(expression) ?? [];
  }

  /** The service's own functions that a call runs, closures that it passes to a library included. */
  calleesOf(event: CallEvent): LinkedFunction[] {
    return unique(this.stepsAt(event).flatMap(({ callee }) => callee?.function ?? []));
  }

  callersOf(callee: LinkedFunction): CallEvent[] {
    const steps = (this.#activations.get(callee) ?? []).flatMap((activation) => this.#linked.callersOf(activation));
    return unique(steps.flatMap(({ expression }) => this.eventAt(expression) ?? []));
  }

  /** The outbound calls that some events are, or lead to through the service's own functions. */
  outboundFrom(events: readonly Event[]): Call[] {
    const follow = (event: CallEvent): Call[] => {
      const calls = new Set<Call>();
      const callees = new Set<Activation>();
      const take = (steps: readonly Step[]): void => {
        for (const step of steps) {
          if (step.callee) callees.add(step.callee);
          else for (const call of this.#linked.callsAt(step)) calls.add(call);
        }
      };
      take(this.stepsAt(event));
      for (const callee of callees) take(this.#linked.stepsOut(callee));
      return [...calls];
    };
    return unique(ofKind(events, "call").flatMap((event) => remembered(this.#through, event, () => follow(event))));
  }

  outboundUnder(span: Span): Call[] {
    return this.outboundFrom(this.under(span));
  }

  reachedBy(entry: EntryPoint): Call[] {
    const ids = new Set(entry.reaches.map(({ call }) => call));
    return this.outbound.filter(({ id }) => ids.has(id));
  }

  handlersOf(entry: EntryPoint): readonly LinkedFunction[] {
    return this.#linked.handlers.get(entry) ?? [];
  }

  entriesRunning(place: Place): EntryPoint[] {
    return this.#climbFrom(place).entries;
  }

  /** Whether the program's own start leads to a line, and no request, message or timer does. */
  runsOnlyAtStart(place: Place): boolean {
    const { entries, climbed } = this.#climbFrom(place);
    const isStarted = entries.length > 0 || [...climbed].some((each) => PROGRAM_START.test(each.function.name));
    return isStarted && entries.every(({ kind }) => kind === "startup");
  }

  /** It climbs evaluations and not functions, so a shared helper leads back only to the caller that it ran for. */
  #climbFrom({ holder, line: firstLine }: Place): { entries: EntryPoint[]; climbed: Set<Activation> } {
    const entries = new Set<EntryPoint>();
    const climbed = new Set<Activation>();
    const places = (this.#activations.get(holder) ?? []).map((from) => ({ from, line: firstLine }));
    for (const { from, line } of places) {
      const handled = this.#entriesHandledAt(from.function, line);
      for (const entry of handled) entries.add(entry);
      // The code that registers a handler does not run it.
      if (handled.some(({ kind }) => kind !== "startup") || climbed.has(from)) continue;
      climbed.add(from);
      for (const step of this.#linked.callersOf(from)) places.push({ from: step.from, line: step.expression.line });
    }
    return { entries: [...entries], climbed };
  }

  /** An entry point that begins inside its handler, at a test of the request or at a loop, owns the lines below. */
  #entriesHandledAt(holder: LinkedFunction, line: number): EntryPoint[] {
    const entries = this.#handled.get(holder)?.map(({ entry }) => entry);
    if (!entries) return [];
    const { definition, file } = holder;
    const firstLine = definition.body?.[0]?.line ?? definition.line;
    const inner = entries.filter(
      ({ kind, citation }) =>
        kind !== "startup" &&
        citation.file === file.path &&
        citation.line >= firstLine &&
        citation.line <= definition.endLine,
    );
    const nearest = Math.max(...inner.map(({ citation }) => citation.line).filter((start) => start <= line));
    const owners = inner.filter(({ citation }) => citation.line === nearest);
    return owners.length > 0 ? owners : entries.filter((entry) => !inner.includes(entry) || entry.kind === "route");
  }
}
