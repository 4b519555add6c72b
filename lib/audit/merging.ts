import { formatCitation } from "@/lib/model/citation";
import { groupBy, unique, uniqueBy } from "@/lib/model/collections";
import type { Finding } from "@/lib/model/finding";
import type { Sighting } from "./findings";
import { withVariedFirstPage } from "./first-page";
import { rank, withKindsInTurn } from "./ranking";
import { distinctEvidence, distinctSites } from "./system/evidence";
import type { System } from "./system/system";
import { someOf } from "./system/wording";

type Group = [Sighting, ...Sighting[]];

/** `the calls to a and b`, or the other services' names. */
function describeOthers(lead: Finding, others: readonly Finding[]): string {
  const nodes = unique(others.map(({ node }) => node)).filter((node) => node !== lead.node);
  const own = others.filter(({ node }) => node === lead.node);
  const dependencies = unique(own.flatMap(({ dependency }) => (dependency !== lead.dependency && dependency) || []));
  const parts = [
    dependencies.length > 0 ? `its calls to ${someOf(dependencies)}` : own.length > 0 && "other places in it",
    nodes.length > 0 && someOf(nodes),
  ];
  return parts.filter(Boolean).join(", and for ");
}

function merge(group: Group): Sighting {
  const [lead] = group;
  const findings = group.map(({ finding }) => finding);
  const others = uniqueBy(findings, ({ id }) => id).slice(1);
  // What is unknown about a lesser repeat is no reason to doubt the one that leads.
  const borrowed = findings
    .slice(1)
    .filter(({ undeployed }) => undeployed === lead.finding.undeployed)
    .flatMap(({ evidence }) => evidence.filter((item) => item.class === "verified"));
  const finding: Finding = {
    ...lead.finding,
    evidence: distinctEvidence([...lead.finding.evidence, ...borrowed]),
    sites: distinctSites(findings.flatMap(({ sites = [] }) => sites)),
    blastRadius: unique(findings.flatMap(({ blastRadius }) => blastRadius)),
    ...(others.length > 0 && {
      repeats: others.map(({ id, node, dependency, title }) => ({ id, node, dependency, title })),
      consequence: `${lead.finding.consequence} The same goes for ${describeOthers(lead.finding, others)}.`,
    }),
  };
  const entries = unique(group.flatMap(({ weakness }) => weakness.entries));
  return { ...lead, finding, weakness: { ...lead.weakness, entries } };
}

/** Joins the groups whose leaders have one key. */
function regroup(groups: readonly Group[], keyOf: (lead: Sighting) => string): Group[] {
  const joined = groupBy(groups, ([lead]) => keyOf(lead)).values();
  return [...joined].map(([first, ...rest]): Group => [...first, ...rest.flat()]);
}

export function causeOf({ finding, weakness }: Sighting): string {
  if (weakness.cause === undefined) return finding.id;
  // As a repeat of one that is in force, a finding about a part that is not run would lose its doubt.
  return `${finding.kind} ${weakness.cause}${finding.undeployed ? " undeployed" : ""}`;
}

/** Shared code is one cause, however many services run it. */
function lineOf({ finding }: Sighting): string {
  return `${finding.kind} ${finding.evidence.slice(0, 1).map(formatCitation).join("")}`;
}

function groupById(system: System, sightings: readonly Sighting[]): Group[] {
  return [...groupBy(rank(system, sightings), ({ finding }) => finding.id).values()];
}

/** One finding for each id, worst first. */
export function mergeByPlace(system: System, sightings: readonly Sighting[]): Sighting[] {
  return groupById(system, sightings).map(merge);
}

/** One finding for each cause, led by its worst case, worst first. */
export function mergeByCause(system: System, sightings: readonly Sighting[]): Sighting[] {
  const merged = regroup(regroup(groupById(system, sightings), causeOf), lineOf).map(merge);
  return withVariedFirstPage(system, withKindsInTurn(system, rank(system, merged)));
}
