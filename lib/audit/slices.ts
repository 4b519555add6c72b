import type { Slice } from "@/lib/model/audit-pack";
import { entryName, type EntryPoint } from "@/lib/model/call";
import { compareText, groupBy, unique, uniqueBy } from "@/lib/model/collections";
import { counted, countedInWords } from "@/lib/model/prose";
import { idFrom } from "./findings";
import { changesState, stakesOf, type Stakes } from "./system/stakes";
import type { System } from "./system/system";
import { isHealthCheck, type Use } from "./system/uses";
import { someOf } from "./system/wording";

/** This much of the busiest entry point's traffic makes work main, whatever it does. */
const BUSY = 0.1;
const MARKED = "it is marked as critical";

/** A whole service leads only when no path of any weight was traced, and one whose code was not read says least. */
const TIERS = ["main", "service", "minor", "undeployed", "unread", "chore"] as const;
type Tier = (typeof TIERS)[number];

/** A slice, with all that lies inside it. */
export interface Boundary extends Omit<Slice, "findingCount"> {
  /** Null for a whole service. */
  trigger: EntryPoint | null;
  entries: Set<EntryPoint>;
  nodes: Set<string>;
  uses: Use[];
  weight: number;
  tier: Tier;
}

function purposeReasons(system: System, entry: EntryPoint): string[] {
  const { isCritical, centralSubject, hasMuchCode, isOftenNamed, isLoadTested } = system.purpose.standingOf(entry);
  return [
    isCritical && MARKED,
    entry.traffic !== undefined && `traces show it ${countedInWords(entry.traffic.count, "time")}`,
    centralSubject !== null && `it works on “${centralSubject}”, which much of the source is about`,
    hasMuchCode && "it runs more code than most work does",
    isOftenNamed && `${entry.mentions} tests and pages of documentation name it`,
    isLoadTested && "a load test requests it",
  ].filter((reason) => reason !== false);
}

function reasonsFor(system: System, node: string, all: readonly Use[]): string[] {
  const isInForce = ({ call }: Use): boolean => !system.absent.includes(call.from, call.to);
  const uses = system.absent.includes(node) ? all : all.filter(isInForce);
  const targetsOf = (stakes: Stakes): string[] =>
    unique(uses.flatMap(({ call }) => (stakesOf(call) === stakes && call.to) || []));
  const stores = targetsOf("write").filter((id) => system.node(id)?.kind !== "service");
  const written = stores.length > 0 ? stores : targetsOf("write");
  const [payments, notices, callers] = [targetsOf("payment"), targetsOf("notice"), system.callersOf(node)];
  const reached = unique(uses.flatMap(({ call }) => call.to ?? []));
  return [
    payments.length > 0 && `it takes payment through ${someOf(payments)}, which cannot be rolled back`,
    notices.length > 0 && `it sends messages through ${someOf(notices)}`,
    written.length > 0 && `it writes to ${someOf(written)}`,
    callers.length > 0 && `${someOf(callers)} ${callers.length === 1 ? "depends" : "depend"} on it`,
    reached.length > 1 && `it reaches ${counted(reached.length, "component")}`,
  ].filter((reason) => reason !== false);
}

/** Where code was not traced, the edges are all that shows where the work goes on. */
function nodesOf(system: System, root: string, entries: ReadonlySet<EntryPoint>, uses: readonly Use[]): Set<string> {
  const traced = new Set([...entries].map(({ node }) => node));
  const nodes = new Set([root, ...traced, ...uses.flatMap(({ call }) => call.to ?? [])]);
  for (const node of nodes) {
    const isTraced = traced.has(node) && system.usesFrom(node).length > 0;
    if (!isTraced) system.dependenciesOf(node).forEach((dependency) => nodes.add(dependency));
  }
  return nodes;
}

function nameOf(entry: EntryPoint): string {
  return entry.kind === "startup" ? "main loop" : entryName(entry);
}

export function sliceIdOf(entry: EntryPoint): string {
  return idFrom(entry.node, nameOf(entry));
}

function entryBoundary(system: System, entry: EntryPoint): Boundary {
  const entries = new Set(system.chainFrom(entry));
  const uses = [...entries].flatMap((link) => system.usesIn(link)).filter(({ call }) => !system.isSuperseded(call));
  const kind = system.isConsumer(entry) ? "consumer" : entry.kind === "timer" ? "job" : "request";
  const tier = tierOf(system, entry, uses);
  const isDeployed = !system.absent.includes(entry.node) && !system.isSwitchedOff(entry);
  return {
    id: sliceIdOf(entry),
    kind,
    node: entry.node,
    name: `${nameOf(entry)} in ${entry.node}`,
    reasons: [...purposeReasons(system, entry), ...reasonsFor(system, entry.node, uses)],
    isCritical: system.purpose.standingOf(entry).isCritical,
    trigger: entry,
    entries,
    nodes: nodesOf(system, entry.node, entries, uses),
    uses,
    weight: system.weights.of(entry),
    tier: isDeployed || tier === "chore" ? tier : "undeployed",
  };
}

