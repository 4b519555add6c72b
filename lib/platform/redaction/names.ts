/**
 * What a name or a place says of the literal in it. Under `secret`, all is masked that is not known to be harmless.
 * Under `suspect`, all is masked that does not read as words: `routingKey: "order.created"` stays.
 */
export type Naming = "secret" | "suspect" | "ordinary";

const KEY_KINDS =
  "api|access|secret|private|account|master|signing|encryption|subscription|license|auth|jwt|admin|hmac|cosmos|openai|stripe|primary|secondary|storage|app|client|session|service|shared|instrumentation";
const SECRET_WORD = `password|passwd|passphrase|secret|token|requirepass|masterauth|userpwd|\\b(?:auth|pwd|pw|pass|pswd|passcode|credentials?|erlang cookie)|(?:${KEY_KINDS}) ?key`;
const SECRET_ENDING = new RegExp(
  `(?:${SECRET_WORD})(?: (?:prod|production|dev|test|staging|base|base 64|b 64|value|hash|\\d+))*$`,
);
const ONLY_SOUNDS_SECRET =
  /(?:cancel|cancellation|next|page|continuation|stopping|injection|existing) ?(?:token|secret)$|pull secret$|(?:proxy|grpc|fastcgi|uwsgi) pass$/;
const SUSPECT = new RegExp(
  `(?:${SECRET_WORD}|\\b(?:key|basicauth|authorization|bearer|creds?|salt|pepper|signature|cookie|sas|pat|psk|seed))s?\\b`,
);
/** The last word of a name for something about a secret, rather than the secret. */
const POINTER =
  /\b(?:names?|ids?|refs?|ur[il]s?|endpoint|host|port|address|path|file|dir|header|type|format|pattern|regex|algorithm|method|mode|provider|class|scopes?|version|prefix|length|size|count|ttl|timeout|lifetime|lifespan|duration|expiry|expiration|enabled|vault|serializer|deserializer)$/;

/** `dbPassword`, `DB_PASSWORD` and `db.password` are all "db password". */
export function wordsOf(name: string): string {
  return name
    .replace(/([a-z])([A-Z\d])/g, "$1 $2")
    .replace(/([A-Z])([A-Z][a-z]{2})/g, "$1 $2")
    .replace(/[^A-Za-z\d]+/g, " ")
    .trim()
    .toLowerCase();
}

/** A quick test that most names and texts fail. */
export const SPEAKS_OF_SECRETS =
  /pas|pw|psw|psk|secret|token|key|cred|auth|bearer|cookie|salt|pepper|signature|sas|pat\b|seed/i;

/** The last words decide: `dbPassword` holds a secret, while `secretName` and `TOKEN_URL` only point to one. */
export function namingOf(name: string): Naming {
  if (name === "" || !SPEAKS_OF_SECRETS.test(name)) return "ordinary";
  const words = wordsOf(name);
  if (ONLY_SOUNDS_SECRET.test(words)) return "ordinary";
  // Alone, `credentials` is as often a mode, as in a browser's `fetch`.
  if (SECRET_ENDING.test(words) && words !== "credentials") return "secret";
  return SUSPECT.test(words) && !POINTER.test(words) ? "suspect" : "ordinary";
}

export function isSecretName(name: string): boolean {
  return namingOf(name) === "secret";
}

export function stronger(left: Naming, right: Naming): Naming {
  return left === "secret" || right === "ordinary" ? left : right;
}

/** What a name says of the things near it, such as the fields of `credentials`. */
export function weaker(naming: Naming): Naming {
  return naming === "secret" ? "suspect" : naming;
}
