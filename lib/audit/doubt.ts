import { hidesCode } from "@/lib/model/gap";
import type { Weakness, Wording } from "./rule";
import { guessedDispatchIn, isFarFetched } from "./system/dispatch";
import type { System } from "./system/system";
import { at } from "./system/wording";

// Evidence comes in strengths. What the cited lines do, and what a library does by default, are facts.
// That a path is taken, and that something is nowhere in a service, hold only as far as the scan can see.

/** A larger system has shared wrappers, aspects and containers, which supply what no line on a path shows. */
const MOST_ENTRIES_OF_SMALL_SYSTEM = 100;

function isSeenWhole(system: System, node: string): boolean {
  const hasGap = system.model.gaps.some((gap) => gap.node === node && hidesCode(gap));
  return !hasGap && system.entries.length <= MOST_ENTRIES_OF_SMALL_SYSTEM;
}

function doubtAboutPath(system: System, { restsOn = [] }: Weakness): string | undefined {
  const [dispatch] = restsOn.flatMap((stretch) => guessedDispatchIn(system, stretch) ?? []);
  if (dispatch) return `The path takes one of several receivers at ${at(dispatch)}, and this work may get another.`;
  return restsOn.some(isFarFetched) ? "The path is long, so check that this work takes all of it." : undefined;
}

/** Whether it claims that something is nowhere in a service that the scan did not see whole. */
export function restsOnAbsence(system: System, { node }: Weakness, { absence }: Wording): boolean {
  return absence !== undefined && !isSeenWhole(system, node);
}

/** Why a finding about code that does run may still not hold. */
export function doubtAbout(system: System, weakness: Weakness, wording: Wording): string | undefined {
  if (!restsOnAbsence(system, weakness, wording)) return wording.doubt ?? doubtAboutPath(system, weakness);
  return wording.doubt ?? `The scan cannot see all that ${weakness.node} does, so check that ${wording.absence}.`;
}
