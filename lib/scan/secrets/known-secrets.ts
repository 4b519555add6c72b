import { groupBy } from "@/lib/model/collections";
import { REDACTED } from "@/lib/platform/redact";
import { escapeForPattern, type Span } from "@/lib/platform/redaction/spans";
import { isSecretValue, readsAsWords } from "@/lib/platform/redaction/values";

const SHORTEST_DISTINCT = 8;
const SHORTEST = 3;
const LONGEST = 1000;

/** Whether a text that holds this value must have it from the secret. That is not so of "postgres". */
function isDistinct(value: string): boolean {
  return (
    value.length >= SHORTEST_DISTINCT &&
    /[A-Za-z]/.test(value) &&
    (!readsAsWords(value) || /[A-Za-z][!@#$%^&*]+\w|^[a-z]{16,}$/.test(value))
  );
}

function usable(values: readonly string[]): string[] {
  return [...new Set(values)].filter(
    (value) => value.length >= SHORTEST && value.length <= LONGEST && isSecretValue(value, "secret"),
  );
}

function longestFirst(values: readonly string[]): string[] {
  return values.toSorted((left, right) => right.length - left.length);
}

function anyOf(values: readonly string[]): string {
  return longestFirst(values).map(escapeForPattern).join("|") || "(?!)";
}

/** The values of a source's secrets, so that each is masked wherever it was copied to. */
export class KnownSecrets {
  /** By how they begin, longest first. One pattern of them all would be too large to run fast. */
  private readonly distinct: Map<string, string[]>;
  private readonly beginning: RegExp;
  private readonly plain: RegExp;

  /**
   * Only what is `configured` can be interpolated into a deployment. A password that is also one of the `names` of the
   * system's parts cannot be hidden by hiding that name.
   */
  constructor(configured: readonly string[], others: readonly string[], names: readonly string[]) {
    const distinct = usable([...configured, ...others]).filter(
      (value) => isDistinct(value) && !names.some((name) => name.includes(value)),
    );
    const encoded = distinct.flatMap((value) => [
      encodeURIComponent(Buffer.from(value).toString()),
      Buffer.from(value).toString("base64"),
    ]);
    this.distinct = groupBy(longestFirst([...distinct, ...encoded]), (value) => value.slice(0, SHORTEST_DISTINCT));
    this.beginning = new RegExp(anyOf([...this.distinct.keys()]), "g");
    this.plain = new RegExp(
      `(?:(?<![\\w.-])|(?<=(?:^|\\s)-\\w))(?:${anyOf(usable(configured).filter((value) => !names.includes(value)))})(?![\\w-])`,
      "g",
    );
  }

  copiesIn(text: string): Span[] {
    const { beginning, distinct } = this;
    const copies: Span[] = [];
    for (let match = beginning.exec(text); match; match = beginning.exec(text)) {
      const start = match.index;
      const copy = distinct.get(match[0])?.find((value) => text.startsWith(value, start));
      if (copy) copies.push({ start, end: start + copy.length });
      beginning.lastIndex = start + (copy?.length ?? 1);
    }
    return copies;
  }

  /** A value that was put together from `written` may hold a plain word that it shows, and no other. */
  maskInterpolated(value: string, written: () => string): string {
    return value.replace(this.plain, (word) => (written().match(this.plain)?.includes(word) ? word : REDACTED));
  }
}
