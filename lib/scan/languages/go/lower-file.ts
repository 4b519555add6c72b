import { dirname } from "node:path/posix";
import { unique } from "@/lib/model/collections";
import type { FileIr, Import } from "../../ir/nodes";
import type { SyntaxNode } from "../syntax";
import { lowerStatements } from "./lower-statement";
import { withoutVersion } from "../../projects/ecosystems/go";

export function lowerFile(root: SyntaxNode, path: string): Omit<FileIr, "path" | "language"> {
  const specs = root
    .childrenOf("import_declaration")
    .flatMap((declaration) => (declaration.child("import_spec_list") ?? declaration).children);
  return { namespace: dirname(path), imports: specs.flatMap(lowerImport), body: lowerStatements(root) };
}

function lowerImport(spec: SyntaxNode): Import[] {
  const written = spec.field("path")?.text.slice(1, -1) ?? "";
  const plain = withoutVersion(written);
  const base = { module: plain, ...(plain !== written && { versioned: written }), line: spec.line };
  const alias = spec.field("name")?.text;
  if (alias === "_") return [base];
  if (alias) return [alias === "." ? { ...base, member: "*" } : { ...base, local: alias }];
  // A path that ends in a version holds a package named for that version, or for what comes before it.
  return unique([plain.replace(/\/apiv\d\w*$/, ""), written].map(packageNameOf)).map((local) => ({ ...base, local }));
}

/** By custom `go-redis`, `nats.go`, `amqp091-go` and `yaml.v3` hold the packages redis, nats, amqp091 and yaml. */
function packageNameOf(importPath: string): string {
  const last = importPath.slice(importPath.lastIndexOf("/") + 1);
  return last.replace(/^go-|^paho\.|(?:-sdk)?[-.]go(?:lang)?$|\.(?:v\d+|dev)$/g, "").replaceAll("-", "");
}
