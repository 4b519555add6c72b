import type { Trait } from "@/lib/model/trait";
import { check, type Weakness, type Wording } from "../rule";
import { verified } from "../system/evidence";
import type { System } from "../system/system";
import { pathToTrait } from "../system/use-evidence";
import type { Use } from "../system/uses";
import { at, targetOf } from "../system/wording";

// The checks of `no-reconnect` in which one error, with nothing to take it, ends more than the work in hand.

interface Unattended {
  trait: Trait;
  use: Use;
}

function unattended(system: System, kind: "ended-timer" | "unheard-error"): Weakness<Unattended>[] {
  return system.traits(kind).flatMap((trait): Weakness<Unattended>[] => {
    const { node } = trait;
    const [use] = system.usesOf(trait.calls);
    if (!use) return [];
    const { to } = use.call;
    const symptom = kind === "ended-timer" ? "backlog" : "restarts";
    return [
      {
        node,
        dependency: to,
        subject: kind === "ended-timer" ? trait.subject : `${trait.subject}-error`,
        cause: `${node} ${kind}`,
        entries: system.entriesRunning(trait),
        severity: "medium",
        confidence: "medium",
        experiment: to ? { fault: { kind: "outage", target: to, caller: node }, symptom } : null,
        sites: trait.citations,
        facts: { trait, use },
      },
    ];
  });
}

function wordEndedTimer({ node, entries, facts: { trait, use } }: Weakness<Unattended>): Wording {
  const [repeat, attempt = repeat] = trait.citations;
  const target = targetOf(use.call);
  return {
    title: `${node} stops running ${trait.subject} after one error from ${target}`,
    mechanism: `${node} repeats ${trait.subject} in the background (${at(repeat)}) and does not go on after a failure of ${use.call.operation} (${at(attempt)}), so one error ends the repetition while the process lives on.`,
    absence: `nothing between that line and ${use.call.operation}, or around the task, catches the error`,
    property: `When ${target} comes back after an outage, ${trait.subject} runs again without a restart of ${node}.`,
    evidence: [
      ...verified(attempt, "An error here ends the repetition, and nothing starts it again."),
      ...verified(repeat, "The work is repeated here."),
      ...verified(use.call, `${use.call.operation} can fail.`),
    ],
    counterexample: {
      startingState: `${node} is running ${trait.subject} on its schedule.`,
      failure: `${target} is unreachable for one run.`,
      path: pathToTrait(trait, entries[0]),
      outcome: `${trait.subject} never runs again until ${node} is restarted.`,
    },
    consequence: `What ${trait.subject} keeps up to date goes stale, while ${node} still looks healthy.`,
    hardening: `At ${at(attempt)}, catch the error inside the repetition, count it, and go on to the next run.`,
    proof: `After ${target} is stopped and started, ${trait.subject} runs again.`,
  };
}

function wordUnheardError({ node, facts: { trait, use } }: Weakness<Unattended>): Wording {
  const [[place], target] = [trait.citations, targetOf(use.call)];
  return {
    title: `${node} crashes when ${target} drops a connection`,
    mechanism: `${node} makes its ${trait.subject} client at ${at(place)} with no listener for \`error\`, so when ${target} closes a connection, the event is thrown and ends the process before the client can connect again.`,
    absence: "no listener is added where the client is used",
    property: `When ${target} restarts, ${node} stays up and connects again.`,
    evidence: verified(place, "Nothing listens for this client's `error` event."),
    counterexample: {
      startingState: `${node} holds an idle connection to ${target}.`,
      failure: `${target} restarts or fails over.`,
      path: pathToTrait(trait, undefined),
      outcome: `Each instance of ${node} that held a connection exits.`,
    },
    consequence: `A short outage of ${target} also fails the work of ${node} that has no need of it.`,
    hardening: `At ${at(place)}, add a listener for \`error\` that logs it. The client then connects again by itself.`,
    proof: `${node} keeps its process through a restart of ${target}.`,
  };
}

export const endedTimer = check("ended-timer", (system) => unattended(system, "ended-timer"), wordEndedTimer);
export const unheardError = check("unheard-error", (system) => unattended(system, "unheard-error"), wordUnheardError);
