import { entryName, type Call, type EntryPoint } from "@/lib/model/call";
import type { Citation } from "@/lib/model/citation";
import { listOf } from "@/lib/model/prose";
import type { Trait } from "@/lib/model/trait";
import { check, type Rule, type Weakness, type Wording } from "../rule";
import { inferred, pathAt, verified } from "../system/evidence";
import { callsStore, gatheredFrom, stopsStartUp, whyOptional, type Dispensability } from "../system/necessity";
import { changesState } from "../system/stakes";
import type { System } from "../system/system";
import { reachEvidence, siteEvidence } from "../system/use-evidence";
import { callsOf, entriesOf, type Use, type Uses } from "../system/uses";
import { at, someOf, targetOf, workOf, workOfUse } from "../system/wording";

const REASONS: Record<Dispensability, string> = {
  "only-a-copy": "it holds only a copy of data that is kept elsewhere",
  "only-a-count": "it only keeps the count for a rate limit",
  "survived-elsewhere": "its other requests go on without that same call",
  "after-the-write": "the request's own write is already done by then",
};

interface NeedlessFailure {
  uses: Uses;
  reason: Dispensability;
}

/** A request's reads of other services, and the one that comes last. */
interface Gathering {
  entry: EntryPoint;
  uses: Use[];
  last: Use;
}

interface StartUpNeed {
  target: string;
  place: Citation;
}

function needlessFailures(system: System): Weakness<NeedlessFailure>[] {
  return system.byEdge(system.uses.filter((use) => whyOptional(system, use))).flatMap((uses) => {
    const [{ call }] = uses;
    const [entries, reason] = [entriesOf(uses), whyOptional(system, uses[0])];
    if (reason === null) return [];
    return {
      node: call.from,
      dependency: call.to,
      subject: call.to ?? call.library,
      entries,
      restsOn: [{ use: uses[0] }],
      isCommonplace: reason === "only-a-copy" && entries.length < 3,
      severity: entries.length > 1 && reason === "survived-elsewhere" ? "high" : "medium",
      confidence: "medium",
      experiment: call.to ? { fault: { kind: "outage", target: call.to, caller: call.from }, symptom: "errors" } : null,
      judged: call,
      sites: callsOf(uses),
      facts: { uses, reason },
    };
  });
}

function wordNeedlessFailure({ entries, facts: { uses, reason } }: Weakness<NeedlessFailure>): Wording {
  const [lead] = uses;
  const { call, reach } = lead;
  const [target, work] = [targetOf(call), workOfUse(lead)];
  const route = lead.entry ? entryName(lead.entry) : "a request";
  // A cache or a count is bypassed where it is read; anything else is left out where the reply is put together.
  const place = reason === "only-a-copy" || reason === "only-a-count" ? call : (reach.path[0]?.citation ?? call);
  return {
    title: `${call.from} fails ${route} whenever ${target} is down`,
    mechanism: `${call.from} lets an error from ${call.operation} at ${at(place)} fail the whole ${work}, although ${REASONS[reason]}, so an outage of ${target} takes it down too.`,
    doubt:
      reason === "after-the-write"
        ? `Some clients return a failure and do not raise it, so check that ${call.operation} does, and that the write is not undone.`
        : undefined,
    absence: `${call.operation} raises its error, and that no wrapper catches it`,
    property: `While ${target} is down, a ${work} still gets a useful answer.`,
    evidence: [
      ...verified(place, `A failure of ${call.operation} here ends the request.`),
      ...siteEvidence(uses, (use) => `${use.call.operation} has no fallback.`),
      ...reachEvidence(lead),
      ...inferred(place, `That the request could do without ${target} is judged from the code's shape.`),
    ],
    counterexample: {
      startingState: `Everything else that ${route} needs is healthy.`,
      failure: `${target} refuses connections.`,
      path: reach.path,
      outcome: `Each ${work} that calls ${target} fails for as long as it is down.`,
    },
    consequence: `${someOf(entries.map(entryName))} can be no more available than ${target}.`,
    hardening: `At ${at(place)}, catch the failure of ${call.operation}, count it, and answer without it.`,
    proof: `With ${target} down, the ${work} succeeds, and the fallback's counter rises.`,
  };
}

function allOrNothing(system: System, entry: EntryPoint): Weakness<Gathering>[] {
  const uses = gatheredFrom(system, entry);
  const last = uses.at(-1);
  if (!last) return [];
  const target = targetOf(last.call);
  const writes = system.usesIn(entry).some(({ call }) => changesState(call));
  return [
    {
      node: entry.node,
      dependency: last.call.to,
      cause: `${entry.node} gathers`,
      entries: [entry],
      severity: uses.length > (writes ? 1 : 2) ? "medium" : "low",
      confidence: "medium",
      experiment: { fault: { kind: "outage", target, caller: entry.node }, symptom: "errors" },
      sites: callsOf(uses),
      facts: { entry, uses, last },
    },
  ];
}

