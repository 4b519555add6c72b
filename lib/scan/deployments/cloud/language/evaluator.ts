import type { Citation } from "@/lib/model/citation";
import { stayWithin } from "../../../budgets";
import { Value } from "../../../documents/value";
import { applyFunction } from "./functions";
import type { Expression, Instance, Loop, Module } from "./syntax";
import { either, isKnown, resourceMark, unknown, unknownFrom } from "./unknowns";

export interface Resource {
  type: string;
  /** The symbols of the modules that lead to it, then its own. */
  symbols: string[];
  body: Value;
  /** Only referred to here, and defined elsewhere if at all. */
  existing: boolean;
  citation: Citation;
}

export interface Dialect {
  /** Null for a module that is not in the source. It is then taken for one resource, with its source as its type. */
  load(source: string, from: Citation): Module | null;
  /** Where a module's call holds its arguments, and where its outputs are found. */
  argumentsAt: string[];
  outputsAt: string[];
}

interface Scope {
  source: Module;
  values: Map<string, Value>;
  path: string[];
  loopVariables: ReadonlyMap<string, Value>;
}

/** Works out the resources that a template declares, as far as the source decides them. */
export class Evaluator {
  readonly resources: Resource[] = [];
  private readonly dialect: Dialect;
  private work = 0;

  constructor(dialect: Dialect) {
    this.dialect = dialect;
  }

  /** Returns the module's outputs. */
  run(source: Module, given: Value, path: string[] = []): Map<string, Value> {
    stayWithin("nestedParts", path.length);
    const scope: Scope = {
      source: { ...source, symbols: new Map(source.symbols) },
      values: new Map(),
      path,
      loopVariables: new Map(),
    };
    for (const { symbol, name, fallback, isSecret, citation } of source.parameters) {
      if (given.get(name).exists) scope.values.set(symbol, given.get(name));
      else if (fallback && !isSecret) scope.source.symbols.set(symbol, fallback);
      else scope.values.set(symbol, path.length > 0 && !isSecret ? new Value(null, citation) : unknown(name, citation));
    }
    for (const symbol of source.symbols.keys()) this.lookUp(symbol, scope);
    return new Map([...source.outputs].map(([name, expression]) => [name, this.evaluate(expression, scope)]));
  }

  private lookUp(symbol: string, scope: Scope): Value | undefined {
    const found = scope.loopVariables.get(symbol) ?? scope.values.get(symbol);
    const definition = scope.source.symbols.get(symbol);
    if (found || !definition) return found;
    scope.values.set(symbol, unknown(symbol, definition.citation)); // Stands in, should the symbol depend on itself.
    const value = this.evaluate(definition, { ...scope, loopVariables: new Map() });
    scope.values.set(symbol, value);
    return value;
  }

  private evaluate(expression: Expression, scope: Scope): Value {
    const value = this.compute(expression, scope);
    // Each use is charged in full, because shared values can double at every step.
    for (const part of value.descendants()) {
      this.work += 0.1 + (part.text?.length ?? 0) / 200;
      stayWithin("cloudSteps", this.work);
    }
    return value;
  }

  private compute(expression: Expression, scope: Scope): Value {
    const { citation } = expression;
    switch (expression.kind) {
      case "literal":
        return new Value(expression.value, citation);
      case "name":
        return this.lookUp(expression.name, scope) ?? unknown(expression.name, citation);
      case "member":
        return (
          this.lookUp(dottedName(expression), scope) ??
          memberOf(this.compute(expression.object, scope), this.evaluate(expression.key, scope))
        );
      case "call":
        return this.call(
          expression.name,
          expression.operands.map((operand) => this.evaluate(operand, scope)),
          citation,
        );
      case "object": {
        const entries = expression.entries.flatMap(({ key, value }): [string, Value][] =>
          key
            ? [[this.evaluate(key, scope).text ?? "", citedAtUse(this.evaluate(value, scope), value)]]
            : this.evaluate(value, scope).entries,
        );
        return new Value(new Map(entries), citation);
      }
      case "conditional": {
        const test = this.evaluate(expression.test, scope);
        if (isKnown(test)) return this.evaluate(test.isTrue ? expression.whenTrue : expression.whenFalse, scope);
        return either(this.evaluate(expression.whenTrue, scope), this.evaluate(expression.whenFalse, scope), citation);
      }
      case "loop":
        return this.loop(expression, scope);
      case "instance":
        return this.instantiate(expression, scope);
    }
  }

