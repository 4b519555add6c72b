import { z } from "zod";
import { AbsentParts } from "./absent-parts";
import { isHealthCheck, type Call, type EntryPoint } from "./call";
import { groupBy, unique } from "./collections";
import { publisherOf } from "./deployment";
import { describeGap, GAP_REMEDIES, type GapKind } from "./gap";
import { isStoreKind, type SystemNode } from "./graph";
import { counted, someOf } from "./prose";
import type { SystemModel } from "./system-model";

/** Something that was not understood and that could change the findings, with what would put it right. */
const shortfallSchema = z.object({ reason: z.string(), nextStep: z.string() });
export type Shortfall = z.infer<typeof shortfallSchema>;

/** How much of a system was understood. It never says how healthy the system is. */
export const understandingSchema = z.object({
  summary: z.string(),
  /** The one that hides most comes first. */
  shortfalls: z.array(shortfallSchema),
});
export type Understanding = z.infer<typeof understandingSchema>;

const FEWEST_TO_JUDGE = 5;
const FEWEST_THAT_NEED_A_STORE = 20;
const LEAST_SHARE_OF_ROUTES = 0.2;
const MOST_SHARE_WITHOUT_TARGET = 0.25;
/** These blur a detail in many places, where the other gaps hide a whole dependency or a whole file. */
const BLURRING: readonly GapKind[] = ["spent-budget", "parse-error", "unreadable-file"];

/** A service, with what was read of it. */
interface Reading extends SystemNode {
  entries: EntryPoint[];
  calls: Call[];
  /** Those that a route, a consumer or a job leads to. */
  traced: Call[];
}

/** Of the given nodes, or of the whole system. */
export function understandingOf(model: SystemModel, nodes?: ReadonlySet<string>): Understanding {
  const services = readingsOf(model, nodes);
  // In a whole system, a front end that nothing deploys or calls hides the least.
  const known = new Set([...model.workloads.map(({ node }) => node), ...model.edges.map(({ to }) => to)]);
  const aside = nodes ? [] : services.filter((service) => !isRead(service) && !known.has(service.id));
  const running = services.filter((service) => !aside.includes(service));
  const shortfalls = [
    ...ofReadings(running, model),
    ...ofDeployment(running.length > 0 ? running : services, model, nodes),
    ...ofTargets(running),
    ...ofGaps(model, nodes),
    ...ofCode(aside),
  ];
  return { summary: summaryOf(services, nodes ? " in this slice" : ""), shortfalls };
}

/** The services whose code or main work was not read. */
export function shortfallsInCode(model: SystemModel, nodes: ReadonlySet<string>): Shortfall[] {
  return ofReadings(readingsOf(model, nodes), model);
}

function ofReadings(services: readonly Reading[], { nodes }: SystemModel): Shortfall[] {
  const stores = new Set(nodes.filter(({ kind }) => isStoreKind(kind)).map(({ id }) => id));
  // One program that is deployed in several roles loses its trail alike in each, which is said once.
  const alike = groupBy(services, (service) => JSON.stringify([service.folder, ofTrail(service, "", stores)]));
  const trails = [...alike.values()].flatMap((group) => {
    const names = someOf(group.map(({ id }) => id));
    return ofTrail(group[0], group.length > 1 ? `each of ${names}` : names, stores);
  });
  return [...ofCode(services), ...trails];
}

/** The team's services, without stock programs, which have no code to read, and those that nothing deployed calls. */
function readingsOf(model: SystemModel, within?: ReadonlySet<string>): Reading[] {
  const absent = new AbsentParts(model);
  const entries = groupBy(model.entryPoints, ({ node }) => node);
  const calls = groupBy(
    model.calls.filter(({ dormant }) => !dormant),
    ({ from }) => from,
  );
  const edges = groupBy(model.edges, ({ to }) => to);
  const reached = new Set(model.entryPoints.flatMap(({ reaches }) => reaches.map(({ call }) => call)));
  const foreign = thirdPartyServices(model);
  const isWanted = ({ id, technology, folder }: SystemNode): boolean =>
    ((technology === null && !foreign.has(id)) || folder !== null) &&
    !edges.get(id)?.every(({ from }) => absent.includes(from, id));
  return model.nodes
    .filter(({ id, kind, role }) => kind === "service" && role === "application" && (within?.has(id) ?? true))
    .map((node) => {
      const own = calls.get(node.id) ?? [];
      return {
        ...node,
        entries: entries.get(node.id) ?? [],
        calls: own,
        traced: own.filter(({ id }) => reached.has(id)),
      };
    })
    .filter((service) => isRead(service) || isWanted(service));
}

