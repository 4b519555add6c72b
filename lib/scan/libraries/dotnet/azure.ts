import type { NodeKind } from "@/lib/model/graph";
import { UNDETERMINED } from "../defaults";
import type { ClientLibrary } from "../../evaluate/library";
import { typesIn, withAsync } from "./names";
import { RECEIVE_MODES } from "../common/service-bus";

const SDK = "https://github.com/Azure/azure-sdk-for-net/blob/main/sdk";
const CORE = `${SDK}/core/Azure.Core/src/RetryOptions.cs`;
const COSMOS = "https://learn.microsoft.com/dotnet/api/microsoft.azure.cosmos.cosmosclientoptions";
export const KEY_VAULT = "Azure.Security.KeyVault.Secrets.SecretClient";
export const APP_CONFIGURATION = "Azure.Data.AppConfiguration.ConfigurationClient";

type Specific = Pick<ClientLibrary, "name" | "roots" | "operations"> & Partial<ClientLibrary>;

/** A client on Azure.Core's pipeline. */
function azureClient(kind: NodeKind, technology: string, specific: Specific): ClientLibrary {
  // Only a constructor takes an address. `GetBlobClient` takes a name.
  const constructors = specific.roots.map((root) => root.slice(root.lastIndexOf(".") + 1));
  return {
    protocol: "http",
    target: { kind, technology, exclusive: true },
    address: [".ConnectionString", `${constructors.join("|")}|Connect(0)`],
    cancellable: true,
    timeout: {
      options: [".NetworkTimeout"],
      default: 100_000,
      note: "Each network operation ends after 100 seconds.",
      source: CORE,
    },
    retry: {
      options: [".MaxRetries"],
      default: 4,
      backoff: "exponential",
      jitter: true,
      note: "It makes three retries.",
      source: CORE,
    },
    ...specific,
  };
}

function overAmqp(source: string): Partial<ClientLibrary> {
  return {
    protocol: "amqp",
    timeout: { options: [".TryTimeout"], default: 60_000, note: "Each try ends after a minute.", source },
    retry: {
      options: [".MaxRetries", ".MaximumRetries"],
      default: 4,
      backoff: "exponential",
      jitter: true,
      note: "It makes three retries.",
      source,
    },
  };
}

const storage = azureClient("datastore", "azure-storage", {
  name: "Azure Storage",
  roots: [
    ...typesIn("Azure.Storage.Blobs", "BlobServiceClient BlobContainerClient BlobClient Specialized.BlockBlobClient"),
    ...typesIn("Azure.Storage.Queues", "QueueServiceClient QueueClient"),
  ],
  operations: {
    publish: withAsync("SendMessage"),
    consume: withAsync("ReceiveMessage ReceiveMessages"),
    acknowledge: withAsync("DeleteMessage"),
    read: `Download* ${withAsync("OpenRead Exists GetProperties GetBlobs GetBlobsByHierarchy PeekMessage PeekMessages GetUserDelegationKey")}`,
    write: `Upload* Delete* ${withAsync("OpenWrite Create CreateIfNotExists CreateBlobContainer SetMetadata SetAccessPolicy StartCopyFromUri")}`,
  },
  subject: ["GetBlobContainerClient|GetQueueClient(0)", "BlobContainerClient|QueueClient(1)"],
  retry: {
    options: [".MaxRetries"],
    default: 6,
    backoff: "exponential",
    jitter: true,
    note: "It makes five retries.",
    source: `${SDK}/storage/Azure.Storage.Common/src/Shared/Constants.cs`,
  },
});

const tables = azureClient("datastore", "azure-storage", {
  name: "Azure Tables",
  roots: typesIn("Azure.Data.Tables", "TableServiceClient TableClient"),
  operations: {
    read: "Query* GetEntity*",
    write: "AddEntity* UpsertEntity* UpdateEntity* DeleteEntity* SubmitTransaction* Create*",
  },
});

export const serviceBus = azureClient("broker", "azure-service-bus", {
  ...overAmqp(`${SDK}/servicebus/Azure.Messaging.ServiceBus/src/Primitives/ServiceBusRetryOptions.cs`),
  name: "Azure Service Bus",
  roots: typesIn(
    "Azure.Messaging.ServiceBus",
    "ServiceBusClient ServiceBusSender ServiceBusReceiver ServiceBusProcessor ServiceBusSessionProcessor",
  ),
  operations: {
    publish: "SendMessageAsync SendMessagesAsync ScheduleMessage*Async",
    consume: "StartProcessingAsync ReceiveMessageAsync ReceiveMessagesAsync",
    acknowledge: "CompleteMessageAsync AbandonMessageAsync DeadLetterMessageAsync",
  },
  subject: ["CreateSender|CreateReceiver|Create*Processor(0)"],
  ...RECEIVE_MODES,
});

