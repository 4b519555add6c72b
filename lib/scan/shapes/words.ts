import type { LinkedFunction } from "../ir/linked-program";
import { someNode, type IrNode } from "../ir/walk";

function wordsOf(node: IrNode): (string | undefined)[] {
  if (node.kind === "name" || node.kind === "member") return [node.name];
  if (node.kind === "literal") return typeof node.value === "string" ? [node.value] : [];
  if (node.kind === "object") return [node.type?.name, ...node.entries.map(({ name }) => name)];
  return node.kind === "call" ? [...node.arguments, ...(node.initializer ?? [])].map(({ name }) => name) : [];
}

/** Whether a name, a key or a string in an expression or a function matches. It is a hint, where structure is not. */
export function mentions(code: IrNode | LinkedFunction | undefined, pattern: RegExp): boolean {
  const roots = code === undefined ? [] : ["definition" in code ? code.definition : code];
  return someNode(roots, (node) => wordsOf(node).some((word) => word !== undefined && pattern.test(word)));
}
