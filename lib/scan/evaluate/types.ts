import type { Citation } from "@/lib/model/citation";
import { remembered } from "@/lib/model/collections";
import { BUDGETS } from "../budgets";
import { NOTHING, dotted } from "../ir/build";
import type { Expression, FileIr, FunctionDefinition, TypeDefinition, TypeName } from "../ir/nodes";
import { refinedByType, valueOfType } from "./declared-types";
import type { Hooks } from "./framework";
import { Implementations } from "./implementations";
import type { Invocation, Machine, Scope, Types } from "./machine";
import { MethodTables, closestOverload } from "./method-tables";
import { UNKNOWN, isVague, union } from "./values";
import type { Closure, ObjectValue, TypeValue, Value } from "./values";
import { localVariable } from "./variables";

const PRIMITIVE = /^(?:[sS]tring|str|number|bool(?:ean)?|u?int\d*|long|float\d*|double|byte|error|any|object|void)$/;

type Field = NonNullable<ReturnType<Types["field"]>>;

/** The service's own types: their methods, bases, implementations and instances. */
export class ServiceTypes implements Types {
  private readonly defined = new Map<TypeDefinition, TypeValue>();
  private readonly bases = new Map<TypeValue, Value[]>();
  private readonly lineages = new Map<TypeValue, TypeValue[]>();
  private readonly fieldTables = new Map<TypeValue, Map<string, Field>>();
  /** While bases are being resolved, a lineage may be incomplete. */
  private resolving = 0;
  private readonly expressions = new Map<string, Expression>();
  private readonly resolved = new Map<FileIr, Map<string, Value>>();
  /** The types that were not followed in full, and the budget that stopped it. */
  private readonly cut = new Map<TypeValue, "instances" | "implementations">();
  private readonly overflowing = new Set<TypeValue>();
  private judge: Pick<Hooks, "rulesOut"> | undefined;
  private everyType: TypeValue[] | null = null;
  private readonly methods: MethodTables;
  private readonly implementations: Implementations;

  constructor(private readonly machine: Machine) {
    this.methods = new MethodTables(machine);
    this.implementations = new Implementations(machine, this.methods);
  }

  define(definition: TypeDefinition, scope: Scope): TypeValue {
    const { file } = scope.activation.function;
    const id = this.machine.nextId();
    const type: TypeValue = { kind: "type", id, definition, file, scope, statics: new Map(), instances: [] };
    if (!this.defined.has(definition)) this.defined.set(definition, type);
    return type;
  }

  all(): readonly TypeValue[] {
    this.everyType ??= this.machine.modules.reachable().flatMap((file) => {
      const definitions = file.body.filter((statement) => statement.kind === "type");
      if (definitions.length > 0) this.machine.modules.scopeOf(file);
      return definitions.flatMap((definition) => this.defined.get(definition) ?? []);
    });
    return this.everyType;
  }

  resolve({ name, qualified }: TypeName, scope: Scope): Value {
    // The source's own types are found by their simple names, so only a library's namespace counts.
    const root = qualified && this.machine.handles.root(qualified);
    if (root && (root.library ?? root.policy)) return root;
    const expression = remembered(this.expressions, name, () => (PRIMITIVE.test(name) ? NOTHING : dotted(name)));
    if (expression === NOTHING) return UNKNOWN;
    const namesake = localVariable(rootName(expression), scope);
    // In `var config config.App`, the type is not looked for in the variable.
    if (namesake?.variable.type && namesake.home.parent) return this.resolve({ name }, namesake.home.parent);
    if (namesake || !this.machine.language.implicitThis) return this.machine.evaluate(expression, scope);
    // A property often has the name of its type, and must not be taken for it, so the file alone decides.
    const { file } = scope.activation.function;
    const known = remembered(this.resolved, file, () => new Map());
    const type = known.get(name) ?? this.machine.evaluate(expression, this.machine.modules.scopeOf(file));
    if (type.kind === "type" || type.kind === "handle") known.set(name, type);
    return type;
  }

  basesOf(type: TypeValue): readonly Value[] {
    let bases = this.bases.get(type);
    if (!bases) {
      this.bases.set(type, []);
      this.resolving++;
      bases = type.definition.bases.map((base) => this.resolve(base, type.scope));
      bases = bases.filter((base) => base.kind !== "type" || !this.lineage(base).includes(type));
      this.resolving--;
      this.bases.set(type, bases);
    }
    return bases;
  }

  lineage(type: TypeValue): TypeValue[] {
    const cached = this.lineages.get(type);
    if (cached) return cached;
    const found = new Set([type]);
    for (const known of found) for (const base of this.basesOf(known)) if (base.kind === "type") found.add(base);
    if (this.resolving === 0) this.lineages.set(type, [...found]);
    return [...found];
  }

