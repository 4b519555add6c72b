import type { Citation } from "@/lib/model/citation";
import type { Deployment, Workload } from "@/lib/model/deployment";
import type { NodeKind, SystemNode } from "@/lib/model/graph";

/** A setting's value in one deployment. It is not redacted yet, so it must not leave the scanner as it is. */
export interface SettingValue {
  name: string;
  /** Null when it is set, but from outside the source. */
  value: string | null;
  /** The node that the value refers to, when the deployment says so without spelling out an address. */
  target: string | null;
  /** Null for a file that the service carries with it, such as its `.env` or Dockerfile. */
  deployment: string | null;
  /** It comes from a store that other services read too, so having it is no sign of using it. */
  isShared?: boolean;
  citation: Citation;
}

export interface NodeHint {
  kind: NodeKind;
  technology: string | null;
  /** Where the technology is a choice among a service's drivers, the engines that would do as well. */
  otherEngines?: string[];
  /** A name for the node if it has to be added, such as a host name. */
  name?: string;
  /** The host that code reaches a product at. */
  host?: string;
  citation: Citation;
}

/** What the deployments say, in the form that linking code needs it. */
export interface Topology {
  readonly deployments: readonly Deployment[];
  readonly workloads: readonly Workload[];
  nodes(): SystemNode[];
  /** The service whose code holds this file. Null for a library that several services share. */
  serviceAt(file: string): string | null;
  /** Every service that runs this file: those that depend on its library, or that are built from its folder. */
  servicesAt(file: string): readonly string[];
  /** Every setting that any deployment gives the service, the selected deployment's first. */
  settingsOf(service: string): readonly SettingValue[];
  /** The known node that a URL, host, connection string or service name means to this caller. */
  nodeAt(address: string, caller: string): string | null;
}

/** One service's view. It changes nothing, so no service sees what another found. */
export interface ServiceTopology extends Topology {
  /** A known node where that is beyond doubt. Otherwise a stand-in, which the merge of all services replaces. */
  claimNode(hint: NodeHint): string;
}

/** How a service's own settings let others reach it. */
export interface Introduction {
  aliases: string[];
  /** Those that it listens on, by which `localhost` can mean it. */
  ports: number[];
}
