import type { Citation } from "@/lib/model/citation";
import type { Analysis } from "../../../evaluate/analysis";
import { jdbc } from "../sql";
import type { ClientLibrary } from "../../../evaluate/library";
import { select } from "../../../evaluate/select";
import { databaseIn } from "../../../deployments/catalog/sql-drivers";
import { isRelational } from "../../../deployments/catalog/technologies";
import type { Value } from "../../../evaluate/values";
import { applicationOf } from "../application";
import { stated, type Stated } from "../application/stated";
import { annotatedMethods, onInstance } from "../annotations";

/** The SQL database that a service is configured with. */
export type Database =
  | { kind: "embedded"; name: string; isInMemory: boolean; citation: Citation }
  | { kind: "server"; technology: string | null; url: Url | undefined };

type Url = Pick<Stated, "value" | "citation">;

export const URL_SETTINGS = [
  "spring.datasource.url",
  "spring.datasource.hikari.jdbc-url",
  "spring.r2dbc.url",
  "quarkus.datasource.jdbc.url",
  "quarkus.datasource.reactive.url",
];
const EMBEDDED: Record<string, string> = { h2: "H2", hsqldb: "HSQLDB", derby: "Derby", sqlite: "SQLite" };
const STARTS_DATABASE = /starter.*(?:jpa|jdbc|r2dbc|jooq)|mybatis.*starter|quarkus|micronaut/;
const DRIVER =
  /:(?:postgresql|mysql-connector.*|mariadb-java-client|mssql-jdbc|ojdbc.*|r2dbc-(?:postgresql|mysql)|quarkus-jdbc-.*)$/;

/** The address in a `DataSource` bean, which replaces the one that Spring Boot would make. */
function urlInCode(analysis: Analysis): Url | undefined {
  const factories = annotatedMethods(analysis, "Bean").filter(({ method }) =>
    method.function.definition.returns?.name.endsWith("DataSource"),
  );
  const sources = factories.map(({ method, type }) => analysis.functions.resultOf(onInstance(method, type)));
  const urls = sources.flatMap((source) => (source.kind === "handle" && select(source, jdbc.address ?? [])) || []);
  return urls.find(({ value }) => analysis.settings.describe(value));
}

function isBesideServer({ topology, service, deployedNodes }: Analysis): boolean {
  const own = topology.workloads.filter(({ node }) => node === service).map(({ deployment }) => deployment);
  return topology.workloads.some(
    ({ node, deployment }) => own.includes(deployment) && isRelational(deployedNodes.get(node)?.technology),
  );
}

/** `opened` is the address of a connection that code makes for itself. */
export function databaseOf(analysis: Analysis, opened?: Url): Database {
  const application = applicationOf(analysis);
  const otherUrls = analysis.settings.all().filter(({ value }) => /^(?:jdbc|r2dbc):/.test(value ?? ""));
  const url = opened ?? urlInCode(analysis) ?? stated(analysis, ...URL_SETTINGS, ...otherUrls.map(({ name }) => name));
  const written = (url && analysis.settings.describe(url.value)) ?? "";
  const local = EMBEDDED[/^\w+:(?:pool:)?(\w+):(?!tcp|hsql:|\/\/\w)/.exec(written)?.[1] ?? ""];
  const drivers = application.dependencies
    .filter(({ name }) => DRIVER.test(name))
    .map(({ name }) => databaseIn([name]));
  const isInMemory = /:mem(?:ory)?:/.test(written);
  // A file is often only the default of a product that has drivers for servers, and is deployed beside one.
  const isReplaced = !opened && !isInMemory && drivers.length > 0 && isBesideServer(analysis);
  if (url && local && !isReplaced) return { kind: "embedded", name: local, isInMemory, citation: url.citation };

  // With no address, Spring Boot starts whichever in-memory database is on the class path.
  const engine =
    url || !application.dependency(STARTS_DATABASE) ? undefined : application.dependency(/[:-](?:h2|hsqldb|derby)$/);
  if (engine)
    return {
      kind: "embedded",
      name: EMBEDDED[engine.name.replace(/.*[:-]/, "")] ?? "",
      isInMemory: true,
      citation: engine.citation,
    };
  const technology =
    databaseIn([/^[\w:]+:/.exec(written)?.[0] ?? ""]) ?? (new Set(drivers).size === 1 ? drivers[0] : null) ?? null;
  return { kind: "server", technology, url: local ? undefined : url };
}

/** A SQL library as this service uses it. Null when the database is inside the process. */
export function withDatabase(library: ClientLibrary, database: Database): ClientLibrary | null {
  if (database.kind === "embedded") return null;
  const { technology } = database;
  // The PostgreSQL driver counts this limit in seconds, and the others in milliseconds.
  const socketTimeout = `socketTimeout ${technology === "postgresql" ? "s" : "ms"}`;
  const settings = [
    ...(library.timeout.settings ?? []),
    `spring.datasource.hikari.data-source-properties.${socketTimeout}`,
  ];
  return {
    ...library,
    protocol: technology ?? library.protocol,
    target: { kind: "datastore", technology },
    address: [".address"],
    timeout: { ...library.timeout, settings, parameters: [socketTimeout] },
  };
}

export function addressOf(database: Database): Value | undefined {
  return database.kind === "server" ? database.url?.value : undefined;
}