function wordAllOrNothing({ facts: { entry, uses, last } }: Weakness<Gathering>): Wording {
  const [services, work, target] = [uses.map(({ call }) => targetOf(call)), workOf(entry), targetOf(last.call)];
  const place = last.reach.path[0]?.citation ?? last.call;
  const any = services.length > 1 ? "any one of them" : target;
  return {
    title: `${entry.node} cannot answer ${entryName(entry)} while ${listOf(services, "or")} is down`,
    mechanism: `${entry.node} reads from ${listOf(services)} in each ${work}, with no fallback (${at(place)}), so an outage of ${any} fails the whole request.`,
    property: `While ${listOf(services, "or")} is down, a ${work} still gets a useful answer.`,
    evidence: [
      ...verified(place, "A failure here ends the request."),
      ...siteEvidence(uses, ({ call }) => `${call.operation} has no fallback.`),
      ...inferred(place, "Whether a partial answer would be of use is for the product's owner to say."),
    ],
    counterexample: {
      startingState: `Everything else that ${entryName(entry)} needs is healthy.`,
      failure: `${target} refuses connections.`,
      path: last.reach.path,
      outcome: `Every ${work} fails for as long as ${target} is down.`,
    },
    consequence: `${entryName(entry)} is less available than ${listOf(services, "or")} alone.`,
    hardening: `At ${at(place)}, decide which answers the work can do without, or take from a recent copy, and catch their failures.`,
    proof: `With an optional one down, the ${work} succeeds with that part marked as missing.`,
  };
}

function neededToStart<Need extends StartUpNeed>(node: string, dependency: string | null, need: Need): Weakness<Need> {
  const { target, place } = need;
  return {
    node,
    dependency,
    subject: `${target}-at-start`,
    cause: `start-up ${target}`,
    entries: [],
    severity: "high",
    confidence: "medium",
    experiment: dependency
      ? { fault: { kind: "cold-start", target: dependency, caller: node }, symptom: "restarts" }
      : null,
    sites: [place],
    facts: need,
  };
}

function wordNeededToStart({ node, facts: { target, place } }: Weakness<StartUpNeed>, does: string): Wording {
  return {
    title: `${node} cannot start without ${target}`,
    mechanism: `${node} ${does} (${at(place)}), so a new instance is of no use while ${target} is unreachable.`,
    property: `While ${target} is down, a restarted ${node} still comes up.`,
    evidence: verified(place, `${node} ${does}.`),
    counterexample: {
      startingState: `${target} is unreachable.`,
      failure: `${node} is restarted, or a new instance is added.`,
      path: pathAt(`start-up of ${node}`, place),
      outcome: `${node} does not become ready while ${target} is down.`,
    },
    consequence: `During an outage of ${target}, any crash, release or scale-out of ${node} becomes an outage of it too.`,
    hardening: `At ${at(place)}, retry with backoff, and serve what needs no ${target} meanwhile.`,
    proof: `${node} starts with ${target} stopped, and uses it once it returns.`,
  };
}

function neededForSettings(system: System, { node, subject, citations: [place] }: Trait): Weakness<StartUpNeed> {
  const dependency = system.nodes.find(({ id, aliases }) => id === subject || aliases.includes(subject))?.id ?? null;
  return neededToStart(node, dependency, { target: dependency ?? subject, place });
}

function wordNeededForSettings(weakness: Weakness<StartUpNeed>): Wording {
  const { target, place } = weakness.facts;
  return {
    ...wordNeededToStart(weakness, `must fetch its configuration from ${target} and has no copy to fall back on`),
    hardening: `At ${at(place)}, retry the fetch with backoff, and ship a last known good configuration with ${weakness.node}.`,
  };
}

function exitsAtStart(system: System): Weakness<StartUpNeed & { call: Call }>[] {
  return system
    .byEdge(system.uses.filter((use) => stopsStartUp(system, use) && !callsStore(system, use)))
    .map((uses) => {
      const [{ call, reach }] = uses;
      return {
        ...neededToStart(call.from, call.to, { target: targetOf(call), place: reach.onError.citation ?? call, call }),
        severity: "medium",
        sites: callsOf(uses),
      };
    });
}

function wordExitAtStart(weakness: Weakness<StartUpNeed & { call: Call }>): Wording {
  const { call } = weakness.facts;
  const wording = wordNeededToStart(weakness, `exits if its one try at ${call.operation} fails as it starts`);
  return { ...wording, evidence: [...wording.evidence, ...verified(call, `${call.operation} is not retried.`)] };
}

export const hardDependency: Rule = {
  kind: "hard-dependency",
  summary: "A request fails with a dependency that it could do without, or a service cannot start without one.",
  property: "containment",
  stage: "containment",
  depth: "first aid",
  rollout: "Agree with the product's owner what the reduced answer is, and give the call a deadline first.",
  followUp: "map-change-impact",
  remedy: {
    pattern: {
      name: "Fallback with stated meaning",
      conditions: [
        "A reduced or stale answer is acceptable, and is marked as one.",
        "Each use of the fallback is counted.",
      ],
    },
    tradeoff: "A fallback can hide a long outage, and the path that it falls back on must carry the full load.",
    residualRisk: "A dependency that is slow, not down, still holds the work unless the call has a deadline.",
  },
  checks: [
    check("needless-failure", needlessFailures, wordNeedlessFailure),
    check(
      "all-or-nothing",
      (system) => system.entries.flatMap((entry) => allOrNothing(system, entry)),
      wordAllOrNothing,
    ),
    check(
      "settings-at-start",
      (system) => system.traits("startup-dependency").map((trait) => neededForSettings(system, trait)),
      wordNeededForSettings,
    ),
    check("exit-at-start", exitsAtStart, wordExitAtStart),
  ],
};
