import { noTimeout } from "../defaults";
import type { ClientLibrary } from "../../evaluate/library";
import { typesIn, withAsync } from "./names";
import { npgsql } from "./sql";

const MONGO = "https://github.com/mongodb/mongo-csharp-driver/blob/main/src/MongoDB.Driver/MongoDefaults.cs";

export const mongoDriver: ClientLibrary = {
  name: "MongoDB.Driver",
  roots: typesIn("MongoDB.Driver", "MongoClient IMongoClient IMongoDatabase IMongoCollection"),
  protocol: "mongodb",
  target: { kind: "datastore", technology: "mongodb" },
  operations: {
    write:
      "InsertOne* InsertMany* UpdateOne* UpdateMany* ReplaceOne* DeleteOne* DeleteMany* FindOneAnd* BulkWrite* CreateOne* CreateMany*",
    read: `FindAsync FindSync AggregateAsync CountDocuments* EstimatedDocumentCount* ${withAsync("ToList ToCursor First FirstOrDefault Single SingleOrDefault Any Count")}`,
  },
  address: ["MongoClient|MongoUrl|FromConnectionString(0)", ".ConnectionString"],
  subject: ["GetCollection(0)"],
  cancellable: true,
  timeout: { ...noTimeout(MONGO, [".SocketTimeout", ".MaxTime"]), parameters: ["timeoutMS", "socketTimeoutMS"] },
  retry: {
    default: 2,
    backoff: "none",
    note: "It retries a read or a single write once.",
    source: MONGO.replace("MongoDefaults", "MongoClientSettings"),
  },
};

export const MARTEN = "Marten.IDocumentStore";

export const marten: ClientLibrary = {
  ...npgsql,
  name: "Marten",
  roots: [MARTEN, ...typesIn("Marten", "DocumentStore IDocumentSession IQuerySession")],
  operations: {
    write: "SaveChanges SaveChangesAsync",
    read: `Load* Aggregate*Async ToPagedListAsync ${withAsync("ToList First FirstOrDefault Single SingleOrDefault Any Count")}`,
  },
  address: ["Connection|IDocumentStore|For(0)"],
  subject: [],
  retry: {
    since: { package: "Marten", releases: [{ major: 7, default: 4 }] },
    default: "unknown",
    backoff: "exponential",
    note: "It makes three retries.",
    source: "Marten, ResilientPipelineBuilderExtensions.cs",
  },
};

const ELASTIC = "elastic/elastic-transport-net, TransportConfiguration.cs";

export const elasticsearch: ClientLibrary = {
  name: "Elasticsearch",
  roots: [
    "Elastic.Clients.Elasticsearch.ElasticsearchClient",
    ...typesIn("Nest", "ElasticClient IElasticClient"),
    ...typesIn("Elasticsearch.Net", "ElasticLowLevelClient IElasticLowLevelClient"),
    ...typesIn(
      "OpenSearch",
      "Client.OpenSearchClient Client.IOpenSearchClient Net.OpenSearchLowLevelClient Net.IOpenSearchLowLevelClient",
    ),
  ],
  protocol: "http",
  target: { kind: "datastore", technology: "elasticsearch" },
  operations: {
    read: "Search SearchAsync GetAsync CountAsync ExistsAsync",
    write: "IndexAsync IndexDocument* IndexMany* BulkAsync CreateAsync UpdateAsync DeleteAsync DeleteByQueryAsync",
  },
  address: ["*Client|*Settings(0)", ".ConnectionString"],
  cancellable: true,
  timeout: {
    options: ["RequestTimeout(0)"],
    default: "varies",
    note: "It gives up after one minute, or ten in later releases.",
    source: ELASTIC,
  },
  retry: {
    options: ["MaximumRetries(0)"],
    default: 1,
    note: "It tries each node that it was given once.",
    source: ELASTIC,
  },
};
