import type { Call } from "@/lib/model/call";
import type { Citation } from "@/lib/model/citation";
import { unique, uniqueBy } from "@/lib/model/collections";
import type { Severity } from "@/lib/model/finding";
import { check, type Rule, type Weakness, type Wording } from "../rule";
import { verified } from "../system/evidence";
import { hidingOf, type Hiding } from "../system/hidden-failures";
import { loudFailure } from "../system/outages";
import { changesState, stakesOf } from "../system/stakes";
import { isKeyValueStore } from "../system/state";
import type { System } from "../system/system";
import { reachEvidence, siteEvidence } from "../system/use-evidence";
import {
  callsOf,
  entriesOf,
  hidesFailure,
  isMadeInPassing,
  runsOnlyOnFailure,
  worstFirst,
  type Use,
  type Uses,
} from "../system/uses";
import { at, effectOf, targetOf, workOfUse } from "../system/wording";

const HANDLINGS: Record<Hiding["how"], string> = {
  logged: "only logs the error from",
  ignored: "discards the error from",
  "quiet-fallback": "substitutes a fallback for the error from",
  "unread-status": "never looks at the status of",
  "logged-status": "only logs a bad status from",
  "unread-result": "never looks at the result of",
  detached: "starts, and never waits for,",
};

const NO_LATER_TEST = "nothing later in the work tests the outcome";

interface HiddenFailure extends Hiding {
  uses: Uses;
  /** Where each use's failure stops. */
  places: Citation[];
  /** Another call to the same target, whose failure does end the work. */
  loud: Use | undefined;
  /** Where the handler that stops the failure writes to. */
  recordedIn: string | undefined;
}

/** A handler around a long chain of calls is about that chain as a whole, and not about each write in it. */
function isFarBelowHandler({ reach: { path, onError } }: Use): boolean {
  const depth = path.findLastIndex(({ citation }) => citation.file === onError.citation?.file);
  return depth >= 0 && path.length - 1 - depth > 2;
}

/** A write that is made on the side, or whose failure the code plainly means to survive. */
function isBestEffort(system: System, use: Use): boolean {
  const { call, entry } = use;
  if (entry?.kind === "timer" || entry?.name.startsWith("GET ")) return true;
  if (/delete|remove|empty|clear/i.test(call.operation) || isMadeInPassing(use)) return true;
  if (runsOnlyOnFailure(use) || (!use.reach.awaited && hidesFailure(use)) || isFarBelowHandler(use)) return true;
  // To discard one call's error and pass on another's from the same store is a choice too.
  return call.effect !== "publish" && use.reach.onError.outcome === "ignored" && loudFailure(system, use) !== undefined;
}

/** Work that lets one write fail it and goes on without another has chosen which of them it needs. */
function isSecondary(system: System, use: Use): boolean {
  if (use.entry === null) return true;
  // An event that is lost is part of the change that it tells of.
  if (use.call.effect === "publish") return false;
  return system
    .usesIn(use.entry)
    .some((other) => other !== use && changesState(other.call) && other.reach.awaited && !hidingOf(system, other));
}

function severityOf(system: System, use: Use): Severity {
  const { call, entry } = use;
  // A timer goes on to its next item, and comes back to this one at its next run.
  if (stakesOf(call) === "payment") return entry?.kind === "timer" ? "medium" : "critical";
  if (isBestEffort(system, use)) return call.effect === "publish" ? "medium" : "low";
  if (stakesOf(call) === "notice") return system.isConsumer(entry) && !isSecondary(system, use) ? "medium" : "low";
  const standing = entry && system.purpose.standingOf(entry);
  if (standing?.isChore || standing?.isBackOffice) return "medium";
  const isOwnRecord = !isOutside(system, call) && (call.effect === "publish" || !isKeyValueStore(system.node(call.to)));
  return isOwnRecord && !isSecondary(system, use) ? "high" : "medium";
}

function isOutside(system: System, call: Call): boolean {
  return call.to === null || system.node(call.to)?.kind === "external";
}

/** No line is seen to end the error, or the one that does is far above the call. */
function mayBeTestedLater(use: Use): boolean {
  return use.reach.onError.outcome === "ignored" || isFarBelowHandler(use);
}

