import { type Dirent, readFileSync, readdirSync, readlinkSync, realpathSync, statSync } from "node:fs";
import { isAbsolute, join, relative, sep } from "node:path";
import { Refusal } from "@/lib/model/errors";
import { type GitStatusOf, IgnoreRules, isNeverWalked } from "./ignore-rules";
import { type SourceLimits, tooManyFiles } from "./limits";
import type { ListedFile, Listing } from "./opened-source";

export function isInside(root: string, path: string): boolean {
  const route = relative(root, path);
  return route.split(sep)[0] !== ".." && !isAbsolute(route);
}

/** The file to read, or the reason for leaving it. Null for what is no file, or is listed under its real name. */
function inspect(root: string, path: string, entry: Dirent): ListedFile | string | null {
  try {
    const target = entry.isSymbolicLink() ? realpathSync(join(root, path)) : join(root, path);
    if (entry.isSymbolicLink() && (!isInside(root, target) || relative(root, target).split(sep).some(isNeverWalked))) {
      return "It is a link that leads out of the source.";
    }
    const stats = statSync(target);
    return stats.isFile() ? { path, bytes: stats.size, content: { file: target } } : null;
  } catch {
    if (!entry.isSymbolicLink()) return "It could not be opened.";
    // A manual, or a package that is not installed here, would not have been read anyway.
    const isUnwanted = path.endsWith(".md") || readlinkSync(join(root, path)).split(sep).some(isNeverWalked);
    return isUnwanted ? null : "It is a link that leads nowhere.";
  }
}

/** Lists the files under a real path, without entering what is ignored. */
export function listFolder(root: string, gitStatusOf: GitStatusOf, limits: SourceLimits): Listing {
  const listing: Listing = { files: [], skipped: [] };
  const rules = new IgnoreRules(gitStatusOf);

  function entriesOf(folder: string): Dirent[] {
    try {
      const entries = readdirSync(join(root, folder), { withFileTypes: true });
      for (const { name } of entries.filter((entry) => entry.isFile())) {
        rules.learn(folder + name, () => readFileSync(join(root, folder, name)));
      }
      return entries.filter(({ name }) => !isNeverWalked(name));
    } catch {
      if (folder === "") throw new Refusal("bad-input", "The folder cannot be opened. Check its permissions.");
      listing.skipped.push({ file: folder, reason: "The folder could not be opened." });
      return [];
    }
  }

  function walk(folder: string, depth: number): void {
    if (depth > limits.folderDepth) {
      listing.skipped.push({ file: folder, reason: `It is more than ${limits.folderDepth} folders deep.` });
      return;
    }
    for (const entry of entriesOf(folder)) {
      const path = folder + entry.name + (entry.isDirectory() ? "/" : "");
      if (rules.ignores(path)) continue;
      if (entry.isDirectory()) {
        walk(path, depth + 1);
        continue;
      }
      const file = inspect(root, path, entry);
      if (typeof file === "string") listing.skipped.push({ file: path, reason: file });
      else if (file) listing.files.push(file);
      if (listing.files.length > limits.files) throw tooManyFiles(limits);
    }
  }

  walk("", 0);
  return listing;
}
