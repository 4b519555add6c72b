import type { Analysis, BriefNode, Lead, Prediction } from "@/lib/model/brief";
import type { Fault, FaultKind } from "@/lib/model/fault";
import { isStoreKind } from "@/lib/model/graph";
import { DATA_SYMPTOMS, stopsTarget } from "../analysis/leads";
import { fateOf, type Impact } from "./impact";
import { lessonOf, wordingOf } from "./lessons";
import type { Wording } from "./wording";
import { clausesOf, noticedOf, servicesInWords, subjectOf, untouchedInWords, workInWords } from "./work-in-words";

const CONDITIONS: Record<FaultKind, (target: string, caller: string | null) => string> = {
  latency: (target, caller) => `${target} is slow to answer${caller ? ` ${caller}` : ""}`,
  outage: (target, caller) => (caller ? `${caller} cannot reach ${target}` : `${target} is down`),
  errors: (target, caller) => `${target} answers ${caller ? `${caller} ` : ""}with errors`,
  "lost-reply": (target) => `${target} does the work but its reply is lost`,
  crash: (target) => `${target} is killed`,
  termination: (target) => `${target} is stopped under load, as in a release`,
  "cold-start": (target, caller) => `${caller ?? "a caller"} starts while ${target} is down`,
  overload: (target) => `${target} gets more work than it can finish`,
};

/** A lead with all that bears on what its fault would do. */
export interface Situation {
  lead: Lead;
  /** The other leads whose weakness this fault would also set off. */
  alsoMet: Lead[];
  impact: Impact;
  analysis: Analysis;
}

export function hypothesisFrom({ affected, untouched, data, recovery }: Prediction): string {
  return [affected, untouched, data, recovery].filter(Boolean).join(" ");
}

export function predictionOf(situation: Situation): Prediction {
  const { lead, alsoMet, impact, analysis } = situation;
  const { fault } = lead;
  const target = analysis.nodes.find(({ id }) => id === fault.target);
  const work = subjectOf(impact, fault);
  const word = (one: Lead): Wording =>
    wordingOf(one, {
      target: one.fault.target,
      stallsAll: stallsAll(situation),
      service: one.fault.caller ?? one.node,
      work,
      foundIn: one.work ? `“${one.work}”` : "its work",
    });
  const own = word(lead);
  const all = [own, ...alsoMet.filter(({ isMarginal }) => !isMarginal).map(word)];
  const condition = own.condition ?? CONDITIONS[fault.kind](fault.target, fault.caller);
  const untouched = own.instead ? null : untouchedInWords(impact);
  const [effect, ...more] = own.instead ? [own.instead] : effectsOf(situation, target);
  const isHarmless = lead.origin === "asked" && impact.untraced.length === 0 && copesThroughout(impact, fault);
  return {
    question: isHarmless
      ? `Can ${work} carry on while ${fault.target} is ${fault.kind === "latency" ? "slow" : "away"}?`
      : own.question,
    affected: [`If ${condition}, then ${effect}.`, ...more.map(sentence), own.besides].filter(Boolean).join(" "),
    untouched: untouched ? sentence(`${untouched} carry on as usual`) : "",
    data: all.find(({ data }) => data)?.data ?? dataOf(situation, target),
    recovery: all.find(({ recovery }) => recovery)?.recovery ?? recoveryOf(fault, target),
    ifHolds: isHarmless ? "Nothing needs to change. Keep this as a regular check, so that it stays true." : own.ifHolds,
    ifNot: own.ifNot,
  };
}

function stallsAll({ lead: { fault }, impact, analysis }: Situation): boolean {
  const stalled = impact.hits.flatMap((hit) => (fateOf(hit, fault) === "stalls" ? hit.flow : []));
  const isStore = analysis.nodes.some(({ id, kind }) => id === fault.target && isStoreKind(kind));
  const isSpared = impact.untouched.some(({ node }) => node === fault.caller);
  return isStore && !isSpared && stalled.some(({ node, kind }) => node === fault.caller && kind === "request");
}

function sentence(clause: string): string {
  return `${clause.replace(/^(?:requests|jobs|the|only|new|other)\b/, (word) => word[0]?.toUpperCase() + word.slice(1))}.`;
}

