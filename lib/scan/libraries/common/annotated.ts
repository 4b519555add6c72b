import type { EntryPoint } from "@/lib/model/call";
import { type Analysis, analysisOf } from "../../evaluate/analysis";
import { isNamed, type Names, type Selector } from "../../evaluate/names";
import type { Annotation } from "../../ir/nodes";
import type { Scope } from "../../evaluate/machine";
import { select } from "../../evaluate/select";
import { stringOf, type Closure } from "../../evaluate/values";
import { joinPaths } from "./routes";

/** An annotation that makes a function or method an entry point. */
export interface TriggerAnnotation {
  annotations: Names;
  kind: EntryPoint["kind"];
  /** For a route: its HTTP method, or where the annotation gives it. Any method if neither does. */
  method?: string | Selector[];
  /** The path, queue or topic. Other than a route, it takes the function's name when this gives none. */
  name?: Selector[];
  /** The annotation on the type that gives its routes a prefix. */
  prefix?: { annotations: Names; name: Selector[] };
  /** What runs before the handler. */
  middleware?: (handler: Closure) => Closure[];
}

/** What an annotation's argument says, with `${setting}` placeholders filled in. */
export function annotationText(
  annotation: Annotation,
  selectors: readonly Selector[],
  scope: Scope,
): string | undefined {
  const analysis = analysisOf(scope);
  const selected = select(analysis.annotation(annotation, scope), selectors);
  if (!selected) return undefined;
  const value = selected.value.kind === "list" ? (selected.value.items[0] ?? selected.value) : selected.value;
  if (value.kind === "handle") return value.name;
  const text = stringOf(value);
  return analysis.settings.describe(text === undefined ? value : analysis.settings.expand(text, selected.citation));
}

/** Adds a trigger for each of the service's functions and methods that carries one of these annotations. */
export function addAnnotatedTriggers(analysis: Analysis, rules: readonly TriggerAnnotation[]): void {
  const methods = analysis.types.all().flatMap((type) => analysis.types.methodsOf(type, type));
  for (const closure of [...analysis.functions.closures.values(), ...methods]) {
    const { annotations, body } = closure.function.definition;
    for (const annotation of body ? (annotations ?? []) : []) {
      const rule = rules.find((candidate) => isNamed(candidate.annotations, annotation.name));
      if (!rule) continue;
      const citation = { file: closure.function.file.path, line: annotation.line };
      const handler =
        closure.owner && closure.function.owner
          ? { ...closure, self: analysis.types.instanceOf(closure.owner) }
          : closure;
      analysis.emit("trigger", {
        kind: rule.kind,
        name: triggerName(rule, annotation, closure),
        citation,
        handlers: [...(rule.middleware?.(handler) ?? []), handler],
      });
    }
  }
}

function triggerName(
  { kind, method = "*", name = [], prefix }: TriggerAnnotation,
  annotation: Annotation,
  closure: Closure,
): string {
  const { scope, function: linked } = closure;
  const written = annotationText(annotation, name, scope);
  if (kind !== "route") return written ?? linked.name;
  const outer = linked.owner?.annotations?.find((candidate) => isNamed(prefix?.annotations, candidate.name));
  const verb = typeof method === "string" ? method : (annotationText(annotation, method, scope) ?? "*");
  return `${verb.toUpperCase()} ${joinPaths(outer && annotationText(outer, prefix?.name ?? [], scope), written)}`;
}
