import type { Call, EntryPoint } from "@/lib/model/call";
import { compareText, groupBy, unique, uniqueBy } from "@/lib/model/collections";
import type { Edge } from "@/lib/model/graph";
import type { Identity, Signal } from "@/lib/model/operations";
import type { Trait } from "@/lib/model/trait";
import { isRelational } from "../deployments/catalog/technologies";
import { renameStandIns, type NodeClaim, type NodeClaims } from "../deployments/claims";
import { healthRoute } from "../deployments/operations";
import type { GapSite } from "../gaps";
import { findTraits } from "../shapes";
import { browserTest, pageHelpers, withoutBrowserTimers } from "./browser";
import { linkConfigured } from "./configured";
import { edgesOf } from "./edges";
import type { Roots } from "../evaluate/run-service";
import { CallGraph } from "./flow/call-graph";
import { mergeCalls, type Occurrence } from "./flow/calls";
import { entryPointsOf } from "./flow/entry-points";
import { inferredEdges } from "./inferred-edges";
import { advise, linkedService } from "./linked-service";
import type { Machine } from "../evaluate/machine";
import { pathlessCalls } from "./pathless-calls";
import { resolveOutbound } from "./resolve/outbound";
import { edgesOfUnseenCalls } from "./unseen-edges";
import { queuedJobsOf, type QueuedJob } from "./queued-jobs";

export interface CodeFacts {
  calls: Call[];
  edges: Edge[];
  entryPoints: EntryPoint[];
  traits: Trait[];
  signals: Signal[];
  identities: Identity[];
  gaps: GapSite[];
}

export interface ServiceFacts extends CodeFacts {
  /** The ids of the calls that are always given the context that their entry point was. */
  passingContextOn: string[];
  queued: QueuedJob[];
  /** Calls in shared code that no path was found to. They count only where no service has one. */
  pathless: Call[];
  /** The nodes that it reaches and no deployment describes. */
  claims: NodeClaim[];
  /** The gRPC services that it implements. */
  served: string[];
  /** The gRPC services that it calls at an address which leads to no known node. */
  sought: string[];
}

const HEALTH_ROUTE =
  /^(?:GET|HEAD|\*) (\S*\/(?:_?health\w*|livez?|liveness|readyz?|readiness|ping|alive)(?:\/\w+)?\/?)$/i;

/** Until the others have been analysed, a service is taken to be the only one that implements what it does. */
export function ownServerOf(rpcService: string, service: string, served: readonly string[]): string | undefined {
  return served.includes(rpcService) ? service : undefined;
}

