import {
  expectedEvents,
  mayTouch,
  SHORTLIST_SIZE,
  type Brief,
  type Candidate,
  type Placement,
} from "@/lib/model/brief";
import { isSameFault } from "@/lib/model/fault";
import type { Severity } from "@/lib/model/finding";
import { counted, listOf } from "@/lib/model/prose";
import { isBuiltForQuestion } from "./asked-lead";
import { exposureWarning } from "./exposure";
import { fitsOf, type Fit } from "./fit";
import { byId } from "./ids";
import { callersOf } from "./impact";
import { compareRank, explainRank } from "./rank";

const FEWEST_FOR_A_CHOICE = 2;
const IN_RESERVE = "Others have a greater consequence, are closer to the answers, or already teach the same lesson.";

/** Points towards a place on the shortlist. Being named in the purpose is worth more than a step in severity. */
const CONSEQUENCE: Record<Severity, number> = { critical: 8, high: 6, medium: 4, low: 2 };
const POINTS = {
  written: 9,
  critical: 7,
  namedInPurpose: 3,
  purposeNamesTarget: 2,
  namedInImpact: 1.5,
  shareOfWork: 2.5,
  /** What the source shows of this system comes before what could be asked of any. */
  unproven: -1,
  reproduced: 2,
  held: -4,
  available: 3,
  unavailable: -3,
  /** A finding that may be wrong comes after a sound question of the same consequence. */
  uncertain: -1.5,
  lowConfidence: -1.5,
  sameTarget: -2,
  sameFault: -1,
  sameExperiment: -8,
};

/** Gives each candidate its rank and placement, and returns them in rank order. */
export function placeCandidates(brief: Brief): Candidate[] {
  const fits = fitsOf({ ...brief, candidates: brief.candidates.toSorted(byId) }).map((fit) => ({
    ...fit,
    ruledOutBecause: fit.ruledOutBecause ?? whyNoLongerWanted(fit),
  }));
  const eligible = fits.filter(({ ruledOutBecause }) => ruledOutBecause === null);
  const shortlist = inRankOrder(chooseShortlist(eligible));
  const ranked = shortlist.map(({ candidate }) => candidate);
  const reserve = inRankOrder(eligible.filter((fit) => !shortlist.includes(fit)));
  const ruledOut = fits.filter((fit) => !eligible.includes(fit));

  const placementOf = (fit: Fit): Placement => {
    if (fit.ruledOutBecause !== null) return { status: "ruled-out", why: fit.ruledOutBecause, tradeoffs: [] };
    const tradeoffs = tradeoffsOf(fit, brief);
    if (!shortlist.includes(fit)) return { status: "reserve", why: IN_RESERVE, tradeoffs };
    const why = [...whyShortlisted(fit), explainRank(ranked, shortlist.indexOf(fit))].join(" ");
    return { status: "shortlisted", why, tradeoffs };
  };
  return [...shortlist, ...reserve, ...ruledOut].map((fit, position) => {
    return { ...fit.candidate, rank: position + 1, placement: placementOf(fit) };
  });
}

/** A candidate that was built for the question has no other reason to be offered, unless a person took it up. */
function whyNoLongerWanted({ candidate }: Fit): string | null {
  const { answersQuestion, origin, preference } = candidate;
  if (!isBuiltForQuestion(candidate) || answersQuestion || origin !== "generated" || preference === "pinned")
    return null;
  return "It was built for the customer's question, and the question or the limits have changed since.";
}

function inRankOrder(fits: readonly Fit[]): Fit[] {
  return fits.toSorted((left, right) => compareRank(left.candidate, right.candidate));
}

/** Picks one at a time, so that each pick makes its like less attractive. */
function chooseShortlist(eligible: readonly Fit[]): Fit[] {
  const chosen = eligible.filter(({ candidate }) => candidate.answersQuestion);
  const fill = (size: number, mayJoin: (fit: Fit) => boolean): void => {
    while (chosen.length < size) {
      const [best] = eligible
        .filter((fit) => !chosen.includes(fit) && mayJoin(fit))
        .sort((left, right) => points(right, chosen) - points(left, chosen));
      if (!best) return;
      chosen.push(best);
    }
  };
  const isNew = (fit: Fit): boolean =>
    !chosen.some((other) => other.lesson === fit.lesson || isSameExperiment(fit, other));
  fill(SHORTLIST_SIZE, ({ candidate }) => candidate.preference === "pinned");
  const isWanted = (fit: Fit): boolean => (isNew(fit) && !isHeldBack(fit)) || fit.candidate.origin !== "generated";
  fill(SHORTLIST_SIZE - 1, isWanted);
  // The last place goes to a queue that carries the main work, unless it is tested already or people want another.
  const isUntestedQueue = ({ lesson, touches: [queue] }: Fit): boolean =>
    lesson === "unproven-catch-up" && !chosen.some(({ touches: [target] }) => target === queue);
  const isWantedByPeople = (fit: Fit): boolean =>
    fit.candidate.origin !== "generated" || fit.isCritical || isAskedFor(fit);
  fill(SHORTLIST_SIZE, (fit) => isWanted(fit) && (isUntestedQueue(fit) || isWantedByPeople(fit)));
  fill(SHORTLIST_SIZE, isWanted);
  fill(SHORTLIST_SIZE, isNew);
  // A lesson is repeated only to leave a choice.
  fill(FEWEST_FOR_A_CHOICE, () => true);
  return chosen;
}

