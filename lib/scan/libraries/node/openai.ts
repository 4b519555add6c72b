import { triesInAll } from "../defaults";
import type { ClientLibrary } from "../../evaluate/library";
import { limitOfFetch } from "./fetch";

const SOURCE = "npm openai, client.js";

export const openai: ClientLibrary = {
  name: "openai",
  roots: ["openai"],
  protocol: "http",
  target: { kind: "external", technology: "openai" },
  operations: { read: "create generate parse stream retrieve list" },
  address: [".baseURL", ".endpoint"],
  addressSettings: ["OPENAI_BASE_URL", "AZURE_OPENAI_ENDPOINT"],
  cancellable: true,
  timeout: { options: [".timeout"], default: 600_000, note: "It gives up after 10 minutes.", source: SOURCE },
  retry: {
    options: [".maxRetries"],
    default: 3,
    backoff: "exponential",
    jitter: true,
    note: "It retries twice.",
    source: SOURCE,
  },
};

/** It is generated as OpenAI's is, with the same defaults. */
export const anthropic: ClientLibrary = {
  ...openai,
  name: "@anthropic-ai/sdk",
  roots: ["@anthropic-ai/sdk"],
  target: { kind: "external", technology: "anthropic" },
  operations: { read: "create stream" },
  addressSettings: ["ANTHROPIC_BASE_URL"],
};

/** LangChain's models call the vendor's own client with its retries off, and retry by themselves. */
function langChainOver(client: ClientLibrary, name: string): ClientLibrary {
  return {
    ...client,
    name,
    roots: [name],
    operations: { read: "invoke stream batch embedQuery embedDocuments" },
    address: [".configuration.baseURL", ".anthropicApiUrl"],
    timeout: { ...client.timeout, options: [".timeout", ".configuration.timeout", ".clientOptions.timeout"] },
    retry: triesInAll(7, "npm @langchain/core, utils/async_caller.js", {
      options: [".maxRetries"],
      backoff: "exponential",
    }),
  };
}

export const LANGCHAIN = [langChainOver(openai, "@langchain/openai"), langChainOver(anthropic, "@langchain/anthropic")];

/** The model that it is given decides whom it calls. */
export const aiSdk: ClientLibrary = {
  name: "AI SDK",
  roots: ["ai"],
  protocol: "http",
  operations: { read: "ai.generateText ai.generateObject ai.streamText ai.streamObject ai.embed ai.embedMany" },
  cancellable: true,
  timeout: limitOfFetch(["(0).timeout"]),
  retry: triesInAll(3, "npm ai, prepare-retries.ts", { options: ["(0).maxRetries"], backoff: "exponential" }),
  advice: { bound: "pass `abortSignal: AbortSignal.timeout(…)`" },
};
