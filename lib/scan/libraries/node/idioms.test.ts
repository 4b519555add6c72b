import { expect, test } from "vitest";
import { analyzeApp, analyzeScript, summarize } from "../../link/testing/snippets";

const targetsOf = ({ calls }: Awaited<ReturnType<typeof analyzeApp>>) => calls.map(({ to }) => to);
const TABLE = `import proxy from "express-http-proxy"; const table = { "/p": "http://payments", "/s": "http://stock" };`;

test.each([
  ["for (const [path, url] of Object.entries(table)) app.use(path, proxy(url))"],
  ["for (const path in table) app.use(path, proxy(table[path]))"],
  ["Object.keys(table).forEach((path) => app.use(path, proxy(table[path])))"],
])("each row of a table of upstreams is followed: %s", async (loop) => {
  expect(targetsOf(await analyzeScript(TABLE + loop))).toEqual(["payments", "stock"]);
});

test.each<[string, Record<string, string>]>([
  [
    "a module that is chosen by a setting",
    {
      "config/index.js": "module.exports = require(`./${process.env.NODE_ENV || 'development'}`);",
      "config/production.js": `module.exports = { url: "http://stock" };`,
      "config/development.js": `module.exports = { url: "http://payments" };`,
      "index.js": `fetch(require("./config").url);`,
    },
  ],
  [
    "a profile that is chosen by a setting",
    {
      "profiles.js": `module.exports = { development: "http://payments", production: "http://stock" };`,
      "index.js": `fetch(require("./profiles")[process.env.NODE_ENV || "development"]);`,
    },
  ],
  [
    "node-config's properties and its map of variables",
    {
      "config/default.json": `{"stock": {"url": "http://payments"}}`,
      "config/custom-environment-variables.json": `{"stock": {"url": "UPSTREAM"}}`,
      "index.js": `fetch(require("config").stock.url);`,
    },
  ],
  ["convict", { "index.js": `fetch(require("convict")({ a: { b: { default: "", env: "UPSTREAM" } } }).get("a.b"));` }],
  ["env-var", { "index.js": `fetch(require("env-var").get("UPSTREAM").required().asString());` }],
  [
    "an optional domain",
    {
      "index.js":
        "const domain = process.env.DOMAIN ? `.${process.env.DOMAIN}` : ''; fetch(`http://stock${domain}:80`);",
    },
  ],
  [
    "an event emitter",
    {
      "index.js": `const events = new (require("events").EventEmitter)();
        events.on("ready", (url) => fetch(url)); events.emit("ready", process.env.UPSTREAM);`,
    },
  ],
  [
    "async.waterfall",
    { "index.js": `require("async").waterfall([(next) => next(null, "http://stock"), (url, next) => fetch(url)]);` },
  ],
  [
    "Next.js's rewrites",
    {
      "next.config.js": `module.exports = { rewrites: async () => [
        { source: "/old", destination: "/new" }, { source: "/api", destination: process.env.UPSTREAM }] };`,
    },
  ],
  [
    "an Apollo gateway's subgraphs",
    {
      "index.js": `const { IntrospectAndCompose } = require("@apollo/gateway");
        new IntrospectAndCompose({ subgraphs: [{ name: "stock", url: process.env.UPSTREAM }] });`,
    },
  ],
])("an address is followed through %s", async (_, files) => {
  const facts = await analyzeApp(files, { NODE_ENV: "production", UPSTREAM: "http://stock" });
  expect(targetsOf(facts)).toEqual(["stock"]);
});

test("modules that export each other lead nowhere", async () => {
  const facts = await analyzeApp({
    "a.js": `module.exports = require("./b");`,
    "b.js": `module.exports = require("./a"); fetch(require("./a").url);`,
  });
  expect([targetsOf(facts), facts.skipped]).toEqual([[null], []]);
});

test("Sequelize's models are found when their folder is loaded whole", async () => {
  const facts = await analyzeApp({
    "models/index.js": `const sequelize = new (require("sequelize"))("postgres://db/shop"); const db = {};
      require("fs").readdirSync(__dirname).forEach((file) => {
        const model = require(require("path").join(__dirname, file))(sequelize);
        db[model.name] = model;
      });
      module.exports = db;`,
    "models/user.js": `module.exports = (sequelize) => sequelize.define("User", {});`,
    "server.js": `const { User } = require("./models"); User.findAll();`,
  });
  expect(summarize(facts)).toEqual(["db findAll timeout=none tries=1"]);
});

test("a client of an unknown library gives an inferred edge, and a logged address gives none", async () => {
  const { edges } = await analyzeScript(`import { SessionStore } from "sessions"; import log from "logs";
    new SessionStore({ host: "cache" }); log.info(process.env.PAYMENTS_URL);`);
  expect(edges.map((edge) => `${edge.to} ${edge.protocol} ${edge.class}`)).toEqual(["cache redis inferred"]);
});

test("a SQL client with no known address is inferred to use the one database that the settings name", async () => {
  const { edges } = await analyzeScript(`import knex from "knex"; knex(options()).select();`, { SQL_HOST: "db" });
  expect(edges.map((edge) => `${edge.to} ${edge.class}`)).toEqual(["db inferred"]);
});

test("calls through a Dapr sidecar lead to the application or component that they name", async () => {
  const facts = await analyzeApp({
    "index.js": `const client = new (require("@dapr/dapr").DaprClient)();
      fetch("http://localhost:3500/v1.0/invoke/stock/method/count");
      fetch("http://localhost:3500/charges", { headers: { "dapr-app-id": "payments" } });
      client.invoker.invoke("stock", "count");
      client.state.get("carts", "key");
      client.state.get("undeclared", "key");`,
    "carts.yaml":
      "apiVersion: dapr.io/v1alpha1\nkind: Component\nmetadata: { name: carts }\nspec: { type: state.redis }",
  });
  expect(targetsOf(facts)).toEqual(["stock", "payments", "stock", "cache", null]);
});

