import type { Citation } from "@/lib/model/citation";
import { check, type Weakness, type Wording } from "../rule";
import { inferred, pathAt, verified } from "../system/evidence";
import type { System } from "../system/system";
import { isHealthCheck, isRequest } from "../system/uses";
import { at } from "../system/wording";

/** A server that only the platform or other services call has clients that are quick, or gone. */
function facesClients(system: System, node: string): boolean {
  const doesWork = system.usesFrom(node).some(({ entry }) => isRequest(entry) && !isHealthCheck(entry));
  return doesWork && (system.callersOf(node).length === 0 || system.workloadsOf(node).some(({ exposed }) => exposed));
}

function decide(system: System): Weakness<Citation>[] {
  return system
    .traits("unlimited-server")
    .filter(({ node }) => facesClients(system, node))
    .map(({ node, citations: [place] }) => ({
      node,
      dependency: null,
      subject: "slow-clients",
      cause: "slow clients",
      entries: [],
      severity: "low",
      confidence: "medium",
      experiment: null,
      sites: [place],
      facts: place,
    }));
}

function word({ node, facts: place }: Weakness<Citation>): Wording {
  return {
    title: `${node} waits without limit for a client's request`,
    mechanism: `${node} starts its server at ${at(place)} with no limit on reading a request, so each client that stalls or vanishes part of the way through keeps a connection open.`,
    property: `When a client stops sending, ${node} closes its connection within a set time.`,
    evidence: [
      ...verified(place, "The server has no read timeout."),
      ...inferred(place, "A proxy in front of it may set a limit of its own."),
    ],
    counterexample: {
      startingState: `${node} is serving.`,
      failure: "Clients connect, and never finish their requests.",
      path: pathAt(`start-up of ${node}`, place),
      outcome: `${node}'s open connections grow until it can accept no more.`,
    },
    consequence: `Slow or broken clients use up what ${node} needs for the others.`,
    hardening: `At ${at(place)}, serve with an \`http.Server\` that sets \`ReadHeaderTimeout\` and \`IdleTimeout\`.`,
    proof: "A connection that sends half a request is closed within the limit.",
    remedy: {
      pattern: { name: "Deadline", conditions: ["Uploads and streams that are meant to be long are left out of it."] },
      tradeoff: "A client on a very slow link is cut off.",
      residualRisk: "A client that keeps sending, however slowly, can still hold a request's body open.",
    },
  };
}

/** The check of `no-timeout` that is about a server's own clients. */
export const slowClients = check("slow-clients", decide, word);
