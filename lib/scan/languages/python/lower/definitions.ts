import { call, declare, member, name, statementOf } from "../../../ir/build";
import type { Annotation, Expression, FunctionDefinition, Slot, Statement, TypeDefinition } from "../../../ir/nodes";
import type { SyntaxNode } from "../../syntax";
import { YIELDED, type Context } from "./context";
import { lowerArguments, lowerExpression, lowerParameters } from "./expressions";
import { lowerType } from "./types";

const SPEAKS_OF_FAILURE =
  /retr[yi]|backoff|time_?(?:out|limit)|circuit|breaker|resilien|fallback|reconnect|catch|swallow|suppress|handle_\w*(?:error|exception)/i;
const CHECKS_ACCESS = /^\w*(?:_required|require_\w+|requires_\w+|authenticate\w*|authorize\w*)$/;

export function lowerDefinition(node: SyntaxNode, context: Context): FunctionDefinition | TypeDefinition {
  const definition = node.field("definition") ?? node;
  const decorators = node.childrenOf("decorator").flatMap(({ children }) => children.slice(0, 1));
  const outside = { ...context, within: undefined };
  const annotations = decorators.map((decorator): Annotation => ({
    name: (decorator.field("function") ?? decorator).text,
    arguments: lowerArguments(decorator.field("arguments"), context),
    line: decorator.line,
  }));
  const lowered =
    definition.type === "class_definition"
      ? lowerClass(definition, annotations, outside)
      : decorators
          .filter((decorator) => isOwnGuard(decorator, context))
          .reduceRight((inner, decorator) => wrappedIn(decorator, inner, outside), lowerFunction(definition, outside));
  return annotations.length > 0 ? { ...lowered, annotations } : lowered;
}

/** A decorator that changes how failures go or checks access, and that no known library's description covers. */
function isOwnGuard(decorator: SyntaxNode, { imports, libraryRoots }: Context): boolean {
  const written = (decorator.field("function") ?? decorator).text;
  const source = imports.find(({ local }) => local === written.split(".")[0])?.module ?? "";
  const isInstance = decorator.type !== "call" && /breaker|circuit/i.test(written);
  const isGuard = CHECKS_ACCESS.test(written) || (SPEAKS_OF_FAILURE.test(written) && !isInstance);
  return isGuard && !libraryRoots.some((root) => root.split(".")[0] === source.split(".")[0]);
}

/** The function as `return decorator(lambda: body)()`, so that the decorator's own loop or handler is seen around it. */
function wrappedIn(decorator: SyntaxNode, definition: FunctionDefinition, context: Context): FunctionDefinition {
  const { line, start } = decorator;
  const inner: Expression = {
    kind: "function",
    name: "",
    parameters: [],
    body: definition.body,
    line: definition.line,
    endLine: definition.endLine,
  };
  const wrapper = call(lowerExpression(decorator, context), [{ value: inner }], { line, endLine: line, end: start });
  const values = [definition.receiver ?? [], definition.parameters].flat().map((slot) => ({ value: name(slot.name) }));
  return {
    ...definition,
    body: [{ kind: "return", value: call(wrapper, values, { line, endLine: line, end: start + 1 }), line }],
  };
}

function lowerFunction(node: SyntaxNode, context: Context): FunctionDefinition {
  const { line, endLine } = node;
  const locals = { assigned: new Set<string>(), outer: new Set<string>() };
  const parameters = lowerParameters(node, context);
  const statements = context.body(node.field("body"), { ...context, locals });
  const declarations = [...locals.assigned]
    .filter((local) => !locals.outer.has(local) && !parameters.some((parameter) => parameter.name === local))
    .map((local) => declare(name(local), undefined, line));
  if (locals.assigned.has(YIELDED)) statements.push({ kind: "return", value: name(YIELDED), line: endLine });
  return {
    kind: "function",
    name: node.field("name")?.text ?? "",
    parameters,
    body: [...declarations, ...statements],
    returns: lowerType(node.field("return_type")),
    ...(node.has("async") && { async: true }),
    line,
    endLine,
  };
}

