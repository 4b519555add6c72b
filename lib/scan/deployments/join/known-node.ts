import { mayRunOn } from "@/lib/model/graph";
import { only, plain, stemOf } from "../catalog/names";
import { technologyNamed } from "../catalog/technologies";
import type { NodeHint, Topology } from "../topology";
import type { Addressable } from "./entry";

/** The node that a hint means beyond doubt. */
export function knownNode(hint: NodeHint, nodes: readonly Addressable[], topology: Topology): string | null {
  const { kind, name, citation } = hint;
  const known = technologyNamed(hint.technology);
  const technology = known?.id ?? hint.technology;
  const stock = topology.nodes().filter((node) => node.folder === null && node.technology === null);
  // A product that the catalog lacks may be deployed under its own name.
  const namesake = known ? undefined : stock.find(({ id }) => plain(id) === plain(technology ?? ""));
  const alike = nodes.filter((node) =>
    technology ? mayRunOn(node, technology) || node.id === namesake?.id : node.kind === kind,
  );
  const named = alike.find(({ aliases }) =>
    [...aliases].some((alias) => plain(alias) === plain(name ?? technology ?? kind)),
  );
  if (name || !technology) return named?.id ?? null;
  return (only(alike) ?? nearest(alike, topology.serviceAt(citation.file), topology) ?? named)?.id ?? null;
}

/** Among several stores of one technology, the one that a service is pointed at, waits for or is named with. */
function nearest(candidates: Addressable[], service: string | null, topology: Topology): Addressable | null {
  if (service === null || candidates.length === 0) return null;
  const pointedAt = topology
    .settingsOf(service)
    .map(({ target, value }) => target ?? topology.nodeAt(value ?? "", service));
  const waitedFor = topology.workloads.filter(({ node }) => node === service).flatMap(({ waitsFor }) => waitsFor);
  return (
    only(candidates.filter(({ id }) => pointedAt.includes(id))) ??
    only(candidates.filter(({ id }) => waitedFor.includes(id))) ??
    only(candidates.filter(({ id }) => plain(id).startsWith(stemOf(service))))
  );
}
