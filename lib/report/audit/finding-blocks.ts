import { excerptAt, formatCitation, type Citation, type Snippet } from "@/lib/model/citation";
import { isInDoubt, type Finding, type Trial } from "@/lib/model/finding";
import { code, fields, heading, paragraph, type Block } from "../document/blocks";

const MOST_EVIDENCE = 8;
const MOST_SITES = 6;

export function cite(citations: readonly Citation[], most = 2): string {
  const shown = citations.slice(0, most).map((citation) => code(formatCitation(citation)));
  return shown.join(", ") + (citations.length > most ? ` and ${citations.length - most} more` : "");
}

export function numberedTitle(finding: Finding, index: number): string {
  return `${index + 1}. ${finding.severity.toUpperCase()}${isInDoubt(finding) ? ", not certain" : ""}: ${finding.title}`;
}

function describeTrial({ scenario, result, summary, otherCommit }: Trial): string {
  return `${scenario}: ${result}${otherCommit ? ", but on another commit" : ""}. ${summary}`;
}

function evidenceLines({ evidence }: Finding): string[] {
  const lines = evidence.slice(0, MOST_EVIDENCE).map((item) => `${cite([item])} (${item.class}) ${item.note}`);
  return evidence.length > MOST_EVIDENCE ? [...lines, `The JSON has ${evidence.length - MOST_EVIDENCE} more.`] : lines;
}

export function counterexampleBlocks({ title, counterexample }: Finding, index: number): Block[] {
  const { startingState, failure, path, outcome } = counterexample;
  return [
    heading(3, `Scenario ${index + 1}: ${title}`),
    fields(
      ["Given", startingState],
      ["When", failure],
      ["Path", ...path.map((frame) => `${frame.function} at ${cite([frame.citation])}`)],
      ["Then", outcome],
    ),
  ];
}

export function findingBlocks(finding: Finding, index: number, snippets: readonly Snippet[]): Block[] {
  const { id, confidence, standing, property, pattern, evidence, sites = [], trials = [] } = finding;
  const [place] = evidence;
  const snippet = place && excerptAt(snippets, { ...place, endLine: place.line }, 2);
  return [
    heading(3, numberedTitle(finding, index)),
    paragraph(finding.mechanism),
    ...(snippet ? [{ kind: "excerpt", snippet, line: place.line } as const] : []),
    fields(
      ["Id", `${code(id)} (${standing}, ${confidence} confidence)`],
      ["Property", `${property.statement} (${property.kind})`],
      ["Evidence", ...evidenceLines(finding)],
      ["Sites", ...(sites.length > 1 ? [cite(sites, MOST_SITES)] : [])],
      ["Gauntlet", ...trials.map(describeTrial)],
      ["Counterexample", `Scenario ${index + 1}. ${finding.counterexample.outcome}`],
      ["Consequence", finding.consequence],
      ["Blast radius", finding.blastRadius.join(", ")],
      ["Pattern", `${pattern.name}, on these conditions: ${pattern.conditions.join(" ")}`],
      ["Smallest fix", finding.hardening],
      ["Tradeoff", finding.tradeoff],
      ["Proof", finding.proof],
      ["Residual risk", finding.residualRisk],
    ),
  ];
}
