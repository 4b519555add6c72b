import { configuredSecrets, namedSecrets, quotedSecrets } from "./redaction/assignments";
import { secretsInCommands } from "./redaction/commands";
import { secretsInDocument } from "./redaction/documents";
import { namingOf } from "./redaction/names";
import { secretsByEntropy, secretsByShape, shortSecretsByEntropy } from "./redaction/shapes";
import { masked, matchesIn, REDACTED, type Span } from "./redaction/spans";
import { isSecretValue } from "./redaction/values";
import { yamlEntries } from "./redaction/yaml-entries";

export { isSecretName } from "./redaction/names";
export { REDACTED } from "./redaction/spans";

const CODE_FILE =
  /\.(?:[cm]?[jt]sx?|go|py|java|kts?|cs|razor|rs|r[bu]|php|tf|bicep|vue|scala|gradle|exs?|swift|c|cpp)$/i;
const CONFIGURATION_FILE =
  /\.(?:ya?ml|tpl|toml|tfvars|properties|ini|conf|cnf|cfg|env|sh|dockerfile)$|(?:^|\/)(?:\.env|Dockerfile|Containerfile)[^/]*$/i;
/** The strings and comments of most languages. */
const WORDS_IN_CODE = [
  /(?<!\S)\/\*(?<value>[^]{1,8000}?)\*\//dg,
  /<<[-~]?(?<tag>[A-Z]{2,20})\n(?<value>[^]{1,8000}?)\n[ \t]*\k<tag>$/dgm,
  /(?<quote>["'`])(?<value>(?:\\.|(?!\k<quote>)[^\\\n]){0,4000})\k<quote>/dg,
  /(?:(?<![:\w"'])(?:\/\/|\/\*|#(?![[{]))|^[ \t]*\*(?= ))(?<value>.*)/dgm,
];
const NESTED_YAML = /^[ -]*[\w.-]+:.*\n +(?:- |[\w.-]+:(?: |$))|^[ -]*[\w.-]+: [|>]-?\n|"kind": ?"Secret"/m;

export function isConfiguration(file: string): boolean {
  return CONFIGURATION_FILE.test(file);
}

/** Secrets in text whose syntax is not known: a string, a log, or what a person typed. */
export function secretsInText(text: string): Span[] {
  return [...secretsByShape(text), ...secretsByEntropy(text), ...namedSecrets(text), ...secretsInCommands(text)];
}

/** The same, for text that may be a document that someone pasted or embedded. */
export function secretsInPassage(text: string): Span[] {
  const inYaml = NESTED_YAML.test(text) ? yamlEntries(text).flatMap(secretsInDocument) : [];
  return [...secretsInText(text), ...inYaml];
}

/** Searches a pattern's matches as one text with a paragraph for each, and gives what is found its place in the whole. */
function withinMatches(text: string, pattern: RegExp, search: (joined: string) => Span[]): Span[] {
  const pieces: { from: number; shift: number }[] = [];
  let joined = "";
  for (const { start, value } of matchesIn(text, pattern)) {
    pieces.push({ from: joined.length, shift: start - joined.length });
    joined += `${value}\n\n`;
  }
  const placed = (offset: number): number => offset + (pieces.findLast(({ from }) => from <= offset)?.shift ?? 0);
  return joined === "" ? [] : search(joined).map(({ start, end }) => ({ start: placed(start), end: placed(end) }));
}

/** What can be found in a file without parsing it. Its name tells a variable from an unquoted password. */
export function secretsInFile(text: string, file: string): Span[] {
  const inLiteral = (literal: string): Span[] => [...secretsInText(literal), ...shortSecretsByEntropy(literal)];
  if (!CODE_FILE.test(file)) return [...inLiteral(text), ...(isConfiguration(file) ? configuredSecrets(text) : [])];
  return WORDS_IN_CODE.flatMap((pattern) => withinMatches(text, pattern, inLiteral)).concat(secretsByShape(text));
}

/** Replaces passwords, keys and tokens with `[redacted]`, and keeps the number of lines. */
export function redactSecrets(text: string, file = ""): string {
  if (file === "") return masked(text, secretsInPassage(text));
  const inYaml = /\.ya?ml$/i.test(file) ? secretsInPassage(text) : [];
  return masked(text, [...secretsInFile(text, file), ...quotedSecrets(text), ...inYaml]);
}

/** A setting's value, as it may be shown beside its name. */
export function redactSetting(name: string, value: string): string {
  if (isSecretValue(value, namingOf(name))) return REDACTED;
  return masked(value, [...secretsInPassage(value), ...shortSecretsByEntropy(value)]);
}
