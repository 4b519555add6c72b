import { PROPOSED_DELAY_SECONDS, type Flow } from "@/lib/model/brief";
import { groupBy, unique } from "@/lib/model/collections";
import type { Fault } from "@/lib/model/fault";
import { countedInWords, durationInWords, listOf } from "@/lib/model/prose";
import { fateOf, type Fate, type Hit, type Impact } from "./impact";
import { amountOf } from "./work-amounts";

// A card is read on a phone, so each sentence names only what comes first.
const MOST_NAMES = 3;
const MOST_SERVICES = 2;
const MOST_CLAUSES = 3;
/** The share of the most important work's standing below which other work is not named. */
const LEAST_TOLD = 0.08;
/** A few entry points that seem to escape what all others suffer have more likely been misread. */
const FEW = 0.2;

const DELAY = durationInWords(PROPOSED_DELAY_SECONDS);

/** Worst first. Each completes a plural subject. */
const FATES: Record<Fate, (target: string, hits: readonly Hit[]) => string> = {
  fails: (target, hits) =>
    hits.every(({ onFailure }) => onFailure === "fails") ? "fail" : `fail whenever they need ${target}`,
  stalls: () => `stall for ${DELAY} or more`,
  pauses: () => "stop, and their work waits",
  "falls-behind": () => "fall behind",
  "times-out": (_, hits) => `fail after ${longestWait(hits)} a try`,
  waits: () => "are held up",
  unknown: (target) => `are likely to fail, though the code does not show how they take the loss of ${target}`,
  "copes-late": (target, hits) => `give up on ${target} after ${longestWait(hits)} a try, and go on without it`,
  copes: (target) => `go on without ${target}`,
};

function longestWait(hits: readonly Hit[]): string {
  const milliseconds = Math.max(...hits.map(({ wait }) => (typeof wait === "number" ? wait : 0)));
  return milliseconds < 1000 ? countedInWords(milliseconds, "millisecond") : durationInWords(milliseconds / 1000);
}

/** The hits worth telling: at the front if the fault gets there, and in the background. */
export function noticedOf(hits: readonly Hit[]): Hit[] {
  const reachesFront = hits.some(({ flow }) => flow.isFront);
  const noticed = hits.filter(({ flow }) => flow.isFront || flow.kind === "background" || !reachesFront);
  const isTold = toldAmong(noticed.map(({ flow }) => flow));
  return noticed.filter(({ flow }) => isTold(flow));
}

/** Chores go unsaid beside the work that the system is for. */
function toldAmong(flows: readonly Flow[]): (flow: Flow) => boolean {
  const most = flows.reduce((top, { importance }) => Math.max(top, importance), 0);
  return ({ importance, isCritical }) => isCritical || importance >= most * LEAST_TOLD;
}

/** One clause for each fate, such as `requests to shop (“checkout”) fail`. */
export function clausesOf(hits: readonly Hit[], fault: Fault): string[] {
  const groups = groupBy(noticedOf(hits), (hit) => fateOf(hit, fault));
  // What could not be read predicts nothing, so it is told only when there is nothing else.
  if (groups.size > 1) groups.delete("unknown");
  if (groups.has("stalls")) groups.delete("waits");
  const amountWhich = (fate: Fate): number => amountOf((groups.get(fate) ?? []).map(({ flow }) => flow));
  if (amountWhich("copes") < FEW * (amountWhich("fails") + amountWhich("stalls"))) groups.delete("copes");
  return (Object.keys(FATES) as Fate[])
    .flatMap((fate) => {
      const group = groups.get(fate);
      return group ? [`${workInWords(group.map(({ flow }) => flow))} ${FATES[fate](fault.target, group)}`] : [];
    })
    .slice(0, MOST_CLAUSES);
}

