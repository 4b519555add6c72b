import type { Language as Grammar, Tree } from "web-tree-sitter";
import { lineFinder } from "../documents/lines";
import { withCursor } from "./cursor";

const NO_CHILDREN: SyntaxNode[] = [];
const NO_TOKENS: string[] = [];

/** A tree-sitter node copied into plain JavaScript, because each question put to the original crosses into Wasm. */
export class SyntaxNode {
  /** Named children, without comments. */
  children = NO_CHILDREN;
  /** The keywords and operators among its children: `async`, `+=`. Brackets and separators are left out. */
  tokens = NO_TOKENS;

  constructor(
    readonly type: string,
    /** The field that it fills in its parent. */
    readonly fieldName: string | null,
    readonly start: number,
    readonly end: number,
    private readonly source: SourceText,
  ) {}

  get text(): string {
    return this.source.text.slice(this.start, this.end);
  }

  get line(): number {
    return this.source.lineAt(this.start);
  }

  get endLine(): number {
    return this.source.lineAt(Math.max(this.start, this.end - 1));
  }

  field(name: string): SyntaxNode | undefined {
    for (const child of this.children) if (child.fieldName === name) return child;
    return undefined;
  }

  fields(name: string): SyntaxNode[] {
    return this.children.filter((child) => child.fieldName === name);
  }

  child(type: string): SyntaxNode | undefined {
    for (const child of this.children) if (child.type === type) return child;
    return undefined;
  }

  childrenOf(type: string): SyntaxNode[] {
    return this.children.filter((child) => child.type === type);
  }

  has(token: string): boolean {
    return this.tokens.includes(token);
  }
}

interface SourceText {
  text: string;
  lineAt(offset: number): number;
}

const PUNCTUATION = new Set(["(", ")", "{", "}", "[", "]", ",", ";", ".", ":", '"', "'", "`", "\n"]);

interface NodeType {
  name: string;
  treatment: "drop" | "token" | "leaf" | "branch";
}

const ERROR: NodeType = { name: "ERROR", treatment: "branch" };
const typeTables = new WeakMap<Grammar, { leaves: ReadonlySet<string>; types: NodeType[] }>();

function nodeTypesOf(grammar: Grammar, leaves: ReadonlySet<string>): NodeType[] {
  const known = typeTables.get(grammar);
  if (known?.leaves === leaves) return known.types;
  const types = Array.from(grammar.types, (name = "ERROR", id): NodeType => {
    if (PUNCTUATION.has(name) || name.endsWith("comment")) return { name, treatment: "drop" };
    return { name, treatment: grammar.nodeTypeIsNamed(id) ? (leaves.has(name) ? "leaf" : "branch") : "token" };
  });
  typeTables.set(grammar, { leaves, types });
  return types;
}

/** Copies a tree in one pass. Nodes whose type is in `leaves` keep their text but not their children. */
export function copyTree(tree: Tree, text: string, leaves: ReadonlySet<string>): SyntaxNode {
  const source = { text, lineAt: lineFinder(text) };
  const types = nodeTypesOf(tree.language, leaves);
  const { fields } = tree.language;
  return withCursor(tree, (cursor) => {
    const copyChildren = (parent: SyntaxNode): void => {
      if (!cursor.goto_first_child()) return;
      do {
        const { name, treatment } = types[cursor.current_node_type_id()] ?? ERROR;
        if (treatment === "drop") continue;
        if (treatment === "token") {
          if (parent.tokens === NO_TOKENS) parent.tokens = [name];
          else parent.tokens.push(name);
          continue;
        }
        const field = fields[cursor.current_field_id()] ?? null;
        const node = new SyntaxNode(name, field, cursor.start_index(), cursor.end_index(), source);
        if (parent.children === NO_CHILDREN) parent.children = [node];
        else parent.children.push(node);
        if (treatment === "branch") copyChildren(node);
      } while (cursor.goto_next_sibling());
      cursor.goto_parent();
    };
    const root = new SyntaxNode((types[cursor.current_node_type_id()] ?? ERROR).name, null, 0, text.length, source);
    copyChildren(root);
    return root;
  });
}

const ESCAPES: Record<string, string> = { n: "\n", t: "\t", r: "\r" };

export function unescaped(text: string): string {
  return text.replace(/\\(.)/g, (_, character: string) => ESCAPES[character] ?? character);
}
