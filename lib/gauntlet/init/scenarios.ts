import { formatCitation } from "@/lib/model/citation";
import { uniqueBy } from "@/lib/model/collections";
import { Refusal } from "@/lib/model/errors";
import { isSameFault, type Fault, type Symptom } from "@/lib/model/fault";
import { type Finding, idsOf } from "@/lib/model/finding";
import { isStoreKind } from "@/lib/model/graph";
import { sabotageNamed } from "../faults";
import type { WrittenPlan } from "../plan/schema";
import type { Comment } from "../plan/write";
import type { Project, ServiceDraft } from "./project";
import type { DraftLoad, Loads } from "./traffic";

type Move = Omit<WrittenPlan["scenarios"][number], "name">;
type Proposal = { move: Move; why: string; load: DraftLoad };

/** These are about how the system is deployed. Here it always runs as one copy, with nothing probing it. */
const DEPLOYMENT_KINDS = ["single-replica", "missing-probe"];
const READ_BACKS_NEEDED: Partial<Record<Symptom, number>> = { "lost-writes": 1, duplicates: 1, inconsistency: 2 };
const LASTING_FAULTS: (Fault["kind"] | undefined)[] = ["latency", "outage", "errors", "lost-reply"];
const MOST_FROM_FINDINGS = 12;

const keyOf = ({ move }: Proposal): string => [move.sabotage, move.caller, move.target].filter(Boolean).join("-");

export function draftScenarios(
  project: Project,
  drafts: ServiceDraft[],
  loads: Loads,
): { scenarios: WrittenPlan["scenarios"]; used: DraftLoad[]; comments: Comment[] } {
  const running = drafts.filter(({ service }) => !service.job);
  const proposals = project.experiment
    ? [rehearsal(project.experiment, project.findings, running, loads)]
    : allProposals(project.findings, running, loads);
  const scenarios = proposals.map((proposal, index) => {
    const earlier = proposals.slice(0, index).filter((other) => keyOf(other) === keyOf(proposal)).length;
    const name = earlier > 0 ? `${keyOf(proposal)}-${earlier + 1}` : keyOf(proposal);
    const seconds = LASTING_FAULTS.includes(project.experiment?.fault.kind) ? project.experiment?.seconds : undefined;
    return { name, ...proposal.move, seconds, load: proposal.load.name || undefined };
  });
  const untested = project.findings.filter(({ id }) => !proposals.some(({ move }) => move.finding === id));
  const comments = proposals.map(({ why }, index): Comment => ({ path: ["scenarios", index], text: why }));
  if (untested.length > 0 && !project.experiment) {
    comments.push({ path: ["scenarios"], text: `No scenario here tests: ${untested.map(({ id }) => id).join(", ")}.` });
  }
  return { scenarios, used: proposals.map(({ load }) => load), comments };
}

function allProposals(findings: readonly Finding[], running: ServiceDraft[], loads: Loads): Proposal[] {
  const proposed = findings.flatMap((finding) =>
    isMeasurable(finding) ? (proposalFor(finding, running, loads) ?? []) : [],
  );
  const symptomOf = ({ move }: Proposal): unknown =>
    findings.find(({ id }) => id === move.finding)?.experiment?.symptom;
  const tied = uniqueBy(proposed, (one) => JSON.stringify([keyOf(one), symptomOf(one), one.move.expect]));
  const kept = tied.slice(0, MOST_FROM_FINDINGS);
  const standard = standardProposals(running, loads.main.traffic.steady.service).flatMap(({ move, why }) => {
    const fault = { kind: sabotageNamed(move.sabotage).kind, target: move.target, caller: move.caller ?? null };
    const load = move.sabotage === "terminate" ? loads.main : loads.through(fault, null, false);
    return load ? [{ move, why, load }] : [];
  });
  return [...kept, ...uniqueBy(standard, keyOf).filter((one) => !kept.some((other) => keyOf(other) === keyOf(one)))];
}

function rehearsal(
  { fault, findingId, title }: NonNullable<Project["experiment"]>,
  findings: readonly Finding[],
  running: ServiceDraft[],
  loads: Loads,
): Proposal {
  const finding = findings.find((one) => idsOf(one).includes(findingId ?? ""));
  const tied = finding?.experiment && isSameFault(finding.experiment.fault, fault) && finding;
  const proposal = tied && proposalFor(tied, running, loads);
  if (proposal) return proposal;
  const move = moveFor(fault, running);
  if (move) return { move, why: title, load: loads.through(fault, null, false) ?? loads.main };
  const reason = running.some(({ member }) => member.node.id === fault.target)
    ? `the gauntlet has no way to make the fault "${fault.kind}" on ${fault.target}`
    : `${fault.target} is not a part of this project that can be run here`;
  throw new Refusal("bad-input", `The brief's experiment cannot be rehearsed: ${reason}.`);
}

