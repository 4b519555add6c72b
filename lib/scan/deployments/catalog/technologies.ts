import { isStoreKind, type NodeKind } from "@/lib/model/graph";
import { plain } from "./names";

export interface Technology {
  id: string;
  kind: NodeKind;
  support: boolean;
  /** Other words for it, URL schemes included. */
  synonyms: string[];
  /** Matches an image's repository, without registry host or tag. */
  image: RegExp | null;
  /** Matches the images that only stand in for it. */
  emulator: RegExp | null;
  /** The protocol that its clients speak, and the port on which it listens unless told otherwise. */
  protocol: string;
  port: number | null;
}

interface Traits {
  images?: string;
  emulators?: string;
  synonyms?: string;
  protocol?: string;
  port?: number;
}

function imagePattern(...alternatives: (string | undefined)[]): RegExp | null {
  const names = alternatives.filter(Boolean).join("|");
  return names ? new RegExp(`(^|/)(${names})$`) : null;
}

function define(kind: NodeKind, support: boolean, entries: Record<string, Traits>): Technology[] {
  return Object.entries(entries).map(([id, { images = id, emulators, synonyms, protocol, port }]) => ({
    id,
    kind,
    support,
    synonyms: synonyms?.split(" ") ?? [],
    image: imagePattern(images, emulators),
    emulator: imagePattern(emulators),
    protocol: protocol ?? (isStoreKind(kind) ? id : "http"),
    port: port ?? null,
  }));
}

const TOOLS = define("service", true, {
  "opentelemetry-collector": {
    images: "opentelemetry-collector.*|otel-?col.*|aws-otel-collector",
    synonyms: "otel-collector otlp",
    protocol: "otlp",
    port: 4317,
  },
  jaeger: { images: "jaegertracing/.*|jaeger" },
  zipkin: { images: "zipkin(-slim)?", port: 9411 },
  prometheus: { port: 9090 },
  grafana: { images: "grafana(-oss|-enterprise)?|otel-lgtm" },
  alertmanager: {},
  loki: {},
  tempo: {},
  kibana: { images: "kibana(-oss)?|opensearch-dashboards" },
  logstash: { images: "logstash(-oss)?|elk" },
  seq: {},
  dapr: { images: "daprd|daprio/(dapr|placement|scheduler)" },
  exporter: { images: ".*[-_]exporter|cadvisor|kube-state-metrics" },
  "telemetry-agent": {
    images:
      "fluentd.*|fluent-bit|filebeat|metricbeat|promtail|alloy|telegraf|vector|datadog/agent|logspout|scope|.*profiler|pyroscope|apm-server",
  },
  "admin-ui": {
    images:
      "adminer|pgadmin4?|pgweb|phpmyadmin|mongo-express|redis-commander|redisinsight|kafka-ui|kafdrop|akhq|kafka-manager|redpandadata/console|cp-enterprise-control-center|portainer.*|flower|swagger-ui|aspire-dashboard|visualizer|dozzle|ngrok|cloudflared|cloudbeaver|elasticvue|hystrix-dashboard",
  },
  "load-generator": { images: "k6|locust|jmeter|gatling|artillery|fortio" },
  utility: {
    images:
      "busybox|curl|kubectl|certbot|watchtower|wait-for.*|flyway|liquibase|migrate/migrate|minio/mc|azure-cli|aws-cli|toxiproxy|autoheal|ofelia|.*[-_]backup(-local|-s3)?",
  },
});

const DATASTORES = define("datastore", false, {
  postgresql: {
    images: "postgres(ql)?(-\\d+.*|-repmgr|-ha)?|postgis|pgvector|timescaledb(-ha)?|spilo.*",
    synonyms: "postgres pg",
    port: 5432,
  },
  mysql: { images: "mysql(-server|-\\d+.*)?|mariadb(-galera)?|percona(-server)?", synonyms: "mariadb", port: 3306 },
  sqlserver: { images: "mssql/(rhel/)?server|mssql-server.*|azure-sql-edge", synonyms: "mssql azure-sql", port: 1433 },
  oracle: { images: "oracle-(xe|free).*|database/(express|free|enterprise)", port: 1521 },
  mongodb: {
    images: "mongo(db)?(-community-server|-enterprise-server|-atlas-local)?|documentdb.*|ferretdb",
    synonyms: "mongo mongodb+srv",
    port: 27017,
  },
  redis: {
    images: "redis-stack(-server)?|(redis|valkey)(-cluster|-sentinel)?|keydb|dragonfly|garnet",
    synonyms: "rediss valkey",
    port: 6379,
  },
  memcached: { port: 11211 },
  cassandra: { images: "cassandra|scylla", port: 9042 },
  elasticsearch: { images: "elasticsearch(-oss)?|opensearch", synonyms: "opensearch", protocol: "http", port: 9200 },
  cockroachdb: { images: "cockroach", protocol: "postgresql", port: 26257 },
  clickhouse: { images: "clickhouse(-server)?", port: 8123 },
  influxdb: { protocol: "http", port: 8086 },
  neo4j: { synonyms: "bolt", port: 7687 },
  couchdb: { protocol: "http", port: 5984 },
  couchbase: { images: "couchbase(/server)?" },
  eventstore: {},
  etcd: { port: 2379 },
  libsql: { images: "libsql-server|sqld", synonyms: "turso" },
  qdrant: { port: 6333 },
  weaviate: { protocol: "http" },
  milvus: { port: 19530 },
  typesense: { protocol: "http", port: 8108 },
  arangodb: { protocol: "http", port: 8529 },
  questdb: {},
  iotdb: { port: 6667 },
  tdengine: { port: 6030 },
  greptimedb: {},
  "victoria-metrics": { protocol: "http", port: 8428 },
  solr: { protocol: "http", port: 8983 },
  meilisearch: { protocol: "http", port: 7700 },
  s3: {
    images: "minio|seaweedfs|garage|rustfs",
    emulators: "s3mock|s3ninja|fake-?s3",
    synonyms: "minio aws-s3",
    protocol: "http",
  },
  dynamodb: { images: "", emulators: "dynamodb-local", synonyms: "aws-dynamodb", protocol: "http" },
  cosmosdb: { images: "", emulators: "azure-cosmos-emulator", synonyms: "azure-cosmos-db cosmos", protocol: "http" },
  "azure-storage": {
    images: "",
    emulators: "azurite",
    synonyms: "blob-storage azure-blob-storage azure-blob",
    protocol: "http",
  },
  "google-cloud-storage": { images: "", emulators: "fake-gcs-server", synonyms: "gcs", protocol: "http" },
  "azure-search": { images: "", synonyms: "azure-ai-search", protocol: "http" },
});

