import type { Call, Deadline, RetryPolicy } from "@/lib/model/call";
import { groupBy, uniqueBy } from "@/lib/model/collections";
import { BUDGETS } from "../../budgets";
import type { Step } from "../../evaluate/machine";
import type { Resolved } from "../resolve/outbound";
import type { Target } from "../../evaluate/targets";
import type { Protection } from "../../evaluate/values";
import type { CallGraph } from "./call-graph";
import { failureAt } from "../../evaluate/failure";
import { chainedOn } from "../../evaluate/site";

/** One evaluation of a call site, with one of its targets. */
export interface Occurrence {
  step: Step;
  resolved: Resolved;
  target: Target | null;
}

export interface LinkedCall {
  call: Call;
  occurrences: Occurrence[];
}

/** One call for each site, target and operation, however many paths lead there. */
export function mergeCalls(occurrences: readonly Occurrence[], graph: CallGraph): LinkedCall[] {
  const taken = new Set<string>();
  return [...groupBy(occurrences, ({ step }) => step.expression).values()].flatMap((atSite) => {
    const live = preferring(atSite, ({ step }) => !step.outbound?.handle.ruledOutBy);
    const informed = preferring(
      live,
      ({ step, target, resolved }) => target !== null || !(step.from.speculative || resolved.library.target),
    );
    // A use that was read without its arguments may lack the limit that the others have.
    const hasUnfollowedUse = live.some(
      (one) => one.step.from.speculative && ownTimeout(one, graph) !== true && !graph.protection(one.step, "deadline"),
    );
    const byTarget = groupBy(informed, ({ target }) => target?.node);
    return [...byTarget.values()].flatMap((toTarget) => {
      const byOperation = groupBy(toTarget, ({ resolved }) => resolved.operation);
      const isMerged = byOperation.size > BUDGETS.operations.limit;
      const groups = isMerged ? groupBy(toTarget, ({ resolved }) => resolved.effect) : byOperation;
      return [...groups.values()].map((group) => {
        const call = callOf(group, graph, taken);
        if (isMerged) group[0].step.from.machine.gaps.spend("operations", call);
        return {
          call: call.timeout && hasUnfollowedUse ? { ...call, timeout: null, deadline: null } : call,
          occurrences: group,
        };
      });
    });
  });
}

function preferring(occurrences: Occurrence[], isBetter: (occurrence: Occurrence) => boolean): Occurrence[] {
  const better = occurrences.filter(isBetter);
  return better.length > 0 ? better : occurrences;
}

/** Whether the call is bounded by its own client and arguments, whatever its callers add. */
export function ownTimeout({ step, resolved }: Occurrence, graph: CallGraph): boolean | null {
  if (typeof resolved.bound === "object" || resolved.protections.some(({ deadline }) => deadline)) return true;
  const mayBound = [...resolved.protections, ...step.protections].some((protection) => protection.mayBound);
  if (resolved.bound === "unknown" || mayBound) return null;
  // A context from a caller that was not found may carry any deadline that the service makes.
  const deadlines = step.from.machine.emitted("deadline");
  const mayCarryDeadline =
    resolved.hasForeignContext &&
    (deadlines.includes("request") ||
      (deadlines.includes("context") && (step.from.speculative || !graph.entered.has(step.from))));
  return mayCarryDeadline ? null : false;
}

