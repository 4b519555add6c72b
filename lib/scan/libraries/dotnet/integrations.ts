import type { Analysis } from "../../evaluate/analysis";
import { APP_CONFIGURATION, KEY_VAULT } from "./azure";
import { MARTEN } from "./documents";
import { DISTRIBUTED_CACHE, REDIS } from "./redis";
import { recordOperation } from "../../evaluate/library-calls";
import type { Framework } from "../../evaluate/framework";
import type { Invocation } from "../../evaluate/machine";
import { UNKNOWN, type Handle, type Value } from "../../evaluate/values";
import { connectionString } from "./configuration";
import { ANY_TYPE, containerOf } from "./container";
import { declareCall } from "./declared-calls";
import { callsOn, chained, configure, freshCall, textArgument } from "./helpers";

/** Aspire's client integrations, by what follows `Add` or `AddKeyed`. Each is given the name of a connection string. */
const CLIENTS: [RegExp, string][] = [
  [/^(?:Azure)?Redis(?:Client(?:Builder)?|DistributedCache|OutputCache)?$/, REDIS],
  [/^(?:Azure)?NpgsqlDataSource$/, "Npgsql.NpgsqlDataSource"],
  [/^SqlServerClient$/, "Microsoft.Data.SqlClient.SqlConnection"],
  [/^MySqlDataSource$/, "MySqlConnector.MySqlDataSource"],
  [/^MongoDBClient$/, "MongoDB.Driver.MongoClient"],
  [/^RabbitMQ(?:Client)?$/, "RabbitMQ.Client.IConnection"],
  [/^Kafka(?:Producer|Consumer)$/, "Confluent.Kafka.IProducer"],
  [/^NatsClient$/, "NATS.Client.Core.INatsConnection"],
  [/^ElasticsearchClient$/, "Elastic.Clients.Elasticsearch.ElasticsearchClient"],
  [/^AzureBlob\w*Client$/, "Azure.Storage.Blobs.BlobServiceClient"],
  [/^AzureQueue\w*$/, "Azure.Storage.Queues.QueueServiceClient"],
  [/^AzureTable\w*Client$/, "Azure.Data.Tables.TableServiceClient"],
  [/^AzureServiceBusClient$/, "Azure.Messaging.ServiceBus.ServiceBusClient"],
  [/^AzureEvent(?:Hub|Processor)\w*Client$/, "Azure.Messaging.EventHubs.EventProcessorClient"],
  [/^AzureCosmos(?:Client|Database|Container)$/, "Microsoft.Azure.Cosmos.CosmosClient"],
  [/^AzureSearchClient$/, "Azure.Search.Documents.SearchClient"],
  [/^AzureKeyVaultClient$/, KEY_VAULT],
  [/^(?:Azure)?OpenAIClient(?:FromConfiguration)?$/, "OpenAI.OpenAIClient"],
];

/** Middleware that keeps its data in the distributed cache. */
const USES_CACHE: Record<string, string> = {
  AddSession: "session state",
  AddDistributedTokenCaches: "token cache",
  AddHybridCache: "hybrid cache",
};

/** Middleware that is given a store of its own: what it keeps there, and the client that it uses. */
const USES_STORE = new Map<string, [string, string]>([
  ["AddStackExchangeRedisOutputCache", ["output cache", REDIS]],
  ["AddStackExchangeRedis", ["SignalR backplane", REDIS]],
  ["PersistKeysToStackExchangeRedis", ["data protection keys", REDIS]],
  ["UseRedisClustering", ["cluster membership", REDIS]],
  ["AddRedisGrainStorage", ["grain storage", REDIS]],
  ["UseSqlServerStorage", ["background jobs", "Microsoft.Data.SqlClient.SqlConnection"]],
  ["UsePostgreSqlStorage", ["background jobs", "Npgsql.NpgsqlConnection"]],
]);

