import type { AbsentParts } from "@/lib/model/absent-parts";
import { isHealthCheck, type EntryPoint } from "@/lib/model/call";
import { uniqueBy } from "@/lib/model/collections";
import { isStoreKind } from "@/lib/model/graph";
import { ownWordsOf, SIGNS_IN, STORE_PROTOCOL, VIEWING_WORD, wordsIn } from "@/lib/model/name-hints";
import type { SystemModel } from "@/lib/model/system-model";
import type { MainWork } from "./main-work";
import type { Premise } from "./premise";
import {
  catchingUp,
  crashMidway,
  reconnection,
  redelivery,
  release,
  secondStore,
  startWithout,
} from "./recovery-claims";
import { needsOf, queryCountsIn, type Need } from "./store-needs";

/** An alternative store has about as many calls as the one whose place it takes. */
const FAR_MORE = 4;

/**
 * What every team takes for granted of its main work: that it comes back by itself, and whole, after a store or a
 * service has failed. The most telling come first.
 */
export function recoveriesOf(
  model: SystemModel,
  work: MainWork,
  absent: AbsentParts,
  optional: ReadonlySet<string>,
): Premise[] {
  const own = model.nodes.filter(({ role }) => role === "application");
  const stores = new Set(own.flatMap(({ id, kind }) => (isStoreKind(kind) && !optional.has(id) ? id : [])));
  const services = new Set(
    own.flatMap(({ id, kind }) => (kind === "service" && !absent.includes(id) && !work.isCopy(id) ? id : [])),
  );
  const queriesOf = queryCountsIn(model);
  const amountOf = ({ store }: Need): number => queriesOf(store);
  const needs = inForceAmong(
    needsOf(model, work, stores).filter(({ node }) => services.has(node)),
    absent,
    amountOf,
  );

  const intakes = intakesAmong(needs, model);
  const mostCalledFirst = needs.toSorted((left, right) => amountOf(right) - amountOf(left));
  const [main, ...rest] = uniqueBy(mostCalledFirst, ({ store }) => store);
  const others = rest.filter(({ store }) => !intakes.some((intake) => intake.store === store));
  // There is no other work to carry on when a service loses its own chief store.
  const isChief = ({ node, store }: Need): boolean =>
    mostCalledFirst.find((need) => need.node === node)?.store === store;
  const writes = needs.filter(({ call }) => call?.effect === "write");
  const jobs = writes.filter(({ entry }) => entry?.kind === "consumer" && entry.job?.onCrash === "repeated");
  const requests = work.entries.filter(
    (entry) => (entry.kind === "route" || entry.kind === "rpc") && !isHealthCheck(entry) && services.has(entry.node),
  );
  const change =
    mainChangeAmong(requests, model, work) ??
    requests.find((entry) => entry.node === main?.node && isChange(entry, work));
  return [
    ...(main ? [reconnection(main)] : []),
    ...intakes.map(catchingUp),
    ...uniqueBy(jobs, ({ node }) => node).flatMap(redelivery),
    ...(change ? [crashMidway(change)] : []),
    ...others.map((need) => (isChief(need) ? reconnection(need) : secondStore(need))),
    ...(main ? [startWithout(main)] : []),
    ...requests.slice(0, 1).map(release),
  ];
}

/** A store that the deployment leaves out still counts where none that it has could be doing that much work in its place. */
function inForceAmong(needs: readonly Need[], absent: AbsentParts, amountOf: (need: Need) => number): Need[] {
  const deployed = needs.filter(({ node, store }) => !absent.includes(node, store));
  const most = deployed.reduce((top, need) => Math.max(top, amountOf(need)), 0);
  return needs.flatMap((need) => {
    const reason = absent.reasonFor(need.node, need.store);
    if (reason === null) return need;
    return deployed.length === 0 || amountOf(need) > most * FAR_MORE
      ? { ...need, statement: `${need.statement} ${reason}` }
      : [];
  });
}

function isChange(entry: EntryPoint, work: MainWork): boolean {
  const verbs = [ownWordsOf(entry.function)[0], wordsIn(entry.name).at(-1)];
  const asks = verbs.some((verb) => verb !== undefined && (VIEWING_WORD.test(verb) || verb === "query"));
  const signsIn = SIGNS_IN.test(wordsIn(entry.name).join(" "));
  return !asks && !signsIn && !work.purpose.standingOf(entry).isView && !work.isMarginal(entry);
}

/** The first that is seen to write to a store. One in a file, such as SQLite, is no node. */
function mainChangeAmong(
  requests: readonly EntryPoint[],
  { calls }: SystemModel,
  work: MainWork,
): EntryPoint | undefined {
  const writes = new Set(
    calls.flatMap(({ id, effect, protocol }) => (effect === "write" && STORE_PROTOCOL.test(protocol) ? id : [])),
  );
  return requests.find((entry) => isChange(entry, work) && entry.reaches.some(({ call }) => writes.has(call)));
}

/** For each queue, the need of a service that takes its jobs from there. */
function intakesAmong(needs: readonly Need[], { nodes, calls, entryPoints, workloads }: SystemModel): Need[] {
  const queues = new Set([
    ...nodes.flatMap(({ id, kind }) => (kind === "broker" ? id : [])),
    ...calls.flatMap(({ to, effect }) => (to && (effect === "consume" || effect === "publish") ? to : [])),
  ]);
  const consumers = new Set(entryPoints.flatMap(({ kind, node }) => (kind === "consumer" ? node : [])));
  // A consumer's loop is not always found as an entry point, but a broker is not deployed for nothing.
  const deployed = new Set(workloads.map(({ node }) => node));
  const reads = calls.filter(({ to, effect }) => effect === "consume" && deployed.has(to ?? ""));
  const takesJobs = ({ node, store }: Need): boolean =>
    consumers.has(node) || reads.some(({ from, to }) => from === node && to === store);
  return uniqueBy(
    needs.filter((need) => queues.has(need.store) && takesJobs(need)),
    ({ store }) => store,
  );
}
