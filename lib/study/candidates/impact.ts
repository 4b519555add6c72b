import { PROPOSED_DELAY_SECONDS, type Analysis, type Flow, type Use } from "@/lib/model/brief";
import { unique } from "@/lib/model/collections";
import type { Fault } from "@/lib/model/fault";
import { worstOf } from "../analysis/trace";
import { isNeededThroughout, isOnlyGlimpsed } from "./chief-store";
import { amountOf } from "./work-amounts";

/** Work that meets a fault, and how. */
export interface Hit extends Pick<Use, "onFailure" | "wait" | "writes"> {
  flow: Flow;
}

/** How far a fault reaches, followed along the graph to the entry points. */
export interface Impact {
  /** Running work that meets it, with what people would notice first. */
  hits: Hit[];
  /** Work that was followed to its end and never meets it. */
  untouched: Flow[];
  /** Services that meet it only as they start. */
  atStartOnly: string[];
  /** Services that call the target, from work that the analysis could not name. */
  untraced: string[];
  /** How much of the work at the front and in the background meets it, from 0 to 1. */
  share: number;
}

export function impactOf({ target, caller }: Fault, analysis: Analysis): Impact {
  const callers = caller === null ? callersOf(target, analysis) : [caller];
  const reaching = new Set([target, ...upstreamOf(callers, analysis)]);
  const meets = ({ from, to }: Use): boolean => to === target && callers.includes(from) && !glimpsed.includes(from);
  const dependants = callers.filter((node) => isNeededThroughout(target, node, analysis));
  const glimpsed = dependants.filter((node) => isOnlyGlimpsed(target, node, analysis));
  const met = analysis.flows.flatMap((flow): Hit[] => {
    if (caller === null && flow.node === target) return [ownHit(flow)];
    // A person may have dismissed an edge on the way since the flows were traced.
    const uses = reaching.has(flow.node) ? flow.uses.filter(meets) : [];
    return uses.length > 0 ? [{ flow, ...worstOf(uses) }] : [];
  });
  const hits = met.filter(({ flow }) => flow.kind !== "startup");
  const meetsAt = (some: readonly Hit[], node: string): boolean => some.some(({ flow }) => flow.node === node);
  const untraced = callers.filter((node) => !meetsAt(met, node));
  const inDoubt = upstreamOf(untraced, analysis);
  const behindTarget = new Set(analysis.edges.flatMap(({ from, to }) => (from === target ? to : [])));
  const hitFlows = hits.map(({ flow }) => flow);
  const running = analysis.flows.filter(({ kind }) => kind !== "startup");
  const consumers = running.filter(({ uses }) => uses.some((use) => use.to === target && use.onFailure === "pauses"));
  const isClear = ({ node, kind, uses, isComplete }: Flow): boolean => {
    // A consumer of the target gets less to do when a sender is cut off, and its timers may come by that way too.
    if (kind === "background" && consumers.some((consumer) => consumer.node === node)) return false;
    if (dependants.includes(node)) return false;
    // Requests may come by way of the target.
    if (kind === "request" && (node === target || behindTarget.has(node))) return false;
    if (!reaching.has(node)) return true;
    // Work with no call at all may only be work whose calls were not read.
    return isComplete && uses.length > 0 && !uses.some(({ from, to }) => inDoubt.has(to) || untraced.includes(from));
  };
  const untouched = running.filter((flow) => isClear(flow) && !hitFlows.includes(flow));
  const compareHits = byProminence(hitFlows, running);
  const isNoticed = ({ isFront, kind }: Flow): boolean => isFront || kind === "background";
  const meeting = unique([...hitFlows, ...running.filter(({ node }) => glimpsed.includes(node))]);
  return {
    hits: hits.toSorted((left, right) => compareHits(left.flow, right.flow)),
    untouched: untouched.toSorted(byProminence(untouched, running)),
    atStartOnly: callers
      .filter((node) => meetsAt(met, node) && !meetsAt(hits, node))
      .sort((left, right) => amountOf(running, right) - amountOf(running, left)),
    untraced,
    share: amountOf(meeting.filter(isNoticed)) / Math.max(1, amountOf(running.filter(isNoticed))),
  };
}

function ownHit(flow: Flow): Hit {
  // With no call read, what it does to its own data is unknown.
  const writes = flow.uses.length === 0 || flow.uses.some((use) => use.writes);
  return { flow, onFailure: flow.kind === "background" ? "pauses" : "fails", wait: "unbounded", writes };
}

/** Critical work comes first, then the front, then the service where `some` are most and matter most, then the work that matters most. */
function byProminence(some: readonly Flow[], all: readonly Flow[]): (left: Flow, right: Flow) => number {
  const nodes = unique(some.map(({ node }) => node));
  const concernOf = (node: string): number => {
    const most = some.reduce((top, flow) => (flow.node === node ? Math.max(top, flow.importance) : top), 0);
    // A back office has many routes, and none that matters as much as the shop's.
    return (most * amountOf(some, node)) ** 2 / amountOf(all, node);
  };
  const concern = new Map(nodes.map((node) => [node, concernOf(node)]));
  const weight = ({ uses, importance }: Flow): number =>
    importance * Math.sqrt(1 + uses.length + uses.filter(({ writes }) => writes).length);
  return (left, right) =>
    Number(right.isCritical) - Number(left.isCritical) ||
    Number(right.isFront) - Number(left.isFront) ||
    (concern.get(right.node) ?? 0) - (concern.get(left.node) ?? 0) ||
    weight(right) - weight(left) ||
    right.count - left.count;
}

/** The team's services that call a node, the surest first. Those that are not deployed count only if no other is. */
export function callersOf(target: string, { edges, nodes }: Analysis): string[] {
  const isService = (id: string): boolean =>
    nodes.some((node) => node.id === id && node.kind === "service" && node.role === "application");
  const known = edges.filter(({ from, to }) => to === target && from !== to && isService(from));
  const deployed = known.filter(({ absentBecause }) => absentBecause === null);
  const kept = deployed.length > 0 ? deployed : known;
  return unique([...kept.filter((edge) => edge.class !== "inferred"), ...kept].map(({ from }) => from));
}

/** These nodes, and every service whose calls can lead to one of them. */
function upstreamOf(nodes: readonly string[], analysis: Analysis): Set<string> {
  const found = new Set(nodes);
  for (const node of found) for (const caller of callersOf(node, analysis)) found.add(caller);
  return found;
}

/** What a hit comes to under this fault. */
export type Fate =
  "fails" | "pauses" | "falls-behind" | "stalls" | "times-out" | "waits" | "copes" | "copes-late" | "unknown";

export function fateOf({ onFailure, wait }: Hit, fault: Fault): Fate {
  if (fault.kind !== "latency") return onFailure === "sometimes" ? "fails" : onFailure;
  if (onFailure === "pauses") return "falls-behind";
  if (wait === null) return "waits";
  if (wait === "unbounded" || wait >= PROPOSED_DELAY_SECONDS * 1000) return "stalls";
  if (wait === 0) return "copes";
  return onFailure === "copes" ? "copes-late" : "times-out";
}

/** Whether the target's own telemetry would miss the fault, because it is dead, hung, or behind the broken link. */
export function silencesTarget({ kind, caller }: Fault): boolean {
  return caller === null && kind !== "overload";
}
