import type { AuditPack, HardeningStep } from "@/lib/model/audit-pack";
import type { Finding } from "@/lib/model/finding";

function isSupported({ standing, evidence }: Finding): boolean {
  return standing === "reproduced" || (standing !== "held" && !evidence.some((item) => item.class === "unknown"));
}

/** The worst risk that the evidence bears out, and the first move towards fixing it. */
export function headline(
  findings: readonly Finding[],
  steps: readonly HardeningStep[],
): Pick<AuditPack, "highestRisk" | "bestMove"> {
  const worst = findings.find(isSupported);
  if (!worst) return { highestRisk: null, bestMove: null };
  const own = steps.find(({ finding }) => finding === worst.id);
  // A step that only shares a service with the worst risk is no move against it.
  const bearsOnIt = (id: string): boolean =>
    findings.some((other) => other.id === id && [null, worst.dependency].includes(other.dependency));
  const first =
    steps.find(
      ({ finding }) => own?.prerequisites.includes(finding) && (worst.dependency === null || bearsOnIt(finding)),
    ) ?? own;
  return {
    highestRisk: { finding: worst.id, text: worst.mechanism },
    bestMove: first ? { finding: first.finding, text: first.move } : null,
  };
}
