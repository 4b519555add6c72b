import type { Expression, FunctionDefinition, Statement } from "../../ir/nodes";
import type { SyntaxNode } from "../syntax";

/** The parts of the lowering call each other through this, and note on it what they learn about the file. */
export interface Lowering {
  expression(node: SyntaxNode | undefined, name?: string): Expression;
  statements(node: SyntaxNode | undefined): Statement[];
  function(node: SyntaxNode, name?: string): FunctionDefinition;
  class(node: SyntaxNode, givenName?: string): Statement[];
  required: { module: string; line: number }[];
  usesBrowser: boolean;
}

export function stringText(node: SyntaxNode | undefined): string {
  return node?.text.slice(1, -1) ?? "";
}
