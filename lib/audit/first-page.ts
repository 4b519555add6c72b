import { FINDINGS_ON_FIRST_PAGE } from "@/lib/model/audit-pack";
import { groupBy, unique, uniqueBy } from "@/lib/model/collections";
import type { Sighting } from "./findings";
import { isProminent, isWidespread } from "./prominence";
import { isCertain } from "./ranking";
import type { System } from "./system/system";

function topicOf({ finding, weakness }: Sighting): string {
  return weakness.topic ?? `${finding.kind} ${finding.dependency ?? finding.node}`;
}

/** Two stand for a kind: its worst, and the most widespread of the rest. */
function examplesOf([worst, ...rest]: [Sighting, ...Sighting[]]): Sighting[] {
  const [widest] = rest
    .filter(isWidespread)
    .toSorted((left, right) => (right.finding.sites?.length ?? 0) - (left.finding.sites?.length ?? 0));
  return widest ? [worst, widest] : [worst, ...rest.slice(0, 1)];
}

/** The worst finding leads. Those that a team would act on, each saying something new, join it on the first page. */
export function withVariedFirstPage(system: System, ranked: readonly Sighting[]): Sighting[] {
  const certain = ranked.filter((sighting) => isCertain(system, sighting));
  const prominent = uniqueBy(
    certain.filter((sighting, index) => index === 0 || isProminent(system, sighting)),
    topicOf,
  );
  const examples = new Set([...groupBy(prominent, ({ finding }) => finding.kind).values()].flatMap(examplesOf));
  const byPreference = [
    ...prominent.filter((sighting) => examples.has(sighting)),
    ...certain.filter((sighting) => sighting.weakness.isCommonplace && isWidespread(sighting)),
    ...prominent,
    ...certain,
  ];
  // Where the certain findings leave places, those in doubt take them only to say something new.
  const choice = unique([...uniqueBy(byPreference, topicOf), ...certain, ...uniqueBy(ranked, topicOf)]);
  const page = new Set(choice.slice(0, FINDINGS_ON_FIRST_PAGE));
  return unique([...ranked.filter((sighting) => page.has(sighting)), ...ranked]);
}
