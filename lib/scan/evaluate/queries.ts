// What a framework may ask of a service's functions, types and modules. `Machine` adds what only the evaluator does.
import type { Citation } from "@/lib/model/citation";
import type { LinkedFunction } from "../ir/linked-program";
import type { FileIr, FunctionDefinition, TypeName } from "../ir/nodes";
import type { Activation, ArgumentValue, Closure, Invocation, ObjectValue, Scope, Step } from "./domain";
import type { TypeValue, Value, Variable } from "./domain";
import type { Evaluations } from "./evaluations";

export interface FunctionQueries {
  readonly activations: ReadonlyMap<LinkedFunction, Evaluations>;
  /** The first closure made of each function, so that those which nothing calls can still be evaluated. */
  readonly closures: ReadonlyMap<LinkedFunction, Closure>;
  /** Functions that were handed to a library, which may call them. */
  readonly escaped: Set<LinkedFunction>;
  closure(definition: FunctionDefinition, scope: Scope, owner?: TypeValue | null, self?: Value): Closure;
  /** Calls a function from a call in the source, and records the step. */
  invoke(closure: Closure, values: ArgumentValue[], invocation: Invocation, manner: Step["manner"]): Value;
  /** Evaluates a function that the runtime or a framework calls. Parameters without an argument are injected. */
  enter(closure: Closure, values?: ArgumentValue[]): Activation | null;
  /** What a function returns when a framework calls it, such as a factory for dependency injection. */
  resultOf(closure: Closure, values?: ArgumentValue[]): Value;
  /** Grows whenever evaluation meets an outbound call or an entry point. */
  found(): number;
}

export interface TypeQueries {
  /** Every top-level type of the service and of the shared code that it imports. */
  all(): readonly TypeValue[];
  /** What a type's name means: one of the service's types, or a library's. */
  resolve(name: TypeName, scope: Scope): Value;
  basesOf(type: TypeValue): readonly Value[];
  /** A type, then its bases and theirs. */
  lineage(type: TypeValue): TypeValue[];
  libraryBase(type: TypeValue): Value | undefined;
  implementationsOf(type: TypeValue): readonly TypeValue[];
  /** The methods that a type itself declares, bound to `self`. */
  methodsOf(type: TypeValue, self?: Value, isWanted?: (definition: FunctionDefinition) => boolean): Closure[];
  /** Looks through the bases too. Among overloads, it takes the one that fits the number of arguments. */
  method(type: TypeValue, name: string, self: Value, argumentCount?: number): Closure | undefined;
  /** The condition that keeps the deployment from making a type. Undefined where no container has conditions. */
  unmetCondition(type: TypeValue): Citation | null | undefined;
  allocate(type: TypeValue): ObjectValue;
  /** Runs a constructor on an object. Without an invocation its parameters are injected. */
  initialize(object: ObjectValue, type: TypeValue, invocation: Invocation | null): void;
  construct(type: TypeValue, invocation: Invocation | null): ObjectValue;
  /** The instances that code was seen to make, or else one built as dependency injection would build it. */
  instanceOf(type: TypeValue): Value;
  /** A value of a declared type. */
  valueOf(typeName: TypeName, scope: Scope): Value;
  /** Keeps a value unless its declared type tells more. */
  refine(value: Value, typeName: TypeName, scope: Scope): Value;
}

export interface ModuleQueries {
  readonly program: ProgramQueries;
  owns(file: FileIr): boolean;
  /** The service's files, those that its container loads, and all that they import. */
  reachable(): readonly FileIr[];
  /** A file's top-level scope, with its functions and types defined but nothing run. */
  scopeOf(file: FileIr): Scope;
  /** Evaluates a file's top level, once. */
  run(file: FileIr): void;
  import(specifier: string, importer: FileIr): Value;
  exported(name: string, files: readonly FileIr[]): Variable | undefined;
}

export interface ProgramQueries {
  /** The files of every service in this family of languages. */
  readonly files: readonly FileIr[];
  resolve(specifier: string, importer: FileIr): readonly FileIr[];
  topLevelOf(file: FileIr): LinkedFunction;
  /** The names that a file's top level defines, known without evaluating it. */
  declaredIn(file: FileIr): ReadonlySet<string>;
}
