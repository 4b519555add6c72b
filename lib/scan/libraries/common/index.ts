import type { Framework } from "../../evaluate/framework";
import { builtins } from "./builtins";
import { credentials } from "./credentials";
import { grpcServers } from "./grpc-servers";
import { grpcStubs } from "./grpc-stubs";
import { metrics } from "./metrics";
import { networkDependencies } from "./network-dependencies";
import { reverseProxies } from "./reverse-proxies";
import { routes } from "./routes";
import type { Library } from "../../evaluate/signs";
import { amqp } from "./amqp";
import { conventions } from "./conventions";
import { sharedFolder } from "./shared-folder";
import { sqlite } from "./sqlite";
import { telemetryAgents } from "./telemetry";
import { daprSidecar } from "./dapr/sidecar";
import { graphqlClasses } from "./graphql";
import { openApiServers } from "./openapi";
import { ownDispatchers } from "./own-dispatchers";
import { unseenRoutes } from "./unseen-routes";

/** What looks alike in every language. A language's own frameworks are asked first. */
export const SHARED_FRAMEWORKS: readonly Framework[] = [
  builtins,
  routes,
  reverseProxies,
  grpcServers,
  graphqlClasses,
  openApiServers,
  ownDispatchers,
  grpcStubs,
  metrics,
  credentials,
  daprSidecar,
  networkDependencies,
  unseenRoutes,
  sharedFolder,
];

export const SHARED_TOOLS: readonly Library[] = [conventions, amqp, sqlite, telemetryAgents];
