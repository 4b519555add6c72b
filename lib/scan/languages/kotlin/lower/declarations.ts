import { call, name, statementOf } from "../../../ir/build";
import type { Annotation, FunctionDefinition, Slot, Statement, TypeDefinition } from "../../../ir/nodes";
import { unlessEmpty, type Lowering } from "../../java/lower/lowering";
import { hoistNested, storingConstructor } from "../../java/lower/members";
import type { SyntaxNode } from "../../syntax";
import { returningLast } from "./expressions";
import { initialValueOf } from "./statements";
import { isType, lowerAnnotation, lowerAnnotations, lowerArguments, lowerParameters, lowerType, typeIn } from "./types";

export function lowerFunction(node: SyntaxNode, lowering: Lowering): FunctionDefinition {
  const list = node.child("function_value_parameters");
  const typeWhere = (isBefore: boolean): SyntaxNode | undefined =>
    node.children.find((child) => isType(child) && child.start < (list?.start ?? 0) === isBefore);
  const receiver = list && lowerType(typeWhere(true));
  const isExtension = receiver && !lowering.constructs?.impliedReceiver?.test(receiver.name);
  const [written] = node.child("function_body")?.children ?? [];
  const body = lowering.statements(written);
  const { line, endLine } = node;
  return {
    kind: "function",
    name: node.field("name")?.text ?? "",
    parameters: [...(isExtension ? [{ name: "this", type: receiver, line }] : []), ...lowerParameters(list, lowering)],
    body: written ? (written.type === "block" ? body : returningLast(body)) : null,
    returns: lowerType(typeWhere(false)),
    annotations: lowerAnnotations(node, lowering),
    role: isExtension ? "extension" : undefined,
    line,
    endLine,
  };
}

/** The declarations of a file. The grammar may read the annotations above one as an expression of their own. */
export function lowerDeclarations(nodes: readonly SyntaxNode[], lowering: Lowering): Statement[] {
  return nodes.flatMap((node, position) => {
    if (/^(?:annotated_expression|package_header|import|file_annotation)$/.test(node.type)) return [];
    const statements = isTypeDeclaration(node) ? lowerTypeDeclaration(node, lowering) : lowering.statements(node);
    const [first] = statements;
    const strays = strayAnnotations(nodes[position - 1], lowering);
    if (first?.kind === "type" || first?.kind === "function")
      first.annotations = unlessEmpty([...strays, ...(first.annotations ?? [])]);
    return statements;
  });
}

function strayAnnotations(node: SyntaxNode | undefined, lowering: Lowering): Annotation[] {
  const [written, rest] = node?.type === "annotated_expression" ? node.children : [];
  if (!written) return [];
  const annotation = lowerAnnotation(written, lowering);
  if (rest?.type === "parenthesized_expression") annotation.arguments.push({ value: lowering.expression(rest) });
  return [annotation, ...strayAnnotations(rest, lowering)];
}

function isTypeDeclaration({ type }: SyntaxNode): boolean {
  return type === "class_declaration" || type === "object_declaration";
}

function lowerTypeDeclaration(node: SyntaxNode, lowering: Lowering): Statement[] {
  const members = (node.child("class_body") ?? node.child("enum_class_body"))?.children ?? [];
  const companion = node.child("class_body")?.child("companion_object")?.child("class_body")?.children ?? [];
  const bases = (node.child("delegation_specifiers")?.children ?? []).map(
    (base) => base.children.find((child) => !isType(child)) ?? base,
  );
  const type: TypeDefinition = {
    kind: "type",
    name: node.field("name")?.text ?? "",
    bases: bases.flatMap((base) => typeIn(base) ?? []),
    fields: [],
    methods: [],
    annotations: lowerAnnotations(node, lowering),
    interface: node.has("interface") || undefined,
    line: node.line,
    endLine: node.endLine,
  };
  for (const child of members) addMember(type, child, node.type === "object_declaration", lowering);
  for (const child of companion) addMember(type, child, true, lowering);
  if (!type.interface)
    addConstructor(
      type,
      node,
      bases.find((base) => base.type === "constructor_invocation"),
      lowering,
    );
  const nested = members.filter(isTypeDeclaration).map((child) => lowerTypeDeclaration(child, lowering));
  return [
    type,
    ...nested.flat(),
    ...hoistNested(
      type,
      nested.flatMap(([inner]) => (inner?.kind === "type" ? [inner] : [])),
    ),
  ];
}

function addMember(type: TypeDefinition, node: SyntaxNode, isStatic: boolean, lowering: Lowering): void {
  if (node.type === "function_declaration") {
    const method = lowering.function(node);
    type.methods.push({ ...method, role: method.role ?? (isStatic ? "static" : undefined) });
  }
  if (node.type !== "property_declaration") return;
  const [variable, getter] = [node.child("variable_declaration"), node.child("getter")];
  const property = variable?.child("identifier")?.text ?? "";
  if (getter) type.methods.push({ ...lowering.function(getter), name: property, role: "getter" });
  else {
    const [value, annotations] = [initialValueOf(node, lowering), lowerAnnotations(node, lowering)];
    type.fields.push({
      name: property,
      type: typeIn(variable),
      value,
      annotations,
      static: isStatic || undefined,
      line: node.line,
    });
  }
}

/** Every parameter of the header becomes a field, since initialisers can read even those without `val`. */
function addConstructor(
  type: TypeDefinition,
  node: SyntaxNode,
  base: SyntaxNode | undefined,
  lowering: Lowering,
): void {
  const written = node.child("primary_constructor")?.child("class_parameters")?.children ?? [];
  const parameters = written.map((parameter): Slot => {
    const value = parameter.has("=") ? lowering.expression(parameter.children.at(-1)) : undefined;
    const annotations = lowerAnnotations(parameter, lowering);
    return {
      name: parameter.child("identifier")?.text ?? "",
      type: typeIn(parameter),
      value,
      annotations,
      line: parameter.line,
    };
  });
  const constructor = storingConstructor(parameters, type);
  if (base) constructor.body?.push(statementOf(call(name("super"), lowerArguments(base, lowering), base), base.line));
  constructor.body?.push(
    ...(node.child("class_body")?.childrenOf("anonymous_initializer") ?? []).flatMap(lowering.statements),
  );
  type.fields.push(...parameters);
  type.methods.push(constructor);
}