  field(type: TypeValue, name: string): Field | undefined {
    let table = this.fieldTables.get(type);
    if (!table) {
      const fields = this.lineage(type).flatMap((owner) => owner.definition.fields.map((slot) => ({ slot, owner })));
      table = new Map(fields.reverse().map((field) => [field.slot.name, field]));
      if (this.resolving === 0) this.fieldTables.set(type, table);
    }
    return table.get(name);
  }

  methodsOf(type: TypeValue, self?: Value, isWanted?: (definition: FunctionDefinition) => boolean): Closure[] {
    const closures: Closure[] = [];
    for (const overloads of this.methods.of(type).values()) {
      for (const { definition, scope } of overloads) {
        if (!isWanted || isWanted(definition))
          closures.push(this.machine.functions.closure(definition, scope, type, self));
      }
    }
    return closures;
  }

  method(type: TypeValue, name: string, self: Value, argumentCount?: number): Closure | undefined {
    let abstract: Closure | undefined;
    for (const owner of this.lineage(type)) {
      const overloads = this.methods.of(owner).get(name);
      const method = overloads && closestOverload(overloads, argumentCount);
      if (!method) continue;
      const closure = this.machine.functions.closure(method.definition, method.scope, owner, self);
      if (method.definition.body) return closure;
      abstract ??= closure;
    }
    return abstract;
  }

  initialize(object: ObjectValue, type: TypeValue, invocation: Invocation | null): void {
    for (const owner of this.lineage(type)) {
      const methods = owner.definition.methods.filter(({ role }) => role === "constructor");
      const overloads = methods.map((definition) => ({ definition, scope: owner.scope }));
      const method = closestOverload(overloads, invocation?.arguments.length ?? Infinity);
      if (!method) continue;
      const closure = this.machine.functions.closure(method.definition, owner.scope, owner, object);
      if (invocation) this.machine.functions.invoke(closure, invocation.arguments, invocation, "direct");
      else this.machine.functions.enter(closure);
      return;
    }
    const base = this.libraryBase(type);
    if (invocation && base) object.base = this.machine.apply({ ...invocation, callee: base });
  }

  unmetCondition(type: TypeValue): Citation | null | undefined {
    return (this.judge ??= this.machine.hooks.find(({ rulesOut }) => rulesOut) ?? {}).rulesOut?.(type);
  }

  allocate(type: TypeValue): ObjectValue {
    const object = this.machine.newObject(type);
    object.ruledOutBy ??= this.unmetCondition(type) ?? null;
    if (type.instances.length < BUDGETS.instances.limit) type.instances.push(object);
    else this.overflowing.add(type);
    return object;
  }

  construct(type: TypeValue, invocation: Invocation | null): ObjectValue {
    const object = this.allocate(type);
    object.open = invocation === null;
    // A container's object serves everyone, whichever code first asked for it.
    const unmet = object.open ? this.unmetCondition(type) : undefined;
    if (unmet !== undefined) object.ruledOutBy = unmet;
    this.initialize(object, type, invocation);
    for (const hooks of this.machine.hooks) hooks.constructed?.(object, invocation);
    return object;
  }

  libraryBase(type: TypeValue): Value | undefined {
    const bases = this.lineage(type).flatMap((owner) => this.basesOf(owner).filter((base) => base.kind === "handle"));
    return bases.find(({ library }) => library) ?? bases[0];
  }

  instanceOf(type: TypeValue): Value {
    const implementations = this.implementationsOf(type);
    const candidates =
      type.definition.interface && implementations.length > 0 ? implementations : [type, ...implementations];
    const made = candidates.flatMap(({ instances }) => instances);
    for (const candidate of candidates) if (this.overflowing.has(candidate)) this.cut.set(candidate, "instances");
    if (made.length > 0) return union(made);
    const concrete = candidates.filter((candidate) => this.implementationsOf(candidate).length === 0);
    const { limit } = BUDGETS.implementations;
    for (const unfollowed of concrete.slice(limit)) this.cut.set(unfollowed, "implementations");
    return union(
      (concrete.length > 0 ? concrete : [type])
        .slice(0, limit)
        .map((candidate) => candidate.instances[0] ?? this.construct(candidate, null)),
    );
  }

  reportSpent(): void {
    const { functions, gaps } = this.machine;
    for (const [type, budget] of this.cut) {
      if (this.methodsOf(type).some((method) => functions.activations.get(method.function)?.leadsOut))
        gaps.spend(budget, { file: type.file.path, line: type.definition.line });
    }
  }

  valueOf(typeName: TypeName, scope: Scope): Value {
    return valueOfType(typeName, scope);
  }

  refine(value: Value, typeName: TypeName, scope: Scope): Value {
    return isVague(value) ? refinedByType(value, typeName, scope) : value;
  }

  implementationsOf(type: TypeValue): readonly TypeValue[] {
    return this.implementations.of(type);
  }
}

function rootName(expression: Expression): string {
  return expression.kind === "member" ? rootName(expression.object) : expression.kind === "name" ? expression.name : "";
}
