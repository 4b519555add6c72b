import type { Frame, Reach } from "@/lib/model/call";
import type { Citation } from "@/lib/model/citation";
import { remembered } from "@/lib/model/collections";
import type { System } from "./system";
import { isChoiceOfReceiver, type Use } from "./uses";

/** Two are most often a wrapper and what it wraps, or the real thing and a stand-in. */
const FEWEST_RIVALS = 3;

/** Each function on a path may return early, or be handed something that the scan did not work out. */
const MOST_FUNCTIONS_ON_PLAIN_PATH = 8;

const receiverCounts = new WeakMap<System, Map<string, number>>();
const guessesByUse = new WeakMap<Use, string[]>();

/** How many receivers each choice is seen to have, from any entry point. */
function countReceivers(system: System): Map<string, number> {
  const counts = new Map<string, number>();
  for (const { reach } of system.uses)
    for (const { id, arm } of reach.branches.filter(isChoiceOfReceiver))
      counts.set(id, Math.max(counts.get(id) ?? 0, arm + 1));
  return counts;
}

/** As the drivers for several database engines do. */
function isDoneByAnother(system: System, { call, entry }: Use, choice: Reach["branches"][number]): boolean {
  return (entry ? system.usesIn(entry) : []).some(
    (other) =>
      other.call.to === call.to &&
      other.call.operation === call.operation &&
      other.reach.branches.some(({ id, arm }) => id === choice.id && arm !== choice.arm),
  );
}

/** The part of a use's path that a claim rests on: all of it, or what lies below one place. */
export interface Stretch {
  use: Use;
  from?: Citation | null;
}

function framesOf({ use: { reach }, from }: Stretch): Frame[] {
  const inFile = reach.path.filter(({ citation }) => citation.file === from?.file);
  const start = inFile.find(({ citation }) => citation.line === from?.line) ?? inFile[0];
  // A choice in the last frame is between clients, and the call is made whichever it is.
  return reach.path.slice(start ? reach.path.indexOf(start) : 0, -1);
}

export function isLongPath(frames: readonly Frame[]): boolean {
  if (frames.length <= MOST_FUNCTIONS_ON_PLAIN_PATH) return false;
  return new Set(frames.map((frame) => frame.function)).size > MOST_FUNCTIONS_ON_PLAIN_PATH;
}

export function isFarFetched(stretch: Stretch): boolean {
  return isLongPath(framesOf(stretch));
}

/**
 * Where a path takes one of many receivers, as an event bus or a registry of plug-ins does.
 * The scan follows all of them, and does not know which one this work gets.
 */
export function guessedDispatchIn(system: System, stretch: Stretch): Citation | undefined {
  const { use } = stretch;
  const guesses = remembered(guessesByUse, use, () => {
    const counts = remembered(receiverCounts, system, () => countReceivers(system));
    return use.reach.branches
      .filter((branch) => (counts.get(branch.id) ?? 0) >= FEWEST_RIVALS && !isDoneByAnother(system, use, branch))
      .map(({ id }) => id);
  });
  if (guesses.length === 0) return undefined;
  return framesOf(stretch).find(({ citation: { file, line } }) => guesses.includes(`${file}:${line}:receiver`))
    ?.citation;
}
