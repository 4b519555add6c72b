import { mergeEdges, type Edge } from "@/lib/model/graph";
import { LOAD_TOOL } from "@/lib/model/name-hints";
import { technologyNamed } from "./catalog/technologies";
import {
  type Address,
  ADDRESS_IN_TEXT,
  addressesGivenBy,
  addressesIn,
  isLocal,
  mayNameDestination,
} from "./join/addresses";
import type { Entry } from "./join/entry";
import type { JoinedTopology } from "./join/topology";

const COORDINATOR = /^(zookeeper|etcd|consul)$/;

/** A chore or an admin tool is handed the system's addresses, and the system's work never passes through it. */
function onlyTends({ id, support, technology, members }: Entry): boolean {
  const isChore = members.length > 0 && members.every(({ component }) => component.isChore);
  return (
    support &&
    (/^(admin-ui|kibana)$/.test(technology ?? "") ||
      (isChore && technology !== "load-generator" && !LOAD_TOOL.test(id)))
  );
}

/** For a node whose code was not read, the addresses that it is given are the best sign of what it calls. */
export function inferEdges(topology: JoinedTopology, isExplained: (node: string) => boolean): Edge[] {
  const unexplained = topology.registry.entries.filter((entry) => !isExplained(entry.id) && !onlyTends(entry));
  const isCoordinator = ({ to }: Edge): boolean => COORDINATOR.test(topology.registry.get(to)?.technology ?? "");
  return mergeEdges(
    unexplained.flatMap((entry) => {
      const edges = [...fromSettings(entry, topology), ...fromArguments(entry, topology)];
      // A store is often handed the whole system's settings, and uses none of the addresses in them.
      return entry.kind === "service" ? edges : edges.filter(isCoordinator);
    }),
  );
}

function fromSettings(entry: Entry, topology: JoinedTopology): Edge[] {
  return topology.settingsOf(entry.id).flatMap(({ name, value, target, deployment, citation, isShared }) => {
    if (isShared || !mayNameDestination(name)) return [];
    const evidence = { citations: [citation], settings: [name], deployments: deployment ? [deployment] : [] };
    if (target) return inferred(entry, topology.registry.get(target), null, evidence);
    return addressesGivenBy(name, value ?? "")
      .flatMap(addressesIn)
      .flatMap((address) => inferred(entry, hostOf(address, entry, topology), address, evidence));
  });
}

/** Stock programs, such as collectors and exporters, are told their peers on the command line or in a mounted file. */
function fromArguments(entry: Entry, topology: JoinedTopology): Edge[] {
  return entry.members.flatMap(({ component: { workload, mounts }, deployment, technology }) => {
    const isWait = workload.command.some((word) => /wait-?for|dockerize|\bnc -z/.test(word));
    const lines = [
      ...(isWait ? [] : [{ text: workload.command.join(" "), citation: workload.citation }]),
      ...((technology ? technology.support : entry.folder === null) ? mounts : [])
        .filter(({ name }) => /\.(ya?ml|conf|toml|alloy)$/.test(name))
        .flatMap(({ text, locate }) =>
          text.split("\n").map((line, index) => ({ text: line.replace(/(^|\s)#.*/, ""), citation: locate(index + 1) })),
        ),
    ];
    return lines.flatMap(({ text, citation }) =>
      (text.match(ADDRESS_IN_TEXT) ?? []).flatMap(addressesIn).flatMap((address) =>
        inferred(entry, hostOf(address, entry, topology), address, {
          citations: [citation],
          settings: [],
          deployments: [deployment.id],
        }),
      ),
    );
  });
}

function hostOf({ host }: Address, caller: Entry, topology: JoinedTopology): Entry | null {
  return isLocal(host) ? null : topology.resolver.atHost(host, caller);
}

function inferred(
  from: Entry,
  to: Entry | null | undefined,
  address: Address | null,
  evidence: Pick<Edge, "citations" | "settings" | "deployments">,
): Edge[] {
  if (!to || to === from) return [];
  const protocol = technologyNamed(to.technology)?.protocol ?? address?.scheme?.replace(/^https$/, "http") ?? "tcp";
  return [{ from: from.id, to: to.id, protocol, class: "inferred", ...evidence }];
}

/** Connections that the platform itself makes, such as from a gateway to its backends. */
export function routedEdges(topology: JoinedTopology): Edge[] {
  return topology.registry.entries.flatMap(({ id, members }) =>
    members.flatMap(({ component, deployment }) =>
      component.routesTo.flatMap(({ target, citation }): Edge[] => {
        const to = topology.nodeOf(deployment, target);
        if (to === null || to === id) return [];
        return [
          {
            from: id,
            to,
            protocol: "http",
            class: "verified",
            citations: [citation],
            settings: [],
            deployments: [deployment.id],
          },
        ];
      }),
    ),
  );
}
