import { FINDINGS_ON_FIRST_PAGE, type AuditPack } from "@/lib/model/audit-pack";
import { SEVERITIES, type Finding } from "@/lib/model/finding";
import { unique } from "@/lib/model/collections";
import { counted } from "@/lib/model/prose";
import { code, fields, heading, type Block, type Field } from "../document/blocks";
import { cite, numberedTitle } from "./finding-blocks";

const MOST_REASONS = 3;

export function titleOf({ system }: AuditPack): string {
  return `Resilience Audit Pack: ${system}`;
}

export function tally({ findings, omitted, dismissed, verdict }: AuditPack): string {
  if (verdict === "evidence-blocked") return "None could be made, which does not mean that there are none.";
  const counts = SEVERITIES.flatMap((severity) => {
    const count = findings.filter((finding) => finding.severity === severity).length;
    return count > 0 ? `${count} ${severity}` : [];
  });
  const notes = [
    counts.join(", ") || "No rule fired",
    omitted.inSlice > 0 && `${omitted.inSlice} lesser not shown`,
    omitted.elsewhere > 0 && `${omitted.elsewhere} more in other slices`,
    dismissed.length > 0 && `${dismissed.length} dismissed`,
  ];
  return `${notes.filter(Boolean).join("; ")}.`;
}

function findingLine(finding: Finding, index: number): string {
  return `${numberedTitle(finding, index)} (${cite(finding.evidence.slice(0, 1))})`;
}

function understandingFields({ verdict, verdictReasons, understanding }: AuditPack): Field[] {
  const unsaid = verdictReasons.length - MOST_REASONS;
  const steps = unique(understanding?.shortfalls.slice(0, MOST_REASONS).map(({ nextStep }) => nextStep) ?? []);
  return [
    [
      "Verdict",
      verdict,
      ...verdictReasons.slice(0, MOST_REASONS),
      ...(unsaid > 0 ? [`The unknowns hold ${counted(unsaid, "more reason")}.`] : []),
    ],
    ["Understood", understanding?.summary ?? ""],
    ["To understand more", ...steps],
  ];
}

/** What someone who reads nothing else should know. */
export function firstPageOf(pack: AuditPack): Block[] {
  const sources = pack.sources.map(({ location, commit, dirty }) =>
    [location, commit && `at ${code(commit.slice(0, 10))}`, dirty && "with uncommitted changes"]
      .filter(Boolean)
      .join(" "),
  );
  return [
    heading(1, titleOf(pack)),
    fields(
      ...understandingFields(pack),
      ["Highest risk", pack.highestRisk?.text ?? ""],
      ["Most valuable move", pack.bestMove?.text ?? ""],
      ["Findings", tally(pack), ...pack.findings.slice(0, FINDINGS_ON_FIRST_PAGE).map(findingLine)],
      ["Slice", pack.selection.reason],
      ["Source", ...sources],
    ),
  ];
}
