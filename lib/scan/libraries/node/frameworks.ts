import type { Framework } from "../../evaluate/framework";
import { globalDispatcher } from "./fetch";
import { daprSdk } from "../common/dapr/sdk";
import { callbackFlow } from "./callback-flow";
import { combinators } from "./combinators";
import { computedImports } from "./computed-imports";
import { configTrees } from "./config-trees";
import { containers } from "./containers";
import { controllers } from "./controllers";
import { environment } from "./environment";
import { fastify } from "./fastify";
import { fileRoutes } from "./file-routes";
import { gateways } from "./gateways";
import { knexBuilders } from "./knex";
import { mongooseSchemas } from "./mongodb";
import { namedHandlers } from "./named-handlers";
import { nest } from "./nest/routes";
import { nestInjection } from "./nest/injection";
import { prismaSchema } from "./prisma-schema";
import { promises } from "./promises";
import { records } from "./records";
import { runtime } from "./runtime";
import { trpc } from "./trpc";
import { nestBull } from "./bullmq";
import { graphql } from "./graphql";
import { nestMediators } from "./nest/mediators";
import { jobDefinitions } from "./job-definitions";
import { workflows } from "./workflows";

export const JAVASCRIPT_FRAMEWORKS: readonly Framework[] = [
  runtime,
  promises,
  environment,
  configTrees,
  computedImports,
  callbackFlow,
  combinators,
  fastify,
  nestInjection,
  controllers,
  nest,
  nestBull,
  nestMediators,
  graphql,
  jobDefinitions,
  gateways,
  daprSdk,
  fileRoutes,
  trpc,
  prismaSchema,
  knexBuilders,
  mongooseSchemas,
  records,
  namedHandlers,
  containers,
  workflows,
  globalDispatcher,
];
