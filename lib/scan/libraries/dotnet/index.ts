import type { Ecosystem } from "../../evaluate/ecosystem";
import { DOTNET_FRAMEWORKS } from "./frameworks";
import type { ClientLibrary, PolicyLibrary } from "../../evaluate/library";
import { AWS_CLIENTS } from "./aws";
import { AZURE_CLIENTS } from "./azure";
import { BUSES } from "./buses";
import { daprClient } from "./dapr/clients";
import { elasticsearch, marten, mongoDriver } from "./documents";
import { entityFramework } from "./entity-framework/clients";
import { flurl, grpc, httpClient, restSharp, webRequest } from "./http";
import { identityWeb, openIdDiscovery } from "./identity";
import { easyNetQ, kafkaConsumer, kafkaProducer, mailKit, mailKitStore, nats, rabbitMq, smtp } from "./messaging";
import { polly } from "./polly/clients";
import { distributedCache, stackExchangeRedis } from "./redis";
import { adoNet, mySql, npgsql, sqlClient } from "./sql";
import { SERVICE_CLIENTS } from "./services";
import { launchPorts } from "./settings-files";
import { DIRECTORY_CLIENTS } from "./directories";
import { ORMS } from "./orms";
import { VENDOR_CLIENTS } from "./vendors";
import { DOTNET_TOOLS } from "./tools";

const CSHARP_CLIENTS: readonly ClientLibrary[] = [
  httpClient,
  webRequest,
  restSharp,
  flurl,
  grpc,
  daprClient,
  entityFramework,
  npgsql,
  sqlClient,
  mySql,
  adoNet,
  ...ORMS,
  marten,
  mongoDriver,
  elasticsearch,
  stackExchangeRedis,
  distributedCache,
  rabbitMq,
  easyNetQ,
  kafkaProducer,
  kafkaConsumer,
  nats,
  smtp,
  mailKit,
  mailKitStore,
  ...DIRECTORY_CLIENTS,
  ...VENDOR_CLIENTS,
  openIdDiscovery,
  identityWeb,
  ...SERVICE_CLIENTS,
  ...BUSES,
  ...AZURE_CLIENTS,
  ...AWS_CLIENTS,
];

const CSHARP_POLICIES: readonly PolicyLibrary[] = [polly];

export const DOTNET: Ecosystem = {
  clients: CSHARP_CLIENTS,
  policies: CSHARP_POLICIES,
  frameworks: DOTNET_FRAMEWORKS,
  introduce: (analysis) => ({ aliases: [], ports: launchPorts(analysis) }),
  tools: DOTNET_TOOLS,
  advice: {
    bound: "pass a token from a `CancellationTokenSource` with `CancelAfter`",
    backOff: "use Polly's retry with `BackoffType = DelayBackoffType.Exponential` and `UseJitter = true`",
  },
};
