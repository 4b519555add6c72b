import { uniqueBy } from "@/lib/model/collections";
import type { Edge } from "@/lib/model/graph";
import { technologyNamed } from "../deployments/catalog/technologies";
import type { Machine } from "../evaluate/machine";
import { select, selectAll } from "../evaluate/select";
import { knownTargets, type Target } from "../evaluate/targets";
import type { Handle } from "../evaluate/values";

const ADDRESS_OPTIONS =
  "host Host hostname url URL uri Addr Address endpoint Endpoint baseUrl baseURL servers brokers connectionString upstream transporter"
    .split(" ")
    .map((key) => `(*).${key}`);

/**
 * A client that is built with a deployed address, but whose calls are not seen: its library is not known, or it is
 * handed to code that is not read, such as a session library or generated queries. The edge is only inferred.
 */
export function edgesOfUnseenCalls(machine: Machine, known: readonly Edge[]): Edge[] {
  const called = new Set(machine.outbound.map(({ outbound }) => outbound?.handle.library));
  const idle = machine.handles.allBuilt().filter(({ library }) => library?.target && !called.has(library));
  // Where any name may be a library's, a client that is only registered cannot be told from one that is used.
  const unknown = machine.language.implicitThis ? [] : machine.handles.unknownClients;
  const edges = [...idle, ...unknown].flatMap((handle): Edge[] => {
    const { library, call, ruledOutBy } = handle;
    if (!call || ruledOutBy) return [];
    return targetsOf(handle, machine).map(({ node, rendering, deployments }) => ({
      from: machine.service,
      to: node,
      protocol: library?.protocol ?? protocolOf(node, machine),
      class: "inferred",
      citations: [call.citation],
      settings: rendering?.names ?? [],
      deployments,
    }));
  });
  return uniqueBy(edges, ({ to }) => to).filter(
    ({ to }) => to !== machine.service && !known.some((edge) => edge.to === to),
  );
}

function targetsOf(handle: Handle, machine: Machine): Target[] {
  const { library } = handle;
  if (library) {
    const address = select(handle, library.address ?? []);
    return address ? knownTargets(address.value, library.target, machine) : [];
  }
  const options = [...selectAll(handle, ADDRESS_OPTIONS, [handle])];
  // A bare word among the arguments may be a name that only looks like a host's.
  const whole = (handle.call?.arguments ?? []).filter(({ value }) =>
    machine.settings.render(value).some(({ text }) => /:\/\/|:\d+$/.test(text)),
  );
  return [...options, ...whole].flatMap(({ value }) => knownTargets(value, undefined, machine));
}

function protocolOf(node: string, { deployedNodes }: Machine): string {
  return technologyNamed(deployedNodes.get(node)?.technology ?? null)?.protocol ?? "tcp";
}