const eventHubs = azureClient("broker", "azure-event-hubs", {
  ...overAmqp(`${SDK}/eventhub/Azure.Messaging.EventHubs/src/EventHubsRetryOptions.cs`),
  name: "Azure Event Hubs",
  roots: [
    "Azure.Messaging.EventHubs.EventProcessorClient",
    "Azure.Messaging.EventHubs.Consumer.EventHubConsumerClient",
    ...typesIn("Azure.Messaging.EventHubs.Producer", "EventHubProducerClient EventHubBufferedProducerClient"),
  ],
  operations: {
    publish: "SendAsync EnqueueEvent*Async",
    consume: "StartProcessingAsync ReadEvents*Async",
    acknowledge: "UpdateCheckpointAsync",
  },
});

const eventGrid = azureClient("broker", "azure-event-grid", {
  name: "Azure Event Grid",
  roots: ["Azure.Messaging.EventGrid.EventGridPublisherClient"],
  operations: { publish: withAsync("SendEvent SendEvents") },
});

const search = azureClient("datastore", "azure-search", {
  name: "Azure AI Search",
  roots: typesIn("Azure.Search.Documents", "SearchClient Indexes.SearchIndexClient"),
  operations: {
    read: withAsync("Search Suggest Autocomplete GetDocument"),
    write: "*Documents *DocumentsAsync CreateOrUpdate*",
  },
});

const keyVault = azureClient("external", "key-vault", {
  name: "Azure Key Vault",
  roots: [KEY_VAULT],
  operations: { read: withAsync("GetSecret GetPropertiesOfSecrets"), write: withAsync("SetSecret") },
});

const appConfiguration = azureClient("external", "app-configuration", {
  name: "Azure App Configuration",
  roots: [APP_CONFIGURATION],
  operations: { read: "GetConfigurationSetting*", write: "SetConfigurationSetting*" },
  // The configuration provider sets a retry policy of its own.
  retry: { ...UNDETERMINED, options: [".MaxRetries"] },
});

const openAi = azureClient("external", "openai", {
  name: "OpenAI",
  roots: [
    "Azure.AI.OpenAI.AzureOpenAIClient",
    "Azure.AI.OpenAI.OpenAIClient",
    ...typesIn("OpenAI", "OpenAIClient Chat.ChatClient Embeddings.EmbeddingClient"),
  ],
  target: { kind: "external", technology: "openai" },
  operations: {
    read: "CompleteChat* GetChatCompletions* GetEmbeddings* Generate* GetResponseAsync GetStreamingResponseAsync CompleteAsync",
  },
});

const email = azureClient("external", "azure-communication", {
  name: "Azure Communication Services",
  roots: ["Azure.Communication.Email.EmailClient", "Azure.Communication.Sms.SmsClient"],
  operations: { write: withAsync("Send"), read: withAsync("UpdateStatus WaitForCompletion") },
});

export const cosmos = azureClient("datastore", "cosmosdb", {
  name: "Azure Cosmos DB",
  roots: typesIn("Microsoft.Azure.Cosmos", "CosmosClient Container Database Fluent.CosmosClientBuilder"),
  operations: {
    read: "ReadItem*Async ReadManyItemsAsync ReadNextAsync",
    write:
      "CreateItem*Async UpsertItem*Async ReplaceItem*Async PatchItem*Async DeleteItem*Async Create*IfNotExistsAsync ExecuteAsync",
  },
  continues: "Create*IfNotExistsAsync",
  timeout: {
    options: [".RequestTimeout"],
    default: 6000,
    note: "A request ends after 6 seconds.",
    source: `${COSMOS}.requesttimeout`,
  },
  retry: {
    options: [".MaxRetryAttemptsOnRateLimitedRequests"],
    default: 10,
    note: "It retries a throttled request nine times.",
    source: `${COSMOS}.maxretryattemptsonratelimitedrequests`,
  },
});

export const AZURE_CLIENTS = [
  storage,
  tables,
  serviceBus,
  eventHubs,
  eventGrid,
  search,
  keyVault,
  appConfiguration,
  openAi,
  email,
  cosmos,
];
