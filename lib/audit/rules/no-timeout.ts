import { uselessDefaultOf, type Call } from "@/lib/model/call";
import type { Citation } from "@/lib/model/citation";
import { uniqueBy } from "@/lib/model/collections";
import type { Severity } from "@/lib/model/finding";
import { formatEdge } from "@/lib/model/graph";
import { ownWordsOf, WAITING_WORD } from "@/lib/model/name-hints";
import type { Traffic } from "@/lib/model/observed";
import { counted, countedInWords, formatDuration } from "@/lib/model/prose";
import { formatLatency, limitAbove } from "@/lib/model/traffic";
import { check, type Rule, type Weakness, type Wording } from "../rule";
import { distinctSites, verified } from "../system/evidence";
import { stakesOf, weightOfCall } from "../system/stakes";
import { isCacheCall, isFileStore, isRemoteCall, isSecretStore, isSql } from "../system/state";
import type { System } from "../system/system";
import { callerEvidence, reachEvidence, siteEvidence } from "../system/use-evidence";
import {
  callsOf,
  entriesOf,
  isHealthCheck,
  isRequest,
  runsOnlyAtFirst,
  worstFirst,
  type Use,
  type Uses,
} from "../system/uses";
import { at, targetOf, workOfUse } from "../system/wording";
import { slowClients } from "./slow-clients";

interface LongWait {
  uses: Uses;
  /** The library's own limit in milliseconds, or null when there is none. */
  limit: number | null;
  isConsumer: boolean;
  isAside: boolean;
  /** What traces show of the calls along this edge. */
  traffic: Traffic | undefined;
}

/** A request that is held this long is as lost as one that is held for ever. */
const ENDLESS_MILLISECONDS = 300_000;
/** Work that no caller waits for can afford a default that is shorter than this. */
const JOB_MILLISECONDS = 90_000;
/** With this many calls to it, a store that stalls stops the whole service. */
const FEWEST_CALLS_TO_MAIN_STORE = 15;

/** A call that holds up no request or message: one in the background, in a health check, or at start-up. */
function isAside(system: System, { entry, reach }: Use): boolean {
  return !reach.awaited || isHealthCheck(entry) || (entry !== null && !system.isWork(entry));
}

function waitsTooLong(system: System, use: Use): boolean {
  const { call, entry, reach } = use;
  // Waiting for the next message is a consumer's job.
  if (call.effect === "consume" || call.effect === "acknowledge") return false;
  if (!isRequest(entry) && WAITING_WORD.test(ownWordsOf(call.operation).join(" ")) && call.protocol === "grpc")
    return false;
  // A store's client connects and sends in the background by design.
  const isSetAside = isAside(system, use) || (call.effect === "connect" && !isRequest(entry));
  if (isSetAside && (!isRemoteCall(system, call) || (call.protocol === "grpc" && call.effect === "connect")))
    return false;
  const limit = reach.timeout === call.timeout ? uselessDefaultOf(call) : null;
  return (
    reach.timeout === false || (limit !== null && (limit >= JOB_MILLISECONDS || (isRequest(entry) && !isSetAside)))
  );
}

function isRecordStore(system: System, call: Call): boolean {
  return (system.node(call.to)?.kind === "datastore" && !isFileStore(system.node(call.to))) || isSql(call);
}

function severityOf(system: System, use: Use): Severity {
  const { call, entry } = use;
  if (isAside(system, use)) return "low";
  const isBounded = (uselessDefaultOf(call) ?? Infinity) < ENDLESS_MILLISECONDS && stakesOf(call) !== "payment";
  if (entry === null || entry.kind === "timer" || isBounded || isCacheCall(system, call)) return "medium";
  if (system.purpose.standingOf(entry).isChore || runsOnlyAtFirst(use)) return "medium";
  // A database is often given its limit on the server, and a proxy holds little for each request that it passes on.
  return isRecordStore(system, call) || system.node(call.from)?.folder === null ? "medium" : "high";
}

/** One setting bounds all the calls to a database, and each other kind of dependency has a client of its own. */
function causeOf(system: System, call: Call): string {
  if (isSql(call)) return `${call.from} to its databases`;
  return `${call.from} ${call.protocol} ${system.node(call.to)?.kind ?? "external"}`;
}

function isCommonplace(system: System, uses: Uses): boolean {
  const [{ call, entry }] = uses;
  if (isRecordStore(system, call)) return callsOf(uses).length < FEWEST_CALLS_TO_MAIN_STORE;
  // A secret is most often fetched once, and kept.
  if (runsOnlyAtFirst(uses[0]) || isSecretStore(system.node(call.to))) return true;
  return uselessDefaultOf(call) !== null && !isRequest(entry);
}

