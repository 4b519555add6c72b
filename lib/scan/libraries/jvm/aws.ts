import { givesUpAfter, triesInAll } from "../defaults";
import type { ClientLibrary } from "../../evaluate/library";
import { classes } from "./roots";

const RETRY_OPTIONS = { options: ["numRetries(0)"], attemptOptions: ["maxAttempts(0)"] };

const AWS = {
  protocol: "http",
  address: ["endpointOverride|EndpointConfiguration(0)"],
  timeout: {
    options: ["apiCallTimeout|apiCallAttemptTimeout|socketTimeout(0)"],
    default: 30_000,
    note: "It waits 30 s for each read.",
    source: "AWS SDK for Java 2, SdkHttpConfigurationOption.java",
  },
  retry: {
    ...RETRY_OPTIONS,
    default: 4,
    note: "It makes four tries in its legacy retry mode, and three in the others.",
    source: "AWS SDK for Java 2, SdkDefaultRetrySetting.java",
  },
} satisfies Partial<ClientLibrary>;

function clientsOf(service: string): string[] {
  return classes(`software.amazon.awssdk.services.${service.toLowerCase()}`, `${service}Client ${service}AsyncClient`);
}

export const s3: ClientLibrary = {
  ...AWS,
  name: "AWS SDK for S3",
  roots: [...clientsOf("S3"), "software.amazon.awssdk.transfer.s3.S3TransferManager"],
  target: { kind: "datastore", technology: "s3", exclusive: true },
  operations: {
    read: "getObject* head* listObjects* listBuckets download*",
    write: "putObject copyObject deleteObject* upload* *MultipartUpload createBucket",
  },
};

export const dynamoDb: ClientLibrary = {
  ...AWS,
  name: "AWS SDK for DynamoDB",
  roots: [
    ...clientsOf("DynamoDb"),
    ...classes(
      "software.amazon.awssdk.enhanced.dynamodb",
      "DynamoDbEnhancedClient DynamoDbEnhancedAsyncClient DynamoDbTable DynamoDbAsyncTable",
    ),
  ],
  target: { kind: "datastore", technology: "dynamodb", exclusive: true },
  operations: {
    read: "getItem batchGetItem query scan",
    write: "putItem updateItem deleteItem batchWriteItem transactWriteItems",
  },
  subject: ["tableName|table(0)"],
  retry: {
    ...RETRY_OPTIONS,
    when: "*",
    default: "unknown",
    backoff: "exponential",
    note: "It retries up to eight times, depending on its version and retry mode.",
    source: "AWS SDK for Java 2, DynamoDbRetryPolicy.java",
  },
};

export const sqs: ClientLibrary = {
  ...AWS,
  name: "AWS SDK for SQS",
  roots: [...clientsOf("Sqs"), "io.awspring.cloud.sqs.operations.SqsTemplate"],
  target: { kind: "broker", technology: "sqs", exclusive: true },
  operations: { publish: "send sendMessage*", consume: "receive receiveMessage", acknowledge: "deleteMessage*" },
};

export const sns: ClientLibrary = {
  ...AWS,
  name: "AWS SDK for SNS",
  roots: [...clientsOf("Sns"), "io.awspring.cloud.sns.core.SnsTemplate"],
  target: { kind: "broker", technology: "sns", exclusive: true },
  operations: { publish: "publish* sendNotification convertAndSend" },
};

export const ses: ClientLibrary = {
  ...AWS,
  name: "AWS SDK for SES",
  roots: [...clientsOf("Ses"), ...clientsOf("SesV2")],
  target: { kind: "external", technology: "amazon-ses" },
  operations: { write: "send*Email" },
};

export const lambda: ClientLibrary = {
  ...AWS,
  name: "AWS SDK for Lambda",
  roots: clientsOf("Lambda"),
  target: { kind: "external", technology: "aws-lambda" },
  operations: { unknown: "invoke invokeAsync" },
};

export const kinesis: ClientLibrary = {
  ...AWS,
  name: "AWS SDK for Kinesis",
  roots: clientsOf("Kinesis"),
  target: { kind: "broker", technology: "kinesis", exclusive: true },
  operations: { publish: "putRecord*", consume: "getRecords" },
};

export const secretsManager: ClientLibrary = {
  ...AWS,
  name: "AWS SDK for Secrets Manager",
  roots: clientsOf("SecretsManager"),
  target: { kind: "external", technology: "aws-secrets-manager" },
  operations: { verb: "*Secret *SecretValue" },
};

const VERSION_1 = "AWS SDK for Java 1, ClientConfiguration.java and PredefinedRetryPolicies.java";

/** Version 1 has other classes and other defaults. */
function older(client: ClientLibrary, packageName: string, type: string): ClientLibrary {
  const names = ["", "Async"].flatMap((style) => ["", "Client", "ClientBuilder"].map((role) => type + style + role));
  return {
    ...client,
    name: client.name.replace("SDK", "SDK 1"),
    roots: classes(`com.amazonaws.services.${packageName}`, names.join(" ")),
    timeout: givesUpAfter(50_000, VERSION_1, ["*SocketTimeout|*RequestTimeout|*ClientExecutionTimeout(0)"]),
    retry: triesInAll(4, VERSION_1, { options: ["*MaxErrorRetry(0)"], backoff: "exponential", jitter: true }),
  };
}

export const OLDER_AWS: ClientLibrary[] = [
  older(s3, "s3", "AmazonS3"),
  older(sqs, "sqs", "AmazonSQS"),
  older(sns, "sns", "AmazonSNS"),
  older(ses, "simpleemail", "AmazonSimpleEmailService"),
  older(lambda, "lambda", "AWSLambda"),
];
