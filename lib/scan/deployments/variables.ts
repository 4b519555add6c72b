import { stayWithin } from "../budgets";
import { Value } from "../documents/value";

export type Lookup = (name: string) => string | null | undefined;

const REFERENCE = /\$(?:\$|([A-Za-z_]\w*)|\{([A-Za-z_]\w*)(:?[-+?])?)/y;
const ASSIGNMENT = /^\s*(?:export\s+)?([A-Za-z_][\w.:-]*)\s*=\s*(.*)$/;

/**
 * Expands `$NAME` and `${NAME:-default}` as a shell or Compose would. A variable that is set nowhere in the source
 * stays as `${NAME}`, since the rest of the text may still name a host.
 */
export function interpolate(text: string, lookup: Lookup, depth = 0): string {
  let result = "";
  let position = 0;
  for (let start = text.indexOf("$"); start >= 0; start = text.indexOf("$", position)) {
    REFERENCE.lastIndex = start;
    const [matched = "$", bare, braced, operator] = REFERENCE.exec(text) ?? [];
    result += text.slice(position, start);
    position = start + matched.length;
    if (bare) result += lookup(bare) ?? `\${${bare}}`;
    else if (!braced) result += "$";
    else {
      const end = closingBrace(text, position);
      if (end < 0) return result + text.slice(start);
      stayWithin("nestedParts", depth);
      const operand = interpolate(text.slice(position, end), lookup, depth + 1);
      result += expand(lookup(braced), operator ?? "", operand) ?? `\${${braced}}`;
      position = end + 1;
    }
    stayWithin("expansion", result.length - position);
  }
  return result + text.slice(position);
}

function expand(value: string | null | undefined, operator: string, operand: string): string | null {
  const isSet = value != null && !(operator.startsWith(":") && value === "");
  if (operator.endsWith("-")) return isSet ? value : operand;
  if (operator.endsWith("+")) return isSet ? operand : "";
  return value ?? null;
}

function closingBrace(text: string, from: number): number {
  for (let depth = 1, position = from; position < text.length; position++) {
    if (text[position] === "{") depth++;
    if (text[position] === "}" && --depth === 0) return position;
  }
  return -1;
}

/** Null when nothing but a variable from outside the source is left of the text. */
export function knownText(text: string | null): string | null {
  return text === null || /^\$\{\w+\}$/.test(text) ? null : text;
}

/** Reads a `.env` file. Later lines may use earlier ones, and then the outer variables. */
export function parseDotenv(text: string, file: string, outer: Lookup = () => null): Map<string, Value> {
  const variables = new Map<string, Value>();
  const lookup: Lookup = (name) => variables.get(name)?.text ?? outer(name);
  text.split("\n").forEach((line, index) => {
    const [, name, written = ""] = ASSIGNMENT.exec(line) ?? [];
    if (!name) return;
    const [, quote, quoted] = /^(["'])(.*?)(?<!\\)\1/.exec(written) ?? [];
    const content = quoted ?? written.replace(/(^|\s)#.*/, "").trim();
    variables.set(name, new Value(quote === "'" ? content : interpolate(content, lookup), { file, line: index + 1 }));
  });
  return variables;
}

/** The names under which teams check in an example of a `.env` file, such as `.env.example` and `sample.env`. */
export function examplesOf(path: string): string[] {
  return ["example", "sample", "template", "dist", "default", "defaults"].flatMap((word) => [
    `${path}.${word}`,
    `${path}-${word}`,
    ...[`${word}.env`, `.${word}.env`, `env.${word}`, `env-${word}`].map((name) =>
      path.replace(/(?<=^|\/)\.env$/, name),
    ),
  ]);
}
