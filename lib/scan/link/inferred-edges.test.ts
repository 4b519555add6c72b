import { describe, expect, it } from "vitest";
import { formatEdge } from "@/lib/model/graph";
import { nodeProgram } from "../deployments/testing/read";
import { scanFiles } from "../testing/scan-files";

/** A Node program with these packages and this code, which Compose runs as `web` with this environment. */
function program(packages: string[], code: string, environment?: string, ...others: string[]) {
  const dependencies = Object.fromEntries(packages.map((name) => [name, "1"]));
  const services = [`web: { build: web, environment: { ${environment} } }`, ...others];
  return {
    "web/package.json": JSON.stringify({ scripts: { start: "node index.js" }, dependencies }),
    "web/index.js": code,
    ...(environment !== undefined && { "compose.yaml": `services:\n  ${services.join("\n  ")}` }),
  };
}

async function edgesOf(files: Record<string, string>) {
  return (await scanFiles(files)).edges.map((edge) => `${formatEdge(edge)} ${edge.class}`);
}

const [DATABASE, CACHE] = ["db: { image: postgres }", "cache: { image: redis }"];

describe("with no call to go by, an edge is inferred", () => {
  it("from a driver and the only such store beside the service", async () => {
    const { edges } = await scanFiles(program(["@sync/extension-redis"], "", "", DATABASE, CACHE));
    expect(edges).toMatchObject([{ to: "cache", class: "inferred", citations: [{ file: "web/package.json" }] }]);
  });

  it("to the one of two stores that the service is pointed at", async () => {
    const stores = [CACHE, "other: { image: redis }"];
    expect(await edgesOf(program(["ioredis"], "", "CACHE_HOST: other", ...stores))).toEqual(["web -> other inferred"]);
    expect(await edgesOf(program(["ioredis"], "", "", ...stores))).toEqual([]);
  });

  it("from a client that is named after another's image", async () => {
    const files = program(["tika-client"], "", "", "text: { image: apache/tika }");
    expect(await edgesOf(files)).toEqual(["web -> text inferred"]);
    expect(await edgesOf(program(["node-forge"], "", "", "preview: { image: node:20 }"))).toEqual([]);
  });

  it("from an address only if the code reads its setting, and makes a request to somewhere unknown", async () => {
    const deployed = ["RENDER_URL: 'http://render:3000'", "render: { image: other/chrome }"] as const;
    const [reads, requests] = [`const { put } = require("kept"); put(process.env.RENDER_URL);`, "fetch(kept());"];
    expect(await edgesOf(program([], reads + requests, ...deployed))).toEqual(["web -> render inferred"]);
    expect(await edgesOf(program([], `${requests} // RENDER_URL`, ...deployed))).toEqual([]);
  });

  it("from a URL that the code spells out, if it makes a request to somewhere unknown", async () => {
    const [defaults, learner] = [`exports.defaults = { urls: ["http://learn:3003"] };`, "learn: { image: other/ml }"];
    expect(await edgesOf(program([], `${defaults} fetch(stored());`, "", learner))).toEqual(["web -> learn inferred"]);
    expect(await edgesOf(program([], defaults, "", learner))).toEqual([]);
  });

  it("from a SQL driver alone when the database is not in the source", async () => {
    expect(await edgesOf(program(["pg", "mysql2"], ""))).toEqual(["web -> postgresql inferred"]);
    expect(await edgesOf(program(["pg"], "", "DB_HOST: null"))).toEqual(["web -> postgresql inferred"]);
    expect(await edgesOf(program(["pg"], "", ""))).toEqual([]);
  });

  it("to the database that another service is known to use, if this one has its driver among others", async () => {
    const known = {
      ...nodeProgram("jobs", { dependencies: { mysql2: "1" } }),
      "jobs/index.js": `require("mysql2").createPool({}).query("SELECT 1");`,
    };
    expect(await edgesOf({ ...program(["pg", "mysql2"], ""), ...known })).toEqual([
      "jobs -> mysql verified",
      "web -> mysql inferred",
    ]);
    expect(await edgesOf({ ...program(["pg"], ""), ...known })).toContain("web -> postgresql inferred");
  });

  it("to no database that the service reaches through a pooler", async () => {
    const code = `new (require("pg").Pool)({ host: "pool" }).query("SELECT 1");`;
    const pool = "pool: { image: pgbouncer, environment: { DB_HOST: db } }";
    expect(await edgesOf(program(["pg"], code, "", pool, DATABASE))).toEqual([
      "pool -> db inferred",
      "web -> pool verified",
    ]);
  });

  it("from no address on localhost that a container is given", async () => {
    const code = `const { put } = require("kept"); put(process.env.SITE_HOST); fetch(kept());`;
    const site = "site: { image: other/site, ports: ['5001:5000'] }";
    expect(await edgesOf(program([], code, "SITE_HOST: 'http://localhost:5001'", site))).toEqual([]);
    expect(await edgesOf(program([], code, "SITE_HOST: 'http://site:5000'", site))).toEqual(["web -> site inferred"]);
  });

  it("from a shared manifest only for the program that imports the driver, unless another is seen to call it", async () => {
    const files = {
      "go.mod": "module acme/shop\nrequire github.com/gomodule/redigo v1.0.0",
      "cmd/a/main.go": `package main\nimport "github.com/gomodule/redigo/redisx"\nvar x = redisx.X\nfunc main() {}`,
      "cmd/b/main.go": "package main\nfunc main() {}",
      "compose.yaml": `services:\n  a: { image: acme/a }\n  b: { image: acme/b }\n  ${CACHE}`,
    };
    expect(await edgesOf(files)).toEqual(["a -> cache inferred"]);
    const calling = `package main\nimport "github.com/gomodule/redigo/redis"\nfunc main() { c, _ := redis.Dial("tcp", "cache:6379"); c.Do("GET", "a") }`;
    expect(await edgesOf({ ...files, "cmd/b/main.go": calling })).toEqual(["b -> cache verified"]);
  });
});

