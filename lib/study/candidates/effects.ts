import { KUBERNETES_CLUSTER, likelyAzureType, SCALE_SET, VIRTUAL_MACHINE } from "@/lib/model/azure";
import type { ActionRequirements, BriefNode } from "@/lib/model/brief";
import type { Fault, FaultKind, PlatformFailure } from "@/lib/model/fault";

interface Effect {
  describe(target: string, caller: string): string;
  /** The effects that would serve, the best first. */
  keywords: string[];
  continuous: boolean;
}

const ALL_CALLERS = "its callers";

/** What each fault needs done, in words. Which actions can do it is for Azure to say. */
const EFFECTS: Record<FaultKind, Effect> = {
  latency: {
    describe: (target, caller) =>
      caller === ALL_CALLERS ? `delay all that ${target} sends` : `delay the replies of ${target} to ${caller}`,
    keywords: ["latency", "delay", "network chaos"],
    continuous: true,
  },
  outage: {
    describe: (target, caller) => `make ${target} unreachable for ${caller}, then bring it back`,
    keywords: [
      "disconnect",
      "unreachable",
      "outage",
      "block",
      "deny",
      "disable",
      "shutdown",
      "stop",
      "network loss",
      "network chaos",
      "pod chaos",
      "failover",
      "reboot",
    ],
    continuous: true,
  },
  errors: {
    describe: (target, caller) => `make ${target} answer ${caller} with errors`,
    keywords: ["error", "abort", "deny", "disable", "http chaos"],
    continuous: true,
  },
  "lost-reply": {
    describe: (target, caller) => `drop the replies of ${target} to ${caller} after it has done the work`,
    keywords: ["packet loss", "http chaos", "network chaos"],
    continuous: true,
  },
  crash: {
    describe: (target) => `kill one instance of ${target} and let it be replaced`,
    keywords: ["kill", "crash", "reboot", "restart", "failover", "shutdown", "pod chaos"],
    continuous: false,
  },
  termination: {
    describe: (target) => `stop one instance of ${target} as a rollout would`,
    keywords: ["restart", "redeploy", "shutdown", "stop", "pod chaos"],
    continuous: false,
  },
  "cold-start": {
    describe: (target, caller) => `keep ${target} unreachable while ${caller} restarts`,
    keywords: ["disconnect", "block", "deny", "disable", "shutdown", "stop", "network loss", "network chaos"],
    continuous: true,
  },
  overload: {
    describe: (target) => `give ${target} more work than it can finish`,
    keywords: ["pressure", "stress"],
    continuous: true,
  },
};

const PLATFORM_EFFECTS: Record<PlatformFailure, Effect> = {
  "zone-down": {
    describe: (target) => `take down one availability zone of the machines that run ${target}`,
    keywords: ["zone down"],
    continuous: true,
  },
  failover: { describe: (target) => `fail ${target} over to its standby`, keywords: ["failover"], continuous: false },
  "queue-disabled": {
    describe: (target) => `disable the queues of ${target}, then enable them again`,
    keywords: ["disable"],
    continuous: true,
  },
  "access-denied": { describe: (target) => `deny all access to ${target}`, keywords: ["deny"], continuous: true },
};

/** `isTypeProposed` when the source does not say which Azure resource runs the target. */
export function requirementsFor(
  fault: Fault,
  nodes: readonly BriefNode[],
): { requirements: ActionRequirements; isTypeProposed: boolean } {
  const { describe, keywords, continuous } = fault.by ? PLATFORM_EFFECTS[fault.by] : EFFECTS[fault.kind];
  const target = nodes.find(({ id }) => id === fault.target);
  // Nobody can break a third party, so that fault is made on the caller's side.
  const isOutOfReach = target?.kind === "external" && likelyAzureType(target) === null;
  const host = isOutOfReach ? nodes.find(({ id }) => id === fault.caller) : target;
  const isOnNodePool = Boolean(host?.kubernetes) && fault.by === "zone-down";
  const onKubernetes = isOnNodePool ? SCALE_SET : KUBERNETES_CLUSTER;
  const resourceType = host?.kubernetes ? onKubernetes : ((host && likelyAzureType(host)) ?? VIRTUAL_MACHINE);
  const effect = describe(fault.target, fault.caller ?? ALL_CALLERS);
  const isTypeProposed = host?.kubernetes ? !isOnNodePool : !host?.azureResourceType;
  return { requirements: { resourceType, effect, keywords, continuous }, isTypeProposed };
}
