import { serviceBus } from "./azure";
import { UNDETERMINED, noTimeout } from "../defaults";
import type { ClientLibrary } from "../../evaluate/library";
import type { Names } from "../../evaluate/names";
import { typesIn, withAsync } from "./names";

/** The calls with which a bus's start-up code chooses each broker. */
export const TRANSPORTS: Record<string, Names> = {
  rabbitmq:
    "UsingRabbitMq CreateUsingRabbitMq UseRabbitMQ UseRabbitMq UseRabbitMqUsingNamedConnection RabbitMQTransport",
  "azure-service-bus": "UsingAzureServiceBus CreateUsingAzureServiceBus UseAzureServiceBus AzureServiceBusTransport",
  sqs: "UsingAmazonSqs UseAmazonSQS UseAmazonSqsTransport SqsTransport",
  activemq: "UsingActiveMq",
  kafka: "UseKafka",
};

function bus(name: string, roots: string[], publish: Names): ClientLibrary {
  const target = { kind: "broker", technology: null } as const;
  return { name, roots, protocol: "amqp", target, operations: { publish }, timeout: UNDETERMINED, retry: UNDETERMINED };
}

export const anyBus = bus("Message bus", [], "");

export const BUSES: readonly ClientLibrary[] = [
  bus(
    "MassTransit",
    typesIn(
      "MassTransit",
      "IBus IBusControl IPublishEndpoint ISendEndpointProvider ISendEndpoint IRequestClient IMessageScheduler ConsumeContext",
    ),
    "Publish PublishBatch Send GetResponse RespondAsync SchedulePublish",
  ),
  bus(
    "NServiceBus and Rebus",
    [...typesIn("NServiceBus", "IMessageSession IEndpointInstance IMessageHandlerContext"), "Rebus.Bus.IBus"],
    "Publish Send SendLocal Reply",
  ),
  bus("CAP", ["DotNetCore.CAP.ICapPublisher"], withAsync("Publish PublishDelay")),
  bus("Wolverine", ["Wolverine.IMessageBus"], "PublishAsync SendAsync"),
];

/** A bus sends with Azure's own client, and may give it other numbers. */
const THROUGH_AZURE_SDK: Pick<ClientLibrary, "timeout" | "retry"> = {
  timeout: { ...serviceBus.timeout, default: "varies", note: "Azure's client limits each try." },
  retry: { ...serviceBus.retry, default: "varies", note: "Azure's client retries." },
};

export function onTransport(library: ClientLibrary, technology: string): ClientLibrary {
  return {
    ...library,
    ...(technology === "azure-service-bus" && THROUGH_AZURE_SDK),
    protocol: /rabbitmq|service-bus/.test(technology) ? "amqp" : technology,
    target: { kind: "broker", technology },
    address: ["Host(0)", ".HostName", "Transport(0)"],
    subject: ["(0)"],
  };
}

const MASS_TRANSIT =
  "https://github.com/MassTransit/MassTransit/blob/develop/src/Transports/MassTransit.RabbitMqTransport/RabbitMqTransport/Configuration/RabbitMqHostConfiguration.cs";

/** What bounds and repeats a message that MassTransit sends straight to RabbitMQ. */
export const SENDING_TO_RABBITMQ: Pick<ClientLibrary, "timeout" | "retry" | "cancellable"> = {
  cancellable: true,
  timeout: noTimeout(MASS_TRANSIT),
  retry: {
    default: 1001,
    backoff: "exponential",
    note: "While the broker cannot be reached, it tries again up to 1,000 times, 3 to 30 seconds apart.",
    source: MASS_TRANSIT,
  },
};
