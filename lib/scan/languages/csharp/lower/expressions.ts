import { NOTHING, binary, call, dotted, literal, member, name, numberLiteral, opaque, unary } from "../../../ir/build";
import type { Argument, Expression } from "../../../ir/nodes";
import type { SyntaxNode } from "../../syntax";
import {
  NAME_OF_TYPE,
  lowerArguments,
  lowerCreation,
  lowerInitializer,
  lowerInvocation,
  lowerMember,
  type Lowering,
} from "./calls";
import { lowerStatements } from "./statements";
import { lowerFunction } from "./functions";
import { lowerInterpolation, lowerString } from "./strings";
import { identifierOf, lowerType, qualifiedName } from "./types";

const EVENT = /(?:Received|Async|Elapsed|Tick|Changed|Shutdown|Exception|Failed|Restored|Blocked)$/;

export const LOWERING: Lowering = {
  expression: lowerExpression,
  statements: (node) => lowerStatements(node, LOWERING),
};

/** `parent` tells what a missing node is: the grammar keeps `this` and `base` as its tokens. */
export function lowerExpression(node: SyntaxNode | undefined, parent?: SyntaxNode): Expression {
  if (!node) return parent?.has("this") ? name("this") : parent?.has("base") ? name("super") : NOTHING;
  const [first, second] = node.children;
  const field = (fieldName: string): Expression => lowerExpression(node.field(fieldName), node);
  switch (node.type) {
    case "identifier":
    case "generic_name":
    case "predefined_type":
      return name(identifierOf(node));
    case "qualified_name":
    case "alias_qualified_name":
      return dotted(qualifiedName(node));
    case "string_literal":
    case "verbatim_string_literal":
    case "raw_string_literal":
    case "character_literal":
      return lowerString(node);
    case "interpolated_string_expression":
      return lowerInterpolation(node, lowerExpression);
    case "integer_literal":
    case "real_literal":
      return numberLiteral(node.text);
    case "boolean_literal":
      return literal(node.text === "true");
    case "null_literal":
    case "default_expression":
      return literal(null);
    case "member_access_expression":
      if (first?.type === "typeof_expression" && second?.text === "Name")
        return call(name(NAME_OF_TYPE), [{ value: field("expression") }], node);
      return lowerMember(field("expression"), identifierOf(node.field("name")));
    case "conditional_access_expression":
      if (second?.type === "element_binding_expression") return indexed(field("condition"), second);
      return lowerMember(field("condition"), identifierOf(node.children.at(-1)?.field("name")));
    case "element_access_expression":
      return indexed(field("expression"), node.field("subscript"));
    case "invocation_expression":
      return lowerInvocation(node, lowerExpression);
    case "object_creation_expression":
    case "implicit_object_creation_expression":
      return lowerCreation(node, lowerExpression);
    case "anonymous_object_creation_expression":
      return { kind: "object", entries: anonymousMembers(node), line: node.line };
    case "array_creation_expression":
    case "implicit_array_creation_expression":
      return lowerExpression(node.child("initializer_expression"));
    case "initializer_expression": {
      const entries = lowerInitializer(node, lowerExpression);
      if (entries.some((entry) => entry.name)) return { kind: "object", entries, line: node.line };
      return { kind: "list", items: entries.map(({ value }) => value) };
    }
    case "element_binding_expression":
    case "collection_expression":
    case "tuple_expression":
    case "tuple_pattern":
      return { kind: "list", items: node.children.map((item) => lowerExpression(item)) };
    case "argument":
    case "collection_element":
    case "expression_element":
    case "parenthesized_expression":
    case "checked_expression":
    case "constant_pattern":
      return lowerExpression(node.children.at(-1), node);
    case "with_expression":
      return lowerExpression(first, node);
    case "await_expression":
      return unary("await", lowerExpression(first));
    case "prefix_unary_expression":
    case "postfix_unary_expression":
      return lowerUnary(node);
    case "binary_expression":
      return binary(node.tokens.find((token) => token !== "this") ?? "", field("left"), field("right"));
    case "assignment_expression":
      return lowerAssignment(node);
    case "declaration_expression":
      return { kind: "assign", target: field("name"), declares: true, line: node.line };
    case "conditional_expression":
      return {
        kind: "conditional",
        condition: field("condition"),
        whenTrue: field("consequence"),
        whenFalse: field("alternative"),
      };
    case "switch_expression":
      return lowerSwitch(node);
    case "cast_expression":
      return castTo(node.field("type"), field("value"));
    case "as_expression":
      return castTo(node.field("right"), field("left"));
    case "typeof_expression":
      return dotted(lowerType(first)?.name ?? "object");
    case "is_pattern_expression":
      return lowerTest(field("expression"), node.field("pattern"));
    case "lambda_expression":
    case "anonymous_method_expression":
      return lowerFunction(node, LOWERING);
    case "throw_expression":
      return { kind: "block", body: [{ kind: "throw", value: lowerExpression(first), line: node.line }] };
    case "query_expression":
      // A query is lazy, so all that matters is the source that it will run against.
      return call(member(lowerExpression(first?.children.at(-1)), "Select"), [], node);
    default:
      return opaque(node.children.map((child) => lowerExpression(child)));
  }
}

