/**
 * Picks a value out of everything that led to a call: the calls that built the client, the library objects passed to
 * them, and the setters called on any of those. The nearest to the call wins.
 *
 *     (0)                    the first argument of the operation itself
 *     Pool|Client(0).host    a key of the first argument of a call with one of these names
 *     create(*).timeout      a named argument, or a key of any argument
 *     .Timeout               a named argument, key or assigned property, anywhere
 *     setTimeout(0) s        a number there is in seconds (ns, us, ms, s or min; ms if not said)
 */
export type Selector = string;

/**
 * Method names, separated by spaces. `*` stands for any letters, `messages.create` also names what the method is
 * called on, and `on:message` also names its first argument, or the call that made that.
 */
export type Names = string;

interface Matcher {
  pattern: RegExp;
  /** A quick test of a path's last part, which most fail. */
  ending: RegExp;
  /** How many of a path's last parts the longest name spans. */
  parts: number;
}

const matchers = new Map<Names, Matcher>();

function anyOf(names: readonly string[]): string {
  return `(?:${names.map((name) => name.replace(/[.$?]/g, "\\$&").replaceAll("*", "[\\w$]*")).join("|")})`;
}

function lastPart(path: string): string {
  const name = path.slice(path.lastIndexOf(".") + 1);
  return name.slice(name.lastIndexOf("/") + 1);
}

function matcherOf(names: Names): Matcher {
  let matcher = matchers.get(names);
  if (!matcher) {
    const alternatives = names.trim().split(/\s+/);
    const endings = alternatives.flatMap((name) => [name, name.replace(/:.*/, "")]).map(lastPart);
    const parts = Math.max(...alternatives.map((name) => name.split(".").length));
    matcher = {
      pattern: new RegExp(`(?:^|[./])${anyOf(alternatives)}$`),
      ending: new RegExp(`^${anyOf(endings)}$`),
      parts,
    };
    matchers.set(names, matcher);
  }
  return matcher;
}

/** A query builder's path is long, and a pattern would try every name at each of its dots. */
function lastParts(path: string, count: number): string {
  let dot = path.length;
  for (let part = 0; part < count && dot > 0; part++) dot = path.lastIndexOf(".", dot - 1);
  return dot > 0 ? path.slice(dot) : path;
}

/** Whether a name, or the end of a dotted path, is one of `names`. */
export function isNamed(names: Names | undefined, path: string, firstArgument?: string): boolean {
  if (!names) return false;
  const { pattern, ending, parts } = matcherOf(names);
  if (!ending.test(lastPart(path))) return false;
  const end = lastParts(path, parts);
  return pattern.test(end) || (firstArgument !== undefined && pattern.test(`${end}:${firstArgument}`));
}