describe("a client's protocol limits where it leads", () => {
  const query = `require("knex")({ connection: process.env.STORE_URL }).select("id");`;

  it("so SQL goes to the database that has a driver, and never to Redis", async () => {
    const { calls } = await scanFiles(program(["knex", "pg"], query, "STORE_URL: cache", DATABASE, CACHE));
    expect(calls).toMatchObject([{ to: "db" }]);
  });

  it("so HTTP never goes to a database", async () => {
    const { calls } = await scanFiles(program([], `fetch("http://db/rows");`, "", DATABASE));
    expect(calls).toMatchObject([{ to: null }]);
  });
});

it("names a host for trials after what it stands for", async () => {
  const code = `fetch("https://pricing.qa.acme.pw/plans"); fetch("https://api.sandbox.paypal.com/v1");`;
  expect(await edgesOf(program([], code))).toEqual(["web -> paypal verified", "web -> pricing verified"]);
});

describe("code for several SQL engines", () => {
  const code = `new (require("pg").Pool)().query("select 1");
require("mysql2").createPool({}).query("select 1");`;

  it("is for one database", async () => {
    const { nodes, calls } = await scanFiles(program([], code));
    expect(nodes.find(({ id }) => id === "postgresql").alternatives).toEqual(["mysql"]);
    expect(calls.map(({ to }) => to)).toEqual(["postgresql", "postgresql"]);
  });

  it("is for the one that is deployed", async () => {
    expect(await edgesOf(program([], code, "", "db: { image: mysql }"))).toEqual(["web -> db verified"]);
  });

  it("is for two when each has its host", async () => {
    const addressed = code.replace("Pool)()", `Pool)({ host: "a.corp" })`).replace("({})", `({ host: "b.corp" })`);
    expect(await edgesOf(program([], addressed))).toHaveLength(2);
  });
});