test.each([
  ["pg-promise", `lib()("postgres://db/shop").any("SELECT * FROM orders")`, "db SELECT orders timeout=none tries=1"],
  ["aws-sdk", `new lib.DynamoDB.DocumentClient().put({})`, "dynamodb put timeout=120000 tries=11"],
  [
    "kafka-node",
    `new lib.Producer(new lib.KafkaClient({ kafkaHost: "kafka:9092" })).send([])`,
    "kafka send timeout=? tries=?",
  ],
  ["needle", `lib("post", "http://stock/items", {}, { timeout: 5 })`, "stock POST /items timeout=5 tries=?"],
  ["graphql-request", `new lib.GraphQLClient("http://stock/graphql").request("{}")`, "stock request timeout=? tries=?"],
])("%s", async (name, call, expected) => {
  expect(summarize(await analyzeScript(`import lib from "${name}"; ${call}`))).toEqual([expected]);
});

test("every row of a long dispatch table is reached", async () => {
  const rows = Array.from({ length: 30 }, (_, row) => `{ id: name(), run: () => fetch("http://stock/${row}") }`);
  const { entryPoints } = await analyzeScript(`const jobs = {};
    for (const job of [${rows.join()}]) jobs[job.id] = { ...job };
    app.post("/jobs", (request) => jobs[request.id].run());`);
  expect(entryPoints[0]?.reaches).toHaveLength(30);
});

test("a router that is built in one chain keeps the path that it is mounted at", async () => {
  const { entryPoints } = await analyzeScript(`import { Hono } from "hono";
    const orders = new Hono().get("/", () => {}).post("/:id", () => {});
    new Hono().route("/api", new Hono().route("/orders", orders));`);
  expect(entryPoints.map(({ name }) => name)).toEqual(["GET /api/orders", "POST /api/orders/:id"]);
});

test("a tRPC procedure is named through plain objects", async () => {
  const { entryPoints } = await analyzeScript(`import { initTRPC } from "@trpc/server"; const t = initTRPC.create();
    t.router({ team: t.router({ email: { find: t.procedure.query(() => {}) } }) });`);
  expect(entryPoints.map(({ name }) => name)).toEqual(["team.email.find"]);
});

test("fetching a bundled file is no call", async () => {
  expect(targetsOf(await analyzeScript(`fetch(new URL("./font.ttf", import.meta.url));`))).toEqual([]);
});

test("an arm of ts-pattern that the deployment rules out is dormant", async () => {
  const source = `import { match } from "ts-pattern";
    match(process.env.PROVIDER).with("remote", () => fetch("http://payments")).otherwise(() => fetch("http://stock"));`;
  const { calls } = await analyzeScript(source, { PROVIDER: "local" });
  expect(calls.map(({ to, dormant }) => [to, dormant !== undefined])).toEqual([
    ["payments", true],
    ["stock", false],
  ]);
});

test("the steps of an Effect pipeline bound and repeat the work before them", async () => {
  const facts = await analyzeScript(`import { Effect } from "effect";
    export const count = () => Effect.tryPromise({ try: () => fetch("http://stock/count") })
      .pipe(Effect.timeout(2000), Effect.retry({ times: 3 }));`);
  expect(summarize(facts)).toEqual(["stock GET /count timeout=2000 tries=4"]);
});

test.each([
  ["local", true],
  ["remote", false],
])("with %s in a .env file that may not be loaded, a branch for remote is dormant: %s", async (value, isDormant) => {
  const { calls } = await analyzeApp({
    ".env.example": `PROVIDER=${value}`,
    "index.ts": `type Text = string | undefined;
      const read = (name) => (inBrowser ? (window.settings[name] as Text) : process.env[name]);
      if (read("PROVIDER") === "remote") fetch("http://stock");`,
  });
  expect(calls.map(({ dormant }) => dormant !== undefined)).toEqual([isDormant]);
});

test.each([
  [`var config = (module.exports = {}); config.url = "http://stock";`],
  [`exports = module.exports = { url: "http://stock" };`],
  [`if (isCloud()) module.exports = { url: "http://stock" };`],
  [`(exports.port = 80), (exports.url = "http://stock");`],
  [`exports.host = "stock"; exports.url = require("url").format({ hostname: exports.host });`],
])("CommonJS exports are read: %s", async (config) => {
  const facts = await analyzeApp({ "config.js": config, "index.js": `fetch(require("./config").url);` });
  expect(targetsOf(facts)).toEqual(["stock"]);
});

test("a function that calls itself with a smaller count does not retry without limit", async () => {
  const facts = await analyzeScript(`export async function load(n) {
    try { return await fetch("http://stock/a"); } catch (error) { if (n > 0) return load(n - 1); throw error; } }`);
  expect(summarize(facts)).toEqual(["stock GET /a timeout=300000 tries=some"]);
});

test("a function that is mounted at a path is a route unless it is given the next one", async () => {
  const { entryPoints } = await analyzeScript(`const app = require("express")();
    app.use("/jobs", (request, response) => fetch("http://stock"));
    app.use("/admin", (request, response, next) => next());`);
  expect(entryPoints.map(({ name, reaches }) => [name, reaches.length])).toEqual([["* /jobs", 1]]);
});
