import { describe, expect, it } from "vitest";
import { formatEdge } from "@/lib/model/graph";
import { scanFiles } from "../../testing/scan-files";
import { deploymentOf, nodeProgram, read } from "../testing/read";

const compose = (...services: string[]) => `services:\n  ${services.join("\n  ")}`;
const web = { ...nodeProgram("web"), "web/Dockerfile": "FROM node" };
const WEB = `web: { build: web, restart: always, ports: ["80:80"], environment: { DB_HOST: db } }`;
const DB = "db: { image: postgres, restart: always }";
const applications = (nodes) => nodes.filter(({ role }) => role === "application").map(({ id }) => id);

describe("a chore is no part of the system", () => {
  const SETTINGS = "environment: { DB_HOST: db }";
  const awaiting = `db: { image: postgres, depends_on: { grants: { condition: service_completed_successfully } } }`;

  it.each([
    ["another waits for its end", compose(WEB, awaiting, `grants: { build: web, ${SETTINGS} }`)],
    ["it alone is not restarted", compose(WEB, DB, `grants: { image: postgres, restart: "no", ${SETTINGS} }`)],
    ["it is named so, and has a store's image", compose(WEB, DB, `db-init: { image: postgres, ${SETTINGS} }`)],
    ["it is a bare system with a script", compose(WEB, DB, "owner: { image: alpine, command: chown -R 1 /data }")],
    ["others only inherit from it", compose(`base: { build: web, ${SETTINGS} }`, WEB, DB)],
  ])("when %s", async (_, text) => {
    const { topology, inferred } = await read({ ...web, "compose.yaml": text });
    expect(applications(topology.nodes())).toEqual(["db", "web"]);
    expect(inferred("web")).toEqual([]);
  });

  it("when it is a Job, though one with code of its own stays", async () => {
    const job = (name, image) => deploymentOf(name, { image }).replace("Deployment", "Job");
    const { topology } = await read({
      ...web,
      ...nodeProgram("settlement"),
      "k8s/all.yaml": [deploymentOf("web"), job("grants", "postgres"), job("settlement", "acme/settlement")].join(
        "---\n",
      ),
    });
    expect(applications(topology.nodes())).toEqual(["settlement", "web"]);
  });

  it("but a store's replica is", async () => {
    const { node } = await read({ "compose.yaml": compose(DB, "db-replica: { image: postgres }") });
    expect(node("db-replica")).toMatchObject({ kind: "datastore", role: "application" });
  });
});

it("another's image does not run the package that is named after it", async () => {
  const { node } = await read({
    ...nodeProgram("apps/web"),
    ...nodeProgram("apps/search"),
    "compose.yaml": compose("web: { image: acme/app-web }", "search: { image: finders/finder-local }"),
  });
  expect([node("web").folder, node("search").folder]).toEqual(["apps/web", null]);
});

it("the one program is run by every workload of the image that several share, whatever the source is called", async () => {
  const workloads = [
    ["puma", "acme/gallery"],
    ["jobs", "acme/gallery"],
    ["stats", "others/reporter"],
  ];
  const { topology } = await read({
    ...nodeProgram(""),
    Dockerfile: "FROM node",
    "k8s/all.yaml": workloads.map(([name, image]) => deploymentOf(name, { image })).join("---\n"),
  });
  expect(topology.nodes().map(({ id, folder }) => [id, folder])).toEqual([
    ["jobs", ""],
    ["puma", ""],
    ["stats", null],
  ]);
});

it("a file that runs only others' images is not production, where the team's own are known", async () => {
  const { selected } = await read({
    ...web,
    "compose.yaml": compose("web: { image: acme/app }"),
    "sign-in/compose.yaml": compose("directory: { image: others/ldap, restart: always }"),
  });
  expect(selected).toEqual(["compose:compose.yaml"]);
});

it("the charts of two major versions describe one program", async () => {
  const image = "acme/web";
  const { ids } = await read({
    ...web,
    "v6/all.yaml": [deploymentOf("shop", { image }), deploymentOf("db", { image: "postgres" })].join("---\n"),
    "v7/all.yaml": [
      deploymentOf("shop7", { image }),
      deploymentOf("shop7-worker", { image }),
      deploymentOf("db", { image: "postgres" }),
    ].join("---\n"),
  });
  expect(ids).toEqual(["db", "shop7", "shop7-worker"]);
});

it("a developer's file keeps the database of another's program to that program", async () => {
  const forge = "forge: { image: forges/forge, depends_on: [forge-db] }";
  const storesOf = async (database: string) =>
    (await read({ ...web, "compose.dev.yaml": compose(forge, `forge-db: { image: postgres${database} }`) })).ids;
  expect(await storesOf("")).toEqual(["forge", "web"]);
  expect(await storesOf(`, ports: ["5432:5432"]`)).toContain("forge-db");
});

