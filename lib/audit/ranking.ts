import { compareText, groupBy, unique, uniqueBy } from "@/lib/model/collections";
import type { Symptom } from "@/lib/model/fault";
import { CONFIDENCES, SEVERITIES } from "@/lib/model/finding";
import type { Sighting } from "./findings";
import type { System } from "./system/system";

/** What no dashboard shows, and no restart repairs. */
const SILENT_SYMPTOMS: readonly Symptom[] = ["lost-writes", "duplicates", "inconsistency"];

/** The weight of the work that runs into it. A weakness of a whole node meets all the work that passes through it. */
function exposureOf(system: System, { finding, weakness, rule }: Sighting): number {
  // A gap in proof, or a line that nothing is known to reach, exposes no work by itself.
  if (rule.property === "diagnosability" || rule.property === "verifiability") return 0;
  if (finding.evidence.some((evidence) => evidence.class === "unknown")) return 0;
  const work = weakness.entries.filter((entry) => system.isWork(entry));
  const weights =
    work.length > 0 ? work.map((entry) => system.weights.behind(entry)) : [system.weights.through(weakness.node)];
  return weights.reduce((heaviest, weight) => Math.max(heaviest, weight), 1);
}

/** Whether only chores run into it, or nothing is known to. */
function isOffThePath(system: System, { finding, weakness: { entries } }: Sighting): boolean {
  if (finding.onCriticalPath) return false;
  const onlyChores = entries.length > 0 && entries.every((entry) => system.purpose.standingOf(entry).isChore);
  return onlyChores || finding.evidence.some((evidence) => evidence.class === "unknown");
}

/** Lower comes first. Among what is deployed, severity decides; then a critical mark, exposure, detectability, recovery cost and leverage break ties. */
function keyOf(system: System, sighting: Sighting): number[] {
  const { finding, rule } = sighting;
  const exposure = exposureOf(system, sighting);
  const isSilent = finding.experiment !== null && SILENT_SYMPTOMS.includes(finding.experiment.symptom);
  return [
    Number(finding.undeployed ?? false),
    SEVERITIES.indexOf(finding.severity),
    Number(!finding.onCriticalPath),
    Number(isOffThePath(system, sighting)),
    Number(sighting.weakness.needsLoneFailure ?? false),
    // In bands, so that a slightly busier path does not outweigh everything after it.
    -Math.ceil(Math.log(exposure + 1) / Math.log(4)),
    isSilent ? 0 : 1,
    rule.property === "safety" || rule.property === "recoverability" ? 0 : 1,
    -(finding.repeats?.length ?? 0),
    -exposure,
    -(sighting.weakness.stakes ?? 0),
    CONFIDENCES.indexOf(finding.confidence),
  ];
}

export function rank(system: System, sightings: readonly Sighting[]): Sighting[] {
  return sightings
    .map((sighting) => ({ sighting, key: keyOf(system, sighting) }))
    .toSorted((left, right) => {
      const difference = left.key.map((value, index) => value - (right.key[index] ?? 0)).find((value) => value !== 0);
      return difference ?? compareText(left.sighting.finding.id, right.sighting.finding.id);
    })
    .map(({ sighting }) => sighting);
}

/** Of findings that are equally severe, each kind has its turn before any has a second. They must be ranked already. */
export function withKindsInTurn(ranked: readonly Sighting[]): Sighting[] {
  const tiers = groupBy(ranked, ({ finding }) => [finding.undeployed, finding.severity, finding.onCriticalPath].join());
  return [...tiers.values()].flatMap((tier) => {
    const leaders = uniqueBy(tier, ({ finding }) => finding.kind).filter(({ finding }) => finding.confidence !== "low");
    return unique([...leaders, ...tier]);
  });
}
