import { AREAS, type AreaReport } from "@/lib/model/area";
import { groupBy, unique } from "@/lib/model/collections";
import { mergeEdges, type SystemNode } from "@/lib/model/graph";
import { MODEL_VERSION, type SystemModel } from "@/lib/model/system-model";
import { movePlaces } from "./places";
import { claimSourceId } from "./source-ids";

/** Names each citation's source, and makes the ids that are only unique within one scan unique among all. */
function setApart(original: SystemModel, taken: Set<string>): SystemModel {
  const ids = new Map(original.sources.map(({ id }) => [id, claimSourceId(id, taken)]));
  const [firstId] = ids.values();
  const model = movePlaces(original, ({ file, source = "" }) => ({ file, source: ids.get(source) ?? firstId }));
  const own = (id: string): string => `${firstId}::${id}`;
  return {
    ...model,
    sources: model.sources.map((source) => ({ ...source, id: ids.get(source.id) ?? source.id })),
    calls: model.calls.map((call) => ({ ...call, id: own(call.id) })),
    entryPoints: model.entryPoints.map((entry) => ({
      ...entry,
      id: own(entry.id),
      reaches: entry.reaches.map((reach) => ({ ...reach, call: own(reach.call) })),
    })),
    traits: model.traits.map((trait) => ({
      ...trait,
      calls: trait.calls.map(own),
      entryPoints: trait.entryPoints.map(own),
    })),
  };
}

/** The scan that has a node's code knows it best. Another may have met it only as an outside address. */
function mergeNodes(same: [SystemNode, ...SystemNode[]]): SystemNode {
  const best = same.find(({ folder }) => folder !== null) ?? same.find(({ kind }) => kind !== "external") ?? same[0];
  return {
    ...best,
    technology: best.technology ?? same.find(({ technology }) => technology)?.technology ?? null,
    azureResourceType: same.find(({ azureResourceType }) => azureResourceType)?.azureResourceType ?? null,
    aliases: unique(same.flatMap(({ aliases }) => aliases)),
    languages: unique(same.flatMap(({ languages }) => languages)),
    citations: same.flatMap(({ citations }) => citations),
  };
}

function mergeReports(reports: AreaReport[]): AreaReport {
  const statements = reports.flatMap((report) => (report.status === "observed" ? report.statements : []));
  if (statements.length > 0) return { status: "observed", statements };
  const reasons = reports.flatMap((report) => (report.status === "unavailable" ? [report.reason] : []));
  return { status: "unavailable", reason: unique(reasons).join(" ") };
}

/** Joins finished scans by their nodes' names. Their files are gone, so nothing new is linked between them. */
export function mergeModels(originals: readonly SystemModel[]): SystemModel {
  if (originals.length === 1 && originals[0]) return originals[0];
  const taken = new Set<string>();
  const models = originals.map((model) => setApart(model, taken));
  const all = <Item>(pick: (model: SystemModel) => Item[]): Item[] => models.flatMap(pick);
  const areas = AREAS.map((area) => [area, mergeReports(models.map((model) => model.areas[area]))]);
  return {
    modelVersion: MODEL_VERSION,
    name: models[0]?.name ?? "",
    sources: all(({ sources }) => sources),
    nodes: [
      ...groupBy(
        all(({ nodes }) => nodes),
        ({ id }) => id,
      ).values(),
    ].map(mergeNodes),
    edges: mergeEdges(all(({ edges }) => edges)),
    calls: all(({ calls }) => calls),
    entryPoints: all(({ entryPoints }) => entryPoints),
    traits: all(({ traits }) => traits),
    deployments: all(({ deployments }) => deployments),
    workloads: all(({ workloads }) => workloads),
    signals: all(({ signals }) => signals),
    loads: all(({ loads }) => loads),
    identities: all(({ identities }) => identities),
    areas: Object.fromEntries(areas),
    skipped: all(({ skipped }) => skipped),
    gaps: all(({ gaps }) => gaps),
    subjects: all(({ subjects }) => subjects),
    snippets: all(({ snippets }) => snippets),
  };
}
