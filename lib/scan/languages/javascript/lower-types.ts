import type { TypeName } from "../../ir/nodes";
import type { SyntaxNode } from "../syntax";

/** A value of such a type is still one of its first argument's. */
const NARROWS = /^(?:Pick|Omit|Partial|Required|NonNullable|Awaited)$/;

/** A union of more members than this is of data, and not of the forms that a client takes: `Pool | PoolClient`. */
const MOST_CLIENT_TYPES = 3;

/** The named type that an annotation stands for. */
export function lowerType(node: SyntaxNode | undefined): TypeName | undefined {
  switch (node?.type) {
    case "type_annotation":
    case "parenthesized_type":
      return lowerType(node.children[0]);
    case "type_identifier":
    case "nested_type_identifier":
    case "identifier":
    case "member_expression":
      return { name: node.text };
    case "generic_type":
      return lowerGeneric(node.field("name")?.text ?? "", lowerTypeArguments(node.field("type_arguments")));
    case "type_query": {
      const value = lowerType(node.children[0]);
      return value && { name: value.name, of: "value" };
    }
    case "object_type":
      return lowerWrittenOut(node);
    case "union_type":
      return lowerUnion(node);
    default:
      return undefined;
  }
}

function lowerGeneric(name: string, given: TypeName[] | undefined): TypeName | undefined {
  const [first] = given ?? [];
  if (NARROWS.test(name)) return first;
  if (first?.of === "value" && name === "ReturnType") return { name: first.name, of: "result" };
  if (first?.of === "value" && name === "InstanceType") return { name: first.name };
  return { name, arguments: given };
}

function lowerWrittenOut(node: SyntaxNode): TypeName | undefined {
  const fields = node.childrenOf("property_signature").flatMap((property) => {
    const type = lowerType(property.field("type"));
    return type ? [[property.field("name")?.text ?? "", type] as const] : [];
  });
  return fields.length > 0 ? { name: "object", fields: Object.fromEntries(fields) } : undefined;
}

function membersOf(node: SyntaxNode): SyntaxNode[] {
  return node.type === "union_type" ? node.children.flatMap(membersOf) : [node];
}

function lowerUnion(node: SyntaxNode): TypeName | undefined {
  const named = membersOf(node).filter(({ type }) => type !== "literal_type");
  if (named.length === 1) return lowerType(named[0]);
  const either = named.flatMap((member) => lowerType(member) ?? []).flatMap((type) => type.either ?? type);
  return either.length > 0 && either.length <= MOST_CLIENT_TYPES ? { name: "object", either } : undefined;
}

export function lowerTypeArguments(node: SyntaxNode | undefined): TypeName[] | undefined {
  return node?.children.map((argument) => lowerType(argument) ?? { name: "any" });
}
