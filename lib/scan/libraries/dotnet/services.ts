import { UNDETERMINED, givesUpAfter } from "../defaults";
import type { ClientLibrary } from "../../evaluate/library";
import { typesIn } from "./names";

const MINIO = "minio/minio-dotnet, MinioClientExtensions.cs";

type Described = Omit<ClientLibrary, "protocol" | "timeout" | "retry"> & Partial<ClientLibrary>;

/** A client whose calls are known and whose defaults were not checked. */
function client(described: Described): ClientLibrary {
  return { protocol: "http", cancellable: true, timeout: UNDETERMINED, retry: UNDETERMINED, ...described };
}

export const SERVICE_CLIENTS: readonly ClientLibrary[] = [
  client({
    name: "OpenFeature flagd provider",
    roots: ["OpenFeature.Providers.Flagd.FlagdProvider", "OpenFeature.Contrib.Providers.Flagd.FlagdProvider"],
    protocol: "grpc",
    target: { kind: "service", technology: "flagd" },
    operations: { connect: "FlagdProvider" },
    address: ["WithHost|FlagdProvider(0)"],
    addressSettings: ["FLAGD_HOST"],
  }),
  client({
    name: "EventStoreDB client",
    roots: [
      ...typesIn("EventStore.Client", "EventStoreClient EventStorePersistentSubscriptionsClient"),
      ...typesIn("EventStore.ClientAPI", "EventStoreConnection IEventStoreConnection"),
      "KurrentDB.Client.KurrentDBClient",
    ],
    protocol: "eventstore",
    target: { kind: "datastore", technology: "eventstore" },
    operations: { write: "AppendToStreamAsync", read: "ReadStream* ReadAll*", consume: "SubscribeTo*" },
    address: ["Create(0)"],
  }),
  client({
    name: "Consul client",
    roots: typesIn("Consul", "ConsulClient IConsulClient"),
    target: { kind: "service", technology: "consul" },
    operations: { write: "ServiceRegister ServiceDeregister KV.Put", read: "Service Services KV.Get" },
    address: [".Address"],
  }),
  client({
    name: "Microsoft.Azure.ServiceBus",
    roots: typesIn(
      "Microsoft.Azure.ServiceBus",
      "TopicClient ITopicClient QueueClient IQueueClient SubscriptionClient ISubscriptionClient",
    ),
    protocol: "amqp",
    target: { kind: "broker", technology: "azure-service-bus", exclusive: true },
    operations: { publish: "SendAsync", consume: "RegisterMessageHandler", acknowledge: "CompleteAsync AbandonAsync" },
    address: ["*Client(0)"],
  }),
  client({
    name: "MinIO client",
    roots: typesIn("Minio", "MinioClient IMinioClient"),
    target: { kind: "datastore", technology: "s3" },
    operations: {
      read: "GetObjectAsync StatObjectAsync BucketExistsAsync",
      write: "PutObjectAsync RemoveObjectAsync MakeBucketAsync",
    },
    address: ["WithEndpoint|MinioClient(0)"],
    timeout: givesUpAfter(100_000, MINIO, ["WithTimeout(0)"]),
    retry: { ...UNDETERMINED, when: "WithRetryPolicy" },
  }),
  client({
    name: "SignalR client",
    roots: typesIn("Microsoft.AspNetCore.SignalR.Client", "HubConnection HubConnectionBuilder"),
    protocol: "websocket",
    operations: { connect: "StartAsync", unknown: "InvokeAsync SendAsync" },
    address: ["WithUrl(0)"],
  }),
];
