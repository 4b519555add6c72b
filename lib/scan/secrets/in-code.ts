import { secretsInPassage } from "@/lib/platform/redact";
import { configuredSecrets } from "@/lib/platform/redaction/assignments";
import { secretInArgument } from "@/lib/platform/redaction/commands";
import { isSecretName, type Naming, namingOf, stronger, weaker, wordsOf } from "@/lib/platform/redaction/names";
import { isSecretValue, readsAsWords, schemeLength } from "@/lib/platform/redaction/values";
import type {
  Annotation,
  Argument,
  CallExpression,
  Expression,
  FileIr,
  FunctionDefinition,
  Slot,
  Statement,
} from "../ir/nodes";
import { forEachChild, type IrNode, lastName } from "../ir/walk";
import { isConversion, isLookup, namingOfArgument, takesPairs } from "./calls";
import type { Literal } from "./literal";

/** What is known of the place where an expression stands. */
interface Place {
  naming: Naming;
  /** The name that makes it so. */
  name: string;
}

const ORDINARY: Place = { naming: "ordinary", name: "" };

function placeNamed(name: string, around: Place = ORDINARY): Place {
  return { naming: stronger(namingOf(name), weaker(around.naming)), name };
}

function textOf(expression: Expression | undefined): string {
  return expression?.kind === "literal" && typeof expression.value === "string" ? expression.value : "";
}

/** The name that an expression reads or is assigned by: `password` in `config["password"]` and `getenv("password")`. */
function nameOf(expression: Expression): string {
  if (expression.kind === "index") return textOf(expression.index);
  if (expression.kind === "call") return textOf(expression.arguments[0]?.value) || lastName(expression.callee);
  return expression.kind === "unary" && expression.operator !== "typeof"
    ? nameOf(expression.operand)
    : lastName(expression);
}

/** `order.id` holds no literal, and is no variable that one could have been put in. */
function isOnlyRead(expression: Expression): boolean {
  return expression.kind === "member" && (expression.object.kind === "name" || isOnlyRead(expression.object));
}

/** Code is full of strings about secrets: the names of their settings and fields, and messages. */
function isAboutSecret(value: string, name: string): boolean {
  if (!readsAsWords(value)) return false;
  if (/(?:primary|session|storage) key$/.test(wordsOf(name))) return true;
  const [words, inName] = [wordsOf(value).split(" "), wordsOf(name).split(" ")];
  const speaksOfOne = words.some((word) => namingOf(word) !== "ordinary");
  if (/^[A-Z]+(?:_+[A-Z]+)+$|^[xX]-|^[a-z]+\.[\w.-]+$|\S \S+ \S/.test(value)) return speaksOfOne;
  return words.length > 1 && words.every((word) => inName.includes(word));
}

class Search {
  readonly found: Literal[] = [];
  /** Variables that are used where a secret goes, and so hold one whatever they are called. */
  readonly carriers = new Set<string>();
  /** The parameters of the file's own functions. */
  readonly signatures = new Map<string, string[]>();
  private lines = { line: 1, endLine: 1 };

  visit(node: IrNode, place: Place): void {
    const outer = this.lines;
    if ("line" in node) this.lines = { line: node.line, endLine: node.kind === "call" ? node.endLine : node.line };
    this.enter(node, place);
    this.lines = outer;
  }

  private enter(node: IrNode, place: Place): void {
    switch (node.kind) {
      case "literal":
        return this.literal(node.value, place);
      case "name":
        if (place.naming === "secret" && namingOf(node.name) !== "secret") this.carriers.add(node.name);
        return;
      case "assign":
        return node.value && this.assignment(node.target, node.value);
      case "object":
        return this.entries(node.entries, place);
      case "list":
        // A long list under a secret's name is more likely its fields.
        return this.sequence(node.items, () =>
          node.items.length > 3 ? { ...place, naming: weaker(place.naming) } : place,
        );
      case "call":
        return this.call(node, place);
      case "binary":
        return this.binary(node, place);
      case "template":
        return this.joined(node.parts, place);
      case "conditional":
        this.visit(node.condition, ORDINARY);
        return [node.whenTrue, node.whenFalse].forEach((arm) => this.visit(arm, place));
      case "function":
        return this.definition(node, place);
      case "type":
        this.declarations(node.fields, node.annotations);
        return node.methods.forEach((method) => this.visit(method, ORDINARY));
      case "cast":
      case "unary":
      case "return":
      case "expression":
      case "opaque":
        return forEachChild(node, (child) => this.visit(child, place));
      default:
        return forEachChild(node, (child) => this.visit(child, ORDINARY));
    }
  }

