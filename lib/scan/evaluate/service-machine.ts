import type { Citation } from "@/lib/model/citation";
import type { Identity, Signal } from "@/lib/model/operations";
import type { Trait } from "@/lib/model/trait";
import { GapLedger } from "../gaps";
import { dotted } from "../ir/build";
import type { Annotation, Expression, FileIr, Slot, Statement } from "../ir/nodes";
import type { Language } from "../languages/language";
import type { Projects } from "../projects";
import type { SourceTree } from "../sources/source-tree";
import type { Facts } from "./facts";
import type { Hooks, LibraryFunction } from "./framework";
import { cite } from "./machine";
import type { ConfiguredCall, Invocation, Machine, Scope, Step, Trigger } from "./machine";
import type { Program } from "./program";
import type { Protos } from "./protos";
import { Settings } from "./settings";
import type { ServiceTopology } from "../deployments/topology";
import { UNKNOWN, mapOptions } from "./values";
import type { Closure, Handle, ObjectValue, TypeValue, Value } from "./values";
import { apply, evaluateArguments } from "./calls";
import { evaluate } from "./expressions";
import { ServiceFunctions } from "./functions";
import { Handles } from "./handles";
import { readMember } from "./members";
import { ServiceModules } from "./modules";
import { execute } from "./statements";
import { ServiceTypes } from "./types";
import { assign, lookup } from "./variables";
import { isUnder } from "./ecosystem";
import { LibraryUses } from "./events/library-uses";
import { packagesUsedBy } from "./packages";

export interface Surroundings {
  tree: SourceTree;
  topology: ServiceTopology;
  deployedNodes: Machine["deployedNodes"];
  protos: Protos;
  projects: Projects;
}

/** Joins the parts of the evaluator, which reach each other only through it. */
export class ServiceMachine implements Machine {
  readonly language: Language;
  readonly tree: SourceTree;
  readonly topology: ServiceTopology;
  readonly deployedNodes: Machine["deployedNodes"];
  readonly protos: Protos;
  readonly projects: Projects;
  readonly settings: Settings;
  readonly modules: ServiceModules;
  readonly handles: Handles;
  readonly types = new ServiceTypes(this);
  readonly functions = new ServiceFunctions(this);
  readonly hooks: readonly Hooks[];
  readonly callHooks: Machine["callHooks"];
  readonly ownCallHooks: Machine["ownCallHooks"];
  readonly calledHooks: Machine["calledHooks"];
  readonly triggers: Trigger[] = [];
  readonly outbound: Step[] = [];
  readonly configuredCalls: ConfiguredCall[] = [];
  readonly signals: Signal[] = [];
  readonly identities: Identity[] = [];
  readonly traits: Trait[] = [];
  readonly gaps: GapLedger;
  readonly served: string[] = [];
  readonly libraryUses: LibraryUses;
  started = false;
  line = 1;
  ruledOutBy: Citation | null = null;
  private lastId = 0;
  private readonly facts: { [Kind in keyof Facts]: Facts[Kind][] } = {
    trigger: this.triggers,
    callback: [],
    call: this.configuredCalls,
    signal: this.signals,
    identity: this.identities,
    trait: this.traits,
    served: this.served,
    deadline: [],
  };
  private readonly injectHooks: readonly NonNullable<Hooks["inject"]>[];
  private readonly libraryFunctions: Map<string, LibraryFunction>;
  private readonly annotations = new Map<Annotation, Handle>();
  private readonly initialising = new Set<Slot>();
  private packages: string[] | null = null;
  private extensions: Map<string, Closure> | null = null;

  constructor(
    readonly service: string,
    readonly files: readonly FileIr[],
    program: Program,
    surroundings: Surroundings,
  ) {
    const { clients, policies, frameworks } = program.ecosystem;
    [this.language] = program.languages;
    ({
      tree: this.tree,
      topology: this.topology,
      protos: this.protos,
      projects: this.projects,
      deployedNodes: this.deployedNodes,
    } = surroundings);
    this.gaps = new GapLedger(service);
    this.settings = new Settings(this);
    this.modules = new ServiceModules(this, program);
    this.handles = new Handles(this, clients, policies);
    this.libraryUses = new LibraryUses(program.ecosystem);
    this.hooks = frameworks
      .filter(({ packages }) => !packages || this.uses(packages))
      .map((framework) => framework(this));
    this.callHooks = this.hooks.flatMap(({ call }) => call ?? []);
    this.ownCallHooks = this.hooks.flatMap(({ callOwn }) => callOwn ?? []);
    this.calledHooks = this.hooks.flatMap(({ called }) => called ?? []);
    this.injectHooks = this.hooks.flatMap(({ inject }) => inject ?? []);
    this.libraryFunctions = new Map(
      this.hooks.toReversed().flatMap(({ functions }) => Object.entries(functions ?? {})),
    );
  }

