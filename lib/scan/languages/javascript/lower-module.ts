import { declare, name } from "../../ir/build";
import type { FileIr, Import, Statement } from "../../ir/nodes";
import { namesIn } from "../../ir/walk";
import type { SyntaxNode } from "../syntax";
import { withCommonExports } from "./common-exports";
import { lowerClass, lowerDecorators, lowerFunction } from "./lower-definitions";
import { lowerExpression } from "./lower-expression";
import { lowerStatements } from "./lower-statement";
import { stringText, type Lowering } from "./lowering";

interface Module {
  imports: Import[];
  exports: Record<string, string>;
  body: Statement[];
}

export function lowerModule(root: SyntaxNode): Omit<FileIr, "path" | "language"> {
  const lower: Lowering = {
    expression: (node, givenName) => lowerExpression(node, lower, givenName),
    statements: (node) => lowerStatements(node, lower),
    function: (node, givenName) => lowerFunction(node, lower, givenName),
    class: (node, givenName) => lowerClass(node, lower, givenName),
    required: [],
    usesBrowser: false,
  };
  const parts: Module = { imports: [], exports: {}, body: [] };
  for (const node of root.children) {
    if (node.type === "import_statement") parts.imports.push(...lowerImport(node));
    else if (node.type === "export_statement") addExport(node, parts, lower);
    else parts.body.push(...lower.statements(node).flatMap(unwrapped));
  }
  if (root.text.includes("exports")) parts.body = withCommonExports(parts.body, parts.exports);
  // Listed only so that the files count as the service's. The name is one that no code can use.
  parts.imports.push(...lower.required.map((required) => ({ ...required, local: "(required)" })));
  return { ...parts, marks: lower.usesBrowser ? ["browser"] : [] };
}

function specifierOf(node: SyntaxNode): string {
  return stringText(node.field("source")).replace(/^node:/, "");
}

function lowerImport(node: SyntaxNode): Import[] {
  const required = node.child("import_require_clause");
  const base = { module: specifierOf(required ?? node), line: node.line };
  if (required) return [{ ...base, local: required.children[0]?.text }];
  const clauses = node.child("import_clause")?.children;
  if (!clauses) return [base];
  return clauses.flatMap((clause): Import[] => {
    if (clause.type === "identifier") return [{ ...base, member: "default", local: clause.text }];
    if (clause.type === "namespace_import") return [{ ...base, local: clause.children[0]?.text }];
    return clause.children.map((specifier) => {
      const member = specifier.field("name")?.text ?? "default";
      return { ...base, member, local: specifier.field("alias")?.text ?? member };
    });
  });
}

function addExport(node: SyntaxNode, parts: Module, lower: Lowering): void {
  const { line } = node;
  const declaration = node.field("declaration");
  if (declaration) {
    for (const statement of lower.statements(declaration)) {
      if (statement.kind === "type") statement.annotations ??= lowerDecorators(node.childrenOf("decorator"), lower);
      for (const declared of declaredBy(statement))
        parts.exports[node.has("default") ? "default" : declared] = declared;
      parts.body.push(statement);
    }
  } else if (node.has("default") || node.has("=")) {
    parts.exports.default = "default";
    parts.body.push(declare(name("default"), lower.expression(node.field("value") ?? node.children[0]), line));
  } else addExportList(node, parts);
}

function declaredBy(statement: Statement): string[] {
  if (statement.kind === "function" || statement.kind === "type") return [statement.name];
  return statement.kind === "expression" && statement.value.kind === "assign" ? namesIn(statement.value.target) : [];
}

function addExportList(node: SyntaxNode, { imports, exports }: Module): void {
  const base = node.field("source") && { module: specifierOf(node), line: node.line };
  const namespace = node.child("namespace_export")?.children[0]?.text;
  const specifiers = node.child("export_clause")?.children;
  if (base && namespace) imports.push({ ...base, local: (exports[namespace] = `export ${namespace}`) });
  else if (base && !specifiers) imports.push({ ...base, member: "*" });
  for (const specifier of specifiers ?? []) {
    const member = specifier.field("name")?.text ?? "default";
    const exported = specifier.field("alias")?.text ?? (specifier.has("as") ? "default" : member);
    exports[exported] = base ? `export ${exported}` : member;
    if (base) imports.push({ ...base, member, local: `export ${exported}` });
  }
}

/** A module that is wrapped in a function which it calls at once is read as if it were not. */
function unwrapped(statement: Statement): Statement[] {
  const call = statement.kind === "expression" && statement.value.kind === "call" ? statement.value : undefined;
  const wrapper = call?.callee.kind === "function" && !call.callee.async ? call.callee : undefined;
  return wrapper?.parameters.length === 0 && wrapper.body ? wrapper.body : [statement];
}
