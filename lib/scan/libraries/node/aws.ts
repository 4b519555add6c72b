import { noTimeout, triesInAll } from "../defaults";
import type { ClientLibrary } from "../../evaluate/library";

const SOURCE = "npm @smithy/util-retry and @smithy/node-http-handler";

/** By method, and by the command that is sent. */
const MESSAGING = {
  publish: "sendMessage* publish* send:SendMessage* send:Publish* send:PutRecord* send:PutEvents*",
  consume: "receiveMessage send:ReceiveMessage*",
  acknowledge: "deleteMessage* send:DeleteMessage*",
};

function service(id: string, target: NonNullable<ClientLibrary["target"]>, more: string[] = []): ClientLibrary {
  return {
    name: `@aws-sdk/client-${id}`,
    roots: [`@aws-sdk/client-${id}`, ...more],
    protocol: "http",
    target,
    operations: {
      ...MESSAGING,
      verb: "send *Object *Objects listObjectsV2 *MultipartUpload uploadPart *Item query scan upload Upload.done getSecretValue send*Email",
    },
    address: [".endpoint"],
    cancellable: true,
    timeout: {
      ...noTimeout(SOURCE, [".socketTimeout", ".requestHandler.socketTimeout"]),
      // It now only logs a warning, unless it is told to throw.
      conditional: {
        options: [".requestTimeout", ".requestHandler.requestTimeout"],
        before: { "@smithy/node-http-handler": "4.4.0", [`@aws-sdk/client-${id}`]: "3.910.0" },
        whenSet: [".throwOnRequestTimeout", ".requestHandler.throwOnRequestTimeout"],
      },
    },
    advice: { bound: "set `requestTimeout` and `throwOnRequestTimeout` on the client's `requestHandler`" },
    retry: {
      attemptOptions: [".maxAttempts"],
      default: 3,
      backoff: "exponential",
      jitter: true,
      note: "It tries three times.",
      source: SOURCE,
    },
  };
}

const VERSION_2 = "npm aws-sdk, lib/config.js";

/** The second version of the SDK, which has every service in one package. */
function bundled(id: string, kind: "datastore" | "broker"): ClientLibrary {
  const technology = id.toLowerCase();
  return {
    ...service(technology, { kind, technology }),
    name: `aws-sdk ${id}`,
    roots: [`aws-sdk.${id}`, `aws-sdk/clients/${technology}`],
    operations: { ...MESSAGING, verb: "*Object *Item query scan upload get put update delete batchGet batchWrite" },
    timeout: {
      options: [".httpOptions.timeout"],
      default: 120_000,
      note: "It gives up after 2 minutes.",
      source: VERSION_2,
    },
    retry: triesInAll(id === "DynamoDB" ? 11 : 4, VERSION_2, { options: [".maxRetries"], backoff: "exponential" }),
    advice: { bound: "set `httpOptions.timeout` on the client" },
  };
}

export const AWS: ClientLibrary[] = [
  bundled("S3", "datastore"),
  bundled("DynamoDB", "datastore"),
  bundled("SQS", "broker"),
  bundled("SNS", "broker"),
  service("s3", { kind: "datastore", technology: "s3" }, ["@aws-sdk/lib-storage"]),
  service("dynamodb", { kind: "datastore", technology: "dynamodb" }, ["@aws-sdk/lib-dynamodb"]),
  service("sqs", { kind: "broker", technology: "sqs" }),
  service("sns", { kind: "broker", technology: "sns" }),
  service("kinesis", { kind: "broker", technology: "kinesis" }),
  service("eventbridge", { kind: "broker", technology: "eventbridge" }),
  service("lambda", { kind: "external", technology: "aws-lambda" }),
  service("bedrock-runtime", { kind: "external", technology: "bedrock-runtime" }),
  service("ses", { kind: "external", technology: "amazon-ses" }, ["@aws-sdk/client-sesv2"]),
  service("secrets-manager", { kind: "external", technology: "aws-secrets-manager" }),
];
