import { answerTo, mayTouch, siteOf, type Analysis, type Brief, type Candidate, type Lead } from "@/lib/model/brief";
import { unique } from "@/lib/model/collections";
import { listOf } from "@/lib/model/prose";
import { edgesNamedIn } from "../analysis/names";
import { namesIn } from "../judge";
import { vocabularyOf } from "../vocabulary";
import { isBuiltForQuestion } from "./asked-lead";
import { unsupportedEvidence } from "./check";
import { leadOf } from "./generate";
import { signalsNeededBy } from "./handoff-syntax";
import { impactOf, type Impact } from "./impact";
import { lessonOf } from "./lessons";

/** How a candidate sits with the analysis and with what the customer said. */
export interface Fit {
  candidate: Candidate;
  /** What it would teach. One that a person wrote is taken to teach something of its own. */
  lesson: string;
  /** How much of the system's work meets the fault, from 0 to 1. */
  share: number;
  /** It tests work that people marked as critical. */
  isCritical: boolean;
  /** It tests only chores or the like, or no work is seen to meet its fault. */
  isMarginal: boolean;
  /** The node that the fault hits, then the caller that it is aimed at. */
  touches: string[];
  ruledOutBecause: string | null;
  /** The fault is made at the caller, since its target may not be touched. */
  isAtCaller: boolean;
  namedInPurpose: string[];
  namedInImpact: string[];
}

export function partsNamedIn(questionId: "purpose" | "impact", brief: Brief): string[] {
  return namesIn(answerTo(brief, questionId) ?? "", vocabularyOf(brief));
}

export function fitsOf(brief: Brief): Fit[] {
  const vocabulary = vocabularyOf(brief);
  const [purpose, impact] = [partsNamedIn("purpose", brief), partsNamedIn("impact", brief)];
  const confinedTo = brief.constraints?.confinedTo ?? [];

  return brief.candidates.map((candidate) => {
    const touches = candidate.fault
      ? [candidate.fault.target, ...(candidate.fault.caller ? [candidate.fault.caller] : [])]
      : (nodesOfEdge(candidate.dependencyEdge, brief) ?? namesIn(candidate.dependencyEdge, vocabulary));
    const concerns = [...touches, ...signalsNeededBy(candidate)];
    const site = candidate.fault && siteOf(candidate.fault, confinedTo);
    const lead = brief.analysis ? leadOf(candidate, brief.analysis) : undefined;
    const reach = lead && brief.analysis ? impactOf(lead.fault, brief.analysis) : undefined;
    // A finding says where it lies. Any other lead is about all the work that meets its fault.
    const isCritical =
      lead?.origin === "finding" ? lead.onCriticalPath : reach?.hits.some(({ flow }) => flow.isCritical);
    return {
      candidate,
      lesson: lead ? lessonOf(lead) : candidate.id,
      share: reach?.share ?? 0,
      isCritical: isCritical ?? false,
      isMarginal: lead?.isMarginal ?? (!!reach && !!brief.analysis && meetsNoWork(reach, brief.analysis, candidate)),
      touches,
      ruledOutBecause: ruledOutByAnalysis(candidate, brief, lead) ?? ruledOutByCustomer(candidate, touches, brief),
      isAtCaller: site === "caller",
      namedInPurpose: purpose.filter((name) => concerns.includes(name)),
      namedInImpact: impact.filter((name) => concerns.includes(name)),
    };
  });
}

/** Of a caller none of whose calls were traced, it is only unknown which work meets the fault. That excuses no trifle. */
function meetsNoWork(
  { hits, atStartOnly, untraced, share }: Impact,
  { flows }: Analysis,
  { severity, leadId }: Candidate,
): boolean {
  // Work needs its chief store, whether or not a path to that was traced.
  if (share > 0 || leadId?.startsWith("unproven-recovery:")) return false;
  const isTraced = (node: string): boolean => flows.some((flow) => flow.node === node && flow.uses.length > 0);
  return hits.length === 0 && (severity === "low" || (atStartOnly.length === 0 && untraced.every(isTraced)));
}

function nodesOfEdge(dependencyEdge: string, { analysis }: Brief): string[] | null {
  const names = edgesNamedIn(dependencyEdge)
    .flatMap(({ from, to }) => [from, to])
    .reverse();
  const nodes = analysis?.nodes ?? [];
  const idOf = (name: string): string =>
    (nodes.find(({ id }) => id === name) ?? nodes.find(({ aliases }) => aliases.includes(name)))?.id ?? name;
  return names.length > 0 ? unique(names.map(idOf)) : null;
}

function ruledOutByAnalysis(candidate: Candidate, { analysis }: Brief, lead: Lead | undefined): string | null {
  if (candidate.preference === "set-aside") return "The facilitator set it aside.";
  // An edit can change the fault of one that was built for the question. Then its evidence is all that it rests on.
  const standsAlone = candidate.leadId === null || (isBuiltForQuestion(candidate) && candidate.origin === "edited");
  if (!standsAlone && !lead) return "What it rests on was dismissed, or is no longer in the source.";
  // Another tool's candidates were accepted under its rules, and an analysis without a scan has not moved.
  if (candidate.origin === "generated" || !analysis || analysis.sources.length === 0) return null;
  const gone = unsupportedEvidence(candidate, analysis);
  return gone.length > 0 ? `Its evidence is no longer in the analysis: ${listOf(gone)}.` : null;
}

function ruledOutByCustomer(
  { destructive, fault }: Candidate,
  touches: readonly string[],
  brief: Brief,
): string | null {
  const excluded = touches.filter((node) => brief.constraints?.exclusions.includes(node));
  if (excluded.length > 0) return `The blast radius leaves out ${listOf(excluded)}.`;
  const confinedTo = brief.constraints?.confinedTo ?? [];
  const isBeyond = fault
    ? siteOf(fault, confinedTo) === "beyond"
    : confinedTo.length > 0 && !touches.some((node) => confinedTo.includes(node));
  if (isBeyond) return `The blast radius allows only ${listOf(confinedTo)} to be touched.`;
  const neighbours = fault?.by === "zone-down" ? neighboursLeftAlone(fault.target, brief) : [];
  if (neighbours.length > 0) return `A zone also runs ${listOf(neighbours)}, which the blast radius leaves out.`;
  if (!destructive) return null;
  if (answerTo(brief, "destructive") === "reversible-only")
    return "It can lose or repeat data, and only reversible actions are allowed.";
  return brief.constraints?.dataLossAllowed === false
    ? "It can lose or repeat data, and the blast radius allows no data loss."
    : null;
}

/** The parts that share a cluster with this one, and may not be touched. */
function neighboursLeftAlone(part: string, { analysis, constraints }: Brief): string[] {
  const onCluster = (analysis?.nodes ?? []).filter(({ kubernetes }) => kubernetes !== null).map(({ id }) => id);
  return onCluster.includes(part) ? onCluster.filter((id) => !mayTouch(constraints, id)) : [];
}