  private add(value: string): void {
    this.found.push({ value, ...this.lines });
  }

  private literal(value: unknown, { naming, name }: Place): void {
    if (typeof value !== "string") return;
    if (isSecretValue(value, naming) && !isAboutSecret(value, name)) this.add(value.slice(schemeLength(value)));
    // A string on one line is read with the file's text, where this kind cannot be told from code.
    else if (value.includes("\n"))
      for (const { start, end } of [...secretsInPassage(value), ...configuredSecrets(value)])
        this.add(value.slice(start, end));
  }

  private assignment(target: Expression, value: Expression): void {
    if (target.kind === "list" && value.kind === "list")
      return value.items.forEach((item, index) => this.assignment(target.items[index] ?? item, item));
    if (target.kind === "list" || target.kind === "object") this.visit(target, ORDINARY);
    this.named(nameOf(target.kind === "list" ? (target.items[0] ?? target) : target), value);
  }

  private named(name: string, value: Expression): void {
    const isCarried = value.kind === "literal" && this.carriers.has(name);
    this.visit(value, isCarried ? { naming: "secret", name } : placeNamed(name));
  }

  private definition({ name, parameters, annotations, body }: FunctionDefinition, place: Place): void {
    const names = parameters.map((parameter) => parameter.name);
    if (name && names.some(isSecretName)) this.signatures.set(name, names);
    this.declarations(parameters, annotations);
    // Only a function that does nothing else is taken to give what its name says.
    const result = name ? placeNamed(name) : place;
    const isResult = (statement: Statement): boolean =>
      body?.length === 1 &&
      (statement.kind === "return" || (statement.kind === "expression" && statement.value.kind === "literal"));
    for (const statement of body ?? []) this.visit(statement, isResult(statement) ? result : ORDINARY);
  }

  private declarations(slots: readonly Slot[], annotations: readonly Annotation[] = []): void {
    for (const { name, value, line } of slots) {
      this.lines = { line, endLine: line };
      if (value) this.named(name, value);
    }
    for (const { arguments: given, line } of [...annotations, ...slots.flatMap((slot) => slot.annotations ?? [])]) {
      this.lines = { line, endLine: line };
      this.entries(given, ORDINARY);
    }
  }

  /** In `{ name: "DB_PASSWORD", value: "…" }` one entry names another. */
  private entries(entries: readonly Argument[], around: Place): void {
    if (entries.length === 0) return;
    const label = textOf(entries.find(({ name = "" }) => /^(?:name|key|env)$/i.test(name))?.value);
    const outer = this.lines;
    for (const { name = "", value, line } of entries) {
      this.lines = line === undefined ? outer : { line, endLine: line };
      const isLabelled =
        label !== "" && (/^(?:value|default|default_?value)$/i.test(name) || value.kind === "function");
      if (/^auth$/i.test(name) && value.kind === "list")
        this.sequence(value.items, (index) => (index === 1 ? { naming: "secret", name } : ORDINARY));
      else this.visit(value, placeNamed(isLabelled ? label : name, around));
    }
    this.lines = outer;
  }

  /** Items or arguments, where a flag or a name can come before its value. */
  private sequence(items: readonly Expression[], placeAt: (index: number) => Place, program = ""): void {
    const words = items.map(textOf);
    const command = words.some((word) => word.startsWith("-")) ? [program, ...words] : null;
    items.forEach((item, index) => {
      const [word = "", previous = ""] = [words[index], words[index - 1]];
      // As in `spawn("redis-cli", ["-a", "…"])`.
      if (item.kind === "list" && previous) return this.sequence(item.items, () => placeAt(index), previous);
      if (isOnlyRead(item)) return;
      const start = command && word ? secretInArgument(command, index + 1) : null;
      if (start !== null) return this.add(word.slice(start));
      const place = placeAt(index);
      const byPrevious = /^[\w.:-]+$/.test(previous) ? weaker(namingOf(previous)) : "ordinary";
      const naming = /^(?:AUTH|Bearer|Basic)$/.test(previous) && items.length === 2 ? "secret" : byPrevious;
      this.visit(item, { ...place, naming: stronger(place.naming, naming) });
    });
  }

