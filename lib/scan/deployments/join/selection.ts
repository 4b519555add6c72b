import { compareText } from "@/lib/model/collections";
import type { Deployment } from "@/lib/model/deployment";
import { Refusal } from "@/lib/model/errors";
import { isStoreKind } from "@/lib/model/graph";
import { folderOf } from "../../documents/paths";
import { DEFAULT_FILE } from "../compose/stacks";
import { isSupportName } from "../catalog/names";
import type { DeploymentDraft } from "../reader";
import type { Member } from "./entry";
import type { Registry } from "./registry";

export interface Candidate {
  draft: DeploymentDraft;
  members: Member[];
}

/** How likely each platform is to be what production runs. The small differences only break ties. */
const PLATFORM_WEIGHTS: Record<Deployment["platform"], number> = {
  kubernetes: 3.3,
  kustomize: 3.2,
  helm: 3.1,
  bicep: 3.05,
  terraform: 3.04,
  arm: 3,
  aspire: 0.5,
  compose: 0,
  azd: -5,
};
const ENVIRONMENT_WEIGHTS = { production: 3, "pre-production": 0.5, "non-production": -2.5 };
const FULLNESS_WEIGHT = 10;
const RELEASE_WEIGHT = 3.5;
const TIE_BREAK = 0.001;

export const ON_A_CLUSTER = new Set(["kubernetes", "kustomize", "helm"]);
const INFRASTRUCTURE = new Set(["terraform", "bicep", "arm"]);

export function isApplication({ component, technology }: Member): boolean {
  return !technology?.support && !component.isScaffolding && !component.isChore && !isSupportName(component.name);
}

/** The team's own services count in full, and the products that they depend on for less. */
function sizeOf({ members }: Candidate): number {
  const weights = new Map(
    members
      .filter(isApplication)
      .map(({ component, folder, technology }) => [component.name, folder !== null || !technology ? 1 : 0.3]),
  );
  return [...weights.values()].reduce((total, weight) => total + weight, 0);
}

/** Whether it stands alone beside the file that `docker compose up` takes, and differs only in its choice of stores. */
function isVariantOf(variant: Candidate, usual: Candidate): boolean {
  const [main = ""] = usual.draft.files;
  const ownServices = ({ members }: Candidate): number => members.filter(({ folder }) => folder !== null).length;
  return (
    DEFAULT_FILE.test(usual.draft.id.replace("compose:", "")) &&
    !usual.draft.development &&
    variant.draft.platform === "compose" &&
    !variant.draft.environment &&
    !variant.draft.files.includes(main) &&
    folderOf(variant.draft.files[0] ?? "") === folderOf(main) &&
    ownServices(variant) <= ownServices(usual) &&
    usual.members.some(({ technology }) => isStoreKind(technology?.kind))
  );
}

/** Products that offer several engines mostly recommend this one. */
function runsPostgresql({ members }: Candidate): boolean {
  return members.some(({ technology }) => technology?.id === "postgresql");
}

/** Those for development last, and else the fullest and most production-like first, unless the user has asked for one. */
export function rank(candidates: readonly Candidate[], requested: string | undefined): Candidate[] {
  const largest = Math.max(1, ...candidates.map(sizeOf));
  const scored = candidates.map((candidate) => {
    const { platform, environment, id, installsCharts } = candidate.draft;
    const fullness = (FULLNESS_WEIGHT * sizeOf(candidate)) / largest + (/\b(full|complete)\b/.test(id) ? 0.5 : 0);
    return {
      candidate,
      id,
      score:
        fullness +
        (installsCharts && environment?.kind !== "non-production" ? RELEASE_WEIGHT : 0) +
        PLATFORM_WEIGHTS[platform] +
        (environment ? ENVIRONMENT_WEIGHTS[environment.kind] : 0),
    };
  });
  for (const variant of scored) {
    const usual = scored.find(({ candidate }) => isVariantOf(variant.candidate, candidate));
    if (usual) variant.score = Math.min(variant.score, usual.score - TIE_BREAK);
  }
  const ranked = scored
    .toSorted(
      (left, right) =>
        Number(Boolean(left.candidate.draft.development)) - Number(Boolean(right.candidate.draft.development)) ||
        right.score - left.score ||
        left.candidate.draft.files.length - right.candidate.draft.files.length ||
        Number(runsPostgresql(right.candidate)) - Number(runsPostgresql(left.candidate)) ||
        left.id.length - right.id.length ||
        compareText(left.id, right.id),
    )
    .map(({ candidate }) => candidate);
  if (requested === undefined) return ranked;

  const chosen =
    ranked.find(({ draft }) => draft.id === requested) ??
    ranked.find(({ draft }) => draft.id.endsWith(`:${requested}`) || draft.platform === requested);
  if (chosen) return [chosen, ...ranked.filter((other) => other !== chosen)];
  const choices = ranked.map(({ draft }) => draft.id);
  throw new Refusal(
    "bad-input",
    `The source has no deployment called "${requested}". ${choices.length > 0 ? "It has these:" : "It has none at all."}`,
    choices,
  );
}

/** The first, and each other that can run together with it and describes only nodes that are not described yet. */
export function select(ranked: readonly Candidate[], registry: Registry, isRequested: boolean): Set<DeploymentDraft> {
  const selected = new Set<DeploymentDraft>();
  const lead = ranked[0]?.draft;
  if (!lead || (lead.development && !isRequested)) return selected;
  const described = new Set<string>();
  for (const { draft, members } of ranked) {
    const nodes = registry.entries
      .filter((entry) => entry.members.some(({ deployment }) => deployment === draft))
      .map(({ id }) => id);
    const hasInfrastructure = [...selected].some(
      ({ platform }) => INFRASTRUCTURE.has(platform) && platform !== draft.platform,
    );
    const isRival = nodes.some((id) => described.has(id)) || (hasInfrastructure && INFRASTRUCTURE.has(draft.platform));
    if (draft !== lead && (isRival || !members.some(isApplication) || !canRunTogether(lead, draft))) continue;
    selected.add(draft);
    for (const id of nodes) described.add(id);
  }
  return selected;
}

function canRunTogether(lead: DeploymentDraft, other: DeploymentDraft): boolean {
  if (other.development && !lead.development) return false;
  if (other.environment && other.environment.kind !== (lead.environment?.kind ?? "production")) return false;
  const isDeployed = ({ platform }: DeploymentDraft): boolean =>
    ON_A_CLUSTER.has(platform) || INFRASTRUCTURE.has(platform);
  return (isDeployed(lead) && isDeployed(other)) || lead.platform === other.platform;
}
