import type { Ecosystem } from "../../evaluate/ecosystem";
import { core } from "./core";
import { grape } from "./grape";
import { httpClients } from "./http-clients";
import { jobs } from "./jobs";
import { models } from "./models";
import { railsRoutes } from "./rails-routes";
import { railsServices } from "./rails-services";
import { SERVICES } from "./services";
import { configFor, configGem } from "./setting-trees";
import { sinatra } from "./sinatra";
import { UNDETERMINED } from "../defaults";
import type { ClientLibrary, PolicyLibrary } from "../../evaluate/library";
import {
  OTHER_HTTP,
  excon,
  faraday,
  grpc,
  httpClient,
  httpGem,
  httparty,
  netHttp,
  oauth2,
  openUri,
  restClient,
  typhoeus,
} from "./http";
import { bunny, flagd, sidekiq } from "./messaging";
import { activeRecord, dalli, elasticsearch, mongo, mongoid, mysql2, pg, redis, searchkick } from "./stores";
import { RUBY_TOOLS } from "./tools";

const RUBY_CLIENTS: readonly ClientLibrary[] = [
  netHttp,
  faraday,
  httparty,
  restClient,
  httpGem,
  openUri,
  excon,
  typhoeus,
  httpClient,
  oauth2,
  ...OTHER_HTTP,
  grpc,
  redis,
  pg,
  mysql2,
  activeRecord,
  mongo,
  mongoid,
  dalli,
  elasticsearch,
  searchkick,
  ...SERVICES,
  bunny,
  sidekiq,
  flagd,
];

const RUBY_POLICIES: readonly PolicyLibrary[] = [
  {
    name: "Retriable",
    roots: ["Retriable"],
    runs: "retriable",
    retry: { ...UNDETERMINED, when: "retriable", attemptOptions: [".tries"] },
  },
  {
    name: "Retryable",
    roots: ["Retryable"],
    runs: "retryable",
    retry: { ...UNDETERMINED, when: "retryable", attemptOptions: [".tries"] },
  },
  { name: "Circuitbox", roots: ["Circuitbox"], runs: "run", breaker: {} },
];

export const RUBY: Ecosystem = {
  clients: RUBY_CLIENTS,
  policies: RUBY_POLICIES,
  frameworks: [railsRoutes, grape, sinatra, configGem, configFor, httpClients, railsServices, jobs, models, core],
  tools: RUBY_TOOLS,
};
