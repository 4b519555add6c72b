import type { Citation } from "@/lib/model/citation";
import type { Identity, Signal } from "@/lib/model/operations";
import type { Trait } from "@/lib/model/trait";
import type { LinkedFunction } from "../ir/linked-program";
import type { FileIr, Slot, Statement, TypeDefinition } from "../ir/nodes";
import type { Analysis } from "./analysis";
import type { Activation, Closure, Invocation, Scope, Step, TypeValue, Value, Variable } from "./domain";
import type { LibraryUses } from "./events/library-uses";
import type { ConfiguredCall, Trigger } from "./facts";
import type { Hooks } from "./framework";
import type { Program } from "./program";
import type { FunctionQueries, ModuleQueries, TypeQueries } from "./queries";

export type { Activation, Invocation, Outbound, Scope, Step, Variable } from "./domain";
export type { ConfiguredCall, Trigger } from "./facts";

// Declared here, so that values and scopes can be described without the machine that works on them.
declare module "./domain" {
  interface Activation {
    machine: Machine;
  }
}

export interface Functions extends FunctionQueries {
  /** Defines the functions and types among statements, which can be used above where they are written. */
  hoist(statements: readonly Statement[], scope: Scope): void;
  newActivation(linked: LinkedFunction, self: Value | null, owner: TypeValue | null): Activation;
  /** Whether a step leaves the process, or calls a function that has been seen to. */
  leadsOut(step: Step): boolean;
  /** Runs work that is no part of the calls in progress, so that their depth does not cut it short. */
  apart<Result>(work: () => Result): Result;
  /** Records the functions that were cut short, now that it is known which of them lead out of the process. */
  reportSpent(): void;
}

export interface Types extends TypeQueries {
  define(definition: TypeDefinition, scope: Scope): TypeValue;
  /** The field of this name that a type or the nearest of its bases declares. */
  field(type: TypeValue, name: string): { slot: Slot; owner: TypeValue } | undefined;
  /** Records the types that were cut short, now that it is known which of them lead out of the process. */
  reportSpent(): void;
}

export interface Modules extends ModuleQueries {
  readonly program: Program;
  loadedScopes(): Scope[];
  /** A top-level name as the code of `file` sees it. */
  variable(name: string, file: FileIr): Variable;
  /** A top-level variable that an assignment in `file` would change. */
  assignable(name: string, file: FileIr): Variable | undefined;
  /** What a module exports as a whole. That may be another module, unless they lead in a circle. */
  wholeOf(module: Extract<Value, { kind: "module" }>): Value | undefined;
}

/** The evaluation of one service's code in one family of languages, with the state that only the evaluator changes. */
export interface Machine extends Analysis {
  readonly functions: Functions;
  readonly types: Types;
  readonly modules: Modules;
  readonly hooks: readonly Hooks[];
  /** The hooks that every call passes, listed once. */
  readonly callHooks: readonly NonNullable<Hooks["call"]>[];
  readonly ownCallHooks: readonly NonNullable<Hooks["callOwn"]>[];
  readonly calledHooks: readonly NonNullable<Hooks["called"]>[];
  readonly triggers: Trigger[];
  readonly outbound: Step[];
  readonly configuredCalls: ConfiguredCall[];
  readonly signals: Signal[];
  readonly identities: Identity[];
  readonly traits: Trait[];
  readonly served: string[];
  /** False until the top levels and main functions have been evaluated. */
  started: boolean;
  /** The line being evaluated, for expressions that carry none. */
  line: number;
  ruledOutBy: Citation | null;
  readonly libraryUses: LibraryUses;

  /** Gives the value of the last statement. */
  execute(statements: readonly Statement[], scope: Scope): Value;
  lookup(name: string, scope: Scope): Value;
  libraryFunction(path: string): ((invocation: Invocation) => Value | undefined) | undefined;
  /** The service's own extension method of this name, whose first parameter is its receiver. */
  extension(name: string): Closure | undefined;
  /** Whether the service depends on, or imports, one of the packages or a part of it. */
  uses(packages: readonly string[]): boolean;
  nextId(): number;
}

export function cite(scope: Scope, line: number): Citation {
  return { file: scope.activation.function.file.path, line };
}