const BROKERS = define("broker", false, {
  rabbitmq: { synonyms: "amqp amqps", protocol: "amqp", port: 5672 },
  kafka: { images: "kafka(-native)?|cp-kafka|cp-server|confluent-local|redpanda", port: 9092 },
  nats: { images: "nats(-streaming)?", port: 4222 },
  nsq: { port: 4150 },
  activemq: { images: "activemq.*|artemis", port: 61616 },
  pulsar: { port: 6650 },
  rocketmq: { port: 9876 },
  mqtt: { images: "(eclipse-)?mosquitto|emqx", port: 1883 },
  "azure-service-bus": { images: "", emulators: "servicebus-emulator", synonyms: "servicebus sb", protocol: "amqp" },
  "azure-event-hubs": { images: "", emulators: "eventhubs-emulator", synonyms: "eventhubs", protocol: "amqp" },
  "azure-event-grid": { images: "", synonyms: "eventgrid", protocol: "http" },
  sqs: { images: "", emulators: "elasticmq.*", synonyms: "aws-sqs", protocol: "http" },
  sns: { images: "", synonyms: "aws-sns", protocol: "http" },
});

const SERVERS = define("service", false, {
  nginx: { images: "nginx(-unprivileged|-plus)?|openresty" },
  envoy: { images: "envoy(-alpine|-distroless|-dev|-contrib)?" },
  httpd: { images: "httpd|apache2?" },
  haproxy: {},
  traefik: {},
  caddy: {},
  kong: {},
  zookeeper: { images: "(cp-)?zookeeper", protocol: "zookeeper", port: 2181 },
  "schema-registry": { images: "(cp-)?schema-registry" },
  consul: { port: 8500 },
  nacos: { images: "nacos-server", port: 8848 },
  vault: { port: 8200 },
  keycloak: {},
  pgbouncer: { protocol: "postgresql" },
  flagd: { protocol: "grpc", port: 8013 },

  ollama: { port: 11434 },
  temporal: { images: "temporalio/(auto-setup|server|temporal)", protocol: "grpc", port: 7233 },
  "front-door": { images: "", synonyms: "azure-front-door" },
  "application-gateway": { images: "" },
  "api-management": { images: "" },
});

const MANAGED = [
  ...define("external", false, {
    "key-vault": { images: "", synonyms: "azure-key-vault" },
    "app-configuration": { images: "", synonyms: "azure-app-configuration" },
    openai: { images: "", synonyms: "azure-openai" },
    "azure-ai-services": { images: "" },
    "azure-signalr": { images: "" },
    smtp: {
      images: "postfix|exim-relay",
      emulators:
        "mailhog|mailpit|maildev|mailcatcher|mailcrab|mailslurper|inbucket|smtp4dev|papercut.*|greenmail(/standalone)?",
      protocol: "smtp",
    },
    aws: { images: "", emulators: "localstack(-pro)?|floci|moto(server)?" },
    "outside-api": { images: "", emulators: "wiremock|mockserver|mountebank|smocker|mockoon/cli|stoplight/prism" },
  }),
  ...define("external", true, { "application-insights": { images: "" } }),
];

export const TECHNOLOGIES: readonly Technology[] = [...TOOLS, ...DATASTORES, ...BROKERS, ...SERVERS, ...MANAGED];

const BY_NAME = new Map(
  TECHNOLOGIES.flatMap((entry) => [entry.id, ...entry.synonyms].map((name) => [plain(name), entry])),
);

export function technologyNamed(name: string | null): Technology | null {
  return BY_NAME.get(plain(name ?? "")) ?? null;
}

export function technologyOfImage(image: string | null): Technology | null {
  const repository = repositoryOf(image ?? "");
  return TECHNOLOGIES.find((entry) => entry.image?.test(repository)) ?? null;
}

/** `ghcr.io/acme/cart:1.2@sha256:…` gives `ghcr.io/acme/cart`. */
export function repositoryOf(image: string): string {
  return image
    .replace(/\$\{\w+\}/g, "")
    .replace(/@.*|:[^/]*$/, "")
    .replace(/:[^/]*$/, "")
    .toLowerCase();
}

/** A team's code may sit on a bare image or behind a web server. Scripts in a database's image are not a service. */
export function canHoldCode(technology: Technology | null): boolean {
  return !technology || /^(utility|nginx|httpd|caddy)$/.test(technology.id);
}

/** Of these, a product that supports several runs one. */
export function isRelational(technology: string | null | undefined): boolean {
  return /^(postgresql|mysql|sqlserver|oracle|cockroachdb)$/.test(technology ?? "");
}

export function isEmulator(image: string | null): boolean {
  return technologyOfImage(image)?.emulator?.test(repositoryOf(image ?? "")) ?? false;
}