  private call(call: CallExpression, around: Place): void {
    const { callee, arguments: given, initializer = [] } = call;
    const positional = given.filter(({ name }) => name === undefined).map(({ value }) => value);
    const label = textOf(positional[0]);
    const receiver = callee.kind === "member" ? callee.object : null;
    // `getenv("DB_PASSWORD").unwrap_or("…")` is a secret wherever it goes.
    const place = receiver?.kind === "call" && isLookup(call) ? placeNamed(nameOf(receiver), around) : around;
    // Java's interfaces take a password as characters, and Basic authentication takes it encoded beside its user.
    const isReadied =
      lastName(callee) === "toCharArray" ||
      (/^(?:btoa|from|b64encode|GetBytes)$/.test(lastName(callee)) && /^\w+:[^\s/]+$/.test(label));
    const result: Place = around.naming === "secret" || isReadied ? { ...around, naming: "secret" } : place;
    this.visit(
      receiver ?? callee,
      receiver && receiver.kind !== "name" && (isConversion(call) || isLookup(call)) ? result : ORDINARY,
    );
    if (given.length + initializer.length === 0) return;
    const parameters = this.signatures.get(lastName(callee));
    this.sequence(positional, (index) => {
      const isLast = index === positional.length - 1;
      const naming = stronger(namingOfArgument(call, index, positional.length), namingOf(parameters?.[index] ?? ""));
      if (naming === "secret") return { naming, name: lastName(callee) };
      if (takesPairs(call)) return placeNamed(textOf(positional[index - 1]));
      if (isConversion(call) && index === 0) return result;
      if (isLookup(call) && isLast && index > 0)
        return result.naming === "secret" ? result : placeNamed(label, { naming, name: "" });
      if (/^(?:unwrap_or|or_?else|get_?or_?else|if_?blank|if_?empty)/i.test(lastName(callee))) return result;
      return { naming, name: lastName(callee) };
    });
    if (positional.length === given.length && initializer.length === 0) return;
    const keywords = given.filter(({ name }) => name !== undefined);
    this.entries(
      [
        ...(label && keywords.length > 0 ? [{ name: "name", value: positional[0] as Expression }] : []),
        ...keywords,
        ...initializer,
      ],
      ORDINARY,
    );
  }

  private binary(node: Expression & { kind: "binary" }, place: Place): void {
    const { operator, left, right } = node;
    if (operator === "+") return this.joined([left, right], place);
    const isFallback = operator === "||" || operator === "??";
    if (!isFallback && operator !== "==" && operator !== "!=")
      return [left, right].forEach((side) => this.visit(side, ORDINARY));
    const beside = (other: Expression): Place => {
      const own = placeNamed(nameOf(other));
      // A token is as often a parser's, and is compared with words.
      if (!isFallback) return /pass|secret/i.test(own.name) ? own : { ...own, naming: weaker(own.naming) };
      return place.naming === "secret" ? place : placeNamed(own.name, place);
    };
    this.visit(left, isFallback ? place : left.kind === "literal" ? beside(right) : ORDINARY);
    this.visit(right, isFallback || right.kind === "literal" ? beside(left) : ORDINARY);
  }

  /** Beside a variable, a literal is more likely a prefix than the secret. */
  private joined(parts: readonly Expression[], place: Place): void {
    const isWritten = (part: Expression): boolean =>
      part.kind === "literal" || (part.kind === "binary" && isWritten(part.left) && isWritten(part.right));
    const naming = place.naming === "secret" && parts.every(isWritten) ? place.naming : weaker(place.naming);
    for (const part of parts) this.visit(part, { ...place, naming });
  }
}

/** The literals that a file names, passes or places like a credential. Undefined when it is nested too deeply. */
export function secretsInCode({ body }: FileIr): Literal[] | undefined {
  const search = new Search();
  const pass = (): Literal[] => {
    for (const statement of body) search.visit(statement, ORDINARY);
    return search.found.splice(0);
  };
  try {
    const found = pass();
    // A use or a signature can come after the literal that it gives away.
    return search.carriers.size + search.signatures.size > 0 ? pass() : found;
  } catch (error) {
    if (error instanceof RangeError) return undefined;
    throw error;
  }
}
