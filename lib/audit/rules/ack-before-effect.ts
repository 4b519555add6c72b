import type { EntryPoint } from "@/lib/model/call";
import type { Severity } from "@/lib/model/finding";
import type { Trait } from "@/lib/model/trait";
import { check, type Remedy, type Rule, type Weakness, type Wording } from "../rule";
import { pathAt, verified } from "../system/evidence";
import { hidingOf } from "../system/hidden-failures";
import { settlementOf, type Settlement } from "../system/settlement";
import { changesState, stakesOf } from "../system/stakes";
import { isCacheCall } from "../system/state";
import type { System } from "../system/system";
import { pathToTrait } from "../system/use-evidence";
import { hidesFailure, isRequest, keepsBooks, type Use } from "../system/uses";
import { at, targetOf, workOf } from "../system/wording";
import { jobLostInCrash } from "./job-checks";
import { untracedConsumer } from "./untraced-consumers";

type EarlyTiming = Exclude<Settlement["timing"], "after-effect">;

const TIMINGS: Record<EarlyTiming, { does: string; fix: string }> = {
  popped: {
    does: "removes each item from its queue as it reads it",
    fix: "move the item to a processing list (`LMOVE`), or read it from a stream's consumer group, and remove it only after the write",
  },
  broadcast: {
    does: "takes its messages from a Redis channel, which keeps none",
    fix: "read from a stream's consumer group, and acknowledge each message after its write",
  },
  "on-delivery": {
    does: "has each message acknowledged as it is delivered",
    fix: "turn automatic acknowledgement off, and acknowledge each message after its write",
  },
  "before-effect": { does: "acknowledges each message first", fix: "move the acknowledgement to after the write" },
  "handed-off": {
    does: "hands each message to background work, and acknowledges it without waiting",
    fix: "wait for that work before acknowledging, or let the work acknowledge its own message",
  },
  "despite-failure": {
    does: "acknowledges each message even when its handling has failed",
    fix: "acknowledge only on success, and reject the message to a dead-letter queue on failure",
  },
  "after-quiet-failure": {
    does: "carries on past a failed write, with its messages acknowledged automatically",
    fix: "let the error stop the acknowledgement, so that the message comes again or goes to a dead-letter queue",
  },
};

const WRITE_FIRST: Remedy = {
  pattern: {
    name: "Write before confirming",
    conditions: ["The write is flushed to lasting storage before the reply."],
  },
  tradeoff: "Each request now waits for its write, so it is slower unless writes are committed in groups.",
  residualRisk: "A write can be saved and its reply lost, so callers that retry need a key.",
};

interface EarlySettlement extends Settlement {
  timing: EarlyTiming;
  entry: EntryPoint;
}

function severityOf({ effect, timing }: Settlement): Severity {
  if (effect === null) return timing === "despite-failure" ? "high" : "medium";
  if (stakesOf(effect.call) === "notice") return "medium";
  // A removal that is missed loses no data.
  return /delete|remove/i.test(effect.call.operation) ? "high" : "critical";
}

function earlySettlement(system: System, entry: EntryPoint): Weakness<EarlySettlement>[] {
  const settlement = settlementOf(system, entry);
  if (!settlement || settlement.timing === "after-effect") return [];
  const { node } = entry;
  const { place, effect, broker, timing } = settlement;
  const crash = { fault: { kind: "crash", target: node, caller: null }, symptom: "lost-writes" } as const;
  const outage = effect?.call.to && ({ kind: "outage", target: effect.call.to, caller: node } as const);
  return [
    {
      node,
      dependency: broker,
      entries: [entry],
      severity: severityOf(settlement),
      confidence: effect === null || timing === "after-quiet-failure" ? "medium" : "high",
      experiment: outage ? { fault: outage, symptom: "lost-writes" } : timing === "despite-failure" ? null : crash,
      judged: effect?.call,
      sites: [place],
      facts: { ...settlement, timing, entry },
    },
  ];
}

