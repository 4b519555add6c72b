import { call, literal, member, name, statementOf } from "../../../ir/build";
import type { FunctionDefinition, Slot, Statement, TypeDefinition } from "../../../ir/nodes";
import type { SyntaxNode } from "../../syntax";
import { lowerArguments } from "./expressions";
import type { Lowering } from "./lowering";
import { hoistNested, storingConstructor } from "./members";
import { hasModifier, lowerAnnotations, lowerParameters, lowerType, lowerTypes } from "./types";

const TYPE_DECLARATION = /^(?:class|interface|enum|record|annotation_type)_declaration$/;
const METHOD_DECLARATION = /^(?:method|constructor)_declaration$/;

export function lowerMethod(node: SyntaxNode, lowering: Lowering): FunctionDefinition {
  const body = node.field("body");
  const isConstructor = node.type === "constructor_declaration";
  const parameters = lowerParameters(node.field("parameters"), lowering);
  const annotations = lowerAnnotations(node, lowering);
  // On a setter, these speak of its parameter.
  const forParameter = annotations?.filter((annotation) => /^(?:Value|GrpcClient)$/.test(annotation.name)) ?? [];
  if (parameters[0] && forParameter.length > 0) parameters[0].annotations = forParameter;
  return {
    kind: "function",
    name: node.field("name")?.text ?? "",
    parameters,
    body: body ? lowering.statements(body) : null,
    returns: lowerType(node.field("type")),
    annotations,
    role: isConstructor ? "constructor" : hasModifier(node, "static") ? "static" : undefined,
    line: node.line,
    endLine: node.endLine,
  };
}

/** A type, followed by the types nested in it and by what its static blocks do. Nothing for any other node. */
export function lowerTypeDeclaration(node: SyntaxNode, lowering: Lowering): Statement[] {
  if (!TYPE_DECLARATION.test(node.type)) return [];
  const written = node.field("body")?.children ?? [];
  const members = written.flatMap((child) => (child.type === "enum_body_declarations" ? child.children : [child]));
  const extended = [node.field("interfaces"), node.child("extends_interfaces")].map((list) => list?.child("type_list"));
  const type: TypeDefinition = {
    kind: "type",
    name: node.field("name")?.text ?? "",
    bases: [node.field("superclass"), ...extended].flatMap(lowerTypes),
    fields: lowerParameters(node.field("parameters"), lowering),
    methods: members.filter((child) => METHOD_DECLARATION.test(child.type)).map(lowering.function),
    annotations: lowerAnnotations(node, lowering),
    interface: node.type === "interface_declaration" || undefined,
    line: node.line,
    endLine: node.endLine,
  };
  // An enumeration with fields of its own, such as a singleton, has objects for constants.
  const isStateful = members.some((child) => child.type === "field_declaration" && !hasModifier(child, "static"));
  type.fields.push(...members.flatMap((child) => lowerFields(child, type.name, isStateful, lowering)));
  const stored = storedByConstructor(node, type, members);
  if (stored.length > 0) type.methods.push(storingConstructor(stored, type));

  const nested = members.map((child) => lowerTypeDeclaration(child, lowering));
  const aliases = hoistNested(
    type,
    nested.flatMap(([inner]) => (inner?.kind === "type" ? [inner] : [])),
  );
  const blocks = members.filter((child) => child.type === "static_initializer");
  return [type, ...nested.flat(), ...aliases, ...blocks.map((block) => runStaticBlock(block, type, lowering))];
}

function lowerFields(node: SyntaxNode, owner: string, isStateful: boolean, lowering: Lowering): Slot[] {
  if (node.type === "enum_constant") {
    const constant = node.field("name")?.text ?? "";
    const value =
      isStateful || node.field("arguments")
        ? call(name(owner), lowerArguments(node, lowering), node)
        : literal(constant);
    return [{ name: constant, static: true, value, line: node.line }];
  }
  return node.fields("declarator").map((declarator) => {
    const value = declarator.field("value");
    return {
      name: declarator.field("name")?.text ?? "",
      type: lowerType(node.field("type")),
      value: value && lowering.expression(value),
      annotations: lowerAnnotations(node, lowering),
      static: node.type === "constant_declaration" || hasModifier(node, "static") || undefined,
      line: declarator.line,
    };
  });
}

/** The fields that a constructor fills though the source does not spell it out. */
function storedByConstructor(node: SyntaxNode, type: TypeDefinition, members: readonly SyntaxNode[]): Slot[] {
  const isAnnotated = (pattern: RegExp): boolean =>
    type.annotations?.some((annotation) => pattern.test(annotation.name)) ?? false;
  const fields = type.fields.filter((field) => !field.static && !field.value);
  if (node.type === "record_declaration" || isAnnotated(/^(?:AllArgsConstructor|Value)$/)) return fields;
  if (!isAnnotated(/^RequiredArgsConstructor$/)) return [];
  const finals = members.filter((child) => hasModifier(child, "final")).flatMap((child) => child.fields("declarator"));
  return fields.filter((field) => finals.some((declarator) => declarator.field("name")?.text === field.name));
}

function runStaticBlock(block: SyntaxNode, type: TypeDefinition, lowering: Lowering): Statement {
  const { line, endLine } = block;
  const method = `static block at line ${line}`;
  const body = lowering.statements(block.children[0]);
  type.methods.push({ kind: "function", name: method, role: "static", parameters: [], body, line, endLine });
  return statementOf(call(member(name(type.name), method), [], block), line);
}
