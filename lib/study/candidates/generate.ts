import { resourceTypeOf, type Analysis, type Brief, type Candidate, type Lead } from "@/lib/model/brief";
import { groupBy, unique, uniqueBy } from "@/lib/model/collections";
import { askedLead, isAskedFault, isBuiltForQuestion } from "./asked-lead";
import { unassessed } from "./availability";
import { risksData } from "./data-risk";
import { contentOfLead } from "./from-lead";
import { nextCandidateId } from "./ids";
import { lessonOf } from "./lessons";
import { liveLeads } from "./live-leads";

/** Enough that the customer's limits can rule many out and still leave a choice. */
const MOST_GENERATED = 16;
const PLACES_KEPT_FOR_REVERSIBLE = 6;

/** Adds a candidate for each lead that has none yet. */
export function withGeneratedCandidates(brief: Brief): Brief {
  const { analysis } = brief;
  if (!analysis) return brief;
  const candidates = [...brief.candidates];
  for (const lead of chooseLeads(analysis)) {
    if (!candidates.some(({ leadId }) => leadId === lead.id))
      candidates.push(candidateFromLead(lead, { ...brief, candidates }, analysis));
  }
  return { ...brief, candidates };
}

export function candidateFromLead(lead: Lead, brief: Brief, analysis: Analysis): Candidate {
  const id = nextCandidateId(brief.candidates);
  const place = { id, rank: 0, preference: null, placement: null, answersQuestion: false };
  return { ...place, ...contentOfLead(lead, analysis), ...unassessed(brief) };
}

function chooseLeads(analysis: Analysis): Lead[] {
  // Two findings that the same fault would show in the same way are one experiment.
  const distinct = uniqueBy(liveLeads(analysis), (lead) => JSON.stringify([lead.fault, lessonOf(lead)]));
  const declared = distinct.filter(({ origin }) => origin === "declared");
  const reversible = byTurns(distinct.filter((lead) => !risksData(lead, analysis))).slice(
    0,
    PLACES_KEPT_FOR_REVERSIBLE,
  );
  const chosen = unique([...declared, ...reversible, ...byTurns(distinct)])
    .filter(({ fault }) => !fault.by)
    .slice(0, MOST_GENERATED);
  // These are few, and often all that Azure can run, so they take no place from the others.
  return distinct.filter((lead) => chosen.includes(lead) || lead.fault.by);
}

/** The best lead of each lesson, then the second best of each, and so on. The marginal ones come after all others. */
function byTurns(leads: readonly Lead[]): Lead[] {
  const lessons = groupBy(leads, lessonOf);
  const turnOf = (lead: Lead): number => lessons.get(lessonOf(lead))?.indexOf(lead) ?? 0;
  return leads.toSorted(
    (left, right) => Number(!!left.isMarginal) - Number(!!right.isMarginal) || turnOf(left) - turnOf(right),
  );
}

/** What a candidate rests on, if that still stands. */
export function leadOf({ leadId, fault }: Candidate, analysis: Analysis): Lead | undefined {
  if (leadId === null) return undefined;
  const asked = isAskedFault(fault) && isBuiltForQuestion({ leadId }) ? askedLead(fault, analysis) : null;
  return asked ?? liveLeads(analysis).find(({ id }) => id === leadId);
}

/** A generated candidate follows its lead. An edited one keeps its words, and learns only how the lead stands. */
export function refreshCandidate(candidate: Candidate, analysis: Analysis): Candidate {
  const lead = leadOf(candidate, analysis);
  if (!lead) return candidate;
  if (candidate.origin === "generated") return withDiscoveredType({ ...candidate, ...contentOfLead(lead, analysis) });
  const isNewlyReproduced = lead.standing === "reproduced" && candidate.standing !== "reproduced";
  return { ...candidate, standing: lead.standing, confidence: isNewlyReproduced ? "high" : candidate.confidence };
}

/** A resource type that was only proposed gives way to the type of the resource that Azure has. */
function withDiscoveredType(candidate: Candidate): Candidate {
  const { resourceId, proposed, actionRequirements } = candidate;
  if (resourceId === null || !proposed.includes("resourceType")) return candidate;
  return { ...candidate, actionRequirements: { ...actionRequirements, resourceType: resourceTypeOf(resourceId) } };
}