/** `requests to shop (“view cart”, “checkout” and 3 more) and jobs in mailer (“receipts”)`. */
export function workInWords(flows: readonly Flow[], besides: readonly Flow[] = []): string {
  const groups = [...groupBy(flows, sortOf).values()];
  const requests = groups.filter(([{ kind }]) => kind === "request");
  const told = [
    ...requests.slice(0, MOST_SERVICES),
    ...groups.filter((group) => !requests.includes(group)).slice(0, 1),
  ];
  const phrases = told.map((group) => {
    const [first] = group;
    const other = besides.some((flow) => sortOf(flow) === sortOf(first)) ? "other " : "";
    const examples = examplesOf(group, told.length > 1 ? MOST_NAMES - 1 : MOST_NAMES);
    return `${other}${first.kind === "request" ? "requests to" : "jobs in"} ${first.node}${examples}`;
  });
  const rest = unique(groups.map(([{ node }]) => node)).filter((node) => !told.some(([flow]) => flow.node === node));
  return listOf([...phrases, ...(rest.length > 0 ? [`work in ${servicesInWords(rest)}`] : [])]);
}

function sortOf({ kind, node }: Flow): string {
  return `${kind} ${node}`;
}

export function servicesInWords(nodes: readonly string[]): string {
  return listOf(nodes.length > MOST_NAMES ? [...nodes.slice(0, 2), `${nodes.length - 2} other services`] : nodes);
}

function examplesOf(flows: readonly Flow[], most: number): string {
  // Each flow's first name is its most important.
  const all = unique([...flows.flatMap(({ names }) => names.slice(0, 1)), ...flows.flatMap(({ names }) => names)]);
  const shown = all.slice(0, most).map((name) => `“${name}”`);
  const hasMore = all.length > most || flows.some(({ count, names }) => count > Math.max(names.length, 1));
  return shown.length === 0 ? "" : ` (${listOf([...shown, ...(hasMore ? ["more"] : [])])})`;
}

/** The untouched work that is nearest to the fault, since that is where a surprise would come. */
export function untouchedInWords({ hits, untouched }: Impact): string | null {
  const hitFlows = hits.map(({ flow }) => flow);
  const hitNames = new Set(hitFlows.flatMap(({ node, names }) => names.map((name) => `${node} ${name}`)));
  // A service with the same work as one that is hit is the same program in another role, and is not known to be spared.
  const isTwin = ({ node, names }: Flow): boolean =>
    hitFlows.some((hit) => hit.node !== node && hit.names.some((name) => names.includes(name)));
  const twins = new Set(untouched.filter(isTwin).map(({ node }) => node));
  const named = untouched
    .filter(({ node }) => !twins.has(node) || hitFlows.some((hit) => hit.node === node))
    .filter(({ isFront, kind }) => isFront || kind === "background")
    .filter(toldAmong([...untouched, ...hitFlows]))
    .map((flow) => ({ ...flow, names: flow.names.filter((name) => !hitNames.has(`${flow.node} ${name}`)) }))
    .filter(({ names }) => names.length > 0);
  const touched = new Set(hitFlows.flatMap(({ node, uses }) => [node, ...uses.map(({ to }) => to)]));
  const near = named.filter(({ node, uses }) => touched.has(node) || uses.some(({ to }) => touched.has(to)));
  const beside = near.filter(({ node }) => hitFlows.some((flow) => flow.node === node));
  const told = [beside, near].find(({ length }) => length > 0) ?? named;
  const sorts = unique(told.map(sortOf)).slice(0, MOST_SERVICES);
  const shown = told.filter((flow) => sorts.includes(sortOf(flow)));
  return shown.length > 0 ? workInWords(shown, hitFlows) : null;
}

/** The affected work in a few words, for a heading. */
export function subjectOf({ hits, untraced, atStartOnly }: Impact, { target }: Fault): string {
  const noticed = noticedOf(hits);
  const hurt = noticed.filter(({ onFailure }) => onFailure !== "copes");
  const flows = (hurt.length > 0 ? hurt : noticed).map(({ flow }) => flow);
  const [first] = flows;
  if (!first) return untraced[0] ?? (atStartOnly.length > 0 ? "the running system" : `the people who use ${target}`);
  const [name] = first.names;
  if (name && first.count === 1)
    return flows.every(({ names }) => names.join() === name) ? `“${name}”` : `“${name}” and other work`;
  if (first.kind === "background") return `the jobs in ${first.node}`;
  return first.node === target ? "people's requests" : `requests to ${first.node}`;
}
