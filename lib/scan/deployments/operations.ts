import type { Citation } from "@/lib/model/citation";
import { uniqueBy } from "@/lib/model/collections";
import type { Identity, Load, Signal } from "@/lib/model/operations";
import { isSecretName } from "@/lib/platform/redact";
import type { JoinedTopology } from "./join/topology";
import type { Component } from "./reader";

export interface Operations {
  identities: Identity[];
  loads: Load[];
  signals: Signal[];
}

/** What the selected deployments reveal of credentials, traffic and health routes. */
export function operationsOf(topology: JoinedTopology): Operations {
  const selected = new Set(topology.deployments.filter((deployment) => deployment.selected).map(({ id }) => id));
  const running = topology.registry.entries.flatMap(({ id, members }) =>
    members.filter(({ deployment }) => selected.has(deployment.id)).map(({ component }) => ({ node: id, component })),
  );
  const identities = running.flatMap(({ node, component }) =>
    [...component.identities, ...plainCredentials(component)].map((identity) => ({ node, ...identity })),
  );
  return {
    identities: uniqueBy(identities, ({ node, kind, name }) => `${node} ${kind} ${name}`),
    loads: running.flatMap(({ node, component }) => component.loads.map((load) => ({ node, ...load }))),
    signals: uniqueBy(
      running.flatMap(({ node, component }) => healthRoutes(node, component)),
      ({ node, name }) => `${node} ${name}`,
    ),
  };
}

function plainCredentials({ settings }: Component): Component["identities"] {
  return settings
    .filter(({ name, value, fromSecret, target }) => {
      if (fromSecret || target || !value || /\$[{(]|^(true|false|yes|no|\d{1,4})$|^\/|^@Microsoft/i.test(value))
        return false;
      return (
        /:\/\/[^\s/:@]*:[^\s/@]+@|\b(password|pwd)=[^;]/i.test(value) ||
        (isSecretName(name) && !/:\/\/|;|:\d+/.test(value))
      );
    })
    .map(({ name, citation }) => ({ kind: "plain-credential", name, citation }));
}

function healthRoutes(node: string, { workload }: Component): Signal[] {
  return workload.probes.flatMap(({ kind, path, citation }): Signal[] => {
    if (path === null) return [];
    const description = kind === "healthcheck" ? "Polled by the health check" : `Polled by the ${kind} probe`;
    return [healthRoute(node, path, description, citation)];
  });
}

export function healthRoute(node: string, path: string, description: string, citation: Citation): Signal {
  const blank = { instrument: null, unit: null, threshold: null };
  return {
    name: path,
    kind: "health-route",
    node,
    measure: "health",
    description,
    class: "verified",
    citations: [citation],
    ...blank,
  };
}
