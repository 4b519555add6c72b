import { type Analysis, analysisOf } from "../../evaluate/analysis";
import type { Annotation } from "../../ir/nodes";
import { joinPaths } from "../common/routes";
import type { Invocation, Step } from "../../evaluate/machine";
import { ABSENT, UNKNOWN, isAbsent, mapOptions } from "../../evaluate/values";
import type { ArgumentValue, Closure, Handle, Value } from "../../evaluate/values";

/** The first of these keyword arguments that is given. */
export function keyword(values: readonly ArgumentValue[], ...names: string[]): Value {
  const given = names.map((wanted) => values.find(({ name }) => name === wanted)?.value ?? ABSENT);
  return given.find((value) => !isAbsent(value)) ?? ABSENT;
}

/** Tells a library's selectors something that the call does not spell out. */
export function addKeyword({ call }: Handle, name: string, value: Value): void {
  if (call) call.arguments = [...call.arguments, { name, value }];
}

/** Calls a function that a library was given, whether it is the service's own or another library's. */
export function forward(work: Value, values: ArgumentValue[], invocation: Invocation, manner: Step["manner"]): Value {
  const analysis = analysisOf(invocation.scope);
  return mapOptions(work, (callee) => {
    if (callee.kind === "closure") return analysis.functions.invoke(callee, values, invocation, manner);
    if (callee.kind !== "handle" && callee.kind !== "native" && callee.kind !== "type") return UNKNOWN;
    const name = callee.kind === "handle" ? callee.name : "";
    return analysis.apply({ ...invocation, callee, name, receiver: null, arguments: values });
  });
}

/** To Python's routers `/items/` is not `/items`. */
export function routePath(prefix: string | undefined, path: string | undefined): string {
  const joined = joinPaths(prefix, path);
  return joined !== "/" && (path || prefix)?.endsWith("/") ? `${joined}/` : joined;
}

/** A function's first decorator whose name matches. */
export function decoratorOn({ function: { definition }, scope }: Closure, pattern: RegExp): Handle | undefined {
  const annotation = definition.annotations?.find(({ name }) => pattern.test(name));
  return annotation && analysisOf(scope).annotation(annotation, scope);
}

export interface Decorated {
  closure: Closure;
  annotation: Annotation;
  handle: Handle;
}

/** Gives the decorators that it has not given before. A factory's inner functions appear only once it has run. */
export function decoratorsNamed(pattern: RegExp, analysis: Analysis): () => Decorated[] {
  const seen = new Set<Annotation>();
  return () => {
    const methods = analysis.types.all().flatMap((type) => analysis.types.methodsOf(type, type));
    return [...analysis.functions.closures.values(), ...methods].flatMap((found) =>
      (found.function.definition.annotations ?? []).flatMap((annotation) => {
        if (seen.has(annotation) || !pattern.test(annotation.name)) return [];
        seen.add(annotation);
        const closure = found.self?.kind === "type" ? { ...found, self: analysis.types.instanceOf(found.self) } : found;
        return { closure, annotation, handle: analysis.annotation(annotation, closure.scope) };
      }),
    );
  };
}
