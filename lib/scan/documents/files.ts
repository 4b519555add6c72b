import type { Citation } from "@/lib/model/citation";
import { remembered } from "@/lib/model/collections";
import { messageOf } from "@/lib/model/errors";
import { BUDGETS, BudgetSpent, type BudgetName } from "../budgets";
import type { SourceTree } from "../sources/source-tree";
import { parseJson } from "./json";
import { parseToml } from "./toml";
import { type Locator, Value } from "./value";
import { parseXml, type XmlElement } from "./xml";
import { parseYaml } from "./yaml";
import { folderOf, nameOf, upwardsFrom } from "./paths";

/** What is deployed from these is an editor or a build agent. */
const TOOLING_FOLDER = /(^|\/)\.(devcontainer|github|gitlab|circleci|vscode)\//;

const TOML = /\.toml$|(^|\/)(Pipfile|(Cargo|uv|poetry|pdm)\.lock)$/i;
const JSON_FILE = /\.json$|(^|\/)Pipfile\.lock$/i;

/** A configuration file, or text inside a manifest that becomes one. */
export interface ConfigurationFile {
  name: string;
  text: string;
  locate: Locator;
}

/** The source as the readers of manifests and deployments see it: each file is parsed once, and a broken one costs only itself. */
export class Files {
  readonly tree: SourceTree;
  /** Tests, samples, generated and vendored files are left out, though a product file may still refer to one. */
  readonly paths: readonly string[];

  private readonly product: ReadonlySet<string>;
  private readonly byFolder = new Map<string, string[]>();
  private readonly byPattern = new Map<string, readonly string[]>();
  private readonly results = new Map<string, unknown>();
  private readonly skipped = new Set<string>();

  constructor(tree: SourceTree) {
    this.tree = tree;
    this.paths = tree.files
      .filter(({ role, path }) => role === "product" && !TOOLING_FOLDER.test(path))
      .map(({ path }) => path);
    this.product = new Set(this.paths);
    for (const { path } of tree.files) {
      for (const folder of upwardsFrom(folderOf(path))) {
        if (!this.byFolder.get(folder)?.push(path)) this.byFolder.set(folder, [path]);
      }
    }
  }

  /** An extension in capitals counts as the same. */
  named(pattern: RegExp): readonly string[] {
    const isNamed = (path: string): boolean =>
      pattern.test(nameOf(path).replace(/\.[A-Z]+$/, (extension) => extension.toLowerCase()));
    return remembered(this.byPattern, String(pattern), () => this.paths.filter(isNamed));
  }

  /** The product files in a folder, at any depth. */
  within(folder: string): readonly string[] {
    return this.under(folder).filter((path) => this.product.has(path));
  }

  /** The file at a path, or the files below it whatever their role. */
  under(path: string): readonly string[] {
    return this.byFolder.get(path) ?? (this.tree.has(path) ? [path] : []);
  }

  text(path: string): string {
    return this.tree.read(path) ?? "";
  }

  configuration(path: string): ConfigurationFile {
    return { name: nameOf(path), text: this.text(path), locate: (line) => ({ file: path, line }) };
  }

  /** The documents of a YAML, JSON or TOML file. None when it is absent or broken. */
  documents(path: string): Value[] {
    const parse = JSON_FILE.test(path) ? parseJson : TOML.test(path) ? parseToml : parseYaml;
    return this.parsed(path, "documents", (text, locate) => [parse(text, locate)].flat()) ?? [];
  }

  document(path: string): Value {
    return this.documents(path)[0] ?? new Value(undefined, { file: path, line: 1 });
  }

  xml(path: string): XmlElement | undefined {
    return this.parsed(path, "xml", parseXml) ?? undefined;
  }

  /** JSON that a program wrote and that nothing cites, such as a lock file. */
  data<Shape>(path: string): Shape | null {
    return this.parsed(path, "data", (text, locate) => {
      try {
        return JSON.parse(text) as Shape;
      } catch {
        // The slower parser forgives more, and names the line of what it does not.
        return parseJson(text, locate).data as Shape;
      }
    });
  }

  /** What `parse` makes of a file, kept under the name of its `form`. Null when the file is absent or broken. */
  parsed<Result>(path: string, form: string, parse: (text: string, locate: Locator) => Result): Result | null {
    return remembered(this.results, `${form} ${path}`, () => {
      const text = this.tree.read(path);
      return text === null ? null : this.attempt(path, () => parse(text, (line) => ({ file: path, line })));
    }) as Result | null;
  }

  /** Does work that depends on one file. If it fails, the file is listed as skipped and the scan goes on. */
  attempt<Result>(path: string, work: () => Result): Result | null {
    try {
      return work();
    } catch (error) {
      this.fail(path, error);
      return null;
    }
  }

  /** Lists a file as skipped because of an error. A `lead` says what was being done. */
  fail(path: string, error: unknown, lead = ""): void {
    if (error instanceof BudgetSpent) this.spend(error.budget, { file: path, line: 1 });
    else if (error instanceof RangeError) this.skip(path, "it is too deeply nested or too large to read");
    else this.skip(path, lead + messageOf(error));
  }

  spend(budget: BudgetName, citation: Citation): void {
    this.tree.skip(citation.file, BUDGETS[budget].lost, "spent-budget", citation);
  }

  /** The same files, for a look at some whose faults are no gap in the scan. */
  withoutSkips(): Files {
    const { tree } = this;
    return new Files({
      files: tree.files,
      has: (path) => tree.has(path),
      read: (path) => tree.read(path),
      readBytes: (path) => tree.readBytes(path),
      skip() {},
    });
  }

  /** The reason is a clause, and is shown as a sentence. */
  skip(path: string, reason: string): void {
    if (this.skipped.has(`${path}\n${reason}`)) return;
    this.skipped.add(`${path}\n${reason}`);
    this.tree.skip(path, `${reason.charAt(0).toUpperCase()}${reason.slice(1)}.`);
  }
}