  private call(name: string, operands: Value[], citation: Citation): Value {
    const [test, whenTrue, whenFalse] = operands;
    if (name === "if" && test && whenTrue && whenFalse) {
      if (!isKnown(test)) return either(whenTrue, whenFalse, citation);
      return test.isTrue ? whenTrue : whenFalse;
    }
    const typeIndex =
      name.toLowerCase() === "resourceid" ? operands.findIndex(({ text }) => /^\w+\.\w+\/\w/.test(text ?? "")) : -1;
    if (typeIndex < 0) return applyFunction(name, operands, citation);
    const resourceName = new Value(
      operands
        .slice(typeIndex + 1)
        .map(({ text }) => text)
        .join("/"),
      citation,
    );
    const body = new Value(new Map([["name", resourceName]]), citation);
    return this.declare({ type: operands[typeIndex]?.text ?? "", symbols: [], body, existing: true, citation });
  }

  /** A loop over an unknown collection runs once, with unknown variables. */
  private loop(
    { collection, keyName, itemName, key, body, filter, citation }: Loop & { citation: Citation },
    scope: Scope,
  ): Value {
    const source = this.evaluate(collection, scope);
    const known = source.isList ? [...source.items.entries()] : source.entries;
    const rounds = isKnown(source)
      ? known.map(([index, item]) => [item.holding(index), item] as const)
      : [[source, source] as const];
    const results = rounds.flatMap(([index, item]) => {
      const inner = {
        ...scope,
        loopVariables: new Map(scope.loopVariables).set(keyName ?? "", index).set(itemName, item),
      };
      if (filter && this.evaluate(filter, inner).content === false) return [];
      return [[key ? (this.evaluate(key, inner).text ?? "") : "", this.evaluate(body, inner)] as const];
    });
    return new Value(key ? new Map(results) : results.map(([, value]) => value), citation);
  }

  private instantiate(
    { symbol, type, form, body, inline, citation }: Instance & { citation: Citation },
    scope: Scope,
  ): Value {
    const evaluated = this.evaluate(body, scope);
    const eachKey = scope.loopVariables.get("each.key");
    const symbols = [...scope.path, eachKey?.text && isKnown(eachKey) ? eachKey.text : symbol];
    const given = form === "module" ? evaluated.get(...this.dialect.argumentsAt) : evaluated;
    const source = form === "module" ? (inline ?? this.dialect.load(type, citation)) : null;
    if (!source) return this.declare({ type, symbols, body: given, existing: form === "existing", citation });
    return new Value(undefined, citation).with(
      this.dialect.outputsAt,
      new Value(this.run(source, given, symbols), citation),
    );
  }

  private declare(resource: Resource): Value {
    this.work += 300;
    return resourceMark(this.resources.push(resource) - 1, resource.citation);
  }
}

/** Terraform's symbols have dots in them: `var.name`, `azurerm_redis_cache.main`. */
function dottedName(expression: Expression): string {
  if (expression.kind === "name") return expression.name;
  return expression.kind === "member" && expression.key.kind === "literal"
    ? `${dottedName(expression.object)}.${expression.key.value}`
    : "?";
}

function memberOf(object: Value, key: Value): Value {
  if (!isKnown(object)) return object;
  const isSplat = object.isList && key.integer === null;
  const isOpenEnded = object.entries.some(([name]) => !isKnown(key.holding(name)));
  const member = object.get(key.text ?? "");
  return !isKnown(key) || isSplat || (isOpenEnded && !member.exists)
    ? unknownFrom("element", [object], key.citation)
    : member;
}

/** A name or a size is best shown where it is spelled out, but `true` means something only beside its property. */
function citedAtUse(value: Value, { citation }: Expression): Value {
  return typeof value.content === "boolean" ? new Value(value.content, citation) : value;
}
