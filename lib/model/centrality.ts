import type { EntryPoint } from "./call";
import { unique } from "./collections";
import { CHORE_WORD, UNIVERSAL_SUBJECT } from "./name-hints";
import { isCatchAll } from "./route";
import { keyOfWords, keysIn, phrasesInEntry, recordIn, type Phrase } from "./subject";
import type { SystemModel } from "./system-model";

/** What a subject that every product has keeps of its measures. */
const SHARE_OF_UNIVERSAL = 0.12;
/** A measure with less than this in its top subject tells little, and counts for less. */
const ENOUGH = { code: 200_000, tests: 200_000, readme: 20, calls: 60, entries: 15, signals: 8 };
/** Leaves the work to decide where no file is named for anything, as in a scan that measured no subjects. */
const FLOOR = 0.1;

/** A catch-all or a dispatcher runs all the code there is, so the very largest set no standard. */
const OUTLIERS = 0.01;
/** Where no entry point runs this much, their code was hardly followed. */
const ENOUGH_CODE = 40;
/** A few mentions may be chance. */
const ENOUGH_MENTIONS = 20;

type Measure = keyof typeof ENOUGH;

function summed(amounts: readonly (readonly [string, number])[]): Map<string, number> {
  const sums = new Map<string, number>();
  for (const [key, amount] of amounts) sums.set(key, (sums.get(key) ?? 0) + amount);
  return sums;
}

function tally(keys: readonly string[]): Map<string, number> {
  return summed(keys.map((key) => [key, 1]));
}

/** How central each thing that the work is named for is to a system, from 0 to 1, by its key. */
export function centralityOf({
  name: system,
  subjects,
  entryPoints,
  calls,
  signals,
  nodes,
}: SystemModel): Map<string, number> {
  const stores = new Set(nodes.filter(({ kind }) => kind === "datastore").map(({ id }) => id));
  const records = calls.flatMap((call) => (stores.has(call.to ?? "") ? [recordIn(call) ?? []] : []));
  const named = entryPoints.map(phrasesInEntry);
  const keysOf = (phrases: readonly Phrase[]): string[] => [...keysIn(phrases.flat().join(" "))];
  const amounts: Record<Measure, Map<string, number>> = {
    code: summed(subjects.map(({ key, codeBytes }) => [key, codeBytes])),
    tests: summed(subjects.map(({ key, testBytes }) => [key, testBytes])),
    readme: summed(subjects.map(({ key, mentions }) => [key, mentions])),
    // A record is a kind of its last word, and only belongs to the others.
    calls: tally(
      records.flatMap((record) => [...keysOf([record]), ...unique([record, record.slice(-1)].map(keyOfWords))]),
    ),
    entries: tally(named.flatMap(keysOf)),
    signals: tally(signals.flatMap(({ name, kind }) => (kind === "health-route" ? [] : [...keysIn(name)]))),
  };
  // What most names share is where the product is mounted.
  const isMount = (key: string): boolean =>
    named.length >= ENOUGH.entries && (amounts.entries.get(key) ?? 0) > named.length * 0.6 && !amounts.calls.has(key);
  // A product's own name is on its packages and all over its README, so only its records can show it to be a subject.
  const isProductName = (phrase: Phrase): boolean =>
    keysIn(system).has(keyOfWords(phrase)) && !records.some((record) => keyOfWords(record) === keyOfWords(phrase));
  const shares = new Map(
    [...named.flat(), ...records]
      .map(
        (phrase) =>
          [keyOfWords(phrase), isUniversal(phrase) || isProductName(phrase) ? SHARE_OF_UNIVERSAL : 1] as const,
      )
      .filter(([key]) => key !== "" && !isMount(key)),
  );

  const scaled = (measure: Measure): ((key: string) => number) => {
    const amountOf = (key: string): number => (amounts[measure].get(key) ?? 0) * (shares.get(key) ?? 0);
    const most = [...shares.keys()].reduce((top, key) => Math.max(top, amountOf(key)), ENOUGH[measure]);
    return (key) => Math.sqrt(amountOf(key) / most);
  };
  const [code, tests, readme] = [scaled("code"), scaled("tests"), scaled("readme")];
  const [stored, served, watched] = [scaled("calls"), scaled("entries"), scaled("signals")];
  const inFiles = (key: string): number => 3 * code(key) + 1.5 * tests(key) + 3 * readme(key) + FLOOR;
  // A store's client may be one that is not read, so entry points can stand in for its calls.
  const inWork = (key: string): number =>
    Math.max(stored(key), served(key)) + (stored(key) + served(key) + watched(key)) / 3;
  // Many files are named for a `table` or a `component`, so both kinds of measure must agree.
  const scores = new Map([...shares.keys()].map((key) => [key, inFiles(key) ** (2 / 3) * inWork(key) ** (1 / 3)]));
  const best = [...scores.values()].reduce((top, score) => Math.max(top, score), Number.MIN_VALUE);
  return new Map([...scores].map(([key, score]) => [key, score / best]));
}

/** How much code an entry point runs beside those that run most, from 0 to 1. A half where that does not tell. */
export function codeSharesIn(entries: readonly EntryPoint[]): (entry: EntryPoint) => number {
  const sizes = entries.flatMap(({ kind, codeSize }) =>
    kind === "startup" || kind === "command" ? [] : (codeSize ?? []),
  );
  const most = leadingAmong(sizes);
  return ({ name, codeSize }) =>
    codeSize === undefined || isCatchAll(name) ? 0.5 : Math.min(1, Math.sqrt(codeSize / Math.max(most, ENOUGH_CODE)));
}

/** How often tests and documentation name an entry point beside those that they name most, from 0 to 1. */
export function mentionSharesIn(entries: readonly EntryPoint[]): (entry: EntryPoint) => number {
  const most = leadingAmong(entries.flatMap(({ mentions }) => mentions ?? []));
  return ({ mentions = 0 }) => Math.min(1, mentions / Math.max(most, ENOUGH_MENTIONS));
}

function leadingAmong(amounts: readonly number[]): number {
  return amounts.toSorted((left, right) => right - left)[Math.floor(amounts.length * OUTLIERS)] ?? 0;
}

export function isUniversal(phrase: Phrase): boolean {
  return phrase.every((word) => UNIVERSAL_SUBJECT.test(word) || CHORE_WORD.test(word));
}
