import { isOperation, type ClientLibrary } from "../../../evaluate/library";
import { jaxRsClient, jerseyClient } from "../jdk-http";
import type { Citation } from "@/lib/model/citation";
import type { Analysis } from "../../../evaluate/analysis";
import { messageBinder } from "../binders";
import { jms } from "../jms";
import { kafkaProducer } from "../kafka";
import { springAmqp } from "../rabbitmq";
import { springAi } from "../spring-ai";
import { eventHubs, serviceBus } from "../azure";
import { UNDETERMINED } from "../../defaults";
import type { Framework } from "../../../evaluate/framework";
import { select } from "../../../evaluate/select";
import type { Handle } from "../../../evaluate/values";
import { applicationOf } from "../application";
import { stated, statedAs } from "../application/stated";
import { setOptions } from "../annotations";
import { addressOf, databaseOf, withDatabase, type Database } from "./database";

const BINDERS: [RegExp, ClientLibrary][] = [
  [/(?:stream|messaging).*kafka/, kafkaProducer],
  [/(?:stream|messaging).*rabbit/, springAmqp],
  [/stream.*servicebus/, serviceBus],
  [/stream.*eventhubs/, eventHubs],
];

/** The library of the broker that Spring Cloud Stream or Reactive Messaging is bound to. */
export function binderOf(analysis: Analysis): ClientLibrary | null {
  const present = BINDERS.filter(([pattern]) => applicationOf(analysis).dependency(pattern));
  const chosen = stated(analysis, "spring.cloud.stream.default-binder")?.text ?? "";
  const [only, ...others] =
    present.length > 1 ? present.filter(([pattern]) => pattern.test(`stream-${chosen}`)) : present;
  return only && others.length === 0 ? { ...only[1], name: messageBinder.name } : null;
}

export function jmsOf(analysis: Analysis): ClientLibrary {
  if (applicationOf(analysis).dependency(/servicebus-jms/)) return { ...jms, target: serviceBus.target };
  return applicationOf(analysis).dependency(/activemq|artemis/)
    ? jms
    : { ...jms, target: { kind: "broker", technology: "jms" } };
}

function modelProviderOf(analysis: Analysis): ClientLibrary {
  const provider = /openai|ollama|anthropic|bedrock|vertex|mistral/;
  const starter = applicationOf(analysis).dependency(new RegExp(`spring-ai.*(?:${provider.source})`));
  return {
    ...springAi,
    target: { kind: "external", technology: provider.exec(starter?.name ?? "")?.[0] ?? "language-model" },
  };
}

function withTemplateRetry(analysis: Analysis): ClientLibrary {
  if (!statedAs(analysis, "true", "spring.rabbitmq.template.retry.enabled")) return springAmqp;
  return { ...springAmqp, retry: { ...UNDETERMINED, when: "*", note: "spring.rabbitmq.template.retry is on." } };
}

function adapted(library: ClientLibrary, analysis: Analysis): ClientLibrary | null {
  if (library === jms) return jmsOf(analysis);
  // Dropwizard gives the clients that it builds limits of its own.
  if (
    library === jaxRsClient &&
    applicationOf(analysis).dependency(/jersey-client$/) &&
    !applicationOf(analysis).dependency(/dropwizard-client|cxf/)
  )
    return jerseyClient;
  if (library === springAi) return modelProviderOf(analysis);
  if (library === springAmqp) return withTemplateRetry(analysis);
  if (library !== messageBinder) return library;
  const binder = binderOf(analysis);
  return binder && { ...binder, operations: library.operations, subject: library.subject };
}

/** Fits each library to what the service's build and settings make of it. */
export const autoConfiguration: Framework = (analysis) => {
  const fitted = new Map<ClientLibrary, ClientLibrary | null>();
  let configured: Database | undefined;
  const fitSql = (handle: Handle, library: ClientLibrary, citation: Citation): void => {
    if (!isOperation(library, handle.path)) return;
    const opened = select(handle, library.address ?? []);
    const database = opened ? databaseOf(analysis, opened) : (configured ??= databaseOf(analysis));
    handle.library = withDatabase(library, database);
    setOptions(handle, { address: addressOf(database) }, citation, analysis);
  };
  return {
    called(handle, { citation }) {
      const { library } = handle;
      if (library?.protocol === "sql") return fitSql(handle, library, citation);
      if (!library) return;
      if (!fitted.has(library)) {
        const own = adapted(library, analysis);
        fitted.set(library, own);
        if (own) fitted.set(own, own);
      }
      handle.library = fitted.get(library) ?? null;
    },
  };
};
