import type { Analysis, Flow } from "@/lib/model/brief";
import { amountOf, isFocused } from "./work-amounts";

const KEEPS_RECORDS = /sql|postgres|maria|oracle|mongo/;
const LITTLE_OF_THE_WORK = 0.2;

function workOf(service: string, { flows }: Analysis): Flow[] {
  return flows.filter(({ node, kind }) => node === service && kind !== "startup");
}

function needing(store: string, flows: readonly Flow[]): Flow[] {
  return flows.filter(({ uses }) => uses.some(({ to }) => to === store));
}

/** A database that most of a service's work needs is likely to hold its sessions too, which no handler shows. */
export function isNeededThroughout(store: string, service: string, analysis: Analysis): boolean {
  const databases = new Map(analysis.nodes.flatMap((node) => (node.kind === "datastore" ? [[node.id, node]] : [])));
  if (!databases.has(store)) return false;
  const work = workOf(service, analysis);
  const amount = amountOf(needing(store, work));
  if (isFocused(service, analysis)) return amount * 2 > amountOf(work);
  // In a large service many calls go untraced, so it is enough to be a database of records, or to be seen about as much as any.
  const rivals = analysis.edges.filter(
    ({ from, to, absentBecause }) => from === service && databases.has(to) && absentBecause === null,
  );
  return (
    KEEPS_RECORDS.test(databases.get(store)?.technology ?? "") ||
    rivals.every(({ to }) => amountOf(needing(to, work)) <= amount * 2)
  );
}

/** Whether only a little minor work was traced to a store, so that naming that work would understate its loss. */
export function isOnlyGlimpsed(store: string, service: string, analysis: Analysis): boolean {
  const work = workOf(service, analysis);
  const traced = needing(store, work);
  const mostOf = (flows: readonly Flow[]): number => Math.max(0, ...flows.map(({ importance }) => importance));
  return amountOf(traced) < amountOf(work) * LITTLE_OF_THE_WORK && mostOf(traced) * 2 < mostOf(work);
}
