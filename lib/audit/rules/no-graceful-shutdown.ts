import type { Trait, TraitKind } from "@/lib/model/trait";
import { check, type Check, type Rule, type Weakness, type Wording } from "../rule";
import { verified } from "../system/evidence";
import { changesState } from "../system/stakes";
import type { System } from "../system/system";
import { pathToTrait } from "../system/use-evidence";
import { keepsBooks } from "../system/uses";
import { at } from "../system/wording";

interface AbruptStop {
  trait: Trait;
  isSpring: boolean;
  writes: boolean;
}

const NO_OTHER_STOP = "no hook of a framework or a host drains it";

function decide(system: System, trait: Trait): Weakness<AbruptStop> {
  const { node } = trait;
  const [server, lateHandler] = trait.citations;
  const writes = system.usesFrom(node).some(({ call, entry }) => system.isWork(entry) && changesState(call));
  const isSpring = trait.subject.startsWith("Spring Boot");
  return {
    node,
    dependency: null,
    cause: lateHandler ? node : isSpring ? "no setting" : "no handler",
    topic: `${node} ${trait.kind === "abandoned-work" ? "in the background" : "stops"}`,
    entries: [],
    severity: writes ? "medium" : "low",
    confidence: isSpring ? "medium" : "high",
    experiment: { fault: { kind: "termination", target: node, caller: null }, symptom: "errors" },
    sites: [server],
    facts: { trait, isSpring, writes },
  };
}

function wordAbruptStop(weakness: Weakness<AbruptStop>): Wording {
  const {
    node,
    facts: { trait, isSpring, writes },
  } = weakness;
  if (trait.subject === "consumer") return wordCutOff(weakness, unstoppedConsumer(trait));
  const [server, lateHandler] = trait.citations;
  const how = trait.advice ?? "stop taking requests on `SIGTERM`, and exit when those in hand are done";
  const cause = isSpring
    ? `runs on ${trait.subject} (${at(server)}), which stops its server at once unless \`server.shutdown\` says otherwise`
    : `starts its server at ${at(server)} and has no handler for the stop signal`;
  return {
    title: `${node} does not finish its requests before it stops`,
    mechanism: lateHandler
      ? `${node} blocks in its server at ${at(server)} before it installs its stop handler at ${at(lateHandler)}, so the handler never runs, and stopping it cuts off the requests in flight.`
      : `${node} ${cause}, so whatever is in flight when its process is ended is cut off.`,
    absence: isSpring || lateHandler ? undefined : NO_OTHER_STOP,
    property: `When ${node} is asked to stop, the requests that it has begun are finished.`,
    evidence: [
      ...verified(server, "The server starts here, and nothing drains it."),
      ...verified(lateHandler, "This line is not reached while the server runs."),
    ],
    counterexample: {
      startingState: `${node} has requests in flight.`,
      failure: "It gets SIGTERM, as in every release and scale-down.",
      path: pathToTrait(trait, undefined),
      outcome: `Requests that are in flight when ${node} exits end with a closed connection and no answer.`,
    },
    consequence: writes
      ? "A release can stop a request between two of its steps."
      : "A release under load fails a few requests.",
    hardening: `At ${at(server)}, ${how}.`,
    proof: `With SIGTERM sent under load, every request that ${node} had accepted gets its answer.`,
  };
}

/** One way in which a stop cuts work off. `cause` follows the service's name. */
interface Account {
  title: string;
  cause: string;
  notes: string[];
  fix: string;
  absence?: string;
}

function unstoppedConsumer({ citations: [receive] }: Trait): Account {
  return {
    title: "does not finish its messages before it stops",
    cause: `takes messages at ${at(receive)} and has no handler for the stop signal`,
    notes: ["The consumer starts here, and nothing drains it."],
    fix: `At ${at(receive)}, stop taking messages on \`SIGTERM\`, and exit when those in hand are done.`,
    absence: NO_OTHER_STOP,
  };
}

function undrainedServer({ subject, advice, citations: [server, handler = server] }: Trait): Account {
  return {
    title: `handles the stop signal, but never drains its ${subject}`,
    cause: `handles the stop signal at ${at(handler)}, but nothing drains the ${subject} that starts at ${at(server)}`,
    notes: [`The ${subject} starts here, and nothing drains it.`, "The stop is handled here."],
    fix: `At ${at(server)}, ${advice ?? `have the handler drain the ${subject}, and wait for that`}.`,
    absence: `this ${subject} takes the service's work, and that ${NO_OTHER_STOP}`,
  };
}

