import type { Trait } from "@/lib/model/trait";
import { check, type Rule, type Weakness, type Wording } from "../rule";
import { verified } from "../system/evidence";
import { callsStore, stopsStartUp } from "../system/necessity";
import type { System } from "../system/system";
import { callerEvidence, pathToTrait, siteEvidence } from "../system/use-evidence";
import type { Use, Uses } from "../system/uses";
import { at, targetOf } from "../system/wording";
import { endedTimer, unheardError } from "./unattended-checks";

interface LostConnection {
  trait: Trait;
  connect: Use;
  /** The calls that need the connection, the most consequential first. */
  users: Use[];
}

function usersOf(system: System, { call: connect }: Use): Use[] {
  const uses = system.usesFrom(connect.from).filter(
    ({ call }) =>
      call.to === connect.to &&
      call.library === connect.library &&
      call.effect !== "connect" &&
      // Only a message that was received is settled, so that call is never reached without the connection.
      call.effect !== "acknowledge",
  );
  return system.byConsequence(uses);
}

function lostConnection(system: System, trait: Trait): Weakness<LostConnection>[] {
  const [use] = system.usesOf(trait.calls);
  if (!use) return [];
  const [node, dependency, entries] = [trait.node, use.call.to, system.entriesRunning(trait)];
  const isAtStart = trait.kind === "abandoned-connect";
  return [
    {
      node,
      dependency,
      entries,
      severity: "high",
      confidence: trait.kind === "held-connection" ? "medium" : "high",
      experiment: dependency
        ? {
            fault: { kind: isAtStart ? "cold-start" : "outage", target: dependency, caller: node },
            symptom: use.call.effect === "consume" ? "backlog" : "errors",
          }
        : null,
      sites: [trait.citations[0]],
      facts: { trait, connect: use, users: usersOf(system, use) },
    },
  ];
}

function decide(system: System): Weakness<LostConnection>[] {
  return system
    .traits("masked-receive-error", "ended-consumer", "abandoned-connect", "held-connection")
    .flatMap((trait) => lostConnection(system, trait));
}

interface Account {
  title: string;
  mechanism: string;
  notes: [first: string, second: string];
  hardening: string;
}

function accountOf(
  { kind, node, subject, advice, citations: [first, second = first] }: Trait,
  target: string,
): Account {
  if (kind === "abandoned-connect") {
    return {
      title: `${node} never connects to ${target} if its first try fails`,
      mechanism: `${node} connects to ${target} once, at start-up (${at(first)}), and carries on when that fails (${at(second)}), so an instance that starts during an outage runs without a connection until it is restarted.`,
      notes: ["The only connection attempt.", "Its failure is survived, and not tried again."],
      hardening: `At ${at(second)}, retry the connection with backoff, or exit so that the platform restarts ${node}.`,
    };
  }
  if (kind === "masked-receive-error") {
    return {
      title: `${node} mistakes a lost connection to ${target} for an idle queue`,
      mechanism: `${node} cancels \`${subject}\` at ${at(second)} before testing it at ${at(first)}, so every receive error looks like an idle timeout, and after ${target} drops the connection the loop spins without ever dialling again.`,
      notes: [
        "This test is always true, so the loop goes on whatever the error.",
        `\`${subject}\` is cancelled here first.`,
      ],
      hardening: `At ${at(first)}, test the error itself with \`errors.Is(err, context.DeadlineExceeded)\`.`,
    };
  }
  if (kind === "ended-consumer") {
    return {
      title: `${node} stops consuming from ${target} after one error`,
      mechanism: `${node} leaves its receive loop on any error (${at(first)}) while its process lives on, so after one failure it takes no more messages from ${target} until it is restarted.`,
      notes: ["The loop ends here, and nothing starts it again.", "This receive can fail."],
      hardening: `At ${at(first)}, pause and go round again, or exit so that the platform restarts ${node}.`,
    };
  }
  const how = advice ?? "take a connection from a pool for each use, or catch the connection's error and connect again";
  return {
    title: `${node} never replaces its one connection to ${target}`,
    mechanism: `${node} takes one connection to ${target} (${at(first)}) and keeps it for good, so once ${target} drops it, that process never reaches ${target} again.`,
    notes: ["This connection is made once, and nothing watches or replaces it.", ""],
    hardening: `At ${at(first)}, ${how}.`,
  };
}

