import type { RetryPolicy } from "@/lib/model/call";
import type { Analysis } from "../../../evaluate/analysis";
import { enabledBy } from "../../../evaluate/framework";
import { hostIn, knownTargets } from "../../../evaluate/targets";
import { constant } from "../../../evaluate/values";
import { applicationOf } from "../application";
import { defaultDeadline, stated, statedAs, statedDeadline } from "../application/stated";
import { addTrait } from "./configured-calls";
import { serverAddress } from "./platform";

const CLIENT = "spring.cloud.config";
const IMPORT = /(optional:)?configserver:([^,]*)/;
const DEFAULT_DEADLINE = defaultDeadline(
  185_000,
  "It waits 185 s for the server's reply. (Spring Cloud Config, ConfigClientProperties.java)",
);

/** The client retries only when it is told to fail fast and Spring Retry is on the class path. */
function retryOf(analysis: Analysis, failsFast: boolean): RetryPolicy[] {
  const library = failsFast ? applicationOf(analysis).dependency(/spring-retry$/) : undefined;
  const limit = stated(analysis, `${CLIENT}.retry.max-attempts`);
  const citation = library && (limit ?? library).citation;
  return citation
    ? [
        {
          attempts: Number(limit?.text) || null,
          backoff: "exponential",
          jitter: null,
          origin: "configuration",
          citation,
          note: null,
        },
      ]
    : [];
}

function connectClient(analysis: Analysis): void {
  const application = applicationOf(analysis);
  const imports = stated(analysis, "spring.config.import");
  const [imported, isOptional, location] =
    IMPORT.exec((imports && analysis.settings.describe(imports.value)) ?? "") ?? [];
  const uri = stated(analysis, `${CLIENT}.uri`, `${CLIENT}.discovery.service-id`);
  // Before Spring Boot 2.4 the starter alone made a service ask, on localhost.
  const starter = application.dependency(/starter-config$|config-client$/);
  const citation =
    imported && location ? imports?.citation : (uri?.citation ?? (imported ? imports : starter)?.citation);
  if (
    !citation ||
    (!starter && !imported && application.dependencies.length > 0) ||
    statedAs(analysis, "false", `${CLIENT}.enabled`)
  )
    return;

  const address = serverAddress(location ? constant(location) : uri?.value, "EnableConfigServer", analysis);
  const failsFast = statedAs(analysis, "true", `${CLIENT}.fail-fast`);
  const retries = retryOf(analysis, failsFast !== undefined);
  analysis.emit("call", {
    address,
    target: { kind: "service", technology: "config-server" },
    protocol: "http",
    library: "Spring Cloud Config client",
    operation: "read settings",
    effect: "connect",
    timeout: true,
    deadline: statedDeadline(analysis, `${CLIENT}.request-read-timeout`) ?? DEFAULT_DEADLINE,
    retry: retries.length > 0,
    retries,
    idempotent: true,
    citation,
  });
  const demand = imported && !isOptional ? imports : failsFast;
  const server = knownTargets(address, undefined, analysis)[0]?.node ?? "config-server";
  if (demand && retries.length === 0) addTrait(analysis, "startup-dependency", server, demand.citation);
}

function connectServer(analysis: Analysis): void {
  const repository = stated(analysis, `${CLIENT}.server.git.uri`);
  const readsOwnFiles = applicationOf(analysis).configuration.profiles.includes("native");
  const host = /^(?:https?:|ssh:|git@)/.test(repository?.text ?? "") ? hostIn(repository?.text ?? "") : "";
  if (!repository || readsOwnFiles || !host) return;
  const { citation } = repository;
  const call = { protocol: "git", library: "Spring Cloud Config server", operation: "fetch settings" };
  analysis.emit("call", { ...call, address: constant(`https://${host}`), effect: "read", citation });
  addTrait(analysis, "startup-dependency", host, citation);
}

/** Both ends of Spring Cloud Config. */
export const configServer = enabledBy(["org.springframework"], (analysis) => ({
  finish: () =>
    applicationOf(analysis).annotation("EnableConfigServer") ? connectServer(analysis) : connectClient(analysis),
}));
