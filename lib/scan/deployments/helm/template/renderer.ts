import { messageOf } from "@/lib/model/errors";
import { BudgetSpent, stayWithin } from "../../../budgets";
import { type Data, entriesOf, fieldOf, isDictionary, isTruthy, listOf, textOf } from "./data";
import { functionNamed, sequence } from "./functions";
import { Output } from "./output";
import { parseTemplate } from "./parser";
import { type Operand, type Pipeline, type Statement, TemplateError } from "./syntax";

const INLINE_TEMPLATE = "the text given to tpl";

/** What a template that the source lacks is taken to write. It reads as a value from outside the source. */
export const MISSING_TEXT = "${missing}";

interface Scope {
  dot: Data;
  variables: Map<string, Data>;
  parent: Scope | null;
}

type Jump = "break" | "continue" | null;

/** Evaluates Go templates as Helm does. A template is data to it: nothing is run, read or fetched. */
export class Renderer {
  private readonly definitions: ReadonlyMap<string, Statement[]>;
  /** The templates that were included and not found, and the messages with which the chart refused its values. */
  readonly missing = new Set<string>();
  readonly refusals = new Set<string>();
  private steps = 0;
  private depth = 0;
  /** What the action being evaluated last included, so that its lines are cited to the helper that wrote them. */
  private included: Output | null = null;

  constructor(definitions: ReadonlyMap<string, Statement[]>) {
    this.definitions = definitions;
  }

  render(body: readonly Statement[], dot: Data): Output {
    stayWithin("includeDepth", this.depth);
    const output = new Output();
    this.depth++;
    try {
      this.run(body, { dot, variables: new Map([["$", dot]]), parent: null }, output);
    } finally {
      this.depth--;
    }
    return output;
  }

  private run(body: readonly Statement[], scope: Scope, output: Output): Jump {
    this.spend(1);
    for (const statement of body) {
      try {
        const jump = this.execute(statement, scope, output);
        if (jump) return jump;
      } catch (error) {
        if (error instanceof TemplateError || error instanceof BudgetSpent) throw error;
        throw new TemplateError(messageOf(error), statement.citation);
      }
    }
    return null;
  }

  private execute(statement: Statement, scope: Scope, output: Output): Jump {
    const { citation } = statement;
    if (statement.kind === "text") {
      output.write(statement.text, (index) => ({ file: citation.file, line: citation.line + index }));
      return null;
    }
    if (!("pipeline" in statement)) return statement.kind;
    const { pipeline } = statement;
    this.included = null;
    const value = this.evaluate(pipeline, scope);
    if (statement.kind === "action") {
      if (pipeline.variables.length > 0) assign(pipeline, [value], scope);
      else this.print(textOf(value), statement, output);
      return null;
    }
    const inner = (dot: Data, values: Data[]): Scope =>
      assign(pipeline, values, { dot, variables: new Map(), parent: scope });
    if (!isTruthy(value)) return this.run(statement.otherwise, inner(scope.dot, [value]), output);
    if (statement.kind !== "range")
      return this.run(statement.body, inner(statement.kind === "with" ? value : scope.dot, [value]), output);
    const items = isDictionary(value)
      ? entriesOf(value)
      : [...(typeof value === "number" ? sequence(0, value) : listOf(value)).entries()];
    for (const [key, item] of items) if (this.run(statement.body, inner(item, [key, item]), output) === "break") break;
    return null;
  }

  private print(text: string, { citation }: Statement, output: Output): void {
    const origins = this.included?.visibleOrigins ?? [];
    const visible = text.split("\n").flatMap((line, index) => (line.trim() === "" ? [] : [index]));
    const byIndex = new Map(
      origins.length === visible.length ? visible.map((index, order) => [index, origins[order]]) : [],
    );
    output.write(text, (index) => byIndex.get(index) ?? citation);
  }

  private evaluate({ commands }: Pipeline, scope: Scope): Data {
    return commands.reduce<Data[]>((piped, command) => [this.command(command, piped, scope)], [])[0] ?? null;
  }

  private command([head, ...operands]: Operand[], piped: Data[], scope: Scope): Data {
    if (!head) throw new Error("a command is empty");
    this.spend(1);
    if (head.kind === "literal") return head.value;
    const valueOf = (operand: Operand): Data => this.command([operand], [], scope);
    if (head.kind === "path") {
      const root = typeof head.root === "string" ? lookUp(head.root, scope) : this.evaluate(head.root, scope);
      const member = head.fields.reduce(
        (parent, field) => fieldOf(typeof parent === "function" ? parent() : parent, field),
        root,
      );
      return typeof member === "function" ? member(...operands.map(valueOf), ...piped) : member;
    }
    if (head.name !== "and" && head.name !== "or") return this.call(head.name, [...operands.map(valueOf), ...piped]);
    let last: Data = null;
    for (const operand of operands) {
      last = valueOf(operand);
      if (isTruthy(last) === (head.name === "or")) return last;
    }
    return piped.length > 0 ? (piped[0] ?? null) : last;
  }

  private call(name: string, values: Data[]): Data {
    const [first, dot = null] = values;
    if (name === "tpl") {
      const { text } = this.render(parseTemplate(textOf(first), INLINE_TEMPLATE).body, dot);
      this.included = null;
      return text;
    }
    if (name === "include") {
      const body = this.definitions.get(textOf(first));
      if (!body) {
        this.missing.add(textOf(first));
        return MISSING_TEXT;
      }
      const output = this.render(body, dot);
      this.included = output;
      return output.text;
    }
    if (name === "fail") {
      // A chart refuses to go on without what is given at install, such as a password or an operator.
      this.refusals.add(textOf(first).trim().replace(/\s+/g, " ").slice(0, 200));
      return "";
    }
    const method = functionNamed(name);
    if (!method) throw new Error(`the function "${name}" is not supported`);
    const result = method(...values);
    const length = typeof result === "string" || Array.isArray(result) ? result.length : 0;
    stayWithin("templateText", length);
    this.spend(length / 50);
    return result;
  }

  private spend(steps: number): void {
    this.steps += steps;
    stayWithin("chartSteps", this.steps);
  }
}

function holderOf(name: string, scope: Scope | null): Scope {
  if (!scope) throw new Error(`the variable ${name} is not defined`);
  return scope.variables.has(name) ? scope : holderOf(name, scope.parent);
}

function lookUp(name: string, scope: Scope): Data {
  return name === "." ? scope.dot : (holderOf(name, scope).variables.get(name) ?? null);
}

/** With one variable in a `range`, it takes the item and not the key. */
function assign({ variables, declares }: Pipeline, values: Data[], scope: Scope): Scope {
  variables.forEach((name, index) => {
    (declares ? scope : holderOf(name, scope)).variables.set(name, values.at(index - variables.length) ?? null);
  });
  return scope;
}
