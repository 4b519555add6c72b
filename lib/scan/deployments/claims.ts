import type { Citation } from "@/lib/model/citation";
import { compareText, groupBy, unique } from "@/lib/model/collections";
import { isStoreKind } from "@/lib/model/graph";
import { only } from "./catalog/names";
import { isRelational, TECHNOLOGIES, technologyNamed } from "./catalog/technologies";
import type { NodeHint } from "./topology";

interface NodeRegistry {
  addNode(hint: NodeHint): string;
  addAlias(node: string, host: string): void;
  addAlternative(node: string, technology: string): void;
}

/** A service's claim that there is a node which no deployment describes. */
export interface NodeClaim extends NodeHint {
  /** What the service's facts call it until the merge. */
  standIn: string;
  /** The database, or its stand-in, of which this is only another engine. */
  engineOf?: string;
}

/** Stand-ins are written between two private-use characters, so that they can be found inside a sentence too. */
const STAND_IN = /\ue000[^\ue000\ue001"]*\ue001/g;

/** A copy with each stand-in replaced. Entry points name no target, and are most of the facts, so they are shared. */
export function renameStandIns<Facts extends { entryPoints: unknown }>(
  facts: Facts,
  rename: (standIn: string) => string,
): Facts {
  const text = JSON.stringify({ ...facts, entryPoints: null }).replace(STAND_IN, rename);
  return { ...JSON.parse(text), entryPoints: facts.entryPoints };
}

function byPlace(left: Citation, right: Citation): number {
  return compareText(left.file, right.file) || left.line - right.line;
}

function hostsOf(claims: readonly NodeClaim[]): string[] {
  return unique(claims.flatMap(({ host }) => host ?? []));
}

/** One service's claims, each cited to its first place in the source. */
export class NodeClaims {
  private readonly claims = new Map<string, NodeClaim>();

  add(hint: NodeHint): string {
    const known = technologyNamed(hint.technology);
    const [kind, technology] = [known?.kind ?? hint.kind, known?.id ?? hint.technology];
    const standIn = `\ue000${technology ?? kind} ${hint.host ?? ""}\ue001`;
    const earlier = this.claims.get(standIn);
    const first = !earlier || byPlace(hint.citation, earlier.citation) < 0 ? hint : earlier;
    const otherEngines = (earlier ?? hint).otherEngines && hint.otherEngines;
    this.claims.set(standIn, { ...first, kind, technology, otherEngines, standIn });
    return standIn;
  }

  /**
   * A service that has code for several SQL engines, and no address for them, is set to use one. They are the database
   * that it is known to reach, among `deployed` or by its host, or else one database between them.
   */
  foldEngines(deployed: readonly string[]): void {
    const engines = TECHNOLOGIES.filter(({ id }) => isRelational(id)).flatMap(({ id }) =>
      this.all().filter(({ technology }) => technology === id),
    );
    const addressed = engines.filter(({ host }) => host);
    const located = [...deployed, ...addressed.map(({ standIn }) => standIn)];
    const database = located.length > 0 ? only(located) : engines[0]?.standIn;
    for (const claim of engines) {
      const hasOwnHost = addressed.some(({ technology }) => technology === claim.technology);
      if (database && database !== claim.standIn && !hasOwnHost) claim.engineOf = database;
    }
  }

  /** One stand-in for all those that the merge is sure to make one node. Any other node is itself. */
  representativeOf(node: string): string {
    const claim = this.claims.get(node);
    if (!claim?.technology) return node;
    if (claim.engineOf) return claim.engineOf;
    const alike = this.all().filter(({ technology }) => technology === claim.technology);
    return areSeveral(alike) ? node : (alike.find(({ host }) => host) ?? claim).standIn;
  }

  all(): NodeClaim[] {
    return [...this.claims.values()].sort((left, right) => compareText(left.standIn, right.standIn));
  }
}

/** Stores of one technology at different hosts are different stores. A vendor's hosts are all one party. */
function areSeveral(alike: readonly NodeClaim[]): boolean {
  return alike.every(({ kind }) => isStoreKind(kind)) && hostsOf(alike).length > 1;
}

/** A service that could run on several engines is taken to use the one that another is known to. */
function onKnownEngine(claim: NodeClaim, all: readonly NodeClaim[]): NodeClaim {
  const known = all.filter(
    ({ technology, otherEngines }) => !otherEngines && claim.otherEngines?.includes(technology ?? ""),
  );
  const technology = only(known.filter(({ engineOf }) => !engineOf).map((other) => other.technology));
  return technology ? { ...claim, technology } : claim;
}

/**
 * Adds the nodes that all services claim, and returns the id for each stand-in. The claims are sorted first, so no
 * name depends on which service or call came first.
 */
export function nameNodes(claims: readonly NodeClaim[], topology: NodeRegistry): Map<string, string> {
  const sorted = claims
    .filter(({ engineOf }) => !engineOf)
    .map((claim) => onKnownEngine(claim, claims))
    .toSorted((left, right) => byPlace(left.citation, right.citation) || compareText(left.standIn, right.standIn));
  const products = groupBy(
    sorted.filter(({ technology }) => technology),
    ({ technology }) => technology ?? "",
  );
  const ids = new Map<string, string>();
  const name = (group: readonly NodeClaim[], id: string): void => {
    for (const { standIn } of group) ids.set(standIn, id);
    for (const host of hostsOf(group).sort(compareText)) topology.addAlias(id, host);
  };
  for (const [, alike] of [...products].sort(([left], [right]) => compareText(left, right))) {
    if (!areSeveral(alike)) name(alike, topology.addNode(alike[0]));
    else for (const [host, group] of byHost(alike)) name(group, topology.addNode({ ...group[0], name: host }));
  }
  // A bare host comes last, since it may turn out to be one of those products.
  for (const [host = "", group] of byHost(sorted.filter(({ technology }) => !technology))) {
    const product = sorted.find((other) => other.technology && [other.host, other.technology].includes(host));
    name(group, ids.get(product?.standIn ?? "") ?? topology.addNode(group[0]));
  }
  for (const { engineOf, technology } of claims)
    if (engineOf && technology) topology.addAlternative(ids.get(engineOf) ?? engineOf, technology);
  return ids;
}

function byHost(claims: readonly NodeClaim[]): [string | undefined, [NodeClaim, ...NodeClaim[]]][] {
  return [...groupBy(claims, ({ host }) => host)].sort(([left = ""], [right = ""]) => compareText(left, right));
}
