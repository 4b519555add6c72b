import { basename, dirname } from "node:path/posix";
import type { FileIr, Import } from "../../../ir/nodes";
import type { LibraryHints } from "../../language";
import type { SyntaxNode } from "../../syntax";
import { lowerStatements } from "./statements";

const HOLDS_STATEMENTS = /^(?:module|block|ERROR)$|_(?:definition|clause)$|^(?:if|try|with|for|while)_statement$/;

export function lowerFile(
  root: SyntaxNode,
  path: string,
  { libraryRoots, constructs = {} }: LibraryHints,
): Omit<FileIr, "path" | "language"> {
  const imports = importsIn(root).map((written) =>
    basename(path) === "__init__.py" ? ofPackage(written, path) : written,
  );
  return { imports, body: lowerStatements(root, { imports, libraryRoots, constructs, body: lowerStatements }) };
}

/** An import inside a function or a `try` counts for the whole file. */
function importsIn(node: SyntaxNode): Import[] {
  if (node.type === "import_statement") return node.children.flatMap(plainImport);
  if (node.type === "import_from_statement") return membersImported(node);
  return HOLDS_STATEMENTS.test(node.type) ? node.children.flatMap(importsIn) : [];
}

function plainImport(node: SyntaxNode): Import[] {
  const { line } = node;
  const source = (node.field("name") ?? node).text;
  const alias = node.field("alias")?.text;
  if (alias) return [{ module: source, local: alias, line }];
  const [first = ""] = source.split(".");
  return [{ module: first, local: first, line }, ...(first === source ? [] : [{ module: source, line }])];
}

function membersImported(node: SyntaxNode): Import[] {
  const source = node.field("module_name")?.text ?? "";
  if (node.child("wildcard_import")) return [{ module: source, member: "*", line: node.line }];
  return node.fields("name").map((entry) => {
    const member = (entry.field("name") ?? entry).text;
    return { module: source, member, local: entry.field("alias")?.text ?? member, line: entry.line };
  });
}

/** What a package imports from itself can only be one of its modules. */
function ofPackage(written: Import, path: string): Import {
  const { module, member, local, line } = written;
  const isItself = module === "." || module.split(".").at(-1) === basename(dirname(path));
  return isItself &&
    local &&
    member &&
    !/^\.\w/.test(module) &&
    `/${dirname(path)}`.endsWith(module.replace(/^\.$/, "").replaceAll(".", "/"))
    ? { module: `.${member}`, local, line }
    : written;
}