/** Turns an evaluated service into the model's facts. */
export function linkService(
  machine: Machine,
  allRoots: Roots,
  servers: ReadonlyMap<string, string> | null,
  claims: NodeClaims,
): ServiceFacts {
  const sought = new Set<string>();
  const serverOf = (name: string): string | undefined => {
    sought.add(name);
    return servers ? servers.get(name) : ownServerOf(name, machine.service, machine.served);
  };
  const runsInBrowser = browserTest(machine, allRoots);
  const roots = withoutBrowserTimers(allRoots, runsInBrowser);
  const graph = new CallGraph(roots, runsInBrowser);
  const inPages = pageHelpers(machine, graph.outbound);
  const occurrences = graph.outbound.flatMap((step): Occurrence[] => {
    const isBrowser = !graph.serverSide.has(step.from);
    const { outbound, from, expression } = step;
    const citation = { file: from.function.file.path, line: expression.line };
    const resolved =
      outbound && machine.gaps.attempt(citation, () => resolveOutbound(outbound, machine, { serverOf, isBrowser }));
    if (!resolved) return [];
    const targets = resolved.targets.filter(({ node }) => !isBrowser || node !== machine.service);
    if (isBrowser && (targets.length === 0 || resolved.library.target)) return [];
    // Components are not parsed, so a helper that only they call seems to have no caller.
    const isPageHelper = resolved.library.runsInBrowser && !graph.entered.has(from) && inPages.has(from.function.file);
    if (isPageHelper && targets.length === 0) return [];
    return (targets.length > 0 ? targets : [null]).map((target) => ({ step, resolved, target }));
  });
  forgetOthersDatabases(occurrences);
  const called = unique(occurrences.flatMap(({ target }) => target?.node ?? []));
  claims.foldEngines(called.filter((node) => isRelational(machine.deployedNodes.get(node)?.technology)));
  // Only now is it known whether a client with no address can be any but the one store that has an address.
  for (const occurrence of occurrences)
    occurrence.target &&= { ...occurrence.target, node: claims.representativeOf(occurrence.target.node) };
  const calls = mergeCalls(occurrences, graph).sort(
    ({ call: a }, { call: b }) => compareText(a.file, b.file) || a.line - b.line,
  );
  const pairs = calls.flatMap(({ call, occurrences: own }) => own.map((occurrence) => ({ call, occurrence })));
  const callsByStep = groupBy(pairs, ({ occurrence }) => occurrence.step);
  const entryPoints = entryPointsOf(machine, roots, graph, callsByStep);
  const configured = linkConfigured(
    machine,
    new Set([...calls.map(({ call }) => call.id), ...entryPoints.map(({ entryPoint }) => entryPoint.id)]),
  );
  const targeted = pairs.flatMap(({ call, occurrence: { target } }) => (target ? [{ call, target }] : []));
  const edges = edgesOf([...targeted, ...configured.targeted]);
  const declared = entryPoints.map(({ entryPoint }) => entryPoint);
  const allCalls = [...calls.map(({ call }) => call), ...configured.calls];
  const seen = [...edges, ...edgesOfUnseenCalls(machine, edges)];
  const pathless = pathlessCalls(machine, roots, graph, seen);
  for (const call of [...allCalls, ...pathless]) advise(call, machine.modules.program.ecosystem);
  const facts = {
    calls: allCalls,
    pathless,
    edges: [...seen, ...inferredEdges(machine, allCalls, seen)],
    passingContextOn: calls
      .filter((linked) => linked.occurrences.every(({ resolved }) => resolved.hasForeignContext))
      .map(({ call }) => call.id),
    entryPoints: [...declared, ...configured.entryPoints],
    traits: [...findTraits(machine, linkedService({ graph, calls, callsByStep, entryPoints })), ...machine.traits],
    signals: uniqueBy([...machine.signals, ...declared.flatMap(healthSignal)], ({ name }) => name),
    identities: uniqueBy(machine.identities, ({ kind, name }) => `${kind} ${name}`),
    gaps: machine.gaps.sites(),
    queued: queuedJobsOf(graph.outbound, machine),
    served: machine.served,
    sought: [...sought],
  };
  const mentioned = new Set<string>();
  const settled = renameStandIns(facts, (standIn) => {
    mentioned.add(claims.representativeOf(standIn));
    return claims.representativeOf(standIn);
  });
  // A vendor's other hosts are its aliases.
  const kept = claims
    .all()
    .filter(({ standIn, host, engineOf }) =>
      mentioned.has(host || engineOf ? claims.representativeOf(standIn) : standIn),
    );
  return { ...settled, claims: kept };
}

/** Beside an ORM whose database is known, a driver that is given an address from data connects to someone else's. */
function forgetOthersDatabases(occurrences: readonly Occurrence[]): void {
  const own = occurrences.find(
    ({ resolved, target }) => resolved.library.protocol === "sql" && target?.rendering?.given.length,
  );
  for (const occurrence of own ? occurrences : []) {
    const { library, hasOpaqueAddress } = occurrence.resolved;
    if (hasOpaqueAddress && library !== own?.resolved.library && library.protocol.includes("sql"))
      occurrence.target = null;
  }
}

function healthSignal({ kind, name, node, citation }: EntryPoint): Signal[] {
  const path = kind === "route" ? HEALTH_ROUTE.exec(name)?.[1] : undefined;
  return path ? [healthRoute(node, path, `The health route of ${node}`, citation)] : [];
}
