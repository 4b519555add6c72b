import { UNDETERMINED } from "../defaults";
import type { ClientLibrary } from "../../evaluate/library";
import { librdkafkaOffsets } from "../common/librdkafka";

const KAFKA: Pick<ClientLibrary, "protocol" | "target"> = {
  protocol: "kafka",
  target: { kind: "broker", technology: "kafka" },
};
const SARAMA = "https://github.com/IBM/sarama/blob/main/config.go";

export const sarama: ClientLibrary = {
  ...KAFKA,
  name: "sarama",
  roots: ["github.com/IBM/sarama", "github.com/Shopify/sarama"],
  operations: {
    connect: "NewSyncProducer NewAsyncProducer NewConsumer NewConsumerGroup NewClient",
    publish: "SendMessage SendMessages Input",
    consume: "Consume ConsumePartition",
    acknowledge: "MarkMessage",
  },
  address: ["New*(0)"],
  subject: [".Topic", "Consume(1)", "ConsumePartition(0)"],
  timeout: {
    options: [".ReadTimeout ns"],
    default: 30_000,
    note: "Connecting and each read are limited to 30 s.",
    source: SARAMA,
  },
  retry: {
    options: [".Max"],
    default: 4,
    backoff: "fixed",
    jitter: false,
    note: "It retries three times.",
    source: SARAMA,
  },
  signs: { "waits-out-outage": "*", "needs-first-connect": "*" },
};

const KAFKA_GO = "https://github.com/segmentio/kafka-go/blob/main/writer.go";

export const kafkaGo: ClientLibrary = {
  ...KAFKA,
  name: "kafka-go",
  roots: ["github.com/segmentio/kafka-go"],
  operations: {
    connect: "Dial DialLeader DialContext",
    publish: "WriteMessages",
    consume: "ReadMessage FetchMessage",
    acknowledge: "CommitMessages",
  },
  address: [".Brokers", "TCP(0)", "Dial(1)", "DialLeader|DialContext(2)"],
  subject: [".Topic"],
  cancellable: true,
  timeout: {
    only: "WriteMessages",
    options: [".WriteTimeout ns"],
    default: 10_000,
    note: "Each try at a write is limited to 10 s.",
    source: KAFKA_GO,
  },
  retry: {
    only: "WriteMessages",
    attemptOptions: [".MaxAttempts"],
    default: 10,
    backoff: "exponential",
    note: "It tries a write ten times.",
    source: KAFKA_GO,
  },
  signs: {
    "waits-out-outage": "*",
    // With a group it commits inside ReadMessage. FetchMessage is the one that does not.
    "settles-on-receipt": [{ calls: "ReadMessage", where: [{ of: [".GroupID"], not: [null] }] }],
  },
  advice: { acknowledge: "read with `FetchMessage`, and call `CommitMessages` after the write" },
};

export const confluentKafka: ClientLibrary = {
  ...KAFKA,
  name: "confluent-kafka-go",
  roots: ["github.com/confluentinc/confluent-kafka-go"],
  operations: { publish: "Produce", consume: "ReadMessage Poll", acknowledge: "Commit*" },
  addressSettings: ["KAFKA_BOOTSTRAP_SERVERS"],
  subject: ["Subscribe|SubscribeTopics(0)"],
  timeout: UNDETERMINED,
  retry: UNDETERMINED,
  ...librdkafkaOffsets("Commit*"),
};