function decide(system: System): Weakness<LongWait>[] {
  const seen = new Map(system.model.edges.map((edge) => [formatEdge(edge), edge.traffic]));
  return system.byEdge(system.uses.filter((use) => waitsTooLong(system, use))).map((onEdge) => {
    const uses = worstFirst(onEdge, (use) => severityOf(system, use));
    const [lead] = uses;
    const { call, entry } = lead;
    const isConsumer = system.isConsumer(entry);
    const traffic = seen.get(formatEdge({ from: call.from, to: call.to ?? "" }));
    return {
      node: call.from,
      dependency: call.to,
      subject: call.to ?? call.library,
      cause: causeOf(system, call),
      isCommonplace: isCommonplace(system, uses),
      entries: entriesOf(uses),
      stakes: weightOfCall(call),
      severity: severityOf(system, lead),
      confidence: entry && call.to ? "high" : "medium",
      experiment:
        call.to && !isAside(system, lead)
          ? {
              fault: { kind: "latency", target: call.to, caller: call.from },
              symptom: isConsumer ? "backlog" : "latency",
            }
          : null,
      sites: callsOf(uses),
      facts: { uses, limit: uselessDefaultOf(call), isConsumer, traffic, isAside: isAside(system, lead) },
    };
  });
}

function clientsOf(uses: Uses): Citation[] {
  return uniqueBy(
    uses.flatMap(({ call }) => call.client ?? []),
    ({ file }) => file,
  );
}

function valueAdvice(target: string, traffic: Traffic | undefined): string {
  const limit = limitAbove(traffic);
  if (limit === null || !traffic?.latency)
    return `with a value a little above the slowest normal answer from ${target}`;
  return `with a value of about ${formatDuration(limit)}: in the traces, 99% of ${countedInWords(traffic.count, "call")} to ${target} took at most ${formatLatency(traffic.latency.p99)}`;
}

function alsoUnbounded(uses: Uses): string {
  const others = distinctSites(callsOf(uses)).length - 1;
  return others > 0 ? ` ${counted(others, "other call waits", "other calls wait")} in the same way.` : "";
}

function word({ facts: { uses, limit, isConsumer, traffic, isAside: holdsNoRequest } }: Weakness<LongWait>): Wording {
  const [lead] = uses;
  const { call, reach } = lead;
  const [target, work] = [targetOf(call), reach.awaited ? workOfUse(lead) : "background task"];
  const waits = limit === null ? "without limit" : `up to ${formatDuration(limit)}`;
  const held = isConsumer && !lead.entry?.job ? "each message that needs it" : `each ${work} that reaches that line`;
  const unless = isSql(call) && limit === null ? ", unless the server or the connection's address sets a limit" : "";
  return {
    title: `${call.from} waits ${waits} on ${target}`,
    mechanism:
      `${call.from} waits ${waits} on ${target} at ${at(call)} (${call.operation}` +
      `${limit === null ? "" : `, with only the default limit of ${call.library}`}), so when it stops answering, ${held} hangs with it${unless}.${alsoUnbounded(uses)}`,
    doubt: runsOnlyAtFirst(lead) ? "The result is kept, so the call is made only until it first succeeds." : undefined,
    property: `While ${target} accepts connections but does not answer, each ${work} ends within a set time.`,
    evidence: [
      ...siteEvidence(uses, (use) => `${use.call.operation} is called with no deadline of its own.`),
      ...clientsOf(uses).flatMap((client) => verified(client, "The client is built here, with no limit on a call.")),
      ...callerEvidence(uses.filter((use) => !isSql(use.call))),
      ...reachEvidence(lead),
    ],
    counterexample: {
      startingState: `${call.from} is healthy and has work coming in.`,
      failure: `${target} keeps its connections open but takes 30 s to answer.`,
      path: reach.path,
      outcome: isConsumer
        ? `Each message whose handling reaches ${target} is held for the full 30 s, and ${call.from}'s backlog grows once all its handlers are waiting.`
        : `Each ${work} that reaches ${target} stays open for the full 30 s instead of failing fast.`,
    },
    consequence: holdsNoRequest
      ? "What waits is never finished, and nothing reports an error."
      : isConsumer
        ? `Work queues up behind the stalled call, and nothing reports an error.`
        : `Waiting requests pile up in ${call.from}, holding memory and connections, and its callers stall in turn.`,
    hardening: `At ${at(call)}, ${call.advice?.bound ?? "set the client's request timeout"}, ${valueAdvice(target, traffic)}.`,
    proof: `With ${target} held silent, the ${work} fails within the deadline, and succeeds again once it answers.`,
  };
}

export const noTimeout: Rule = {
  kind: "no-timeout",
  summary:
    "Work waits on a call that has no deadline, or only a library default of 90 s or more (60 s in a request); or a Go server waits without limit for its clients.",
  property: "progress",
  stage: "bounds",
  depth: "first aid",
  rollout: "Measure the call's latency first, start with a generous limit, and tighten it.",
  followUp: "trace-failure-path",
  remedy: {
    pattern: {
      name: "Deadline",
      conditions: [
        "It is shorter than the caller's own deadline.",
        "A write that timed out is treated as unknown, not as failed.",
      ],
    },
    tradeoff: "Slow calls that would have succeeded now fail, and a write that timed out may still have happened.",
    residualRisk: "Requests still fail while the dependency is slow; they only fail sooner.",
  },
  checks: [check("long-wait", decide, word), slowClients],
};