/** Clients that a registration builds, caches, and the configuration providers that call out at start-up. */
export const integrations: Framework = (analysis) => {
  const container = containerOf(analysis);
  const cacheType = { name: "IDistributedCache" };
  const cache = (): Handle | undefined => {
    const value = container.resolve(cacheType);
    return value?.kind === "handle" ? value : undefined;
  };
  const configured = (path: string, invocation: Invocation): Handle => {
    const client = freshCall(path, invocation);
    configure(client, invocation);
    return client;
  };
  const addIntegration = (path: string, invocation: Invocation): void => {
    const name = textArgument(invocation) ?? "";
    // The same methods outside Aspire are given the connection string itself.
    const isName = invocation.arguments.some(({ value }) => value.kind === "constant") && /^[\w.-]+$/.test(name);
    const address = isName ? connectionString(name, invocation) : (invocation.arguments[0]?.value ?? UNKNOWN);
    const addressed = { ...invocation, arguments: [{ name: "ConnectionString", value: address }] };
    const client = freshCall(path, addressed);
    configure(client, invocation);
    analysis.handles.noteBuilt(client);
    if (invocation.name.startsWith("AddKeyed")) container.register(ANY_TYPE, () => client, name);
    if (invocation.name.endsWith("DistributedCache"))
      container.register(cacheType, () => freshCall(DISTRIBUTED_CACHE, addressed));
    if (invocation.name.includes("OpenAI"))
      for (const type of ["IChatClient", "IEmbeddingGenerator"]) container.register({ name: type }, () => client);
    if (invocation.name.endsWith("OutputCache")) declareCall(invocation, "output cache", () => client);
  };
  const loadSettings = (path: string, invocation: Invocation): Value => {
    if (analysis.ruledOutBy) return chained(invocation);
    const provider = configured(path, invocation);
    recordOperation(provider, "connect", invocation);
    const [vault] = callsOn(provider, /^ConfigureKeyVault$/);
    if (vault?.call)
      declareCall(
        { ...invocation, citation: vault.call.citation },
        "resolve secret references",
        () => analysis.handles.root(KEY_VAULT),
        "read",
      );
    return chained(invocation);
  };

  return {
    call(invocation) {
      const { name, receiver } = invocation;
      if (name === "AddAzureAppConfiguration" && invocation.arguments.length > 0)
        return loadSettings(APP_CONFIGURATION, invocation);
      if (/^AddAzureKeyVault(?:Secrets)?$/.test(name)) return loadSettings(KEY_VAULT, invocation);
      if (/^Add(?:StackExchangeRedis|DistributedRedis)Cache$/.test(name)) {
        container.register(cacheType, () => configured(DISTRIBUTED_CACHE, invocation));
        return chained(invocation);
      }
      if (Object.hasOwn(USES_CACHE, name)) declareCall(invocation, USES_CACHE[name] ?? name, cache);
      const [purpose, store] = USES_STORE.get(name) ?? [];
      if (purpose && store) declareCall(invocation, purpose, () => configured(store, invocation));
      if (/^UseOrleans(?:Client)?$/.test(name))
        declareCall(invocation, "cluster membership", () => clusterStore(analysis));
      if (name === "AddMarten") analysis.handles.noteBuilt(configured(MARTEN, invocation));
      const product = /^Add(?:Keyed)?(\w+)$/.exec(name)?.[1] ?? "";
      const [, path] = CLIENTS.find(([pattern]) => pattern.test(product)) ?? [];
      // Health checks have methods of the same names.
      if (!path || (receiver?.kind === "handle" && receiver.path.includes("HealthChecks"))) return undefined;
      addIntegration(path, invocation);
      return undefined;
    },
  };
};

/** Under Aspire, a setting names the keyed client through which Orleans finds its cluster. */
function clusterStore(analysis: Analysis): Handle | undefined {
  const key = analysis.settings.text("Orleans:Clustering:ServiceKey");
  const client = key === undefined ? undefined : containerOf(analysis).resolve(ANY_TYPE, key);
  return client?.kind === "handle" ? client : undefined;
}
