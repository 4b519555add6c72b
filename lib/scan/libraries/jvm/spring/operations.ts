import type { Citation } from "@/lib/model/citation";
import { measureOf } from "@/lib/model/measure";
import type { Signal } from "@/lib/model/operations";
import type { TraitKind } from "@/lib/model/trait";
import type { Analysis } from "../../../evaluate/analysis";
import type { Framework } from "../../../evaluate/framework";
import { joinPaths } from "../../common/routes";
import { argumentAt, stringOf } from "../../../evaluate/values";
import { applicationOf } from "../application";
import { stated, statedAs } from "../application/stated";
import { notesOn, typesOf } from "../annotations";
import { basePathOf } from "../routes";
import { addTrait, configuredTrait } from "./configured-calls";
import { URL_SETTINGS, databaseOf } from "./database";

/** A trait, the setting that shows it, and the values that do. */
const SETTING_TRAITS: [TraitKind, RegExp, RegExp][] = [
  ["graceful-shutdown", /^server[._]shutdown$/i, /^graceful$/i],
  ["acknowledged-on-delivery", /^spring[._]rabbitmq[._]listener.*acknowledge.?mode$/i, /^none$/i],
  [
    "bounded-redelivery",
    /^spring[._]rabbitmq[._]listener.*(?:retry.enabled|acknowledge.?mode)$/i,
    /^(?:true|none|manual)$/i,
  ],
  ["bounded-redelivery", /^spring[._]rabbitmq[._]listener.*requeue.?rejected$/i, /^false$/i],
  ["dead-letter", /(?:auto.?bind.?dlq|enable.?dlq)$/i, /^true$/i],
];

const METER_BUILDER =
  /(?:^|\.)(?:(Counter|Timer|Gauge|DistributionSummary)\.builder|(Counter|Gauge|Histogram|Summary)\.build(?:er)?(?:\.\w+)*?\.name)$/;

function addSignal(
  analysis: Analysis,
  signal: Pick<Signal, "name" | "kind" | "instrument" | "description">,
  citation: Citation,
  isTimer = false,
): void {
  const measure = signal.kind === "health-route" ? "health" : isTimer ? "latency" : measureOf(signal.name);
  analysis.emit("signal", {
    ...signal,
    node: analysis.service,
    measure,
    unit: null,
    threshold: null,
    class: "verified",
    citations: [citation],
  });
}

function addActuator(analysis: Analysis): void {
  const application = applicationOf(analysis);
  const actuator = application.dependency(/starter-actuator$/);
  if (!actuator) return;
  const base =
    stated(analysis, "management.endpoints.web.base-path", "management.context-path")?.text ??
    ((application.bootVersion ?? 2) < 2 ? "" : "/actuator");
  const name = joinPaths(stated(analysis, "management.server.port") ? "" : basePathOf(analysis), base, "health");
  addSignal(
    analysis,
    { name, kind: "health-route", instrument: null, description: `The health route of ${analysis.service}` },
    actuator.citation,
  );
  const isTrimmed = analysis.settings
    .all()
    .some((entry) =>
      /^management[._]health[._](?!liveness|readiness|probes).*enabled$|status[._]http.?mapping/i.test(entry.name),
    );
  if (!isTrimmed) addTrait(analysis, "aggregate-health", name, actuator.citation);
  const registry = application.dependency(/micrometer-registry-/);
  const description = "The time and status of each request served";
  if (registry)
    addSignal(
      analysis,
      { name: "http.server.requests", kind: "metric", instrument: "histogram", description },
      registry.citation,
      true,
    );
}

function addAnnotatedMetrics(analysis: Analysis): void {
  const notes = typesOf(analysis).flatMap((type) =>
    [type.definition, ...type.definition.methods].flatMap((holder) => notesOn(holder, "Timed Counted Observed", type)),
  );
  for (const note of notes) {
    const [name, description = ""] = [note.text("value", "name"), note.text("description")];
    if (name)
      addSignal(
        analysis,
        { name, kind: "metric", instrument: note.name === "Counted" ? "counter" : "histogram", description },
        note.citation,
        note.name !== "Counted",
      );
  }
}

