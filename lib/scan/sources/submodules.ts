import { basename, dirname, join } from "node:path/posix";
import { roleByPath } from "./roles";
import type { SourceTree } from "./source-tree";

export const ABSENT_SUBMODULE = "It is a submodule whose files are not here. Add it as another source.";
const SUBMODULE_PATH = /^\s*path\s*=\s*"?(.+?)"?\s*$/;

/** Records each submodule that a `.gitmodules` names and whose files are not in the source, unless they would be left out. */
export function skipAbsentSubmodules(tree: SourceTree): void {
  for (const { path: file } of tree.files.filter(({ path }) => basename(path) === ".gitmodules")) {
    for (const [index, text] of (tree.read(file) ?? "").split("\n").entries()) {
      const name = SUBMODULE_PATH.exec(text)?.[1];
      if (!name) continue;
      const folder = join(dirname(file), name, ".");
      if (roleByPath(`${folder}/`).role !== "product") continue;
      if (tree.files.some(({ path }) => path.startsWith(`${folder}/`))) continue;
      tree.skip(folder, ABSENT_SUBMODULE, "absent-submodule", { file, line: index + 1 });
    }
  }
}
