import { describe, expect, it } from "vitest";
import { at, nodeProgram, read } from "../testing/read";

describe("Compose files as people have them", () => {
  it("merges anchors, takes environment as a list or a map, and applies defaults", async () => {
    const { settings, workload } = await read({
      "compose.yaml": `x-defaults: &d
  restart: always
  environment: { LOG: info }
services:
  api:
    <<: *d
    image: acme/api
  worker:
    <<: *d
    image: acme/worker
    environment:
      - DB_HOST=\${DB_HOST:-db}
      - URL=postgres://\${USER}@\${HOST:-\${OTHER:-db}}/a?b=c
      - PRICE=$$5
      - TOKEN`,
    });
    expect(settings("api")).toEqual({ LOG: "info" });
    expect(settings("worker")).toEqual({ DB_HOST: "db", URL: "postgres://${USER}@db/a?b=c", PRICE: "$5", TOKEN: null });
    expect(workload("worker").restartPolicy).toBe("always");
  });

  it("lays a fragment over the variant that runs the service whose image it sets", async () => {
    const { selected, topology } = await read({
      "compose.yaml": "services:\n  api: { image: acme/api }\n  cache: { image: redis }",
      "compose-sql.yaml": `services:\n  api: { image: acme/api }\n  db: { image: postgres, volumes: ["data:/var/lib/postgresql"] }`,
      "compose-ports.yaml": `services:\n  api: { ports: ["80:80"] }\n  db: { image: "postgres:16" }`,
    });
    expect(selected).toEqual(["compose:compose.yaml"]);
    expect(topology.workloads.filter(({ node }) => node === "db").map(({ volumes }) => volumes.length)).toEqual([1, 1]);
  });

  it("honours !override and !reset, and cites the override", async () => {
    const { workload, settings, topology } = await read({
      "compose.yaml": `services:\n  api:\n    image: acme/api\n    ports: ["80:80"]\n    volumes: ["data:/data"]\n    environment: [A=1, B=2]`,
      "compose.override.yaml": `services:\n  api:\n    ports: !override ["81:81"]\n    volumes: !reset []\n    environment: { B: !reset null, C: 3 }\n    deploy: { replicas: 2 }`,
    });
    expect(topology.deployments).toHaveLength(1);
    expect(workload("api")).toMatchObject({
      ports: [{ port: 81, published: 81 }],
      volumes: [],
      replicas: { count: 2 },
    });
    expect(at(workload("api").replicas!.citation)).toBe("compose.override.yaml:6");
    expect(settings("api")).toEqual({ A: "1", C: "3" });
  });

  it("follows include, extends, .env and env_file", async () => {
    const { ids, settings, workload, selected, node } = await read({
      ".env": "export HOST=db # the primary\nPORT='5432'",
      "api.env": "URL=${HOST}:${PORT}",
      "compose.yaml": `include: [infra/compose.yaml]\nservices:\n  api:\n    extends: { file: shared/base.yaml, service: base }\n    env_file: api.env\n    environment: [HOST]`,
      "shared/base.yaml": "services:\n  base:\n    build: ../server",
      "infra/compose.yaml": "services:\n  db:\n    image: postgres:16",
      ...nodeProgram("server"),
    });
    expect(ids).toEqual(["api", "db"]);
    expect(selected).toEqual(["compose:compose.yaml"]);
    expect(node("api").folder).toBe("server");
    expect(settings("api")).toEqual({ URL: "db:5432", HOST: "db" });
    expect(workload("api").settings.map(({ citation }) => at(citation))).toEqual(["api.env:1", ".env:1"]);
  });

  it("lays a partial production file over its base, and passes over an editor's container", async () => {
    const { workload, ids } = await read({
      "compose.base.yaml": "services:\n  api: { image: acme/api }",
      "compose.prod.yaml": "services:\n  api: { scale: 3 }",
      ".devcontainer/compose.yaml": "services:\n  editor: { image: acme/editor }",
    });
    expect([ids, workload("api").replicas?.count]).toEqual([["api"], 3]);
  });

  it("believes an example .env for addresses, but not for replicas", async () => {
    const { settings, workload } = await read({
      ".env.example": "HOST=db\nCOUNT=3",
      "compose.yaml":
        "services:\n  api:\n    image: acme/api\n    scale: ${COUNT}\n    environment:\n      DB: ${HOST}",
    });
    expect(settings("api")).toEqual({ DB: "db" });
    expect(workload("api").replicas).toBeNull();
  });

  it("tells the kinds of volume apart", async () => {
    const volumes = ["data:/a", "./data:/b", "/c", "./my.cnf:/d", "{ type: tmpfs, target: /e }"];
    const { workload } = await read({
      "compose.yaml": `services:\n  db:\n    image: mysql\n    volumes: [${volumes}]`,
    });
    expect(workload("db").volumes.map(({ kind }) => kind)).toEqual([
      "persistent",
      "host",
      "ephemeral",
      "configuration",
      "ephemeral",
    ]);
  });

  it("takes the Dockerfile's health check unless it is turned off", async () => {
    const files = {
      "api/Dockerfile": "FROM node\nHEALTHCHECK CMD curl -f http://localhost:80/up",
      ...nodeProgram("api"),
    };
    const service = "services:\n  api:\n    build: api\n";
    const inherited = await read({ ...files, "compose.yaml": service });
    const disabled = await read({ ...files, "compose.yaml": `${service}    healthcheck: { disable: true }` });
    expect(inherited.workload("api").probes).toEqual([
      { kind: "healthcheck", path: "/up", port: 80, citation: { file: "api/Dockerfile", line: 2 } },
    ]);
    expect(disabled.workload("api").probes).toEqual([]);
  });

  it("counts numbered brokers as replicas, and numbered databases as separate", async () => {
    const services = [
      "kafka1: { image: apache/kafka }",
      "kafka2: { image: apache/kafka }",
      "db1: { image: postgres }",
      "db2: { image: postgres }",
    ];
    const { ids, workload, topology } = await read({ "compose.yaml": `services:\n  ${services.join("\n  ")}` });
    expect(ids).toEqual(["db1", "db2", "kafka"]);
    expect(workload("kafka").replicas?.count).toBe(2);
    expect(topology.nodeAt("kafka2:9092", "")).toBe("kafka");
  });

  describe("with a fragment for each choice of store", () => {
    const fragment = (...services: string[]) => `services:\n  api: { restart: always }\n  ${services.join("\n  ")}`;
    const files = {
      ...nodeProgram("api"),
      "compose.yaml": "services:\n  api: { build: api }",
      "compose.mysql.yaml": fragment("mysql: { image: mysql }"),
      "compose.postgres.yaml": fragment("postgres: { image: postgres }"),
      "compose.redis.yaml": fragment("redis: { image: redis }"),
      "compose.cluster.yaml": fragment(...[0, 1, 2].map((number) => `redis-node-${number}: { image: redis-cluster }`)),
      "compose.sentinel.yaml": fragment(
        "redis-sentinel: { image: redis, command: redis-sentinel /etc/sentinel.conf }",
        "redis-primary: { image: redis, volumes: ['data:/data'] }",
        "redis-replica: { image: redis }",
      ),
    };

    it("runs one of each kind", async () => {
      const { ids, selected, topology } = await read(files);
      const running = topology.workloads.filter(({ deployment }) => selected.includes(deployment));
      expect(ids).toEqual(["api", "postgres", "redis"]);
      expect(running.map(({ node }) => node).sort()).toEqual(ids);
    });

    it("takes a primary, its replica and their sentinel for one store with two copies", async () => {
      const { workload, topology } = await read(files, "compose.sentinel.yaml");
      expect(workload("redis")).toMatchObject({ replicas: { count: 2 }, volumes: [{ kind: "persistent" }] });
      expect(topology.nodeAt("redis-sentinel:26379", "api")).toBe("redis");
    });
  });

  it("takes a Dapr sidecar for a part of its application", async () => {
    const sidecar = "{ image: daprio/daprd, command: [./daprd, -app-id, basket], network_mode: 'service:api' }";
    const { ids, topology } = await read({
      "compose.yaml": `services:\n  api: { image: acme/api }\n  api-dapr: ${sidecar}`,
    });
    expect([ids, topology.nodeAt("basket", "")]).toEqual([["api"], "api"]);
  });

  it("reads UTF-16, and the first version of the format", async () => {
    const { ids } = await read({ "docker-compose.yml": Buffer.from("\uFEFFcache:\r\n  image: redis\r\n", "utf16le") });
    expect(ids).toEqual(["cache"]);
  });

  it("loses only the broken file, and says why", async () => {
    const { ids, skipped } = await read({
      "a/compose.yaml": "services:\n  a:\n    image: [oops",
      "b/compose.yaml": "services:\n  b:\n    image: redis",
      "c/compose.yaml": "services:\n  c:\n    extends: c",
    });
    expect(ids).toEqual(["b"]);
    expect(skipped).toMatchObject([
      { file: "a/compose.yaml", reason: expect.stringMatching(/YAML at line 3/) },
      { file: "c/compose.yaml", reason: expect.stringMatching(/extends itself/) },
    ]);
  });
});
