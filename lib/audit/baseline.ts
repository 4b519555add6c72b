import { z } from "zod";
import { compareText, unique } from "@/lib/model/collections";
import { idsOf, isAtLeast, severitySchema, type Finding, type Severity } from "@/lib/model/finding";
import type { SystemNode } from "@/lib/model/graph";
import { counted, someOf } from "@/lib/model/prose";
import { currentIds } from "./renamed";

const BASELINE_VERSION = "audit-baseline.v1";

/** The findings that a team already knows of, with the severity that each had. */
export const baselineSchema = z.object({
  baselineVersion: z.literal(BASELINE_VERSION),
  findings: z.record(z.string(), severitySchema),
  /** How many sites each had. Without it, a known finding may have any number. */
  sites: z.record(z.string(), z.int()).optional(),
});
export type Baseline = z.infer<typeof baselineSchema>;

/** Sorted, so that a change to it reads well in a diff. */
export function baselineOf(findings: readonly Finding[]): Baseline {
  const entries = findings.flatMap((finding) => idsOf(finding).map((id) => [id, finding] as const));
  const sorted = entries.toSorted(([left], [right]) => compareText(left, right));
  return {
    baselineVersion: BASELINE_VERSION,
    findings: Object.fromEntries(sorted.map(([id, { severity }]) => [id, severity])),
    sites: Object.fromEntries(sorted.map(([id, { sites = [] }]) => [id, sites.length])),
  };
}

/** A baseline that also knows each of its findings under the names that the nodes have now. */
export function withCurrentNames(baseline: Baseline, nodes: readonly SystemNode[]): Baseline {
  const current = currentIds(nodes);
  const withRenamed = <Value>(byId: Record<string, Value>): Record<string, Value> => ({
    ...Object.fromEntries(Object.entries(byId).map(([id, value]) => [current(id), value])),
    ...byId,
  });
  return {
    ...baseline,
    findings: withRenamed(baseline.findings),
    sites: baseline.sites && withRenamed(baseline.sites),
  };
}

/** How a finding goes beyond what the baseline holds of it, or null if it does not. */
export function excessOver(baseline: Baseline, finding: Finding): string | null {
  const ids = idsOf(finding);
  const unknown = ids.filter((id) => baseline.findings[id] === undefined);
  if (unknown.length === ids.length) return "not in the baseline";
  if (unknown.length > 0) return `the baseline lacks ${someOf(unknown)}`;
  const milder = ids.flatMap((id) => baseline.findings[id] ?? []).find((known) => !isAtLeast(known, finding.severity));
  if (milder) return `${milder} in the baseline`;
  // Ids that were one finding each have that finding's count, and findings that have since merged add up.
  const known = unique(ids.map((id) => baseline.sites?.[id] ?? Infinity)).reduce((sum, count) => sum + count, 0);
  const sites = finding.sites?.length ?? 0;
  return sites > known ? `${counted(sites, "site")}, up from ${known} in the baseline` : null;
}

/** The findings that fail a gate. A known one fails it too when it has grown worse, or has spread to a new place. */
export function failingFindings(findings: readonly Finding[], threshold: Severity, baseline?: Baseline): Finding[] {
  return findings.filter(
    (finding) => isAtLeast(finding.severity, threshold) && (!baseline || excessOver(baseline, finding) !== null),
  );
}
