import { SUPPORT_NAME, wordsIn } from "@/lib/model/name-hints";

/** Words that say what sort of thing a component is, and that teams add or leave out freely. */
const FILLER = new Set([
  "service",
  "services",
  "svc",
  "srv",
  "microservice",
  "ms",
  "server",
  "app",
  "api",
  "deployment",
  "deploy",
  "container",
]);

export function plain(name: string): string {
  return name.toLowerCase().replace(/[^a-z0-9]/g, "");
}

/** The words that tell a component from others: `Cart.API`, `cart-svc` and `cartservice` all give `cart`. */
export function stemWordsOf(name: string): string[] {
  const words = wordsIn(name).map((word) => word.replace(/(?<=..)(?<!micro)(micro)?service$/, ""));
  const telling = words.filter((word) => !FILLER.has(word));
  return (telling.length > 0 ? telling : words).map((word) => word.replace(/(?<=...)s$/, ""));
}

export function stemOf(name: string): string {
  return stemWordsOf(name).join("");
}

/** A name in each form that it is compared in, worked out once for the many comparisons that it takes part in. */
export interface NameForms {
  name: string;
  plain: string;
  stem: string;
  /** The stem's words, each behind a hyphen. */
  ending: string;
}

export function formsOf(name: string): NameForms {
  const words = stemWordsOf(name);
  return { name, plain: plain(name), stem: words.join(""), ending: `-${words.join("-")}` };
}

export function haveSameEnding({ ending: left }: NameForms, { ending: right }: NameForms): boolean {
  return left !== "-" && right !== "-" && (left.endsWith(right) || right.endsWith(left));
}

/** Whether one name is the other behind a prefix, as `shop-order-service` is to `orders`. */
export function endsAlike(left: string, right: string): boolean {
  return haveSameEnding(formsOf(left), formsOf(right));
}

export function isSupportName(name: string): boolean {
  return SUPPORT_NAME.test(wordsIn(name).join(" "));
}

/** The only item, or null when there is none or a choice would be a guess. */
export function only<Item>(items: Iterable<Item>): Item | null {
  const [first, ...others] = new Set(items);
  return others.length === 0 ? (first ?? null) : null;
}
