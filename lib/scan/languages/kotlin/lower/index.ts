import type { FileIr } from "../../../ir/nodes";
import type { Lowering } from "../../java/lower/lowering";
import { importOf } from "../../java/lower/members";
import type { LibraryHints } from "../../language";
import type { SyntaxNode } from "../../syntax";
import { lowerDeclarations, lowerFunction } from "./declarations";
import { lowerExpression } from "./expressions";
import { lowerStatements } from "./statements";

export function lowerKotlin(
  root: SyntaxNode,
  _path: string,
  { constructs }: LibraryHints,
): Omit<FileIr, "path" | "language"> {
  const lowering: Lowering = {
    constructs,
    expression: (node) => lowerExpression(node, lowering),
    statements: (node) => lowerStatements(node, lowering),
    function: (node) => lowerFunction(node, lowering),
  };
  return {
    namespace: root.child("package_header")?.children[0]?.text ?? "",
    imports: root.childrenOf("import").map((node) => {
      const [path, alias] = node.children;
      return importOf(path?.text ?? "", node.has("*"), node.line, alias?.text);
    }),
    body: lowerDeclarations(root.children, lowering),
  };
}
