import { noTimeout, triesInAll } from "../defaults";
import type { ClientLibrary } from "../../evaluate/library";
import { CLIENT_LIMITS } from "./net-http";

const SOURCE = "https://github.com/aws/aws-sdk-go-v2/blob/main/aws/retry/standard.go";

function service(id: string, kind: "datastore" | "broker" | "external"): ClientLibrary {
  return {
    name: `aws-sdk-go-v2 ${id}`,
    roots: [`service/${id}`, `service/${id}v2`, `feature/${id}`].map((part) => `github.com/aws/aws-sdk-go-v2/${part}`),
    protocol: "http",
    target: { kind, technology: id },
    operations: {
      consume: "ReceiveMessage",
      acknowledge: "DeleteMessage",
      publish: "SendMessage* Publish",
      verb: "*Object *Objects ListObjectsV2 *Item *Items Query Scan Upload Download Send*Email GetSecretValue *MultipartUpload UploadPart HeadBucket",
    },
    address: [".BaseEndpoint"],
    cancellable: true,
    timeout: noTimeout(SOURCE, ["WithTimeout(0) ns"]),
    retry: {
      attemptOptions: ["WithRetryMaxAttempts(0)", ".RetryMaxAttempts"],
      default: 3,
      backoff: "exponential",
      jitter: true,
      note: "It tries three times.",
      source: SOURCE,
    },
  };
}

const VERSION_1 = "https://github.com/aws/aws-sdk-go/blob/main/aws/client/default_retryer.go";

function olderService(id: string, kind: "datastore" | "broker" | "external"): ClientLibrary {
  return {
    ...service(id, kind),
    name: `aws-sdk-go ${id}`,
    roots: [`github.com/aws/aws-sdk-go/service/${id}`],
    operations: {
      consume: "ReceiveMessage*",
      publish: "SendMessage* Publish PublishWithContext",
      verb: "*Object *Item *WithContext Query Scan Upload Send*Email",
    },
    address: [".Endpoint"],
    timeout: noTimeout(VERSION_1, CLIENT_LIMITS),
    retry: triesInAll(id === "dynamodb" ? 11 : 4, VERSION_1, {
      options: ["WithMaxRetries(0)", ".MaxRetries"],
      backoff: "exponential",
      jitter: true,
    }),
  };
}

export const AWS: ClientLibrary[] = [service, olderService].flatMap((clientOf) => [
  clientOf("s3", "datastore"),
  clientOf("dynamodb", "datastore"),
  clientOf("sqs", "broker"),
  clientOf("sns", "broker"),
  clientOf("ses", "external"),
  clientOf("secretsmanager", "external"),
]);
