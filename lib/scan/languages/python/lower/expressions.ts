import {
  NOTHING,
  binary,
  call,
  literal,
  member,
  name,
  numberLiteral,
  opaque,
  statementOf,
  unary,
  listOf,
} from "../../../ir/build";
import { UNSEEN_KEYWORDS, type Argument, type Expression, type Slot, type Statement } from "../../../ir/nodes";
import { lastName, namesIn } from "../../../ir/walk";
import type { SyntaxNode } from "../../syntax";
import { YIELDED, type Context } from "./context";
import { lowerType, subscripted } from "./types";

const OPERATORS: Record<string, string> = { and: "&&", or: "||", is: "==", "is not": "!=", "|": "||", "//": "/" };

export function lowerExpression(node: SyntaxNode | undefined, context: Context): Expression {
  if (!node) return NOTHING;
  const lower = (child: SyntaxNode | undefined): Expression => lowerExpression(child, context);
  const [first, second, third] = node.children;
  switch (node.type) {
    case "identifier":
      return context.within?.fields.has(node.text) ? member(name(context.within.name), node.text) : name(node.text);
    case "string":
    case "concatenated_string":
      return lowerString(node, context);
    case "integer":
    case "float":
      return numberLiteral(node.text);
    case "true":
    case "false":
      return literal(node.type === "true");
    case "none":
      return literal(null);
    case "attribute":
      if (context.constructs.transparentMember?.test(node.text)) return lower(first);
      return member(lower(first), node.field("attribute")?.text ?? "");
    case "subscript":
    case "generic_type":
      if (first?.text === "Provide") return lower(second);
      if (second?.type === "slice") return opaque([lower(first)]);
      return dependencyIn(node, context) ?? { kind: "index", object: lower(first), index: lower(second) };
    case "call":
      return lowerCall(node, context);
    case "type":
    case "list_splat":
    case "parenthesized_expression":
    case "as_pattern_target":
      return lower(first);
    case "await":
      return unary("await", lower(first));
    case "not_operator":
      return unary("!", lower(first));
    case "unary_operator":
      return unary(node.tokens[0] ?? "", lower(first));
    case "binary_operator":
    case "boolean_operator":
    case "comparison_operator": {
      const operator = node.tokens.join(" ");
      // Only a path is divided by a string.
      if (operator === "/" && second?.type === "string")
        return { kind: "template", parts: [lower(first), literal("/"), lower(second)] };
      if (operator === "%" && first?.type === "string" && second?.type === "dictionary")
        return filledByName(lower(first), lower(second));
      return third
        ? opaque(node.children.map(lower))
        : binary(OPERATORS[operator] ?? operator, lower(first), lower(second));
    }
    case "conditional_expression":
      return { kind: "conditional", condition: lower(second), whenTrue: lower(first), whenFalse: lower(third) };
    case "list":
    case "tuple":
    case "set":
    case "expression_list":
    case "pattern_list":
    case "tuple_pattern":
    case "list_pattern":
      return listOf(node.children.map(lower));
    case "dictionary":
      return { kind: "object", entries: node.children.map((entry) => lowerEntry(entry, context)), line: node.line };
    case "list_comprehension":
    case "set_comprehension":
    case "dictionary_comprehension":
    case "generator_expression":
      return lowerComprehension(node, context);
    case "assignment":
    case "augmented_assignment":
    case "named_expression":
      return lowerAssignment(node, context);
    case "yield":
      return first ? assignment(name(YIELDED), lower(first), node.line, context) : NOTHING;
    case "lambda": {
      const { line, endLine } = node;
      const body: Statement[] = [{ kind: "return", value: lower(node.field("body")), line }];
      return { kind: "function", name: "", parameters: lowerParameters(node, context), body, line, endLine };
    }
    default:
      return opaque(node.children.map(lower));
  }
}

export function assignment(target: Expression, value: Expression, line: number, context: Context): Expression {
  for (const assigned of namesIn(target)) context.locals?.assigned.add(assigned);
  return { kind: "assign", target, value, line };
}

function lowerAssignment(node: SyntaxNode, context: Context): Expression {
  const written = node.field("right") ?? node.field("value");
  if (!written) return NOTHING;
  const target = lowerExpression(node.children[0], context);
  const lowered = assignment(target, lowerExpression(written, context), node.line, context);
  const type = lowerType(node.field("type"));
  const operator = node.type === "augmented_assignment" ? node.tokens[0]?.slice(0, -1) : undefined;
  return Object.assign(lowered, type && { type }, operator && { operator });
}

