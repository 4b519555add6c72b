import { entryName, type EntryPoint } from "@/lib/model/call";
import { formatCitation } from "@/lib/model/citation";
import type { Premise } from "./premise";
import type { Need } from "./store-needs";
import { plainNameOf } from "./work-names";

const UNPROVEN = { origin: "protection", severity: "medium", confidence: "medium", standing: "suspected" } as const;

/** All of a premise but its claim. */
type Basis = Omit<Premise, "title" | "mechanism" | "outcome" | "fault" | "symptom">;

function premiseOn({ node, store, place, work, codePath }: Need, kind: string): Basis {
  return { ...UNPROVEN, id: `${kind}:${node}:${store}`, kind, node, work, codePath, evidence: [place] };
}

export function reconnection(need: Need): Premise {
  const { node, store, statement, call } = need;
  return {
    ...premiseOn(need, "unproven-recovery"),
    title: `Does ${node} recover by itself after an outage of ${store}?`,
    mechanism: `${statement} Whether ${call?.library ?? "its client"} replaces its dead connections once ${store} is back has to be tried.`,
    outcome: `While ${store} is down, the work that needs it fails, and it succeeds again without a restart once ${store} returns.`,
    fault: { kind: "outage", target: store, caller: node },
    symptom: "errors",
  };
}

export function secondStore(need: Need): Premise {
  const { node, store } = need;
  return {
    ...reconnection(need),
    ...premiseOn(need, "unproven-isolation"),
    severity: need.entry ? "medium" : "low",
    title: `Does an outage of ${store} stop only the work in ${node} that needs it?`,
  };
}

export function catchingUp(need: Need): Premise {
  const { node, store, statement } = need;
  return {
    ...premiseOn(need, "unproven-catch-up"),
    title: `Does ${node} catch up after an outage of ${store}?`,
    mechanism: `${statement} Its jobs come by way of ${store}, so after an outage it must connect again and work off what has waited.`,
    outcome: `While ${store} is down, ${node} gets no jobs, and it takes them up again without a restart once ${store} returns.`,
    fault: { kind: "outage", target: store, caller: node },
    symptom: "backlog",
  };
}

export function startWithout(need: Need): Premise {
  const { node, store, statement } = need;
  return {
    ...premiseOn(need, "unproven-start"),
    severity: "low",
    title: `Does ${node} come up by itself if it starts before ${store}?`,
    mechanism: `${statement} After a power cut or a move, nothing promises that ${store} is up first.`,
    outcome: `${node} gets ready once ${store} does, with no help from anyone.`,
    fault: { kind: "cold-start", target: store, caller: node },
    symptom: "errors",
  };
}

export function redelivery(need: Need): Premise[] {
  const { node, entry, call, place } = need;
  if (!entry || !call) return [];
  const { name, job, citation } = entry;
  return [
    {
      ...premiseOn(need, "unproven-redelivery"),
      id: `unproven-redelivery:${node}`,
      title: `Is ${name} finished after ${node} is killed in the middle of it?`,
      mechanism: `${job?.framework} should run ${name} (${formatCitation(citation)}) again from its start when its worker dies. That is safe only if ${call.operation} (${place}) can be repeated.`,
      outcome: `When ${node} is killed during ${name}, the job is run again, and takes effect once.`,
      evidence: [formatCitation(citation), place],
      fault: { kind: "crash", target: node, caller: null },
      // It is meant to hold, but a job that runs twice is what it puts at risk.
      symptom: "duplicates",
    },
  ];
}

function premiseAt(entry: EntryPoint, kind: string): Basis {
  const [{ node }, place] = [entry, formatCitation(entry.citation)];
  const codePath = `${entryName(entry)} (${place})`;
  return { ...UNPROVEN, id: `${kind}:${node}`, kind, node, work: plainNameOf(entry), codePath, evidence: [place] };
}

export function crashMidway(entry: EntryPoint): Premise {
  const premise = premiseAt(entry, "unproven-crash");
  const { node, codePath } = premise;
  return {
    ...premise,
    title: `Does a crash of ${node} leave its records whole?`,
    mechanism: `${node} changes its records in ${codePath}, and a kill can come between any two steps of that.`,
    outcome: `When ${node} is killed, each change that it had in hand is saved whole or not at all.`,
    fault: { kind: "crash", target: node, caller: null },
    // It is meant to hold, but half-done work is what it puts at risk.
    symptom: "inconsistency",
  };
}

export function release(entry: EntryPoint): Premise {
  const premise = premiseAt(entry, "unproven-release");
  const { node, codePath } = premise;
  return {
    ...premise,
    severity: "low",
    title: `Does ${node} finish its requests when it is stopped?`,
    mechanism: `${node} serves ${codePath}. Whether that ends in time depends on the stop signal reaching it, and on how long the platform waits.`,
    outcome: `When ${node} is stopped under load, the requests that it has in hand still succeed.`,
    fault: { kind: "termination", target: node, caller: null },
    symptom: "errors",
  };
}
