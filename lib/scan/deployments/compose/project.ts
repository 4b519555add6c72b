import { stayWithin } from "../../budgets";
import { Value } from "../../documents/value";
import { examplesOf, interpolate, type Lookup, parseDotenv } from "../variables";
import type { Files } from "../../documents/files";
import { folderOf, resolvePath } from "../../documents/paths";
import { documentsOf, plainText, templateOf } from "../templates";
import { mergeCompose } from "./merge";

/** The first of a `.env` file and its checked-in examples that exists. The real one is seldom committed. */
export function dotenvOrExample(files: Files, path: string): string | undefined {
  return (
    [path, ...examplesOf(path)].find((candidate) => files.tree.has(candidate)) ?? templateOf(files, path) ?? undefined
  );
}

/** Loads Compose files as `docker compose config` would: interpolated, with `include` and `extends` followed. */
export class ComposeProject {
  /** Every file that went into the project. */
  readonly loaded = new Set<string>();
  /** From `.env`, or failing that from its example. */
  readonly variables: Map<string, Value>;
  private readonly files: Files;
  private readonly hasRealDotenv: boolean;

  constructor(files: Files, folder: string) {
    this.files = files;
    const dotenv = dotenvOrExample(files, resolvePath(folder, ".env"));
    this.variables = dotenv ? parseDotenv(plainText(files, dotenv), dotenv) : new Map();
    this.hasRealDotenv = dotenv === resolvePath(folder, ".env");
  }

  readonly lookup: Lookup = (name) => this.variables.get(name)?.text;

  load(path: string, includers: readonly string[] = []): Value {
    if (includers.includes(path)) throw new Error(`${path} includes itself`);
    const document = this.documentAt(path);
    const services = document.get("services");
    const extended = services.entries.map(([name]) => [name, this.serviceAt(path, document, name)] as const);
    const own = document.with(["services"], services.holding(new Map(extended)));
    const included = document
      .get("include")
      .items.flatMap((entry) => entry.get("path").or(entry).texts)
      .map((relative) => resolvePath(folderOf(path), relative))
      .filter((other) => this.isPresent(other, path) && !this.loaded.has(other))
      .map((other) => this.load(other, [...includers, path]));
    return [...included, own].reduce((base, override) => mergeCompose(base, override));
  }

  private serviceAt(path: string, document: Value, name: string, heirs: readonly string[] = []): Value {
    if (heirs.includes(`${path} ${name}`)) throw new Error(`the service ${name} extends itself`);
    stayWithin("nestedParts", heirs.length);
    const service = normalise(document.get("services", name));
    const parent = service.get("extends");
    const parentName = parent.get("service").or(parent).text;
    if (!parentName) return service;
    const parentFile = parent.get("file").text;
    const parentPath = parentFile ? resolvePath(folderOf(path), parentFile) : path;
    if (!this.isPresent(parentPath, path)) return service;
    const inherited = this.serviceAt(parentPath, parentFile ? this.documentAt(parentPath) : document, parentName, [
      ...heirs,
      `${path} ${name}`,
    ]);
    return service.holding(mergeCompose(inherited, service).content);
  }

  private isPresent(path: string, referrer: string): boolean {
    if (!this.files.tree.has(path))
      this.files.skip(referrer, `read in part: it refers to ${path}, which is not in the source`);
    return this.files.tree.has(path);
  }

  private documentAt(path: string): Value {
    this.loaded.add(path);
    const [document = new Value(null, { file: path, line: 1 })] = documentsOf(this.files, path);
    // The first version of the format had its services at the top level.
    const current = document.get("services").exists || document.get("include").exists;
    return this.interpolated(
      current ? document : document.holding(new Map([["services", document]])),
      this.hasRealDotenv,
    );
  }

  /** An example `.env` is trusted for addresses in `environment`, but not for facts such as replica counts. */
  private interpolated(value: Value, trusted: boolean): Value {
    if (value.isList) return value.holding(value.items.map((item) => this.interpolated(item, trusted)));
    if (value.isMap) {
      const entries = value.entries.map(
        ([key, child]) => [key, this.interpolated(child, trusted || key === "environment")] as const,
      );
      return value.holding(new Map(entries));
    }
    if (!value.text?.includes("$")) return value;
    return value.holding(interpolate(value.text, trusted ? this.lookup : () => null));
  }
}

/** Turns each short form into its long one, so that files which use different forms merge. */
function normalise(service: Value): Value {
  let result = service;
  for (const path of [
    ["environment"],
    ["labels"],
    ["depends_on"],
    ["networks"],
    ["build", "args"],
    ["deploy", "labels"],
  ]) {
    const list = service.get(...path);
    if (list.isList) result = result.with(path, list.holding(new Map(list.items.map(assignmentOf))));
  }
  const build = service.get("build");
  return build.text === null ? result : result.with(["build"], build.holding(new Map([["context", build]])));
}

function assignmentOf(item: Value): [string, Value] {
  const [name = "", ...value] = (item.text ?? "").split("=");
  return [name.trim(), item.holding(value.length > 0 ? value.join("=") : null)];
}
