import type { Citation } from "@/lib/model/citation";
import { BUDGETS } from "../budgets";
import type { LinkedFunction } from "../ir/linked-program";
import { type FunctionDefinition, type Statement, type TypeName } from "../ir/nodes";
import { protectSince } from "./library-functions";
import type { Activation, Functions, Invocation, Machine, Scope, Step } from "./machine";
import { TOP_LEVEL } from "./program";
import { protectionOf } from "./protection";
import { ABSENT, isAbsent, isVague, optionsOf, UNKNOWN } from "./values";
import type { ArgumentValue, Closure, TypeValue, Value } from "./values";
import { identityOf, isWritable, keyOf } from "./argument-key";
import { completes } from "./branches";
import { takeForwarded } from "./forwarding";
import { Evaluations, couldReachClient, holdsFunction } from "./evaluations";
import { bindParameters } from "./parameters";
import { joinPaths } from "./paths";

const DEEPEST_CALL = BUDGETS.callDepth.limit;

/** Runs the service's own functions, once for each set of arguments that differs in something that matters. */
export class ServiceFunctions implements Functions {
  readonly activations = new Map<LinkedFunction, Evaluations>();
  readonly closures = new Map<LinkedFunction, Closure>();
  readonly escaped = new Set<LinkedFunction>();
  private readonly tooDeep = new Set<LinkedFunction>();
  private depth = 0;
  /** Counts the times that a function which leads outside the process was called. */
  private findings = 0;
  private floor = 0;

  constructor(private readonly machine: Machine) {}

  closure(definition: FunctionDefinition, scope: Scope, owner: TypeValue | null = null, self?: Value): Closure {
    const linked = this.link(definition, scope.activation.function, owner);
    const closure: Closure = {
      kind: "closure",
      function: linked,
      scope,
      self: self ?? (owner ? null : scope.activation.self),
      owner: owner ?? scope.activation.owner,
    };
    if (!owner && !this.closures.has(linked)) this.closures.set(linked, closure);
    return closure;
  }

  hoist(statements: readonly Statement[], scope: Scope): void {
    for (const statement of statements) {
      if (statement.kind === "type") {
        scope.variables.set(statement.name, { value: this.machine.types.define(statement, scope) });
      } else if (statement.kind === "function" && !statement.receiver?.type) {
        scope.variables.set(statement.name, { value: this.closure(statement, scope) });
      }
    }
  }

  newActivation(linked: LinkedFunction, self: Value | null, owner: TypeValue | null): Activation {
    return {
      machine: this.machine,
      function: linked,
      self,
      owner,
      scope: null,
      steps: [],
      callers: [],
      returns: [],
      result: null,
      protections: [],
      speculative: false,
      isWrapper: false,
    };
  }

  invoke(closure: Closure, values: ArgumentValue[], invocation: Invocation, manner: Step["manner"]): Value {
    const callee = this.activate(closure, values, manner === "direct" ? ABSENT : UNKNOWN);
    if (!callee) return UNKNOWN;
    const { returns } = closure.function.definition;
    let returned = resultOf(callee);
    if (returns) returned = this.refined(returned, returns, closure.scope);
    if (callee.protectsArguments)
      protectSince(
        invocation,
        callee.protectsArguments,
        values.map(({ value }) => value),
      );
    const { expression, scope } = invocation;
    const from = scope.activation;
    if (!hasStepTo(callee, manner, invocation)) {
      const step: Step = {
        from,
        expression,
        callee,
        outbound: null,
        manner,
        returned,
        protections: [],
        alternative: undefined,
      };
      from.steps.push(step);
      callee.callers.push(step);
    }
    for (const request of manner === "direct" ? takeForwarded(callee) : [])
      from.steps.push({ ...request, from, expression, protections: [...request.protections] });
    if (callee.speculative && manner === "direct") {
      for (const { value } of values) this.machine.callBack(value, [], invocation);
    }
    return returned;
  }

  enter(closure: Closure, values: ArgumentValue[] = []): Activation | null {
    return this.apart(() => this.activate(closure, values, UNKNOWN));
  }

  resultOf(closure: Closure, values: ArgumentValue[] = []): Value {
    const activation = this.enter(closure, values);
    return activation ? resultOf(activation) : UNKNOWN;
  }

  leadsOut({ callee }: Step): boolean {
    return !callee || this.activations.get(callee.function)?.leadsOut === true;
  }

  reportSpent(): void {
    const { gaps } = this.machine;
    for (const [linked, { leadsOut, lostArguments }] of this.activations) {
      if (lostArguments && leadsOut) gaps.spend("contexts", citationOf(linked));
    }
    for (const linked of this.tooDeep) {
      if (this.activations.get(linked)?.leadsOut) gaps.spend("callDepth", citationOf(linked));
    }
  }

  apart<Result>(work: () => Result): Result {
    const { floor } = this;
    const { ruledOutBy } = this.machine;
    this.machine.ruledOutBy = null;
    if (this.depth < 3 * DEEPEST_CALL) this.floor = this.depth;
    try {
      return work();
    } finally {
      this.floor = floor;
      this.machine.ruledOutBy = ruledOutBy;
    }
  }

  /** A result with what its declared type adds. Of Go's several results, the type is the first one's. */
  private refined(result: Value, type: TypeName, scope: Scope): Value {
    const { types, language } = this.machine;
    if (isVague(result)) return types.refine(result, type, scope);
    if (!language.returnsErrors || !optionsOf(result).some(({ kind }) => kind === "list")) return result;
    const firsts = optionsOf(result).map((option) => (option.kind === "list" ? (option.items[0] ?? UNKNOWN) : option));
    const known = firsts.filter((first) => !isAbsent(first));
    const declared = known.length > 0 && known.every(isVague) ? types.resolve(type, scope) : UNKNOWN;
    if (declared.kind !== "type" || !declared.definition.interface) return result;
    return { kind: "list", items: [types.instanceOf(declared), UNKNOWN] };
  }

