import {
  binary,
  call,
  dotted,
  listOf,
  literal,
  member,
  name,
  NOTHING,
  numberLiteral,
  opaque,
  unary,
} from "../../ir/build";
import { CHANNEL } from "../../ir/loops";
import type { Argument, Expression, FunctionDefinition } from "../../ir/nodes";
import { walk } from "../../ir/walk";
import type { SyntaxNode } from "../syntax";
import { lowerSlots, lowerType } from "./lower-types";

/** Statements hold expressions and expressions hold functions, so one side is passed to the other. */
export type LowerBody = (block: SyntaxNode | undefined) => NonNullable<FunctionDefinition["body"]>;

export function lowerExpression(node: SyntaxNode | undefined, body: LowerBody): Expression {
  if (!node) return NOTHING;
  const part = (field: string): Expression => lowerExpression(node.field(field), body);
  switch (node.type) {
    case "identifier":
    case "type_identifier":
      return name(node.text);
    case "interpreted_string_literal":
    case "raw_string_literal":
      return literal(node.text.slice(1, -1));
    case "int_literal":
    case "float_literal":
      return numberLiteral(node.text);
    case "true":
    case "false":
      return literal(node.type === "true");
    case "nil":
      return literal(null);
    case "selector_expression":
      return member(part("operand"), node.field("field")?.text ?? "");
    case "index_expression":
      return { kind: "index", object: part("operand"), index: part("index") };
    case "call_expression":
      return lowerCall(node, body);
    case "parenthesized_expression":
    case "literal_element":
    case "variadic_argument":
      return lowerExpression(node.children[0], body);
    case "expression_list":
      if (node.children.length === 1) return lowerExpression(node.children[0], body);
      return { kind: "list", items: node.children.map((item) => lowerExpression(item, body)) };
    case "binary_expression":
      return binary(node.tokens[0] ?? "", part("left"), part("right"));
    case "unary_expression":
      return unary(node.tokens[0] ?? "", part("operand"));
    case "type_assertion_expression":
    case "type_conversion_expression": {
      const type = lowerType(node.field("type"));
      // The grammar cannot tell `Load[Order](ctx)` from a conversion, which is written as a call anyway.
      if (type && node.type === "type_conversion_expression" && node.field("type")?.type === "generic_type")
        return call(dotted(type.name), [{ value: part("operand") }], node);
      return type ? { kind: "cast", value: part("operand"), type } : part("operand");
    }
    case "composite_literal":
      return lowerComposite(node.field("body") ?? node, node.field("type"), body);
    case "literal_value":
      return lowerComposite(node, undefined, body);
    case "func_literal":
      return lowerFunction(node, body);
    default:
      return opaque(node.children.map((child) => lowerExpression(child, body)));
  }
}

export function lowerFunction(node: SyntaxNode, body: LowerBody): FunctionDefinition {
  const [receiver] = lowerSlots(node.field("receiver")?.children ?? []);
  const result = node.field("result");
  const named =
    result?.type === "parameter_list" ? lowerSlots(result.children).filter((slot) => slot.name !== "_") : [];
  const block = node.field("body");
  const statements = block ? body(block) : null;
  const results: Expression[] = named.map((slot) => name(slot.name));
  // Named results are variables, which a bare `return` gives back.
  if (statements && named.length > 0) {
    const { line } = node;
    statements.unshift(
      ...results.map((target) => ({
        kind: "expression" as const,
        value: { kind: "assign" as const, target, declares: true as const, line },
        line,
      })),
    );
    const [only] = results;
    const value: Expression = only && results.length === 1 ? only : { kind: "list", items: results };
    walk(statements, (inner) => {
      if (inner.kind === "return") inner.value ??= value;
      return inner.kind !== "function";
    });
  }
  return {
    kind: "function",
    name: node.field("name")?.text ?? "",
    parameters: lowerSlots(node.field("parameters")?.children ?? []),
    body: statements,
    returns: lowerType(result),
    receiver: receiver && { name: receiver.name, type: receiver.type },
    line: node.line,
    endLine: node.endLine,
  };
}

function lowerCall(node: SyntaxNode, body: LowerBody): Expression {
  const callee = lowerExpression(node.field("function"), body);
  const written = node.field("arguments")?.children ?? [];
  if (written[0]?.type === "channel_type") return call(name(CHANNEL), [], node);
  if (callee.kind === "name" && (callee.name === "new" || callee.name === "make")) {
    return { kind: "object", entries: [], type: lowerType(written[0]), line: node.line };
  }
  const values = written.map((argument): Argument => {
    const value = lowerExpression(argument, body);
    return argument.type === "variadic_argument" ? { value, spread: true } : { value };
  });
  return call(callee, values, node);
}

function lowerComposite(node: SyntaxNode, type: SyntaxNode | undefined, body: LowerBody): Expression {
  if (type && /^(?:slice|array|implicit_length_array)_type$/.test(type.type)) {
    // An item may leave its type out: `[]Route{{Path: "/"}}`.
    const items = node.children.map((item) => {
      const [written] = item.children;
      return written?.type === "literal_value"
        ? lowerComposite(written, type.field("element"), body)
        : lowerExpression(item, body);
    });
    return listOf(items);
  }
  const entries = node.children.map((element): Argument => {
    if (element.type !== "keyed_element") return { value: lowerExpression(element, body) };
    const [key, value] = element.children;
    return { name: key?.text.replace(/^"|"$/g, ""), value: lowerExpression(value, body), line: element.line };
  });
  return { kind: "object", entries: [...nestedStructs(type), ...entries], type: lowerType(type), line: node.line };
}

/** The structs inside one that has no name, which exist before anything is assigned to them. */
export function nestedStructs(type: SyntaxNode | undefined): Argument[] {
  const fields = type?.type === "struct_type" ? (type.child("field_declaration_list")?.children ?? []) : [];
  return fields
    .filter((field) => field.field("type")?.type === "struct_type")
    .map((field) => ({
      name: field.field("name")?.text,
      value: { kind: "object", entries: nestedStructs(field.field("type")), line: field.line },
    }));
}
