import { FINDINGS_ON_FIRST_PAGE } from "@/lib/model/audit-pack";
import { idsOf, isAtLeast, isInDoubt, type Finding } from "@/lib/model/finding";
import { listOf } from "@/lib/model/prose";
import type { Sighting } from "./findings";

/** Both lists are ranked, and hold nothing that is dismissed. */
interface Rivals {
  inSlice: readonly Sighting[];
  anywhere: readonly Sighting[];
}

function idsIn(sightings: readonly Sighting[]): Set<string> {
  return new Set(sightings.flatMap(({ finding }) => idsOf(finding)));
}

function asBorrowed(sighting: Sighting): Sighting {
  return { ...sighting, finding: { ...sighting.finding, outsideSlice: true } };
}

/** The first page of the whole system's findings, then the rest of the slice's, so that a quiet slice hides nothing. */
export function withFirstPageOfAll({ inSlice, anywhere }: Rivals): Sighting[] {
  const own = idsIn(inSlice);
  const first = anywhere
    .slice(0, FINDINGS_ON_FIRST_PAGE)
    .map((one) => (own.has(one.finding.id) ? one : asBorrowed(one)));
  const told = idsIn(first);
  return [...first, ...inSlice.filter(({ finding }) => !told.has(finding.id))];
}

/** The first page changes as its findings are fixed, so a gate takes from other slices only one that is worse than all. */
export function withWorstOfAll({ inSlice, anywhere }: Rivals): Sighting[] {
  const isBorneOut = ({ finding }: Sighting): boolean => finding.standing !== "held" && !isInDoubt(finding);
  const [own, worst] = [inSlice.find(isBorneOut), anywhere.find(isBorneOut)];
  const isWorse = worst && !(own && isAtLeast(own.finding.severity, worst.finding.severity));
  return isWorse && !idsIn(inSlice).has(worst.finding.id) ? [asBorrowed(worst), ...inSlice] : [...inSlice];
}

/** The sentence that says which findings come from other slices, if any do. */
export function noteOnBorrowed(findings: readonly Finding[]): string[] {
  const places = findings.flatMap(({ outsideSlice }, index) => (outsideSlice ? String(index + 1) : []));
  if (places.length === 0) return [];
  const subject = places.length === 1 ? `Finding ${places[0]} lies` : `Findings ${listOf(places)} lie`;
  return [`${subject} outside it, among the worst anywhere.`];
}
