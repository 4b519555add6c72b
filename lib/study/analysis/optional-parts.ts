import type { EntryPoint } from "@/lib/model/call";
import { groupBy, unique } from "@/lib/model/collections";
import type { SystemNode } from "@/lib/model/graph";
import { TEST_HOST, wordsIn } from "@/lib/model/name-hints";
import type { SystemModel } from "@/lib/model/system-model";
import type { MainWork } from "./main-work";
import { queryCountsIn } from "./store-needs";

/** One entry point is enough in a system of up to 40. */
const ENOUGH_OF_THE_WORK = 1 / 40;

function isKnownOnlyFromTrials({ id, kind, aliases }: SystemNode): boolean {
  const hosts = [id, ...aliases].filter((name) => name.includes("."));
  return kind === "external" && hosts.length > 0 && hosts.every((host) => TEST_HOST.test(host));
}

/**
 * The back ends that a system can use and may well be run without, such as one of many sign-in providers or data
 * sources. The selected deployment neither runs nor addresses them, and no main work always needs them. A QA or
 * sandbox host counts too.
 */
export function optionalPartsOf(model: SystemModel, work: MainWork): Set<string> {
  const selected = new Set(model.deployments.flatMap(({ id, selected: isSelected }) => (isSelected ? id : [])));
  const needed = new Set([
    ...model.workloads.flatMap(({ node, deployment }) => (selected.has(deployment) ? node : [])),
    ...model.edges.flatMap(({ to, deployments, traffic }) =>
      traffic || deployments.some((id) => selected.has(id)) ? to : [],
    ),
    ...model.calls.flatMap(({ to, effect }) => (effect === "consume" || effect === "publish" ? [to] : [])),
    ...targetsOfMainWork(model, work),
    ...mostUsedStores(model),
  ]);
  const isOptional = (node: SystemNode): boolean =>
    node.kind !== "service" && (!needed.has(node.id) || isKnownOnlyFromTrials(node));
  return new Set(model.nodes.filter(isOptional).map(({ id }) => id));
}

/** What the leading work always calls, and what much of the other work does. */
function targetsOfMainWork(model: SystemModel, work: MainWork): string[] {
  const calls = new Map(model.calls.map((call) => [call.id, call]));
  const targetsOf = ({ name, reaches }: EntryPoint): string[] =>
    unique(reaches.flatMap(({ call, conditional }) => (conditional ? [] : (calls.get(call)?.to ?? []))))
      // `/auth/github/callback` is there for those who choose GitHub.
      .filter((target) => !wordsIn(name).includes(target));
  const entries = work.entries.filter((entry) => !work.purpose.standingOf(entry).isChore);
  const enough = Math.ceil(entries.length * ENOUGH_OF_THE_WORK);
  const common = [...groupBy(entries.flatMap(targetsOf), (target) => target)].filter(
    ([, { length }]) => length >= enough,
  );
  return [...entries.slice(0, enough).flatMap(targetsOf), ...common.map(([target]) => target)];
}

/** Each service must keep its records somewhere. */
function mostUsedStores(model: SystemModel): string[] {
  const { nodes, edges } = model;
  const stores = new Set(nodes.flatMap(({ id, kind }) => (kind === "datastore" ? id : [])));
  const amountOf = queryCountsIn(model);
  const toStores = edges
    .filter(({ to }) => stores.has(to))
    .sort((left, right) => amountOf(right.to) - amountOf(left.to));
  return [...groupBy(toStores, ({ from }) => from).values()].map(([{ to }]) => to);
}
