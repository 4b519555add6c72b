import type { Files } from "../../documents/files";
import type { Project } from "../../projects";
import { Packages } from "../packages";
import { Product } from "../packages/product";
import { commandProbe } from "../probes";
import type { DeploymentDraft } from "../reader";
import { markChores } from "./chores";
import { Origins } from "./origins";
import { Ownership } from "./ownership";
import type { Entry } from "./entry";
import { Registry } from "./registry";
import { withPurposes } from "./purpose";
import { ON_A_CLUSTER, rank, select } from "./selection";
import { addServices, type Scaffolding } from "./services";
import { foldStoreSets } from "./store-sets";
import { JoinedTopology } from "./topology";

export interface JoinOptions {
  /** The id, path or platform of the deployment to make claims from. */
  deployment?: string;
  /** What to call a service at the source's root that has no name of its own. */
  name?: string;
}

/** Makes one node of every component, however many deployments and manifests describe it. */
export function join(
  drafts: readonly DeploymentDraft[],
  projects: readonly Project[],
  files: Files,
  options: JoinOptions,
): { topology: JoinedTopology; scaffolding: Scaffolding[] } {
  const packages = new Packages(projects, files);
  const sourceName = options.name ?? "app";
  const product = new Product(sourceName, packages, files);
  placeOnCluster(drafts);
  for (const draft of drafts) {
    markChores(draft.components);
    draft.components = foldStoreSets(draft.components);
  }
  const origins = new Origins(
    drafts.flatMap(({ components }) => components),
    files,
    packages,
    product,
  );
  const described = drafts
    .filter(({ components }) => components.length > 0)
    .map((draft) => ({
      draft,
      members: draft.components.map((component) => ({
        component,
        deployment: draft,
        ...origins.of(component),
      })),
    }));
  const candidates = withPurposes(described, packages, product);
  // Nodes are named in the default order, so that picking another deployment renames nothing.
  const registry = new Registry();
  for (const { members } of rank(candidates, undefined)) registry.join(members);
  const scaffolding = addServices(registry, packages, files, sourceName);
  registry.entries.forEach(inheritHealthcheck);

  const ranked = rank(candidates, options.deployment);
  const selected = select(ranked, registry, options.deployment !== undefined);
  const deployments = ranked
    .map(({ draft }) => ({
      id: draft.id,
      platform: draft.platform,
      files: draft.files,
      selected: selected.has(draft),
      environment: draft.environment,
      ...(draft.development && { development: draft.development }),
    }))
    .sort((left, right) => Number(right.selected) - Number(left.selected));
  const ownership = new Ownership(
    registry.entries,
    scaffolding.map(({ path }) => path),
    packages,
    files,
  );
  return { topology: new JoinedTopology(deployments, registry, ownership, files), scaffolding };
}

/** Docker runs an image's HEALTHCHECK unless told otherwise. Kubernetes ignores it. */
function inheritHealthcheck({ members, dockerfile }: Entry): void {
  for (const { component, deployment, dockerfile: own } of members) {
    const healthcheck = (own ?? dockerfile)?.healthcheck;
    if (
      !healthcheck ||
      component.healthcheckDisabled ||
      deployment.platform !== "compose" ||
      component.workload.probes.length > 0
    )
      continue;
    component.workload.probes.push(commandProbe("healthcheck", healthcheck.text ?? "", healthcheck.citation));
  }
}

function placeOnCluster(drafts: readonly DeploymentDraft[]): void {
  const clusterType = drafts.find((draft) => draft.clusterType)?.clusterType ?? null;
  const pods = drafts.filter(({ platform }) => ON_A_CLUSTER.has(platform)).flatMap(({ components }) => components);
  for (const component of pods) component.azureResourceType ??= clusterType;
}
