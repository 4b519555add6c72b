import { BUDGETS } from "../../budgets";
import type { Annotation, Slot } from "../../ir/nodes";
import type { Framework } from "../../evaluate/framework";
import { citationOf } from "../common/classes";
import { importsModule } from "../common/service";
import { settingsInFiles } from "../common/setting-files";
import {
  ABSENT,
  UNKNOWN,
  argumentAt,
  constant,
  stringOf,
  union,
  type TypeValue,
  type Value,
} from "../../evaluate/values";

const LOADERS = /^(?:envy|config|figment)\b/;
const LOADS = /^(?:from_env|try_deserialize|extract)$/;
const SETTINGS_TYPE = /(?:Config|Configuration|Settings?|Env|Environment|Options)$/;
const FILES = ["prod(?:uction)?", "base|default|config|settings"].map(
  (name) => new RegExp(`^(?:(?:config|configuration|settings)/)?(?:${name})\\.(?:ya?ml|json)$`),
);

function argumentOf(
  annotations: readonly Annotation[] | undefined,
  key: RegExp,
): string | number | boolean | undefined {
  const given = annotations?.flatMap((annotation) => annotation.arguments).find(({ name }) => key.test(name ?? ""));
  return given?.value.kind === "literal" ? (given.value.value ?? undefined) : undefined;
}

/** Structs that are filled from settings: by clap, envconfig, envy, config or figment. */
export const configuration: Framework = (analysis) => {
  let prefix = "";
  const loadsStructs = (): boolean => importsModule(analysis, LOADERS);
  const derives = (type: TypeValue, trait: RegExp): boolean => argumentOf(type.definition.annotations, trait) === true;

  /** The fields that lead to a nested struct: `database.` for the type of `Settings.database`. */
  const sectionOf = (type: TypeValue, depth = 0): string | undefined => {
    if (depth > BUDGETS.nestedSettings.limit) {
      analysis.gaps.spend("nestedSettings", citationOf(type));
      return undefined;
    }
    for (const holder of analysis.types.all().filter((other) => other !== type)) {
      const [field, ...others] = holder.definition.fields.filter(
        (slot) => slot.type?.name.split(".").at(-1) === type.definition.name,
      );
      const outer = field && derives(holder, /Deserialize$/) ? sectionOf(holder, depth + 1) : undefined;
      // One type under several keys has no one name.
      if (outer !== undefined) return others.length > 0 ? undefined : `${outer}${field?.name}.`;
    }
    return SETTINGS_TYPE.test(type.definition.name) ? "" : undefined;
  };
  const namesOf = (slot: Slot, owner: TypeValue): string[] => {
    const stated = argumentOf(slot.annotations, /^(?:env|from)$/);
    if (typeof stated === "string") return [stated];
    if (stated || derives(owner, /Envconfig$/)) return [slot.name.toUpperCase()];
    const section = derives(owner, /Deserialize$/) && loadsStructs() ? sectionOf(owner) : undefined;
    return section === undefined ? [] : [`${prefix}${section}${slot.name}`, `${section}${slot.name}`];
  };
  const defaultOf = (slot: Slot, owner: TypeValue): Value => {
    const stated = argumentOf(slot.annotations, /^default(?:_value(?:_t)?)?$/);
    if (stated === undefined || stated === true) return ABSENT;
    if (!slot.annotations?.some(({ name }) => name === "serde")) return constant(stated);
    const maker = analysis.evaluate({ kind: "name", name: String(stated) }, owner.scope);
    return maker.kind === "closure" ? analysis.functions.resultOf(maker) : ABSENT;
  };

  return {
    settings: () => (loadsStructs() ? settingsInFiles(analysis, FILES) : []),
    call({ callee, receiver, name, arguments: given, expression, scope }) {
      if (receiver?.kind === "type" && /^(?:(?:try_)?parse|from_args|init_from_env|default)$/.test(name))
        return analysis.types.instanceOf(receiver);
      if (callee.kind !== "handle" || !LOADERS.test(callee.path)) return undefined;
      if (/^(?:prefixed|with_prefix)$/.test(name))
        prefix = `${stringOf(argumentAt(given, 0))?.replace(/_$/, "") ?? ""}_`;
      if (!LOADS.test(name)) return undefined;
      const [type] = expression.typeArguments ?? [];
      return type ? analysis.types.valueOf(type, scope) : UNKNOWN;
    },
    inject(slot, scope, owner) {
      if (!owner?.definition.fields.includes(slot)) return undefined;
      if (slot.type && analysis.types.resolve(slot.type, scope).kind === "type") return undefined;
      const names = namesOf(slot, owner);
      const name = names.find((candidate) => analysis.settings.find(candidate).length > 0) ?? names[0];
      if (!name) return undefined;
      return union([
        { kind: "setting", name, citation: { file: owner.file.path, line: slot.line } },
        defaultOf(slot, owner),
      ]);
    },
  };
};
