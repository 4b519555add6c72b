import type { Framework } from "../../evaluate/framework";
import { ALL_SETTINGS, settingNamed } from "../../evaluate/library-functions";
import { cite, type Invocation } from "../../evaluate/machine";
import { select } from "../../evaluate/select";
import { union, type Value } from "../../evaluate/values";

const CONVERTS = /^(?:required|as(?:String|UrlString|Int|IntPositive|PortNumber))$/;

/** `process.env`, and the libraries that check it against a schema or wrap it. */
export const environment: Framework = (analysis) => {
  /** The settings, with the defaults that a schema's entries give. */
  const withDefaults = (schemas: readonly (Value | undefined)[], { citation }: Invocation): Value => {
    const settings = analysis.newObject(null);
    settings.base = ALL_SETTINGS;
    for (const schema of schemas) {
      for (const [name, rule] of schema?.kind === "object" ? schema.fields : []) {
        const fallback = rule.kind === "handle" ? select(rule, ["default|prefault(0)", ".default"]) : undefined;
        if (fallback) settings.fields.set(name, union([{ kind: "setting", name, citation }, fallback.value]));
      }
    }
    return settings;
  };
  const createEnv = (invocation: Invocation): Value => {
    const options = invocation.arguments[0]?.value;
    return withDefaults(options?.kind === "object" ? [...options.fields.values()] : [], invocation);
  };
  const isSettings = (value: Value | undefined): boolean =>
    value?.kind === "settings" || (value?.kind === "object" && value.base?.kind === "settings");
  return {
    values: { "process.env": ALL_SETTINGS, "import.meta.env": ALL_SETTINGS, "Bun.env": ALL_SETTINGS },
    functions: {
      "@t3-oss/env-core.createEnv": createEnv,
      "@t3-oss/env-nextjs.createEnv": createEnv,
      "envalid.cleanEnv": (invocation) => withDefaults([invocation.arguments[1]?.value], invocation),
      "class-transformer.plainToInstance": ({ arguments: [, plain] }) =>
        isSettings(plain?.value) ? plain?.value : undefined,
      "Deno.env.get": settingNamed,
      "nconf.get": settingNamed,
      "env-var.get": settingNamed,
    },
    // `@Env("STOCK_URL") url = "http://localhost"`, whoever wrote the decorator.
    inject({ annotations, value, line }, scope) {
      const name = annotations?.find((each) => /^Env(?:Var)?$/.test(each.name))?.arguments[0]?.value;
      if (name?.kind !== "literal") return undefined;
      const setting: Value = { kind: "setting", name: String(name.value), citation: cite(scope, line) };
      return value ? union([setting, analysis.evaluate(value, scope)]) : setting;
    },
    call(invocation) {
      const { name, receiver } = invocation;
      if (receiver?.kind === "setting" && name === "default")
        return union([receiver, invocation.arguments[0]?.value ?? receiver]);
      if (receiver && (receiver.kind === "setting" || receiver.kind === "union") && CONVERTS.test(name))
        return receiver;
      if (!/^(?:parse|safeParse|validate)$/.test(name) || !isSettings(invocation.arguments[0]?.value)) return undefined;
      const settings = withDefaults(
        [receiver?.kind === "handle" ? select(receiver, ["object|keys(0)"])?.value : undefined],
        invocation,
      );
      if (name === "parse") return settings;
      const outcome = analysis.newObject(null);
      outcome.fields.set("data", settings).set("value", settings);
      return outcome;
    },
  };
};
