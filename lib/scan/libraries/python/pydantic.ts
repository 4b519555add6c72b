import type { Slot } from "../../ir/nodes";
import { enabledBy } from "../../evaluate/framework";
import { firstArgument } from "../../evaluate/library-functions";
import type { Invocation } from "../../evaluate/machine";
import {
  ABSENT,
  UNKNOWN,
  argumentAt,
  concatenate,
  constant,
  isAbsent,
  isEmpty,
  stringOf,
  union,
} from "../../evaluate/values";
import type { ObjectValue, TypeValue, Value } from "../../evaluate/values";
import { pathOf } from "../common/values";
import { forward, keyword } from "./values";

const BUILDS_URL = /^pydantic\w*\.(?:\w+\.)?\w*(?:Dsn|Url)\.build$|^sqlalchemy\.(?:\w+\.)*URL(?:\.create)?$/;
const HOLDS_TEXT = /^pydantic\w*\.(?:\w+\.)?(?:\w*(?:Dsn|Url)|SecretStr)$|^sqlalchemy\.(?:\w+\.)*make_url$/;

/** A keyword of the call that gives a field its value, as in `Field(alias="X")`. */
function optionOf({ value }: Slot, ...names: string[]): string | undefined {
  const options = value?.kind === "call" ? value.arguments : value?.kind === "object" ? value.entries : [];
  const written = options.find(({ name }) => name && names.includes(name))?.value;
  const first = written?.kind === "call" ? written.arguments[0]?.value : written;
  return first?.kind === "literal" ? String(first.value) : undefined;
}

function prefixOf(lineage: readonly TypeValue[]): string {
  const prefixes = lineage
    .flatMap(({ definition }) => definition.fields)
    .map((field) => {
      if (field.name === "model_config") return optionOf(field, "env_prefix");
      return field.name === "Config.env_prefix" && field.value?.kind === "literal"
        ? String(field.value.value)
        : undefined;
    });
  return prefixes.find((prefix) => prefix !== undefined) ?? "";
}

function builtUrl({ arguments: given }: Invocation): Value {
  const port = keyword(given, "port");
  const host = keyword(given, "host");
  return concatenate([
    union([argumentAt(given, 0, "scheme"), keyword(given, "drivername")]),
    constant("://"),
    isAbsent(host) ? UNKNOWN : host,
    ...(isAbsent(port) ? [] : [constant(":"), port]),
    constant("/"),
    keyword(given, "path", "database"),
  ]);
}

/** Settings classes, whose fields are environment variables, and the URLs that they compute. */
export const pydantic = enabledBy(["pydantic", "pydantic_settings"], (analysis) => {
  const defaultOf = (invocation: Invocation): Value => {
    const factory = keyword(invocation.arguments, "default_factory");
    return isAbsent(factory)
      ? argumentAt(invocation.arguments, 0, "default")
      : forward(factory, [], invocation, "callback");
  };

  const bind = (object: ObjectValue, field: Slot, owner: TypeValue, prefix: string): void => {
    const initial = field.value ? analysis.evaluate(field.value, owner.scope) : ABSENT;
    const declared = field.type && analysis.types.resolve(field.type, owner.scope);
    if (declared?.kind === "type" && declared.definition.fields.some(({ type }) => type)) {
      const section = initial.kind === "object" ? initial : analysis.types.construct(declared, null);
      if (!isSettings(declared)) bindAll(section, declared, `${prefix}${field.name}__`);
      object.fields.set(field.name, section);
      return;
    }
    const name = optionOf(field, "validation_alias", "env", "alias") ?? prefix + field.name;
    object.fields.set(
      field.name,
      union([{ kind: "setting", name, citation: { file: owner.file.path, line: field.line } }, initial]),
    );
  };
  const binding = new Set<TypeValue>();
  const bindAll = (object: ObjectValue, type: TypeValue, prefix: string): void => {
    if (binding.has(type)) return;
    binding.add(type);
    for (const owner of analysis.types.lineage(type).toReversed()) {
      for (const field of owner.definition.fields)
        if (!/\.|^model_config$/.test(field.name)) bind(object, field, owner, prefix);
    }
    binding.delete(type);
  };
  const isSettings = (type: TypeValue): boolean =>
    analysis.types
      .lineage(type)
      .some(({ definition }) => definition.bases.some(({ name }) => name.endsWith("BaseSettings")));

  /** A validator may assemble a field from the others when its own variable is not set. */
  const assemble = (object: ObjectValue, type: TypeValue): void => {
    const others = analysis.newObject(null);
    others.fields = new Map<string, Value>([...object.fields, ["data", others]]);
    for (const method of analysis.types.methodsOf(type, type)) {
      const validator = method.function.definition.annotations?.find(({ name }) => /^(?:field_)?validator$/.test(name));
      const name =
        validator && stringOf(argumentAt(analysis.annotation(validator, type.scope).call?.arguments ?? [], 0));
      const given = name ? object.fields.get(name) : undefined;
      const setting = given?.kind === "union" ? given.options[0] : given;
      if (!name || !given || setting?.kind !== "setting" || analysis.settings.find(setting.name).length > 0) continue;
      const assembled = analysis.functions.resultOf(method, [{ value: setting }, { value: others }]);
      if (!isEmpty(assembled)) object.fields.set(name, union([given, assembled]));
    }
  };

  return {
    functions: { "pydantic.Field": defaultOf, "dataclasses.field": defaultOf },
    call(invocation) {
      const path = pathOf(invocation);
      if (BUILDS_URL.test(path)) return builtUrl(invocation);
      return HOLDS_TEXT.test(path) ? firstArgument(invocation) : undefined;
    },
    constructed(object) {
      if (!object.type || !isSettings(object.type)) return;
      bindAll(object, object.type, prefixOf(analysis.types.lineage(object.type)));
      assemble(object, object.type);
    },
  };
});
