import type { Import, Statement } from "../../../ir/nodes";
import type { Constructs } from "../../language";
import type { SyntaxNode } from "../../syntax";

/** What lowering a node needs to know of its surroundings. */
export interface Context {
  imports: readonly Import[];
  libraryRoots: readonly string[];
  constructs: Constructs;
  /** Statements hold definitions and definitions hold statements, so one side is passed to the other. */
  body(block: SyntaxNode | undefined, context: Context): Statement[];
  /** The names that the enclosing function assigns, and those that it says are not its own. */
  locals?: { assigned: Set<string>; outer: Set<string> };
  /** In a class's body, where the fields above are in scope. */
  within?: { name: string; fields: Set<string> };
}

/** The variable that stands for what a generator yields. */
export const YIELDED = "(yielded)";
/** The function that gives what `with` makes of one of the service's own objects. */
export const ENTERED = "(entered)";
/** The method that a block under a time limit or retry policy is passed to. */
export const GUARDS_BLOCK = "__enter__";
