import { literal, name } from "../../../ir/build";
import type { Expression } from "../../../ir/nodes";
import { type Lowering } from "../../java/lower/lowering";
import { type SyntaxNode, unescaped } from "../../syntax";

export function lowerString(node: SyntaxNode, lowering: Lowering): Expression {
  const parts: Expression[] = [];
  let text = "";
  const endText = (): void => {
    // The grammar leaves `$name` in the text.
    text.split(/(?<!\\)\$([a-zA-Z_]\w*)/).forEach((piece, position) => {
      if (piece) parts.push(position % 2 === 0 ? literal(unescaped(piece)) : name(piece));
    });
    text = "";
  };
  for (const child of node.children) {
    if (child.type !== "interpolation") text += child.text;
    else {
      endText();
      parts.push(lowering.expression(child.children[0]));
    }
  }
  endText();
  const [first = literal("")] = parts;
  return parts.length <= 1 && first.kind === "literal" ? first : { kind: "template", parts };
}
