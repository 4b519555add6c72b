import type { AuditChange, ChangedFinding } from "@/lib/model/audit-change";
import type { Citation } from "@/lib/model/citation";
import { groupBy } from "@/lib/model/collections";
import { isInDoubt } from "@/lib/model/finding";
import { counted } from "@/lib/model/prose";
import { pathInRepository, type SourceRecord } from "@/lib/model/source";
import { type Block, code, heading, paragraph } from "../document/blocks";
import { toHtml } from "../document/html";
import { toMarkdown } from "../document/markdown";
import { toTerminal } from "../document/terminal";
import type { AuditFormat } from "./formats";
import { toSarif } from "./sarif";

// A comment that needs scrolling is not read.
const MOST_ADDED = 6;
const MOST_FIXED = 3;
const MOST_SITES = 2;

const LABELS: Partial<Record<ChangedFinding["change"], string>> = {
  spread: "Now also here: ",
  worse: "Now more severe: ",
  reduced: "Here, though not everywhere: ",
};

/** Shared code has a finding for each service that runs it, and one thing to change. */
function distinct(findings: readonly ChangedFinding[]): ChangedFinding[] {
  return [...groupBy(findings, ({ kind, sites }) => JSON.stringify([kind, sites])).values()].map(([first]) => first);
}

function where(sites: readonly Citation[], sources: readonly SourceRecord[]): string {
  const shown = sites.slice(0, MOST_SITES).map((site) => code(`${pathInRepository(site, sources)}:${site.line}`));
  return shown.join(", ") + (sites.length > MOST_SITES ? ` and ${sites.length - MOST_SITES} more` : "");
}

function titleOf(finding: ChangedFinding): string {
  const caveat = finding.confidence === "low" ? " (low confidence)" : isInDoubt(finding) ? " (not certain)" : "";
  return `${LABELS[finding.change] ?? ""}${finding.title}${caveat}`;
}

function headlineOf({ verdict, findings, fixed }: AuditChange): string {
  if (verdict === "evidence-blocked") return "Premortem: nothing could be audited";
  const [added, gone] = [distinct(findings).length, distinct(fixed).length];
  return `Premortem: ${added > 0 ? counted(added, "new weakness", "new weaknesses") : "no new weakness found"}${gone > 0 ? `, ${gone} fixed` : ""}`;
}

function footnoteOf({ base, omitted, verdict, verdictReasons }: AuditChange, unshown: number): string {
  const commit = base.sources[0]?.commit;
  const sentences = [
    unshown > 0 && `${unshown} more ${unshown === 1 ? "is" : "are"} in \`--json\`.`,
    `Compared with ${code(commit?.slice(0, 10) ?? base.revision)}.`,
    omitted.unchanged > 0 && `Not shown: ${counted(omitted.unchanged, "earlier finding")}.`,
    omitted.dismissed > 0 && `${omitted.dismissed} dismissed.`,
    verdict !== "audited" && `The verdict is "${verdict}". ${verdictReasons[0] ?? ""}`,
  ];
  return sentences.filter(Boolean).join(" ");
}

function blocksOf(change: AuditChange, isShort: boolean): Block[] {
  const [added, fixed] = [distinct(change.findings), distinct(change.fixed)];
  const shownAdded = added.slice(0, isShort ? MOST_ADDED : undefined);
  const shownFixed = fixed.slice(0, isShort ? MOST_FIXED : undefined);
  const additions = shownAdded.map(
    (finding) =>
      `${finding.severity.toUpperCase()}: ${titleOf(finding)}, at ${where(finding.sites, change.sources)}. ${finding.hardening}`,
  );
  const fixes = shownFixed.map(
    (finding) => `${titleOf(finding)}, was at ${where(finding.sites, change.base.sources)}.`,
  );
  const section = (title: string, items: string[]): Block[] =>
    items.length > 0 ? [heading(3, title), { kind: "list", items }] : [];
  return [
    heading(2, headlineOf(change)),
    ...section("New", additions),
    ...section("Fixed or removed", fixes),
    ...change.cautions.map(paragraph),
    paragraph(footnoteOf(change, added.length + fixed.length - additions.length - fixes.length)),
  ];
}

/** In Markdown it is a pull request's comment of one screen. The other formats leave nothing out. */
export function renderChange(change: AuditChange, format: AuditFormat, columns?: number): string {
  switch (format) {
    case "terminal":
      return toTerminal(blocksOf(change, false), columns);
    case "markdown":
      return toMarkdown(blocksOf(change, true));
    case "html":
      return toHtml(headlineOf(change), blocksOf(change, false));
    case "sarif":
      return JSON.stringify(toSarif(change), null, 2);
    case "json":
      return JSON.stringify(change, null, 2);
  }
}
