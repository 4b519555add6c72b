import type { Citation } from "@/lib/model/citation";
import { storeNamedBy } from "../../deployments/catalog/client-packages";
import { technologyNamed } from "../../deployments/catalog/technologies";
import type { Analysis } from "../../evaluate/analysis";
import type { Framework } from "../../evaluate/framework";
import { knownTargets } from "../../evaluate/targets";

/** A dependency that a build file names. */
export interface Package {
  name: string;
  citation: Citation;
  /** The store that it speaks to, where its name does not say. */
  technology?: string;
}

/**
 * Some libraries read their own settings and connect by themselves. When a package is named after a kind of store, and
 * the service is given the address of one, it is inferred to use it.
 */
export function inferStores(unread: readonly Package[], analysis: Analysis): void {
  const { settings, topology, service, deployedNodes, outbound } = analysis;
  const called = new Set([
    ...outbound.map((step) => step.outbound?.handle.library?.target?.technology),
    ...analysis.emitted("call").map(({ target }) => target?.technology),
  ]);
  for (const { name: library, citation, technology } of unread) {
    const store = technology ? technologyNamed(technology) : storeNamedBy(library);
    if (!store || called.has(store.id)) continue;
    const given = settings.all().find(({ name, target }) => {
      if (!target && !/host|conn|ur[il]|server|addr|broker/i.test(name)) return false;
      const node = target ?? topology.nodeAt(settings.text(name) ?? "", service);
      return deployedNodes.get(node ?? "")?.technology === store.id;
    });
    if (!given) continue;
    called.add(store.id);
    analysis.emit("call", {
      address: { kind: "setting", name: given.name, citation: given.citation },
      target: { kind: store.kind, technology: store.id },
      protocol: store.protocol,
      library,
      operation: "connect",
      effect: "connect",
      citation,
      inferred: true,
    });
  }
}

const GIVES_BASE_URL = /^(?:set|with|update)?Base(?:Url|Uri|Path)$/i;

/** A client whose code is generated or in a package is inferred to call the service whose address it is given. */
export const unreadClients: Framework = (analysis) => {
  const seen = new Set<string>();
  return {
    called({ library, name, path, resultOf }, { arguments: [first], citation, expression }) {
      const isClient = GIVES_BASE_URL.test(name) || (expression.constructs && name.endsWith("Client"));
      if (library || resultOf || !isClient || !first) return;
      if (!analysis.settings.describe(first.value)?.startsWith("http")) return;
      const node = knownTargets(first.value, undefined, analysis)[0]?.node;
      if (!node || node === analysis.service || seen.has(node)) return;
      seen.add(node);
      const client = path.split(".").find((part) => /^[A-Z]/.test(part)) ?? name;
      const call = { protocol: "http", library: client, operation: "request" };
      analysis.emit("call", { ...call, address: first.value, citation, inferred: true });
    },
  };
};

const CLIENT_TYPE = /^(?:[a-z]\w*\.)*(I?[A-Z]\w+Client)\./;
/** Telemetry is sent in the background, and the others are records of who calls the service. */
const NO_REMOTE_CLIENT = /Telemetry|Stats|Metric|Sentry|Registered|Authorized/;
const BUILDS_OR_DESCRIBES =
  /^(?:(?:get|set|is|with|new|to|add)[A-Z]\w*|builder|build|create|close|shutdown|start|stop|equals)$/;

/** Where types are declared, a library's class that is named a client says that calls are missing. */
export const unknownClients: Framework = ({ gaps, language }) => ({
  called({ library, policy, resultOf, name, path }, { citation, expression }) {
    if (library || policy || resultOf || expression.constructs || !path.includes("Client.")) return;
    const type = CLIENT_TYPE.exec(path)?.[1];
    const isRequest = language.id === "csharp" ? name.endsWith("Async") : !BUILDS_OR_DESCRIBES.test(name);
    if (type && isRequest && !NO_REMOTE_CLIENT.test(type))
      gaps.record(
        "unmodelled-library",
        `The scanner has no model of ${type}, so the calls through it are missing.`,
        citation,
      );
  },
});