/** Where the team's own images name their publisher, an image from another is a stock program. */
function thirdPartyServices({ nodes, workloads }: SystemModel): Set<string> {
  const built = new Set(nodes.filter(({ folder }) => folder !== null).map(({ id }) => id));
  const images = workloads.flatMap(({ node, image }) => {
    const publisher = publisherOf(image);
    return publisher ? { node, publisher } : [];
  });
  const own = new Set(images.filter(({ node }) => built.has(node)).map(({ publisher }) => publisher));
  return new Set(images.filter(({ publisher }) => own.size > 0 && !own.has(publisher)).map(({ node }) => node));
}

function isRead({ entries, calls }: Reading): boolean {
  return entries.length + calls.length > 0;
}

function whichOf(read: number, services: number): string {
  if (read < services) return `${read} of ${services} services`;
  return ["the one service", "both services"][services - 1] ?? `all ${services} services`;
}

function summaryOf(services: readonly Reading[], scope: string): string {
  const read = services.filter(isRead).length;
  if (read === 0) return "No routes or calls were read in any service.";
  const calls = services.flatMap((service) => service.calls);
  const share = (part: number): string => (part === calls.length ? "all" : `${part}`);
  const [placed, traced] = [calls.filter(({ to }) => to !== null), services.flatMap((service) => service.traced)];
  return [
    `Code was read in ${whichOf(read, services.length)}${scope}.`,
    calls.length === 0
      ? "No call to another component was found."
      : `Of ${counted(calls.length, "call")} found, the target is known for ${share(placed.length)}, and an entry point leads to ${share(traced.length)}.`,
  ].join(" ");
}

function ofCode(services: readonly Reading[]): Shortfall[] {
  const unread = groupBy(
    services.filter((service) => !isRead(service)),
    ({ folder }) => folder === null,
  );
  return [...unread].map(([isElsewhere, group]) => {
    const names = someOf(group.map(({ id }) => id));
    return {
      reason: `No routes or calls were read in ${names}.`,
      nextStep: isElsewhere
        ? `Add the repository that holds the code of ${names} as another source.`
        : `Ask the team what ${names} calls, and add those edges to the analysis.`,
    };
  });
}

/** Routes that touch nothing are common. Beside calls that no work leads to, they mean that the trail was lost. */
function ofTrail({ entries, calls, traced }: Reading, name: string, stores: ReadonlySet<string>): Shortfall[] {
  const routes = entries.filter((entry) => (entry.kind === "route" || entry.kind === "rpc") && !isHealthCheck(entry));
  const leading = routes.filter(({ reaches }) => reaches.length > 0).length;
  const nextStep = `Ask the team for the main work of ${name}, and review that path by hand.`;
  if (routes.length >= FEWEST_TO_JUDGE && leading < routes.length * LEAST_SHARE_OF_ROUTES) {
    const worked = new Set(
      entries.flatMap(({ kind, reaches }) => (kind === "startup" ? [] : reaches.map(({ call }) => call))),
    );
    const stored = calls.filter(({ to }) => stores.has(to ?? ""));
    const lost = stored.filter((call) => !worked.has(call.id)).length;
    const reason = `${leading === 0 ? "None" : `Only ${leading}`} of the ${routes.length} routes in ${name} could be traced to a call, and no route, consumer or job was found to lead to ${lost} of its ${counted(stored.length, "call")} to stores, so its main work may be missing from the slices.`;
    if (lost > stored.length / 2) return [{ reason, nextStep }];
    const writing = routes.filter(({ name }) => /^(?:POST|PUT|PATCH) /.test(name)).length;
    const storeless = `${name} has ${writing} routes that change something, and no call to a store was found in it, so its main work may be missing.`;
    if (stored.length === 0 && writing >= FEWEST_THAT_NEED_A_STORE) return [{ reason: storeless, nextStep }];
  }
  const lost = calls.length - traced.length;
  const reached = new Set(traced.map(({ to }) => to));
  const unreached = unique(calls.flatMap(({ to }) => (to && stores.has(to) && !reached.has(to) ? to : [])));
  const among = unreached.length > 0 ? `, among them all to ${someOf(unreached)}` : "";
  const reason = `No entry point was found to lead to ${lost} of the ${calls.length} calls in ${name}${among}, so its main work may be missing from the slices.`;
  return lost >= 2 * FEWEST_TO_JUDGE && lost > traced.length ? [{ reason, nextStep }] : [];
}

