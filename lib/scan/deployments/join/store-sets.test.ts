import { expect, it } from "vitest";
import { deploymentOf, read, serviceOf } from "../testing/read";

const compose = (...services: string[]) => ({ "compose.yaml": `services:\n  ${services.join("\n  ")}` });
const numbered = (name: string, service: string) => [1, 2].map((number) => `${name}${number}: ${service}`);
const mongo = (role: string) =>
  `mongodb-${role}: { image: bitnami/mongodb, environment: { MONGODB_REPLICA_SET_MODE: ${role} } }`;
const kafka = (role: string) =>
  numbered(`${role}-`, `{ image: apache/kafka, environment: { KAFKA_PROCESS_ROLES: ${role} } }`);
const SENTINELS = numbered("sentinel", "{ image: redis, command: redis-sentinel /etc/sentinel.conf }");

it.each([
  ["mongo", "mongo2", numbered("mongo", "{ image: mongo, command: mongod --replSet main }")],
  ["mongodb", "mongodb-secondary", ["arbiter", "primary", "secondary"].map(mongo)],
  ["kafka", "broker-2", [...kafka("controller"), ...kafka("broker")]],
  ["minio", "minio2", numbered("minio", "{ image: minio/minio, command: 'server http://minio{1...2}/data' }")],
  ["redis", "sentinel2", [...SENTINELS, "redis: { image: redis }", "redis-replica: { image: redis }"]],
])("the members of one set are the store %s, with two copies of its data", async (id, host, members) => {
  const { ids, workload, topology } = await read(compose(...members));
  expect([ids, workload(id).replicas?.count, topology.nodeAt(host, "")]).toEqual([[id], 2, id]);
});

it("so are those on Kubernetes", async () => {
  const members = [
    deploymentOf("cache-master", { image: "redis" }),
    deploymentOf("cache-replicas", { image: "redis", spec: "replicas: 2" }),
    deploymentOf("cache-sentinel", { image: "bitnami/redis-sentinel", spec: "replicas: 3" }),
    serviceOf("cache-sentinel"),
  ];
  const { ids, workload, topology } = await read({ "k8s/cache.yaml": members.join("---\n") });
  expect([ids, workload("cache").replicas?.count, topology.nodeAt("cache-sentinel", "")]).toEqual([
    ["cache"],
    3,
    "cache",
  ]);
});

it("another store of the product stays apart, and so does a replica that nothing would promote", async () => {
  const set = [...SENTINELS, "redis-primary: { image: redis }"];
  const others = ["sessions: { image: redis }", "db: { image: postgres }", "db-replica: { image: postgres }"];
  expect((await read(compose(...set, ...others))).ids).toEqual(["db", "db-replica", "redis", "sessions"]);
});