function wordEarlySettlement({ node, facts }: Weakness<EarlySettlement>): Wording {
  const { place, effect, broker, timing, entry, advice } = facts;
  const { does } = TIMINGS[timing];
  const fix = advice ?? TIMINGS[timing].fix;
  const store = effect && targetOf(effect.call);
  const failure = effect ? `${effect.call.operation} to ${store} at ${at(effect.call)} fails` : "its handling fails";
  return {
    title: entry.job
      ? `${node} loses a ${entry.name} job that fails or is cut short`
      : `${node} can lose a message ${store ? `before ${store} has it` : "that it has not handled"}`,
    mechanism: `${node} ${does} (${at(place)}), so when ${failure}, the message is gone and is never delivered again.`,
    property: `When ${failure}, the message is delivered again, or set aside where someone will see it.`,
    evidence: [
      ...verified(place, `${node} ${does}.`),
      ...(effect ? verified(effect.call, `${effect.call.operation} is the effect that can still fail.`) : []),
      ...(effect && hidesFailure(effect) ? verified(effect.reach.onError.citation, "Its error stops here.") : []),
      ...verified(entry.citation, "Messages arrive here."),
    ],
    counterexample: {
      startingState: `${node} has taken a message${broker ? ` from ${broker}` : ""}.`,
      failure: store ? `${store} refuses the write.` : "Its handling fails part of the way through.",
      ...(!effect?.call.to && { moment: "while it is handling a message" }),
      path: effect?.reach.path ?? pathAt(entry.function, place),
      outcome: store
        ? `Messages that ${node} takes while ${store} is down never reach it, even after it recovers.`
        : `The message that ${node} had in hand is never delivered again.`,
    },
    consequence: "Work that its sender was told had been accepted is lost, with nothing left to replay.",
    hardening: `At ${at(place)}, ${fix}.`,
    proof: `Every message whose handling is made to fail is handled, once, after the fault ends.`,
  };
}

function writeBehind(system: System, trait: Trait): Weakness<Trait> {
  const { node } = trait;
  const entries = system.entriesRunning(trait);
  return {
    node,
    dependency: null,
    entries,
    severity: "critical",
    confidence: "high",
    experiment: { fault: { kind: "crash", target: node, caller: null }, symptom: "lost-writes" },
    sites: [trait.citations[0]],
    facts: trait,
  };
}

function wordWriteBehind({ node, entries, facts: trait }: Weakness<Trait>): Wording {
  const {
    subject,
    citations: [write, timer],
  } = trait;
  const work = workOf(entries[0] ?? null);
  return {
    title: `${node} confirms writes that are still only in memory`,
    mechanism: `${node} confirms each ${work} once the data is in \`${subject}\` (${at(write)}), which only a timer saves${timer ? ` (${at(timer)})` : ""}, so a crash loses every write since the timer last ran.`,
    absence: `what \`${subject}\` holds is stored nowhere else, and matters when it is lost`,
    property: `When ${node} is killed, every write that it had confirmed can still be read.`,
    evidence: [
      ...verified(write, `The ${work} only puts the data in \`${subject}\`.`),
      ...verified(timer, "This timer saves it later."),
      ...verified(entries[0]?.citation, `The ${work} is confirmed without waiting for that.`),
    ],
    counterexample: {
      startingState: `${node} has confirmed a write since its timer last ran.`,
      failure: `${node} is killed without warning.`,
      path: pathToTrait(trait, entries[0]),
      moment: "between confirming a write and the next run of its timer",
      outcome: `Writes that ${node} had confirmed are missing after it restarts.`,
    },
    consequence: "Callers were told that their data was saved, so they will not send it again.",
    hardening: `At ${at(write)}, write the data to its store and wait for that before replying.`,
    proof: `After \`kill -9\` of ${node} under load, every confirmed write reads back.`,
    remedy: WRITE_FIRST,
  };
}