/** A use that is plain to see, and that a plain outage would show, leads, unless it matters less. */
function ledByPlainest(system: System, uses: Uses): Uses {
  const plain = uses.filter((use) => use.entry !== null && !mayBeTestedLater(use));
  const isQuiet = (use: Use): boolean => use.entry !== null && !loudFailure(system, use);
  const lead = plain.find(isQuiet) ?? uses.find(isQuiet) ?? plain[0] ?? uses[0];
  return worstFirst([lead, ...unique([...plain, ...uses]).filter((use) => use !== lead)], (use) =>
    severityOf(system, use),
  );
}

function hiddenFailures(system: System, isOfKind: (call: Call) => boolean): HiddenFailure[] {
  return system.byEdge(system.uses.filter((use) => isOfKind(use.call) && hidingOf(system, use))).flatMap((onEdge) => {
    const uses = ledByPlainest(system, onEdge);
    const hiding = hidingOf(system, uses[0]);
    const places = uses
      .flatMap((use) => hidingOf(system, use) ?? [])
      .flatMap(({ place, discardedAt = [] }) => [place, ...discardedAt]);
    if (!hiding) return [];
    const handler = system
      .traitsOf("compensation", uses[0].call)
      .find(
        ({ citations: [start] }) => start.file === hiding.place.file && Math.abs(start.line - hiding.place.line) <= 1,
      );
    return { ...hiding, uses, places, loud: loudFailure(system, uses[0]), recordedIn: handler?.store };
  });
}

function lostWrite(system: System, facts: HiddenFailure): Weakness<HiddenFailure> {
  const { uses, places, loud } = facts;
  const [lead] = uses;
  const { call, entry } = lead;
  const severity = severityOf(system, lead);
  // A refused connection throws, so only an answer that is an error gets past an unread status.
  const kind = facts.how.endsWith("status") ? "errors" : "outage";
  return {
    node: call.from,
    dependency: call.to,
    subject: call.to ?? call.library,
    entries: entriesOf(uses),
    ...(isOutside(system, call) && { cause: `${call.from} to outside parties` }),
    severity,
    restsOn: [{ use: lead, from: facts.place }],
    // Below `high`, the code has most often chosen to go on.
    isCommonplace: severity === "medium",
    needsLoneFailure: loud !== undefined,
    confidence: entry && !loud ? "high" : "medium",
    // Every fault that can be injected hits all of a caller's calls alike.
    experiment:
      call.to && !loud ? { fault: { kind, target: call.to, caller: call.from }, symptom: "lost-writes" } : null,
    judged: call,
    sites: [...places, ...callsOf(uses)],
    facts,
  };
}

function emptyAnswer(system: System, facts: HiddenFailure): Weakness<HiddenFailure> {
  const [{ call, entry }] = facts.uses;
  return {
    ...lostWrite(system, facts),
    subject: `${call.to ?? call.library}-read`,
    cause: `${call.from} reads`,
    severity: facts.how === "quiet-fallback" && entry !== null && !isOutside(system, call) ? "medium" : "low",
    isCommonplace: false,
    confidence: "medium",
    experiment: null,
  };
}

function unlikeAnOutage(loud: Use | undefined): string {
  return loud ? ` It takes that call failing alone, since an outage can fail the work at ${at(loud.call)}.` : "";
}

