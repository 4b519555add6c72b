import { basename, dirname, join } from "node:path/posix";
import { roleByPath } from "./roles";
import type { SourceTree } from "./source-tree";

export const ABSENT_SUBMODULE = "It is a submodule whose files are not here. Add it as another source.";
const SUBMODULE_PATH = /^\s*path\s*=\s*"?(.+?)"?\s*$/;

/** Records each submodule that a `.gitmodules` names and whose files are not in the source. */
export function skipAbsentSubmodules(tree: SourceTree): void {
  for (const { path: file } of tree.files.filter(({ path }) => basename(path) === ".gitmodules")) {
    for (const [index, text] of (tree.read(file) ?? "").split("\n").entries()) {
      const name = SUBMODULE_PATH.exec(text)?.[1];
      if (!name) continue;
      const folder = join(dirname(file), name, ".");
      if (tree.files.some(({ path }) => path.startsWith(`${folder}/`))) continue;
      const citation = { file, line: index + 1 };
      if (roleByPath(`${folder}/`).role === "product")
        tree.skip(folder, ABSENT_SUBMODULE, "absent-submodule", citation);
      else tree.skip(folder, "A submodule among the tests, samples or libraries is not here.", "left-out", citation);
    }
  }
}