function castTo(written: SyntaxNode | undefined, value: Expression): Expression {
  const type = written?.type === "predefined_type" ? undefined : lowerType(written);
  return type ? { kind: "cast", value, type } : value;
}

function indexed(object: Expression, subscript: SyntaxNode | undefined): Expression {
  return { kind: "index", object, index: lowerArguments(subscript, lowerExpression)[0]?.value ?? NOTHING };
}

function anonymousMembers({ children }: SyntaxNode): Argument[] {
  return children.map((child) => ({ value: lowerExpression(child) }));
}

function lowerUnary(node: SyntaxNode): Expression {
  const [operator = ""] = node.tokens;
  const operand = lowerExpression(node.children[0]);
  if (operator === "++" || operator === "--")
    return { kind: "assign", target: operand, value: literal(1), operator: operator[0], line: node.line };
  return node.type === "postfix_unary_expression" ? operand : unary(operator, operand);
}

function lowerAssignment(node: SyntaxNode): Expression {
  const left = node.field("left");
  const target =
    left?.type === "member_access_expression"
      ? member(lowerExpression(left.field("expression"), left), identifierOf(left.field("name")))
      : lowerExpression(left, node);
  const value = lowerExpression(node.field("right"), node);
  const operator = node.tokens.find((token) => token.endsWith("="))?.slice(0, -1);
  // Subscribing to an event is a call to its `add_` method, which is what the compiler makes of it too.
  if (operator === "+" && target.kind === "member" && (value.kind === "function" || EVENT.test(target.name)))
    return call(member(target.object, `add_${target.name}`), [{ value }], node);
  return { kind: "assign", target, value, ...(operator && { operator }), line: node.line };
}

function lowerSwitch(node: SyntaxNode): Expression {
  const subject = lowerExpression(node.children[0], node);
  const choice = node
    .childrenOf("switch_expression_arm")
    .map((arm) => lowerExpression(arm.children.at(-1), arm))
    .reduceRight((whenFalse, whenTrue) => ({ kind: "conditional", condition: NOTHING, whenTrue, whenFalse }), NOTHING);
  return choice.kind === "conditional" ? { ...choice, condition: subject } : subject;
}

function lowerTest(subject: Expression, pattern: SyntaxNode | undefined): Expression {
  if (pattern?.type === "negated_pattern") return binary("!=", subject, lowerExpression(pattern.children[0]));
  const variable = /^(?:declaration|recursive|var)_pattern$/.test(pattern?.type ?? "") && pattern?.field("name");
  if (!variable) return binary("==", subject, lowerExpression(pattern));
  return {
    kind: "assign",
    target: name(variable.text),
    value: castTo(pattern?.field("type"), subject),
    declares: true,
    line: variable.line,
  };
}
