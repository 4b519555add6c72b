import type { EntryPoint } from "@/lib/model/call";
import { remembered } from "@/lib/model/collections";
import type { Sighting } from "./findings";
import { isLongPath } from "./system/dispatch";
import type { System } from "./system/system";

/** In a larger system, all work but the heaviest quarter is side work. */
const FEWEST_MAIN_ENTRIES = 40;
const SHARE_OF_MAIN_WORK = 0.25;
/** With this many, a weakness matters whichever work runs into it. */
const MANY_SITES = 20;
const MANY_ENTRIES = 10;

const leastWeights = new WeakMap<System, number>();

function leastWeightOfMainWork(system: System): number {
  const weights = system.entries.map((entry) => system.weights.behind(entry)).filter((weight) => weight > 0);
  const count = Math.max(FEWEST_MAIN_ENTRIES, Math.floor(weights.length * SHARE_OF_MAIN_WORK));
  return weights.toSorted((left, right) => right - left)[count] ?? 0;
}

function isMainWork(system: System, entry: EntryPoint): boolean {
  const { isChore, isBackOffice } = system.purpose.standingOf(entry);
  const least = remembered(leastWeights, system, () => leastWeightOfMainWork(system));
  return !isChore && !isBackOffice && system.weights.behind(entry) >= least;
}

export function isWidespread({ finding }: Sighting): boolean {
  return (finding.sites?.length ?? 0) >= MANY_SITES;
}

/** Whether a team would act on it soon: it is widespread, or lies plainly in the way of work that matters. */
export function isProminent(system: System, sighting: Sighting): boolean {
  const { finding, weakness } = sighting;
  if (finding.severity === "critical") return true;
  if (weakness.isCommonplace) return false;
  const work = weakness.entries.filter((entry) => system.isWork(entry));
  if (finding.onCriticalPath || work.length === 0 || isWidespread(sighting)) return true;
  // The plainest path leads, so where that one is long, the call is made on few runs of any work.
  if (isLongPath(finding.counterexample.path)) return false;
  return work.length >= MANY_ENTRIES || work.some((entry) => isMainWork(system, entry));
}
