import type { Unknown } from "@/lib/model/audit-pack";
import { GAP_REMEDIES, describeGap, hidesCode, type Gap } from "@/lib/model/gap";
import type { Focus } from "./focus";

function gapsIn({ system, nodes }: Focus): Gap[] {
  return system.model.gaps.filter(({ node }) => node === null || nodes.has(node));
}

/** The services of which "every call…" cannot be said. */
export function servicesWithHiddenCalls(focus: Focus): Set<string | null> {
  return new Set(gapsIn(focus).flatMap((gap) => (hidesCode(gap) ? gap.node : [])));
}

export function gapUnknowns(focus: Focus): Unknown[] {
  return gapsIn(focus).map((gap) => ({
    statement: describeGap(gap),
    nextStep: GAP_REMEDIES[gap.kind],
    citations: gap.citations,
  }));
}
