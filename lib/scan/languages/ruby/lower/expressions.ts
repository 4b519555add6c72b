import {
  NOTHING,
  binary,
  call,
  joinedText,
  literal,
  member,
  name,
  numberLiteral,
  opaque,
  unary,
} from "../../../ir/build";
import type { Argument, Expression } from "../../../ir/nodes";
import type { SyntaxNode } from "../../syntax";
import { lowerFunction } from "./definitions";
import { BLOCK, FORWARDED, type Lowering } from "./lowering";

const OPERATORS: Record<string, string> = { and: "&&", or: "||", not: "!", "===": "==" };

export function lowerExpression(node: SyntaxNode | undefined, lowering: Lowering): Expression {
  if (!node) return NOTHING;
  const part = (field: string): Expression => lowering.expression(node.field(field));
  const parts = (): Expression[] => node.children.map((child) => lowering.expression(child));
  const token = node.tokens[0] ?? "";
  const self = lowering.self ?? name("this");
  switch (node.type) {
    case "identifier":
      return lowering.locals.has(node.text) ? name(node.text) : call(bareMethod(node.text, lowering), [], node);
    case "constant":
    case "scope_resolution":
      if (node.field("scope")?.text === "self.class") return member(part("scope"), `::${node.field("name")?.text}`);
      return name(lowering.constant(node));
    case "self":
      return self;
    case "super":
      return call(bareMethod("super", lowering), (lowering.method?.parameters ?? []).map(passedOn), node);
    case "instance_variable":
      return member(self, node.text);
    case "class_variable":
      return lowering.nesting ? member(name(lowering.nesting), node.text) : NOTHING;
    case "global_variable":
      return name(node.text);
    case "nil":
      return literal(null);
    case "true":
    case "false":
      return literal(node.type === "true");
    case "integer":
    case "float":
      return numberLiteral(node.text);
    case "simple_symbol":
      return literal(node.text.slice(1));
    case "string_content":
    case "heredoc_content":
    case "hash_key_symbol":
      return literal(node.text);
    case "escape_sequence":
    case "heredoc_end":
      return literal(node.text === "\\n" ? "\n" : "");
    case "heredoc_beginning":
      return joinedText((lowering.heredocs.get(node.start)?.children ?? []).map((child) => lowering.expression(child)));
    case "heredoc_body":
      return NOTHING;
    case "string":
    case "chained_string":
    case "bare_string":
    case "bare_symbol":
    case "delimited_symbol":
      return joinedText(parts());
    case "interpolation":
    case "pattern":
      return lowering.expression(node.children[0]);
    case "parenthesized_statements":
      return node.children.length === 1
        ? lowering.expression(node.children[0])
        : { kind: "block", body: lowering.statements(node) };
    case "array":
    case "string_array":
    case "symbol_array":
    case "right_assignment_list":
      return { kind: "list", items: parts() };
    case "hash":
      return { kind: "object", entries: lowerArguments(node, lowering), line: node.line };
    case "element_reference":
      return { kind: "index", object: part("object"), index: lowering.expression(node.children[1]) };
    case "binary":
      return binary(OPERATORS[token] ?? token, part("left"), part("right"));
    case "unary":
      return unary(OPERATORS[token] ?? token, part("operand"));
    case "range":
      return binary("..", part("begin"), token === ".." ? binary("+", part("end"), literal(1)) : part("end"));
    case "conditional":
      return {
        kind: "conditional",
        condition: part("condition"),
        whenTrue: part("consequence"),
        whenFalse: part("alternative"),
      };
    case "assignment":
    case "operator_assignment":
      return lowerAssignment(node, lowering);
    case "call":
      return lowerCall(node, lowering);
    case "yield":
      return call(name(BLOCK), lowerArguments(node.children[0], lowering), node);
    case "lambda":
      return lowerFunction(node, lowering);
    case "begin":
    case "if":
    case "unless":
    case "case":
    case "rescue_modifier":
    case "return":
      return { kind: "block", body: lowering.statements(node) };
    default:
      return opaque(parts());
  }
}

/** A bare `super` gives each parameter to the parent's method. */
function passedOn(parameter: SyntaxNode): Argument {
  const variable = (parameter.field("name") ?? parameter).text;
  return { name: parameter.type === "keyword_parameter" ? variable : undefined, value: name(variable) };
}

function bareMethod(method: string, { self, nesting, method: current }: Lowering): Expression {
  if (method === "super" && current && current.name !== "initialize") return member(name(method), current.name);
  if (method === "new") return member(self ?? name("this"), method);
  return self && nesting ? member(self, method) : name(method);
}

export function lowerTarget(node: SyntaxNode | undefined, lowering: Lowering): Expression {
  if (node?.type === "identifier") lowering.locals.add(node.text);
  if (node?.type === "call")
    return member(lowering.expression(node.field("receiver")), node.field("method")?.text ?? "");
  if (node?.type === "left_assignment_list" || node?.type === "destructured_parameter")
    return { kind: "list", items: node.children.map((item) => lowerTarget(item, lowering)) };
  return lowering.expression(node);
}

function lowerAssignment(node: SyntaxNode, lowering: Lowering): Expression {
  const value = lowering.expression(node.field("right"));
  const target = lowerTarget(node.field("left"), lowering);
  const operator = node.tokens[0]?.slice(0, -1);
  // A member keeps every value that it is given, so `@client ||= …` needs no operator.
  const isPlain = !operator || (operator === "||" && target.kind === "member");
  return { kind: "assign", target, value, ...(!isPlain && { operator }), line: node.line };
}

function lowerArguments(list: SyntaxNode | undefined, lowering: Lowering): Argument[] {
  return (list?.children ?? []).flatMap((node): Argument | Argument[] => {
    const { line } = node;
    if (node.type === "forward_argument")
      return [node.text, FORWARDED].map((held) => ({ value: name(held), spread: true }));
    if (node.type === "block_argument") return { name: BLOCK, value: lowering.expression(node.children[0]) };
    if (node.type.endsWith("splat_argument")) return { value: lowering.expression(node.children[0]), spread: true };
    if (node.type !== "pair") return { value: lowering.expression(node) };
    const key = lowering.expression(node.field("key"));
    const text = key.kind === "literal" ? String(key.value) : `*${node.start}`;
    const shorthand = lowering.locals.has(text) ? name(text) : call(name(text), [], node);
    return { name: text, value: node.field("value") ? lowering.expression(node.field("value")) : shorthand, line };
  });
}

function lowerCall(node: SyntaxNode, lowering: Lowering): Expression {
  const [receiver, block] = [node.field("receiver"), node.field("block")];
  const method = node.field("method")?.text ?? "call";
  const callee = receiver ? member(lowering.expression(receiver), method) : bareMethod(method, lowering);
  const given = lowerArguments(node.field("arguments"), lowering);
  if (block) given.push({ name: BLOCK, value: lowerFunction(block, { ...lowering, self: undefined }) });
  return call(callee, given, node);
}
