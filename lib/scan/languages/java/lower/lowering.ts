import type { Expression, FunctionDefinition, Statement } from "../../../ir/nodes";
import type { Constructs } from "../../language";
import type { SyntaxNode } from "../../syntax";

/** Expressions, statements and declarations hold one another, so each reaches the others through this. */
export interface Lowering {
  constructs?: Constructs;
  expression(node: SyntaxNode | undefined): Expression;
  statements(node: SyntaxNode | undefined): Statement[];
  function(node: SyntaxNode): FunctionDefinition;
}

export function unlessEmpty<Item>(items: Item[]): Item[] | undefined {
  return items.length > 0 ? items : undefined;
}

export function closure(parameters: string[], body: Statement[], { line, endLine }: SyntaxNode): FunctionDefinition {
  return { kind: "function", name: "", parameters: parameters.map((name) => ({ name, line })), body, line, endLine };
}
