import type { Analysis } from "../../evaluate/analysis";
import { enabledBy } from "../../evaluate/framework";
import { ALL_SETTINGS, firstArgument, settingNamed } from "../../evaluate/library-functions";
import { importsModule } from "../common/service";
import { settingsInFiles } from "../common/setting-files";
import type { Invocation } from "../../evaluate/machine";
import type { SettingValue } from "../../deployments/topology";
import { mapOptions, stringOf, union, type ObjectValue, type Value } from "../../evaluate/values";
import { fieldOf } from "../common/values";

const FILES = [/^config\/production\.(?:json|ya?ml)$/, /^config\/default\.(?:json|ya?ml)$/];
const VARIABLES_FILE = [/^config\/custom-environment-variables\.(?:json|ya?ml)$/];

/** What a dotted key leads to in nested objects. */
export function valueAt(root: Value, key: string): Value {
  return key.split(".").reduce((value, part) => mapOptions(value, (option) => fieldOf(option, part)), root);
}

function withGet(tree: ObjectValue): ObjectValue {
  const get = (invocation: Invocation): Value => {
    const found = valueAt(tree, stringOf(firstArgument(invocation)) ?? "");
    return found.kind === "unknown" ? settingNamed(invocation) : found;
  };
  tree.fields.set("get", { kind: "native", run: get });
  return tree;
}

function treeOf(settings: readonly SettingValue[], analysis: Analysis): ObjectValue {
  const root = analysis.newObject(null);
  root.base = ALL_SETTINGS;
  for (const { name, citation } of settings) {
    const parts = name.split(".");
    let group = root;
    for (const part of parts.slice(0, -1)) {
      const known = group.fields.get(part);
      const inner = known?.kind === "object" ? known : analysis.newObject(null);
      group.fields.set(part, inner);
      group = inner;
    }
    group.fields.set(parts.at(-1) ?? "", { kind: "setting", name, citation });
  }
  return withGet(root);
}

/** Libraries that hold settings as a tree: node-config and convict. */
export const configTrees = enabledBy(["config", "convict"], (analysis) => {
  let carried: SettingValue[] | undefined;
  let tree: Value | undefined;

  const settings = (): SettingValue[] => {
    if (!importsModule(analysis, /^config$/)) return [];
    const variables = settingsInFiles(analysis, VARIABLES_FILE).flatMap(({ name, value }) =>
      analysis.topology
        .settingsOf(analysis.service)
        .flatMap((given) => (given.name === value ? [{ ...given, name }] : [])),
    );
    return [...variables, ...settingsInFiles(analysis, FILES)];
  };

  const fromSchema = (schema: Value, { citation }: Pick<Invocation, "citation">, above: Value[] = []): Value => {
    if (schema.kind !== "object" || above.includes(schema)) return schema;
    const fallback = schema.fields.get("default");
    const name = stringOf(schema.fields.get("env"));
    if (fallback) return name ? union([{ kind: "setting", name, citation }, fallback]) : fallback;
    const group = analysis.newObject(null);
    for (const [key, entry] of schema.fields)
      group.fields.set(key, fromSchema(entry, { citation }, [...above, schema]));
    return above.length === 0 ? withGet(group) : group;
  };

  const read = (): Value => (tree ??= treeOf((carried ??= settings()), analysis));
  return {
    settings: () => (carried ??= settings()),
    values: { config: { kind: "pointer", read, write: () => {} } },
    functions: { convict: (invocation) => fromSchema(firstArgument(invocation), invocation) },
  };
});
