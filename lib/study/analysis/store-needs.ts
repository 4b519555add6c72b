import { entryName, isHealthCheck, type Call, type EntryPoint } from "@/lib/model/call";
import { formatCitation } from "@/lib/model/citation";
import { groupBy, uniqueBy } from "@/lib/model/collections";
import type { Edge } from "@/lib/model/graph";
import type { SystemModel } from "@/lib/model/system-model";
import type { MainWork } from "./main-work";
import { describePath, type Premise } from "./premise";
import { plainNameOf } from "./work-names";

/** A service's need of a store, as its main work shows it or, where no path was traced, as its edge does. */
export interface Need extends Pick<Premise, "node" | "work" | "codePath"> {
  store: string;
  place: string;
  /** The work and its call, as a sentence. */
  statement: string;
  entry?: EntryPoint;
  call?: Call;
}

/** One for each piece of main work and store that it waits for, the nearest to what the system is for first. */
export function needsOf(model: SystemModel, work: MainWork, stores: ReadonlySet<string>): Need[] {
  const calls = new Map(model.calls.map((call) => [call.id, call]));
  const placeOf = ({ from }: Edge): number => {
    const place = work.entries.findIndex(({ node }) => node === from);
    return place < 0 ? work.entries.length : place;
  };
  const traced = work.entries
    .filter((entry) => !work.isMarginal(entry) && !isHealthCheck(entry))
    .flatMap((entry) => needsIn(entry, calls));
  const untraced = model.edges.toSorted((left, right) => placeOf(left) - placeOf(right)).flatMap(needAlong);
  const marginal = new Set(model.nodes.flatMap(({ id }) => (work.isMarginalService(id) ? id : [])));
  return [...traced, ...untraced].filter(({ node, store }) => stores.has(store) && !marginal.has(node));
}

/** How many calls read or write each store. Those that only pass messages through it keep no records there. */
export function queryCountsIn({ calls }: SystemModel): (store: string) => number {
  const queries = calls.filter(({ effect }) => effect === "read" || effect === "write");
  const byStore = groupBy(queries, ({ to }) => to);
  return (store) => byStore.get(store)?.length ?? 0;
}

function needsIn(entry: EntryPoint, calls: ReadonlyMap<string, Call>): Need[] {
  const waits = entry.reaches.flatMap((reach) => {
    const call = calls.get(reach.call);
    const isNeeded = reach.awaited && !["fallback", "logged", "ignored"].includes(reach.onError.outcome);
    return call?.to && call.effect !== "connect" && isNeeded ? { call, reach, store: call.to } : [];
  });
  const writes = waits.filter(({ call }) => call.effect === "write" || call.effect === "publish");
  const tellingFirst = [...writes.filter(({ reach }) => !reach.conditional), ...writes, ...waits];
  return uniqueBy(tellingFirst, ({ store }) => store).map(({ call, reach, store }) => ({
    node: entry.node,
    store,
    place: formatCitation(call),
    statement: `${entryName(entry)} waits for its ${call.operation} call to ${store} (${formatCitation(call)}).`,
    work: plainNameOf(entry),
    codePath: describePath(entry, reach.path),
    entry,
    call,
  }));
}

function needAlong({ from: node, to: store, citations: [citation] }: Edge): Need[] {
  if (!citation) return [];
  const place = formatCitation(citation);
  const statement = `${node} connects to ${store} (${place}).`;
  return [{ node, store, place, statement, work: null, codePath: `${node}'s connection to ${store} (${place})` }];
}
