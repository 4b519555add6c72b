import { BUDGETS } from "../../budgets";
import { type Analysis, analysisOf } from "../../evaluate/analysis";
import type { Slot } from "../../ir/nodes";
import { durationOf } from "../../evaluate/durations";
import { UNKNOWN, constant, optionsOf, union, type TypeValue, type Value } from "../../evaluate/values";
import { citationOf } from "../common/classes";

/** Defaults that code gives to settings by name. */
export type Defaults = ReadonlyMap<string, Value>;

function tagOf({ annotations }: Slot, pattern: RegExp): string | undefined {
  const value = annotations?.find(({ name }) => pattern.test(name))?.arguments[0]?.value;
  return value?.kind === "literal" ? String(value.value) : undefined;
}

export function keyIn(slot: Slot, pattern: RegExp): string | undefined {
  return tagOf(slot, pattern)?.split(",")[0] || undefined;
}

/** A field's value: the first of these settings that is given anywhere, or else its default. */
export function fieldSetting(names: readonly string[], slot: Slot, owner: TypeValue, defaults: Defaults): Value {
  const analysis = analysisOf(owner.scope);
  const name = names.find((candidate) => analysis.settings.find(candidate).length > 0) ?? names[0] ?? slot.name;
  const fallback = tagOf(slot, /default$/i);
  const setting: Value = { kind: "setting", name, citation: { file: owner.file.path, line: slot.line } };
  const value = union([setting, fallback === undefined ? (defaults.get(name) ?? UNKNOWN) : constant(fallback)]);
  return slot.type?.name === "time.Duration" ? durationOf(value, "ms", analysis) : value;
}

/** Fills a struct or a map as a configuration library does, each field from the setting that its path names. */
export function bindSettings(target: Value, prefix: string, defaults: Defaults, analysis: Analysis, depth = 0): void {
  for (const object of optionsOf(target)) {
    if (object.kind === "pointer") object.write({ kind: "settings", prefix });
    if (object.kind !== "object") continue;
    const { type: owner, fields } = object;
    if (!owner) object.base = { kind: "settings", prefix };
    if (!owner) continue;
    if (depth > BUDGETS.nestedSettings.limit) {
      analysisOf(owner.scope).gaps.spend("nestedSettings", citationOf(owner));
      continue;
    }
    for (const slot of owner.definition.fields) {
      const key = keyIn(slot, /^(?:envconfig|mapstructure|koanf|yaml|json)$/);
      const type = slot.type ? analysis.types.resolve(slot.type, owner.scope) : UNKNOWN;
      const earlier = fields.get(slot.name);
      if (type.kind === "type" && type.definition.fields.length > 0) {
        const inner = earlier?.kind === "object" ? earlier : analysis.types.allocate(type);
        const isSquashed = tagOf(slot, /./)?.match(/,(?:squash|inline)/);
        fields.set(slot.name, inner);
        bindSettings(inner, isSquashed ? prefix : `${prefix}${key ?? slot.name}.`, defaults, analysis, depth + 1);
      } else if (type.kind === "unknown" || slot.type?.name === "time.Duration") {
        const variable = keyIn(slot, /^env(?:config)?$/);
        const path = prefix + (key ?? slot.name);
        const names = tagOf(slot, /^env$/) ? [variable ?? path, path] : [path, variable ?? path];
        fields.set(slot.name, union([fieldSetting(names, slot, owner, defaults), earlier ?? UNKNOWN]));
      }
    }
  }
}
