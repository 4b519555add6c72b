import { NOTHING, binary, call, member, name, opaque, statementOf } from "../../../ir/build";
import type { Arm, Catch, Expression, Statement, Try } from "../../../ir/nodes";
import { dottedName, lastName, someNode } from "../../../ir/walk";
import type { SyntaxNode } from "../../syntax";
import { ENTERED, GUARDS_BLOCK, type Context } from "./context";
import { lowerDefinition } from "./definitions";
import { assignment, lowerExpression } from "./expressions";
import { lowerType } from "./types";

const STARTS_TASK = /^(?:create_task|ensure_future)$/;

function calleeName(value: Expression): string {
  return value.kind === "call" ? lastName(value.callee) : "";
}

export function lowerStatements(node: SyntaxNode | undefined, context: Context): Statement[] {
  if (!node) return [];
  const { line } = node;
  const [first] = node.children;
  switch (node.type) {
    case "module":
    case "block":
    case "else_clause":
    case "finally_clause":
    case "ERROR":
      return node.children.flatMap((child) => lowerStatements(child, context));
    case "expression_statement":
    case "assert_statement": {
      if (first?.type === "string") return [];
      const value = lowerExpression(first, context);
      return [STARTS_TASK.test(calleeName(value)) ? { kind: "spawn", value, line } : statementOf(value, line)];
    }
    case "function_definition":
    case "class_definition":
    case "decorated_definition":
      return [lowerDefinition(node, context)];
    case "return_statement":
    case "raise_statement": {
      const kind = node.type === "return_statement" ? "return" : "throw";
      return [first ? { kind, value: lowerExpression(first, context), line } : { kind, line }];
    }
    case "break_statement":
      return [{ kind: "break", line }];
    case "continue_statement":
      return [{ kind: "continue", line }];
    case "global_statement":
    case "nonlocal_statement":
      for (const { text } of node.children) context.locals?.outer.add(text);
      return [];
    case "if_statement":
      return [
        {
          kind: "branch",
          arms: [node, ...node.fields("alternative")].map((arm) => lowerArm(arm, context)),
          line,
          endLine: node.endLine,
        },
      ];
    case "match_statement":
      return lowerMatch(node, context);
    case "for_statement":
    case "while_statement":
      return [lowerLoop(node, context), ...lowerStatements(node.field("alternative"), context)];
    case "try_statement":
      return withElse(lowerTry(node, context), lowerStatements(node.child("else_clause"), context));
    case "with_statement":
      return lowerWith(node, context);
    default:
      return [];
  }
}

function lowerArm(node: SyntaxNode, context: Context): Arm {
  const test = node.field("condition");
  const arm = { body: lowerStatements(node.field("consequence") ?? node, context), line: node.line };
  return test ? { condition: lowerExpression(test, context), ...arm } : arm;
}

function lowerMatch(node: SyntaxNode, context: Context): Statement[] {
  const subject = lowerExpression(node.field("subject"), context);
  const arms = (node.field("body")?.children ?? []).map((clause): Arm => {
    const arm = { body: lowerStatements(clause.field("consequence"), context), line: clause.line };
    const pattern = clause.child("case_pattern");
    if (pattern?.text === "_" && !clause.field("guard")) return arm;
    const isPlain =
      (subject.kind !== "call" || /getenv|environ/.test(dottedName(subject))) &&
      !clause.field("guard") &&
      pattern?.child("string");
    return { condition: isPlain ? binary("==", subject, lowerExpression(isPlain, context)) : NOTHING, ...arm };
  });
  return [statementOf(opaque([subject]), node.line), { kind: "branch", arms, line: node.line, endLine: node.endLine }];
}

function lowerLoop(node: SyntaxNode, context: Context): Statement {
  const loop = {
    kind: "loop" as const,
    body: lowerStatements(node.field("body"), context),
    line: node.line,
    endLine: node.endLine,
  };
  if (node.type === "while_statement") return { ...loop, condition: lowerExpression(node.field("condition"), context) };
  const iterable = lowerExpression(node.field("right"), context);
  if (context.constructs.protectsBlock?.test(calleeName(iterable))) return guarded(iterable, loop.body, node);
  return { ...loop, item: lowerExpression(node.field("left"), context), iterable };
}

