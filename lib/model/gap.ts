import { z } from "zod";
import { citationSchema } from "./citation";

export const gapKindSchema = z.enum([
  "unread-language",
  "unplaced-code",
  "absent-submodule",
  "unmodelled-library",
  "untraced-library",
  "failed-evaluation",
  "parse-error",
  "unreadable-settings",
  "unreadable-file",
  "spent-budget",
  "left-out",
]);
export type GapKind = z.infer<typeof gapKindSchema>;

/** What the scan met and did not understand. One gap stands for every place in a service that has the same cause. */
export const gapSchema = z.object({
  /** Null when it lies outside every service's code. */
  node: z.string().nullable(),
  kind: gapKindSchema,
  reason: z.string(),
  /** How many places have it. */
  count: z.int().min(1).default(1),
  /** The first of those places. */
  citations: z.array(citationSchema),
});
export type Gap = z.infer<typeof gapSchema>;

const HIDING_CODE: readonly GapKind[] = ["unread-language", "failed-evaluation", "parse-error", "spent-budget"];

/** Whether code behind it may do things that the scan never saw. */
export function hidesCode({ kind }: Pick<Gap, "kind">): boolean {
  return HIDING_CODE.includes(kind);
}

/** Its cause and extent, for a reader who knows whose it is. */
export function causeOfGap({ reason, count }: Pick<Gap, "reason" | "count">): string {
  return count > 1 ? `${reason.replace(/\.$/, "")} (${count} places).` : reason;
}

export function describeGap(gap: Pick<Gap, "node" | "reason" | "count">): string {
  return gap.node === null ? causeOfGap(gap) : `${gap.node}: ${causeOfGap(gap)}`;
}

/** What a person can do about each kind of gap. */
export const GAP_REMEDIES: Record<GapKind, string> = {
  "unread-language": "Review how that code handles failure by hand.",
  "unplaced-code": "Add the deployment or the Dockerfile that runs it, or scan its folder by itself.",
  "absent-submodule": "Fetch the submodule and scan again, or give its repository as another source.",
  "unmodelled-library": "Review by hand the timeouts and retries of the calls through the library that has no model.",
  "untraced-library": "Find where the untraced library is used, and review those calls by hand.",
  "failed-evaluation": "Review the cited code by hand.",
  "parse-error": "Check whether the cited lines call another component.",
  "unreadable-settings": "Repair the file and scan again.",
  "unreadable-file": "Check whether the file matters to production.",
  "spent-budget": "Review by hand the calls at the places that the scan lists as not understood.",
  "left-out": "Check that production runs none of it.",
};
