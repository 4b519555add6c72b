import type { AuditPack, PackCheck } from "@/lib/model/audit-pack";
import { counted } from "@/lib/model/prose";
import { understandingOf } from "@/lib/model/understanding";
import { STATE_OWNER_CHECK } from "./checks";
import type { Focus } from "./focus";

function summarise({ problems: [first, ...rest] }: PackCheck): string[] {
  if (first === undefined) return [];
  return [rest.length > 0 ? `${first} The same check failed ${counted(rest.length, "more time")}.` : first];
}

/** A verdict says how much was understood, never how healthy it is. */
export function verdictOf(
  { system, nodes, uses, workloads, entries, traits }: Focus,
  checks: readonly PackCheck[],
  isOneSlice: boolean,
): Pick<AuditPack, "verdict" | "verdictReasons" | "understanding"> {
  const understanding = understandingOf(system.model, isOneSlice ? nodes : undefined);
  if (uses.length + workloads.length + traits.length === 0 && !entries.some((entry) => system.isWork(entry))) {
    const reason = "No route, call or deployment could be read, so nothing was audited.";
    return { verdict: "evidence-blocked", verdictReasons: [reason], understanding };
  }
  const verdictReasons = [
    ...understanding.shortfalls.map(({ reason }) => reason),
    // Work that owns no state is common, and no sign that anything was missed.
    ...checks.filter(({ name }) => name !== STATE_OWNER_CHECK).flatMap(summarise),
  ];
  return { verdict: verdictReasons.length > 0 ? "partially audited" : "audited", verdictReasons, understanding };
}