function wordLostWrite({
  facts: { how, place, advice, uses, places, loud, recordedIn },
}: Weakness<HiddenFailure>): Wording {
  const [lead] = uses;
  const { call, entry, reach } = lead;
  const [target, work] = [
    targetOf(call),
    entry?.kind === "consumer" && !entry.job ? "handling of a message" : workOfUse(lead),
  ];
  const fix = how.endsWith("status")
    ? (advice ?? "treat any status but 2xx as an error")
    : how === "unread-result" || how === "detached"
      ? "wait for the result and return its error"
      : "return the error";
  const does = `${HANDLINGS[how]} its ${call.operation} call`;
  const unhandled = reach.onError.unhandled
    ? " Nothing handles the rejection, which ends a Node process unless it listens for `unhandledRejection`."
    : "";
  return {
    title: `${call.from} ${does} to ${target}`,
    mechanism:
      `${call.from} ${does} at ${at(place)} and carries on, ` +
      `so when that fails the ${work} goes on as if ${target} had taken it.${unhandled}${unlikeAnOutage(loud)}`,
    doubt: recordedIn && `The handler also writes to ${recordedIn}, which may keep a record of the failure.`,
    absence: mayBeTestedLater(lead) ? NO_LATER_TEST : undefined,
    property: `When ${effectOf(call)} to ${target} fails, the ${work} fails too, or the write is kept to be tried again.`,
    evidence: [
      ...uniqueBy(places, ({ file }) => file).flatMap((stop) =>
        verified(stop, "The failure stops here, and the work goes on."),
      ),
      ...siteEvidence(uses, (use) => `${use.call.operation} can fail here.`),
      ...reachEvidence(lead),
      ...verified(loud?.call, `A failure of this call to ${target} does end the work.`),
    ],
    counterexample: {
      startingState: `A ${work} is under way.`,
      failure: `${target} refuses the ${call.operation} call${loud ? ", and answers the others" : ""}.`,
      path: reach.path,
      outcome: `The ${work} reports no error, although ${target} never carried out the ${call.operation} call.`,
    },
    consequence: `${target} falls out of step with what callers were told, and nothing tries the write again.`,
    hardening:
      `At ${at(place)}, ${fix} if the work depends on ${call.operation}; ` +
      `if not, store the failed write for a later try and count it in a metric.`,
    proof: `With ${target} refusing ${loud ? "only that call" : "calls"}, the ${work} either fails or leaves a record that is delivered after recovery.`,
  };
}

function wordEmptyAnswer(weakness: Weakness<HiddenFailure>): Wording {
  const {
    how,
    uses: [lead],
    loud,
  } = weakness.facts;
  const { call } = lead;
  const [target, work, place] = [targetOf(call), workOfUse(lead), at(weakness.facts.place)];
  const shared = wordLostWrite(weakness);
  const isInHandler = lead.reach.path.slice(0, 2).some(({ citation }) => citation.file === weakness.facts.place.file);
  const does =
    how === "quiet-fallback"
      ? `gives an empty result at ${place} when ${call.operation} fails`
      : `${HANDLINGS[how]} its ${call.operation} call at ${place} and carries on without its answer`;
  return {
    ...shared,
    title: `${call.from} takes a failed read of ${target} for an empty one`,
    doubt: isInHandler ? undefined : "A caller may test for the missing answer.",
    absence: NO_LATER_TEST,
    mechanism: `${call.from} ${does}, so to a ${work} ${loud ? "that failure" : `an outage of ${target}`} looks like having no data.${unlikeAnOutage(loud)}`,
    property: `When ${target} cannot be read, a ${work} fails, or says that its answer is incomplete.`,
    counterexample: { ...shared.counterexample, outcome: `The ${work} goes on as if ${target} held nothing.` },
    consequence: "Users act on an answer that is wrong, and error rates stay flat.",
    hardening: `At ${place}, return the error, or mark the answer as incomplete and count it.`,
    proof: `With ${target} refusing that read, the answer to the ${work} can be told from one with no data.`,
    remedy: {
      pattern: {
        name: "Fallback with stated meaning",
        conditions: ["A caller can tell no data from no answer.", "Each use of the fallback is counted."],
      },
      tradeoff: "Callers now see errors, or an incomplete answer, that they must handle.",
      residualRisk: "A caller that ignores the mark still acts on an incomplete answer.",
    },
  };
}

export const swallowedError: Rule = {
  kind: "swallowed-error",
  summary:
    "A failed write is logged, discarded, left to a background task or never noticed, or a failed read is passed off as an empty one.",
  property: "safety",
  stage: "ownership and invariants",
  depth: "first aid",
  rollout: "Count the failures before surfacing them, so that the new error rate is no surprise.",
  followUp: "trace-failure-path",
  remedy: {
    pattern: {
      name: "Fail visibly, or defer durably",
      conditions: [
        "Someone has decided whether the write is required.",
        "A deferred write is safe to repeat and has a last try.",
      ],
    },
    tradeoff:
      "Returning the error makes the dependency a required one; deferring the write needs a store and a worker.",
    residualRisk: "Writes that were dropped before the change stay missing until they are reconciled.",
  },
  checks: [
    check(
      "lost-write",
      (system) => hiddenFailures(system, changesState).map((hidden) => lostWrite(system, hidden)),
      wordLostWrite,
    ),
    check(
      "empty-answer",
      (system) => hiddenFailures(system, (call) => !changesState(call)).map((hidden) => emptyAnswer(system, hidden)),
      wordEmptyAnswer,
    ),
  ],
};