  emit<Kind extends keyof Facts>(kind: Kind, fact: Facts[Kind]): void {
    const facts = this.facts[kind];
    if (typeof fact !== "string" || !facts.includes(fact)) facts.push(fact);
  }

  emitted<Kind extends keyof Facts>(kind: Kind): readonly Facts[Kind][] {
    return this.facts[kind];
  }

  ruledOut(condition: Citation, work: () => Value): Value {
    const { ruledOutBy } = this;
    this.ruledOutBy ??= condition;
    const value = work();
    this.ruledOutBy = ruledOutBy;
    return value;
  }

  evaluate(expression: Expression, scope: Scope): Value {
    return evaluate(expression, scope);
  }

  execute(statements: readonly Statement[], scope: Scope): Value {
    const { line, ruledOutBy } = this;
    const value = execute(statements, scope);
    this.line = line;
    this.ruledOutBy = ruledOutBy;
    return value;
  }

  assign(target: Expression, value: Value, scope: Scope, declares: boolean): void {
    assign(target, value, scope, declares);
  }

  lookup(name: string, scope: Scope): Value {
    return lookup(name, scope);
  }

  member(object: Value, name: string, scope: Scope, line?: number): Value {
    return readMember(object, name, scope, line);
  }

  apply(invocation: Invocation): Value {
    return apply(invocation);
  }

  callBack(
    callee: Value,
    values: readonly Value[],
    invocation: Invocation,
    manner: Step["manner"] = "callback",
  ): Value {
    const given = values.map((value) => ({ value }));
    return mapOptions(callee, (option) => {
      if (option.kind === "native") return option.run({ ...invocation, arguments: given });
      return option.kind === "closure" ? this.functions.invoke(option, given, invocation, manner) : UNKNOWN;
    });
  }

  inject(slot: Slot, scope: Scope, owner: TypeValue | null): Value {
    for (const inject of this.injectHooks) {
      const value = inject(slot, scope, owner);
      if (value) return value;
    }
    const initial = this.initialValueOf(slot, scope);
    // A default is only one of the values that an unseen caller may give.
    const value = initial.kind === "constant" && typeof initial.value !== "string" ? UNKNOWN : initial;
    if (value.kind === "object" && value.fields.size === 0) value.open = true;
    return slot.type ? this.types.refine(value, slot.type, scope) : value;
  }

  /** An initialiser may name its own field, as C#'s `Color Color = Color.Red` does. */
  private initialValueOf(slot: Slot, scope: Scope): Value {
    if (!slot.value || this.initialising.has(slot)) return UNKNOWN;
    this.initialising.add(slot);
    try {
      return evaluate(slot.value, scope);
    } finally {
      this.initialising.delete(slot);
    }
  }

  annotation(annotation: Annotation, scope: Scope): Handle {
    let handle = this.annotations.get(annotation);
    if (!handle) {
      const named = evaluate(dotted(annotation.name), scope);
      const callee = named.kind === "handle" ? named : this.handles.root(annotation.name);
      handle = this.handles.call(callee, evaluateArguments(annotation.arguments, scope), cite(scope, annotation.line));
      this.annotations.set(annotation, handle);
    }
    return handle;
  }

  libraryFunction(path: string): LibraryFunction | undefined {
    return this.libraryFunctions.get(path);
  }

  extension(name: string): Closure | undefined {
    if (!this.language.implicitThis) return undefined;
    if (!this.extensions) {
      const methods = this.types.all().flatMap((type) => this.types.methodsOf(type, type));
      const candidates = [...methods, ...this.functions.closures.values()];
      const extensions = candidates.filter((closure) => closure.function.definition.role === "extension");
      this.extensions = new Map(extensions.map((closure) => [closure.function.definition.name, closure]));
    }
    return this.extensions.get(name);
  }

  newObject(type: TypeValue | null): ObjectValue {
    return {
      kind: "object",
      id: this.nextId(),
      type,
      fields: new Map(),
      open: false,
      ruledOutBy: this.ruledOutBy,
      base: undefined,
      written: undefined,
    };
  }

  nodeBehind(url: string): string | null {
    return this.hooks.map((hooks) => hooks.nodeBehind?.(url)).find(Boolean) ?? null;
  }

  uses(packages: readonly string[]): boolean {
    this.packages ??= packagesUsedBy(this);
    // An import of a namespace brings in the classes under it.
    return this.packages.some((used) => packages.some((root) => isUnder(used, root) || root.startsWith(`${used}.`)));
  }

  nextId(): number {
    return ++this.lastId;
  }
}
