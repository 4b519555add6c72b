import { declare, member, name, statementOf } from "../../../ir/build";
import type { FunctionDefinition, Slot, Statement, TypeDefinition } from "../../../ir/nodes";
import type { SyntaxNode } from "../../syntax";
import { delegatingMethods } from "./delegates";
import { BLOCK, FORWARDED, SCOPE, type Lowering } from "./lowering";

const CONSTANT = /^(?:constant|scope_resolution)$/;

/** The body of a file, class or module. Classes and constants move to the top level, under their full names. */
export function lowerBody(nodes: readonly SyntaxNode[], type: TypeDefinition | null, lowering: Lowering): Statement[] {
  return nodes.flatMap((node): Statement[] => {
    const { line } = node;
    switch (node.type) {
      case "class":
      case "module":
        return lowerClass(node, lowering);
      case "singleton_class":
        return (node.field("body")?.children ?? []).flatMap((child) =>
          child.type === "method" ? define(child, type, true, lowering) : lowerBody([child], type, lowering),
        );
      case "method":
      case "singleton_method":
        return define(node, type, node.type === "singleton_method", lowering);
      case "assignment":
      case "operator_assignment": {
        const target = node.field("left");
        if (target?.type !== "constant") break;
        const value = lowering.expression(node.field("right"));
        // For `self.class::NAME`, which a subclass may give another value.
        type?.fields.push({ name: `::${target.text}`, value: name(fullName(target, lowering)), static: true, line });
        return [declare(name(fullName(target, lowering)), value, line)];
      }
      case "call":
        return (!node.field("receiver") && lowerMacro(node, type, lowering)) || lowering.statements(node);
    }
    return lowering.statements(node);
  });
}

function fullName(node: SyntaxNode | undefined, { nesting }: Lowering): string {
  const written = node?.text ?? "";
  return nesting === "" || written.startsWith("::") ? written.replace(/^::/, "") : `${nesting}::${written}`;
}

function lowerClass(node: SyntaxNode, outer: Lowering): Statement[] {
  const nesting = fullName(node.field("name"), outer);
  const parent = node.field("superclass")?.children[0];
  const bases = parent && CONSTANT.test(parent.type) ? [{ name: outer.constant(parent) }] : [];
  const variables = new Set(node.type === "class" ? node.text.match(/@\w+/g) : []);
  const fields = [...variables].map((variable) => ({ name: variable, line: node.line }));
  const type: TypeDefinition = {
    kind: "type",
    name: nesting,
    bases,
    fields,
    methods: [],
    line: node.line,
    endLine: node.endLine,
  };
  const lowering = { ...outer, nesting, self: name(nesting), locals: new Set<string>() };
  const written = node.field("body")?.children ?? [];
  const body = lowerBody(written, type, lowering);
  // What is opened only to hold other names must not hide the opening that has its methods.
  const holdsOnlyNames =
    node.type === "module"
      ? type.methods.length + type.bases.length === 0
      : written.length > 0 && written.every((child) => /^(?:class|module)$/.test(child.type) && !isErrorClass(child));
  return holdsOnlyNames ? body : [type, ...body];
}

function isErrorClass(node: SyntaxNode): boolean {
  return /Error$|Exception$/.test(node.field("superclass")?.text ?? "");
}

function define(node: SyntaxNode, type: TypeDefinition | null, isStatic: boolean, lowering: Lowering): Statement[] {
  const own = node.field("name")?.text ?? "";
  const method = lowerFunction(node, {
    ...lowering,
    self: undefined,
    locals: new Set(),
    method: { name: own, parameters: node.field("parameters")?.children ?? [] },
  });
  if (!type) return [method];
  if (isStatic) method.role = "static";
  else if (own === "initialize") method.role = "constructor";
  const namesake = type.methods.find((other) => other.name === own && (other.role === "static") !== isStatic);
  type.methods.push(method);
  if (!namesake) return [];
  // A class and its instances often both have `call`. The class's becomes a property of the class.
  const moved = isStatic ? method : namesake;
  type.methods = type.methods.filter((other) => other !== moved);
  const value = { ...moved, name: `${type.name}.${own}` };
  return [statementOf({ kind: "assign", target: member(name(type.name), own), value, line: moved.line }, moved.line)];
}

