import { statementOf } from "../../../ir/build";
import type { FileIr } from "../../../ir/nodes";
import type { LibraryHints } from "../../language";
import type { SyntaxNode } from "../../syntax";
import { lowerExpression } from "./expressions";
import { lowerDeclarations, withAttributes, type Item } from "./items";
import type { Lowering } from "./lowering";
import { Paths } from "./paths";
import { lowerStatements } from "./statements";

/** The items of inline modules join the file's own. Its marks name the modules that it declares. */
export function lowerFile(
  root: SyntaxNode,
  _path: string,
  { constructs = {} }: LibraryHints,
): Omit<FileIr, "path" | "language"> {
  const marks: string[] = [];
  const itemsIn = (block: SyntaxNode): Item[] =>
    withAttributes(block.children).flatMap((item) => {
      const { node } = item;
      if (node.type === "ERROR") return itemsIn(node);
      if (block !== root && /^(?:pub )?use super::/.test(node.type === "use_declaration" ? node.text : "")) return [];
      if (node.type !== "mod_item") return [item];
      const body = node.field("body");
      marks.push(`mod ${node.field("name")?.text}${body ? " {}" : ""}`);
      return body ? itemsIn(body) : [];
    });
  const lowering: Lowering = {
    paths: new Paths(),
    constructs,
    standIns: new Map(),
    leave: statementOf,
    expression(node) {
      return lowerExpression(node, this);
    },
    statements(node, sink) {
      return lowerStatements(node, sink, this);
    },
  };
  const body = lowerDeclarations(itemsIn(root), lowering);
  return { imports: lowering.paths.imports, marks, body };
}
