import { uselessDefaultOf } from "@/lib/model/call";
import type { PropertyCoverage } from "@/lib/model/audit-pack";
import type { Citation } from "@/lib/model/citation";
import { uniqueBy } from "@/lib/model/collections";
import type { Symptom } from "@/lib/model/fault";
import type { Finding, PropertyKind } from "@/lib/model/finding";
import type { TraitKind } from "@/lib/model/trait";
import { SURPRISE } from "../surprises";
import { citationOf } from "../system/evidence";
import { hidingOf } from "../system/hidden-failures";
import { settlementOf } from "../system/settlement";
import { changesState } from "../system/stakes";
import { storageOf } from "../system/storage";
import type { Use } from "../system/uses";
import { someOf } from "../system/wording";
import type { Placed } from "../system/workloads";
import type { Focus } from "./focus";
import { servicesWithHiddenCalls } from "./gaps";

/** A component, or an edge, for which a protection was seen. */
interface Example {
  node: string;
  dependency?: string;
  place: Citation;
}

interface Strength {
  kind: PropertyKind;
  /** The rule whose findings contradict it. */
  opposedBy: string;
  /** The examples' names follow it. */
  statement: string;
  basis: string;
  examples(focus: Focus): Example[];
}

function edgesWhere(holds: (use: Use) => boolean, applies: (use: Use) => boolean = () => true): Strength["examples"] {
  return ({ system, uses }) =>
    system
      .byEdge(uses.filter((use) => system.isWork(use.entry) && applies(use)))
      .filter((group) => group.every(holds))
      .flatMap(([{ call }]) => (call.to === null ? [] : { node: call.from, dependency: call.to, place: call }));
}

function workloadsWith(placeOf: (placed: Placed) => Citation | false | undefined): Strength["examples"] {
  return ({ workloads }) =>
    workloads.flatMap((placed) => {
      const place = placeOf(placed);
      return place ? { node: placed.node.id, place } : [];
    });
}

function nodesWith(kind: TraitKind): Strength["examples"] {
  return ({ traits }) =>
    traits.filter((trait) => trait.kind === kind).map(({ node, citations }) => ({ node, place: citations[0] }));
}

const STRENGTHS: Strength[] = [
  {
    kind: "progress",
    opposedBy: "no-timeout",
    statement: "When the other side stops answering, these calls end in bounded time",
    basis: "Each has a deadline, set in code or configuration or by its library.",
    examples: edgesWhere(({ call, reach }) => reach.timeout === true && uselessDefaultOf(call) === null),
  },
  {
    kind: "safety",
    opposedBy: "retry-without-idempotency",
    statement: "When a reply is lost, repeating these writes has no second effect",
    basis: "Each carries a key, or sets a value that a repeat leaves the same.",
    examples: edgesWhere(
      ({ call }) => call.idempotent === true,
      ({ call }) => changesState(call),
    ),
  },
  {
    kind: "safety",
    opposedBy: "ack-before-effect",
    statement: "When the process dies with a message in hand, the message comes again",
    basis: "The acknowledgement comes after the write.",
    examples: ({ system, entries }) =>
      entries.flatMap((entry) => {
        const settlement = settlementOf(system, entry);
        return settlement?.timing === "after-effect" ? { node: entry.node, place: settlement.place } : [];
      }),
  },
  {
    kind: "containment",
    opposedBy: "hard-dependency",
    statement: "When the other side fails, the work goes on without these calls",
    basis: "The error is caught, and a substitute is used.",
    examples: (focus) =>
      edgesWhere(
        (use) => !changesState(use.call) && use.reach.onError.outcome === "fallback" && !hidingOf(focus.system, use),
      )(focus),
  },
  {
    kind: "recoverability",
    opposedBy: "ephemeral-state",
    statement: "When the instance is replaced, what it has written to disk is still there",
    basis: "It is on a lasting volume or in a managed service.",
    examples: workloadsWith((placed) => storageOf(placed).durability === "durable" && storageOf(placed).citation),
  },
  {
    kind: "availability",
    opposedBy: "single-replica",
    statement: "When one instance is lost, another goes on serving",
    basis: "The deployment asks for more than one instance.",
    examples: workloadsWith(
      ({ workload: { replicas } }) => replicas !== null && replicas.count > 1 && replicas.citation,
    ),
  },
  {
    kind: "recoverability",
    opposedBy: "missing-probe",
    statement: "When the process stops answering, the platform notices",
    basis: "The deployment declares a probe.",
    examples: workloadsWith(({ workload }) => workload.probes[0]?.citation),
  },
  {
    kind: "availability",
    opposedBy: "no-graceful-shutdown",
    statement: "When the process is asked to stop, it closes its server before it exits",
    basis: "The code handles the stop signal.",
    examples: nodesWith("graceful-shutdown"),
  },
  {
    kind: "diagnosability",
    opposedBy: "no-signal",
    statement: "When requests fail or slow down, a signal shows it",
    basis: "The source defines a metric or an alert on errors or latency.",
    examples: ({ system, nodes }) =>
      system.model.signals
        .filter(({ measure }) => ["errors", "latency", "success-rate"].includes(measure))
        .flatMap(({ node, citations: [place] }) => (node !== null && place && nodes.has(node) ? { node, place } : [])),
  },
  {
    kind: "verifiability",
    opposedBy: "no-failure-test",
    statement: "A test exercises at least one failure",
    basis: "A test makes a dependency fail. It was read, not run.",
    examples: nodesWith("failure-test"),
  },
];

