import type { Citation } from "@/lib/model/citation";
import { BUDGETS } from "../../../budgets";
import { plain } from "../../../deployments/catalog/names";
import { analysisOf, type Analysis } from "../../../evaluate/analysis";
import type { Slot, TypeName } from "../../../ir/nodes";
import type { Framework } from "../../../evaluate/framework";
import { UNKNOWN, union, type ObjectValue, type TypeValue, type Value } from "../../../evaluate/values";
import { applicationOf } from "../application";
import { Note, methodNote, notesOn, scopeInside, typeNote } from "../annotations";

const ADDRESS_KEY = /(?:url|uri|host|hostname|servers|address|endpoint|zone|brokers)$/i;
const HAS_OWN_DEFAULT = /^(?:spring\.(?:datasource|r2dbc|cloud\.config|boot|security|zipkin)|management)\./;

function boundValue(
  name: string,
  written: TypeName | undefined,
  owner: TypeValue,
  citation: Citation,
  depth: number,
): Value {
  const analysis = analysisOf(owner.scope);
  if (written?.name === "Map") {
    const map = analysis.newObject(null);
    const keys = analysis.settings.all().filter((entry) => plain(entry.name).startsWith(plain(name)));
    for (const key of keys.flatMap((entry) => entry.name.split(".")[name.split(".").length] ?? [])) {
      map.fields.set(key, boundValue(`${name}.${key}`, written.arguments?.[1], owner, citation, depth + 1));
    }
    return map;
  }
  const type = written && analysis.types.resolve(written, owner.scope);
  if (type?.kind !== "type") return { kind: "setting", name, citation };
  if (depth < BUDGETS.nestedSettings.limit) return bind(analysis.newObject(type), name, depth + 1);
  analysis.gaps.spend("nestedSettings", citation);
  return UNKNOWN;
}

/** Fills an object's fields from the settings under a prefix. A field's initial value is its default. */
export function bind(object: ObjectValue, prefix: string, depth = 0): ObjectValue {
  const { type } = object;
  for (const owner of type ? analysisOf(type.scope).types.lineage(type) : []) {
    for (const field of owner.definition.fields.filter((slot) => !slot.static)) {
      const citation = { file: owner.file.path, line: field.line };
      const value = boundValue(prefix ? `${prefix}.${field.name}` : field.name, field.type, owner, citation, depth);
      const initial = field.value
        ? analysisOf(owner.scope).evaluate(field.value, scopeInside(owner))
        : notesOn(field, "DefaultValue", owner)[0]?.values("value")[0];
      object.fields.set(field.name, orDefault(value, initial, analysisOf(owner.scope)));
    }
  }
  return object;
}

function orDefault(value: Value, initial: Value | undefined, analysis: Analysis): Value {
  if (value.kind !== "setting" || !initial || analysis.settings.find(value.name).length > 0) return value;
  return initial.kind === "constant" && typeof initial.value === "string" && initial.value !== ""
    ? union([value, initial])
    : initial;
}

function injectedSetting(note: Note, slot: Slot, analysis: Analysis): Value {
  if (note.name === "Value") return note.values("value")[0] ?? UNKNOWN;
  const setting: Value = { kind: "setting", name: note.text("name", "value") ?? slot.name, citation: note.citation };
  return orDefault(setting, note.values("defaultValue")[0], analysis);
}

/** The service's settings, and the annotations that bind them to its code. */
export const properties: Framework = (analysis) => ({
  settings() {
    const { launched, configuration } = applicationOf(analysis);
    // A profile that nothing is seen to turn on may still be the only place that gives an address.
    const addresses = configuration.inactive.filter(
      ({ name }) => ADDRESS_KEY.test(name) && !HAS_OWN_DEFAULT.test(name) && !name.includes("["),
    );
    return [...launched, ...configuration.active, ...addresses];
  },
  inject(slot, scope, owner) {
    const annotation = slot.annotations?.find(({ name }) => /(?:^|\.)(?:Value|ConfigProperty|Property)$/.test(name));
    return annotation && injectedSetting(new Note(annotation, owner ? scopeInside(owner) : scope), slot, analysis);
  },
  /** Each method of a `@ConfigMapping` interface is the setting of its name. */
  callAbstract(method, { citation }) {
    const note = method.owner && typeNote(method.owner, "ConfigMapping");
    if (!note) return undefined;
    const name = `${note.text("prefix") ?? ""}.${methodNote(method, "WithName")?.text("value") ?? method.function.definition.name}`;
    return orDefault(
      { kind: "setting", name, citation },
      methodNote(method, "WithDefault")?.values("value")[0],
      analysis,
    );
  },
  constructed(object) {
    const note = object.type && typeNote(object.type, "ConfigurationProperties");
    if (note) bind(object, note.text("prefix", "value") ?? "");
  },
});
