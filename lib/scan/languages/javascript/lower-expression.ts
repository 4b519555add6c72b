import { binary, call, listOf, literal, member, name, NOTHING, numberLiteral, opaque, unary } from "../../ir/build";
import type { Argument, Expression, Statement } from "../../ir/nodes";
import type { SyntaxNode } from "../syntax";
import { lowerType, lowerTypeArguments } from "./lower-types";
import { stringText, type Lowering } from "./lowering";

const EQUALITY: Record<string, string> = { "===": "==", "!==": "!=" };
const BROWSER_GLOBALS = new Set(["document", "localStorage", "sessionStorage", "angular"]);

/** `givenName` is what a function is assigned to, which names it if it has no name. */
export function lowerExpression(node: SyntaxNode | undefined, lower: Lowering, givenName?: string): Expression {
  if (!node) return NOTHING;
  const part = (field: string): Expression => lower.expression(node.field(field));
  switch (node.type) {
    case "identifier":
    case "shorthand_property_identifier":
    case "shorthand_property_identifier_pattern":
    case "this":
    case "super":
      return name(node.text);
    case "string":
      return literal(stringText(node));
    case "number":
      return numberLiteral(node.text);
    case "true":
    case "false":
      return literal(node.type === "true");
    case "null":
    case "undefined":
      return literal(null);
    case "meta_property":
      return name("import.meta");
    case "template_string":
      return lowerTemplate(node, lower);
    case "member_expression": {
      const object = part("object");
      if (object.kind === "name" && BROWSER_GLOBALS.has(object.name)) lower.usesBrowser = true;
      return member(object, node.field("property")?.text ?? "");
    }
    case "subscript_expression":
      return { kind: "index", object: part("object"), index: part("index") };
    case "call_expression":
    case "new_expression":
      return lowerCall(node, lower);
    case "await_expression":
      return unary("await", lower.expression(node.children[0]));
    case "parenthesized_expression":
    case "non_null_expression":
    case "satisfies_expression":
    case "spread_element":
    case "rest_pattern":
      return lower.expression(node.children[0], givenName);
    case "as_expression": {
      const [value, type] = [lower.expression(node.children[0], givenName), lowerType(node.children[1])];
      return type ? { kind: "cast", value, type } : value;
    }
    case "binary_expression": {
      const operator = node.tokens[0] ?? "";
      return binary(EQUALITY[operator] ?? operator, part("left"), part("right"));
    }
    case "unary_expression":
      return node.has("!") || node.has("-")
        ? unary(node.tokens[0] ?? "", part("argument"))
        : opaque([part("argument")]);
    case "ternary_expression":
      return {
        kind: "conditional",
        condition: part("condition"),
        whenTrue: part("consequence"),
        whenFalse: part("alternative"),
      };
    case "assignment_expression": {
      const left = node.field("left");
      const value = lower.expression(node.field("right"), (left?.field("property") ?? left)?.text);
      return { kind: "assign", target: part("left"), value, line: node.line };
    }
    case "augmented_assignment_expression":
      return {
        kind: "assign",
        target: part("left"),
        value: part("right"),
        operator: node.tokens[0]?.slice(0, -1),
        line: node.line,
      };
    case "update_expression":
      return {
        kind: "assign",
        target: part("argument"),
        value: literal(1),
        operator: node.tokens[0]?.[0],
        line: node.line,
      };
    case "assignment_pattern":
    case "object_assignment_pattern":
      return binary("??", part("left"), part("right"));
    case "arrow_function":
    case "function_expression":
    case "generator_function":
      return lower.function(node, givenName);
    case "class": {
      const className = node.field("name")?.text ?? givenName ?? "default";
      const value: Statement = { kind: "expression", value: name(className), line: node.line };
      return { kind: "block", body: [...lower.class(node, className), value] };
    }
    case "object":
    case "object_pattern":
      return { kind: "object", entries: node.children.map((entry) => lowerEntry(entry, lower)), line: node.line };
    case "array":
    case "array_pattern": {
      const items = node.children.map((item) =>
        item.type === "spread_element" ? unary("...", lower.expression(item)) : lower.expression(item),
      );
      return listOf(items);
    }
    default:
      return opaque(node.children.map((child) => lower.expression(child)));
  }
}

function lowerTemplate(node: SyntaxNode, lower: Lowering): Expression {
  const parts = node.children.map((child) =>
    child.type === "template_substitution" ? lower.expression(child.children[0]) : literal(child.text),
  );
  return { kind: "template", parts };
}

function lowerEntry(node: SyntaxNode, lower: Lowering): Argument {
  const { line } = node;
  if (node.type === "spread_element" || node.type === "rest_pattern")
    return { value: lower.expression(node), spread: true };
  if (node.type === "method_definition") return { name: node.field("name")?.text, value: lower.function(node), line };
  const key = node.field("key") ?? node.field("left") ?? node;
  if (key.type === "computed_property_name")
    return { key: lower.expression(key.children[0]), value: lower.expression(node.field("value") ?? node), line };
  const name = key.type === "string" ? stringText(key) : key.text;
  return { name, value: lower.expression(node.field("value") ?? node, name), line };
}

export function lowerArguments(node: SyntaxNode | undefined, lower: Lowering): Argument[] {
  if (node?.type === "template_string") return [{ value: lowerTemplate(node, lower) }];
  return (node?.children ?? []).map((argument) => {
    const value = lower.expression(argument);
    return argument.type === "spread_element" ? { value, spread: true } : { value };
  });
}

function lowerCall(node: SyntaxNode, lower: Lowering): Expression {
  const callee = node.field("function") ?? node.field("constructor");
  const [first] = node.field("arguments")?.children ?? [];
  const isImport = callee?.type === "import" || (callee?.type === "identifier" && callee.text === "require");
  if (isImport && first?.type === "string") {
    lower.required.push({ module: stringText(first), line: node.line });
    return { kind: "module", specifier: stringText(first).replace(/^node:/, "") };
  }
  const target = lower.expression(callee);
  if (target.kind === "member" && target.name === "bind" && target.object.kind === "function") return target.object;
  // The grammar reads `await load<Order>(id)` as a call to what is awaited.
  const isAwaited = target.kind === "unary" && callee?.type === "await_expression";
  const expression = call(isAwaited ? target.operand : target, lowerArguments(node.field("arguments"), lower), node);
  if (node.type === "new_expression") expression.constructs = true;
  const typeArguments = lowerTypeArguments(node.field("type_arguments"));
  if (typeArguments) expression.typeArguments = typeArguments;
  return isAwaited ? unary("await", expression) : expression;
}
