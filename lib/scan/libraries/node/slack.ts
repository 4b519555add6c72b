import { noRetry, noTimeout, triesInAll } from "../defaults";
import type { ClientLibrary } from "../../evaluate/library";
import { vendor } from "../targets";

const SOURCE = "npm @slack/web-api, WebClient.ts";

export const slack: ClientLibrary = {
  ...vendor("slack"),
  name: "@slack/web-api",
  roots: ["@slack/web-api"],
  operations: {
    read: "info list replies history lookupByEmail auth.test",
    write: "postMessage postEphemeral update chat.delete reactions.add open join upload* apiCall",
  },
  timeout: noTimeout(SOURCE, [".timeout"]),
  retry: triesInAll(11, SOURCE, { options: [".retryConfig.retries"], backoff: "exponential", jitter: true }),
  advice: { bound: "set `timeout` on the `WebClient`" },
};

const WEBHOOK = "npm @slack/webhook, IncomingWebhook.js";

export const slackWebhook: ClientLibrary = {
  ...vendor("slack"),
  name: "@slack/webhook",
  roots: ["@slack/webhook"],
  operations: { write: "send" },
  timeout: noTimeout(WEBHOOK, [".timeout"]),
  retry: { ...noRetry(WEBHOOK), options: [".retryConfig.retries"] },
  advice: { bound: "set `timeout` on the `IncomingWebhook`" },
};
