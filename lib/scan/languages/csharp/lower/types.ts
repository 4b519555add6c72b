import type { TypeName } from "../../../ir/nodes";
import type { SyntaxNode } from "../../syntax";

/** An identifier without its type arguments, or the `@` that lets a keyword be one. */
export function identifierOf(node: SyntaxNode | undefined): string {
  const text = (node?.type === "generic_name" ? node.children[0] : node)?.text ?? "";
  return text.startsWith("@") ? text.slice(1) : text;
}

export function qualifiedName(node: SyntaxNode | undefined): string {
  if (node?.type === "alias_qualified_name") return qualifiedName(node.field("name"));
  if (node?.type !== "qualified_name") return identifierOf(node);
  return `${qualifiedName(node.field("qualifier"))}.${identifierOf(node.field("name"))}`;
}

export function typeArgumentsOf(node: SyntaxNode | undefined): TypeName[] | undefined {
  const types = node?.child("type_argument_list")?.children.map((type) => lowerType(type) ?? { name: "object" });
  return types?.length ? types : undefined;
}

export function lowerType(node: SyntaxNode | undefined): TypeName | undefined {
  switch (node?.type) {
    case "identifier":
    case "predefined_type":
      return node.text === "var" ? undefined : { name: identifierOf(node) };
    case "generic_name":
      return { name: identifierOf(node), arguments: typeArgumentsOf(node) };
    case "qualified_name":
    case "alias_qualified_name": {
      const last = lowerType(node.field("name"));
      return last && { ...last, qualified: qualifiedName(node) };
    }
    case "array_type":
      return { name: "Array", arguments: [lowerType(node.children[0]) ?? { name: "object" }] };
    case "nullable_type":
    case "ref_type":
    case "scoped_type":
    case "primary_constructor_base_type":
      return lowerType(node.children[0]);
    default:
      return undefined;
  }
}

export function hasModifier(node: SyntaxNode, ...wanted: string[]): boolean {
  return node.children.some((child) => child.type === "modifier" && wanted.includes(child.text));
}

/** A node's children, with those of both sides of every `#if` among them, but for what only a debug build has. */
export function unconditional(node: SyntaxNode | undefined): SyntaxNode[] {
  const isDirective = node?.type.startsWith("preproc_") ?? false;
  const test = isDirective ? node?.field("condition")?.text : undefined;
  const isInRelease = ({ fieldName }: SyntaxNode): boolean =>
    !(isDirective && fieldName === "condition") && test !== (fieldName === "alternative" ? "!DEBUG" : "DEBUG");
  return (node?.children ?? [])
    .filter(isInRelease)
    .flatMap((child) => (/^(?:preproc_(?:if|else|elif)|ERROR)/.test(child.type) ? unconditional(child) : [child]));
}
