import { BUDGETS } from "../../budgets";
import { type Analysis, analysisOf } from "../../evaluate/analysis";
import type { Slot, TypeName } from "../../ir/nodes";
import { closuresIn } from "../../evaluate/callbacks";
import type { Framework } from "../../evaluate/framework";
import type { Invocation, Scope } from "../../evaluate/machine";
import { UNKNOWN, optionsOf, union, type TypeValue, type Value } from "../../evaluate/values";
import { citationOf } from "../common/classes";
import { perService } from "../common/service";
import { chained, freshCall, objectWith, ownTypeArgument, textArgument } from "./helpers";

const WRAPPER = /^IOptions(?:Snapshot|Monitor)?$/;

/** The calls that configure each options class, and the instance that they gave. */
const registry = perService(() => ({ steps: new Map<TypeValue, Invocation[]>(), made: new Map<TypeValue, Value>() }));

/** A switch that the service's settings state, as a decision that rules one arm of a branch out. */
export function asFlag(value: Value, { settings }: Analysis): Value {
  const [setting] = optionsOf(value);
  const text = setting?.kind === "setting" ? settings.text(setting.name)?.toLowerCase() : undefined;
  return text === "true" || text === "false" ? { kind: "decision", holds: text === "true" } : value;
}

export function boundInstance(type: TypeValue, prefix: string, analysis: Analysis): Value {
  const instance = analysis.types.allocate(type);
  bindInto(instance, prefix, analysis);
  return instance;
}

/** The binder leaves private fields alone, which may lead back to the object that holds this one. */
function isBindable(field: Slot): boolean {
  return !field.static && !field.name.startsWith("_");
}

/** A second section that is bound to one object changes only what it gives. */
function boundBefore(stored: Value | undefined): Value | undefined {
  return stored && optionsOf(stored).some(({ kind }) => kind === "setting") ? stored : undefined;
}

/** Makes each property the setting of its name, or its initial value where nothing gives that setting. */
export function bindInto(target: Value, prefix: string, analysis: Analysis, depth = 0): void {
  for (const object of optionsOf(target)) {
    if (object.kind !== "object" || !object.type) continue;
    for (const { definition, scope, file } of analysis.types.lineage(object.type)) {
      for (const { name, type, value, line } of definition.fields.filter(isBindable)) {
        const nested = type && analysis.types.resolve(type, scope);
        if (nested?.kind === "type") {
          if (depth < BUDGETS.nestedSettings.limit) {
            // The binder fills what the constructor has made, which may be of a class behind an interface.
            const made = object.fields.get(name);
            const instance = made?.kind === "object" ? made : analysis.types.allocate(nested);
            bindInto(instance, `${prefix}${name}:`, analysis, depth + 1);
            object.fields.set(name, instance);
          } else analysis.gaps.spend("nestedSettings", citationOf(nested));
        } else if (type?.name.includes("Dictionary"))
          object.fields.set(name, { kind: "settings", prefix: `${prefix}${name}:` });
        else {
          const setting: Value = { kind: "setting", name: prefix + name, citation: { file: file.path, line } };
          const bound = union([
            setting,
            boundBefore(object.fields.get(name)) ?? (value ? analysis.evaluate(value, scope) : UNKNOWN),
          ]);
          object.fields.set(name, type?.name === "bool" ? asFlag(bound, analysis) : bound);
        }
      }
      // A property that works out a default gives what it was set to.
      for (const { name, role, line } of definition.methods) {
        if (role === "getter" && analysis.settings.text(prefix + name))
          object.fields.set(name, { kind: "setting", name: prefix + name, citation: { file: file.path, line } });
      }
    }
  }
}

/** The value of `IOptions<T>` or one of its kin. */
export function injectedOptions(wrapper: TypeName, scope: Scope): Value | undefined {
  const analysis = analysisOf(scope);
  const type =
    WRAPPER.test(wrapper.name) && wrapper.arguments?.[0] && analysis.types.resolve(wrapper.arguments[0], scope);
  if (!type || type.kind !== "type") return undefined;
  const { made } = registry(analysis);
  const value = made.get(type) ?? configuredInstance(type, analysis);
  return objectWith(analysis, { Value: value, CurrentValue: value, Get: { kind: "native", run: () => value } });
}

function configuredInstance(type: TypeValue, analysis: Analysis): Value {
  const { steps, made } = registry(analysis);
  const instance = analysis.types.allocate(type);
  made.set(type, instance);
  for (const step of steps.get(type) ?? []) {
    const section = step.arguments.map(({ value }) => value).find((value) => value.kind === "settings");
    if (step.name === "BindConfiguration")
      bindInto(instance, `${textArgument(step) ?? ""}:`.replace(/^:/, ""), analysis);
    else if (section) bindInto(instance, section.prefix, analysis);
    else for (const closure of closuresIn(step.arguments, 0)) analysis.functions.enter(closure, [{ value: instance }]);
  }
  // What binds it was not seen, so its initial values may not be the ones in force.
  if (!steps.has(type)) for (const { name } of type.definition.fields) instance.fields.set(name, UNKNOWN);
  return instance;
}

/** `Configure<T>(section)` and `AddOptions<T>().Bind(section)`. */
export const options: Framework = (analysis) => {
  const builders = new Map<Value | null, TypeValue>();
  const { steps, made } = registry(analysis);
  return {
    call(invocation) {
      const { name, receiver } = invocation;
      const built = builders.get(receiver);
      const type =
        built ?? (/^(?:Configure|PostConfigure|AddOptions\w*)$/.test(name) && ownTypeArgument(invocation, 0));
      if (!type) return undefined;
      if (/Configure|Bind/.test(name)) steps.set(type, [...(steps.get(type) ?? []), invocation]);
      made.delete(type);
      if (!name.startsWith("AddOptions")) return chained(invocation);
      const builder = freshCall("OptionsBuilder", invocation);
      builders.set(builder, type);
      return builder;
    },
  };
};
