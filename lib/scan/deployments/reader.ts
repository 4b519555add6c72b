import type { Citation } from "@/lib/model/citation";
import type { Deployment, Setting, Workload } from "@/lib/model/deployment";
import type { Identity, Load } from "@/lib/model/operations";
import type { ConfigurationFile, Files } from "../documents/files";

export interface Format {
  name: string;
  /** What is read of it, for the manual. */
  reads: string;
}

/** Reads one way of deploying. It reports what the files say; joining that to code and to other readers is not its job. */
export interface DeploymentReader {
  formats: Format[];
  read(files: Files): DeploymentDraft[] | Promise<DeploymentDraft[]>;
}

export interface DeploymentDraft extends Omit<Deployment, "selected"> {
  components: Component[];
  /** The Azure type of the Kubernetes cluster that it creates, on which the source's manifests are taken to run. */
  clusterType?: string;
  /** It says how charts are really installed, which a chart's own values only suggest. */
  installsCharts?: boolean;
  /** It lies among the examples, and counts only where the source has nothing better. */
  isExample?: boolean;
}

export interface ComponentSetting extends Setting {
  /** The name of the component of this deployment that the value refers to, when no address is spelled out. */
  target?: string;
  /** It comes from a store of settings that other programs may read too. */
  isShared?: boolean;
}

export interface Build {
  context: string;
  dockerfile: string;
  /** The stage and the build arguments, which say what a shared Dockerfile builds. */
  hints: string[];
}

/** One thing that a deployment runs. */
export interface Component {
  /** The name that its team would use: without a release's or an overlay's prefix. */
  name: string;
  aliases: string[];
  /** The names that it answers to on the network. */
  hosts: string[];
  /** Where its code is, when the deployment says so outright. */
  folder: string | null;
  build: Build | null;
  /** An id from the catalog, when the deployment says it. Otherwise the image tells. */
  technology: string | null;
  azureResourceType: string | null;
  /** Its `waitsFor` holds names of components. */
  workload: Omit<Workload, "node" | "deployment" | "settings">;
  settings: ComponentSetting[];
  /** The configuration files that the deployment puts into it. */
  mounts: ConfigurationFile[];
  /** The folders of the source that it is given as volumes. */
  mountedFolders: string[];
  /** The components that the platform itself connects it to, such as a gateway's backends. */
  routesTo: { target: string; citation: Citation }[];
  /** It runs only when asked for, as under a Compose profile. */
  isOptional?: boolean;
  /** The deployment shows it to be a script or a helper for developers. */
  isScaffolding?: boolean;
  /** It does one thing and ends, as a migration does. */
  isChore?: boolean;
  /** Whether the deployment turns off the health check that its image brings. */
  healthcheckDisabled?: boolean;
  identities: Omit<Identity, "node">[];
  loads: Omit<Load, "node">[];
}

type ComponentParts = Partial<Omit<Component, "workload">> & { workload?: Partial<Component["workload"]> };

/** A component of which nothing is claimed but what `parts` gives. */
export function component(name: string, type: string, citation: Citation, parts: ComponentParts = {}): Component {
  return {
    name,
    aliases: [],
    hosts: [],
    folder: null,
    build: null,
    technology: null,
    azureResourceType: null,
    settings: [],
    mounts: [],
    mountedFolders: [],
    routesTo: [],
    identities: [],
    loads: [],
    ...parts,
    workload: {
      name,
      type,
      namespace: null,
      labels: {},
      image: null,
      command: [],
      ports: [],
      exposed: false,
      replicas: null,
      autoscaler: null,
      disruptionBudget: null,
      probes: [],
      volumes: [],
      limits: { cpu: null, memory: null },
      restartPolicy: null,
      waitsFor: [],
      redundancy: null,
      backup: null,
      citation,
      ...parts.workload,
    },
  };
}
