import { UNDETERMINED } from "../defaults";
import type { ClientLibrary } from "../../evaluate/library";
import { classes } from "./roots";

const source = "Apache Kafka, ProducerConfig.java";

const KAFKA = {
  protocol: "kafka",
  target: { kind: "broker", technology: "kafka" },
  address: [".bootstrap_servers"],
  addressSettings: [
    "spring.kafka.bootstrap-servers",
    "spring.kafka.producer.bootstrap-servers",
    "spring.kafka.consumer.bootstrap-servers",
    "spring.cloud.stream.kafka.binder.brokers",
    "kafka.bootstrap.servers",
  ],
} satisfies Partial<ClientLibrary>;

export const kafkaProducer: ClientLibrary = {
  ...KAFKA,
  name: "Kafka producer",
  roots: [
    ...classes("org.apache.kafka.clients.producer", "KafkaProducer Producer ProducerRecord"),
    ...classes(
      "org.springframework.kafka.core",
      "KafkaTemplate KafkaOperations DefaultKafkaProducerFactory reactive.ReactiveKafkaProducerTemplate",
    ),
    "org.springframework.kafka.requestreply.ReplyingKafkaTemplate",
    "reactor.kafka.sender.KafkaSender",
  ],
  operations: { publish: "send sendDefault sendAndReceive" },
  subject: ["ProducerRecord(0)", "(0)"],
  timeout: {
    options: [".delivery_timeout_ms"],
    settings: ["spring.kafka.producer.properties.delivery.timeout.ms"],
    default: 120_000,
    note: "It gives up on a record after two minutes.",
    source,
  },
  retry: { default: "unbounded", note: "It resends a record until its delivery timeout ends.", source },
  signs: {
    "sends-in-background": [
      { calls: "send", where: [{ of: ["(1)"], is: [null] }] },
      { calls: "*KafkaTemplate.send KafkaOperations.send" },
    ],
  },
};

export const kafkaConsumer: ClientLibrary = {
  ...KAFKA,
  name: "Kafka consumer",
  roots: [
    ...classes("org.apache.kafka.clients.consumer", "KafkaConsumer Consumer"),
    "org.springframework.kafka.support.Acknowledgment",
    "org.apache.kafka.streams.StreamsBuilder",
    "reactor.kafka.receiver.KafkaReceiver",
  ],
  operations: {
    consume: "poll receive StreamsBuilder.stream StreamsBuilder.table",
    acknowledge: "commitSync commitAsync acknowledge nack",
  },
  subject: ["subscribe|subscription|stream|table(0)"],
  timeout: { ...UNDETERMINED, options: ["poll(0)"] },
  retry: UNDETERMINED,
  signs: {
    "waits-out-outage": "*",
    // In the end Spring logs a message whose listener throws, and goes on.
    "discards-on-throw": [
      {
        annotation: "KafkaListener",
        without: "ackMode errorHandler Retryable*",
        unless: [{ calls: "*ErrorHandler", byName: true }],
      },
    ],
  },
};