function serviceBoundary(system: System, node: string): Boundary {
  const entries = new Set(system.entriesAt(node).flatMap((entry) => system.chainFrom(entry)));
  const untraced = system.usesFrom(node).filter(({ entry }) => entry === null);
  const uses = [...[...entries].flatMap((entry) => system.usesIn(entry)), ...untraced].filter(
    ({ call }) => !system.isSuperseded(call),
  );
  const nodes = nodesOf(system, node, entries, uses);
  system.dependenciesOf(node).forEach((dependency) => nodes.add(dependency));
  const isCritical = system.purpose.isMarked(node);
  const reasons = [...(isCritical ? [MARKED] : []), ...reasonsFor(system, node, uses)];
  const isRead = untraced.length > 0 || [...entries].some((entry) => system.isWork(entry));
  return {
    id: idFrom(node),
    kind: "service",
    node,
    name: `all of ${node}`,
    reasons,
    trigger: null,
    entries,
    nodes,
    uses,
    isCritical,
    weight: 1 - 1 / (nodes.size + system.callersOf(node).length),
    tier: !isRead ? "unread" : system.absent.includes(node) ? "undeployed" : "service",
  };
}

function isCentral({ purpose }: System, entry: EntryPoint): boolean {
  const { centralSubject, hasMuchCode, isOftenNamed } = purpose.standingOf(entry);
  return centralSubject !== null || hasMuchCode || isOftenNamed;
}

function tierOf(system: System, entry: EntryPoint, uses: readonly Use[]): Tier {
  const { isChore, busyness } = system.purpose.standingOf(entry);
  if (isChore) return "chore";
  if (busyness === 0) return "minor";
  if (busyness !== null && busyness >= BUSY) return "main";
  const isBroad = new Set(uses.map(({ call }) => call.to)).size > 1;
  return isCentral(system, entry) || isBroad || uses.some(({ call }) => changesState(call)) ? "main" : "minor";
}

/** Of equal slices, the one that begins further out comes first, and then the plainer of two routes. */
function byConsequence(left: Boundary, right: Boundary): number {
  return (
    Number(right.isCritical) - Number(left.isCritical) ||
    TIERS.indexOf(left.tier) - TIERS.indexOf(right.tier) ||
    right.weight - left.weight ||
    Math.sign(right.uses.length) - Math.sign(left.uses.length) ||
    right.nodes.size - left.nodes.size ||
    left.name.length - right.name.length ||
    compareText(left.id, right.id)
  );
}

/** Every slice, most consequential first. A route that is not central and touches nothing is left to its service's slice. */
export function boundariesOf(system: System): Boundary[] {
  const withTraits = new Set(system.model.traits.flatMap(({ entryPoints }) => entryPoints));
  const matters = (entry: EntryPoint): boolean =>
    system.usesIn(entry).length > 0 || withTraits.has(entry.id) || isCentral(system, entry);
  const entries = system.entries.filter((entry) => system.isWork(entry) && !isHealthCheck(entry) && matters(entry));
  const own = system.nodes.filter(({ kind }) => kind === "service");
  // A source that only deploys stores can still be audited, store by store.
  const services = own.length > 0 ? own : system.nodes;
  const boundaries = [
    ...entries.map((entry) => entryBoundary(system, entry)),
    ...services.map(({ id }) => serviceBoundary(system, id)),
  ].toSorted(byConsequence);
  return uniqueBy(boundaries, ({ id }) => id);
}

/** What a process does as it starts, or does on no traced path, bears on every slice that it takes part in. */
export function lieWithin(system: System, boundary: Boundary, node: string, entries: readonly EntryPoint[]): boolean {
  const work = workAmong(system, entries);
  return work.length > 0 ? work.some((entry) => boundary.entries.has(entry)) : boundary.nodes.has(node);
}

/** Finds what lies within a slice without going through all of it for each slice. */
export function indexWithin<Item>(
  system: System,
  items: readonly Item[],
  placeOf: (item: Item) => { node: string; entries: readonly EntryPoint[] },
): (boundary: Boundary) => Item[] {
  const pairs = items.flatMap((item) => {
    const { node, entries } = placeOf(item);
    const work = workAmong(system, entries);
    return (work.length > 0 ? work : [node]).map((key: EntryPoint | string) => ({ key, item }));
  });
  const index = groupBy(pairs, ({ key }) => key);
  return ({ entries, nodes }) => [...entries, ...nodes].flatMap((key) => index.get(key)?.map(({ item }) => item) ?? []);
}

function workAmong(system: System, entries: readonly EntryPoint[]): EntryPoint[] {
  return entries.filter((entry) => system.isWork(entry) && !isHealthCheck(entry));
}
