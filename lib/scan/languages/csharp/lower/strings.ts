import { literal } from "../../../ir/build";
import type { Expression } from "../../../ir/nodes";
import { type SyntaxNode, unescaped } from "../../syntax";

export function lowerString({ type, text }: SyntaxNode): Expression {
  const written = text.replace(/u8$/i, "");
  if (type === "verbatim_string_literal") return literal(written.slice(2, -1).replaceAll('""', '"'));
  if (type === "raw_string_literal") return literal(written.replace(/^"+|"+$/g, "").trim());
  return literal(unescaped(written.slice(1, -1)));
}

export function lowerInterpolation(node: SyntaxNode, lower: (node: SyntaxNode | undefined) => Expression): Expression {
  const parts = node.children.flatMap((part) => {
    if (part.type === "interpolation") return [lower(part.children.find(({ type }) => type !== "interpolation_brace"))];
    if (part.type === "escape_sequence") return [literal(unescaped(part.text))];
    return part.type === "string_content" ? [literal(part.text)] : [];
  });
  return { kind: "template", parts };
}