it("the engines and versions that a developer tries the code on are one store, and owned ones are not", async () => {
  const storesOf = async (...services: string[]) => {
    const { topology } = await read({ ...web, "compose.dev.yaml": compose(...services) });
    return topology
      .nodes()
      .flatMap(({ id, kind, alternatives = [] }) => (kind === "datastore" ? [id, ...alternatives].join() : []));
  };
  const engines = ["postgres: { image: postgres }", "postgres10: { image: postgres:10 }", "maria: { image: mariadb }"];
  expect(await storesOf(...engines, "redis: { image: redis }", "redis-test: { image: redis }")).toEqual([
    "postgres,mysql",
    "redis",
  ]);
  expect(await storesOf("orders-db: { image: postgres }", "users-db: { image: mysql }")).toEqual([
    "orders-db",
    "users-db",
  ]);
});

it("a phone's or a desktop's application, and a marketing site, are left out", async () => {
  const { ids, gaps } = await read({
    ...web,
    ...nodeProgram("companion", { dependencies: { "react-native": "0.80" } }),
    ...nodeProgram("acme-website"),
  });
  expect([ids, gaps.length]).toEqual([["web"], 2]);
});

it("a worker whose jobs were not recognised is taken to use the stores that it is given", async () => {
  const SETTINGS = "environment: { DATABASE_URL: 'postgres://db/shop' }";
  const { edges } = await scanFiles({
    ...web,
    ...nodeProgram("web", { dependencies: { pg: "8" } }),
    "compose.yaml": compose(
      `web: { build: web, ports: ["80:80"], ${SETTINGS} }`,
      `worker: { build: web, ${SETTINGS} }`,
      DB,
    ),
  });
  expect(edges.map(formatEdge)).toEqual(["web -> db", "worker -> db"]);
});

describe("beside a production deployment", () => {
  const deployed = { ...web, "compose.yaml": compose(WEB, DB) };
  const CALL = `fetch("https://api.github.com/repos");`;

  it("a program that waits for no work is a tool, and one that serves is not", async () => {
    const { nodes, edges } = await scanFiles({
      ...deployed,
      ...nodeProgram("i18n/translate"),
      "i18n/translate/index.js": CALL,
      ...nodeProgram("extras/hooks"),
      "extras/hooks/index.js": `require("express")().post("/", () => ${CALL.slice(0, -1)});`,
    });
    expect(applications(nodes)).toEqual(["db", "github", "hooks", "web"]);
    expect(edges.map(formatEdge)).toEqual(["hooks -> github"]);
  });

  it("what only an example runs is support", async () => {
    const { nodes } = await scanFiles({
      ...deployed,
      "compose.example.yaml": compose(WEB, "fixtures: { image: nginx }"),
    });
    expect(applications(nodes)).toEqual(["db", "web"]);
  });

  it("unread code among the migrations is no gap, and elsewhere it is", async () => {
    const kindsWith = async (path) => (await scanFiles({ ...deployed, [path]: "" })).gaps.map(({ kind }) => kind);
    expect(await kindsWith("web/db/migrate/helper.c")).toEqual([]);
    expect(await kindsWith("web/native/helper.c")).toEqual(["unread-language"]);
  });
});

it("of workloads that run one folder, the server has the routes and the worker has the jobs", async () => {
  const { entryPoints } = await scanFiles({
    ...web,
    "web/index.js": `
      const { Worker } = require("bullmq");
      require("express")().post("/orders", () => fetch("http://stock"));
      new Worker("mail", () => fetch("http://mailer"));`,
    "compose.yaml": compose(
      `web: { build: web, command: serve --workers 4, ports: ["80:80"] }`,
      "tasks: { build: web, command: npm run worker }",
    ),
  });
  const work = entryPoints.filter(({ kind }) => kind !== "startup").map(({ node, kind }) => `${node} ${kind}`);
  expect(work.sort()).toEqual(["tasks consumer", "web route"]);
});

it("a Go file that imports `testing` is read only as far as the product uses it", async () => {
  const { calls } = await scanFiles({
    "go.mod": "module example.com/heron",
    "main.go": `package main\nimport "net/http"\nfunc main() { http.Get("http://stock") }`,
    "helpers/login.go": `package helpers\nimport ("net/http"; "testing")\nfunc Login(t *testing.T) { http.Get("http://web") }`,
  });
  expect(calls.map(({ file }) => file)).toEqual(["main.go"]);
});
