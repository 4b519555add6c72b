import { createHash } from "node:crypto";
import { posix } from "node:path";
import { wordsIn } from "@/lib/model/name-hints";
import { stayWithin } from "../../../budgets";
import { type Data, dictionary, listOf, type Method, numberOf, textOf } from "./data";

/** A function whose arguments are all text. */
function onText(work: (...texts: string[]) => Data): Method {
  return (...values) => work(...values.map(textOf));
}

function repeated(text: string, count: string): string {
  stayWithin("sequence", Number(count) * text.length);
  return text.repeat(Math.max(0, Number(count) || 0));
}

function indent(width = "", text = ""): string {
  return repeated(" ", width) + text.replaceAll("\n", `\n${repeated(" ", width)}`);
}

/** Go's expressions run in linear time and JavaScript's do not, so repeated groups that repeat inside are refused. */
function expression(pattern = ""): RegExp {
  if (/\([^()]*[*+|][^()]*\)+[*+]/.test(pattern)) throw new Error(`the expression ${pattern} is too complex to match`);
  return new RegExp(pattern.replace(/^\(\?i\)/, "").replaceAll("(?P<", "(?<"), pattern.startsWith("(?i)") ? "gi" : "g");
}

function printf(format: Data = "", ...values: Data[]): string {
  return textOf(format).replace(
    /%(0?)(\d{0,2})(?:\.(\d))?([a-z%])/g,
    (_, zero: string, width: string, precision: string | undefined, verb: string) => {
      if (verb === "%") return "%";
      const value = values.shift();
      if (verb === "q") return JSON.stringify(textOf(value));
      return (verb === "f" ? numberOf(value).toFixed(Number(precision ?? 6)) : textOf(value)).padStart(
        Number(width),
        zero || " ",
      );
    },
  );
}

function hashed(algorithm: string): Method {
  return onText((text = "") => createHash(algorithm).update(text).digest("hex"));
}

function quoted(quote: (text: string) => string): Method {
  return (...values) =>
    values
      .filter((value) => value !== null)
      .map((value) => quote(textOf(value)))
      .join(" ");
}

/** Made anew at each install. A fixed placeholder keeps two scans alike, and reads as a value from outside. */
const generated: Method = () => "${generated}";
const capitalised = (word: string): string => word.charAt(0).toUpperCase() + word.slice(1);

export const TEXT_FUNCTIONS: Record<string, Method> = {
  printf,
  print: onText((...texts) => texts.join("")),
  println: onText((...texts) => `${texts.join(" ")}\n`),
  cat: onText((...texts) => texts.join(" ")),
  toString: (value: Data = null) => textOf(value),
  toStrings: (list) => listOf(list).map(textOf),
  quote: quoted((text) => JSON.stringify(text)),
  squote: quoted((text) => `'${text}'`),
  indent: onText(indent),
  nindent: onText((width, text) => `\n${indent(width, text)}`),
  upper: onText((text = "") => text.toUpperCase()),
  lower: onText((text = "") => text.toLowerCase()),
  title: onText((text = "") => text.replace(/\w+/g, capitalised)),
  camelcase: onText((text = "") => wordsIn(text).map(capitalised).join("")),
  snakecase: onText((text = "") => wordsIn(text).join("_")),
  kebabcase: onText((text = "") => wordsIn(text).join("-")),
  nospace: onText((text = "") => text.replace(/\s/g, "")),
  trim: onText((text = "") => text.trim()),
  trimAll: onText((characters = "", text = "") => {
    const isKept = (character: string): boolean => !characters.includes(character);
    return [...text].slice([...text].findIndex(isKept), [...text].findLastIndex(isKept) + 1).join("");
  }),
  trimPrefix: onText((prefix = "", text = "") => (text.startsWith(prefix) ? text.slice(prefix.length) : text)),
  trimSuffix: onText((suffix = "", text = "") =>
    text.endsWith(suffix) ? text.slice(0, text.length - suffix.length) : text,
  ),
  trunc: onText((length, text = "") =>
    Number(length) < 0 ? text.slice(Number(length)) : text.slice(0, Number(length)),
  ),
  substr: onText((start, end, text = "") =>
    text.slice(Math.max(0, Number(start)), Number(end) < 0 ? undefined : Number(end)),
  ),
  repeat: onText((count = "", text = "") => repeated(text, count)),
  replace: onText((old = "", replacement = "", text = "") => text.split(old).join(replacement)),
  contains: onText((part = "", text = "") => text.includes(part)),
  hasPrefix: onText((prefix = "", text = "") => text.startsWith(prefix)),
  hasSuffix: onText((suffix = "", text = "") => text.endsWith(suffix)),
  splitList: onText((separator = "", text = "") => text.split(separator)),
  split: onText((separator = "", text = "") =>
    dictionary(text.split(separator).map((part, index) => [`_${index}`, part])),
  ),
  join: (separator, list) => (Array.isArray(list) ? list.map(textOf).join(textOf(separator)) : textOf(list)),
  regexMatch: onText((pattern, text = "") => expression(pattern).test(text)),
  regexFind: onText((pattern, text = "") => expression(pattern).exec(text)?.[0] ?? ""),
  regexFindAll: onText((pattern, text = "") => [...(text.match(expression(pattern)) ?? [])]),
  regexSplit: onText((pattern, text = "") => text.split(expression(pattern))),
  regexReplaceAll: onText((pattern, text = "", replacement = "") =>
    text.replace(expression(pattern), replacement.replace(/\$\{(\d)\}/g, "$$0$1")),
  ),
  regexReplaceAllLiteral: onText((pattern, text = "", replacement = "") =>
    text.replace(expression(pattern), () => replacement),
  ),
  b64enc: onText((text = "") => Buffer.from(text).toString("base64")),
  b64dec: onText((text = "") => Buffer.from(text, "base64").toString()),
  urlquery: onText((text = "") => encodeURIComponent(text)),
  base: onText((path = "") => posix.basename(path)),
  dir: onText((path = "") => posix.dirname(path)),
  ext: onText((path = "") => posix.extname(path)),
  sha1sum: hashed("sha1"),
  sha256sum: hashed("sha256"),
  ...Object.fromEntries(
    "adler32sum randAlpha randAlphaNum randAscii randNumeric randBytes uuidv4 now date dateInZone unixEpoch htpasswd bcrypt derivePassword genPrivateKey genCA genSignedCert genSelfSignedCert"
      .split(" ")
      .map((name) => [name, generated]),
  ),
};
