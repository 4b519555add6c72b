import { member, name, statementOf } from "../../../ir/build";
import type { Expression, FunctionDefinition, Import, Slot, Statement, TypeDefinition } from "../../../ir/nodes";
import { walk } from "../../../ir/walk";

export function assignment(target: Expression, value: Expression, line: number): Statement {
  return statementOf({ kind: "assign", target, value, line }, line);
}

/** The constructor that a record, a Kotlin class header or an annotation processor writes: it stores each parameter in its field. */
export function storingConstructor(
  stored: readonly Slot[],
  type: Pick<TypeDefinition, "name" | "line">,
): FunctionDefinition {
  const body = stored.map((slot) => assignment(member(name("this"), slot.name), name(slot.name), slot.line));
  const { line } = type;
  return { kind: "function", name: type.name, role: "constructor", parameters: [...stored], body, line, endLine: line };
}

/**
 * Nested types are moved to the file's top level, where the evaluator looks for types. Static fields then stand in
 * for what nesting gave: `Outer.Inner`, and the members of the outer type that the inner one names.
 */
export function hoistNested(outer: TypeDefinition, nested: readonly TypeDefinition[]): Statement[] {
  const outerNames = [...outer.fields, ...outer.methods].map((declared) => declared.name);
  return nested.flatMap((inner) => {
    const { line } = inner;
    const used = new Set<string>();
    walk([inner], (node) => void (node.kind === "name" && used.add(node.name)));
    const annotations = [inner, ...inner.fields, ...inner.methods].flatMap((holder) => holder.annotations ?? []);
    const annotated = annotations.flatMap((annotation) => annotation.arguments.map(({ value }) => value));
    walk(annotated, (node) => void (node.kind === "name" && used.add(node.name)));
    for (const declared of [outer, ...inner.fields, ...inner.methods]) used.delete(declared.name);
    for (const borrowed of outerNames.filter((candidate) => used.has(candidate))) {
      inner.fields.push({ name: borrowed, static: true, value: member(name(outer.name), borrowed), line });
    }
    const alias = name(`${outer.name}$${inner.name}`);
    outer.fields.push({ name: inner.name, static: true, value: alias, line });
    return assignment(alias, name(inner.name), line);
  });
}

export function importOf(path: string, isWildcard: boolean, line: number, alias?: string): Import {
  if (isWildcard) return { module: path, member: "*", line };
  const dot = path.lastIndexOf(".");
  const imported = path.slice(dot + 1);
  return { module: path.slice(0, Math.max(dot, 0)), member: imported, local: alias ?? imported, line };
}
