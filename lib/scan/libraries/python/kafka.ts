import { UNDETERMINED } from "../defaults";
import type { ClientLibrary } from "../../evaluate/library";
import { librdkafkaOffsets } from "../common/librdkafka";

export const KAFKA = { kind: "broker", technology: "kafka" } as const;

const KAFKA_PYTHON = "PyPI kafka-python, producer/kafka.py";

const kafkaPython: ClientLibrary = {
  name: "kafka-python",
  roots: ["kafka"],
  protocol: "kafka",
  target: KAFKA,
  operations: {
    connect: "KafkaProducer",
    publish: "send",
    consume: "KafkaConsumer",
    acknowledge: "commit commit_async",
  },
  continues: "KafkaConsumer",
  address: [".bootstrap_servers"],
  subject: ["(0)", "(*).topic", "subscribe(0)", "subscribe(*).topics"],
  timeout: {
    options: [".request_timeout_ms"],
    default: 30_000,
    note: "A request is limited to 30 s.",
    source: KAFKA_PYTHON,
  },
  retry: { ...UNDETERMINED, options: [".retries"] },
  connectRetry: UNDETERMINED,
  signs: { "waits-out-outage": "*", "needs-first-connect": "*", "sends-in-background": "send" },
};

const AIOKAFKA = "PyPI aiokafka, producer/producer.py";

const aiokafka: ClientLibrary = {
  ...kafkaPython,
  name: "aiokafka",
  roots: ["aiokafka"],
  operations: { connect: "start", publish: "send send_and_wait", consume: "AIOKafkaConsumer", acknowledge: "commit" },
  continues: "AIOKafkaConsumer",
  timeout: {
    options: [".request_timeout_ms"],
    default: 40_000,
    note: "A request is limited to 40 s.",
    source: AIOKAFKA,
  },
  retry: { default: "varies", backoff: "fixed", note: "It retries until the request's limit.", source: AIOKAFKA },
  signs: { "waits-out-outage": "*" },
};

const LIBRDKAFKA = "https://github.com/confluentinc/librdkafka/blob/master/CONFIGURATION.md";

/** Its dotted keys are passed on with underscores. */
const confluentProducer: ClientLibrary = {
  name: "confluent-kafka producer",
  roots: ["confluent_kafka"],
  protocol: "kafka",
  target: KAFKA,
  operations: { publish: "produce" },
  address: [".bootstrap_servers"],
  subject: ["(0)", "(*).topic"],
  timeout: {
    options: [".message_timeout_ms", ".delivery_timeout_ms"],
    default: 300_000,
    note: "Delivery is given up after five minutes.",
    source: LIBRDKAFKA,
  },
  retry: {
    options: [".retries", ".message_send_max_retries"],
    default: "varies",
    note: "It retries until the message times out.",
    source: LIBRDKAFKA,
  },
  signs: { "sends-in-background": "produce" },
};

const confluentConsumer: ClientLibrary = {
  ...confluentProducer,
  name: "confluent-kafka consumer",
  roots: ["Consumer", "DeserializingConsumer", "avro.AvroConsumer"].map((type) => `confluent_kafka.${type}`),
  operations: { consume: "poll consume", acknowledge: "commit" },
  subject: ["subscribe(0)"],
  timeout: { ...UNDETERMINED, options: ["poll(0) s", "(*).timeout s"] },
  retry: UNDETERMINED,
  ...librdkafkaOffsets("commit"),
};

export const KAFKA_CLIENTS = [kafkaPython, aiokafka, confluentProducer, confluentConsumer];
