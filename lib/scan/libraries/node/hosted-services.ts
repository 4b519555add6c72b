import { UNDETERMINED } from "../defaults";
import type { ClientLibrary } from "../../evaluate/library";

/** Clients whose defaults were not checked. They still show what the service depends on. */
function hosted(technology: string, roots: string[], operations: ClientLibrary["operations"]): ClientLibrary {
  const target = { kind: "external", technology } as const;
  return {
    name: roots[0] ?? technology,
    roots,
    protocol: "http",
    target,
    operations,
    timeout: UNDETERMINED,
    retry: UNDETERMINED,
  };
}

export const HOSTED_SERVICES: ClientLibrary[] = [
  hosted("algolia", ["algoliasearch"], { verb: "search* *Object *Objects" }),
  hosted("docker", ["dockerode"], { verb: "list* create* pull run buildImage" }),
  hosted("firebase", ["firebase-admin"], { write: "send sendEach* sendMulticast sendToDevice" }),
  hosted("gemini", ["@google/genai", "@google/generative-ai"], { read: "generateContent* embedContent sendMessage*" }),
  hosted("git", ["simple-git"], { read: "clone fetch pull listRemote", write: "push" }),
  hosted("graph.microsoft.com", ["@microsoft/microsoft-graph-client"], { verb: "get post put patch delete" }),
  hosted("google-cloud-tasks", ["@google-cloud/tasks"], { publish: "createTask", write: "deleteTask" }),
  hosted("google-pubsub", ["@google-cloud/pubsub"], { publish: "publish publishMessage", consume: "on:message" }),
  hosted("inngest", ["inngest"], { publish: "send", consume: "createFunction" }),
  hosted("qstash", ["@upstash/qstash"], { publish: "publish publishJSON" }),
  hosted("secret-manager", ["@google-cloud/secret-manager"], { read: "accessSecretVersion" }),
  hosted("supabase", ["@supabase/supabase-js"], {
    read: "select",
    write: "insert update upsert delete",
    unknown: "rpc",
  }),
  hosted("tinybird", ["@chronark/zod-bird"], { read: "buildPipe.call", write: "buildIngestEndpoint.call" }),
  hosted("vercel-blob", ["@vercel/blob"], { write: "put del", read: "list head" }),
];
