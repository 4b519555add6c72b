import type { Value as Document } from "../../documents/value";
import type { Analysis } from "../../evaluate/analysis";
import { enabledBy } from "../../evaluate/framework";
import { firstArgument } from "../../evaluate/library-functions";
import { UNKNOWN, constant, stringOf, type Value } from "../../evaluate/values";
import { configFile, environmentSection } from "./database-files";

/** Nested hashes of what some documents say, the first one's word strongest. */
function treeOf(documents: readonly (Document | undefined)[], analysis: Analysis): Value {
  const given = documents.flatMap((document) => (document?.exists ? document : []));
  const [first] = given;
  if (first?.isMap) {
    const tree = analysis.newObject(null);
    tree.open = true;
    for (const key of new Set(given.flatMap(({ entries }) => entries.map(([name]) => name)))) {
      const below = given.map((document) => document.get(key));
      tree.fields.set(key, treeOf(below, analysis));
    }
    return tree;
  }
  if (!first?.text) return UNKNOWN;
  const number = Number(first.text);
  return Number.isNaN(number) ? analysis.settings.expand(first.text, first.citation) : constant(number);
}

/** The `Settings` of the config gem. */
export const configGem = enabledBy(["config"], (analysis) => {
  const files = ["settings/production.yml", "settings.yml"].map((name) => configFile(name, analysis));
  return { values: files.some(Boolean) ? { Settings: treeOf(files, analysis) } : undefined };
});

/** Rails' `config_for`, which reads an environment's section of a file. */
export const configFor = enabledBy(["rails", "railties"], (analysis) => ({
  call(invocation) {
    const name = invocation.name === "config_for" && stringOf(firstArgument(invocation));
    if (!name) return undefined;
    const file = `${name}.yml`;
    return treeOf([environmentSection(file, analysis), configFile(file, analysis)?.get("shared")], analysis);
  },
}));
