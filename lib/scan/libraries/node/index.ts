import type { Ecosystem } from "../../evaluate/ecosystem";
import { JAVASCRIPT_FRAMEWORKS } from "./frameworks";
import type { ClientLibrary, PolicyLibrary } from "../../evaluate/library";
import { rabbitmqAmqp, rhea } from "./amqp-1";
import { amqplib } from "./amqplib";
import { AWS } from "./aws";
import { axios } from "./axios";
import { eventHubs, serviceBus } from "./azure-messaging";
import { AZURE_REST } from "./azure-rest";
import { cockatiel, opossum, pTimeout } from "./breakers";
import { bullmq } from "./bullmq";
import { drizzle, drizzleOverHttp } from "./drizzle";
import { elasticsearch, opensearch } from "./elasticsearch";
import { fetch, fetchRetry, nodeFetch, ofetch } from "./fetch";
import { flagd } from "./flagd";
import { googleApis } from "./google-apis";
import { got } from "./got";
import { grpc } from "./grpc";
import { HOSTED_SERVICES } from "./hosted-services";
import { jetStream } from "./jetstream";
import { kafkajs } from "./kafkajs";
import { knex } from "./knex";
import { ky } from "./ky";
import { libsql } from "./libsql";
import { imapflow, mailgun, postmark, resend, sendgrid, webPush } from "./mail-services";
import { mongodb, mongoose } from "./mongodb";
import { mssql } from "./mssql";
import { mysql } from "./mysql";
import { nats, natsStreams } from "./nats";
import { NEST_CLIENTS } from "./nest/clients";
import { nodeHttp } from "./node-http";
import { nodemailer } from "./nodemailer";
import { googleStorage, minio } from "./object-storage";
import { octokit, octokitCore } from "./octokit";
import { LANGCHAIN, aiSdk, anthropic, openai } from "./openai";
import { OPERATORS } from "./operators";
import { OTHER_CLIENTS } from "./other-clients";
import { pg, pgPromise } from "./pg";
import { pgBoss } from "./pg-boss";
import { postgres } from "./postgres";
import { prisma } from "./prisma";
import { kysely, mikroOrm, objection } from "./query-builders";
import { KEPT_IN_REDIS, ioredis, nodeRedis, upstashRedis } from "./redis";
import { request } from "./request";
import { RETRY_HELPERS } from "./retry-helpers";
import { clickhouse, meilisearch, qdrant, typesense } from "./search-stores";
import { sequelize } from "./sequelize";
import { ldap, openIdClient } from "./sign-in";
import { slack, slackWebhook } from "./slack";
import { stripe } from "./stripe";
import { superagent } from "./superagent";
import { twilio } from "./twilio";
import { typeorm } from "./typeorm";
import { undici } from "./undici";
import { NODE_TOOLS } from "./tools";
import { marksOf, outlineComponent } from "./browser";

const JAVASCRIPT_CLIENTS: readonly ClientLibrary[] = [
  fetch,
  nodeFetch,
  ofetch,
  fetchRetry,
  axios,
  nodeHttp,
  undici,
  got,
  ky,
  superagent,
  request,
  grpc,
  pg,
  pgPromise,
  postgres,
  mysql,
  mssql,
  prisma,
  drizzle,
  drizzleOverHttp,
  libsql,
  knex,
  sequelize,
  typeorm,
  kysely,
  mikroOrm,
  objection,
  mongodb,
  mongoose,
  nodeRedis,
  ioredis,
  upstashRedis,
  ...KEPT_IN_REDIS,
  bullmq,
  pgBoss,
  elasticsearch,
  opensearch,
  clickhouse,
  meilisearch,
  typesense,
  qdrant,
  googleStorage,
  minio,
  amqplib,
  rhea,
  rabbitmqAmqp,
  kafkajs,
  nats,
  natsStreams,
  jetStream,
  serviceBus,
  eventHubs,
  ...AZURE_REST,
  ...AWS,
  stripe,
  openai,
  anthropic,
  aiSdk,
  ...LANGCHAIN,
  twilio,
  nodemailer,
  resend,
  sendgrid,
  postmark,
  mailgun,
  webPush,
  imapflow,
  ldap,
  openIdClient,
  slack,
  slackWebhook,
  googleApis,
  octokit,
  octokitCore,
  flagd,
  ...NEST_CLIENTS,
  ...OTHER_CLIENTS,
  ...HOSTED_SERVICES,
];

const JAVASCRIPT_POLICIES: readonly PolicyLibrary[] = [...RETRY_HELPERS, ...OPERATORS, opossum, cockatiel, pTimeout];

export const NODE: Ecosystem = {
  clients: JAVASCRIPT_CLIENTS,
  policies: JAVASCRIPT_POLICIES,
  frameworks: JAVASCRIPT_FRAMEWORKS,
  tools: NODE_TOOLS,
  outline: outlineComponent,
  marksOf,
  advice: {
    bound: "race the call against a timer, and close the connection when the timer wins",
    backOff: "sleep `Math.random() * base * 2 ** attempt` between tries",
    reconnect: "take a connection from a pool for each use, or connect again on the `close` and `error` events",
    drain: "close the server on `SIGTERM`, and exit when it has drained",
  },
};
