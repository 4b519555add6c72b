import { UNDETERMINED } from "../defaults";
import type { ClientLibrary } from "../../evaluate/library";
import { OUTAGES } from "./failures";
import { refusals } from "../common/amqp";

const BUNNY = "https://github.com/ruby-amqp/bunny/blob/main/lib/bunny/transport.rb";

export const bunny: ClientLibrary = {
  name: "Bunny",
  roots: ["Bunny"],
  protocol: "amqp",
  target: { kind: "broker", technology: "rabbitmq" },
  operations: {
    connect: "start",
    publish: "publish basic_publish",
    consume: "subscribe pop",
    acknowledge: "ack nack reject acknowledge basic_ack basic_nack",
  },
  address: ["new(0)", ".host", ".hostname", ".hosts"],
  addressSettings: ["RABBITMQ_URL"],
  subject: ["(*).routing_key", "queue|fanout|topic|direct(0)"],
  failures: OUTAGES,
  timeout: {
    options: [".write_timeout s"],
    only: "*publish *ack* reject",
    default: 30_000,
    note: "A write to the socket is limited to 30 s.",
    source: BUNNY,
  },
  connectTimeout: {
    options: [".connection_timeout s", ".connect_timeout s"],
    default: 30_000,
    note: "It gives up connecting after 30 s.",
    source: BUNNY,
  },
  retry: UNDETERMINED,
  signs: { ...refusals({ nack: 2, reject: 1, basic_nack: 2, basic_reject: 1 }) },
};

/** Most of its operations are those of the service's jobs. */
export const sidekiq: ClientLibrary = {
  name: "Sidekiq",
  roots: ["Sidekiq"],
  protocol: "redis",
  target: { kind: "datastore", technology: "redis" },
  operations: { publish: "Client.push Client.push_bulk" },
  address: [".redis.url", ".redis.host"],
  addressSettings: ["REDIS_URL"],
  subject: ["(0)"],
  failures: OUTAGES,
  timeout: {
    options: [".redis.network_timeout s", ".redis.timeout s"],
    default: 3000,
    note: "Current versions wait 3 s for Redis.",
    source: "https://github.com/sidekiq/sidekiq/blob/main/lib/sidekiq/redis_connection.rb",
  },
  retry: {
    options: [".redis.reconnect_attempts"],
    default: 2,
    backoff: "none",
    note: "It reconnects and repeats a command once.",
    source: "https://github.com/sidekiq/sidekiq/blob/main/lib/sidekiq/redis_client_adapter.rb",
  },
};

export const flagd: ClientLibrary = {
  name: "OpenFeature flagd provider",
  roots: ["OpenFeature.Flagd.Provider"],
  protocol: "grpc",
  target: { kind: "service", technology: "flagd" },
  operations: { connect: "build_client" },
  address: [".host"],
  addressSettings: ["FLAGD_HOST"],
  timeout: UNDETERMINED,
  retry: UNDETERMINED,
};
