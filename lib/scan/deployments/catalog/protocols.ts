import { isStoreKind, mayRunOn, type NodeKind, type SystemNode } from "@/lib/model/graph";
import { isRelational, technologyNamed } from "./technologies";

type Product = Pick<SystemNode, "kind" | "technology" | "alternatives">;

/** Products that take each other's clients. */
const COMPATIBLE = [
  ["mongodb", "cosmosdb"],
  ["cassandra", "cosmosdb"],
  ["kafka", "azure-event-hubs"],
  ["rabbitmq", "activemq", "azure-service-bus", "azure-event-hubs", "mqtt"],
  ["s3", "google-cloud-storage"],
];
const WITHOUT_HTTP = /^(redis|memcached|mongodb|cassandra|kafka|zookeeper|pgbouncer)$/;

/** Whether a client of many engines, such as an ORM or a task queue, can use a product. */
export function servesAnyClientOf(kind: NodeKind, product: Pick<Product, "kind" | "technology">): boolean {
  if (kind === "broker") return product.kind === "broker" || product.technology === "redis";
  return kind === "datastore" && isRelational(product.technology);
}

/** Whether a store's client can talk to a node. It may do so through a proxy, or to an image that is not known. */
export function canTalkTo(client: Pick<Product, "kind" | "technology">, node: Product): boolean {
  const { kind, technology } = client;
  if (!isStoreKind(kind) || !isStoreKind(node.kind) || !technologyNamed(node.technology)) return true;
  if (technology === null)
    return (
      servesAnyClientOf(kind, node) || (kind === "datastore" && /^(libsql|clickhouse)$/.test(node.technology ?? ""))
    );
  const id = technologyNamed(technology)?.id;
  return (
    id === undefined ||
    mayRunOn(node, id) ||
    // The engine is often only the first of several that the code can be set to use.
    (isRelational(id) && isRelational(node.technology)) ||
    COMPATIBLE.some((group) => group.includes(id) && group.includes(node.technology ?? ""))
  );
}

export function answersHttp({ technology }: Pick<Product, "technology">): boolean {
  return !isRelational(technology) && !WITHOUT_HTTP.test(technology ?? "");
}

export function speaksSql(protocol: string): boolean {
  return /sql|postgres|jdbc|oracle/.test(protocol);
}
