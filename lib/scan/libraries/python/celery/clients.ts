import type { ClientLibrary } from "../../../evaluate/library";
import { noTimeout } from "../../defaults";

export const celeryOnAmqp: ClientLibrary = {
  name: "Celery",
  roots: ["celery"],
  protocol: "amqp",
  target: { kind: "broker", technology: "rabbitmq" },
  operations: { publish: "send_task" },
  address: ["(*).broker"],
  subject: ["(0)"],
  timeout: noTimeout("PyPI kombu, messaging.py and transport/redis.py", [
    ".transport.socket_timeout s",
    ".transport.write_timeout s",
  ]),
  retry: { default: 4, note: "It retries sending a task three times.", source: "PyPI celery, app/defaults.py" },
  signs: {
    // It acknowledges a task before it runs. One that retries sends itself again.
    "settles-on-receipt": [
      {
        annotation: "task *_task",
        without: "retry *retry_* *acks_late base",
        unless: [{ option: "*acks_late *ACKS_LATE" }],
      },
    ],
  },
  advice: {
    bound: "set `socket_timeout` for Redis, or `write_timeout` for RabbitMQ, in `broker_transport_options`",
    acknowledge: "set `acks_late=True` and `task_acks_on_failure_or_timeout=False`",
  },
};

/** Chosen in place of the other by the broker's address. */
export const celeryOnRedis: ClientLibrary = {
  ...celeryOnAmqp,
  protocol: "redis",
  target: { kind: "datastore", technology: "redis" },
};
