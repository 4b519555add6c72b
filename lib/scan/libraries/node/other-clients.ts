import { UNDETERMINED } from "../defaults";
import type { ClientLibrary } from "../../evaluate/library";
import { refusals, transientQueue } from "../common/amqp";

type Shape = Omit<ClientLibrary, "name" | "roots" | "timeout" | "retry">;

/** Clients whose defaults were not checked. They still show what the service depends on. */
function client(name: string, shape: Shape): ClientLibrary {
  return { name, roots: [name], ...shape, timeout: { ...UNDETERMINED, options: ["(*).timeout"] }, retry: UNDETERMINED };
}

const memcached: Shape = {
  protocol: "memcached",
  target: { kind: "datastore", technology: "memcached" },
  operations: { read: "get gets getMulti", write: "set add replace del delete incr decr" },
  address: ["memcached|create(0)"],
};

export const OTHER_CLIENTS: ClientLibrary[] = [
  client("memcached", memcached),
  client("memjs", memcached),
  client("mqtt", {
    protocol: "mqtt",
    target: { kind: "broker", technology: "mqtt" },
    operations: { connect: "connect connectAsync", publish: "publish publishAsync", consume: "on:message" },
    address: [".host", "connect|connectAsync(0)"],
    subject: ["publish|subscribe(0)"],
  }),
  client("kafka-node", {
    protocol: "kafka",
    target: { kind: "broker", technology: "kafka" },
    operations: { publish: "send", consume: "on:message" },
    address: [".kafkaHost"],
  }),
  client("amqp-connection-manager", {
    protocol: "amqp",
    target: { kind: "broker", technology: "rabbitmq" },
    operations: { connect: "connect", publish: "publish sendToQueue", consume: "consume", acknowledge: "ack nack" },
    address: ["connect(0)"],
    subject: ["publish|sendToQueue|consume(0)"],
    signs: { ...refusals({ nack: 2 }, "nack"), "declares-transient-queue": [transientQueue("assertQueue")] },
  }),
  client("@golevelup/nestjs-rabbitmq", {
    protocol: "amqp",
    target: { kind: "broker", technology: "rabbitmq" },
    operations: { connect: "forRoot", publish: "publish request" },
    address: [".uri"],
    subject: ["publish(0)"],
  }),
  client("elasticsearch", {
    protocol: "http",
    target: { kind: "datastore", technology: "elasticsearch" },
    operations: { read: "search get count ping", write: "index create update delete bulk" },
    address: [".host", ".hosts"],
  }),
  client("cassandra-driver", {
    protocol: "cassandra",
    target: { kind: "datastore", technology: "cassandra" },
    operations: { connect: "connect", statement: "execute batch" },
    address: [".contactPoints"],
    subject: ["(0)"],
  }),
  client("slonik", {
    protocol: "postgresql",
    target: { kind: "datastore", technology: "postgresql" },
    operations: { statement: "query any anyFirst many manyFirst one oneFirst maybeOne maybeOneFirst exists" },
    address: ["createPool(0)"],
  }),
  client("graphile-worker", {
    protocol: "postgresql",
    target: { kind: "datastore", technology: "postgresql" },
    operations: { publish: "addJob quickAddJob", connect: "run makeWorkerUtils" },
    address: [".connectionString"],
    subject: ["addJob(0)", "quickAddJob(1)"],
  }),
  client("sqs-consumer", {
    protocol: "http",
    target: { kind: "broker", technology: "sqs" },
    operations: { consume: "Consumer.create Consumer" },
  }),
  client("@temporalio/client", {
    protocol: "grpc",
    target: { kind: "service", technology: "temporal" },
    operations: { connect: "connect", write: "start execute signal signalWithStart", read: "query describe" },
    address: [".address"],
  }),
  client("consul", {
    protocol: "http",
    target: { kind: "service", technology: "consul" },
    operations: { write: "register deregister kv.set", read: "health.service service.nodes service.list kv.get" },
    address: ["consul(0).host"],
  }),
  client("needle", {
    protocol: "http",
    operations: { request: "needle get head post put patch delete" },
    url: ["needle(1)", "(0)"],
    method: ["needle(0)"],
  }),
  client("@hapi/wreck", {
    protocol: "http",
    operations: { request: "request get post put patch delete" },
    address: [".baseUrl"],
    url: ["request(1)", "(0)"],
    method: ["request(0)"],
  }),
  client("graphql-request", {
    protocol: "http",
    operations: { unknown: "request rawRequest" },
    address: ["GraphQLClient(0)", "(0).url", "(0)"],
  }),
  // The sidecar's own resiliency policies decide what bounds and repeats these.
  client("@dapr/dapr", {
    protocol: "dapr",
    operations: {
      unknown: "invoker.invoke",
      publish: "pubsub.publish pubsub.publishBulk",
      consume: "pubsub.subscribe",
      read: "state.get state.getBulk state.query",
      write: "state.save state.delete state.transaction binding.send",
    },
    address: ["Sidecar(0)"],
    subject: ["publish|subscribe|invoke(1)"],
  }),
];