function lowerString(node: SyntaxNode, context: Context): Expression {
  const pieces = node.type === "string" ? node.children : node.children.flatMap(({ children }) => children);
  const written = pieces.filter(({ type }) => type === "string_content" || type === "interpolation");
  if (written.every(({ type }) => type === "string_content")) return literal(written.map(({ text }) => text).join(""));
  const parts = written.map((piece) =>
    piece.type === "interpolation" ? lowerExpression(piece.children[0], context) : literal(piece.text),
  );
  return { kind: "template", parts };
}

/** `"%(host)s" % {"host": host}`. */
function filledByName(pattern: Expression, values: Expression): Expression {
  if (pattern.kind !== "literal" || values.kind !== "object") return opaque([pattern, values]);
  const parts = String(pattern.value)
    .split(/%\((\w+)\)\w/)
    .map((piece, index) =>
      index % 2 === 0 ? literal(piece) : values.entries.find((entry) => entry.name === piece)?.value,
    );
  return { kind: "template", parts: parts.map((part) => part ?? NOTHING) };
}

function lowerEntry(entry: SyntaxNode, context: Context): Argument {
  const [first, second] = entry.children.map((child) => lowerExpression(child, context));
  if (!second) return { value: first ?? NOTHING, spread: true };
  const named = first?.kind === "literal" ? { name: String(first.value) } : { key: first };
  return { ...named, value: second, line: entry.line };
}

export function lowerArguments(list: SyntaxNode | undefined, context: Context): Argument[] {
  const written = list?.type === "generator_expression" ? [list] : (list?.children ?? []);
  return written.map((node): Argument => {
    const [first, second] = node.children;
    if (node.type === "keyword_argument") {
      const value = lowerExpression(second, context);
      return { name: first?.text, value: first?.text === "wait" ? termsOf(value) : value, line: node.line };
    }
    if (node.type === "list_splat") return { value: lowerExpression(first, context), spread: true };
    if (node.type !== "dictionary_splat") return { value: lowerExpression(node, context) };
    return { name: UNSEEN_KEYWORDS, value: lowerExpression(first, context), spread: true };
  });
}

/** Tenacity adds ways of waiting together. */
function termsOf(sum: Expression): Expression {
  return sum.kind === "binary" && sum.operator === "+" ? { kind: "list", items: [termsOf(sum.left), sum.right] } : sum;
}

function lowerCall(node: SyntaxNode, context: Context): Expression {
  let callee = lowerExpression(node.field("function"), context);
  const values = lowerArguments(node.field("arguments"), context);
  if (callee.kind === "name" && callee.name === "super") return callee;
  if (callee.kind === "member" && callee.name === "__init__" && lastName(callee.object) === "super")
    callee = callee.object;
  return call(callee, values, node);
}

function lowerComprehension(node: SyntaxNode, context: Context): Expression {
  const { line, endLine } = node;
  const [result, ...clauses] = node.children;
  const body = clauses.reduceRight(
    (inner, clause): Statement[] => {
      const [first, second] = clause.children.map((child) => lowerExpression(child, context));
      return clause.type === "for_in_clause"
        ? [{ kind: "loop", item: first, iterable: second, body: inner, line, endLine }]
        : [{ kind: "branch", arms: [{ condition: first, body: inner, line }], line, endLine }];
    },
    [statementOf(lowerExpression(result, context), line)],
  );
  return { kind: "block", body };
}

/** The `Depends(...)` of `Annotated[Type, Depends(...)]`. Without an argument it depends on the type. */
function dependencyIn(node: SyntaxNode | undefined, context: Context): Expression | undefined {
  const generic = subscripted(node);
  if (!generic?.name.endsWith("Annotated")) return undefined;
  const marker = generic.parts.find(({ text }) => /^(?:\w+\.)?(?:Depends|Security)\(/.test(text));
  const lowered = lowerExpression(marker ?? generic.parts[0], context);
  if (marker && lowered.kind === "call" && lowered.arguments.length === 0)
    lowered.arguments.push({ value: lowerExpression(generic.parts[0], context) });
  return marker || node?.type === "subscript" ? lowered : undefined;
}

export function lowerParameters(definition: SyntaxNode, context: Context): Slot[] {
  const written = definition.field("parameters")?.children.filter(({ type }) => !type.endsWith("_separator")) ?? [];
  return written.map((node) => {
    const [, stars, parameter = ""] = /^(\**)\s*([^\s:=]*)/.exec(node.text) ?? [];
    const slot: Slot = { name: parameter, line: node.line };
    if (stars) return stars === "*" ? { ...slot, rest: true } : { ...slot, keywords: true };
    const type = lowerType(node.field("type"));
    const initial = node.field("value");
    const value = dependencyIn(node.field("type"), context) ?? (initial && lowerExpression(initial, context));
    return Object.assign(slot, type && { type }, value && { value });
  });
}
