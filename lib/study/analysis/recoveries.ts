import type { AbsentParts } from "@/lib/model/absent-parts";
import { entryName, isHealthCheck, type EntryPoint } from "@/lib/model/call";
import { formatCitation } from "@/lib/model/citation";
import { groupBy, uniqueBy } from "@/lib/model/collections";
import { isStoreKind } from "@/lib/model/graph";
import { ownWordsOf, STORE_PROTOCOL, VIEWING_WORD, wordsIn } from "@/lib/model/name-hints";
import type { SystemModel } from "@/lib/model/system-model";
import type { MainWork } from "./main-work";
import type { Premise } from "./premise";
import { needsOf, type Need } from "./store-needs";
import { plainNameOf } from "./work-names";

const UNPROVEN = { origin: "protection", severity: "medium", confidence: "medium", standing: "suspected" } as const;

const FAR_MORE = 4;

/** All of a premise but its claim. */
type Basis = Omit<Premise, "title" | "mechanism" | "outcome" | "fault" | "symptom">;

/**
 * What every team takes for granted of its main work: that it comes back by itself, and whole, after a store or a
 * service has failed. The most telling come first.
 */
export function recoveriesOf(
  model: SystemModel,
  work: MainWork,
  absent: AbsentParts,
  optional: ReadonlySet<string>,
): Premise[] {
  const own = model.nodes.filter(({ role }) => role === "application");
  const stores = new Set(own.flatMap(({ id, kind }) => (isStoreKind(kind) && !optional.has(id) ? id : [])));
  const services = new Set(own.flatMap(({ id, kind }) => (kind === "service" && !absent.includes(id) ? id : [])));
  const callsTo = groupBy(model.calls, ({ to }) => to);
  const amountOf = ({ store }: Need): number => callsTo.get(store)?.length ?? 0;
  const needs = inForceAmong(
    needsOf(model, work, stores).filter(({ node }) => services.has(node)),
    absent,
    amountOf,
  );

  const intakes = intakesAmong(needs, model);
  const [main, ...others] = uniqueBy(needs, ({ store }) => store)
    .filter(({ store }) => !intakes.some((intake) => intake.store === store))
    .sort((left, right) => amountOf(right) - amountOf(left));
  const writes = needs.filter(({ call }) => call?.effect === "write");
  const jobs = writes.filter(({ entry }) => entry?.kind === "consumer" && entry.job?.onCrash === "repeated");
  const requests = work.entries.filter(
    (entry) => (entry.kind === "route" || entry.kind === "rpc") && !isHealthCheck(entry) && services.has(entry.node),
  );
  const change =
    mainChangeAmong(requests, model, work) ??
    requests.find((entry) => entry.node === main?.node && isChange(entry, work));
  return [
    ...(main ? [reconnection(main)] : []),
    ...intakes.map(catchingUp),
    ...uniqueBy(jobs, ({ node }) => node).flatMap(redelivery),
    ...(change ? [crashMidway(change)] : []),
    ...others.map(secondStore),
    ...(main ? [startWithout(main)] : []),
    ...requests.slice(0, 1).map(release),
  ];
}

/** A store that the deployment leaves out still counts where none that it has could be doing that much work in its place. */
function inForceAmong(needs: readonly Need[], absent: AbsentParts, amountOf: (need: Need) => number): Need[] {
  const deployed = needs.filter(({ node, store }) => !absent.includes(node, store));
  const most = deployed.reduce((top, need) => Math.max(top, amountOf(need)), 0);
  return needs.flatMap((need) => {
    const reason = absent.reasonFor(need.node, need.store);
    if (reason === null) return need;
    return amountOf(need) > most * FAR_MORE ? { ...need, statement: `${need.statement} ${reason}` } : [];
  });
}

function isChange(entry: EntryPoint, work: MainWork): boolean {
  const verbs = [ownWordsOf(entry.function)[0], wordsIn(entry.name).at(-1)];
  const asks = verbs.some((verb) => verb !== undefined && (VIEWING_WORD.test(verb) || verb === "query"));
  return !asks && !work.purpose.standingOf(entry).isView && !work.isMarginal(entry);
}

/** The first that is seen to write to a store. One in a file, such as SQLite, is no node. */
function mainChangeAmong(
  requests: readonly EntryPoint[],
  { calls }: SystemModel,
  work: MainWork,
): EntryPoint | undefined {
  const writes = new Set(
    calls.flatMap(({ id, effect, protocol }) => (effect === "write" && STORE_PROTOCOL.test(protocol) ? id : [])),
  );
  return requests.find((entry) => isChange(entry, work) && entry.reaches.some(({ call }) => writes.has(call)));
}

/** For each queue, the need of a service that takes its jobs from there. */
function intakesAmong(needs: readonly Need[], { nodes, calls, entryPoints }: SystemModel): Need[] {
  const queues = new Set([
    ...nodes.flatMap(({ id, kind }) => (kind === "broker" ? id : [])),
    ...calls.flatMap(({ to, effect }) => (to && (effect === "consume" || effect === "publish") ? to : [])),
  ]);
  const consumers = new Set(entryPoints.flatMap(({ kind, node }) => (kind === "consumer" ? node : [])));
  return uniqueBy(
    needs.filter(({ node, store }) => queues.has(store) && consumers.has(node)),
    ({ store }) => store,
  );
}

function premiseOn({ node, store, place, work, codePath }: Need, kind: string): Basis {
  return { ...UNPROVEN, id: `${kind}:${node}:${store}`, kind, node, work, codePath, evidence: [place] };
}

function reconnection(need: Need): Premise {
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

function secondStore(need: Need): Premise {
  const { node, store } = need;
  return {
    ...reconnection(need),
    ...premiseOn(need, "unproven-isolation"),
    severity: need.entry ? "medium" : "low",
    title: `Does an outage of ${store} stop only the work in ${node} that needs it?`,
  };
}

function catchingUp(need: Need): Premise {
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

function startWithout(need: Need): Premise {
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

function redelivery(need: Need): Premise[] {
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

function crashMidway(entry: EntryPoint): Premise {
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

function release(entry: EntryPoint): Premise {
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
