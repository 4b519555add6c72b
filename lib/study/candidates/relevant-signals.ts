import type { Analysis, BriefSignal, Lead } from "@/lib/model/brief";
import { standardMetricNamed } from "@/lib/model/standard-metrics";
import { wordsOf } from "../analysis/work-names";
import { SIGNAL_NAME } from "./handoff-syntax";
import type { Situation } from "./prediction";
import { isFocused } from "./work-amounts";

const OF_REQUESTS = /^(?:https?|g?rpc)[_.]server[_.]|^http_requests?_/;
/** A large service has metrics of many small matters, and only those of all its requests or jobs speak for its work. */
const ALL_REQUESTS = /(?<!client |outgoing |outbound )(?:^requests?\b|\bhttp ?(?:requests?|responses?))/;
const ALL_JOBS = /\b(?:jobs|tasks?|queue|messages|consumer) (?:\w+ )?(?:failed|failures?|errors?|duration|time)\b/;

/** The signals that would move: the node's own first, then its callers'. One about another dependency would not. */
export function relevantSignals({ node, fault }: Lead, { signals, edges, nodes }: Analysis): BriefSignal[] {
  const callers = edges.filter(({ to }) => to === node).map(({ from }) => from);
  const owners = [node, null, ...callers];
  const isAboutAnother = (signal: BriefSignal): boolean =>
    !mentions(signal, fault.target) &&
    !standardMetricNamed(signal.name) &&
    edges.some(
      ({ from, to }) =>
        from === (signal.node ?? node) && to !== node && stemOf(to) !== stemOf(from) && mentions(signal, to),
    );
  // Dashboards also chart tools, hosts and other teams, so one that no service owns must be named for this work.
  const near = new Set(
    [node, fault.target, ...callers, ...(nodes.find(({ id }) => id === node)?.work ?? [])].map(stemOf),
  );
  const isAboutThis = ({ name, node: owner }: BriefSignal): boolean =>
    owner !== null || OF_REQUESTS.test(name) || near.has(stemOf(name));
  // The team's own metric says more of its work than one that counts every request alike.
  const distance = (signal: BriefSignal): number =>
    4 * owners.indexOf(signal.node) -
    Number(mentions(signal, fault.target)) +
    2 * Number(!!standardMetricNamed(signal.name));
  return signals
    .filter((signal) => SIGNAL_NAME.test(signal.name) && owners.includes(signal.node) && !isAboutAnother(signal))
    .filter((signal) => isAboutThis(signal) && !isPartOfHistogram(signal))
    .toSorted((left, right) => distance(left) - distance(right));
}

/** The signals of the work that a fault would hurt in these services, and of no other work of theirs. */
export function signalsOfWork(services: readonly string[], { lead, impact, analysis }: Situation): BriefSignal[] {
  const stemsIn = (names: readonly string[]): string[] => names.flatMap(wordsOf).map(stemOf);
  const hitFlows = impact.hits.map(({ flow }) => flow);
  const hurt = new Set(stemsIn(hitFlows.flatMap(({ names }) => names)));
  return services.flatMap((node) => {
    const spared = impact.untouched.filter((flow) => flow.node === node).flatMap(({ names }) => names);
    const others = new Set(stemsIn(spared).filter((stem) => !hurt.has(stem) && stem !== stemOf(node)));
    const kinds = hitFlows.flatMap((flow) => (flow.node === node ? flow.kind : []));
    const isOfJobs = kinds.length > 0 && !kinds.includes("request");
    return relevantSignals({ ...lead, node }, analysis).filter(({ name, node: owner }) => {
      const stems = stemsIn([name]);
      if (OF_REQUESTS.test(name) || standardMetricNamed(name)) return !isOfJobs && (owner === null || owner === node);
      // One that no service owns has only its name to show whose work it counts.
      if (owner === null) return stems.includes(stemOf(node));
      if (owner !== node || stems.some((stem) => others.has(stem))) return false;
      return isFocused(node, analysis) || (isOfJobs ? ALL_JOBS : ALL_REQUESTS).test(wordsOf(name).join(" "));
    });
  });
}

/** In a large service, a metric of errors or of time shows the fault only if it is of its target or of the work that is hurt. */
export function bearsOnFault(signal: BriefSignal, situation: Situation): boolean {
  const { node, fault } = situation.lead;
  const isOfTarget = fault.target !== node && mentions(signal, fault.target);
  return isFocused(node, situation.analysis) || isOfTarget || signalsOfWork([node], situation).includes(signal);
}

function mentions({ name }: BriefSignal, node: string): boolean {
  return name.toLowerCase().includes(stemOf(node));
}

/** A histogram's count and sum only ever rise, so neither can be held under a second. */
function isPartOfHistogram({ name, measure }: BriefSignal): boolean {
  return measure === "latency" && /[_.](?:count|sum)$/.test(name);
}

/** `payments-api` is `payment` in a metric's name. */
function stemOf(node: string): string {
  return (
    node
      .toLowerCase()
      .split(/[^a-z0-9]/)[0]
      ?.replace(/(?<=...)(?:service|s)$/, "") || node
  );
}
