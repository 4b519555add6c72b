import type { Citation } from "@/lib/model/citation";
import type { Trait, TraitKind } from "@/lib/model/trait";
import { isLeftOutByChoice } from "./necessity";
import { settlementOf } from "./settlement";
import { changesState, stakesOf } from "./stakes";
import { isCacheCall } from "./state";
import type { System } from "./system";
import { hidesFailure, isHealthCheck, isRequest, keepsBooks, type Use } from "./uses";

/** How a call's failure fails to reach anyone, and where that is decided. */
export interface Hiding {
  how: "logged" | "ignored" | "quiet-fallback" | "unread-status" | "logged-status" | "unread-result" | "detached";
  place: Citation;
  /** The callers that drop the value which stands for the failure. */
  discardedAt?: Citation[];
  /** How its library makes the failure known. */
  advice?: string;
}

const HIDING_TRAITS = ["quiet-fallback", "unread-status", "logged-status", "unread-result"] as const;

function traitOf(system: System, kind: TraitKind, { call, entry }: Use): Trait | undefined {
  const holdsHere = ({ entryPoints }: Trait): boolean =>
    entryPoints.length === 0 || entryPoints.includes(entry?.id ?? "");
  return system.traitsOf(kind, call).find(holdsHere);
}

/** Where it is the swallowing that loses a consumer's message, the rule on acknowledgement says so. */
function isToldElsewhere(system: System, use: Use): boolean {
  if (traitOf(system, "success-after-failure", use)) return true;
  const timing = use.entry && hidesFailure(use) ? settlementOf(system, use.entry)?.timing : undefined;
  if (timing === undefined) return false;
  // A consumer that only logs, and then does not acknowledge, gets the message again.
  return timing !== "on-delivery" && timing !== "popped" && timing !== "before-effect";
}

function hiddenWrite(system: System, use: Use): Hiding | null {
  const { call, entry, reach } = use;
  // What start-up code writes is set-up, unless it is a message: that code is then a watcher that feeds a queue.
  const isSetUp = entry !== null && !system.isWork(entry) && call.effect !== "publish";
  if (isSetUp || keepsBooks(use) || isToldElsewhere(system, use)) return null;
  // A sweep that fails is made again on the next tick.
  if (entry?.kind === "timer" && /update|delete|upsert/i.test(call.operation)) return null;
  const { outcome, citation, detached } = reach.onError;
  if (outcome === "logged" || outcome === "ignored") return { how: outcome, place: citation ?? call };
  const [found = null] = HIDING_TRAITS.flatMap((how) => {
    const trait = traitOf(system, how, use);
    return trait ? { how, place: trait.citations[0], discardedAt: trait.citations.slice(1), advice: trait.advice } : [];
  });
  return found ?? (detached && citation ? { how: "detached", place: citation } : null);
}

/** Going on without a cache, or a lesser part of the answer, is a fallback. An empty answer in place of the data itself is a wrong one. */
function hiddenRead(system: System, use: Use): Hiding | null {
  const { call, entry } = use;
  if (isHealthCheck(entry) || stakesOf(call) !== "read" || call.effect === "consume") return null;
  // A timer reads again at its next run, and start-up code has defaults.
  if (entry !== null && !isRequest(entry) && entry.kind !== "consumer") return null;
  const place = traitOf(system, "quiet-fallback", use)?.citations[0];
  const { outcome, citation } = use.reach.onError;
  // A page can do without an outside party's answer, where other work stores what it makes without it.
  const isOptional = isRequest(entry) && (call.to === null || system.node(call.to)?.kind === "external");
  const isSkipped = (outcome === "logged" || outcome === "ignored") && !isOptional;
  if ((!place && !isSkipped) || isLeftOutByChoice(system, use)) return null;
  return place
    ? { how: "quiet-fallback", place }
    : { how: outcome === "logged" ? outcome : "ignored", place: citation ?? call };
}

export function hidingOf(system: System, use: Use): Hiding | null {
  const hiding = changesState(use.call) ? hiddenWrite(system, use) : hiddenRead(system, use);
  return hiding && !isCacheCall(system, use.call) ? hiding : null;
}
