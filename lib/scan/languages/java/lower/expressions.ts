import { NOTHING, binary, call, dotted, literal, member, name, numberLiteral, opaque, unary } from "../../../ir/build";
import type { Argument, Expression } from "../../../ir/nodes";
import { type SyntaxNode, unescaped } from "../../syntax";
import { closure, type Lowering } from "./lowering";
import { annotationArguments, lowerParameters, lowerType } from "./types";

export function lowerExpression(node: SyntaxNode | undefined, lowering: Lowering): Expression {
  if (!node) return NOTHING;
  const part = (field: string): Expression => lowerExpression(node.field(field), lowering);
  const [operator = ""] = node.tokens;
  switch (node.type) {
    case "identifier":
    case "this":
    case "super":
      return name(node.text);
    case "string_literal":
    case "character_literal":
      return literal(unescaped(node.text.replace(/^(?:"""\s*|["'])|(?:"""|["'])$/g, "")));
    case "decimal_integer_literal":
    case "decimal_floating_point_literal":
      return numberLiteral(node.text);
    case "true":
    case "false":
      return literal(node.type === "true");
    case "null_literal":
      return literal(null);
    case "field_access":
      return node.field("field")?.type === "this"
        ? name("this")
        : member(part("object"), node.field("field")?.text ?? "");
    case "array_access":
      return { kind: "index", object: part("array"), index: part("index") };
    case "method_invocation": {
      const method = node.field("name")?.text ?? "";
      return call(
        node.field("object") ? member(part("object"), method) : name(method),
        lowerArguments(node, lowering),
        node,
      );
    }
    case "explicit_constructor_invocation":
      return call(part("constructor"), lowerArguments(node, lowering), node);
    case "object_creation_expression":
      return lowerCreation(node, lowering);
    case "annotation":
      return call(dotted(node.field("name")?.text ?? ""), annotationArguments(node, lowering), node);
    case "class_literal":
      return dotted(lowerType(node.children[0])?.name ?? "Object");
    case "array_creation_expression":
      return part("value");
    case "array_initializer":
    case "element_value_array_initializer":
      return { kind: "list", items: node.children.map((item) => lowerExpression(item, lowering)) };
    case "parenthesized_expression":
      return lowerExpression(node.children[0], lowering);
    case "binary_expression":
      return binary(operator, part("left"), part("right"));
    case "unary_expression":
      return unary(operator, part("operand"));
    case "assignment_expression":
      return {
        kind: "assign",
        target: part("left"),
        value: part("right"),
        operator: operator.slice(0, -1) || undefined,
        line: node.line,
      };
    case "update_expression": {
      const target = lowerExpression(node.children[0], lowering);
      return { kind: "assign", target, value: literal(1), operator: operator.charAt(0), line: node.line };
    }
    case "ternary_expression":
      return {
        kind: "conditional",
        condition: part("condition"),
        whenTrue: part("consequence"),
        whenFalse: part("alternative"),
      };
    case "cast_expression": {
      const type = lowerType(node.field("type"));
      return type ? { kind: "cast", value: part("value"), type } : part("value");
    }
    case "instanceof_expression": {
      const bound = node.field("name");
      if (!bound) return opaque([part("left")]);
      const type = lowerType(node.field("right"));
      return { kind: "assign", target: name(bound.text), value: part("left"), declares: true, type, line: node.line };
    }
    case "lambda_expression":
      return lowerLambda(node, lowering);
    case "method_reference":
      return methodReference(
        lowerExpression(node.children[0], lowering),
        node.children[1] && node.children.at(-1)?.text,
        node,
      );
    case "switch_expression":
      return { kind: "block", body: lowering.statements(node) };
    default:
      return opaque(node.children.map((child) => lowerExpression(child, lowering)));
  }
}

export function lowerArguments(node: SyntaxNode, lowering: Lowering): Argument[] {
  return (node.field("arguments")?.children ?? []).map((argument) => ({ value: lowering.expression(argument) }));
}

/** An anonymous class of one method is a lambda. The methods of any other are given to its constructor, by name. */
function lowerCreation(node: SyntaxNode, lowering: Lowering): Expression {
  const type = lowerType(node.field("type"));
  const methods = node.child("class_body")?.childrenOf("method_declaration") ?? [];
  const written = lowerArguments(node, lowering);
  const [only] = methods;
  const hasState = written.length > 0 || node.child("class_body")?.children.length !== 1 || type?.name === "Thread";
  if (only && !hasState) return lowering.function(only);
  const given = [...written, ...methods.map(lowering.function).map((value) => ({ name: value.name, value }))];
  return { ...call(dotted(type?.name ?? "Object"), given, node), constructs: true, typeArguments: type?.arguments };
}

function lowerLambda(node: SyntaxNode, lowering: Lowering): Expression {
  const [parameters, body] = [node.field("parameters"), node.field("body")];
  const lambda = closure(parameters?.type === "identifier" ? [parameters.text] : [], [], node);
  lambda.parameters.push(...lowerParameters(parameters, lowering));
  if (body?.type === "block") lambda.body = lowering.statements(body);
  else lambda.body = [{ kind: "return", value: lowering.expression(body), line: body?.line ?? node.line }];
  return lambda;
}

/** `repository::save` makes a call when it is run, so it is written out as the closure that it stands for. */
export function methodReference(object: Expression, method: string | undefined, node: SyntaxNode): Expression {
  if (!method || object.kind === "opaque") return NOTHING;
  if (object.kind === "name" && /^(?:this$|[A-Z])/.test(object.name)) return member(object, method);
  const value = call(member(object, method), [{ value: name("it") }], node);
  return closure(["it"], [{ kind: "return", value, line: node.line }], node);
}
