import { wordsIn } from "@/lib/model/name-hints";
import type { Trait } from "@/lib/model/trait";
import { check, type Rule, type Weakness, type Wording } from "../rule";
import { verified } from "../system/evidence";
import type { System } from "../system/system";
import { pathToTrait } from "../system/use-evidence";
import { at, workOf } from "../system/wording";

function unbounded(system: System, trait: Trait): Weakness<Trait> {
  const { node, subject } = trait;
  const entries = system.entriesRunning(trait);
  return {
    node,
    dependency: null,
    subject,
    cause: node,
    entries,
    // A cache has at most one item for each record that it copies.
    severity: wordsIn(subject).includes("cache") ? "low" : "medium",
    confidence: "medium",
    experiment: { fault: { kind: "overload", target: node, caller: null }, symptom: "saturation" },
    sites: [trait.citations[0]],
    facts: trait,
  };
}

/** Every request takes a connection, but what goes into a collection, a queue or a pool of threads is not followed. */
function caveatsOf({ kind, subject }: Trait): Pick<Wording, "doubt" | "absence"> {
  if (kind === "unbounded-growth")
    return { doubt: "The values that are added may be few, and the same each time.", absence: "nothing empties it" };
  if (subject.includes("queue")) return { doubt: "What feeds it may have a limit of its own." };
  return subject.includes("thread")
    ? { absence: "it is given a task for each piece of work, and not a few loops" }
    : {};
}

function wordGrowth({ node, entries, facts: trait }: Weakness<Trait>): Wording {
  const {
    subject,
    citations: [place, declaration],
  } = trait;
  const isPool = trait.kind === "unbounded-pool";
  const thing = isPool ? `its ${subject}` : `\`${subject}\``;
  const limit = trait.advice ?? "give it a fixed size";
  return {
    title: `${node} lets ${thing} grow without limit`,
    mechanism: isPool
      ? `${node} makes ${thing} with no size limit at ${at(place)}, so when work comes faster than it ends, it grows until something runs out.`
      : `${node} can add to ${thing} on each ${workOf(entries[0] ?? null)} at ${at(place)}, and nothing removes from it, so its memory grows until the process ends.`,
    ...caveatsOf(trait),
    property: `However much work arrives, ${thing} in ${node} stays under a set size.`,
    evidence: [
      ...verified(place, isPool ? "No limit is set." : "Items are added here."),
      ...verified(declaration, "It lives as long as the process."),
    ],
    counterexample: {
      startingState: `${node} is running.`,
      failure: isPool ? "Work arrives faster than it is finished." : "Work keeps arriving, with new values.",
      path: pathToTrait(trait, entries[0]),
      outcome: `${node}'s ${isPool ? subject : "memory use"} keeps growing for as long as the load lasts.`,
    },
    consequence: `${node} fails all at once when the resource runs out, instead of turning away the excess.`,
    hardening: `At ${at(place)}, ${isPool ? limit : `give ${thing} a maximum size, and drop its oldest items`}.`,
    proof: `Under sustained overload, ${thing} levels off and ${node} keeps answering.`,
  };
}

function wordHandling(weakness: Weakness<Trait>): Wording {
  const {
    node,
    citations: [place],
  } = weakness.facts;
  const shared = wordGrowth(weakness);
  const how = weakness.facts.advice ?? "limit the messages that are handled at once";
  return {
    ...shared,
    title: `${node} handles any number of messages at once`,
    mechanism: `${node} starts on each message without waiting for the one before (${at(place)}), and sets no prefetch limit, so a backlog arrives in its memory, and at its dependencies, all at once.`,
    property: `However long the queue is, ${node} has only a set number of messages in hand.`,
    evidence: verified(place, "Nothing limits the messages in progress."),
    counterexample: {
      ...shared.counterexample,
      failure: "It comes back to a long queue.",
      outcome: `${node} starts on the whole queue at once.`,
    },
    hardening: `At ${at(place)}, ${how}.`,
    proof: `With a long queue, the number of unacknowledged messages in ${node} levels off.`,
  };
}

function leak(system: System, trait: Trait): Weakness<Trait> {
  const dependency = system.usesOf(trait.calls)[0]?.call.to ?? null;
  return { ...unbounded(system, trait), dependency, cause: `${trait.node} leaks`, severity: "high", experiment: null };
}

function wordLeak({ node, entries, facts: trait }: Weakness<Trait>): Wording {
  const [taking, attempt = taking, release = attempt] = trait.citations;
  return {
    title: `${node} keeps a pooled connection for good when a query fails`,
    mechanism: `${node} takes a connection at ${at(taking)} and gives it back at ${at(release)}, which a failure at ${at(attempt)} skips, so each such failure leaves the pool one connection short.`,
    property: `However a ${workOf(entries[0] ?? null)} ends, its connection goes back to the pool.`,
    evidence: [
      ...verified(taking, "The connection is taken here."),
      ...verified(attempt, "This can fail."),
      ...verified(release, "It is given back here, only when nothing has failed."),
    ],
    counterexample: {
      startingState: `${node} is running.`,
      failure: "That query fails as many times as the pool has connections.",
      path: pathToTrait(trait, entries[0]),
      outcome: "Every later query waits for a connection that never comes back.",
    },
    consequence: `A short run of errors stops all of ${node}'s queries until it is restarted.`,
    hardening: `At ${at(release)}, give the connection back in a clean-up that always runs, such as \`finally\` or \`defer\`.`,
    proof: "After more failed queries than the pool has connections, the next one succeeds.",
  };
}

export const unboundedResource: Rule = {
  kind: "unbounded-resource",
  summary:
    "A collection that work adds to never shrinks; a pool, a queue or the messages in hand have no limit; or a failure leaks a pooled connection.",
  property: "containment",
  stage: "bounds",
  depth: "first aid",
  rollout: "Measure today's peak, and set the limit above it.",
  followUp: "trace-failure-path",
  remedy: {
    pattern: {
      name: "Capacity limit",
      conditions: ["What happens at the limit is chosen: wait, refuse or drop.", "Reaching it is counted."],
    },
    tradeoff: "At the limit, work waits or is turned away.",
    residualRisk: "The limit is for each instance, so the total still grows with their number.",
  },
  checks: [
    check(
      "growth",
      (system) => system.traits("unbounded-growth", "unbounded-pool").map((trait) => unbounded(system, trait)),
      wordGrowth,
    ),
    check(
      "messages-in-hand",
      (system) =>
        system
          .traits("unbounded-handling")
          .map((trait) => ({ ...unbounded(system, trait), subject: "messages-in-hand" })),
      wordHandling,
    ),
    check(
      "leaked-connection",
      (system) => system.traits("leaked-connection").map((trait) => leak(system, trait)),
      wordLeak,
    ),
  ],
};
