/**
 * The language-neutral form that every source file is lowered to. It is plain JSON, so that it crosses from a worker
 * thread cheaply. Optional fields are left out, not set to empty values, since a large repository has millions of nodes.
 */

/** A type as it is written, without pointers, nullability or array brackets: `http.Client`, `List`. */
export interface TypeName {
  name: string;
  /** With the namespace that it is written with, where `name` is without. */
  qualified?: string;
  arguments?: TypeName[];
  /** `name` is that of a value: it is the type of that `value`, or of its `result` when it is called. */
  of?: "value" | "result";
  /** For a type that is written out and has no name. */
  fields?: Record<string, TypeName>;
  /** For a union, its members. */
  either?: TypeName[];
}

/** The name of a spread of named arguments. It stays on the argument when the names that it holds are not all known. */
export const UNSEEN_KEYWORDS = "**";

/** An argument of a call, or an entry of an object literal. */
export interface Argument {
  name?: string;
  /** For an entry whose name is computed. */
  key?: Expression;
  value: Expression;
  spread?: true;
  /** For an entry, so that an option is cited where it is set. */
  line?: number;
}

/** An annotation, attribute or decorator. `name` may be dotted: `app.get`. */
export interface Annotation {
  name: string;
  arguments: Argument[];
  line: number;
}

export interface CallExpression {
  kind: "call";
  callee: Expression;
  arguments: Argument[];
  typeArguments?: TypeName[];
  /** Written with `new`. A call to a type constructs it either way. */
  constructs?: true;
  /** Members set on the result: `new Client { Timeout = limit }`. */
  initializer?: Argument[];
  /** Of the whole chain up to and including this call. */
  line: number;
  endLine: number;
  /** The offset at which the call ends, which no other call in the file shares. */
  offset: number;
}

/** Also a declaration, which may have no `value`. Assigning to a name that nothing declares makes it a local. */
export interface Assignment {
  kind: "assign";
  /** A name, member or index; a list or object destructures, and `name ?? value` inside one is a default. */
  target: Expression;
  value?: Expression;
  declares?: true;
  type?: TypeName;
  /** For `+=`, `??=` and `++`: the operator without its `=`. */
  operator?: string;
  line: number;
}

export type Expression =
  | { kind: "literal"; value: string | number | boolean | null }
  /** The receiver is `this` and the base type is `super`, unless the function names its receiver. */
  | { kind: "name"; name: string; qualified?: string }
  | { kind: "member"; object: Expression; name: string }
  | { kind: "index"; object: Expression; index: Expression }
  | CallExpression
  | Assignment
  /** A map, dictionary, object or struct literal. */
  | { kind: "object"; entries: Argument[]; type?: TypeName; line: number }
  /** An array or tuple, and also several results returned at once. */
  | { kind: "list"; items: Expression[] }
  | { kind: "template"; parts: Expression[] }
  /** Operators are spelled as in JavaScript, with `==` and `!=` for every kind of equality. */
  | { kind: "binary"; operator: string; left: Expression; right: Expression }
  /** `!`, `-`, `&` for an address or `out` argument, `*`, `await`, and `try` for Rust's `?`. */
  | { kind: "unary"; operator: string; operand: Expression }
  | { kind: "conditional"; condition: Expression; whenTrue: Expression; whenFalse: Expression }
  | { kind: "cast"; value: Expression; type: TypeName }
  | FunctionDefinition
  /** A module loaded by an expression: `require("pg")`. */
  | { kind: "module"; specifier: string }
  /** Statements where a value is expected. Its value is that of its last statement. */
  | { kind: "block"; body: Statement[] }
  /** Anything else. Its parts are still searched for calls. */
  | { kind: "opaque"; parts: Expression[] };

/** A parameter, or a field or property of a type. */
export interface Slot {
  name: string;
  type?: TypeName;
  /** A parameter's default, or a field's initialiser. */
  value?: Expression;
  annotations?: Annotation[];
  /** For a parameter that is destructured. */
  pattern?: Expression;
  rest?: true;
  /** It takes the named arguments that no other parameter does: `**options`. */
  keywords?: true;
  static?: true;
  line: number;
}

export interface FunctionDefinition {
  kind: "function";
  /** Empty for a closure that nothing names. */
  name: string;
  parameters: Slot[];
  /** Null for an abstract or interface method. A body that is one expression is lowered to a `return`. */
  body: Statement[] | null;
  returns?: TypeName;
  typeParameters?: string[];
  annotations?: Annotation[];
  /** The receiver's own name (`self`), with its type when the method is written outside the type. */
  receiver?: { name: string; type?: TypeName };
  role?: "constructor" | "getter" | "static" | "extension";
  async?: true;
  private?: true;
  line: number;
  endLine: number;
}

export interface TypeDefinition {
  kind: "type";
  name: string;
  /** What it extends, implements or embeds. */
  bases: TypeName[];
  typeParameters?: string[];
  fields: Slot[];
  methods: FunctionDefinition[];
  annotations?: Annotation[];
  interface?: true;
  line: number;
  endLine: number;
}

/** An arm of an `if`, `switch`, `match` or `select`. The `else` or default arm has no condition. */
export interface Arm {
  condition?: Expression;
  body: Statement[];
  line: number;
}

export interface Loop {
  kind: "loop";
  /** Absent for a loop that only a jump ends, and for one over `iterable`. */
  condition?: Expression;
  /** A counted loop's `index++`. Its initialiser is a statement of its own, before the loop. */
  update?: Expression;
  item?: Expression;
  iterable?: Expression;
  body: Statement[];
  line: number;
  endLine: number;
}

export interface Catch {
  name?: string;
  /** Absent when it catches everything. */
  types?: TypeName[];
  /** It has a test of its own, and lets through what fails that. */
  isFiltered?: true;
  body: Statement[];
  line: number;
}

export interface Try {
  kind: "try";
  body: Statement[];
  catches: Catch[];
  finally?: Statement[];
  line: number;
  endLine: number;
}

export type Statement =
  | { kind: "expression"; value: Expression; line: number }
  | { kind: "branch"; arms: Arm[]; line: number; endLine: number }
  | Loop
  | Try
  | { kind: "return" | "throw"; value?: Expression; line: number }
  /** `break` always leaves a loop: the ones that end a `switch` arm are dropped. */
  | { kind: "break" | "continue"; line: number }
  /** `spawn` is work that nothing waits for, such as Go's `go`. */
  | { kind: "spawn" | "defer"; value: Expression; line: number }
  | FunctionDefinition
  | TypeDefinition;

export interface Import {
  /** As written: `./db`, `net/http`, `org.example.orders`. */
  module: string;
  /** The path with its version, where `module` leaves that out. In `api/v1` the version is a folder. */
  versioned?: string;
  /** The member taken from it. Absent for the module itself, and `*` to bring every member into scope. */
  member?: string;
  /** The name that it has in this file. Absent for `*`, and when it is loaded only for its effects. */
  local?: string;
  line: number;
}

export interface FileIr {
  path: string;
  /** The id of a language in lib/scan/languages. */
  language: string;
  /** Files of one namespace see each other's top-level names: a Go folder, a Java package. */
  namespace?: string;
  imports: Import[];
  /** Maps each exported name to a top-level one. When absent, every top-level name is exported as it is. */
  exports?: Record<string, string>;
  /** Remarks that a language keeps for its frameworks, such as `use client`. */
  marks?: string[];
  body: Statement[];
}