function impatientStop({ subject, citations: [end, drain = end] }: Trait): Account {
  if (subject === "context") {
    return {
      title: "gives its drain no time",
      cause: `waits for a context to end (${at(end)}) and then drains with that same context at ${at(drain)}, which returns at once`,
      notes: ["The context is over after this line.", "The drain ends when its context does."],
      fix: `At ${at(drain)}, pass a new context with a limit below the platform's grace period.`,
    };
  }
  return {
    title: "ends before it has finished draining",
    cause: `begins to drain at ${at(drain)}, but ${subject === "exit" ? "exits" : "returns from `main`"} at ${at(end)} without waiting for that`,
    notes: ["The process ends after this line.", "Draining only begins here."],
    fix: `At ${at(end)}, wait until the drain at ${at(drain)} is over, with a limit.`,
  };
}

function abandonedWork({ advice, citations: [start, handler = start] }: Trait): Account {
  return {
    title: "does not wait for its background work when it stops",
    cause: `starts work that writes in the background at ${at(start)}, and its stop (${at(handler)}) does not wait for it`,
    notes: ["The work starts here, and nothing keeps count of it.", "The stop is handled here."],
    fix: `At ${at(handler)}, ${advice ?? `wait, with a limit, for the work that is started at ${at(start)}`}.`,
  };
}

function undeliveredSignal({ subject, citations: [command] }: Trait): Account {
  return {
    title: "never gets the stop signal",
    cause: `is started by a shell that runs \`${subject}\` as its child (${at(command)}) and passes no signal on`,
    notes: ["The shell stays the container's main process, since this command has no `exec`."],
    fix: `At ${at(command)}, put \`exec\` before \`${subject}\`.`,
  };
}

function wordCutOff({ node, facts: { trait } }: Weakness<{ trait: Trait }>, account: Account): Wording {
  return {
    title: `${node} ${account.title}`,
    mechanism: `${node} ${account.cause}, so every release or scale-down cuts off what it has in hand.`,
    absence: account.absence,
    property: `When ${node} is asked to stop, the work that it has begun is finished.`,
    evidence: account.notes.flatMap((note, index) => verified(trait.citations[index], note)),
    counterexample: {
      startingState: `${node} has work in hand.`,
      failure: "It gets SIGTERM, as in every release and scale-down.",
      path: pathToTrait(trait, undefined),
      outcome: `The process of ${node} ends part of the way through that work.`,
    },
    consequence: "A release can stop work between two of its steps.",
    hardening: account.fix,
    proof: `With SIGTERM sent under load, ${node} finishes what it had begun, and then exits by itself.`,
  };
}

/** A check for a kind of trait in which a stop is attempted, and falls short. */
function cutOff(kind: TraitKind, accountOf: (trait: Trait) => Account): Check {
  const matters = (system: System, { node, calls }: Trait): boolean =>
    system.entriesAt(node).some((entry) => system.isWork(entry)) &&
    (calls.length === 0 || system.usesOf(calls).some((use) => changesState(use.call) && !keepsBooks(use)));
  const decideAll = (system: System): Weakness<AbruptStop>[] =>
    system
      .traits(kind)
      .filter((trait) => matters(system, trait))
      .map((trait) => ({ ...decide(system, trait), subject: kind, cause: kind, confidence: "medium" }));
  return check(kind, decideAll, (weakness) => wordCutOff(weakness, accountOf(weakness.facts.trait)));
}

export const noGracefulShutdown: Rule = {
  kind: "no-graceful-shutdown",
  summary:
    "A server or consumer has no handler for the stop signal, never gets the signal, or ends without waiting for its work.",
  property: "availability",
  stage: "recovery",
  depth: "first aid",
  rollout: "Set the platform's grace period above the longest request.",
  followUp: "trace-failure-path",
  remedy: {
    pattern: {
      name: "Drain on stop",
      conditions: ["New work stops arriving first.", "The drain has a deadline shorter than the platform's."],
    },
    tradeoff: "Releases take longer, since each instance waits for its slowest request.",
    residualRisk: "A crash or a forced kill still cuts work off.",
  },
  checks: [
    check(
      "abrupt-stop",
      (system) => system.traits("abrupt-shutdown").map((trait) => decide(system, trait)),
      wordAbruptStop,
    ),
    cutOff("undrained-server", undrainedServer),
    cutOff("impatient-stop", impatientStop),
    cutOff("abandoned-work", abandonedWork),
    cutOff("undelivered-signal", undeliveredSignal),
  ],
};
