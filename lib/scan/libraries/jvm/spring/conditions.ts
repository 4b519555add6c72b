import type { Citation } from "@/lib/model/citation";
import { remembered } from "@/lib/model/collections";
import { analysisOf, type Analysis } from "../../../evaluate/analysis";
import { HOLE } from "../../../evaluate/settings";
import { stringOf, type Closure, type TypeValue, type Value } from "../../../evaluate/values";
import type { Annotation } from "../../../ir/nodes";
import { notesOn, type Note } from "../annotations";

type Annotated = { annotations?: Annotation[] };
/** Undefined when the deployment leaves it open. */
type Truth = boolean | undefined;

const COMPARISON = /^'(.*)'\s*(?:([=!])=\s*'(.*)'|\.equals(?:IgnoreCase)?\(\s*'(.*)'\s*\))$/;

/**
 * What a value reads as, if the selected deployment decides that. A default in the service's own files decides nothing,
 * since it is often the choice for a developer's machine.
 */
function deployedText(value: Value, { settings }: Analysis): string | undefined {
  const selected = settings.selectedDeployment();
  const [rendering] = selected === undefined ? [] : settings.render(value, selected);
  const isDecided = rendering?.given.some(({ deployment }) => deployment === selected);
  return isDecided && !rendering?.text.includes(HOLE) ? rendering?.text.toLowerCase() : undefined;
}

function allOf(truths: Truth[]): Truth {
  return truths.includes(false) ? false : truths.every(Boolean) || undefined;
}

function anyOf(truths: Truth[]): Truth {
  return truths.includes(true) || (truths.includes(undefined) ? undefined : false);
}

function propertyHolds(note: Note, analysis: Analysis): Truth {
  const prefix = note.text("prefix")?.replace(/\.?$/, ".") ?? "";
  const wanted = note.text("havingValue")?.toLowerCase();
  return allOf(
    note.texts("name", "value").map((name) => {
      const text = deployedText({ kind: "setting", name: prefix + name, citation: note.citation }, analysis);
      if (text === undefined) return undefined;
      return wanted ? text === wanted : text !== "false";
    }),
  );
}

/** The operands of an operator that stands outside all brackets and quotes. */
function operandsOf(expression: string, operator: string): string[] {
  const operands = [""];
  let depth = 0;
  for (const token of expression.match(/'[^']*'|&&|\|\||[^]/g) ?? []) {
    if (token === "(") depth++;
    if (token === ")") depth--;
    if (token === operator && depth === 0) operands.push("");
    else operands.push(operands.pop() + token);
  }
  return operands;
}

/** Reads flags and comparisons of texts, joined by `&&`, `||` and `!`. */
function expressionHolds(written: string, textOf: (operand: string) => string | undefined): Truth {
  const expression = written.trim();
  const holds = (part: string): Truth => expressionHolds(part, textOf);
  const [alternatives, terms] = [operandsOf(expression, "||"), operandsOf(expression, "&&")];
  if (alternatives.length > 1) return anyOf(alternatives.map(holds));
  if (terms.length > 1) return allOf(terms.map(holds));
  if (/^\(.*\)$/.test(expression)) return holds(expression.slice(1, -1));
  if (expression.startsWith("!")) {
    const negated = holds(expression.slice(1));
    return negated === undefined ? undefined : !negated;
  }
  if (/^\$\{[^{}]*\}$/.test(expression)) return holds(`'${expression}' == 'true'`);
  const [, left, sign, compared, argument] = COMPARISON.exec(expression) ?? [];
  const sides = left === undefined ? [undefined] : [left, compared ?? argument ?? ""].map(textOf);
  return sides.includes(undefined) ? undefined : (sides[0] === sides[1]) === (sign !== "!");
}

function noteHolds(note: Note, analysis: Analysis): Truth {
  if (note.name !== "ConditionalOnExpression") return propertyHolds(note, analysis);
  const expression = stringOf(note.handle.call?.arguments[0]?.value) ?? "";
  return expressionHolds(expression.replace(/^#\{(.*)\}$/, "$1"), (operand) =>
    operand.includes("${")
      ? deployedText(analysis.settings.expand(operand, note.citation), analysis)
      : operand.toLowerCase(),
  );
}

/** A class or method, and the source's own annotations on it, which may stand for conditions. */
function withOwnAnnotations(holder: Annotated, type: TypeValue): [Annotated, TypeValue][] {
  const { types } = analysisOf(type.scope);
  const own = (holder.annotations ?? []).map(({ name }) => types.resolve({ name }, type.scope));
  return [
    [holder, type],
    ...own.flatMap((found): [Annotated, TypeValue][] => (found.kind === "type" ? [[found.definition, found]] : [])),
  ];
}

function conditionsOn(holder: Annotated, type: TypeValue, names: string): Note[] {
  return withOwnAnnotations(holder, type).flatMap(([each, owner]) => notesOn(each, names, owner));
}

function failedOn(holder: Annotated, type: TypeValue): Citation | null {
  const analysis = analysisOf(type.scope);
  if (!holder.annotations || analysis.settings.selectedDeployment() === undefined) return null;
  const conditions = conditionsOn(holder, type, "ConditionalOnProperty ConditionalOnExpression");
  return conditions.find((note) => noteHolds(note, analysis) === false)?.citation ?? null;
}

const failed = new WeakMap<TypeValue, Citation | null>();

/** The condition on a class, or on one of its `@Bean` methods, that the selected deployment does not meet. */
export function unmetCondition(type: TypeValue, method?: Closure): Citation | null {
  const onType = remembered(failed, type, () => failedOn(type.definition, type));
  return onType ?? (method ? failedOn(method.function.definition, type) : null);
}

export function isConditional(type: TypeValue, method: Closure): boolean {
  return [type.definition, method.function.definition].some(
    (holder) => conditionsOn(holder, type, "Conditional* Profile").length > 0,
  );
}
