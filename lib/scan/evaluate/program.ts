import { groupBy, remembered } from "@/lib/model/collections";
import type { LinkedFunction } from "../ir/linked-program";
import type { FileIr, FunctionDefinition } from "../ir/nodes";
import { namesIn } from "../ir/walk";
import type { Language, ModuleResolver } from "../languages/language";
import type { Projects } from "../projects";
import type { SourceTree } from "../sources/source-tree";
import { type Ecosystem, libraryRootsOf } from "./ecosystem";
import type { ProgramQueries } from "./queries";

export const TOP_LEVEL = "(top level)";

/** The parsed files of one family of languages, with the indexes that every service shares. */
export class Program implements ProgramQueries {
  readonly namespaces: Map<string | undefined, FileIr[]>;
  private readonly resolver: ModuleResolver | null;
  private readonly imported = new Map<FileIr, Map<string, readonly FileIr[]>>();
  private readonly declarations = new Map<FileIr, Set<string>>();
  private readonly topLevels = new Map<FileIr, LinkedFunction>();
  /** Each definition has one `LinkedFunction`, whichever service runs it. */
  readonly functions = new Map<FunctionDefinition, LinkedFunction>();

  constructor(
    readonly languages: readonly [Language, ...Language[]],
    readonly files: readonly FileIr[],
    readonly ecosystem: Ecosystem,
    projects: Projects,
    tree: SourceTree,
  ) {
    this.namespaces = groupBy(files, (file) => file.namespace);
    this.resolver = languages[0].modules?.(files, { tree, projects, libraryRoots: libraryRootsOf(ecosystem) }) ?? null;
  }

  resolve(specifier: string, importer: FileIr): readonly FileIr[] {
    const { resolver } = this;
    if (!resolver) return this.namespaces.get(specifier) ?? [];
    const known = remembered(this.imported, importer, () => new Map());
    return remembered(known, specifier, () => resolver(specifier, importer));
  }

  topLevelOf(file: FileIr): LinkedFunction {
    let topLevel = this.topLevels.get(file);
    if (!topLevel) {
      const { body } = file;
      const last = body.at(-1);
      const endLine = last && "endLine" in last ? last.endLine : (last?.line ?? 1);
      const definition: FunctionDefinition = { kind: "function", name: "", parameters: [], body, line: 1, endLine };
      topLevel = { name: TOP_LEVEL, file, definition, owner: null, parent: null };
      this.topLevels.set(file, topLevel);
    }
    return topLevel;
  }

  declaredIn(file: FileIr): ReadonlySet<string> {
    let names = this.declarations.get(file);
    if (!names) {
      names = new Set();
      for (const statement of file.body) {
        if (statement.kind === "type") names.add(statement.name);
        if (statement.kind === "function" && !statement.receiver?.type) names.add(statement.name);
        if (statement.kind === "expression" && statement.value.kind === "assign") {
          for (const name of namesIn(statement.value.target)) names.add(name);
        }
      }
      this.declarations.set(file, names);
    }
    return names;
  }
}