/** A block that a library's policy protects, as a call that is given the block. */
function guarded(policy: Expression, body: Statement[], { line, endLine, start }: SyntaxNode): Statement {
  const block: Expression = { kind: "block", body: [...body, statementOf(NOTHING, endLine)] };
  return statementOf(call(member(policy, GUARDS_BLOCK), [{ value: block }], { line, endLine, end: start + 1 }), line);
}

/** What `else` raises is not caught, so it follows the `try`, unless it is how success leaves a loop. */
function withElse(attempt: Try, otherwise: Statement[]): Statement[] {
  const last = otherwise.at(-1);
  const leaves =
    last?.kind === "break" || (last?.kind === "return" && !someNode(otherwise, ({ kind }) => kind === "call"));
  return leaves ? [{ ...attempt, body: [...attempt.body, ...otherwise] }] : [attempt, ...otherwise];
}

function lowerTry(node: SyntaxNode, context: Context): Try {
  const clauses = node.children.filter(({ type }) => type.startsWith("except"));
  const cleanup = node.child("finally_clause");
  return {
    kind: "try",
    body: lowerStatements(node.field("body"), context),
    catches: clauses.map((clause) => lowerCatch(clause, context)),
    ...(cleanup && { finally: lowerStatements(cleanup, context) }),
    line: node.line,
    endLine: node.endLine,
  };
}

function lowerCatch(clause: SyntaxNode, context: Context): Catch {
  const bound = clause.child("as_pattern");
  const caught = (bound ?? clause).children.filter(({ type }) => type !== "block" && type !== "as_pattern_target");
  const types = caught
    .flatMap((node) => (node.type === "tuple" ? node.children : [node]))
    .flatMap((node) => lowerType(node) ?? []);
  return {
    name: bound?.field("alias")?.text,
    ...(types.length > 0 && { types }),
    body: lowerStatements(clause.child("block"), context),
    line: clause.line,
  };
}

/** The place of a call that the source only implies. */
function startOf({ line, start }: SyntaxNode): Parameters<typeof call>[2] {
  return { line, endLine: line, end: start + 1 };
}

function opening(manager: Expression, target: Expression | undefined, item: SyntaxNode, context: Context): Statement[] {
  const { line } = item;
  const kept = (value: Expression): Statement =>
    statementOf(target ? assignment(target, value, line, context) : value, line);
  // Only a variable or a class's instance is taken for one of the service's own context managers.
  if (manager.kind === "call" && !/^[A-Z]/.test(calleeName(manager))) return [kept(manager)];
  const entered = kept(call(name(ENTERED), [{ value: target ?? manager }], startOf(item)));
  return target ? [kept(manager), entered] : [entered];
}

function lowerWith(node: SyntaxNode, context: Context): Statement[] {
  const items = node.child("with_clause")?.children ?? [];
  return items.reduceRight(
    (body, item): Statement[] => {
      const { line } = item;
      const bound = item.child("as_pattern");
      const value = lowerExpression((bound ?? item).children[0], context);
      if (context.constructs.protectsBlock?.test(calleeName(value)) && body.length > 0)
        return [guarded(value, body, item)];
      if (calleeName(value) === "suppress") {
        const types = item.children[0]?.field("arguments")?.children.flatMap((caught) => lowerType(caught) ?? []);
        return [{ kind: "try", body, catches: [{ types, body: [], line }], line, endLine: node.endLine }];
      }
      const target = bound && lowerExpression(bound.field("alias"), context);
      const block = [...opening(value, target, item, context), ...body];
      // A session's `begin` commits as its block ends.
      if (!target && value.kind === "call" && value.callee.kind === "member" && value.callee.name === "begin")
        block.push(statementOf(call(member(value.callee.object, "commit"), [], startOf(item)), line));
      // Where a transaction ends matters, so its block is kept whole.
      const isTransaction = /^(?:transaction|atomic|begin)$/.test(calleeName(value));
      return isTransaction ? [{ kind: "try", body: block, catches: [], line, endLine: node.endLine }] : block;
    },
    lowerStatements(node.field("body"), context),
  );
}