function word({ node, entries, facts: { trait, connect, users } }: Weakness<LostConnection>): Wording {
  const { citations } = trait;
  const [target, isAtStart] = [targetOf(connect.call), trait.kind === "abandoned-connect"];
  const { notes, ...account } = accountOf(trait, target);
  const needs = siteEvidence(users, ({ call }) => `${call.operation} needs the connection.`).slice(0, 2);
  return {
    ...account,
    absence: trait.kind === "masked-receive-error" ? undefined : "nothing else connects again, or ends the process",
    property: `When ${target} comes back after an outage, ${node} uses it again without being restarted.`,
    evidence: [...verified(citations[0], notes[0]), ...verified(citations[1], notes[1]), ...needs],
    counterexample: {
      startingState: isAtStart ? `${target} is down.` : `${node} is connected to ${target}.`,
      failure: isAtStart
        ? `${node} starts, and then ${target} comes back.`
        : `${target} restarts, which closes the connection.`,
      path: pathToTrait(trait, entries[0]),
      outcome: `${node} does no more work with ${target}, even once it is back, until ${node} is restarted.`,
    },
    consequence: `A short outage of ${target} lasts, for ${node}, until its process is replaced.`,
    proof: `${node} works with ${target} again within seconds of its return, with no restart.`,
  };
}

function singleTries(system: System): Weakness<Uses>[] {
  const isSingle = (use: Use): boolean => callsStore(system, use) && stopsStartUp(system, use);
  return system.byEdge(system.uses.filter(isSingle)).map((uses) => {
    const [{ call }] = uses;
    return {
      node: call.from,
      dependency: call.to,
      subject: `${targetOf(call)}-at-start`,
      cause: `start-up ${targetOf(call)}`,
      entries: [],
      // Without its own database a service could do little anyway.
      severity: system.node(call.to)?.kind === "datastore" ? "low" : "medium",
      confidence: "medium",
      experiment: { fault: { kind: "cold-start", target: targetOf(call), caller: call.from }, symptom: "restarts" },
      sites: uses.flatMap((use) => [use.call, use.reach.onError.citation ?? use.call]),
      facts: uses,
    };
  });
}

function wordSingleTry({ node, facts: uses }: Weakness<Uses>): Wording {
  const [{ call, reach }] = uses;
  const [target, exit] = [targetOf(call), reach.onError.citation ?? call];
  return {
    title: `${node} gives up if ${target} is not there as it starts`,
    mechanism: `${node} tries ${target} once as it starts (${at(call)}) and exits when that fails, so an instance that starts first, or during an outage, depends on being restarted until ${target} answers.`,
    property: `When ${target} comes up after ${node} does, ${node} connects without being restarted.`,
    evidence: [
      ...verified(call, `${call.operation} is not retried.`),
      ...verified(exit, "Its failure ends the process."),
      ...callerEvidence(uses),
    ],
    counterexample: {
      startingState: `${target} is unreachable.`,
      failure: `${node} is restarted, or a new instance is added.`,
      path: reach.path,
      outcome: `${node} exits, and does so again at each restart while ${target} is down.`,
    },
    consequence: `The platform's growing pause between restarts keeps ${node} down after ${target} is back.`,
    hardening: `At ${at(call)}, retry the connection with backoff for a set time before exiting.`,
    proof: `${node} starts with ${target} stopped, and uses it once it returns.`,
  };
}

export const noReconnect: Rule = {
  kind: "no-reconnect",
  summary:
    "A connection that fails at start-up, or drops later, is never made again, or one error ends a repeating task or the process.",
  property: "recoverability",
  stage: "recovery",
  depth: "first aid",
  rollout: "Restart the dependency in a test environment after the change, and watch the service come back.",
  followUp: "trace-failure-path",
  remedy: {
    pattern: {
      name: "Supervised connection",
      conditions: ["Attempts back off, with jitter.", "Readiness fails for as long as there is no connection."],
    },
    tradeoff: "Every instance reconnects at once when the dependency returns, and subscriptions must be set up again.",
    residualRisk: "Work that was in flight when the connection dropped has an unknown outcome.",
  },
  checks: [
    check("lost-connection", decide, word),
    check("single-try", singleTries, wordSingleTry),
    endedTimer,
    unheardError,
  ],
};
