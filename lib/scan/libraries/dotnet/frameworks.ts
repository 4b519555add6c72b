import { holders } from "../common/holders";
import { autofac } from "./autofac";
import type { Framework } from "../../evaluate/framework";
import { authentication } from "./authentication";
import { azureFunctions } from "./azure-functions";
import { configuration } from "./configuration";
import { dapr } from "./dapr/framework";
import { declaredCalls } from "./declared-calls";
import { endpoints } from "./endpoints";
import { entityFramework } from "./entity-framework/framework";
import { events } from "./events";
import { extensionMethods } from "./extension-methods";
import { gateways } from "./gateways/framework";
import { hosting } from "./hosting";
import { httpClients } from "./http-clients";
import { injection } from "./injection";
import { integrations } from "./integrations";
import { mediator } from "./mediator";
import { messageBuses } from "./message-buses";
import { options } from "./options";
import { polly } from "./polly/framework";
import { queries } from "./queries";
import { refit } from "./refit";
import { runtime } from "./runtime";
import { platform, unreadPackages } from "./platform";
import { flurl } from "./flurl";
import { unknownClients, unreadClients } from "../common/unread-libraries";
import { azureClients } from "./azure-clients";
import { hangfire } from "./hangfire";
import { identityServer } from "./identity-server";
import { signalRHubs } from "./signalr-hubs";

/** In the order that they are asked. The source's own extension methods come before any library's. */
export const DOTNET_FRAMEWORKS: readonly Framework[] = [
  extensionMethods,
  runtime,
  holders,
  platform,
  integrations,
  azureClients,
  options,
  configuration,
  hosting,
  hangfire,
  httpClients,
  refit,
  flurl,
  polly,
  entityFramework,
  injection,
  autofac,
  queries,
  authentication,
  endpoints,
  identityServer,
  signalRHubs,
  mediator,
  events,
  messageBuses,
  azureFunctions,
  dapr,
  gateways,
  declaredCalls,
  unreadClients,
  unknownClients,
  unreadPackages,
];
