import type { Expression, Statement } from "../../../ir/nodes";
import type { SyntaxNode } from "../../syntax";

/** What the parts of the lowering share. They call each other through it. */
export interface Lowering {
  /** The full name of the class or module around the code, or empty. */
  nesting: string;
  /** Set where `self` is a class but no method of it is running, as in its body. */
  self?: Expression;
  /** The method being lowered, which `super` refers to. */
  method?: { name: string; parameters: SyntaxNode[] };
  /** The variables assigned so far. Any other bare name is a call. */
  locals: Set<string>;
  /** Bodies of heredocs, by where each starts to be written. */
  heredocs: ReadonlyMap<number, SyntaxNode>;
  /** The name that stands for a constant as it is written here. */
  constant(node: SyntaxNode): string;
  expression(node: SyntaxNode | undefined): Expression;
  /** With `returns`, the last statement gives the function's value. */
  statements(node: SyntaxNode | undefined, returns?: boolean): Statement[];
}

/** A block is passed as an argument of this name, since it belongs to no position. */
export const BLOCK = "&";

/** Holds the keywords among a method's `...`. */
export const FORWARDED = "...keywords";

/** Marks the class method that a `scope` defines. */
export const SCOPE = "scope";
