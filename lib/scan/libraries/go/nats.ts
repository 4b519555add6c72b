import { UNDETERMINED, givesUpAfter, noRetry, noTimeout, triesInAll } from "../defaults";
import type { ClientLibrary } from "../../evaluate/library";

const SOURCE = "https://github.com/nats-io/nats.go/blob/main/nats.go";

export const nats: ClientLibrary = {
  name: "nats.go",
  roots: ["github.com/nats-io/nats.go", "github.com/nats-io/stan.go"],
  protocol: "nats",
  target: { kind: "broker", technology: "nats" },
  operations: {
    connect: "Connect",
    publish: "Publish* Request*",
    consume: "Subscribe* QueueSubscribe* Consume Fetch",
    acknowledge: "Ack Nak",
  },
  address: ["NatsURL|Connect(0)"],
  subject: ["Publish|Request|Subscribe|QueueSubscribe(0)"],
  cancellable: true,
  timeout: noTimeout(SOURCE, ["Request(2) ns"]),
  connectTimeout: {
    options: ["Timeout(0) ns"],
    default: 2000,
    note: "It gives up connecting after 2 s.",
    source: SOURCE,
  },
  retry: noRetry(SOURCE),
  connectRetry: { ...UNDETERMINED, when: "RetryOnFailedConnect" },
  signs: { "needs-first-connect": "*" },
};

const JETSTREAM = "https://github.com/nats-io/nats.go/blob/main/jetstream/publish.go";

/** Unlike a plain publish, this one waits for the stream to say that it has stored the message. */
export const jetStream: ClientLibrary = {
  ...nats,
  name: "nats.go JetStream",
  roots: ["github.com/nats-io/nats.go/jetstream"],
  subject: ["Publish(1)"],
  timeout: givesUpAfter(5000, JETSTREAM, ["WithDefaultTimeout(0) ns"]),
  retry: triesInAll(3, JETSTREAM, { only: "Publish PublishMsg", options: ["WithRetryAttempts(0)"], backoff: "fixed" }),
};
