import type { Ecosystem } from "../../evaluate/ecosystem";
import { containers } from "./containers";
import { core } from "./core";
import { httpFunctions } from "./http-functions";
import { routers } from "./routers";
import { scripts } from "./scripts";
import { symfony } from "./symfony";
import type { ClientLibrary } from "../../evaluate/library";
import { curl, guzzle, laravelHttp, streams, symfonyHttp } from "./http";
import { amqplib, eloquent, laravelRedis, mongodb, mysqli, pdo, pgsql, phpredis, predis } from "./stores";
import { laravelJobs } from "./laravel-jobs";

const PHP_CLIENTS: readonly ClientLibrary[] = [
  curl,
  streams,
  guzzle,
  laravelHttp,
  symfonyHttp,
  pdo,
  mysqli,
  pgsql,
  eloquent,
  phpredis,
  predis,
  laravelRedis,
  mongodb,
  amqplib,
];

export const PHP: Ecosystem = {
  clients: PHP_CLIENTS,
  policies: [],
  frameworks: [core, httpFunctions, containers, symfony, routers, laravelJobs, scripts],
  tools: [],
};
