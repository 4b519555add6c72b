import { NOTHING, binary, literal, name, statementOf } from "../../ir/build";
import type { Arm, Assignment, Expression, Loop, Statement, TypeDefinition } from "../../ir/nodes";
import type { SyntaxNode } from "../syntax";
import { lowerExpression, lowerFunction, nestedStructs } from "./lower-expression";
import { anonymousName, lowerSlots, lowerType } from "./lower-types";

function expression(node: SyntaxNode | undefined): Expression {
  return lowerExpression(node, lowerStatements);
}

export function lowerStatements(node: SyntaxNode | undefined): Statement[] {
  if (!node) return [];
  const { line } = node;
  switch (node.type) {
    case "block":
    case "statement_list":
      return lowerBlock(node.children);
    case "source_file":
    case "labeled_statement":
    case "var_declaration":
    case "var_spec_list":
    case "const_declaration":
    case "type_declaration":
    case "ERROR":
      return node.children.flatMap(lowerStatements);
    case "function_declaration":
    case "method_declaration":
      return [lowerFunction(node, lowerStatements)];
    case "type_spec":
    case "type_alias":
      return lowerTypes(node, node.field("name")?.text ?? "");
    case "var_spec":
    case "const_spec":
      return lowerSpec(node);
    case "expression_statement":
    case "send_statement": {
      const value = expression(node.type === "send_statement" ? node : node.children[0]);
      const isPanic = value.kind === "call" && value.callee.kind === "name" && value.callee.name === "panic";
      return [isPanic ? { kind: "throw", value, line } : statementOf(value, line)];
    }
    case "short_var_declaration":
    case "assignment_statement":
    case "inc_statement":
    case "dec_statement":
      return [statementOf(lowerAssignment(node), line)];
    case "if_statement":
      return [
        ...lowerStatements(node.field("initializer")),
        { kind: "branch", arms: lowerArms(node), line, endLine: node.endLine },
      ];
    case "expression_switch_statement":
    case "type_switch_statement":
    case "select_statement":
      return [
        ...lowerStatements(node.field("initializer")),
        { kind: "branch", arms: lowerCases(node), line, endLine: node.endLine },
      ];
    case "for_statement":
      return [...lowerStatements(node.child("for_clause")?.field("initializer")), lowerLoop(node)];
    case "return_statement":
      return [
        node.children[0] ? { kind: "return", value: expression(node.children[0]), line } : { kind: "return", line },
      ];
    case "go_statement":
    case "defer_statement":
      return [{ kind: node.type === "go_statement" ? "spawn" : "defer", value: expression(node.children[0]), line }];
    case "break_statement":
      return [{ kind: "break", line }];
    case "continue_statement":
      return [{ kind: "continue", line }];
    case "goto_statement":
      return jumpsBack.has(node) ? [{ kind: "continue", line }] : [];
    default:
      return [];
  }
}

const jumpsBack = new WeakSet<SyntaxNode>();

function jumpsTo(label: string | undefined, node: SyntaxNode): SyntaxNode[] {
  if (node.type === "goto_statement") return node.children[0]?.text === label ? [node] : [];
  return node.children.flatMap((child) => jumpsTo(label, child));
}

/** A label that a later `goto` returns to begins a loop, which lasts to the end of its block. */
function lowerBlock(nodes: readonly SyntaxNode[]): Statement[] {
  for (const [position, node] of nodes.entries()) {
    if (node.type !== "labeled_statement") continue;
    const rest = nodes.slice(position);
    const jumps = rest.flatMap((each) => jumpsTo(node.field("label")?.text, each));
    if (jumps.length === 0) continue;
    for (const jump of jumps) jumpsBack.add(jump);
    const endLine = rest.at(-1)?.endLine ?? node.endLine;
    const body: Statement[] = [...rest.flatMap(lowerStatements), { kind: "break", line: endLine }];
    return [...nodes.slice(0, position).flatMap(lowerStatements), { kind: "loop", body, line: node.line, endLine }];
  }
  return nodes.flatMap(lowerStatements);
}

function lowerAssignment(node: SyntaxNode): Assignment {
  const { line } = node;
  const token = node.tokens[0] ?? "=";
  if (token === "++" || token === "--")
    return { kind: "assign", target: expression(node.children[0]), value: literal(1), operator: token[0], line };
  const assignment: Assignment = {
    kind: "assign",
    target: expression(node.field("left")),
    value: expression(node.field("right")),
    line,
  };
  if (token === ":=") assignment.declares = true;
  else if (token !== "=") assignment.operator = token.slice(0, -1);
  return assignment;
}

