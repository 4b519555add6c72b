import ignore, { type Ignore } from "ignore";
import { decodeText } from "./decode";
import { PROGRAM } from "./roles";

/** Installed packages, caches and tools' own state: never the system under study. */
const NEVER_WALKED =
  /^(?:\.git|\.hg|\.svn|node_modules|\.terraform|\.terragrunt-cache|\.venv|venv|__pycache__|\.tox|\.mypy_cache|\.gradle|\.next|\.nuxt|\.turbo|\.yarn|\.pnpm-store|\.idea|\.vs|\.chaos-studies|__MACOSX|\.DS_Store|\._.*)$/;

/** A package of a program's own code. A build writes beside such folders, and not into them. */
const SOURCE_PACKAGE =
  /(?:^|\/)(?:src\/main\/(?:java|kotlin)\/.+|(?:src|cmd|internal|pkg)\/(?!(?:bin|obj|dist|build|out|target|vendor|coverage|te?mp)\/)[^/.]+)\/$/;

export function isNeverWalked(name: string): boolean {
  return NEVER_WALKED.test(name);
}

/** Every folder above a path, nearest first, each ending in a slash. The root is the empty string. */
export function foldersAbove(path: string): string[] {
  const folders = [""];
  for (const slash of path.slice(0, -1).matchAll(/\//g)) folders.unshift(path.slice(0, slash.index + 1));
  return folders;
}

/** The rules of all ignore files of one name. As in git, the nearest file that speaks of a path decides. */
class IgnoreFiles {
  readonly #byFolder = new Map<string, Ignore>();

  add(folder: string, bytes: Uint8Array): void {
    this.#byFolder.set(folder, ignore({ ignorecase: false, allowRelativePaths: true }).add(decodeText(bytes) ?? ""));
  }

  ignores(path: string): boolean {
    if (this.#byFolder.size === 0) return false;
    for (const folder of foldersAbove(path)) {
      const verdict = this.#byFolder.get(folder)?.test(path.slice(folder.length));
      if (verdict?.ignored || verdict?.unignored) return verdict.ignored;
    }
    return false;
  }
}

/** What git says of a path. A committed file is part of the source even when `.gitignore` names it. */
export type GitStatusOf = (path: string) => "tracked" | "ignored" | "unknown";

export class IgnoreRules {
  readonly #git = new IgnoreFiles();
  readonly #own = new IgnoreFiles();

  constructor(private readonly gitStatusOf: GitStatusOf) {}

  /** Takes in the file if it is an ignore file. */
  learn(path: string, load: () => Uint8Array): void {
    const [, folder = "", kind] = /^(.*\/)?\.(git|premortem)ignore$/.exec(path) ?? [];
    if (kind) (kind === "git" ? this.#git : this.#own).add(folder, load());
  }

  /** A folder's path ends in a slash. */
  ignores(path: string): boolean {
    if (this.#own.ignores(path)) return true;
    const status = this.gitStatusOf(path);
    return status === "unknown" ? this.#git.ignores(path) && !this.#isLikelyCommitted(path) : status === "ignored";
  }

  /** A rule for the binary `shop` also names `cmd/shop/`, and one for a built `lib/` also names `src/lib/`. */
  #isLikelyCommitted(path: string): boolean {
    const isFolder = path.endsWith("/");
    if (!isFolder && !PROGRAM.test(path)) return false;
    const folders = [...(isFolder ? [path] : []), ...foldersAbove(path)];
    const outermost = folders.findLast((folder) => folder !== "" && this.#git.ignores(folder));
    return outermost !== undefined && SOURCE_PACKAGE.test(outermost);
  }
}
