"use client";

import type { ReactNode } from "react";
import { type Finding, idsOf, isInDoubt } from "@/lib/model/finding";
import { SeverityBadge, StandingBadge } from "../candidates/badges";
import { Cite } from "../citation/citation";
import { CitationList } from "../citation/citation-list";
import { CitedText } from "../citation/cited-text";
import { EvidenceBadge } from "../citation/evidence-badge";
import { Badge } from "../ui/badge";
import { Bullets } from "../ui/bullets";
import { LazyDisclosure } from "../ui/lazy-disclosure";
import { Fact, Facts } from "../ui/facts";
import { Notice } from "../ui/notice";
import { Muted, sentenceCase } from "../ui/text";

interface FindingCardProps {
  finding: Finding;
  place: number;
  actions: ReactNode;
}

export function FindingCard({ finding, place, actions }: FindingCardProps): ReactNode {
  return (
    <article id={finding.id} aria-label={`Finding ${place}`} className="card target:border-accent">
      {idsOf(finding)
        .filter((id) => id !== finding.id)
        .map((id) => (
          <span key={id} id={id} />
        ))}
      <div className="space-y-3 p-5 sm:p-6">
        <p className="font-mono text-xs wrap-anywhere text-muted">
          {place} · {finding.id}
        </p>
        <h3 className="text-lg font-semibold tracking-tight text-pretty">{finding.title}</h3>
        <div className="flex flex-wrap gap-1.5">
          <SeverityBadge severity={finding.severity} />
          <Badge>{sentenceCase(finding.confidence)} confidence</Badge>
          {isInDoubt(finding) && <Badge>Not certain</Badge>}
          {finding.outsideSlice && <Badge>From another slice</Badge>}
          <StandingBadge standing={finding.standing} />
        </div>
        <p>
          <CitedText text={finding.mechanism} />
        </p>
        <CitationList citations={finding.evidence} />
        <p className="text-sm">
          <span className="font-medium">Smallest fix: </span>
          <CitedText text={finding.hardening} />
        </p>
        {finding.trials?.map(({ scenario, result, summary, otherCommit }, index) => (
          <Notice key={index} tone={otherCommit ? "caution" : "neutral"} title={`Gauntlet, ${scenario}: ${result}`}>
            {summary} {otherCommit && "This ran on another commit, so it does not change where the finding stands."}
          </Notice>
        ))}
      </div>
      <div className="relative grid grid-cols-1 gap-2 border-t px-5 py-3 sm:px-6">
        <LazyDisclosure summary="Full finding">
          <FindingFacts finding={finding} />
        </LazyDisclosure>
        <div className="top-2.5 right-4 flex flex-wrap gap-1 empty:hidden max-md:-mx-2.5 md:absolute">{actions}</div>
      </div>
    </article>
  );
}

function FindingFacts({ finding }: { finding: Finding }): ReactNode {
  const { property, evidence, consequence, blastRadius, pattern, counterexample } = finding;
  return (
    <Facts>
      <Fact label={`Property: ${property.kind}`}>{property.statement}</Fact>
      <Fact label="Evidence">
        {evidence.map((item, index) => (
          <p key={index}>
            <EvidenceBadge evidenceClass={item.class} /> <Cite at={item} /> <CitedText text={item.note} />
          </p>
        ))}
      </Fact>
      <Fact label="Counterexample">
        {counterexample.startingState} {counterexample.failure} <CitedText text={counterexample.outcome} />
      </Fact>
      <Fact label="Consequence">
        <p>{consequence}</p>
        <Muted>Felt by {blastRadius.join(", ")}</Muted>
      </Fact>
      <Fact label="Pattern">
        <p>{pattern.name}</p>
        <Bullets items={pattern.conditions} />
      </Fact>
      <Fact label="Tradeoff">{finding.tradeoff}</Fact>
      <Fact label="Required proof">{finding.proof}</Fact>
      <Fact label="Residual risk">{finding.residualRisk}</Fact>
    </Facts>
  );
}