function lowerSpec(node: SyntaxNode): Statement[] {
  const { line } = node;
  const names = node.fields("name").map(({ text }) => name(text));
  const type = lowerType(node.field("type"));
  const written = node.field("value");
  const declare = (target: Expression, value?: Expression): Statement =>
    statementOf({ kind: "assign", target, value, type, declares: true, line }, line);
  if (written)
    return [declare(names.length > 1 ? { kind: "list", items: names } : (names[0] ?? NOTHING), expression(written))];
  if (node.field("type")?.type === "struct_type")
    return names.map((target) => declare(target, { kind: "object", entries: nestedStructs(node.field("type")), line }));
  // A struct needs no initialiser to exist. A library's type is left to its declaration, since it may be an interface.
  const isOwnStruct =
    node.field("type")?.type === "type_identifier" &&
    /^(?!string$|bool$|error$|any$|byte$|u?int|float)/.test(type?.name ?? "");
  return names.map((target) => declare(target, isOwnStruct ? { kind: "object", entries: [], type, line } : undefined));
}

/** A type, and the structs without a name that its fields have. */
function lowerTypes(node: SyntaxNode, typeName: string): TypeDefinition[] {
  const shape = node.field("type");
  const declarations = shape?.child("field_declaration_list")?.children ?? [];
  const embedded = declarations.filter((field) => !field.field("name")).map((field) => field.field("type"));
  const definition: TypeDefinition = {
    kind: "type",
    name: typeName,
    bases: [shape, ...embedded, ...(shape?.childrenOf("type_elem") ?? [])].flatMap((base) => lowerType(base) ?? []),
    fields: lowerSlots(declarations),
    methods: (shape?.childrenOf("method_elem") ?? []).map((method) => lowerFunction(method, lowerStatements)),
    line: node.line,
    endLine: node.endLine,
  };
  if (shape?.type === "interface_type") definition.interface = true;
  const nested = declarations.flatMap((field) => {
    const struct = field.field("type");
    return struct?.type === "struct_type" ? lowerTypes(field, anonymousName(struct)) : [];
  });
  return [definition, ...nested];
}

function lowerArms(node: SyntaxNode): Arm[] {
  const first = {
    condition: expression(node.field("condition")),
    body: lowerStatements(node.field("consequence")),
    line: node.line,
  };
  const otherwise = node.field("alternative");
  if (otherwise?.type === "if_statement" && !otherwise.field("initializer")) return [first, ...lowerArms(otherwise)];
  return otherwise ? [first, { body: lowerStatements(otherwise), line: otherwise.line }] : [first];
}

function lowerCases(node: SyntaxNode): Arm[] {
  const subject = node.field("value") && expression(node.field("value"));
  return node.children
    .filter(({ type }) => type.endsWith("_case"))
    .map((arm, position) => {
      const statements = arm.children
        .filter(({ fieldName }) => fieldName === null)
        .flatMap((child) => (child.type === "statement_list" ? child.children : [child]));
      const body = statements
        .filter(({ type, children }) => type !== "break_statement" || children.length > 0)
        .flatMap(lowerStatements);
      if (arm.type === "default_case") return { body, line: arm.line };
      const event = arm.field("communication");
      const test = event?.field("left")
        ? lowerAssignment(event)
        : expression(event?.field("right") ?? event ?? arm.field("value"));
      const condition = subject
        ? binary("==", position === 0 || subject.kind !== "call" ? subject : NOTHING, test)
        : test;
      return { condition, body, line: arm.line };
    });
}

function lowerLoop(node: SyntaxNode): Loop {
  const loop: Loop = {
    kind: "loop",
    body: lowerStatements(node.field("body")),
    line: node.line,
    endLine: node.endLine,
  };
  const header = node.children.find(({ fieldName }) => fieldName !== "body");
  if (header?.type === "range_clause") {
    return {
      ...loop,
      item: expression(header.field("left")?.children.at(-1)),
      iterable: expression(header.field("right")),
    };
  }
  const condition = header?.type === "for_clause" ? header.field("condition") : header;
  const [update] = lowerStatements(header?.field("update"));
  if (condition) loop.condition = expression(condition);
  if (update?.kind === "expression") loop.update = update.value;
  return loop;
}
