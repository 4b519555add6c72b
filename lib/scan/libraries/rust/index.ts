import type { Ecosystem } from "../../evaluate/ecosystem";
import { configuration } from "./configuration";
import { dieselQueries } from "./diesel";
import { standardLibrary } from "./standard-library";
import { webServers } from "./web-servers";
import { UNDETERMINED } from "../defaults";
import type { ClientLibrary, PolicyLibrary } from "../../evaluate/library";
import { awc, hyper, reqwest, reqwestBlocking, tonic, ureq } from "./http";
import { flagd, lapin, rdkafka } from "./messaging";
import { diesel, sqlx, tokioPostgres } from "./sql";
import { mongodb, redis } from "./stores";

const RUST_CLIENTS: readonly ClientLibrary[] = [
  reqwest,
  reqwestBlocking,
  awc,
  hyper,
  ureq,
  tonic,
  sqlx,
  tokioPostgres,
  diesel,
  redis,
  mongodb,
  lapin,
  rdkafka,
  flagd,
];

const RUST_POLICIES: readonly PolicyLibrary[] = [
  {
    name: "reqwest-retry",
    roots: ["reqwest_retry.RetryTransientMiddleware"],
    runs: "",
    retry: { ...UNDETERMINED, when: "new_with_policy*", options: ["build_with_max_retries(0)"] },
  },
  {
    name: "tokio-retry",
    roots: ["tokio_retry.Retry", "tokio_retry.RetryIf", "tokio_retry2.Retry"],
    runs: "spawn start",
    retry: { ...UNDETERMINED, when: "spawn start", options: ["take(0)"] },
  },
  {
    name: "backoff",
    roots: ["backoff.retry", "backoff.retry_notify", "backoff.future"],
    runs: "retry retry_notify",
    retry: { ...UNDETERMINED, when: "retry retry_notify" },
  },
];

export const RUST: Ecosystem = {
  clients: RUST_CLIENTS,
  policies: RUST_POLICIES,
  constructs: {
    // The extractors of actix-web, axum and Rocket, and the pools of r2d2, bb8 and deadpool.
    holder: /^(?:Data|ThinData|State|Extension)$/,
    pool: /^(?:Pool|PooledConnection|Object|\w*ConnectionManager)$/,
  },
  frameworks: [configuration, webServers, dieselQueries, standardLibrary],
  tools: [],
};