function copesThroughout({ hits, atStartOnly }: Impact, { kind }: Fault): boolean {
  const isSpared = noticedOf(hits).every(({ onFailure, wait }) =>
    kind === "latency" ? wait === 0 : onFailure === "copes",
  );
  return isSpared && hits.length + atStartOnly.length > 0;
}

function effectsOf({ lead, impact }: Situation, target: BriefNode | undefined): string[] {
  const { fault } = lead;
  const { hits, atStartOnly } = impact;
  // A connection that is never made again is one that running work needs.
  const untraced = lessonOf(lead) === "stuck" ? [...impact.untraced, ...atStartOnly] : impact.untraced;
  const suffers = fault.kind === "latency" ? "stalls" : "fails";
  const hasSpare = stopsTarget(fault) && target?.kind === "service" && (target.running?.replicas ?? 1) > 1;
  if (hasSpare || fault.kind === "termination") {
    const hurt = noticedOf(hits).flatMap(({ flow, onFailure }) => (onFailure === "copes" ? [] : flow));
    const work = hurt.length > 0 ? workInWords(hurt) : `calls to ${fault.target}`;
    const others = hasSpare ? ["new ones succeed on its other instances"] : [];
    return [`${work} are cut off if that instance has them in hand`, ...others];
  }
  // The loop that reads a queue may not be among the flows.
  const isUnseenReader =
    lessonOf(lead) === "unproven-catch-up" && !noticedOf(hits).some(({ onFailure }) => onFailure === "pauses");
  const waiting = isUnseenReader ? [`the messages for ${lead.node} wait in ${fault.target}`] : [];
  const clauses = [...waiting, ...clausesOf(hits, fault)];
  const unnamed = `the work in ${servicesInWords(untraced)} that needs ${fault.target} ${suffers}`;
  if (untraced.length > 0 && clauses.length === 0)
    return [`${unnamed}, though the analysis does not show which work that is`];
  if (clauses.length > 0) return untraced.length > 0 ? [...clauses, unnamed] : clauses;
  if (atStartOnly.length > 0) {
    const reason = `${fault.target} is only seen in use at the start of ${servicesInWords(atStartOnly)}`;
    return [`running work goes on, since ${reason}`];
  }
  return [`only the work of ${fault.target} itself ${suffers}, since nothing in the source calls it`];
}

function dataOf(situation: Situation, target: BriefNode | undefined): string {
  const { fault, destructive } = situation.lead;
  if (situation.alsoMet.some(({ symptom }) => DATA_SYMPTOMS.has(symptom)))
    return "The main work loses nothing that was confirmed as done, though some lesser work may be lost or left half done.";
  if (destructive && target?.kind === "service" && target.entryKinds.includes("consumer"))
    return `Work that ${fault.target} had accepted and not finished may never be done.`;
  if (destructive && target?.kind === "service") return `What ${fault.target} holds only by itself may be gone.`;
  if (destructive)
    return `Nothing shows that ${fault.target} keeps its data through this, so what it held may be gone.`;
  if (stopsTarget(fault) && isStoreKind(target?.kind))
    return `All that ${fault.target} had confirmed as saved is still there afterwards.`;
  const { hits, untraced } = situation.impact;
  const onlyReads = hits.every(({ writes, flow }) => !writes && flow.isComplete) && !stallsAll(situation);
  if (hits.length > 0 && untraced.length === 0 && onlyReads) return "Only reads meet the fault, so no data changes.";
  if (fault.kind === "latency")
    return "No data is lost, but a change that someone gives up on and sends again may be made twice.";
  return "Nothing that was confirmed as done is missing afterwards.";
}

function recoveryOf(fault: Fault, target: BriefNode | undefined): string {
  if (!stopsTarget(fault))
    return "All is back to normal within 1 minute (proposed) of the fault ending, with no restart.";
  // A release starts the next instance itself.
  if (fault.kind === "crash" && target?.running?.isRestarted === false)
    return `The deployment does not restart ${fault.target}, so this lasts until someone does.`;
  return `All is back to normal within 2 minutes (proposed), and no other part needs a restart.`;
}
