"use client";

import type { ReactNode } from "react";
import type { Candidate } from "@/lib/model/brief";
import { CitationList } from "../citation/citation-list";
import { CitedText } from "../citation/cited-text";
import { Bullets } from "../ui/bullets";
import { Fact, Facts } from "../ui/facts";
import { Mono, Muted } from "../ui/text";
import { Exposure } from "./exposure";
import { AbortCriteria, Proposed, SignalToSupply } from "./proposed";

/** The whole design of one experiment. */
export function CandidateFacts({ candidate }: { candidate: Candidate }): ReactNode {
  const { mechanismProbe: probe, actionRequirements: needs, blastRadius, availability } = candidate;
  const scope = [
    ...blastRadius.filters.map((filter) => `Only ${filter}`),
    ...blastRadius.exclusions.map((exclusion) => `Not ${exclusion}`),
    blastRadius.note,
  ].filter(Boolean);
  return (
    <Facts>
      <Fact label="Dependency edge">
        <Mono>{candidate.dependencyEdge}</Mono>
      </Fact>
      <Fact label="Code path">
        <CitedText text={candidate.codePath} />
      </Fact>
      <Fact label="Failure mechanism">
        <CitedText text={candidate.failureMechanism} />
      </Fact>
      <Fact label="Mechanism evidence">
        <p>
          <CitedText text={candidate.mechanismEvidence} />
        </p>
        <CitationList
          citations={candidate.evidence.filter((cited) => cited !== candidate.mechanismEvidence)}
          limit={6}
          none=""
        />
      </Fact>
      <Fact label="Mechanism probe">
        <Mono>{[probe.signal, probe.direction, probe.condition, probe.query].filter(Boolean).join(" ")}</Mono>
        {probe.resource && <Muted> on {probe.resource}</Muted>}
        <Proposed candidate={candidate} value="mechanismProbe" />
      </Fact>
      <Fact label="Steady state">
        <Mono>{candidate.steadyStatePredicate}</Mono>
        <Proposed candidate={candidate} value="steadyStatePredicate" />
        <SignalToSupply candidate={candidate} />
      </Fact>
      <Fact label="Exposure">
        <Exposure candidate={candidate} />
      </Fact>
      <Fact label="Collateral risks">
        <Bullets items={candidate.collateralRisks} none="None stated" />
      </Fact>
      <Fact label="Abort criteria">
        <AbortCriteria candidate={candidate} />
      </Fact>
      <Fact label="Signals">
        <Mono>{candidate.signals.join(", ") || "None found"}</Mono>
      </Fact>
      {candidate.telemetryGaps.length > 0 && (
        <Fact label="Telemetry gaps">
          <Bullets
            items={candidate.telemetryGaps.map((gap) => (
              <CitedText key={gap} text={gap} />
            ))}
          />
        </Fact>
      )}
      {scope.length > 0 && (
        <Fact label="Blast radius">
          <Bullets items={scope} />
        </Fact>
      )}
      <Fact label="Needs from Azure">
        <p>
          {needs.effect} on <Mono>{needs.resourceType}</Mono>
          <Proposed candidate={candidate} value="resourceType" />
        </p>
        <p className="text-muted">{availability.reason}</p>
        {candidate.resourceId && <Mono>{candidate.resourceId}</Mono>}
      </Fact>
      {candidate.parameters.length > 0 && (
        <Fact label="Scenario parameters">
          <Bullets
            items={candidate.parameters.map(
              ({ key, value, confirmed }) => `${key}: ${value ?? "no value"}${confirmed ? "" : " (not confirmed)"}`,
            )}
          />
        </Fact>
      )}
    </Facts>
  );
}