  private activate(closure: Closure, values: ArgumentValue[], missing: Value): Activation | null {
    const { function: linked, self } = closure;
    const known = this.activations.get(linked) ?? new Evaluations(linked.definition);
    if (known.leadsOut) this.findings++;
    if (known.running) return known.running;
    const key = this.keyFor(closure, values);
    const shared = known.byArguments.get(key);
    if (shared) return shared;
    if (this.depth - this.floor > DEEPEST_CALL) {
      this.tooDeep.add(linked);
      return null;
    }
    known.wraps ||= linked.parent !== null && this.activations.get(linked.parent)?.wraps === true;
    const isPromising = (): boolean =>
      values.some(({ value }) => couldReachClient(value)) || (self !== null && couldReachClient(self));
    const isSpent = known.isSpent(false) && (known.isSpent(true) || !isPromising());
    known.lostArguments ||= isSpent && values.length > 0;
    if (isSpent && known.general) {
      if (linked.definition.role === "constructor") copyFields(known.general.self, self);
      return known.general;
    }

    const activation = this.newActivation(linked, self, closure.owner);
    activation.speculative = isSpent;
    if (isSpent) known.general = activation;
    else known.byArguments.set(key, activation);
    this.activations.set(linked, known);
    const before = this.found();
    const triggersBefore = this.machine.triggers.length;
    known.running = activation;
    const { depth } = this;
    const { ruledOutBy } = this.machine;
    try {
      this.depth++;
      this.run(activation, closure, isSpent ? [] : values, isSpent ? UNKNOWN : missing);
    } catch (error) {
      activation.returns.push({ value: UNKNOWN, standing: "possible" });
      this.machine.gaps.fail(error, citationOf(linked));
    } finally {
      known.running = null;
      this.depth = depth;
      this.machine.ruledOutBy = ruledOutBy;
    }
    activation.result = joinPaths(activation.returns);
    const leadsOut = this.found() > before;
    known.leadsOut ||= leadsOut;
    known.registers = this.machine.triggers.slice(triggersBefore).some(({ kind }) => kind !== "timer");
    activation.isWrapper =
      activation.result.kind === "closure" &&
      activation.result.function.parent === linked &&
      values.some(({ value }) => holdsFunction(value));
    known.wraps ||= activation.isWrapper;
    known.matters ||= leadsOut || couldReachClient(activation.result);

    return activation;
  }

  found(): number {
    return this.findings + this.machine.outbound.length + this.machine.triggers.length;
  }

  private keyFor({ scope, self }: Closure, values: readonly ArgumentValue[]): string {
    let key = (self ? keyOf(self) : "") + (this.machine.ruledOutBy ? "~" : "");
    if (scope.parent) key += `^${identityOf(scope)}`;
    for (const { name = "", value } of values)
      key += `|${name}${isWritable(value) ? this.machine.nextId() : keyOf(value)}`;
    return key;
  }

  private run(activation: Activation, closure: Closure, values: ArgumentValue[], missing: Value): void {
    const { receiver, body, annotations, returns } = activation.function.definition;
    const scope: Scope = { variables: new Map(), parent: closure.scope, activation };
    activation.scope = scope;
    if (receiver && closure.self) scope.variables.set(receiver.name, { value: closure.self });
    bindParameters(values, missing, scope);
    for (const annotation of [...(annotations ?? []), ...(closure.function.owner?.annotations ?? [])]) {
      const handle = this.machine.annotation(annotation, closure.scope);
      if (handle.policy) activation.protections.push(protectionOf(handle, this.machine));
    }
    if (closure.self?.kind === "object") this.machine.ruledOutBy ??= closure.self.ruledOutBy;
    this.machine.execute(body ?? [], scope);
    if (activation.returns.length > 0 && !returns && completes(body ?? []))
      activation.returns.push({ value: ABSENT, standing: scope.standing ?? "possible" });
  }

  private link(definition: FunctionDefinition, parent: LinkedFunction, owner: TypeValue | null): LinkedFunction {
    const { functions } = this.machine.modules.program;
    let linked = functions.get(definition);
    if (!linked) {
      const holder = parent.name === TOP_LEVEL ? null : parent;
      const ownName = owner ? `${owner.definition.name}.${definition.name}` : definition.name;
      const name = ownName || (holder?.name ?? "(anonymous)");
      linked = { name, file: parent.file, definition, owner: owner?.definition ?? null, parent: holder };
      functions.set(definition, linked);
    }
    return linked;
  }
}

/** Several possible receivers of one call often share an evaluation, and one step to it says all. */
function hasStepTo(callee: Activation, manner: Step["manner"], { scope, expression, firstStep }: Invocation): boolean {
  const { steps } = scope.activation;
  for (let position = steps.length - 1; position >= firstStep; position--) {
    const step = steps[position];
    if (step?.expression !== expression) return false;
    if (step.callee === callee && step.manner === manner) return true;
  }
  return false;
}

/** A function that is still running is calling itself, and has given only some of its results. */
function resultOf({ result, returns }: Activation): Value {
  return result ?? joinPaths(returns);
}

/** An object whose constructor is not evaluated again still holds what that builds, such as a client. */
function copyFields(built: Value | null, object: Value | null): void {
  if (built?.kind !== "object" || object?.kind !== "object") return;
  for (const [name, field] of built.fields) if (!object.fields.has(name)) object.fields.set(name, field);
  object.base ??= built.base;
}

function citationOf({ file, definition }: LinkedFunction): Citation {
  return { file: file.path, line: definition.line };
}