const SEEN_IN_PART = "It holds for the calls that were read, but the scan has a gap there that may hide others.";

/** The rules whose clean bill a symptom takes back, where they guard another kind of property than it breaks. */
const ALSO_DISPROVES: Partial<Record<Symptom, string>> = {
  "lost-writes": "ephemeral-state",
  errors: "hard-dependency",
};

/** What was seen to fail outweighs what the source seemed to promise. One copy is run, which says nothing of replicas. */
function isDisproof({ kind, property, experiment }: Finding, claimed: PropertyKind, rule: string): boolean {
  if (kind !== SURPRISE || !experiment || rule === "single-replica" || rule === "missing-probe") return false;
  return property.kind === claimed || ALSO_DISPROVES[experiment.symptom] === rule;
}

function nameOf({ node, dependency }: Example): string {
  return dependency ? `${node} to ${dependency}` : node;
}

/** What is done well. */
export function strengthsOf(focus: Focus): PropertyCoverage[] {
  const hiding = servicesWithHiddenCalls(focus);
  return STRENGTHS.flatMap(({ kind, opposedBy, statement, basis, examples }): PropertyCoverage[] => {
    const opposed = focus.sightings
      .map(({ finding }) => finding)
      .filter((finding) => finding.kind === opposedBy || isDisproof(finding, kind, opposedBy));
    const isOpposed = ({ node, dependency }: Example): boolean =>
      opposed.some((finding) => finding.node === node && (!dependency || finding.dependency === dependency));
    const sound = uniqueBy(examples(focus), nameOf).filter((example) => !isOpposed(example));
    const claim = (some: Example[]): Pick<PropertyCoverage, "kind" | "statement" | "citations" | "findings"> => ({
      kind,
      statement: `${statement}: ${someOf(some.map(nameOf), 6)}.`,
      citations: some.slice(0, 6).map(({ place }) => citationOf(place)),
      findings: [],
    });
    // An edge is sound only if all its calls are, and a gap may hide one that is not.
    const doubted = sound.filter(({ node, dependency }) => dependency && hiding.has(node));
    const shown = sound.filter((example) => !doubted.includes(example));
    const claims: PropertyCoverage[] = [];
    if (shown.length > 0) claims.push({ ...claim(shown), status: "supported", basis, class: "verified" });
    if (doubted.length > 0)
      claims.push({ ...claim(doubted), status: "unknown", basis: SEEN_IN_PART, class: "unknown" });
    return claims;
  });
}
