import { dirname, join } from "node:path/posix";
import { parse } from "jsonc-parser";
import { remembered } from "@/lib/model/collections";
import type { FileIr } from "../../ir/nodes";
import type { SourceTree } from "../../sources/source-tree";
import type { BuildContext, ModuleResolver } from "../language";

const ENDINGS = [
  "",
  ".ts",
  ".tsx",
  ".js",
  ".jsx",
  ".mjs",
  ".cjs",
  ".mts",
  "/index.ts",
  "/index.tsx",
  "/index.js",
  "/index.mjs",
];

type Json = Record<string, unknown>;
/** A pattern with at most one `*`, and the paths that it stands for. */
type Mapping = [pattern: string, targets: string[]];

function readJson(tree: SourceTree, path: string): Json {
  return objectIn(tree.has(path) ? parse(tree.read(path) ?? "") : null);
}

function objectIn(value: unknown): Json {
  return typeof value === "object" && value !== null ? (value as Json) : {};
}

function stringsIn(value: unknown): string[] {
  return typeof value === "string" ? [value] : Object.values(objectIn(value)).flatMap(stringsIn);
}

function mappingsOf(table: unknown, folder: string): Mapping[] {
  return Object.entries(objectIn(table)).map(([pattern, targets]) => [
    pattern,
    stringsIn(targets).map((target) => join(folder, target)),
  ]);
}

function applyMappings(mappings: readonly Mapping[], specifier: string): string[] {
  return mappings.flatMap(([pattern, targets]) => {
    const [prefix = "", suffix] = pattern.split("*");
    if (suffix === undefined) return pattern === specifier ? targets : [];
    if (!specifier.startsWith(prefix) || !specifier.endsWith(suffix)) return [];
    const middle = specifier.slice(prefix.length, specifier.length - suffix.length);
    return targets.map((target) => target.replace("*", () => middle));
  });
}

/** The path aliases of a tsconfig, and of those that it extends. */
function aliasesIn(tree: SourceTree, path: string, heirs: string[] = []): Mapping[] {
  if (heirs.includes(path)) return [];
  const { compilerOptions, extends: parent } = readJson(tree, path);
  const { paths, baseUrl } = objectIn(compilerOptions);
  const base = join(dirname(path), typeof baseUrl === "string" ? baseUrl : ".");
  const inherited = typeof parent === "string" ? aliasesIn(tree, join(dirname(path), parent), [...heirs, path]) : [];
  return [...mappingsOf(paths, base), ...(baseUrl ? mappingsOf({ "*": "*" }, base) : []), ...inherited];
}

/** Resolves relative paths, tsconfig aliases, `#imports` and the packages of a workspace. */
export function javascriptModules(files: readonly FileIr[], { projects, tree }: BuildContext): ModuleResolver {
  const byPath = new Map(files.map((file) => [file.path, [file]]));
  const manifests = projects.all.flatMap(({ folder, names, entries }) =>
    entries ? [{ folder: folder || ".", names, manifest: entries }] : [],
  );
  const packages = new Map(manifests.flatMap((found) => found.names.map((name) => [name, found])));

  const aliases = new Map<string, Mapping[]>();
  const aliasesAt = (folder: string): Mapping[] =>
    remembered(aliases, folder, () => {
      const own = ["tsconfig.json", "jsconfig.json", "tsconfig.app.json", "tsconfig.base.json"].flatMap((file) =>
        aliasesIn(tree, join(folder, file)),
      );
      const imports = mappingsOf(manifests.find((other) => other.folder === folder)?.manifest.imports, folder);
      return [...own, ...imports, ...(folder === "." ? [] : aliasesAt(dirname(folder)))];
    });

  const inWorkspace = (specifier: string, importer: string): string[] => {
    const [, packageName = "", subpath = ""] = /^((?:@[^/]+\/)?[^/]+)(.*)$/.exec(specifier) ?? [];
    const found = packages.get(packageName);
    // A service that is named like a library that it uses does not import itself.
    const isInside = found?.folder === "." || importer.startsWith(`${found?.folder}/`);
    if (!found || (isInside && !packageName.startsWith("@"))) return [];
    const { folder, manifest } = found;
    const exported = applyMappings(mappingsOf(manifest.exports, folder), `.${subpath}`);
    const mains = subpath
      ? []
      : stringsIn([manifest.main, manifest.module, manifest.exports]).map((main) => join(folder, main));
    const sources = [...exported, ...mains].flatMap((path) => [path, path.replace(/\/(?:dist|build|lib)\//, "/src/")]);
    return [...sources, join(folder, subpath), join(folder, "src", subpath)];
  };

  const atPath = new Map<string, FileIr[] | null>();
  const resolved = new Map<string, readonly FileIr[]>();
  return (specifier, { path: importer }) => {
    const folder = dirname(importer);
    return remembered(resolved, `${folder}\n${specifier}`, () => {
      const candidates = specifier.startsWith(".")
        ? [join(folder, specifier)]
        : [...applyMappings(aliasesAt(folder), specifier), ...inWorkspace(specifier, importer)];
      return candidates.map((path) => remembered(atPath, path, () => fileAt(path, byPath))).find(Boolean) ?? [];
    });
  };
}

function fileAt(path: string, byPath: ReadonlyMap<string, FileIr[]>): FileIr[] | null {
  // TypeScript imports name the file that the compiler will write.
  for (const stem of new Set([path.replace(/\/$/, ""), path.replace(/\.[cm]?jsx?$/, "")])) {
    for (const ending of ENDINGS) {
      const file = byPath.get((stem + ending).replace(/^\.\//, ""));
      if (file) return file;
    }
  }
  return null;
}
