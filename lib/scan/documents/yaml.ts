import { isAlias, isMap, isScalar, isSeq, LineCounter, parseAllDocuments, type Scalar, type YAMLMap } from "yaml";
import type { Citation } from "@/lib/model/citation";
import { stayWithin } from "../budgets";
import { type Locator, Value } from "./value";

/** The documents that hold something. Throws, naming the line, when the text is not YAML. */
export function parseYaml(text: string, locate: Locator): Value[] {
  const lineCounter = new LineCounter();
  const options = { lineCounter, uniqueKeys: false, prettyErrors: false, logLevel: "error" } as const;
  return parseAllDocuments(text, options)
    .map(({ errors: [error], contents }) => {
      if (error)
        throw new Error(
          `not valid YAML at line ${locate(lineCounter.linePos(error.pos[0]).line).line}: ${error.message}`,
        );
      return new Converter(lineCounter, locate).convert(contents, locate(1), 0);
    })
    .filter((document) => document.exists);
}

class Converter {
  private readonly anchors = new Map<string, { value: Value; size: number }>();
  private readonly lineCounter: LineCounter;
  private readonly locate: Locator;
  private size = 0;
  private aliasedSize = 0;

  constructor(lineCounter: LineCounter, locate: Locator) {
    this.lineCounter = lineCounter;
    this.locate = locate;
  }

  /** A scalar is cited where it is written, and a collection at the key that introduces it. */
  convert(node: unknown, keyCitation: Citation, depth: number): Value {
    stayWithin("documentDepth", depth);
    if (isAlias(node)) return this.resolve(node.source);
    if (!isScalar(node) && !isSeq(node) && !isMap(node)) return new Value(null, keyCitation);
    const sizeBefore = this.size++;
    const citation = depth === 0 ? this.locate(this.lineOf(node)) : keyCitation;
    let value: Value;
    if (isScalar(node)) value = this.scalar(node, citation);
    else if (isMap(node)) value = new Value(this.entries(node, depth), citation, { tag: node.tag });
    else {
      const items = node.items.map((item) => this.convert(item, this.locate(this.lineOf(item)), depth + 1));
      value = new Value(items, citation, { tag: node.tag });
    }
    if (node.anchor) this.anchors.set(node.anchor, { value, size: this.size - sizeBefore });
    return value;
  }

  private resolve(anchor: string): Value {
    const anchored = this.anchors.get(anchor);
    if (!anchored) throw new Error(`the alias *${anchor} has no anchor before it`);
    this.size += anchored.size;
    this.aliasedSize += anchored.size;
    stayWithin("aliasedValues", this.aliasedSize);
    return anchored.value;
  }

  private scalar(node: Scalar, keyCitation: Citation): Value {
    const { value, tag, type, source } = node;
    const line = this.lineOf(node);
    if (type === "BLOCK_LITERAL") {
      return new Value(String(value), keyCitation, { tag, locate: (offset) => this.locate(line + offset) });
    }
    // `1.10` and `0755` are kept as written: as numbers they would read differently.
    const keepsItsType = value === null || typeof value === "boolean" || String(value) === source;
    const content = keepsItsType ? (value as string | number | boolean | null) : (source ?? String(value));
    return new Value(content, value === null ? keyCitation : this.locate(line), { tag });
  }

  private entries(node: YAMLMap, depth: number): Map<string, Value> {
    const entries = new Map<string, Value>();
    for (const { key, value } of node.items) {
      const name = isScalar(key) ? String(key.value) : "";
      const converted = this.convert(value, this.locate(this.lineOf(key)), depth + 1);
      if (name !== "<<") entries.set(name, converted);
      else {
        const inherited = converted.oneOrMany.flatMap((defaults) => defaults.entries);
        for (const [otherName, otherValue] of inherited)
          if (!entries.has(otherName)) entries.set(otherName, otherValue);
      }
    }
    return entries;
  }

  private lineOf(node: unknown): number {
    const offset = (node as { range?: number[] } | null)?.range?.[0] ?? 0;
    return Math.max(1, this.lineCounter.linePos(offset).line);
  }
}
