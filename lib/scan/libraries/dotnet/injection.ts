import type { Analysis } from "../../evaluate/analysis";
import type { Slot, TypeName } from "../../ir/nodes";
import type { Framework } from "../../evaluate/framework";
import { annotationText } from "../common/annotated";
import type { Invocation, Scope } from "../../evaluate/machine";
import { UNKNOWN, optionsOf, typeOf, type Value } from "../../evaluate/values";
import { containerOf } from "./container";
import {
  attributeNamed,
  boundType,
  chained,
  instanceOf,
  objectWith,
  ownTypeArgument,
  textArgument,
  typeArguments,
  unaliased,
} from "./helpers";
import { injectedOptions } from "./options";

const REGISTERS = /^(?:(?:Try)?Add(Keyed)?(?:Singleton|Scoped|Transient)|Decorate)$/;
const RESOLVES = /^(?:Get(?:Required)?(Keyed)?Service(s)?|Resolve|GetGrain)$/;

/** Microsoft's container: what is registered, and what constructors, handlers and service providers get from it. */
export const injection: Framework = (analysis) => {
  const container = containerOf(analysis);
  const untypedFactories: Invocation[] = [];
  /** Only its result says what such a factory registers, so they are run when something is first asked for. */
  const runUntypedFactories = (): void => {
    for (let next = untypedFactories.pop(); next; next = untypedFactories.pop()) {
      const value = implementationOf(next, analysis);
      for (const type of typesOf(value)) container.register(type, () => value);
    }
  };
  const resolve = (written: TypeName, scope: Scope, key?: string): Value | undefined => {
    const type = unaliased(written, scope);
    const [inner] = type.arguments ?? [];
    const wrapped = inner && /^(?:IEnumerable|Lazy)$/.test(type.name) && container.resolve(inner);
    if (wrapped)
      return type.name === "Lazy" ? objectWith(analysis, { Value: wrapped }) : { kind: "list", items: [wrapped] };
    const known = injectedOptions(type, scope) ?? container.resolve(type, key);
    if (known || untypedFactories.length === 0) return known;
    runUntypedFactories();
    return container.resolve(type, key);
  };

  const register = (invocation: Invocation, key: string | undefined): Value => {
    const last = invocation.arguments.at(-1)?.value;
    const [type] = [...typeArguments(invocation), ...typesOf(invocation.arguments[key ? -1 : 0]?.value ?? UNKNOWN)];
    const implementation = ownTypeArgument(invocation, -1);
    if (implementation && analysis.ruledOutBy) implementation.ruledOutBy = analysis.ruledOutBy;
    if (type) container.register(type, () => implementationOf(invocation, analysis), key);
    else if (last?.kind === "closure") untypedFactories.push(invocation);
    return chained(invocation);
  };
  const provide = (invocation: Invocation, type: TypeName, key: string | undefined): Value => {
    const { scope, citation, expression } = invocation;
    const written = expression.typeArguments?.[0] ?? type;
    return resolve(type, scope, key) ?? analysis.inject({ name: "", type: written, line: citation.line }, scope, null);
  };

  return {
    call(invocation) {
      const [registers, keyed] = REGISTERS.exec(invocation.name) ?? [];
      if (registers) return register(invocation, keyed && (textArgument(invocation) ?? "unnamed"));
      const [resolves, byKey, several] = RESOLVES.exec(invocation.name) ?? [];
      const [type] = resolves ? typeArguments(invocation) : [];
      if (!type) return undefined;
      const value = provide(invocation, type, byKey && (textArgument(invocation) ?? "*"));
      return several ? { kind: "list", items: [value] } : value;
    },
    inject(slot, scope, owner) {
      if (!slot.type || /^[a-z]/.test(slot.type.name)) return undefined;
      const bound = boundType(slot.type, scope);
      if (bound) return container.resolve({ name: bound.definition.name }) ?? analysis.types.instanceOf(bound);
      const value = resolve(slot.type, owner?.scope ?? scope, keyOf(slot, scope));
      return value?.kind === "unknown" ? undefined : value;
    },
    discover: runUntypedFactories,
  };
};

function keyOf({ annotations }: Slot, scope: Scope): string | undefined {
  const keyed = attributeNamed(annotations, /^FromKeyedServices$/);
  return keyed && (annotationText(keyed, ["(0)"], scope) ?? "*");
}

function implementationOf(invocation: Invocation, analysis: Analysis): Value {
  const given = invocation.arguments.at(-1)?.value ?? UNKNOWN;
  if (given.kind === "closure") return analysis.functions.resultOf(given);
  const isKey = invocation.name.includes("Keyed") && invocation.arguments.length === 1;
  if (!isKey && given.kind !== "type" && given.kind !== "unknown") return given;
  const type = ownTypeArgument(invocation, -1) ?? (given.kind === "type" && !isKey ? given : undefined);
  return type && !type.definition.interface ? instanceOf(type, analysis) : UNKNOWN;
}

/** The type that an instance, or a `typeof`, is registered as. */
function typesOf(value: Value): TypeName[] {
  return optionsOf(value).flatMap((option) => {
    if (option.kind === "handle") return [{ name: option.name }];
    const type = typeOf(option);
    return type ? [{ name: type.definition.name }] : [];
  });
}
