import { chosenCandidate, headingOf, type Brief, type Candidate, type Lead } from "@/lib/model/brief";
import { compareText, uniqueBy } from "@/lib/model/collections";
import { isSameFault } from "@/lib/model/fault";
import { SEVERITIES } from "@/lib/model/finding";
import type { Concern, Outcome } from "@/lib/model/run";

export interface PastStudy {
  studyId: string;
  brief: Brief;
  outcomes: readonly Outcome[];
}

interface PastRun {
  study: PastStudy;
  candidate: Candidate;
  outcome: Outcome;
}

function analysedAt({ brief }: PastStudy): string {
  return brief.analysis?.performedAt ?? "";
}

/** A copy has its original's analysis, so the study that read the source last is the one that speaks for it. */
export function inOrderOfAnalysis(studies: readonly PastStudy[]): PastStudy[] {
  return studies
    .filter(({ brief }) => brief.analysis)
    .toSorted(
      (left, right) =>
        compareText(analysedAt(left), analysedAt(right)) || compareText(left.brief.createdAt, right.brief.createdAt),
    );
}

/** Every finding and every experiment of one system's studies, with where it stands now. The gravest come first. */
export function concernsOf(studies: readonly PastStudy[]): Concern[] {
  const ordered = inOrderOfAnalysis(studies);
  const runs = ordered
    .flatMap((study) => {
      const candidate = chosenCandidate(study.brief);
      return candidate ? study.outcomes.map((outcome) => ({ study, candidate, outcome })) : [];
    })
    .toSorted((left, right) => compareText(right.outcome.ranAt, left.outcome.ranAt));
  const findings = uniqueBy(ordered.toReversed().flatMap(findingsIn), ({ id }) => id);

  const ofFindings = findings.filter(({ dismissed }) => !dismissed).map((lead) => ofFinding(lead, ordered, runs));
  const shown = new Set(ofFindings.flatMap(({ runs: own }) => own));
  const others = uniqueBy(
    runs.filter((run) => !shown.has(run) && !findings.some(({ id }) => id === run.candidate.leadId)),
    ({ candidate }) => identityOf(candidate),
  );
  const gravity = ({ severity }: Concern): number => (severity ? SEVERITIES.indexOf(severity) : SEVERITIES.length);
  return [
    ...ofFindings.map(({ concern }) => concern),
    ...others.map((run) => ofExperiment(run, ordered, runs)),
  ].toSorted((left, right) => gravity(left) - gravity(right));
}

/** The id of the lead that tests the fix of a finding. */
export function retestIdOf(findingId: string): string {
  return `unproven-fix:${findingId}`;
}

export function findingsIn({ brief }: PastStudy): Lead[] {
  return brief.analysis?.leads.filter(({ origin }) => origin === "finding") ?? [];
}

function identityOf({ leadId, title }: Candidate): string {
  return leadId ?? title;
}

function ofFinding(lead: Lead, studies: PastStudy[], all: PastRun[]): { concern: Concern; runs: PastRun[] } {
  const hasIt = (study: PastStudy): boolean => findingsIn(study).some(({ id }) => id === lead.id);
  // A study that did not read the part says nothing of its weakness.
  const goneIn = studies
    .slice(studies.findLastIndex(hasIt) + 1)
    .find(({ brief }) => brief.analysis?.nodes.some(({ id }) => id === lead.node));
  // Once the finding has gone, the same fault tests the fix, under the name of the protection that took its place.
  const testsFix = (candidate: Candidate, study: PastStudy): boolean =>
    goneIn !== undefined && studies.indexOf(study) >= studies.indexOf(goneIn) && wouldShow(candidate, lead, study);
  const tests = (candidate: Candidate, study: PastStudy): boolean =>
    (candidate.leadId === lead.id && hasIt(study)) || testsFix(candidate, study);

  const runs = all.filter(({ candidate, study }) => tests(candidate, study));
  const current = goneIn ? runs.filter(({ candidate, study }) => testsFix(candidate, study)) : runs;
  const decisive = current.find(({ outcome }) => outcome.verdict !== "inconclusive");
  const status = decisive ? statusAfter(decisive) : goneIn ? "fixed" : "open";
  const concern: Concern = {
    id: lead.id,
    title: lead.title,
    severity: lead.severity,
    status,
    found: placeOf(studies.find(hasIt)),
    gone: goneIn ? placeOf(goneIn) : null,
    run: summaryOf(runs),
    candidateIds: candidatesAmong(studies.at(-1), tests),
    needsRun: !decisive && (status === "fixed" || current.length > 0),
  };
  return { concern, runs };
}

/** The same fault, watched for the same harm. A run for one finding says nothing of another that it would not show. */
function wouldShow({ fault, leadId }: Candidate, finding: Lead, { brief }: PastStudy): boolean {
  const own = brief.analysis?.leads.find(({ id }) => id === leadId);
  if (!fault || !isSameFault(fault, finding.fault)) return false;
  if (own?.kind === "unproven-fix") return leadId === retestIdOf(finding.id);
  return own?.origin === "protection" && own.symptom === finding.symptom;
}

function ofExperiment(latest: PastRun, studies: PastStudy[], all: PastRun[]): Concern {
  const id = identityOf(latest.candidate);
  const runs = all.filter(({ candidate }) => identityOf(candidate) === id);
  const decisive = runs.find(({ outcome }) => outcome.verdict !== "inconclusive");
  return {
    id,
    title: headingOf(latest.candidate),
    severity: latest.candidate.severity,
    status: decisive ? statusAfter(decisive) : "open",
    found: placeOf(runs.at(-1)?.study),
    gone: null,
    run: summaryOf(runs),
    candidateIds: candidatesAmong(studies.at(-1), (candidate) => identityOf(candidate) === id),
    needsRun: !decisive,
  };
}

function statusAfter({ outcome }: PastRun): Concern["status"] {
  return outcome.verdict === "held" ? "proven" : "open";
}

function placeOf(study: PastStudy | undefined): Concern["found"] {
  return { studyId: study?.studyId ?? "", at: study ? analysedAt(study) : "" };
}

/** The latest run, with the last fix that any of them recorded. */
function summaryOf(runs: readonly PastRun[]): Concern["run"] {
  const [latest] = runs;
  if (!latest) return null;
  const fix = runs.find(({ outcome }) => outcome.fix)?.outcome.fix ?? null;
  return { studyId: latest.study.studyId, at: latest.outcome.ranAt, verdict: latest.outcome.verdict, fix };
}

function candidatesAmong(
  study: PastStudy | undefined,
  fits: (candidate: Candidate, study: PastStudy) => boolean,
): string[] {
  return study?.brief.candidates.filter((candidate) => fits(candidate, study)).map(({ id }) => id) ?? [];
}
