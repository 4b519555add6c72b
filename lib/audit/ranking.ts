import { compareText, groupBy, unique, uniqueBy } from "@/lib/model/collections";
import type { Symptom } from "@/lib/model/fault";
import { CONFIDENCES, SEVERITIES } from "@/lib/model/finding";
import type { Sighting } from "./findings";
import { isProminent } from "./prominence";
import type { Rule, Weakness } from "./rule";
import type { System } from "./system/system";
import { isRequest } from "./system/uses";

/** What no dashboard shows, and no restart repairs. */
const SILENT_SYMPTOMS: readonly Symptom[] = ["lost-writes", "duplicates", "inconsistency"];

function isGapInProof({ property }: Rule): boolean {
  return property === "diagnosability" || property === "verifiability";
}

/** The weight of the work that runs into it. A weakness of a whole node meets all the work that passes through it. */
function exposureOf(system: System, { finding, weakness, rule }: Sighting): number {
  // A gap in proof, or a line that nothing is known to reach, exposes no work by itself.
  if (isGapInProof(rule)) return 0;
  if (finding.evidence.some((evidence) => evidence.class === "unknown")) return 0;
  const work = weakness.entries.filter((entry) => system.isWork(entry));
  const weights =
    work.length > 0 ? work.map((entry) => system.weights.behind(entry)) : [system.weights.through(weakness.node)];
  return weights.reduce((heaviest, weight) => Math.max(heaviest, weight), 1);
}

/** Services that share their code have the same routes and jobs, but the one that is exposed takes the requests. */
function isUnlikelyHost(system: System, { node, entries: [entry] }: Weakness): boolean {
  return entry !== undefined && isRequest(entry) !== system.workloadsOf(node).some(({ exposed }) => exposed);
}

/** What a team gains from hearing of a finding, from most to least. */
const CLASSES = ["certain", "doubtful", "optional", "slight", "unsettled", "unused"] as const;

function classOf(system: System, { finding, rule, weakness, restsOnAbsence }: Sighting): (typeof CLASSES)[number] {
  if (restsOnAbsence) return finding.undeployed ? "unused" : "unsettled";
  const isSlight = finding.severity === "low" || isGapInProof(rule);
  if (!finding.undeployed) return isSlight ? "slight" : finding.doubt === undefined ? "certain" : "doubtful";
  // A service that runs may be set up with a store or a feature that the selected deployment leaves out.
  const isOptional = !system.absent.includes(weakness.node) && !system.absent.includes(weakness.dependency ?? "");
  return isOptional && !isSlight ? "optional" : "unused";
}

export function isCertain(system: System, sighting: Sighting): boolean {
  return classOf(system, sighting) === "certain";
}

/** Findings that are level in this take turns by kind. Lower comes first. */
function tierOf(system: System, sighting: Sighting): number[] {
  const { finding, weakness } = sighting;
  return [
    CLASSES.indexOf(classOf(system, sighting)),
    SEVERITIES.indexOf(finding.severity),
    Number(!finding.onCriticalPath),
    Number(weakness.isCommonplace ?? false),
    Number(!isProminent(system, sighting)),
  ];
}

/** Lower comes first. Within a tier, exposure, detectability, recovery cost and leverage decide. */
function keyOf(system: System, sighting: Sighting): number[] {
  const { finding, rule, weakness } = sighting;
  const exposure = exposureOf(system, sighting);
  const isSilent = finding.experiment !== null && SILENT_SYMPTOMS.includes(finding.experiment.symptom);
  return [
    ...tierOf(system, sighting),
    Number(exposure === 0),
    Number(weakness.needsLoneFailure ?? false),
    // In bands, so that a slightly busier path does not outweigh everything after it.
    -Math.ceil(Math.log(exposure + 1) / Math.log(4)),
    isSilent ? 0 : 1,
    rule.property === "safety" || rule.property === "recoverability" ? 0 : 1,
    -(finding.repeats?.length ?? 0),
    -exposure,
    -(weakness.stakes ?? 0),
    CONFIDENCES.indexOf(finding.confidence),
    Number(isUnlikelyHost(system, weakness)),
  ];
}

export function rank(system: System, sightings: readonly Sighting[]): Sighting[] {
  return sightings
    .map((sighting) => ({ sighting, key: keyOf(system, sighting) }))
    .toSorted((left, right) => {
      const difference = left.key.map((value, index) => value - (right.key[index] ?? 0)).find((value) => value !== 0);
      const [one, other] = [left.sighting.finding, right.sighting.finding];
      // Of services that share their code, `web` speaks for `web-canary`.
      return difference ?? (compareText(one.node, other.node) || compareText(one.id, other.id));
    })
    .map(({ sighting }) => sighting);
}

/** Within a tier, each kind has its turn before any has a second. They must be ranked already. */
export function withKindsInTurn(system: System, ranked: readonly Sighting[]): Sighting[] {
  const tiers = groupBy(ranked, (sighting) => tierOf(system, sighting).join());
  return [...tiers.values()].flatMap((tier) => {
    const leaders = uniqueBy(tier, ({ finding }) => finding.kind).filter(({ finding }) => finding.confidence !== "low");
    return unique([...leaders, ...tier]);
  });
}
