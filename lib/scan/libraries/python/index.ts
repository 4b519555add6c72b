import type { Ecosystem } from "../../evaluate/ecosystem";
import { daprSdk } from "../common/dapr/sdk";
import { clientOptions } from "./client-options";
import { concurrency } from "./concurrency";
import { dependencies } from "./dependencies";
import { djangoMiddleware } from "./django-middleware";
import { djangoModels } from "./django-models";
import { djangoUrls } from "./django-urls";
import { applicationSettings } from "./application-settings";
import { environment } from "./environment";
import { listeners } from "./listeners";
import { pydantic } from "./pydantic";
import { routes } from "./routes";
import { sqlAlchemySessions } from "./sqlalchemy";
import { standardLibrary } from "./standard-library";
import { processes } from "./processes";
import { celery } from "./celery/framework";
import { djangoCommands } from "./django-commands";
import { djangoSignals } from "./django-signals";
import { restSerializers } from "./rest-serializers";
import { applicationState } from "./application-state";
import { configurationFiles } from "./configuration-files";
import { records } from "./records";
import type { ClientLibrary } from "../../evaluate/library";
import { AWS } from "./aws";
import { AZURE } from "./azure";
import { OTHER_BROKERS, pika } from "./brokers";
import { HOSTED_SERVICES } from "./hosted-services";
import { OTHER_HTTP, aiohttp, grpc, httpClient, httpx, requests, urllib, urllib3 } from "./http";
import { KAFKA_CLIENTS } from "./kafka";
import { DOCUMENT_CLIENTS } from "./documents";
import { MAIL } from "./mail";
import { SIGN_IN } from "./sign-in";
import { MONGODB_MAPPERS, pymongo } from "./mongodb";
import { OTHER_STORES } from "./other-stores";
import { OTHER_CACHES, redis } from "./redis";
import { OTHER_SQL, asyncpg, djangoOrm, psycopg, psycopg2, pymysql, sqlAlchemy } from "./sql";
import { celeryOnAmqp } from "./celery/clients";
import { rq, rqJobs } from "./rq";

import { PLATFORMS } from "./platforms";
import { PYTHON_POLICIES } from "./policies";
import { TASK_QUEUES, taskQueues } from "./task-queues";
import { PYTHON_TOOLS } from "./tools";

const PYTHON_CLIENTS: ClientLibrary[] = [
  requests,
  httpx,
  aiohttp,
  urllib,
  httpClient,
  urllib3,
  ...OTHER_HTTP,
  grpc,
  psycopg,
  psycopg2,
  asyncpg,
  pymysql,
  sqlAlchemy,
  djangoOrm,
  ...OTHER_SQL,
  pymongo,
  ...MONGODB_MAPPERS,
  redis,
  ...OTHER_CACHES,
  ...OTHER_STORES,
  pika,
  ...KAFKA_CLIENTS,
  ...OTHER_BROKERS,
  celeryOnAmqp,
  rq,
  ...TASK_QUEUES,
  ...AWS,
  ...AZURE,
  ...MAIL,
  ...SIGN_IN,
  ...DOCUMENT_CLIENTS,
  ...HOSTED_SERVICES,
  ...PLATFORMS,
];

export const PYTHON: Ecosystem = {
  clients: PYTHON_CLIENTS,
  policies: PYTHON_POLICIES,
  constructs: {
    // asyncio, anyio and pybreaker open a block. tenacity and stamina yield its tries.
    protectsBlock: /^(?:timeout|fail_after|move_on_after|calling|(?:Async)?Retrying|retry_context)$/,
    record: /(?:^|\.)(?:dataclass|define|frozen|BaseModel|NamedTuple)$/,
    // The value of an enumeration's member, and what a dependency_injector provider provides.
    transparentMember: /^\w+\.(?:[A-Z][A-Z\d_]*\.value|provided)$/,
  },
  frameworks: [
    processes,
    applicationSettings,
    applicationState,
    configurationFiles,
    environment,
    pydantic,
    standardLibrary,
    concurrency,
    dependencies,
    clientOptions,
    records,
    sqlAlchemySessions,
    restSerializers,
    djangoSignals,
    djangoModels,
    djangoUrls,
    djangoMiddleware,
    djangoCommands,
    celery,
    rqJobs,
    taskQueues,
    routes,
    listeners,
    daprSdk,
  ],
  tools: PYTHON_TOOLS,
  advice: {
    bound: "set the client's timeout, or wrap the call in `asyncio.timeout`",
    backOff: "wait `random.uniform(0, base * 2 ** attempt)`, which is tenacity's `wait_random_exponential`",
    checkStatus: "call `raise_for_status()`",
  },
};
