import type { Citation } from "@/lib/model/citation";
import type { Analysis } from "../../../evaluate/analysis";
import { serviceFolder } from "../../common/service";
import { mongodb } from "../mongodb";
import { lettuce } from "../redis";
import { sqlRepository } from "../sql";
import type { ClientLibrary } from "../../../evaluate/library";
import { lineFinder } from "../../../documents/lines";
import type { Framework } from "../../../evaluate/framework";
import { knownTargets } from "../../../evaluate/targets";
import { UNKNOWN, constant, type Value } from "../../../evaluate/values";
import { applicationOf, applicationsBeside } from "../application";
import { stated, statedAs } from "../application/stated";
import { binderOf } from "./auto-configuration";
import { connectionTo } from "./configured-calls";
import { addressOf, databaseOf, withDatabase } from "./database";
import { PLATFORM_SERVICES, type PlatformService } from "./platform-services";
import { resolvePath } from "../../../documents/paths";
import { inferStores } from "../../common/unread-libraries";

/** Libraries whose calls are read in the code, and those that only watch a store or test against it. */
const EXPLAINED =
  /^(?:org\.springframework|io\.(?:quarkus|micronaut|lettuce|minio)|org\.(?:apache\.kafka|mongodb|flywaydb|elasticsearch)|com\.(?:rabbitmq|azure|amazonaws)|software\.amazon|redis\.clients)|[:-](?:postgresql|mysql|mariadb|mssql|ojdbc)[\w-]*$|(?:^|:)spring-|test|telemetry|brave|embed|serializer/;
const TOKEN_SERVER =
  /^(?:spring[._]security[._]oauth2|security[._]oauth2|keycloak|quarkus[._]oidc)[._].*(?:issuer|jwk.?set|token|token.?info|user.?info|introspection|key|auth.?server).?ur[il]$/i;

/** The address as written when it leads to a known node, and else the service of the source that is such a server. */
export function serverAddress(written: Value | undefined, annotation: string | undefined, analysis: Analysis): Value {
  if (written && knownTargets(written, undefined, analysis).length > 0) return written;
  const server = annotation && applicationsBeside(analysis).find((application) => application.annotation(annotation));
  return server ? constant(server.service) : (written ?? UNKNOWN);
}

function connect(
  {
    library,
    operation,
    dependency,
    addresses,
    switches,
    server,
    technology,
    kind = "service",
    protocol = "http",
  }: PlatformService,
  analysis: Analysis,
): void {
  const starter = dependency && applicationOf(analysis).dependency(dependency);
  const written = stated(analysis, ...addresses);
  const citation = written?.citation ?? starter?.citation;
  if (!starter || !citation || (!written && (!technology || kind === "external"))) return;
  if (switches?.some((group) => group.every((name) => statedAs(analysis, "false", name)))) return;
  const address = serverAddress(written?.value, server, analysis);
  const target = technology ? { kind, technology } : undefined;
  analysis.emit("call", { address, target, protocol, library, operation, effect: "connect", citation });
}

function connectToTokenServers(analysis: Analysis): void {
  const application = applicationOf(analysis);
  // A config server hands its common settings to services that have no use for them.
  const isUsed =
    application.dependency(/oauth|oidc|keycloak|jwt|okta|cloud.*security/i) ??
    application.annotation("EnableResourceServer EnableOAuth2Sso EnableOAuth2Client");
  if (application.dependencies.length > 0 && !isUsed) return;
  const names = new Set(analysis.settings.all().flatMap(({ name }) => (TOKEN_SERVER.test(name) ? name : [])));
  const given = [...names].flatMap((name) => stated(analysis, name) ?? []);
  // Given the keys' address, Spring Security uses the issuer only to check a token's claim.
  const hasKeys = stated(analysis, "spring.security.oauth2.resourceserver.jwt.jwk-set-uri");
  const issuer = hasKeys && stated(analysis, "spring.security.oauth2.resourceserver.jwt.issuer-uri");
  for (const { value, citation } of given.filter((entry) => entry.citation !== issuer?.citation)) {
    if (knownTargets(value, undefined, analysis)[0]?.node === analysis.service) continue;
    const call = { protocol: "http", library: "OAuth 2 client", operation: "get or check tokens" };
    analysis.emit("call", { ...call, address: value, effect: "read", citation });
  }
}

/** Stores that the framework connects to as it starts or caches, though no call of the service's own was seen. */
function impliedStores(analysis: Analysis): [ClientLibrary | null, Citation | undefined, Value?][] {
  const application = applicationOf(analysis);
  const database = databaseOf(analysis);
  const isPooled = application.dependency(
    /data-jpa$|data-jdbc$|flyway|liquibase|hibernate-(?:orm|reactive)|mybatis.*starter$/,
  );
  const isLimited = analysis.settings.all().find(({ value }) => value?.startsWith("RequestRateLimiter"));
  const mongo = application.dependency(/starter-data-mongodb/);
  return [
    [
      withDatabase(sqlRepository, database),
      isPooled && database.kind === "server" ? database.url?.citation : undefined,
      addressOf(database),
    ],
    [mongodb, mongo && stated(analysis, ...(mongodb.addressSettings ?? []))?.citation],
    [
      lettuce,
      application.dependency(/data-redis/) && (application.annotation("Cacheable CachePut") ?? isLimited?.citation),
    ],
    [binderOf(analysis), application.dependency(/(?:hystrix|turbine|sleuth)-stream$/)?.citation],
  ];
}

/** Logback's appender for Logstash is given its address in XML. */
function shipLogs(analysis: Analysis): void {
  const { tree, settings } = analysis;
  const folder = serviceFolder(analysis);
  const files = ["logback-spring.xml", "logback.xml"].map((name) => resolvePath(folder, `src/main/resources/${name}`));
  const file = files.find((path) => tree.has(path));
  const text = ((file && tree.read(file)) ?? "").replace(/<!--[\s\S]*?-->/g, (comment) => comment.replace(/.+/g, ""));
  const destination = /<destination>\s*([^<\s]+)/.exec(text);
  if (!file || !destination) return;
  const citation = { file, line: lineFinder(text)(destination.index) };
  const address = settings.expand(destination[1] ?? "", citation);
  const call = { protocol: "tcp", library: "Logstash appender", operation: "send logs" };
  if (knownTargets(address, undefined, analysis).length > 0) analysis.emit("call", { ...call, address, citation });
}

/** The connections that starters make: discovery, tracing, token servers and stores. */
export const platform: Framework = (analysis) => ({
  finish() {
    for (const service of PLATFORM_SERVICES) connect(service, analysis);
    connectToTokenServers(analysis);
    const called = [
      ...analysis.outbound.map(({ outbound }) => outbound?.handle.library),
      ...analysis.emitted("call"),
    ].map((call) => call?.protocol);
    for (const [library, citation, address] of impliedStores(analysis)) {
      if (library && citation && !called.includes(library.protocol))
        analysis.emit("call", connectionTo(library, citation, analysis, address));
    }
    shipLogs(analysis);
    inferStores(
      applicationOf(analysis).dependencies.filter(({ name }) => !EXPLAINED.test(name)),
      analysis,
    );
  },
});
