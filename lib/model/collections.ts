export function unique<Item>(items: Iterable<Item>): Item[] {
  return [...new Set(items)];
}

/** Keeps the first item of each key. */
export function uniqueBy<Item>(items: Iterable<Item>, keyOf: (item: Item) => unknown): Item[] {
  return [...groupBy(items, keyOf).values()].map(([first]) => first);
}

export function groupBy<Item, Key>(items: Iterable<Item>, keyOf: (item: Item) => Key): Map<Key, [Item, ...Item[]]> {
  const groups = new Map<Key, [Item, ...Item[]]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

/** Orders by code unit, so that output does not depend on the machine's locale. */
export function compareText(left: string, right: string): number {
  return left < right ? -1 : left > right ? 1 : 0;
}

/** The value that a `Map` or `WeakMap` holds for a key, which is computed the first time. */
export function remembered<Key, Value>(
  cache: { get(key: Key): Value | undefined; set(key: Key, value: Value): unknown },
  key: Key,
  compute: () => NoInfer<Value>,
): Value {
  const known = cache.get(key);
  if (known !== undefined) return known;
  const value = compute();
  cache.set(key, value);
  return value;
}

/** An item, then each that `next` leads to, until there is none or the way leads in a circle. */
export function chainFrom<Item>(start: Item | null | undefined, next: (item: Item) => Item | null | undefined): Item[] {
  const chain = new Set<Item>();
  for (let item = start; item != null && !chain.has(item); item = next(item)) chain.add(item);
  return [...chain];
}
