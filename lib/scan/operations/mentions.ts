import type { EntryPoint } from "@/lib/model/call";
import { formatCitation } from "@/lib/model/citation";
import { groupBy, unique } from "@/lib/model/collections";
import { ownWordsOf } from "@/lib/model/name-hints";
import { parseRoute, telling } from "@/lib/model/route";
import { keysIn, keyOfWords, phrasesInEntry } from "@/lib/model/subject";
import { languageOfFile } from "../projects/languages";
import type { FileTree } from "../sources/file-tree";
import type { SourceFile } from "../sources/source-tree";

/** A larger file is data, or a reference that names everything. */
const MOST_BYTES_OF_A_FILE = 200_000;
/** Past this, an even sample of the files is read. */
const MOST_BYTES = 16_000_000;
const PROSE = /\.(?:mdx?|rst|adoc)$/;
/** A path at the start of a string or a word, or after a port or an interpolated host. */
const PATH = /(?<=["'`\s}]|:\d{2,5})\/[\w/{}$#.<>:%-]+/g;
const COMPOUND_NAME = /\b[A-Za-z][a-z]+(?:[A-Z_][a-z\d]+)+/g;

/** Gives each entry point the number of tests, samples and pages of documentation that name its path or its handler. */
export function withMentions(tree: FileTree, entries: readonly EntryPoint[]): EntryPoint[] {
  const segmentsOf = ({ name }: EntryPoint): string[] => parseRoute(name)?.segments ?? [];
  const known = new Set(entries.flatMap((entry) => telling(segmentsOf(entry))));
  const byPath = groupBy(entries, (entry) => keyOfPath(segmentsOf(entry), known));
  const byName = groupBy(entries, handlerKeyOf);
  // A name that several handlers have may mean any of them.
  const namesakes = new Map(
    [...byName].map(([key, some]) => [key, unique(some.map(({ citation }) => formatCitation(citation))).length]),
  );

  const mentions = new Map<EntryPoint, number>();
  for (const { path } of entries.length > 0 ? sampleOf(tree.files.filter(showsUse)) : []) {
    const text = tree.skim(path);
    const shares = new Map<EntryPoint, number>();
    for (const key of unique(text.match(COMPOUND_NAME) ?? []).map(keyOfName))
      for (const entry of byName.get(key) ?? []) shares.set(entry, 1 / (namesakes.get(key) ?? 1));
    for (const key of unique(text.match(PATH) ?? []).map((found) => keyOfPath(found.split("/"), known)))
      for (const entry of (key && byPath.get(key)) || []) shares.set(entry, 1);
    for (const [entry, share] of shares) mentions.set(entry, (mentions.get(entry) ?? 0) + share);
  }
  return entries.map((entry) => ({ ...entry, mentions: Math.round(mentions.get(entry) ?? 0) }));
}

function showsUse({ path, role, bytes }: SourceFile): boolean {
  if (bytes > MOST_BYTES_OF_A_FILE || role === "vendored" || role === "generated") return false;
  return PROSE.test(path) || ((role === "test" || role === "sample") && languageOfFile(path) !== null);
}

function sampleOf(files: readonly SourceFile[]): SourceFile[] {
  const stride = Math.ceil(files.reduce((sum, { bytes }) => sum + bytes, 0) / MOST_BYTES);
  return files.filter((_, index) => index % stride === 0);
}

/** A segment that no route has is taken for a value, so `/api/orders/{id}` and `/orders/7` have one key. */
function keyOfPath(segments: readonly string[], known: ReadonlySet<string>): string | null {
  const named = segments.filter((segment) => known.has(segment));
  if (named.length === 0) return null;
  return [...named, known.has(segments.findLast(Boolean) ?? "") ? "" : "*"].join("/");
}

function keyOfName(name: string): string {
  return name
    .replaceAll("_", "")
    .toLowerCase()
    .replace(/async$/, "");
}

/** Null for a name such as `create` or `getById`, which does not say what it handles and so is used for much else. */
function handlerKeyOf(entry: EntryPoint): string | null {
  const words = ownWordsOf(entry.kind === "route" ? entry.function : entry.name);
  const named = keysIn(words.join(" "));
  const saysWhat = phrasesInEntry(entry).some((phrase) => phrase.some((word) => named.has(keyOfWords([word]))));
  return saysWhat && words.length > 1 ? keyOfName(words.join("")) : null;
}