function addDatabaseTraits(analysis: Analysis): void {
  const application = applicationOf(analysis);
  const database = databaseOf(analysis);
  if (database.kind === "server") {
    const reset = ["create", "create-drop"]
      .map((value) => statedAs(analysis, value, "spring.jpa.hibernate.ddl-auto"))
      .find(Boolean);
    if (reset) addTrait(analysis, "startup-schema-reset", `ddl-auto: ${reset.text}`, reset.citation);
    const update = statedAs(analysis, "update", "spring.jpa.hibernate.ddl-auto");
    if (update) addTrait(analysis, "startup-migration", "ddl-auto: update", update.citation);
  } else if (
    database.isInMemory &&
    application.dependency(/jpa|jdbc|r2dbc|mybatis|jooq/) &&
    application.annotation("Entity Table Mapper Repository")
  ) {
    const other = application.configuration.inactive.filter(
      ({ name, value }) => URL_SETTINGS.includes(name) && !value?.includes(":mem:"),
    );
    addTrait(
      analysis,
      "embedded-database",
      database.name,
      database.citation,
      ...other.slice(0, 1).map(({ citation }) => citation),
    );
  }
}

/** The `main` that starts Spring Boot, where no annotation marks it. */
function launcherOf({ files }: Analysis): Citation | undefined {
  const launchers = files.filter(({ imports }) =>
    imports.some(({ member }) => member?.startsWith("SpringApplication")),
  );
  return launchers.flatMap(({ path, body }) =>
    body
      .flatMap((node) => (node.kind === "type" ? node.methods : []))
      .flatMap(({ name, line }) => (name === "main" ? { file: path, line } : [])),
  )[0];
}

/** Spring Boot lets requests finish by default only since 3.4. */
function addShutdown(analysis: Analysis): void {
  const application = applicationOf(analysis);
  const { bootVersion = Infinity } = application;
  const server = application.dependency(/starter-web(?:flux|mvc)?$/);
  if (!server || bootVersion >= 3.4 || stated(analysis, "server.shutdown")) return;
  const start = application.annotation("SpringBootApplication") ?? launcherOf(analysis) ?? server.citation;
  analysis.emit("trait", {
    ...configuredTrait(analysis, "abrupt-shutdown", `Spring Boot ${bootVersion.toFixed(1)}`, start),
    advice: "set `server.shutdown=graceful`, which needs Spring Boot 2.3 or later",
  });
}

/** What Spring Boot's settings and starters show of how a service is watched, stopped and given its state. */
export const operations: Framework = (analysis) => ({
  // The shared reader knows a meter by its full path, which a wildcard import hides.
  called(handle, { arguments: given, citation }) {
    const meter = METER_BUILDER.exec(handle.path)?.slice(1).find(Boolean);
    const name = meter && stringOf(argumentAt(given, 0));
    const instrument = meter === "Counter" ? "counter" : meter === "Gauge" ? "gauge" : "histogram";
    if (name && /^[\w.:-]+$/.test(name))
      addSignal(analysis, { name, kind: "metric", instrument, description: "" }, citation, meter === "Timer");
  },
  discover() {
    const issuer =
      applicationOf(analysis).annotation("EnableAuthorizationServer") ??
      applicationOf(analysis).dependency(/oauth2-authorization-server$/)?.citation;
    if (issuer)
      analysis.emit("identity", {
        node: analysis.service,
        kind: "token-issuer",
        name: "OAuth 2 authorization server",
        citation: issuer,
      });
    addActuator(analysis);
    addAnnotatedMetrics(analysis);
    addDatabaseTraits(analysis);
    addShutdown(analysis);
    for (const [kind, key, value] of SETTING_TRAITS) {
      const name = analysis.settings.all().find((entry) => key.test(entry.name))?.name;
      const setting = name ? stated(analysis, name) : undefined;
      if (setting && value.test(setting.text)) addTrait(analysis, kind, `${name}: ${setting.text}`, setting.citation);
    }
  },
});
