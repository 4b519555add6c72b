import { call, declare, member, name, statementOf } from "../../../ir/build";
import type { FunctionDefinition, Slot, Statement, TypeDefinition } from "../../../ir/nodes";
import { lastName, walk } from "../../../ir/walk";
import type { SyntaxNode } from "../../syntax";
import { typeNew } from "./calls";
import { LOWERING, lowerExpression } from "./expressions";
import { baseCall, lowerAttributes, lowerBody, lowerFunction, lowerParameters } from "./functions";
import { initializerOf } from "./statements";
import { hasModifier, identifierOf, lowerType, unconditional } from "./types";

const STATIC_CONSTRUCTOR = "static constructor";

export function isTypeDeclaration({ type }: SyntaxNode): boolean {
  return /^(?:class|record|record_struct|struct|interface)_declaration$/.test(type);
}

/** A type and those nested in it, all at the top level. */
export function lowerTypeDeclaration(node: SyntaxNode): Statement[] {
  const title = node.field("name") ?? node;
  const members = unconditional(node.field("body"));
  const type: TypeDefinition = {
    kind: "type",
    name: identifierOf(title),
    bases: (node.child("base_list")?.children ?? []).flatMap((base) => lowerType(base) ?? []),
    fields: members.flatMap(lowerFields),
    methods: members.flatMap(lowerMethods),
    annotations: lowerAttributes(node, LOWERING),
    line: title.line,
    endLine: node.endLine,
  };
  if (node.type === "interface_declaration") type.interface = true;
  const typeParameters = node.child("type_parameter_list")?.children;
  if (typeParameters) type.typeParameters = typeParameters.map((each) => identifierOf(each.field("name")));
  addPrimaryConstructor(type, node);
  if (/= new ?\(/.test(node.text)) typeAssignedFields(type);
  const statements = [type, ...members.filter(isTypeDeclaration).flatMap((nested) => lowerNested(nested, type))];
  if (type.methods.some((method) => method.name === STATIC_CONSTRUCTOR))
    statements.push(statementOf(call(member(name(type.name), STATIC_CONSTRUCTOR), [], title), type.line));
  return statements;
}

/** The outer type gets a field that holds the nested one, so that `Queues.Orders.Name` can be followed. */
function lowerNested(node: SyntaxNode, outer: TypeDefinition): Statement[] {
  const { line } = node;
  const nested = identifierOf(node.field("name"));
  const alias = name(`${outer.name}+${nested}`);
  outer.fields.push({ name: nested, value: alias, static: true, line });
  const naming = declare(alias, name(nested), line);
  return [...lowerTypeDeclaration(node), naming];
}

function getterOf(property: SyntaxNode): SyntaxNode | undefined {
  const accessor = property.field("accessors")?.children.find((each) => each.has("get"));
  return property.child("arrow_expression_clause") ?? accessor?.field("body");
}

function lowerFields(node: SyntaxNode): Slot[] {
  const isProperty = node.type === "property_declaration" && !getterOf(node);
  const declaration = node.type === "field_declaration" ? node.child("variable_declaration") : undefined;
  if (!isProperty && !declaration) return [];
  const type = lowerType((declaration ?? node).field("type"));
  const shared = { type, ...(hasModifier(node, "static", "const") && { static: true as const }) };
  if (declaration) {
    return declaration.childrenOf("variable_declarator").map((each) => {
      return {
        name: identifierOf(each.field("name")),
        value: initializerOf(each, type, LOWERING),
        line: each.line,
        ...shared,
      };
    });
  }
  const title = node.field("name") ?? node;
  const value = node.field("value") && lowerExpression(node.field("value"));
  typeNew(value, type);
  return [
    { name: identifierOf(title), value, annotations: lowerAttributes(node, LOWERING), line: title.line, ...shared },
  ];
}

function lowerMethods(node: SyntaxNode): FunctionDefinition[] {
  const isStatic = hasModifier(node, "static");
  if (node.type === "method_declaration") {
    const method = lowerFunction(node, LOWERING);
    if (isStatic) method.role = "static";
    if (!hasModifier(node, "public")) method.private = true;
    return [method];
  }
  if (node.type === "constructor_declaration") {
    const definition = lowerFunction(node, LOWERING);
    return [
      isStatic ? { ...definition, name: STATIC_CONSTRUCTOR, role: "static" } : { ...definition, role: "constructor" },
    ];
  }
  const getter = node.type === "property_declaration" && getterOf(node);
  if (!getter) return [];
  const definition: FunctionDefinition = {
    ...lowerFunction(node, LOWERING),
    body: lowerBody(getter, LOWERING),
    role: "getter",
  };
  const [only] = definition.body ?? [];
  if (only?.kind === "return") typeNew(only.value, definition.returns);
  return [definition];
}

/** Its parameters become fields. One that a field of the same name copies is that field. */
function addPrimaryConstructor(type: TypeDefinition, node: SyntaxNode): void {
  const list = node.child("parameter_list");
  if (!list) return;
  const parameters = lowerParameters(list, LOWERING);
  const body = parameters.map(({ name: field, line }) =>
    statementOf({ kind: "assign", target: member(name("this"), field), value: name(field), line }, line),
  );
  const bases = node.child("base_list");
  const holder = bases?.child("primary_constructor_base_type") ?? bases;
  if (holder?.child("argument_list")) body.push(baseCall(holder, LOWERING));
  const { line, endLine } = list;
  type.methods.push({ kind: "function", name: type.name, parameters, body, role: "constructor", line, endLine });
  const added = parameters.filter((parameter) => !type.fields.some((field) => field.name === parameter.name));
  type.fields.push(...added.map((parameter) => ({ name: parameter.name, type: parameter.type, line: parameter.line })));
}

function typeAssignedFields({ fields, methods }: TypeDefinition): void {
  walk(methods, (node) => {
    if (node.kind !== "assign" || node.declares) return;
    typeNew(node.value, fields.find((field) => field.name === lastName(node.target))?.type);
  });
}
