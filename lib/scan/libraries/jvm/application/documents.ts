import { groupBy } from "@/lib/model/collections";
import { messageOf } from "@/lib/model/errors";
import type { Locator, Value } from "../../../documents/value";
import { parseYaml } from "../../../documents/yaml";
import type { SettingValue } from "../../../deployments/topology";
import type { SourceTree } from "../../../sources/source-tree";
import { carried } from "../../common/setting-files";

/** Settings that apply together: a file, or one document of a file. */
export interface SettingsDocument {
  /** The profiles that turn it on, as written. Null when it always applies. */
  profiles: string | null;
  settings: SettingValue[];
}

const PROFILE_KEY = /^spring\.(?:profiles|config\.activate\.on-?profile)$/i;
const PROPERTY = /^\s*((?:\\.|[^\s=:\\])+)\s*[=:]?\s*(.*)$/;
/** Maven fills in `@project.version@` before the file is read, and YAML cannot start a value with `@`. */
const BUILD_PLACEHOLDER = /(?<=:[ \t]+)@[\w.-]+@.*$/gm;

/** The documents of a YAML or properties file, later ones first, since they win. */
export function readDocuments(file: string, tree: SourceTree): SettingsDocument[] {
  try {
    return parseDocuments(file, tree.read(file) ?? "", (line) => ({ file, line }));
  } catch (error) {
    tree.skip(file, messageOf(error), "unreadable-settings");
    return [];
  }
}

export function parseDocuments(name: string, text: string, locate: Locator): SettingsDocument[] {
  const documents = name.endsWith(".properties")
    ? parseProperties(text, locate)
    : parseYaml(text.replace(BUILD_PLACEHOLDER, "null"), locate).map((document) => flatten(document, ""));
  return documents.flatMap(splitByProfile).toReversed();
}

export function flatten(value: Value, name: string): SettingValue[] {
  if (value.isMap) return value.entries.flatMap(([key, entry]) => flatten(entry, name ? `${name}.${key}` : key));
  if (!value.isList) return value.text === null ? [] : [carried(name, value.text, value.citation)];
  const items = value.items.flatMap((item, position) => flatten(item, `${name}[${position}]`));
  const [first] = value.items;
  return first && value.texts.length > 0 ? [carried(name, value.texts.join(","), first.citation), ...items] : items;
}

function parseProperties(text: string, locate: Locator): SettingValue[][] {
  const documents: SettingValue[][] = [[]];
  const lines = text.split("\n");
  for (let index = 0; index < lines.length; index++) {
    const citation = locate(index + 1);
    let line = lines[index] ?? "";
    if (/^[#!]---\s*$/.test(line)) documents.push([]);
    if (/^\s*[#!]/.test(line)) continue;
    while (line.endsWith("\\") && index + 1 < lines.length) line = line.slice(0, -1) + lines[++index]?.trim();
    const [name, value] =
      PROPERTY.exec(line)
        ?.slice(1)
        .map((part) => part.replace(/\\(.)/g, "$1").trim()) ?? [];
    if (name) documents.at(-1)?.unshift(carried(name, value ?? "", citation));
  }
  return documents;
}

/** Spring names a document's profile in a setting, and Quarkus in each key: `%prod.quarkus.http.port`. */
function splitByProfile(settings: SettingValue[]): SettingsDocument[] {
  const stated = settings.find(({ name }) => PROFILE_KEY.test(name))?.value ?? null;
  const groups = [...groupBy(settings, ({ name }) => /^%([\w,-]+)\./.exec(name)?.[1] ?? stated)];
  return groups
    .sort(([left], [right]) => Number(left !== null) - Number(right !== null))
    .map(([profiles, own]) => ({
      profiles,
      settings: own.map((entry) => ({ ...entry, name: entry.name.replace(/^%[\w,-]+\./, "") })),
    }));
}
