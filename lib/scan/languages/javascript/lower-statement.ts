import { NOTHING, binary, call, declare, dotted, statementOf } from "../../ir/build";
import type { Arm, Loop, Statement } from "../../ir/nodes";
import type { SyntaxNode } from "../syntax";
import { lowerInterface } from "./lower-definitions";
import { lowerType } from "./lower-types";
import type { Lowering } from "./lowering";

export function lowerStatements(node: SyntaxNode | undefined, lower: Lowering): Statement[] {
  if (!node) return [];
  const { line } = node;
  switch (node.type) {
    case "statement_block":
    case "else_clause":
    case "finally_clause":
    case "ERROR":
      return node.children.flatMap((child) => lowerStatements(child, lower));
    case "expression_statement": {
      const value = lower.expression(node.children[0]);
      return value === NOTHING ? [] : [statementOf(value, line)];
    }
    case "lexical_declaration":
    case "variable_declaration":
      return node.childrenOf("variable_declarator").map((declarator) => lowerDeclarator(declarator, lower));
    case "function_declaration":
    case "generator_function_declaration":
      return [lower.function(node)];
    case "class_declaration":
    case "abstract_class_declaration":
      return lower.class(node);
    case "interface_declaration":
    case "type_alias_declaration":
    case "enum_declaration":
      return [lowerInterface(node, lower)];
    case "if_statement":
      return [{ kind: "branch", arms: lowerArms(node, lower), line, endLine: node.endLine }];
    case "switch_statement":
      return [{ kind: "branch", arms: lowerCases(node, lower), line, endLine: node.endLine }];
    case "for_statement":
    case "for_in_statement":
    case "while_statement":
    case "do_statement":
      return [...lowerStatements(node.field("initializer"), lower), lowerLoop(node, lower)];
    case "try_statement":
      return [lowerTry(node, lower)];
    case "return_statement":
    case "throw_statement": {
      const kind = node.type === "return_statement" ? "return" : "throw";
      return [node.children[0] ? { kind, value: lower.expression(node.children[0]), line } : { kind, line }];
    }
    case "break_statement":
      return [{ kind: "break", line }];
    case "continue_statement":
      return [{ kind: "continue", line }];
    case "labeled_statement":
      return lowerStatements(node.field("body"), lower);
    case "assignment_expression":
      return [statementOf(lower.expression(node), line)];
    default:
      return [];
  }
}

function lowerDeclarator(node: SyntaxNode, lower: Lowering): Statement {
  const [target, source] = [node.field("name"), node.field("value")];
  const value = source && lower.expression(source, target?.type === "identifier" ? target.text : undefined);
  const type = lowerType(node.field("type"));
  return declare(lower.expression(target), value, node.line, type);
}

function lowerArms(node: SyntaxNode, lower: Lowering): Arm[] {
  const condition = lower.expression(node.field("condition"));
  const first = { condition, body: lowerStatements(node.field("consequence"), lower), line: node.line };
  const otherwise = node.field("alternative");
  const chained = otherwise?.child("if_statement");
  if (chained) return [first, ...lowerArms(chained, lower)];
  return otherwise ? [first, { body: lowerStatements(otherwise, lower), line: otherwise.line }] : [first];
}

function lowerCases(node: SyntaxNode, lower: Lowering): Arm[] {
  const subject = lower.expression(node.field("value"));
  return (node.field("body")?.children ?? []).map((arm, position) => {
    const body = arm.fields("body").flatMap((statement) => lowerStatements(statement, lower));
    const value = arm.field("value");
    const condition =
      value && binary("==", position === 0 || subject.kind !== "call" ? subject : NOTHING, lower.expression(value));
    return { condition, body: body.filter(({ kind }) => kind !== "break"), line: arm.line };
  });
}

function lowerLoop(node: SyntaxNode, lower: Lowering): Loop {
  const loop: Loop = {
    kind: "loop",
    body: lowerStatements(node.field("body"), lower),
    line: node.line,
    endLine: node.endLine,
  };
  if (node.type === "for_in_statement") {
    const source = lower.expression(node.field("right"));
    const iterable = node.has("in") ? call(dotted("Object.keys"), [{ value: source }], node) : source;
    return { ...loop, item: lower.expression(node.field("left")), iterable };
  }
  const [test, increment] = [node.field("condition"), node.field("increment")];
  if (test && test.type !== "empty_statement") {
    loop.condition = lower.expression(test.type === "expression_statement" ? test.children[0] : test);
  }
  if (increment) loop.update = lower.expression(increment);
  return loop;
}

function lowerTry(node: SyntaxNode, lower: Lowering): Statement {
  const catches = node.fields("handler").map((handler) => ({
    name: handler.field("parameter")?.text,
    body: lowerStatements(handler.field("body"), lower),
    line: handler.line,
  }));
  const finalizer = node.field("finalizer");
  const body = lowerStatements(node.field("body"), lower);
  return {
    kind: "try",
    body,
    catches,
    finally: finalizer && lowerStatements(finalizer, lower),
    line: node.line,
    endLine: node.endLine,
  };
}