/** Calls in a class's body that define something. */
function lowerMacro(node: SyntaxNode, type: TypeDefinition | null, lowering: Lowering): Statement[] | undefined {
  const macro = node.field("method")?.text ?? "";
  const given = node.field("arguments")?.children ?? [];
  const { line, endLine } = node;
  if (/^(?:helpers|included|class_methods)$/.test(macro) && node.field("block"))
    return lowerBody(node.field("block")?.field("body")?.children ?? [], type, lowering);
  if (/^(?:private|protected|public|private_class_method|module_function|memoize)$/.test(macro))
    return lowerBody(given, type, lowering);
  if (!type) return undefined;
  if (/^(?:include|extend|prepend|helpers)$/.test(macro)) {
    type.bases.push(
      ...given.filter((base) => CONSTANT.test(base.type)).map((base) => ({ name: lowering.constant(base) })),
    );
    return [];
  }
  const symbols = given.filter((symbol) => symbol.type === "simple_symbol").map(({ text }) => text.slice(1));
  if (macro === "delegate") {
    type.methods.push(...delegatingMethods(node, symbols));
    return [];
  }
  const [, query] = given;
  if (macro === "scope" && query?.type === "lambda") {
    type.methods.push({
      ...lowerFunction(query, { ...lowering, self: undefined }),
      name: symbols[0] ?? "",
      role: "static",
      annotations: [{ name: SCOPE, arguments: [], line }],
    });
    return [];
  }
  if (!/^[cm]?attr_(?:reader|accessor)$/.test(macro)) return undefined;
  for (const attribute of symbols) {
    const body: Statement[] = [{ kind: "return", value: member(name("this"), `@${attribute}`), line }];
    type.methods.push({ kind: "function", name: attribute, parameters: [], body, line, endLine });
  }
  return [];
}

/** A method, block or lambda. A block sees the variables around it, and declares only those that are new. */
export function lowerFunction(node: SyntaxNode, outer: Lowering): FunctionDefinition {
  const lowering = { ...outer, locals: new Set(outer.locals) };
  const { line, endLine } = node;
  const parameters = (node.field("parameters")?.children ?? []).map((parameter): Slot => {
    const slot: Slot = { name: (parameter.field("name") ?? parameter).text, line };
    lowering.locals.add(slot.name);
    if (parameter.type === "splat_parameter" || parameter.type === "forward_parameter") slot.rest = true;
    if (parameter.type === "hash_splat_parameter") slot.keywords = true;
    if (parameter.field("value")) slot.value = lowering.expression(parameter.field("value"));
    return slot;
  });
  if (node.field("parameters")?.child("forward_parameter")) parameters.push({ name: FORWARDED, keywords: true, line });
  const isMethod = node.type.endsWith("method");
  const block = node.field("parameters")?.child("block_parameter") ? parameters.pop() : undefined;
  if (block) parameters.push({ name: BLOCK, pattern: name(block.name), line });
  else if (isMethod && /\byield\b/.test(node.text)) parameters.push({ name: BLOCK, line });
  const known = new Set(lowering.locals);
  const statements = lowering.statements(
    node.type === "lambda" ? node.field("body")?.field("body") : node.field("body"),
    true,
  );
  const declarations = [...lowering.locals]
    .filter((local) => !known.has(local))
    .map((local) => declare(name(local), undefined, line));
  const own = isMethod ? (node.field("name")?.text ?? "") : "";
  return { kind: "function", name: own, parameters, body: [...declarations, ...statements], line, endLine };
}
