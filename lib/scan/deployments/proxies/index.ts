import type { Call, EntryPoint } from "@/lib/model/call";
import { unique, uniqueBy } from "@/lib/model/collections";
import type { Edge } from "@/lib/model/graph";
import { callWith, routeTo } from "../configured-calls";
import type { SettingValue } from "../topology";
import { interpolate } from "../variables";
import type { Files } from "../../documents/files";
import { addressesIn, isLocal } from "../join/addresses";
import type { JoinedTopology } from "../join/topology";
import { caddyReader } from "./caddy";
import { envoyReader } from "./envoy";
import { haproxyReader } from "./haproxy";
import { httpdReader } from "./httpd";
import { nginxReader } from "./nginx";
import { configurationsByOwner } from "./owners";
import type { ProxyReader, ProxyRoute } from "./proxy";

export const PROXIES: readonly ProxyReader[] = [nginxReader, envoyReader, httpdReader, haproxyReader, caddyReader];

interface ProxyFacts {
  calls: Call[];
  edges: Edge[];
  entryPoints: EntryPoint[];
}

/** Each route of a proxy is an entry point that makes one call. */
export function readProxies(files: Files, topology: JoinedTopology): ProxyFacts {
  const facts: ProxyFacts = { calls: [], edges: [], entryPoints: [] };
  for (const reader of PROXIES) {
    for (const [{ id: from }, configurations] of configurationsByOwner(reader, files, topology)) {
      const routes = files.attempt(configurations[0]?.locate(1).file ?? "", () => reader.read(configurations)) ?? [];
      for (const route of routes) {
        const edges = route.upstreams.flatMap(
          (upstream) => files.attempt(upstream.citation.file, () => edgeTo(upstream, route, from, topology)) ?? [],
        );
        // A proxy in front of a process in its own container calls no other node.
        if (edges.length === 0 && route.upstreams.every(({ address }) => isOwnProcess(address))) continue;
        const [first = null, ...others] = unique(edges.map(({ to }) => to));
        const callTo = (to: string | null): Call => callOf(route, from, to, reader.technology);
        const calls: [Call, ...Call[]] = [callTo(first), ...others.map(callTo)];
        const id = `${from}:${route.citation.file}:${route.citation.line}`;
        facts.edges.push(...edges);
        facts.calls.push(...calls);
        facts.entryPoints.push(routeTo(calls, { id, name: route.match, citation: route.matchCitation }));
      }
    }
  }
  return {
    ...facts,
    calls: uniqueBy(facts.calls, ({ id }) => id),
    entryPoints: uniqueBy(facts.entryPoints, ({ id }) => id),
  };
}

function isOwnProcess(address: string): boolean {
  return address.includes("unix:") || isLocal(addressesIn(address)[0]?.host ?? "");
}

function edgeTo(
  upstream: ProxyRoute["upstreams"][number],
  route: ProxyRoute,
  from: string,
  topology: JoinedTopology,
): Edge[] {
  const used: SettingValue[] = [];
  const address = interpolate(upstream.address, (name) => {
    const setting = topology.settingsOf(from).find((other) => other.name === name && (other.value ?? other.target));
    if (setting) used.push(setting);
    return setting?.target ?? setting?.value;
  });
  const host = addressesIn(address)[0]?.host ?? "";
  const isPublicHost = /\.(com|net|org|io|dev|co|ai|app|cloud)$/.test(host) && !/(^|\.)example\./.test(host);
  const to =
    topology.nodeAt(address, from) ??
    (isPublicHost
      ? topology.ensureNode({ kind: "external", technology: null, name: host, citation: upstream.citation })
      : null);
  if (to === null || to === from) return [];
  const citations = [route.citation, upstream.citation, ...used.slice(0, 1).map(({ citation }) => citation)];
  const deployments = used.flatMap(({ deployment }) => deployment ?? []);
  return [
    {
      from,
      to,
      protocol: route.protocol,
      class: "verified",
      citations,
      settings: used.slice(0, 1).map(({ name }) => name),
      deployments,
    },
  ];
}

function callOf(route: ProxyRoute, from: string, to: string | null, library: string): Call {
  const { citation, match, protocol, deadline, retry, breaker } = route;
  const protections = {
    timeout: deadline !== null,
    retry: retry !== null,
    deadline,
    retries: retry ? [retry] : [],
    breaker,
  };
  const terms = { citation, protocol, library, operation: `proxy ${match}`, function: match, ...protections };
  return callWith(terms, `${from}:${citation.file}:${citation.line}:${to ?? "unresolved"}`, from, to);
}
