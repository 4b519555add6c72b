import { relative } from "node:path/posix";
import type { Citation } from "@/lib/model/citation";
import { messageOf } from "@/lib/model/errors";
import { parseJson } from "../../documents/json";
import type { Value as Document } from "../../documents/value";
import { parseYaml } from "../../documents/yaml";
import type { SettingValue } from "../../deployments/topology";
import type { Analysis } from "../../evaluate/analysis";
import { serviceFolder } from "./service";

/** A setting that a service carries in its own files. */
export function carried(name: string, value: string | null, citation: Citation): SettingValue {
  return { name, value, target: null, deployment: null, citation };
}

/** The documents of a JSON or YAML file of settings. One that is absent has none, and one that is broken is a gap. */
export function documentsAt(file: string, { tree }: Analysis, prepare = (text: string): string => text): Document[] {
  if (!tree.has(file)) return [];
  try {
    return parseDocuments(file, prepare(tree.read(file) ?? ""));
  } catch (error) {
    tree.skip(file, messageOf(error), "unreadable-settings");
    return [];
  }
}

export function parseDocuments(file: string, text: string): Document[] {
  const locate = (line: number): Citation => ({ file, line });
  return file.endsWith(".json") ? [parseJson(text, locate)] : parseYaml(text, locate);
}

function flatten(document: Document, name: string): SettingValue[] {
  if (document.isMap) return document.entries.flatMap(([key, value]) => flatten(value, name ? `${name}.${key}` : key));
  const value = document.isList ? document.texts.join(",") : document.text;
  return value ? [carried(name, value, document.citation)] : [];
}

/** The keys of the YAML and JSON files in a service's folder whose paths match, the first pattern's strongest. */
export function settingsInFiles(
  analysis: Analysis,
  patterns: readonly RegExp[],
  within = serviceFolder(analysis),
): SettingValue[] {
  const folder = relative("/", `/${within}`);
  const prefix = folder && `${folder}/`;
  const own = analysis.tree.files.filter(({ path, role }) => role === "product" && path.startsWith(prefix));
  const paths = patterns.flatMap((pattern) => own.filter(({ path }) => pattern.test(path.slice(prefix.length))));
  return paths.flatMap(({ path }) => documentsAt(path, analysis)).flatMap((document) => flatten(document, ""));
}
