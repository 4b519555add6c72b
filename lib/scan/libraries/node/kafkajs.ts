import type { ClientLibrary } from "../../evaluate/library";

const SOURCE = "npm kafkajs, src/retry/defaults.js and src/producer/messageProducer.js";

export const kafkajs: ClientLibrary = {
  name: "KafkaJS",
  roots: ["kafkajs", "@confluentinc/kafka-javascript"],
  protocol: "kafka",
  target: { kind: "broker", technology: "kafka" },
  operations: { connect: "connect", publish: "send sendBatch", consume: "run", acknowledge: "commitOffsets" },
  address: [".brokers"],
  subject: [".topic", ".topics"],
  timeout: {
    options: [".requestTimeout", "(0).timeout"],
    default: 30_000,
    note: "It waits 30 s for a reply.",
    source: SOURCE,
  },
  connectTimeout: {
    options: [".connectionTimeout"],
    default: 1000,
    note: "It gives up connecting after 1 s.",
    source: SOURCE,
  },
  retry: {
    options: [".retry.retries"],
    default: 6,
    backoff: "exponential",
    jitter: true,
    note: "It retries five times.",
    source: SOURCE,
  },
  signs: { drains: [{ calls: "disconnect stop", byName: true }], "waits-out-outage": "*" },
};
