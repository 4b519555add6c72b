import { type Naming, namingOf, SPEAKS_OF_SECRETS, wordsOf } from "@/lib/platform/redaction/names";
import type { CallExpression } from "../ir/nodes";
import { dottedName, lastName } from "../ir/walk";

// A file is searched before any library is known, so these go by the words that libraries share.

const CONVERSION =
  /^(?:from|new|of|some|ok|into|(?:to_?)?(?:string|owned|char_?array|byte_?array)|str|(?:get|as)?_?bytes?|encode|field|freeze|trim|strip|secret_?str(?:ing)?|b(?:ase)?64_?(?:de|en)code|from_?base64_?string|atob|btoa|)$/i;
const LOOKUP =
  /env|^(?:get|fetch|config)|^(?:set|put|add|append|insert|define)$|header|property|param|setting|default|unwrap_or|or_?else/i;
/** What these are given last is the credential. */
const SIGNS_IN =
  /(?:^| )(?:credentials?|basic ?auth|(?:user ?name|user) password(?: \w+)?|password authentication|log ?in|authenticate)$|^auth$/;
/** These take an address or a name, a user, and then the password. */
const CONNECTS =
  /^(?:get connection|(?:mysqli? )?(?:real )?p?connect|mysqli|pdo|sequelize|plain auth|driver manager data source)$/;
/** These take a key, after what to sign or how, if anything. */
const SIGNS = /^(?:sign|create hmac|hmac sha key for|cookie parser|symmetric security key)$/;
const TAKES_A_KEY =
  /client$|\b(?:auth|sign|verify|hmac\w*|encrypt|decrypt|cipher\w*|connect\w*|parser|basic|credentials?)\b/;
/** A function with such a name is given the name of a secret, or what to make one of. */
const READS = /^(?:get|read|load|fetch|find|has|is|delete|remove|create|generate|request|require|add|parse|use|on)\b/;

/** A quick test that most names fail. With the one for names of secrets, it must pass all that the above take. */
const MAY_TAKE_SECRET = /conn|sign|log.?in|client|verify|hmac|crypt|cipher|parser|basic|mysqli|pdo|sequelize|source/i;

/** Whether a call gives its receiver or first argument in another type: `Buffer.from("…")`, `"…".to_string()`. */
export function isConversion({ callee }: CallExpression): boolean {
  return CONVERSION.test(lastName(callee));
}

/** Whether each of its string arguments names the next: `Map.of("name", "…")`, `flag.String("name", "…", help)`. */
export function takesPairs({ callee, arguments: given }: CallExpression): boolean {
  if (given.length < 2 || callee.kind !== "member") return false;
  return /^(?:of|entry|String(?:Var)?P?)$/.test(callee.name) && /(?:Map|flag)$/.test(dottedName(callee.object));
}

/** Whether it takes a name and then a value or a default: `getenv("NAME", "…")`, `setHeader("Name", "…")`. */
export function isLookup({ callee }: CallExpression): boolean {
  return LOOKUP.test(lastName(callee));
}

/** What the function's own name says of one of its positional arguments. */
export function namingOfArgument({ callee }: CallExpression, index: number, count: number): Naming {
  const isConstructor = /^(?:new|create|of)$/i.test(lastName(callee));
  const name = isConstructor ? (dottedName(callee).split(/\.|::/).at(-2) ?? "") : lastName(callee);
  if (!MAY_TAKE_SECRET.test(name) && !SPEAKS_OF_SECRETS.test(name)) return "ordinary";
  const words = wordsOf(/^basic$/i.test(name) ? "basic auth" : name);
  if (CONNECTS.test(words) && index === 2) return "secret";
  if (SIGNS.test(words) && index === Math.min(count - 1, 1)) return "secret";
  if (words.endsWith("credential") && index > 0) return index === count - 1 ? "secret" : "suspect";
  if (SIGNS_IN.test(words) && (index === 1 || (count === 1 && /key|^auth$/.test(words)))) return "secret";
  if (namingOf(name) === "secret" && !READS.test(words) && !SIGNS_IN.test(words) && count === 1) return "secret";
  return namingOf(name) !== "ordinary" || SIGNS_IN.test(words) || TAKES_A_KEY.test(words) ? "suspect" : "ordinary";
}
