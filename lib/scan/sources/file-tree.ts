import type { Citation } from "@/lib/model/citation";
import { compareText, remembered } from "@/lib/model/collections";
import type { GapKind } from "@/lib/model/gap";
import { digest } from "@/lib/platform/digest";
import { decodeText } from "./decode";
import { SOURCE_LIMITS, formatBytes } from "./limits";
import { loadFile } from "./load-file";
import type { ListedFile } from "./opened-source";
import type { Skip, SourceFile, SourceTree } from "./source-tree";

export type LoadableFile = SourceFile & ListedFile;

/** What some work took from a tree and said of it, so that it can be done in a worker or kept in a cache. */
export interface Footprint {
  /** Each file that it depends on, with the digest that the file had. */
  digests: [path: string, digest: string][];
  opened: string[];
  skipped: Skip[];
}

const SCRIPT = /\.[cm]?js$/;
const MINIFIED_LINE_LENGTH = 1000;

function isMinified(path: string, text: string): boolean {
  return SCRIPT.test(path) && text.length > 10_000 && text.length / text.split("\n").length > MINIFIED_LINE_LENGTH;
}

/** The file's bytes, or the reason why they cannot be had. */
function contentOf(file: LoadableFile): Uint8Array | string {
  if (file.bytes > SOURCE_LIMITS.fileBytes)
    return `It is larger than the limit of ${formatBytes(SOURCE_LIMITS.fileBytes)} for one file.`;
  try {
    return loadFile(file);
  } catch (error) {
    // The error's message would name a path of this machine.
    return `It could not be opened (${(error as NodeJS.ErrnoException).code}).`;
  }
}

/** Reads on demand and keeps no text, so that memory does not grow with the source. */
export class FileTree implements SourceTree {
  readonly files: readonly SourceFile[];
  readonly skipped: Skip[] = [];
  readonly opened = new Set<string>();
  readonly #byPath: Map<string, LoadableFile>;
  readonly #digests = new Map<string, string>();
  readonly #dependedOn = new Set<string>();

  /** A tree that `isTraced` notes the digest of each file as it is read. */
  constructor(
    readonly listed: readonly LoadableFile[],
    readonly isTraced = false,
  ) {
    this.#byPath = new Map(listed.map((file) => [file.path, file]));
    this.files = listed
      .map(({ path, bytes, role, leftOutBy }) => ({ path, bytes, role, leftOutBy }))
      .sort((left, right) => compareText(left.path, right.path));
  }

  has(path: string): boolean {
    return this.#byPath.has(path);
  }

  readBytes(path: string): Uint8Array | null {
    const file = this.#byPath.get(path);
    if (!file) return null;
    const content = contentOf(file);
    if (this.isTraced) this.#dependOn(path, digest(content));
    if (typeof content === "string") return this.#unreadable(path, content);
    this.opened.add(path);
    return content;
  }

  read(path: string): string | null {
    const content = this.readBytes(path);
    if (content === null) return null;
    const text = decodeText(content);
    if (text === null) return this.#unreadable(path, "It is a binary file, or UTF-16 without a byte order mark.");
    return isMinified(path, text)
      ? this.#unreadable(path, "A minified script was taken for a library's code.", "left-out")
      : text;
  }

  /** The text of a file that is only searched for names, which does not count as reading it. Empty when it has none. */
  skim(path: string): string {
    const file = this.#byPath.get(path);
    const content = file ? contentOf(file) : "";
    return typeof content === "string" ? "" : (decodeText(content) ?? "");
  }

  /** Asking does not count as reading the file. */
  digestOf(path: string): string {
    const file = this.#byPath.get(path);
    return file ? remembered(this.#digests, path, () => digest(contentOf(file))) : "";
  }

  footprint(): Footprint {
    const digests = [...this.#dependedOn].map((path): [string, string] => [path, this.digestOf(path)]);
    return { digests, opened: [...this.opened], skipped: [...this.skipped] };
  }

  /** Takes in work that was done elsewhere or earlier, as if it had been done on this tree. */
  absorb({ digests, opened, skipped }: Footprint): void {
    for (const [path, seen] of digests) this.#dependOn(path, seen);
    for (const path of opened) this.opened.add(path);
    const known = new Set(this.skipped.map((skip) => JSON.stringify(skip)));
    for (const skip of skipped) if (!known.has(JSON.stringify(skip))) this.skipped.push(skip);
  }

  #dependOn(path: string, seen: string): void {
    // A file that is saved in the middle of a scan was read in two states, which no later state matches.
    this.#digests.set(path, (this.#digests.get(path) ?? seen) === seen ? seen : "changed");
    this.#dependedOn.add(path);
  }

  skip(path: string, reason: string, kind?: GapKind, citation?: Citation): void {
    this.skipped.push({ file: path, reason, ...(kind && { kind }), ...(citation && { citation }) });
  }

  #unreadable(path: string, reason: string, kind?: GapKind): null {
    // What its folder leaves out has a gap already, and is opened only to see whether it is wanted.
    const file = this.#byPath.get(path);
    if (!file?.leftOutBy && file?.role !== "asset") this.skip(path, reason, kind);
    return null;
  }
}