function ofDeployment(services: readonly Reading[], model: SystemModel, within?: ReadonlySet<string>): Shortfall[] {
  const nextStep = "Add the repository that holds the production deployment as another source.";
  const selected = new Set(model.deployments.filter((deployment) => deployment.selected).map(({ id }) => id));
  const [first] = model.deployments;
  if (selected.size === 0 && first?.development) {
    const reason = `No production deployment was found, so storage, instances and probes were not checked. ${first.id} is for development: ${first.development.reason}.`;
    return [{ reason, nextStep: `${nextStep} If production does run this one, select it as the deployment.` }];
  }
  if (!model.workloads.some(({ node, deployment }) => selected.has(deployment) && (within?.has(node) ?? true))) {
    // A deployment that runs only other nodes was still found, and findings may cite it.
    const scope = selected.size > 0 && services.length > 0 ? ` for ${someOf(services.map(({ id }) => id))}` : "";
    const reason = `No deployment was found${scope}, so storage, instances and probes were not checked.`;
    return [{ reason, nextStep }];
  }
  const deployed = new Set(model.workloads.map(({ node }) => node));
  const names = services.filter(({ id, folder }) => folder !== null && !deployed.has(id)).map(({ id }) => id);
  const reason = `No deployment was found for ${someOf(names)}, so instances and probes were not checked there.`;
  return names.length > 0 ? [{ reason, nextStep }] : [];
}

function ofTargets(services: readonly Reading[]): Shortfall[] {
  const calls = services.flatMap((service) => service.calls);
  const unplaced = calls.filter(({ to }) => to === null);
  if (unplaced.length < FEWEST_TO_JUDGE || unplaced.length <= calls.length * MOST_SHARE_WITHOUT_TARGET) return [];
  const reason = `The target is unknown for ${unplaced.length} of ${calls.length} calls, in ${someOf(unique(unplaced.map(({ from }) => from)))}.`;
  return [{ reason, nextStep: "Add the settings that production gives these services as another source." }];
}

/** One for each kind of gap, told by its widest case. What a folder's name left out is no part of the product. */
function ofGaps({ gaps, skipped, nodes }: SystemModel, within?: ReadonlySet<string>): Shortfall[] {
  const isInside = (node: string): boolean =>
    within?.has(node) ?? nodes.some(({ id, role }) => id === node && role === "application");
  // A scan that was saved without a ledger has only its skipped files to show.
  if (gaps.length === 0) {
    const elsewhere = nodes.flatMap(({ id, folder }) =>
      skipped.length > 0 && folder && !isInside(id) ? `${folder}/` : [],
    );
    const { length } = skipped.filter(({ file }) => !elsewhere.some((folder) => file.startsWith(folder)));
    const reason = `${counted(length, "file")} that may bear on it could not be read.`;
    return length > 0 ? [{ reason, nextStep: "Scan the source again, to learn why." }] : [];
  }
  const bearing = gaps.filter(({ node, kind }) => kind !== "left-out" && (node === null || isInside(node)));
  const widestFirst = bearing.toSorted((left, right) => right.count - left.count);
  const byKind = [...groupBy(widestFirst, ({ kind }) => kind)].toSorted(
    ([left], [right]) => Number(BLURRING.includes(left)) - Number(BLURRING.includes(right)),
  );
  return byKind.map(([kind, [widest, ...others]]) => {
    const file = widest.count === 1 && widest.citations[0] ? ` (${widest.citations[0].file})` : "";
    const more = others.length > 0 ? ` The scan lists ${others.length} more like it.` : "";
    return { reason: `${describeGap(widest).replace(/\.$/, "")}${file}.${more}`, nextStep: GAP_REMEDIES[kind] };
  });
}
