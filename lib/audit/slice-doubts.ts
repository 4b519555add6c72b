import type { Boundary } from "./slices";
import type { System } from "./system/system";

const UNTRACED = "None of its calls was traced, so little can be said of it.";
const GUESS = "Nothing in the source shows that this is the main work. Mark the critical work to audit that instead.";

/** What the reader must know before taking the default slice for the system's main work. */
export function doubtsAbout({ purpose }: System, { trigger, uses, isCritical }: Boundary): string[] {
  const isGuess = !isCritical && (trigger ? purpose.standingOf(trigger).isUnremarkable : purpose.isLarge);
  return [...(trigger && uses.length === 0 ? [UNTRACED] : []), ...(isGuess ? [GUESS] : [])];
}
