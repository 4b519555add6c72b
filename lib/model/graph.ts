import { z } from "zod";
import { citationSchema, evidenceClassSchema, formatCitation } from "./citation";
import { groupBy, unique, uniqueBy } from "./collections";
import { edgeTrafficSchema, trafficSchema } from "./observed";

export const nodeKindSchema = z.enum(["service", "datastore", "broker", "external"]);
export type NodeKind = z.infer<typeof nodeKindSchema>;

/** A broker counts, since it holds messages as a database holds records. */
export function isStoreKind(kind: NodeKind | undefined): boolean {
  return kind === "datastore" || kind === "broker";
}

export const nodeSchema = z.object({
  /** The name that its team would use. */
  id: z.string(),
  kind: nodeKindSchema,
  /** The other names that the source gives it, its technology included. */
  aliases: z.array(z.string()),
  /** Lower case, such as `postgresql`, `rabbitmq` or `nginx`. */
  technology: z.string().nullable(),
  /** The other engines that may take the place of this database, as other deployments choose. */
  alternatives: z.array(z.string()).optional(),
  /** `support` is what serves no customer: load generators, dashboards, collectors, admin tools. */
  role: z.enum(["application", "support"]),
  languages: z.array(z.string()),
  /** The libraries that it can report metrics with. Absent when none was found. */
  metricsLibraries: z.array(z.string()).optional(),
  /** Where its code is, when that is in the source. */
  folder: z.string().nullable(),
  azureResourceType: z.string().nullable(),
  citations: z.array(citationSchema),
  /** The work that traces show it to do. */
  traffic: trafficSchema.optional(),
});
export type SystemNode = z.infer<typeof nodeSchema>;

/** From the side that connects to the side that listens. */
export const edgeSchema = z.object({
  from: z.string(),
  to: z.string(),
  protocol: z.string(),
  class: evidenceClassSchema,
  citations: z.array(citationSchema),
  /** The settings or environment variables that carry the address. */
  settings: z.array(z.string()),
  /** The deployments that give that address. Empty when the code alone gives it. */
  deployments: z.array(z.string()),
  /** Present when traces show it. */
  traffic: edgeTrafficSchema.optional(),
});
export type Edge = z.infer<typeof edgeSchema>;

export function formatEdge({ from, to }: Pick<Edge, "from" | "to">): string {
  return `${from} -> ${to}`;
}

export function mayRunOn(node: Pick<SystemNode, "technology" | "alternatives">, technology: string | null): boolean {
  return node.technology === technology || (node.alternatives ?? []).some((other) => other === technology);
}

/** One edge for each pair of nodes, with all that speaks for it. */
export function mergeEdges(edges: readonly Edge[]): Edge[] {
  return [...groupBy(edges, formatEdge).values()].map((same) => ({
    ...(same.find((edge) => edge.class === "verified") ?? same[0]),
    citations: uniqueBy(
      same.flatMap(({ citations }) => citations),
      formatCitation,
    ),
    settings: unique(same.flatMap(({ settings }) => settings)),
    deployments: unique(same.flatMap(({ deployments }) => deployments)),
  }));
}

/** The edges as the source alone gave them, before traces were laid over it. */
export function edgesInSource(edges: readonly Edge[]): Edge[] {
  return edges.flatMap(({ traffic, ...edge }) => {
    if (!traffic) return edge;
    return traffic.inSource ? { ...edge, class: traffic.inSource } : [];
  });
}
