import type { Ecosystem } from "../../evaluate/ecosystem";
import { daprSdk } from "../common/dapr/sdk";
import { commands } from "./commands";
import { configuration } from "./configuration";
import { flags } from "./flags";
import { huma } from "./huma";
import { injection } from "./injection";
import { micro } from "./micro";
import { standardLibrary } from "./standard-library";
import type { ClientLibrary, PolicyLibrary } from "../../evaluate/library";
import { amqp091, goAmqp } from "./amqp";
import { AWS } from "./aws";
import { AZURE } from "./azure";
import { grpc, grpcRetry, ownInterceptors } from "./grpc";
import { confluentKafka, kafkaGo, sarama } from "./kafka";
import { mgo, mongoDriver } from "./mongodb";
import { jetStream, nats } from "./nats";
import { OTHER_HTTP, netHttp } from "./net-http";
import { otelhttp } from "./otelhttp";
import { OTHER_SERVICES } from "./other-services";
import { GO_BREAKERS, GO_RETRY_HELPERS } from "./policies";
import { earlierGoRedis, goRedis, redigo, redsync, rueidis } from "./redis";
import { resty } from "./resty";
import { retryablehttp, retryingTransport } from "./retryablehttp";
import { dapr, goKit, goMicro, netRpc } from "./rpc";
import { bun, databaseSql, ent, goPg, gorm, pgx } from "./sql";
import { stripe } from "./stripe";
import { HOSTED_SERVICES } from "./hosted-services";
import { MAIL } from "./mail";
import { ORMS } from "./orms";
import { SIGN_IN } from "./sign-in";
import { STORES } from "./stores";
import { unseenClients } from "./unseen-clients";
import { GO_TOOLS } from "./tools";
import { asynq, asynqTasks } from "./asynq";
import { beego } from "./beego";
import { ownRouters } from "./own-routers";
import { ownTransports } from "./own-transports";
import { schedulers } from "./schedulers";
import { river, riverClient, temporal, temporalClient } from "./workers";

const GO_CLIENTS: readonly ClientLibrary[] = [
  netHttp,
  ...OTHER_HTTP,
  otelhttp,
  resty,
  retryablehttp,
  grpc,
  netRpc,
  goKit,
  goMicro,
  dapr,
  databaseSql,
  pgx,
  gorm,
  goPg,
  bun,
  ent,
  ...ORMS,
  mongoDriver,
  mgo,
  goRedis,
  earlierGoRedis,
  redigo,
  rueidis,
  redsync,
  amqp091,
  goAmqp,
  sarama,
  kafkaGo,
  confluentKafka,
  nats,
  jetStream,
  asynq,
  riverClient,
  temporalClient,
  ...AZURE,
  ...AWS,
  stripe,
  ...STORES,
  ...MAIL,
  ...SIGN_IN,
  ...HOSTED_SERVICES,
  ...OTHER_SERVICES,
];

const GO_POLICIES: readonly PolicyLibrary[] = [grpcRetry, retryingTransport, ...GO_RETRY_HELPERS, ...GO_BREAKERS];

export const GO: Ecosystem = {
  clients: GO_CLIENTS,
  policies: GO_POLICIES,
  frameworks: [
    standardLibrary,
    flags,
    configuration,
    micro,
    unseenClients,
    daprSdk,
    ownRouters,
    ownTransports,
    ownInterceptors,
    beego,
    asynqTasks,
    schedulers,
    commands,
    injection,
    huma,
    river,
    temporal,
  ],
  tools: GO_TOOLS,
  advice: {
    bound: "pass a context from `context.WithTimeout`",
    backOff: "sleep `rand.N(base << attempt)` between tries, and stop on `ctx.Done()`",
    reconnect: "use a pool, or dial again in a loop when the connection reports that it has closed",
    drain: "serve in a goroutine, wait on `signal.NotifyContext`, then call `Shutdown` or `GracefulStop`",
    checkStatus: "return an error unless `StatusCode` is 2xx",
    limit: "hand the messages to a fixed number of goroutines",
  },
};
