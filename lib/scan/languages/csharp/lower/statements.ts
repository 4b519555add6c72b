import { NOTHING, binary, declare, statementOf } from "../../../ir/build";
import type { Arm, Catch, Expression, Loop, Statement, TypeName } from "../../../ir/nodes";
import { dottedName } from "../../../ir/walk";
import type { SyntaxNode } from "../../syntax";
import { typeNew, type Lowering } from "./calls";
import { lowerFunction } from "./functions";
import { lowerType, unconditional } from "./types";

/** A handler for one of these, by its type or its filter, does not catch the failure of a dependency. */
const NOT_AN_OUTAGE =
  /^(?:\w*(?:Concurrency|Validation|NotFound|Argument|Format|Domain)\w*Exception) |== *[\w.]*(?:NotFound|Conflict|AlreadyExists|404|409)\)$/;
const STARTS_TASK = /Async$|^Task\.(?:Run|Factory\.StartNew)$/;

export function lowerStatements(node: SyntaxNode | undefined, lowering: Lowering): Statement[] {
  if (!node) return [];
  const { line, endLine } = node;
  const [first] = node.children;
  switch (node.type) {
    case "block":
    case "global_statement":
    case "local_declaration_statement":
    case "using_statement":
    case "lock_statement":
    case "checked_statement":
    case "labeled_statement":
    case "finally_clause":
      return unconditional(node).flatMap((each) => lowerStatements(each, lowering));
    case "variable_declaration":
      return node
        .childrenOf("variable_declarator")
        .map((each) => lowerDeclarator(each, lowerType(node.field("type")), lowering));
    case "expression_statement":
      return [lowerEffect(lowering.expression(first), line)];
    case "local_function_statement":
      return [lowerFunction(node, lowering)];
    case "if_statement":
      return [{ kind: "branch", arms: lowerArms(node, lowering), line, endLine }];
    case "switch_statement":
      return lowerSwitch(node, lowering);
    case "for_statement":
      return [
        ...node.fields("initializer").flatMap((each) => lowerStatements(each, lowering)),
        lowerLoop(node, lowering),
      ];
    case "foreach_statement":
    case "while_statement":
    case "do_statement":
      return [lowerLoop(node, lowering)];
    case "try_statement": {
      const [body, last] = [node.field("body"), node.child("finally_clause")].map((each) =>
        lowerStatements(each, lowering),
      );
      const catches = node.childrenOf("catch_clause").map((each) => lowerCatch(each, lowering));
      return [{ kind: "try", body: body ?? [], catches, finally: last, line, endLine }];
    }
    case "return_statement":
    case "throw_statement": {
      const kind = node.type === "return_statement" ? "return" : "throw";
      return [first || node.has("this") ? { kind, value: lowering.expression(first, node), line } : { kind, line }];
    }
    case "yield_statement":
      return [first ? statementOf(lowering.expression(first), line) : { kind: "return", line }];
    case "break_statement":
      return [{ kind: "break", line }];
    case "continue_statement":
      return [{ kind: "continue", line }];
    default:
      return node.type.endsWith("_expression") ? [statementOf(lowering.expression(node), line)] : [];
  }
}

/** A task that is dropped, or assigned to `_`, runs on with nothing waiting for it. */
function lowerEffect(expression: Expression, line: number): Statement {
  const isDiscarded = expression.kind === "assign" && dottedName(expression.target) === "_";
  const value = (isDiscarded && expression.value) || expression;
  const isDropped =
    value.kind === "call" && STARTS_TASK.test(dottedName(value)) && !/\.add_\w+$/.test(dottedName(value));
  return isDropped ? { kind: "spawn", value, line } : statementOf(value, line);
}

export function initializerOf(
  declarator: SyntaxNode,
  type: TypeName | undefined,
  lowering: Lowering,
): Expression | undefined {
  const value = declarator.has("=") ? lowering.expression(declarator.children[1], declarator) : undefined;
  typeNew(value, type);
  return value;
}

function lowerDeclarator(node: SyntaxNode, type: TypeName | undefined, lowering: Lowering): Statement {
  const { line } = node;
  const target = lowering.expression(node.children[0]);
  return declare(target, initializerOf(node, type, lowering), line, type);
}

function lowerArms(node: SyntaxNode, lowering: Lowering): Arm[] {
  const condition = lowering.expression(node.field("condition"));
  const first = { condition, body: lowerStatements(node.field("consequence"), lowering), line: node.line };
  const otherwise = node.field("alternative");
  if (otherwise?.type === "if_statement") return [first, ...lowerArms(otherwise, lowering)];
  return otherwise ? [first, { body: lowerStatements(otherwise, lowering), line: otherwise.line }] : [first];
}

function lowerSwitch(node: SyntaxNode, lowering: Lowering): Statement[] {
  const { line, endLine } = node;
  const subject = lowering.expression(node.field("value"));
  const isPlain = subject.kind === "name" || subject.kind === "member";
  const arms = unconditional(node.field("body")).map((section): Arm => {
    const statements = section.children.filter(({ type }) => type === "block" || type.endsWith("_statement"));
    const body = statements.flatMap((each) => lowerStatements(each, lowering)).filter(({ kind }) => kind !== "break");
    if (section.has("default")) return { body, line: section.line };
    const condition = binary("==", isPlain ? subject : NOTHING, lowering.expression(section.children[0]));
    return { condition, body, line: section.line };
  });
  return [...(isPlain ? [] : [statementOf(subject, line)]), { kind: "branch", arms, line, endLine }];
}

function lowerLoop(node: SyntaxNode, lowering: Lowering): Loop {
  const { line, endLine } = node;
  const loop: Loop = { kind: "loop", body: lowerStatements(node.field("body"), lowering), line, endLine };
  const parts = { condition: "condition", update: "update", item: "left", iterable: "right" } as const;
  for (const part of ["condition", "update", "item", "iterable"] as const) {
    const written = node.field(parts[part]);
    if (written) loop[part] = lowering.expression(written);
  }
  return loop;
}

function lowerCatch(node: SyntaxNode, lowering: Lowering): Catch {
  const declaration = node.child("catch_declaration");
  const type = lowerType(declaration?.field("type"));
  const body = lowerStatements(node.field("body"), lowering);
  const filter = node.child("catch_filter_clause");
  const types = NOT_AN_OUTAGE.test(`${type?.name} ${filter?.text}`) ? [] : type && [type];
  return { name: declaration?.field("name")?.text, types, ...(filter && { isFiltered: true }), body, line: node.line };
}
