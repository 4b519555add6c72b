import type { Citation } from "@/lib/model/citation";
import type { Analysis } from "../../evaluate/analysis";
import type { Framework } from "../../evaluate/framework";
import { inferStores } from "../common/unread-libraries";
import type { ConfiguredCall } from "../../evaluate/machine";

interface PlatformClient extends Pick<ConfiguredCall, "library" | "operation" | "target"> {
  /** The calls that turn it on. */
  startedBy: RegExp;
  /** The settings that give its servers' addresses. */
  address: RegExp;
}

const LOOKS_UP = "register and look up services";

const PLATFORM_CLIENTS: readonly PlatformClient[] = [
  {
    library: "Eureka client",
    operation: LOOKS_UP,
    startedBy: /^Add(?:DiscoveryClient|EurekaDiscoveryClient|ServiceDiscovery|Eureka)$/,
    address: /^eureka:client:serviceUrl$/i,
    target: { kind: "service", technology: "eureka" },
  },
  {
    library: "Consul client",
    operation: LOOKS_UP,
    startedBy: /^Add(?:DiscoveryClient|ConsulDiscoveryClient|Consul)$/,
    address: /^(?:consul:(?:host|url|address)|GlobalConfiguration:ServiceDiscoveryProvider:Host)$/i,
    target: { kind: "service", technology: "consul" },
  },
  {
    library: "Steeltoe config client",
    operation: "read settings",
    startedBy: /^AddConfigServer$/,
    address: /^spring:cloud:config:uri$/i,
    target: { kind: "service", technology: "config-server" },
  },
  {
    library: "HealthChecks UI",
    operation: "check health",
    startedBy: /^AddHealthChecksUI$/,
    address: /^HealthChecks-?UI:HealthChecks:\d+:Uri$/i,
  },
];

/** Packages whose calls are read in the code, and those that only watch a store or test against it. */
const EXPLAINED =
  /^(?:Microsoft|System|Azure|AWSSDK|Aspire|MassTransit|Npgsql|Pomelo|MySql|Oracle|MongoDB\.(?:Driver|Bson)|StackExchange\.Redis$|RabbitMQ\.Client|Confluent|NATS|Elastic|EventStore|Minio)|HealthChecks|Telemetry|Serilog|NLog|Test/i;

/** Connections that libraries make from their own settings, with no call in the service's code. */
export const platform: Framework = (analysis) => {
  const started = new Map<PlatformClient, Citation>();
  return {
    call({ name, citation }) {
      if (!name.startsWith("Add") || analysis.ruledOutBy) return undefined;
      for (const client of PLATFORM_CLIENTS) if (client.startedBy.test(name)) started.set(client, citation);
      return undefined;
    },
    finish() {
      for (const [client, citation] of started) connect(client, citation, analysis);
    },
  };
};

export const unreadPackages: Framework = (analysis) => ({
  finish: () =>
    inferStores(
      analysis.projects.dependenciesOf(analysis.files).filter(({ name }) => !EXPLAINED.test(name)),
      analysis,
    ),
});

function connect(
  { address, library, operation, target }: PlatformClient,
  citation: Citation,
  analysis: Analysis,
): void {
  const names = new Set(analysis.settings.all().map(({ name }) => name.replaceAll("__", ":")));
  const given = [...names].filter((name) => address.test(name));
  for (const name of target ? given.slice(0, 1) : given) {
    const call = { library, operation, target, citation, protocol: "http" };
    analysis.emit("call", { ...call, address: { kind: "setting", name, citation }, effect: "connect" });
  }
}
