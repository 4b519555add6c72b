import { noRetry, noTimeout } from "../defaults";
import type { ClientLibrary } from "../../evaluate/library";
import { storeOverHttp, vendor } from "../targets";
import { unchecked } from "../unchecked";

const MEMCACHE = "https://github.com/bradfitz/gomemcache/blob/master/memcache/memcache.go";
const CONSUL = "https://github.com/hashicorp/consul/blob/main/api/api.go";

/** Clients whose defaults were not checked, unless `more` gives them. They still show what the service depends on. */
function service(
  root: string,
  target: ClientLibrary["target"],
  operations: ClientLibrary["operations"],
  more: Partial<ClientLibrary> = {},
): ClientLibrary {
  return unchecked(root, target, operations, { name: root.replace("github.com/", ""), cancellable: true, ...more });
}

export const OTHER_SERVICES: ClientLibrary[] = [
  service(
    "github.com/open-feature/go-sdk-contrib/providers/flagd",
    { kind: "service", technology: "flagd" },
    { connect: "NewProvider" },
    { protocol: "grpc", address: ["WithHost(0)"], addressSettings: ["FLAGD_HOST"] },
  ),
  service(
    "github.com/bradfitz/gomemcache",
    { kind: "datastore", technology: "memcached" },
    { read: "Get GetMulti", write: "Set Add Delete Increment" },
    {
      protocol: "memcached",
      address: ["New|NewFromSelector(0)", "SetServers(0)"],
      timeout: {
        options: [".Timeout ns"],
        default: 500,
        note: "A read or write is limited to 500 ms, or 100 ms in older versions.",
        source: MEMCACHE,
      },
      retry: noRetry(MEMCACHE),
    },
  ),
  service(
    "github.com/gocql/gocql",
    { kind: "datastore", technology: "cassandra" },
    { connect: "CreateSession", statement: "Query" },
    { protocol: "cassandra", address: ["NewCluster(0)"], subject: ["(0)"] },
  ),
  service(
    "github.com/hashicorp/consul/api",
    { kind: "service", technology: "consul" },
    {
      write: "ServiceRegister ServiceDeregister UpdateTTL PassTTL KV.Put",
      read: "Health.Service Catalog.Service Services KV.Get",
    },
    {
      address: [".Address"],
      addressSettings: ["CONSUL_HTTP_ADDR"],
      timeout: noTimeout(CONSUL),
      retry: noRetry(CONSUL),
    },
  ),
  service(
    "github.com/olivere/elastic",
    { kind: "datastore", technology: "elasticsearch" },
    { read: "Search Get MultiGet Count IndexExists", write: "Index Bulk Update Delete CreateIndex" },
    {
      roots: ["github.com/olivere/elastic", "gopkg.in/olivere/elastic.v5", "gopkg.in/olivere/elastic.v6"],
      address: ["SetURL(0)"],
    },
  ),
  service(
    "go.etcd.io/etcd/client",
    { kind: "datastore", technology: "etcd" },
    { read: "Get Watch", write: "Put Delete Grant" },
    { protocol: "grpc", address: [".Endpoints"] },
  ),
  service(
    "github.com/eclipse/paho.mqtt.golang",
    { kind: "broker", technology: "mqtt" },
    { connect: "Connect", publish: "Publish", consume: "Subscribe" },
    { protocol: "mqtt", address: ["AddBroker(0)"], subject: ["Publish|Subscribe(0)"] },
  ),
  service(
    "github.com/twmb/franz-go/pkg/kgo",
    { kind: "broker", technology: "kafka" },
    { publish: "Produce ProduceSync", consume: "PollFetches PollRecords", acknowledge: "Commit*" },
    { protocol: "kafka", address: ["SeedBrokers(0)"] },
  ),
  service(
    "cloud.google.com/go/secretmanager",
    { kind: "external", technology: "secret-manager" },
    { read: "AccessSecretVersion" },
  ),
  service(
    "cloud.google.com/go/pubsub",
    { kind: "broker", technology: "google-pubsub" },
    { publish: "Publish", consume: "Receive" },
  ),
  service("cloud.google.com/go/cloudtasks", vendor("google-cloud-tasks").target, { publish: "CreateTask" }),
  service(
    "github.com/nsqio/go-nsq",
    { kind: "broker", technology: "nsq" },
    { publish: "*Publish*", consume: "Add*Handler*", connect: "ConnectToNSQ*" },
    { protocol: "nsq", address: ["NewProducer|ConnectToNSQ*(0)"], subject: ["*Publish*|NewConsumer(0)"] },
  ),
  service(
    "github.com/meilisearch/meilisearch-go",
    { kind: "datastore", technology: "meilisearch" },
    { verb: "Search* MultiSearch* *Document *Documents *WithContext CreateIndex DeleteIndex" },
    { address: [".Host", "New(0)"], subject: ["Index(0)"] },
  ),
  service("sigs.k8s.io/controller-runtime/pkg/client", vendor("kubernetes").target, {
    verb: "Get List Create Update Patch Delete DeleteAllOf",
  }),
  service("firebase.google.com/go", vendor("firebase").target, { write: "Send SendEach* SendMulticast SendAll" }),
  service("github.com/mailgun/mailgun-go", vendor("mailgun").target, { write: "Send" }),
  service("github.com/twilio/twilio-go", vendor("twilio").target, { write: "Api*.Create*" }),
  service("github.com/anthropics/anthropic-sdk-go", vendor("anthropic").target, { read: "Messages.New*" }),
  // The scheme of the bucket's URL chooses the vendor, and the most common one stands for them all.
  service("gocloud.dev/blob", storeOverHttp("s3").target, {
    read: "ReadAll New*Reader Download Exists Attributes List*",
    write: "WriteAll NewWriter Upload Delete Copy",
  }),
];
