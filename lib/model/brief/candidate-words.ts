import type { FaultKind } from "../fault";
import { durationInWords } from "../prose";
import type { Candidate } from "./candidate";
import { faultSecondsOf } from "./fault-duration";
import type { Constraints } from "./interview";

export const ANSWERS_QUESTION = "Answers your question";

/** How late a slow part answers. The audit's findings and the Chaos Mesh export propose the same. */
export const PROPOSED_DELAY_SECONDS = 30;

const DEEDS: Record<FaultKind, (target: string, caller: string | null) => string> = {
  // With only its replies late, a service would still get on with its jobs.
  latency: (target, caller) =>
    `Delay ${caller ? `each reply from ${target} to ${caller}` : `all that ${target} sends, its own calls included,`} by ${durationInWords(PROPOSED_DELAY_SECONDS)} (proposed).`,
  outage: (target, caller) => (caller ? `Cut ${caller} off from ${target}.` : `Make ${target} unreachable.`),
  errors: (target, caller) => `Make ${target} answer ${caller ?? "its callers"} with errors.`,
  "lost-reply": (target, caller) => `Let ${target} do the work, then lose its reply to ${caller ?? "its callers"}.`,
  crash: (target) => `Kill one instance of ${target} without warning.`,
  termination: (target) => `Ask one instance of ${target} to stop, as a release would.`,
  "cold-start": (target, caller) => `Restart ${caller ?? "a caller"} while ${target} is down.`,
  overload: (target) => `Give ${target} more work than it can finish.`,
};

/** What to call an experiment in front of a customer. */
export function headingOf({ prediction, title }: Candidate): string {
  return prediction?.question || title;
}

/** Its heading where there is no room for a badge. */
export function markedHeadingOf(candidate: Candidate): string {
  return `${headingOf(candidate)}${candidate.answersQuestion ? ` [${ANSWERS_QUESTION}]` : ""}`;
}

/** Follows a steady state whose signal has only a suggested name. */
export const SIGNAL_TO_SUPPLY = "No such signal was found: it must be supplied.";

/** What an experiment does, for someone who has never run one. */
export function testInWords({ fault, actionRequirements, dependencyEdge }: Candidate): string {
  if (fault?.by) return `In Azure, ${actionRequirements.effect}.`;
  return fault ? DEEDS[fault.kind](fault.target, fault.caller) : `${actionRequirements.effect} on ${dependencyEdge}.`;
}

/** How long the fault lasts, which is never longer than the customer allows. */
export function faultDurationInWords(candidate: Candidate, constraints: Constraints | null): string {
  const { fault, proposed, actionRequirements } = candidate;
  const limit = constraints?.maxDurationSeconds ?? null;
  const seconds = faultSecondsOf(candidate, constraints);
  if (actionRequirements.continuous === false || fault?.kind === "crash" || fault?.kind === "termination") {
    const bound = limit === null ? "" : ` The agreed time limit is ${durationInWords(limit)}.`;
    return `It is done once, and lasts until ${fault?.target ?? "the part"} is back.${bound}`;
  }
  if (seconds === null) return "How long it lasts has not been set.";
  if (seconds === limit) return `It lasts ${durationInWords(limit)}, which is the agreed time limit.`;
  return `It lasts ${durationInWords(seconds)}${proposed.includes("vulnerableWindowSeconds") ? " (proposed)" : ""}.`;
}
