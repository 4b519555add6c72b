import type { NodeKind } from "@/lib/model/graph";
import { UNDETERMINED, givesUpAfter } from "../defaults";
import type { ClientLibrary } from "../../evaluate/library";
import { typesIn } from "./names";

const SOURCE = "https://docs.aws.amazon.com/sdk-for-net/v3/developer-guide/retries-timeouts.html";

function awsClient(
  name: string,
  kind: NodeKind,
  roots: string[],
  operations: ClientLibrary["operations"],
): ClientLibrary {
  return {
    name: `Amazon ${name}`,
    roots,
    protocol: "http",
    target: { kind, technology: name.toLowerCase(), exclusive: true },
    operations,
    address: [".ServiceURL"],
    subject: [".TableName", ".BucketName"],
    cancellable: true,
    // S3's client lifts the limit for transfers, in ways that depend on its version and the target framework.
    timeout:
      name === "S3"
        ? { ...UNDETERMINED, options: [".Timeout"] }
        : givesUpAfter(100_000, "aws/aws-sdk-net, HttpRequestMessageFactory.cs", [".Timeout"]),
    retry: {
      options: [".MaxErrorRetry"],
      default: "unknown",
      when: "Amazon* IAmazon* *Async",
      backoff: "exponential",
      note: "It retries, as often as its retry mode says.",
      source: SOURCE,
    },
  };
}

export const AWS_CLIENTS = [
  awsClient("S3", "datastore", typesIn("Amazon.S3", "IAmazonS3 AmazonS3Client Transfer.TransferUtility"), {
    verb: "*Object*Async *Bucket*Async UploadAsync DownloadAsync",
  }),
  awsClient(
    "DynamoDB",
    "datastore",
    typesIn(
      "Amazon.DynamoDBv2",
      "IAmazonDynamoDB AmazonDynamoDBClient DataModel.IDynamoDBContext DataModel.DynamoDBContext",
    ),
    { verb: "*Async" },
  ),
  awsClient("SQS", "broker", typesIn("Amazon.SQS", "IAmazonSQS AmazonSQSClient"), {
    publish: "SendMessage*",
    consume: "ReceiveMessageAsync",
    acknowledge: "DeleteMessage*",
    read: "GetQueue*Async",
  }),
  awsClient(
    "SNS",
    "broker",
    typesIn(
      "Amazon.SimpleNotificationService",
      "IAmazonSimpleNotificationService AmazonSimpleNotificationServiceClient",
    ),
    { publish: "Publish*" },
  ),
  awsClient(
    "SES",
    "external",
    ["", "V2"].flatMap((version) =>
      typesIn(
        `Amazon.SimpleEmail${version}`,
        `IAmazonSimpleEmailService${version} AmazonSimpleEmailService${version}Client`,
      ),
    ),
    { write: "Send*Email*" },
  ),
];
