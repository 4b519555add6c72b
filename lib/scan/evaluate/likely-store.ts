import type { Citation } from "@/lib/model/citation";
import { mayRunOn, type NodeKind, type SystemNode } from "@/lib/model/graph";
import { only } from "../deployments/catalog/names";
import { servesAnyClientOf } from "../deployments/catalog/protocols";
import { TECHNOLOGIES } from "../deployments/catalog/technologies";
import type { Analysis } from "./analysis";
import { driversOf } from "./drivers";

/**
 * The store that a client of many engines talks to, when neither its engine nor its address was followed: the one
 * that the service's settings name, or else the one that it has a driver for.
 */
export function likelyStore(kind: NodeKind, citation: Citation, analysis: Analysis): string | null {
  const { topology, service, deployedNodes } = analysis;
  const deployed = [...deployedNodes.values()].filter((node) => servesAnyClientOf(kind, node));
  // A broker is used in preference to a cache that could serve as one.
  const soleOf = (nodes: SystemNode[]): string | undefined =>
    (only(nodes.filter((node) => node.kind === kind)) ?? only(nodes))?.id;
  const pointedAt = topology
    .settingsOf(service)
    .map(({ value, target }) => target ?? (value && topology.nodeAt(value, service)));
  const named = deployed.filter(({ id }) => pointedAt.includes(id));
  if (named.length > 0) return soleOf(named) ?? null;

  const driven = driversOf(analysis).flatMap(({ technologies }) => only(technologies) ?? []);
  const engines = TECHNOLOGIES.filter(
    (one) => driven.includes(one.id) && servesAnyClientOf(kind, { kind: one.kind, technology: one.id }),
  );
  const running = deployed.filter((node) => engines.some(({ id }) => mayRunOn(node, id)));
  if (running.length > 0) return soleOf(running) ?? null;
  const engine = kind === "broker" ? only(engines) : engines[0];
  const otherEngines = engines.map(({ id }) => id);
  return engine ? topology.claimNode({ kind: engine.kind, technology: engine.id, otherEngines, citation }) : null;
}