function isMeasurable({ kind, experiment, undeployed }: Finding): boolean {
  const { symptom = "saturation" } = experiment ?? {};
  return !undeployed && !DEPLOYMENT_KINDS.includes(kind) && !["saturation", "backlog"].includes(symptom);
}

/** Null when its fault cannot be made here, or no request would show it. */
function proposalFor(finding: Finding, running: ServiceDraft[], loads: Loads): Proposal | null {
  const { id, kind, title, evidence, experiment, entryPoint, node } = finding;
  const move = experiment && moveFor(experiment.fault, running, experiment.symptom);
  if (!move) return null;
  const { fault, symptom } = experiment;
  const readBacks = READ_BACKS_NEEDED[symptom] ?? 0;
  // A service that falls over shows it on any request.
  const isFatal = kind === "no-reconnect" || symptom === "restarts" || fault.kind === "cold-start";
  const load = loads.through(fault, entryPoint, readBacks > 0) ?? (isFatal ? loads.watching(node) : null);
  if (!load || (load.traffic.readBack?.length ?? 0) < readBacks) return null;
  const mustKeepServing = symptom === "errors" && kind !== "no-reconnect" && move.sabotage !== "terminate";
  const wholeness = symptom === "inconsistency" ? { allOrNothing: true } : undefined;
  return {
    move: { ...move, finding: id, expect: mustKeepServing ? { successRate: 0.9 } : wholeness },
    why: `${title}${evidence[0] ? ` (${formatCitation(evidence[0])})` : ""}`,
    load,
  };
}

/** Through the proxy where the edge has one, and otherwise on the dependency's process. */
function moveFor({ kind, target, caller }: Fault, running: ServiceDraft[], symptom?: Symptom): Move | null {
  const [from, to] = [caller, target].map((id) => running.find(({ member }) => member.node.id === id));
  if (!to || (caller && !from)) return null;
  const onProcess = (sabotage: string): Move | null => (to.service.standIn ? null : { sabotage, target });
  const onEdge = (sabotage: string): Move | null =>
    caller && from?.proxied.includes(target)
      ? { sabotage, caller, target }
      : to.service.standIn
        ? { sabotage, target }
        : null;
  const moves: Record<Fault["kind"], Move | null> = {
    latency: onEdge("hang") ?? onProcess("freeze"),
    // A closed port cannot count retries.
    outage: (symptom === "retry-storm" ? null : onEdge("refuse")) ?? onProcess("stop") ?? onEdge("reset"),
    errors: onEdge(to.service.protocol === "tcp" ? "reset" : "http-error"),
    "lost-reply": onEdge("lost-reply"),
    crash: onProcess("kill"),
    termination: onProcess("terminate"),
    "cold-start": caller && !to.service.standIn ? { sabotage: "cold-start", caller, target } : null,
    overload: null,
  };
  return moves[kind];
}

/** What every system of this shape should survive, whether or not the audit doubts it. */
function standardProposals(running: ServiceDraft[], front: string): Omit<Proposal, "load">[] {
  const keepsState = ({ member: { node, workload } }: ServiceDraft): boolean =>
    isStoreKind(node.kind) || Boolean(workload?.volumes.some(({ kind }) => kind === "persistent"));
  const crashes = running.filter(keepsState).map(({ member: { node } }) => ({
    move: { sabotage: "kill", target: node.id },
    why: `${node.id} holds state, so acknowledged writes must outlive its crash.`,
  }));
  const stores = crashes.map(({ move }) => move.target);
  const called = running.find(({ member }) => member.node.id === front);
  const hangs = [...(called?.proxied ?? []), ...(called?.service.after ?? [])].flatMap((target) => {
    const move = stores.includes(target) ? moveFor({ kind: "latency", caller: front, target }, running) : null;
    return move ? [{ move, why: `${front} must still answer when ${target} does not.` }] : [];
  });
  const rollout = {
    move: { sabotage: "terminate", target: front },
    why: `A rollout of ${front} must not drop requests.`,
  };
  return [...crashes, ...hangs, rollout];
}