function isUnproven({ leadId }: Candidate): boolean {
  return leadId?.startsWith("unproven-") ?? false;
}

function isAskedFor({ namedInPurpose, touches: [target] }: Fit): boolean {
  return namedInPurpose.some((name) => name === target);
}

function isHeldBack(fit: Fit): boolean {
  return fit.isMarginal && !isAskedFor(fit) && fit.candidate.standing !== "reproduced";
}

function isSameExperiment({ candidate: { fault } }: Fit, { candidate: { fault: other } }: Fit): boolean {
  return fault !== null && other !== null && isSameFault(fault, other);
}

function points(fit: Fit, chosen: readonly Fit[]): number {
  const { candidate, touches } = fit;
  const alike = (isAlike: (other: Fit) => boolean): number => chosen.filter(isAlike).length;
  const hasSameFault = (other: Fit): boolean =>
    candidate.fault !== null && other.candidate.fault?.kind === candidate.fault.kind;
  const counts: Record<keyof typeof POINTS, number | boolean> = {
    written: candidate.severity === null,
    critical: fit.isCritical,
    namedInPurpose: fit.namedInPurpose.length,
    purposeNamesTarget: isAskedFor(fit),
    namedInImpact: fit.namedInImpact.length,
    shareOfWork: fit.share,
    unproven: isUnproven(candidate),
    reproduced: candidate.standing === "reproduced",
    held: candidate.standing === "held",
    available: candidate.availability.state === "available",
    unavailable: candidate.availability.state === "unavailable",
    uncertain: candidate.confidence !== "high" && candidate.severity !== null && !isUnproven(candidate),
    lowConfidence: candidate.confidence === "low",
    sameTarget: !isAskedFor(fit) && alike((other) => other.touches[0] === touches[0]),
    sameFault: alike(hasSameFault),
    sameExperiment: alike((other) => isSameExperiment(fit, other)),
  };
  const consequence = candidate.severity === null ? 0 : CONSEQUENCE[candidate.severity];
  return (Object.keys(POINTS) as (keyof typeof POINTS)[]).reduce(
    (sum, key) => sum + POINTS[key] * Number(counts[key]),
    consequence,
  );
}

function whyShortlisted({ candidate, isCritical, namedInPurpose, namedInImpact }: Fit): string[] {
  const { preference, severity, standing, leadId } = candidate;
  return [
    candidate.answersQuestion && "It makes the failure that the customer asked about.",
    preference === "pinned" && "The facilitator pinned it.",
    isCritical && "It tests work that is marked as critical.",
    leadId === null && "A person wrote it for this study.",
    isUnproven(candidate)
      ? "It tests a protection that has not been proven."
      : severity !== null && `Its consequence is ${severity}.`,
    standing === "reproduced" && "The gauntlet reproduced it locally.",
    namedInPurpose.length > 0 && `The purpose names ${listOf(namedInPurpose)}.`,
    namedInImpact.length > 0 && `The impact answer names ${listOf(namedInImpact)}.`,
  ].filter((reason) => reason !== false);
}

function tradeoffsOf({ candidate, isAtCaller, touches }: Fit, { constraints, analysis }: Brief): string[] {
  const { destructive, telemetryGaps, exposure, availability, standing, confidence, fault } = candidate;
  const dependents = fault?.caller === null && analysis ? callersOf(fault.target, analysis) : [];
  const sheltered = dependents.filter((node) => !mayTouch(constraints, node));
  return [
    sheltered.length > 0 &&
      `Nothing is done to ${listOf(sheltered)}, which must be left alone, but calls from there to ${touches[0]} will meet the fault.`,
    isAtCaller &&
      `The blast radius does not name ${touches[0]}, so the fault is made on ${touches[1]}'s side. Its calls to ${touches[0]} are affected.`,
    destructive
      ? "It can lose or repeat data, so run it on data that can be thrown away."
      : "It is meant to be reversible, so it says little about what a failure would do to stored data.",
    standing === "held" && "It held in the local gauntlet, so this run may only confirm that.",
    confidence === "low" && "Confidence in the mechanism is low, so a quiet run would prove little.",
    telemetryGaps.length > 0 && `${counted(telemetryGaps.length, "signal")} must be added before it can be measured.`,
    exposureWarning(exposure) ??
      (expectedEvents(exposure) === null && "How many events would meet the fault is unknown."),
    availability.state === "provisional" && "Whether Azure can run it is unconfirmed.",
    availability.state === "unavailable" && "Azure cannot run it here, so it needs another tool.",
  ].filter((tradeoff) => tradeoff !== false);
}
