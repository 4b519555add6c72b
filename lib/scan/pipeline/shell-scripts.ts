import type { Parser } from "web-tree-sitter";
import { copyTree, type SyntaxNode } from "../languages/syntax";

export interface ShellCommand {
  words: string[];
  line: number;
  /** It runs only when something is switched on. */
  isOptIn: boolean;
}

export interface ShellScript {
  commands: ShellCommand[];
  /** Those with which it can end. */
  last: ShellCommand[];
}

const NO_LEAVES: ReadonlySet<string> = new Set();
/** A test that passes when a variable is not set. */
const PASSES_BY_DEFAULT = /!=|-z |-ne /;

function commandOf({ children, line }: SyntaxNode, isOptIn: boolean): ShellCommand {
  const parts = children.filter(({ type }) => type !== "variable_assignment" && !type.endsWith("redirect"));
  return { words: parts.map(({ text }) => text.replace(/^["']|["']$/g, "")), line, isOptIn };
}

/** Whether an arm tests the script's arguments for a word that it was given. */
function isAskedFor(node: SyntaxNode, operands: readonly string[]): boolean {
  const isItem = node.type === "case_item";
  const test = node.field(isItem ? "value" : "condition")?.text ?? "";
  const words = test.split(/[\s"'|]+/);
  return (isItem || /\$\{?[1-9@*]/.test(test)) && operands.some((operand) => words.includes(operand));
}

function commandsIn(node: SyntaxNode, isOptIn: boolean, operands: readonly string[]): ShellCommand[] {
  if (node.type === "command") return [commandOf(node, isOptIn)];
  if (node.type === "function_definition") return [];
  const isChosen =
    node.type === "case_item" ||
    (node.type === "if_statement" && !PASSES_BY_DEFAULT.test(node.field("condition")?.text ?? ""));
  return node.children.flatMap((child) =>
    commandsIn(child, isOptIn || (isChosen && !isAskedFor(node, operands)), operands),
  );
}

function lastIn(node: SyntaxNode | undefined): ShellCommand[] {
  // What is sent to the background is not what the shell ends with.
  if (!node || node.tokens.at(-1) === "&") return [];
  if (node.type === "command") return [commandOf(node, false)];
  if (node.type === "redirected_statement") return lastIn(node.field("body"));
  if (node.type === "pipeline") return lastIn(node.children[0]);
  if (node.type === "case_statement") return node.childrenOf("case_item").flatMap(lastIn);
  const isOtherArm = ({ type }: SyntaxNode): boolean => type === "elif_clause" || type === "else_clause";
  if (node.type === "if_statement")
    return [node.children.findLast((child) => !isOtherArm(child)), ...node.children.filter(isOtherArm)].flatMap(lastIn);
  return /^(program|list|case_item|el\w+_clause)$/.test(node.type) ? lastIn(node.children.at(-1)) : [];
}

export function parseShell(parser: Parser, text: string, operands: readonly string[]): ShellScript {
  const tree = parser.parse(text);
  if (!tree) return { commands: [], last: [] };
  try {
    const root = copyTree(tree, text, NO_LEAVES);
    return { commands: commandsIn(root, false, operands), last: lastIn(root) };
  } finally {
    tree.delete();
  }
}
