import { declare, member, name, statementOf } from "../../ir/build";
import type { Annotation, FunctionDefinition, Slot, Statement, TypeDefinition, TypeName } from "../../ir/nodes";
import type { SyntaxNode } from "../syntax";
import { lowerArguments } from "./lower-expression";
import { lowerType } from "./lower-types";
import type { Lowering } from "./lowering";

export function lowerFunction(node: SyntaxNode, lower: Lowering, givenName = ""): FunctionDefinition {
  const written = node.field("parameters")?.children ?? node.fields("parameter");
  const block = node.field("body");
  const isBlock = block?.type === "statement_block";
  const definition: FunctionDefinition = {
    kind: "function",
    name: node.field("name")?.text ?? givenName,
    parameters: written
      .filter((parameter) => parameter.field("pattern")?.type !== "this")
      .map((parameter) => lowerParameter(parameter, lower)),
    body: isBlock
      ? lower.statements(block)
      : block
        ? [{ kind: "return", value: lower.expression(block), line: block.line }]
        : null,
    returns: lowerType(node.field("return_type")),
    line: node.line,
    endLine: node.endLine,
  };
  if (node.has("async")) definition.async = true;
  if (node.has("static")) definition.role = "static";
  if (node.has("get")) definition.role = "getter";
  return definition;
}

function lowerParameter(node: SyntaxNode, lower: Lowering): Slot {
  const pattern = node.field("pattern") ?? node.field("left") ?? node;
  const initial = node.field("value") ?? node.field("right");
  const slot: Slot = { name: "", type: lowerType(node.field("type")), line: node.line };
  if (initial) slot.value = lower.expression(initial);
  if (pattern.type === "rest_pattern") slot.rest = true;
  const target = lower.expression(pattern);
  if (target.kind === "name") slot.name = target.name;
  else slot.pattern = target;
  slot.annotations = lowerDecorators(node.childrenOf("decorator"), lower);
  return slot;
}

export function lowerDecorators(nodes: readonly SyntaxNode[], lower: Lowering): Annotation[] | undefined {
  if (nodes.length === 0) return undefined;
  return nodes.map(({ children: [decorator], line }) => ({
    name: (decorator?.field("function") ?? decorator)?.text ?? "",
    arguments: lowerArguments(decorator?.field("arguments"), lower),
    line,
  }));
}

/** A base that a call makes, as in `extends Audited(Model)`, is first kept under a name that no code can use. */
export function lowerClass(node: SyntaxNode, lower: Lowering, givenName?: string): Statement[] {
  const heritage = node.child("class_heritage")?.children ?? [];
  const written = heritage.flatMap((child) => (child.type.endsWith("_clause") ? child.children : [child]));
  const definition = emptyType(
    node,
    written.flatMap((base) => lowerType(base) ?? []),
    givenName,
  );
  addMembers(definition, node, lower);
  const mixin = written.find(({ type }) => type === "call_expression");
  if (!mixin) return [definition];
  const kept = `base of ${definition.name}`;
  definition.bases.unshift({ name: kept });
  return [declare(name(kept), lower.expression(mixin), mixin.line), definition];
}

function addMembers(definition: TypeDefinition, node: SyntaxNode, lower: Lowering): void {
  definition.annotations = lowerDecorators(node.childrenOf("decorator"), lower);
  let decorators: SyntaxNode[] = [];
  for (const part of node.field("body")?.children ?? []) {
    if (part.type === "decorator") {
      decorators.push(part);
      continue;
    }
    addMember(definition, part, lowerDecorators([...decorators, ...part.childrenOf("decorator")], lower), lower);
    decorators = [];
  }
}

function addMember(
  type: TypeDefinition,
  node: SyntaxNode,
  annotations: Annotation[] | undefined,
  lower: Lowering,
): void {
  const memberName = (node.field("name") ?? node.field("property"))?.text;
  const value = node.field("value");
  if (!memberName || node.has("set")) return;
  if (node.type.includes("method") || value?.type === "arrow_function") {
    const method = { ...lower.function(value ?? node, memberName), annotations };
    if (node.has("static")) method.role ??= "static";
    if (memberName === "constructor") addConstructor(type, method, node);
    else if (method.body || node.type !== "method_signature" || type.interface) type.methods.push(method);
    return;
  }
  const slot: Slot = { name: memberName, type: lowerType(node.field("type")), annotations, line: node.line };
  if (value) slot.value = lower.expression(value);
  if (node.has("static")) slot.static = true;
  if (slot.type || slot.value || annotations) type.fields.push(slot);
}

/** `constructor(private db: Database)` declares a field and assigns it. */
function addConstructor(type: TypeDefinition, method: FunctionDefinition, node: SyntaxNode): void {
  const written = node.field("parameters")?.children ?? [];
  const kept = method.parameters.filter(
    (_, index) => written[index]?.child("accessibility_modifier") ?? written[index]?.has("readonly"),
  );
  const assignments = kept.map(({ name: field, line }): Statement =>
    statementOf({ kind: "assign", target: member(name("this"), field), value: name(field), line }, line),
  );
  type.fields.push(...kept.map(({ name: field, type: fieldType, line }) => ({ name: field, type: fieldType, line })));
  if (method.body) type.methods.push({ ...method, role: "constructor", body: [...assignments, ...method.body] });
}

/** Interfaces, aliases and enumerations. They matter for the types of their fields. */
export function lowerInterface(node: SyntaxNode, lower: Lowering): TypeDefinition {
  const body = node.field("body") ?? node.field("value");
  const parts = body?.type === "intersection_type" ? body.children : body ? [body] : [];
  const named = parts.filter(({ type }) => type !== "object_type");
  const bases = [...(node.child("extends_type_clause")?.children ?? []), ...named].flatMap(
    (base) => lowerType(base) ?? [],
  );
  const definition: TypeDefinition = { ...emptyType(node, bases), interface: true };
  for (const part of parts.filter(({ type }) => /^(?:object_type|interface_body|enum_body)$/.test(type))) {
    for (const entry of part.children) addMember(definition, entry, undefined, lower);
  }
  return definition;
}

function emptyType(node: SyntaxNode, bases: TypeName[], givenName = "default"): TypeDefinition {
  const typeName = node.field("name")?.text ?? givenName;
  return { kind: "type", name: typeName, bases, fields: [], methods: [], line: node.line, endLine: node.endLine };
}
