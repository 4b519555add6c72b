import { UNDETERMINED, noRetry, noTimeout } from "../defaults";
import type { ClientLibrary } from "../../evaluate/library";
import { unchecked } from "../unchecked";
import { KAFKA } from "./kafka";
import { refusals, transientQueue } from "../common/amqp";

const PIKA = "PyPI pika, connection.py";
const AIO_PIKA = "PyPI aio-pika, exchange.py";
const RABBITMQ = { kind: "broker", technology: "rabbitmq" } as const;

export const pika: ClientLibrary = {
  name: "pika",
  roots: ["pika"],
  protocol: "amqp",
  target: RABBITMQ,
  operations: {
    connect: "BlockingConnection SelectConnection",
    publish: "basic_publish",
    consume: "basic_consume basic_get consume",
    acknowledge: "basic_ack basic_nack basic_reject",
  },
  address: ["ConnectionParameters|URLParameters(0)", ".host", ".url"],
  subject: [
    "(*).queue",
    "(*).routing_key",
    "(*).exchange",
    "basic_publish(1)",
    "basic_publish|basic_consume|basic_get|consume(0)",
  ],
  timeout: { ...noTimeout(PIKA, [".blocked_connection_timeout s"]), parameters: ["blocked_connection_timeout s"] },
  connectTimeout: {
    options: [".stack_timeout s"],
    default: 15_000,
    note: "It gives up connecting after 15 s.",
    source: PIKA,
  },
  retry: noRetry(PIKA),
  connectRetry: { ...noRetry(PIKA), attemptOptions: [".connection_attempts"], backoff: "fixed" },
  signs: {
    ...refusals({ basic_nack: 2, basic_reject: 1 }, "basic_nack basic_reject"),
    "opens-single-connection": "BlockingConnection",
    "needs-first-connect": "*",
    "watches-connection": [{ calls: "add_on_close_callback", byName: true }],
    "declares-transient-queue": [transientQueue("queue_declare", 2, 3, true)],
  },
  advice: { acknowledge: "pass `auto_ack=False`, and call `basic_ack` after the write" },
};

export const OTHER_BROKERS: ClientLibrary[] = [
  unchecked(
    "aio_pika",
    RABBITMQ,
    {
      connect: "connect connect_robust",
      publish: "publish",
      consume: "consume iterator",
      acknowledge: "ack nack reject",
    },
    {
      name: "aio-pika",
      protocol: "amqp",
      continues: "iterator",
      address: ["connect|connect_robust(0)", ".url", ".host"],
      subject: ["(*).routing_key", "publish(1)", "declare_queue|get_queue(0)", "declare_queue(*).name"],
      timeout: noTimeout(AIO_PIKA, ["(*).timeout s"]),
      connectTimeout: { ...UNDETERMINED, options: ["(*).timeout s"] },
      retry: noRetry(AIO_PIKA),
      connectRetry: UNDETERMINED,
      signs: {
        ...refusals({ nack: 1, reject: 0 }, "nack"),
        "needs-first-connect": "*",
        "opens-single-connection": "aio_pika.connect",
      },
      advice: { reconnect: "use `connect_robust`" },
    },
  ),
  unchecked(
    "kombu",
    RABBITMQ,
    {
      connect: "connect ensure_connection",
      publish: "publish put",
      consume: "Consumer",
      acknowledge: "ack reject requeue",
    },
    { protocol: "amqp", address: ["Connection(0)"], subject: ["(*).routing_key", "Queue|SimpleQueue(0)"] },
  ),
  unchecked(
    "nameko.rpc nameko.events",
    RABBITMQ,
    { unknown: "RpcProxy.* ServiceRpc.*", publish: "EventDispatcher.call" },
    { name: "Nameko", protocol: "amqp" },
  ),
  unchecked("faust", KAFKA, { publish: "send" }, { protocol: "kafka", address: [".broker"], subject: ["topic(0)"] }),
  unchecked(
    "nats",
    { kind: "broker", technology: "nats" },
    {
      connect: "connect",
      publish: "publish",
      read: "request",
      consume: "subscribe pull_subscribe",
      acknowledge: "ack nak",
    },
    { protocol: "nats", address: ["connect(0)", ".servers"], subject: ["(0)"], signs: { "needs-first-connect": "*" } },
  ),
  unchecked(
    "paho.mqtt",
    { kind: "broker", technology: "mqtt" },
    { connect: "connect connect_async", publish: "publish single", consume: "subscribe" },
    { protocol: "mqtt", address: ["connect|connect_async(0)", ".host", ".hostname"], subject: ["(0)"] },
  ),
  ...[
    { module: "rabbit", target: RABBITMQ, protocol: "amqp" },
    { module: "kafka", target: KAFKA, protocol: "kafka" },
  ].map(({ module, target, protocol }) =>
    unchecked(
      `faststream.${module}`,
      target,
      { publish: "publish" },
      { protocol, address: ["*Broker|*Router(0)"], subject: ["(1)", "(*).queue", "(*).topic"] },
    ),
  ),
];
