// The evaluator's recursive types: a closure holds a scope, a scope holds values, and both belong to an activation.
import type { Deadline, RetryPolicy } from "@/lib/model/call";
import type { Citation } from "@/lib/model/citation";
import type { LinkedFunction } from "../ir/linked-program";
import type { Argument, CallExpression, FileIr, Loop, TypeDefinition, TypeName } from "../ir/nodes";
import type { ClientLibrary, OperationKind, PolicyLibrary } from "./library";

/** What a value may be besides what it names. A set of the flags in doubt.ts. */
export type Doubt = number;

export interface ArgumentValue {
  name?: string;
  value: Value;
  line?: number;
}

/** What a wrapper, annotation or registration adds to the calls under it. */
export interface Protection {
  deadline?: Deadline;
  /** It has a time limit on some paths, or one that cannot be told. */
  mayBound?: boolean;
  retry?: RetryPolicy;
  breaker?: Citation;
  fallback?: Citation;
  /** The call that ran the policy. Several policies that one call may run are alternatives, and not layers. */
  runBy?: CallExpression;
}

/** Something that comes from a library, known by the steps that led to it from an import or a type's name. */
export interface Handle {
  kind: "handle";
  id: number;
  /** `axios.create.get`. A call has the path of what it calls. */
  path: string;
  name: string;
  parent: Handle | null;
  depth: number;
  /** Set when this step is a call, or an assignment to a property (as one named argument). */
  call: { arguments: ArgumentValue[]; typeArguments: TypeName[]; citation: Citation } | null;
  library: ClientLibrary | null;
  policy: PolicyLibrary | null;
  /** The gRPC service that it is a stub of. */
  rpcService: string | null;
  /** Known only from a declared type, so how it was built was not seen. */
  declared: boolean;
  /** The operation that it is the result of, or is derived from. Results have no operations of their own. */
  resultOf: Handle | null;
  /** The condition under which it was made, if the selected deployment does not meet it. */
  ruledOutBy: Citation | null;
  /** Calls and assignments that changed it afterwards. Frameworks add the registrations that configure it. */
  attachments?: Handle[];
  protections?: Protection[];
  members?: Map<string, Value>;
  /** For a change to a library's object that other paths do not make. */
  onlyOn?: Path;
}

export interface ObjectValue {
  kind: "object";
  id: number;
  type: TypeValue | null;
  fields: Map<string, Value>;
  /** It may have fields that were not seen. */
  open: boolean;
  ruledOutBy: Citation | null;
  /** Where fields that it lacks are looked up: a library's base class, or the settings that were spread into it. */
  base?: Value;
  written?: { file: string; entries: readonly Argument[] };
  /** The object itself, when this is a view of it that carries doubt. */
  original?: ObjectValue;
}

export interface TypeValue {
  kind: "type";
  id: number;
  definition: TypeDefinition;
  file: FileIr;
  scope: Scope;
  statics: Map<string, Value>;
  instances: ObjectValue[];
  /** The condition under which it is registered for injection, if the selected deployment does not meet it. */
  ruledOutBy?: Citation;
}

export interface Closure {
  kind: "closure";
  function: LinkedFunction;
  scope: Scope;
  self: Value | null;
  /** The type that declares it, for a method. */
  owner: TypeValue | null;
}

export type Value = Alternative & { doubt?: Doubt };

type Alternative =
  | { kind: "unknown" }
  /** Null also stands for undefined, and for an argument or key that is certainly absent. */
  | { kind: "constant"; value: string | number | boolean | null }
  | { kind: "text"; parts: Value[] }
  /** An environment variable or configuration key. */
  | { kind: "setting"; name: string; citation: Citation }
  /** A group of settings, whose members are settings: `process.env`, a configuration section. */
  | { kind: "settings"; prefix: string }
  | { kind: "duration"; milliseconds: number | null; setting?: Citation }
  /** A context, abort signal or cancellation token. */
  | { kind: "context"; deadline: Deadline | null }
  /** A test of settings, as the selected deployment decides it. */
  | { kind: "decision"; holds: boolean }
  | { kind: "list"; items: Value[] }
  | { kind: "module"; name: string; files: readonly FileIr[] }
  | { kind: "pointer"; read(): Value; write(value: Value): void }
  /** A function that a framework supplies. */
  | { kind: "native"; run(invocation: Invocation): Value }
  | { kind: "union"; options: Value[] }
  | Handle
  | ObjectValue
  | TypeValue
  | Closure;

export interface Variable {
  value: Value;
  type?: TypeName;
}

export interface Scope {
  variables: Map<string, Variable>;
  /** Null for a file's top level. */
  parent: Scope | null;
  activation: Activation;
  /** The way through the nearest branch, loop or `catch` of its function. */
  path?: Path;
  /** Set once a condition has ruled out what is being evaluated. */
  standing?: Standing;
}

/** One evaluation of a function, shared by every call that gives it the same arguments. */
export interface Activation {
  function: LinkedFunction;
  self: Value | null;
  owner: TypeValue | null;
  scope: Scope | null;
  steps: Step[];
  callers: Step[];
  /** What its `return` statements give. */
  returns: { value: Value; standing: Standing }[];
  /** Its summary: the join of those, once it has ended. */
  result: Value | null;
  protections: Protection[];
  /** What it adds to the work that it is given already under way, as a helper that races a promise with a timer does. */
  protectsArguments?: Protection;
  /** The requests that it only passes on, which are steps of its callers. */
  forwarded?: Step[];
  /** The library values that its loops take their items from. */
  feeds?: Map<Loop, Handle>;
  /** Evaluated without its arguments, because no caller was seen or too many were. */
  speculative: boolean;
  /** It was given a function, and returned one of its own. */
  isWrapper: boolean;
}

/** A call to something outside the process. */
export interface Outbound {
  handle: Handle;
  kind: OperationKind;
  /** Whether it was given the functions that handle its messages. */
  hasHandlers: boolean;
}

export interface Step {
  from: Activation;
  expression: CallExpression;
  /** Exactly one of these two is set. */
  callee: Activation | null;
  outbound: Outbound | null;
  /** A `callback` is run by a library while the caller waits, and a `detached` one at some later time. */
  manner: "direct" | "callback" | "detached";
  returned: Value;
  protections: Protection[];
  /** Which of several possible receivers it calls. */
  alternative?: number;
}

/** A call being evaluated. */
export interface Invocation {
  callee: Value;
  /** What it is called on, for a method. */
  receiver: Value | null;
  name: string;
  arguments: ArgumentValue[];
  expression: CallExpression;
  scope: Scope;
  citation: Citation;
  /** How many steps the activation had before the receiver and arguments were evaluated. */
  firstStep: number;
}

/**
 * An `unlikely` path is one that the deployment or a known value rules out, or that leaves the function. It adds to
 * what is possible, but takes nothing from what is certain. An `impossible` one is ruled out by an argument.
 */
export type Standing = "possible" | "unlikely" | "impossible";

/** Where a value is kept. */
export interface Place {
  holder: Variable | Map<string, Value>;
  name: string;
  /** The id that was current when it came to be. */
  since: number;
  /** A local of the running function holds one value at a time. Any other place holds all that were put there. */
  isLocal: boolean;
}

export interface Change extends Place {
  before: Value;
  after: Value;
}

/** One way through a branch, a loop or a `catch`, with what it changed of the things that were there before it. */
export interface Path {
  firstId: number;
  lastId: number;
  standing: Standing;
  changes: Change[];
  attached: { target: Handle; change: Handle }[];
}
