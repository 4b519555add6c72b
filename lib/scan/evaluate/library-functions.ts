import type { Analysis } from "./analysis";
import { format } from "./arithmetic";
import type { Invocation } from "./machine";
import { UNKNOWN, argumentAt, concatenate, constant, isAbsent, mapOptions, stringOf, union } from "./values";
import type { Protection, Value } from "./values";

/** Ready-made library functions, for a framework's `functions`. */

export const ALL_SETTINGS: Value = { kind: "settings", prefix: "" };

export function firstArgument({ arguments: given }: Invocation): Value {
  return given[0]?.value ?? UNKNOWN;
}

/** For each of these paths, a function that gives its first argument back, as far as an address or a limit goes. */
export function passingOn(paths: string): Record<string, typeof firstArgument> {
  return Object.fromEntries(paths.split(" ").map((path) => [path, firstArgument]));
}

/** `getenv(name, default)`. */
export function settingNamed({ arguments: given, citation, scope, receiver }: Invocation): Value {
  const prefix = receiver?.kind === "settings" ? receiver.prefix : "";
  const setting = mapOptions(argumentAt(given, 0), (key) => {
    const name = key.kind === "text" ? scope.activation.machine.settings.describe(key) : stringOf(key);
    return name ? { kind: "setting", name: prefix + name, citation } : UNKNOWN;
  });
  const fallback = argumentAt(given, 1, "default");
  return fallback.kind === "object" ? setting : union([setting, fallback]);
}

/** `sprintf(pattern, ...values)`. */
export function formatted({ arguments: [pattern, ...values] }: Invocation): Value {
  return mapOptions(pattern?.value ?? UNKNOWN, (option) =>
    format(
      option,
      values.map(({ value }) => value),
    ),
  );
}

export function joinedBy(separator: string): (invocation: Invocation) => Value {
  return ({ arguments: given }) =>
    concatenate(given.flatMap(({ value }, index) => (index === 0 ? [value] : [constant(separator), value])));
}

/** A URL made of a base, which may be absent, and a path, which may be a whole URL. */
export function joinedUrl(base: Value, path: Value, machine: Analysis): Value {
  const isWhole = isAbsent(base) || machine.settings.render(path).some(({ text }) => text.includes("://"));
  return isWhole ? path : concatenate([base, constant("/"), path]);
}

/** Protects the calls that were made to evaluate an invocation's receiver and arguments, and those that gave `results`. */
export function protectSince(
  { scope, firstStep }: Invocation,
  protection: Protection,
  results: readonly Value[] = [],
): void {
  scope.activation.steps.forEach((step, position) => {
    const gaveResult = step.returned.kind === "handle" && results.includes(step.returned);
    const hasAlternative = step.protections.some(({ runBy }) => runBy && runBy === protection.runBy);
    if ((position >= firstStep || gaveResult) && !hasAlternative) step.protections.push(protection);
  });
}
