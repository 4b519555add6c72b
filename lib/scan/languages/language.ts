import type { FileIr } from "../ir/nodes";
import type { Projects } from "../projects";
import type { SourceTree } from "../sources/source-tree";
import type { SyntaxNode } from "./syntax";

/** The parsed files that an import means. None means a library. */
export type ModuleResolver = (specifier: string, importer: FileIr) => readonly FileIr[];

/** What the files are built among. */
export interface BuildContext {
  tree: SourceTree;
  projects: Projects;
  libraryRoots: readonly string[];
}

/** The names of libraries' types and calls that stand for a construct of the language. */
export interface Constructs {
  /** What a block is opened with, or a loop runs over, and that bounds or repeats that block. */
  protectsBlock?: RegExp;
  /** A decorator or base that gives a class the constructor that its fields imply. */
  record?: RegExp;
  /** A member that stands for what it is a member of. */
  transparentMember?: RegExp;
  /** A generic type that stands for its first argument. */
  holder?: RegExp;
  /** The same, where that argument is a connection. */
  pool?: RegExp;
  /** A type whose extension functions are called with no receiver written, inside a block that supplies it. */
  impliedReceiver?: RegExp;
}

/** What lowering is told of a language's libraries, none of which it knows by name. */
export interface LibraryHints {
  libraryRoots: readonly string[];
  constructs?: Constructs;
  /** Stands in for a file whose text shows that parsing it would add nothing. */
  outline?(text: string): Omit<FileIr, "path" | "language"> | undefined;
  /** The marks of a lowered file, in the place of those that its language gave it. */
  marksOf?(file: FileIr): string[];
}

export interface Language {
  id: string;
  name: string;
  /** Languages of one family call each other and share their libraries, as Java and Kotlin do. */
  family?: string;
  /** For each file extension, with its dot, the grammar's name: `tree-sitter-<name>.wasm`. */
  grammars: Record<string, string>;
  /** Files with those extensions that are not worth parsing. */
  ignores?: RegExp;
  /** Imports that show a file to be a helper of tests, whatever its name. It is read as far as the product uses it. */
  testImports?: RegExp;
  /** Node types whose children `lower` never looks at. */
  leaves?: ReadonlySet<string>;
  /** Rewrites a file so that its grammar can read it, keeping every line in its place. */
  prepare?(text: string, path: string): string;
  lower(root: SyntaxNode, path: string, hints: LibraryHints): Omit<FileIr, "path" | "language">;

  /** Adds to each file what only its project says, such as imports that apply everywhere. */
  complete?(files: readonly FileIr[], context: BuildContext): FileIr[];
  /** Without it, an import names a namespace. A file that is named like one of `libraryRoots` need not hide it. */
  modules?(files: readonly FileIr[], context: BuildContext): ModuleResolver;
  /** `modules` gives only what the importer is built with, even where that is in another service's folder. */
  exactModules?: true;
  /** Whether a method sees its type's members without `this`. */
  implicitThis?: true;
  /** Whether a type implements every interface whose methods it has. */
  structuralInterfaces?: true;
  /** Whether failures are results to be checked, as in Go, rather than exceptions. */
  returnsErrors?: true;
  /** Whether an option that is zero is one that was not set, as a field of a Go struct is. */
  zeroIsUnset?: true;
  /** Whether a call that returns a promise runs on alone unless it is awaited or returned. */
  floatingPromises?: true;
  /** Whether that holds for the service's own `async` functions, where a library's calls may block. */
  floatingTasks?: true;
  /** Whether assigning to a bare name in a function makes it a local, even where an outer one exists. */
  assignmentDeclares?: true;
  /** Whether a collection's type has no name of its own, as with `[]Order`, so that any field may be one. */
  namelessCollections?: true;
  /** Whether each request starts the program afresh, so that nothing in its memory outlives one. */
  processPerRequest?: true;
  /** Exception types that a dependency's outage never has, so that catching them does not handle one. */
  unrelatedErrors?: RegExp;
  /** Functions that the runtime calls at start-up, in order. */
  mainFunctions?: string[];
}