function unfinishedWrite(system: System, trait: Trait): Weakness<Use>[] {
  const use = system.usesOf(trait.calls).find(({ entry }) => entry && trait.entryPoints.includes(entry.id));
  if (!use?.entry || !isRequest(use.entry) || hidingOf(system, use)?.how === "unread-result") return [];
  const { call, entry } = use;
  if (!["write", "payment"].includes(stakesOf(call)) || keepsBooks(use) || isCacheCall(system, call)) return [];
  const { node } = trait;
  // With another write that it does wait for, the request's own outcome may be safe.
  const waitsForAnother = system.usesIn(entry).some((other) => other.reach.awaited && changesState(other.call));
  // Work that goes on through many functions was put in the background because it takes long.
  const isByDesign = waitsForAnother || use.reach.path.length > 3;
  return [
    {
      node,
      dependency: call.to,
      subject: `${call.to ?? call.library}-in-background`,
      cause: `${node} in the background`,
      topic: `${node} in the background`,
      isCommonplace: isByDesign,
      entries: [entry],
      restsOn: [{ use }],
      severity: isByDesign ? "medium" : "high",
      confidence: "medium",
      experiment: { fault: { kind: "crash", target: node, caller: null }, symptom: "lost-writes" },
      sites: [call],
      facts: use,
    },
  ];
}

function wordUnfinishedWrite({ node, facts: { call, entry, reach } }: Weakness<Use>): Wording {
  const [target, work] = [targetOf(call), workOf(entry)];
  const start = reach.path[0]?.citation ?? call;
  return {
    title: `${node} answers before ${target} has its write`,
    mechanism: `${node} leaves ${call.operation} to ${target} (${at(call)}) running in the background while it answers a ${work}, so a crash or a failure after the answer loses it.`,
    property: `When ${node} has answered a ${work}, ${call.operation} is made, or is kept to be made later.`,
    evidence: [
      ...verified(call, `${call.operation} can still fail.`),
      ...verified(start, "The request starts it here, and does not wait."),
    ],
    counterexample: {
      startingState: `${node} has answered a ${work}, and ${call.operation} is still under way.`,
      failure: `${node} is killed without warning.`,
      path: reach.path,
      moment: `between its answer and the end of its ${call.operation} call`,
      outcome: `${target} never gets the write, and nothing sends it again.`,
    },
    consequence: "Callers were told that their request succeeded, so they will not send it again.",
    hardening: `At ${at(start)}, wait for ${call.operation} before answering, or put it on a lasting queue first.`,
    proof: `After \`kill -9\` of ${node} under load, ${target} has the write of every request that was answered.`,
    remedy: WRITE_FIRST,
  };
}

export const ackBeforeEffect: Rule = {
  kind: "ack-before-effect",
  summary: "A message is acknowledged, or a request is confirmed, before its effect is safely stored.",
  property: "safety",
  stage: "effects safe to repeat",
  depth: "structural repair",
  rollout: "Make the write safe to repeat first, since redeliveries begin with this change.",
  followUp: "trace-failure-path",
  remedy: {
    pattern: {
      name: "Acknowledge after the effect",
      conditions: ["The effect is safe to repeat.", "A message that always fails has somewhere to go."],
    },
    tradeoff: "A crash between the write and the acknowledgement now delivers the message twice.",
    residualRisk: "A message that can never be handled blocks the rest until it is set aside.",
  },
  checks: [
    untracedConsumer,
    jobLostInCrash,
    check(
      "early-settlement",
      (system) => system.entries.flatMap((entry) => earlySettlement(system, entry)),
      wordEarlySettlement,
    ),
    check(
      "write-behind",
      (system) => system.traits("write-behind").map((trait) => writeBehind(system, trait)),
      wordWriteBehind,
    ),
    check(
      "unfinished-write",
      (system) => system.traits("background-write").flatMap((trait) => unfinishedWrite(system, trait)),
      wordUnfinishedWrite,
    ),
  ],
};