function asMethod(definition: FunctionDefinition): FunctionDefinition {
  const has = (pattern: RegExp): boolean =>
    definition.annotations?.some((annotation) => pattern.test(annotation.name)) ?? false;
  if (has(/^staticmethod$/)) return { ...definition, role: "static" };
  const [receiver, ...parameters] = definition.parameters;
  const method =
    receiver && !receiver.rest ? { ...definition, parameters, receiver: { name: receiver.name } } : definition;
  if (has(/abstractmethod$/)) return { ...method, body: null };
  if (has(/^classmethod$/)) return { ...method, role: "static" };
  if (has(/property$|computed_field$/)) return { ...method, role: "getter" };
  return definition.name === "__init__" ? { ...method, role: "constructor" } : method;
}

function lowerClass(node: SyntaxNode, annotations: readonly Annotation[], context: Context): TypeDefinition {
  const within = { name: node.field("name")?.text ?? "", fields: new Set<string>() };
  const bases = node.field("superclasses")?.children.flatMap((base) => lowerType(base) ?? []) ?? [];
  const type: TypeDefinition = {
    kind: "type",
    name: within.name,
    bases,
    fields: [],
    methods: [],
    line: node.line,
    endLine: node.endLine,
  };
  for (const child of node.field("body")?.children ?? []) {
    const written = child.child("assignment");
    const definition = child.type.endsWith("_definition") ? lowerDefinition(child, { ...context, within }) : undefined;
    if (written) type.fields.push(lowerField(written, { ...context, within, locals: undefined }));
    // The options of an inner class, such as `Config.env_prefix`, are kept under their dotted names.
    if (definition?.kind === "type")
      type.fields.push(...definition.fields.map((field) => ({ ...field, name: `${definition.name}.${field.name}` })));
    const isSecondary = definition?.annotations?.some((annotation) =>
      /\.(?:setter|deleter)$|overload$/.test(annotation.name),
    );
    if (definition?.kind === "function" && !isSecondary) type.methods.push(asMethod(definition));
  }
  if (
    bases.some((base) => /(?:^|\.)(?:Protocol|ABC)$/.test(base.name)) &&
    type.methods.every(({ body }) => !body?.some(doesWork))
  )
    type.interface = true;
  const isRecord = [...annotations, ...bases].some((marker) => context.constructs.record?.test(marker.name));
  if (isRecord && !type.methods.some(({ role }) => role === "constructor"))
    type.methods.push(recordConstructor(type, node));
  return type;
}

function doesWork(statement: Statement): boolean {
  return statement.kind !== "throw" && !(statement.kind === "expression" && statement.value.kind === "opaque");
}

function lowerField(node: SyntaxNode, context: Context): Slot {
  const written = node.field("right");
  const field = {
    name: node.field("left")?.text ?? "",
    type: lowerType(node.field("type")),
    value: written && lowerExpression(written, context),
    line: node.line,
  };
  context.within?.fields.add(field.name);
  return field;
}

/** The constructor that a dataclass or a model is given. */
function recordConstructor({ fields, methods }: TypeDefinition, { line, start }: SyntaxNode): FunctionDefinition {
  const parameters = fields.filter((field) => !field.name.includes("."));
  const body = parameters.map((field) =>
    statementOf(
      { kind: "assign", target: member(name("self"), field.name), value: name(field.name), line: field.line },
      field.line,
    ),
  );
  if (methods.some((method) => method.name === "__post_init__"))
    body.push(
      statementOf(call(member(name("self"), "__post_init__"), [], { line, endLine: line, end: start + 1 }), line),
    );
  return {
    kind: "function",
    name: "__init__",
    parameters,
    body,
    receiver: { name: "self" },
    role: "constructor",
    line,
    endLine: line,
  };
}
