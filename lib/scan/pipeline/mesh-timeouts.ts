import type { Call } from "@/lib/model/call";
import type { Facts } from "@/lib/model/areas/evidence";

const MESH_PROTOCOLS = new Set(["http", "grpc"]);

/** A call with no limit in its code is still bounded when the selected deployment's mesh bounds its target. */
export function withMeshTimeouts(facts: Facts): Facts {
  const selected = new Set(facts.deployments.filter((deployment) => deployment.selected).map(({ id }) => id));
  const meshed = facts.workloads.filter(({ deployment, meshTimeout }) => selected.has(deployment) && meshTimeout);
  if (meshed.length === 0) return facts;

  const bounded = new Set<string>();
  const calls = facts.calls.map((call): Call => {
    const limit = meshed.find(({ node }) => node === call.to)?.meshTimeout;
    if (!limit || !MESH_PROTOCOLS.has(call.protocol)) return call;
    const byDefault = call.deadline?.origin === "library-default" ? call.deadline.milliseconds : null;
    if (call.timeout === true && (byDefault ?? 0) <= (limit.milliseconds ?? 0)) return call;
    bounded.add(call.id);
    return { ...call, timeout: true, deadline: { ...limit, origin: "configuration", note: null } };
  });
  const entryPoints = facts.entryPoints.map((entryPoint) => ({
    ...entryPoint,
    reaches: entryPoint.reaches.map((reach) => (bounded.has(reach.call) ? { ...reach, timeout: true } : reach)),
  }));
  return { ...facts, calls, entryPoints };
}
