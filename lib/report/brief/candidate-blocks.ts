import {
  expectedEvents,
  faultDurationInWords,
  markedHeadingOf,
  outcomeOfQuestion,
  testInWords,
  agreedLimitsFor,
  rateInWords,
  SIGNAL_TO_SUPPLY,
  steadyLevelOf,
  type Brief,
  type Candidate,
  type Exposure,
  type ProposedValue,
} from "@/lib/model/brief";
import { excerptAt, parseCitation } from "@/lib/model/citation";
import { durationInWords } from "@/lib/model/prose";
import { code, heading, paragraph, type Block, type Field } from "../document/blocks";
import { wayInWords, waysToRun } from "./ways-to-run";

function marked({ proposed }: Candidate, value: ProposedValue, text: string): string {
  return text && proposed.includes(value) ? `${text} (proposed)` : text;
}

function describeExposure(candidate: Candidate, { constraints }: Brief): string {
  const { exposure } = candidate;
  const term = (
    value: Exclude<keyof Exposure, "assumption">,
    name: string,
    format: (amount: number) => string,
  ): string => {
    const amount = exposure[value];
    return amount === null ? `${name} unknown` : marked(candidate, value, `${name} ${format(amount)}`);
  };
  const events = expectedEvents(exposure);
  const terms = [
    term("eventRatePerSecond", "rate", (rate) => rateInWords(rate, constraints?.ratePeriod ?? null)),
    term("eligibleFraction", "fraction", String),
    term("vulnerableWindowSeconds", "window", durationInWords),
  ];
  return `${terms.join(" × ")} = ${events === null ? "unknown" : `${Number(events.toPrecision(4))} events`}`;
}

function describeProbe(candidate: Candidate): string {
  const { signal, query, direction, condition, resource } = candidate.mechanismProbe;
  if (!signal && !query) return "";
  const text = `${code(signal || query)} on ${resource}: ${direction}${condition && `, ${condition}`}`;
  return marked(candidate, "mechanismProbe", text);
}

export function candidateHeading(candidate: Candidate): Block {
  return heading(3, `${candidate.id}. ${markedHeadingOf(candidate)}`);
}

/** Says which experiment answers the customer's question, or why none does. */
export function questionOutcomeBlocks(brief: Brief): Block[] {
  const outcome = outcomeOfQuestion(brief);
  if (!outcome) return [];
  return [paragraph(outcome.candidate ? `${outcome.candidate.id} answers the customer's question.` : outcome.whyNone)];
}

/** What a person needs in order to choose. */
export function choiceFields(candidate: Candidate, brief: Brief): Field[] {
  const { hypothesis, failureMechanism, evidence, placement, availability, confidence, standing, telemetryGaps } =
    candidate;
  return [
    ["The test", `${testInWords(candidate)} ${faultDurationInWords(candidate, brief.constraints)}`],
    ["Why", failureMechanism],
    ["Hypothesis", hypothesis],
    ["If it holds", candidate.prediction?.ifHolds ?? ""],
    ["If it does not", candidate.prediction?.ifNot ?? ""],
    ["Evidence", evidence.map(code).join(", ")],
    ["Confidence", confidence + (standing && standing !== "suspected" ? `; ${standing} in the local gauntlet` : "")],
    [
      "Steady state",
      marked(
        candidate,
        "steadyStatePredicate",
        candidate.steadyStatePredicate && code(candidate.steadyStatePredicate),
      ) + (steadyLevelOf(candidate, null)?.mustBeAdded ? `. ${SIGNAL_TO_SUPPLY}` : ""),
    ],
    ["Telemetry gaps", ...telemetryGaps],
    ["Exposure", describeExposure(candidate, brief)],
    ["Could go wrong", ...candidate.collateralRisks],
    ["Azure", availability.state],
    ["Tools", ...waysToRun(candidate, brief).map(wayInWords)],
    ["Rank", placement?.why ?? ""],
    ["Tradeoffs", ...(placement?.tradeoffs ?? [])],
  ];
}

/** The rest of its mandatory fields. */
export function detailFields(candidate: Candidate, brief: Brief): Field[] {
  const { effect, resourceType } = candidate.actionRequirements;
  return [
    ["Edge", candidate.dependencyEdge],
    ["Code path", candidate.codePath],
    ["Needs", effect && `${effect}, on ${marked(candidate, "resourceType", resourceType)}`],
    ["Probe", describeProbe(candidate)],
    ["Assumes", candidate.exposure.assumption],
    // The candidate's own rule is only a suggestion for the customer, and gives way to their answer.
    ["Abort", agreedLimitsFor(brief, "abort") ? "" : candidate.abortCriteria],
    [
      "Audit finding",
      candidate.leadId && !/^(?:unproven-|declared-|asked:)/.test(candidate.leadId) ? code(candidate.leadId) : "",
    ],
  ];
}

export function evidenceExcerpt({ mechanismEvidence }: Candidate, { analysis }: Brief): Block[] {
  const citation = parseCitation(mechanismEvidence);
  const snippet = citation && excerptAt(analysis?.snippets ?? [], citation, 2);
  return citation && snippet ? [{ kind: "excerpt", snippet, line: citation.line }] : [];
}
