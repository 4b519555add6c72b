import type { ReactNode } from "react";
import { SIGNAL_TO_SUPPLY, steadyLevelOf, type Candidate, type ProposedValue } from "@/lib/model/brief";
import { Muted } from "../ui/text";

/** Marks a value that Premortem suggested, so that nobody takes it for a fact about their system. */
export function Proposed({ candidate, value }: { candidate: Candidate; value: ProposedValue }): ReactNode {
  if (!candidate.proposed.includes(value)) return null;
  return (
    <span
      title="Suggested by Premortem, not read from the source or heard from a person"
      className="ml-1.5 rounded border border-dashed border-control px-1 text-xs whitespace-nowrap text-muted"
    >
      proposed
    </span>
  );
}

/** Says that the steady state's signal does not exist yet, so that nobody looks for it. */
export function SignalToSupply({ candidate }: { candidate: Candidate }): ReactNode {
  return steadyLevelOf(candidate, null)?.mustBeAdded ? <Muted> {SIGNAL_TO_SUPPLY}</Muted> : null;
}

/** Generated criteria say "(proposed)" in their own words, for readers of the file. Here the mark says it. */
export function AbortCriteria({ candidate }: { candidate: Candidate }): ReactNode {
  const { abortCriteria, proposed } = candidate;
  return (
    <>
      {proposed.includes("abortCriteria") ? abortCriteria.replace(" (proposed)", "") : abortCriteria}
      <Proposed candidate={candidate} value="abortCriteria" />
    </>
  );
}