function callOf(group: [Occurrence, ...Occurrence[]], graph: CallGraph, taken: Set<string>): Call {
  const [{ step, resolved, target }] = group;
  const { expression, from } = step;
  const protectionOf = <Key extends keyof Protection>(occurrence: Occurrence, key: Key): Protection[Key] =>
    occurrence.resolved.protections.find((protection) => protection[key])?.[key] ??
    graph.protection(occurrence.step, key);
  const timeouts = group.map(
    (occurrence) => Boolean(protectionOf(occurrence, "deadline")) || ownTimeout(occurrence, graph),
  );
  const timeout = timeouts.includes(false) ? false : timeouts.includes(null) ? null : true;
  // Of the limits on one path the shortest counts, and of several paths' the longest, which is all that is certain.
  const limits = group.flatMap((occurrence) => {
    const { bound } = occurrence.resolved;
    const onPath = [protectionOf(occurrence, "deadline") ?? [], typeof bound === "object" ? bound : []].flat();
    return onPath.sort(byLength).slice(0, 1);
  });
  const deadline = limits.sort((a, b) => byLength(b, a))[0] ?? null;
  const onEveryPath = <Key extends "breaker" | "fallback">(key: Key): Protection[Key] =>
    group.every((occurrence) => protectionOf(occurrence, key)) ? protectionOf(group[0], key) : undefined;
  const retries = retriesOf(group, graph);
  const { outcome, citation } = failureAt(step);
  const isOneOperation = group.every((other) => other.resolved.operation === resolved.operation);
  const dormant = group.every((other) => other.step.outbound?.handle.ruledOutBy) && step.outbound?.handle.ruledOutBy;
  const file = from.function.file.path;
  const { client } = resolved;
  const isInCall = client?.file === file && client.line >= expression.line && client.line <= expression.endLine;
  return {
    id: freshId(`${from.machine.service}:${file}:${expression.line}`, taken),
    file,
    line: expression.line,
    endLine: lastLineOf(step),
    from: from.machine.service,
    to: target?.node ?? null,
    protocol: resolved.protocol,
    library: resolved.library.name,
    operation: isOneOperation ? resolved.operation : resolved.verb || "request",
    effect: resolved.effect,
    function: from.function.name,
    timeout,
    retry: retries.length > 0 || (resolved.retry === "unknown" ? null : false),
    deadline: timeout ? deadline : null,
    retries,
    breaker: onEveryPath("breaker") ?? null,
    fallback: onEveryPath("fallback") ?? (outcome === "fallback" ? citation : null),
    idempotent: group.every((other) => other.resolved.idempotent === resolved.idempotent) ? resolved.idempotent : null,
    ...(group.every((other) => other.resolved.hasFreshKey) && { hasFreshKey: true }),
    onError: { outcome, citation },
    ...(dormant && { dormant }),
    ...(client && !isInCall && { client }),
  };
}

/** A limit whose length is not known comes last. */
function byLength(left: Deadline, right: Deadline): number {
  return (left.milliseconds ?? Infinity) - (right.milliseconds ?? Infinity) || 0;
}

/** How many callers up a retry is still one of this call. Further up, it repeats some larger work that shares the call. */
const NEAR_CALLERS = 4;

/** The layers on the path that has most. */
function retriesOf(group: readonly Occurrence[], graph: CallGraph): RetryPolicy[] {
  const isConnecting = group[0]?.resolved.effect === "connect";
  const isRetriedAbove =
    group.some(({ step }) => graph.isRetriedWithin(NEAR_CALLERS, step, isConnecting)) ||
    group.every(({ step }) => graph.isAlwaysRetried(step, isConnecting));
  const paths = group.map(({ step, resolved }) => {
    const own = [
      typeof resolved.retry === "object" ? resolved.retry : [],
      ...resolved.protections.map(({ retry }) => retry ?? []),
    ].flat();
    const layers = [...own, ...(isRetriedAbove ? graph.retries(step, isConnecting) : [])];
    return uniqueBy(layers, ({ citation }) => citation && `${citation.file}:${citation.line}`);
  });
  return paths.reduce((most, path) => (path.length > most.length ? path : most));
}

/** A query builder's chain belongs to the call, but the body of a callback does not. */
function lastLineOf(step: Step): number {
  let { endLine } = step.expression;
  for (const link of [step.expression, ...chainedOn(step)]) {
    const callback = link.arguments.map(({ value }) => value).find((value) => value.kind === "function");
    if (callback) return link === step.expression ? callback.line : endLine;
    endLine = link.endLine;
  }
  return endLine;
}

export function freshId(wanted: string, taken: Set<string>): string {
  let id = wanted;
  for (let count = 2; taken.has(id); count++) id = `${wanted}#${count}`;
  taken.add(id);
  return id;
}
