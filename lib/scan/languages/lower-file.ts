import { extname } from "node:path/posix";
import type { Node, Tree } from "web-tree-sitter";
import { messageOf } from "@/lib/model/errors";
import { dropDevelopmentCode, MAY_TEST_MODE } from "../ir/development";
import type { FileIr } from "../ir/nodes";
import { languageOf } from ".";
import { parserFor } from "./grammars";
import { copyTree } from "./syntax";
import type { LibraryHints } from "./language";

export interface SourceText {
  path: string;
  text: string;
}

interface Lines {
  line: number;
  endLine: number;
}

export interface Lowered {
  file?: FileIr;
  problem?: string;
  /** The lines that the problem is in, when the rest of the file was read. */
  unparsed?: Lines[];
}

const CALL = /call|invocation|creation|new_expression/;
const BODY = /block|body|statement/;
const LOOKS_LIKE_CALL = /\w\(/;
const NO_LEAVES: ReadonlySet<string> = new Set();

function isInCall({ parent }: Node): boolean {
  return parent !== null && (CALL.test(parent.type) || (!BODY.test(parent.type) && isInCall(parent)));
}

/** A grammar stumbles briefly over syntax that is newer than it is. That matters only where it touches a call. */
function linesNotParsed({ rootNode }: Tree): Lines[] {
  if (!rootNode.hasError) return [];
  return [rootNode, ...rootNode.descendantsOfType("ERROR")]
    .filter((node) => node.isError)
    .map((node) => ({ node, line: node.startPosition.row + 1, endLine: node.endPosition.row + 1 }))
    .filter(({ node, line, endLine }) => endLine - line >= 2 || LOOKS_LIKE_CALL.test(node.text) || isInCall(node))
    .map(({ line, endLine }) => ({ line, endLine }));
}

export async function lowerFile(
  { path, text: written }: SourceText,
  hints: LibraryHints = { libraryRoots: [] },
): Promise<Lowered> {
  const language = languageOf(path);
  const grammar = language?.grammars[extname(path).toLowerCase()];
  if (!language || !grammar) return { problem: "It is in no language that is read." };
  const text = language.prepare?.(written, path) ?? written;
  const outline = hints.outline?.(text);
  if (outline) return { file: { path, language: language.id, ...outline } };
  const tree = (await parserFor(grammar)).parse(text);
  if (!tree) return { problem: `It could not be parsed as ${language.name}.` };
  try {
    const root = copyTree(tree, text, language.leaves ?? NO_LEAVES);
    const file: FileIr = { path, language: language.id, ...language.lower(root, path, hints) };
    if (MAY_TEST_MODE.test(text)) dropDevelopmentCode(file);
    if (hints.marksOf) file.marks = hints.marksOf(file);
    const unparsed = linesNotParsed(tree);
    const [first] = unparsed;
    if (!first) return { file };
    const lines = first.line === first.endLine ? `Line ${first.line}` : `Lines ${first.line} to ${first.endLine}`;
    return {
      file,
      problem: `${lines} could not be parsed as ${language.name}, so calls there may be missing.`,
      unparsed,
    };
  } catch (error) {
    if (error instanceof RangeError) return { problem: "It is nested too deeply to read." };
    return { problem: `It could not be read as ${language.name}: ${messageOf(error)}` };
  } finally {
    tree.delete();
  }
}
