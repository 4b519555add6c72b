import { describe, expect, test } from "vitest";
import { stringify } from "yaml";
import { analyzeFiles } from "./testing/analyze-files";
import { analyzeApp, analyzeGo, analyzeScript, summarize } from "./testing/snippets";

const targets = ({ calls }) => calls.map(({ to }) => to);

describe("an address in JavaScript is followed through", () => {
  test.each([
    [
      "a default that the deployment overrides",
      `const { PAYMENTS_URL = "http://stock" } = process.env; fetch(PAYMENTS_URL);`,
    ],
    ["a default that nothing overrides", `fetch(process.env.UNSET || "http://payments:8080");`],
    ["a URL object", `fetch(new URL("/charges", process.env.PAYMENTS_URL).toString());`],
    [
      "a helper that reads settings",
      `const read = (name) => process.env[name]; fetch(read("PAYMENTS_URL") + "/charges");`,
    ],
    [
      "a constructor and a field",
      `class Client { constructor(private base: string) {} charge() { return fetch(this.base); } } new Client(process.env.PAYMENTS_URL).charge();`,
    ],
    [
      "a base class",
      `class Base { constructor(url) { this.url = url; } get() { return fetch(this.url); } } class Payments extends Base { constructor() { super(process.env.PAYMENTS_URL); } } new Payments().get();`,
    ],
    [
      "a variable that an uncalled function sets",
      `let base; export function charge() { return fetch(base); } export function start() { base = process.env.PAYMENTS_URL; }`,
    ],
    [
      "a zod schema",
      `import { z } from "zod"; const env = z.object({ OTHER: z.string().default("http://payments") }).parse(process.env); fetch(env.OTHER);`,
    ],
    [
      "a prototype",
      `function Client(url) { this.url = url; } Client.prototype.get = function () { return fetch(this.url); }; new Client("http://stock"); new Client(process.env.PAYMENTS_URL).get();`,
    ],
    [
      "a proxy's options",
      `import { createProxyMiddleware } from "http-proxy-middleware"; app.use(createProxyMiddleware({ target: process.env.PAYMENTS_URL }));`,
    ],
    [
      "a promise",
      `const ready = new Promise((resolve) => resolve(process.env.PAYMENTS_URL)); ready.then((url) => fetch(url));`,
    ],
    [
      "injection by type",
      `import { ConfigService } from "@nestjs/config"; class Urls { constructor(private config: ConfigService) {} get payments() { return this.config.get("PAYMENTS_URL"); } } export class Orders { constructor(private urls: Urls) {} place() { return fetch(this.urls.payments); } }`,
    ],
  ])("%s", async (_, source) => {
    expect(targets(await analyzeScript(source))).toEqual(["payments"]);
  });

  test("CommonJS modules, barrels and path aliases", async () => {
    const analysis = await analyzeApp({
      "tsconfig.json": `{ "compilerOptions": { "paths": { "~/*": ["./lib/*"] } } } // with a comment`,
      "lib/urls.js": `module.exports = { payments: process.env.PAYMENTS_URL };`,
      "lib/client.ts": `const urls = require("./urls"); export const base = urls.payments;`,
      "lib/index.ts": `export * from "./client.js";`,
      "main.ts": `import { base } from "~/index"; fetch(base);`,
    });
    expect(targets(analysis)).toEqual(["payments"]);
  });
});

describe("an address in Go is followed through", () => {
  test.each([
    [
      "an out-pointer",
      `type server struct{ url string }\nfunc load(target *string, key string) { *target = os.Getenv(key) }\nfunc (s *server) charge() { http.Get(fmt.Sprintf("%s/charges", s.url)) }\nfunc main() { s := new(server); load(&s.url, "PAYMENTS_URL"); s.charge() }`,
    ],
    [
      "a default in a branch",
      `func main() { url := os.Getenv("PAYMENTS_URL"); if url == "" { url = "http://stock" }; http.Get(url) }`,
    ],
    [
      "an interface",
      `type Payer interface{ Pay() }\ntype remote struct{ url string }\nfunc (r remote) Pay() { http.Get(r.url) }\nfunc New() Payer { return remote{url: os.Getenv("PAYMENTS_URL")} }\nfunc Place(p Payer) { p.Pay() }`,
    ],
    [
      "a struct tag",
      'type Config struct { URL string `env:"PAYMENTS_URL"` }\nfunc main() { var c Config; http.Get(c.URL) }',
    ],
    ["a URL struct", `func main() { u := url.URL{Host: "payments:8080"}; http.Get(u.String()) }`],
    ["a flag", `func main() { url := flag.String("payments", "http://payments", ""); http.Get(*url) }`],
  ])("%s", async (_, source) => {
    expect(targets(await analyzeGo("flag fmt net/http net/url os", source))).toEqual(["payments"]);
  });
});

test("an address in an imported JSON file is followed", async () => {
  const files = {
    "config.json": `{ "stock": { "url": "http://stock" } }`,
    "main.js": `fetch(require("./config.json").stock.url);`,
  };
  expect(targets(await analyzeApp(files))).toEqual(["stock"]);
});

test.each([
  [
    "node-config",
    {
      "config/default.json": `{ "stock": { "url": "http://stock" } }`,
      "main.js": `fetch(require("config").get("stock.url"));`,
    },
  ],
  [
    "Viper",
    {
      "config.yaml": "stock:\n  url: http://stock",
      "main.go": `package main\nimport ("net/http"; "github.com/spf13/viper")\nfunc main() { http.Get(viper.GetString("stock.url")) }`,
    },
  ],
  [
    "a module wrapped in a function",
    {
      "urls.js": `(function () { module.exports = { stock: "http://stock" }; })();`,
      "main.js": `fetch(require("./urls").stock);`,
    },
  ],
])("an address is found in %s", async (_, files) => {
  expect(targets(await analyzeApp(files))).toEqual(["stock"]);
});

test("a client that is only handed to a library makes an inferred edge", async () => {
  const { edges } = await analyzeScript(
    `import Redis from "ioredis"; import Store from "connect-redis"; new Store({ client: new Redis("redis://cache") });`,
  );
  expect(edges).toMatchObject([{ to: "cache", class: "inferred" }]);
});

test.each([
  [`{ deadline: Date.now() + 500 }`, true],
  ["{}", false],
])("a gRPC caller's options %s reach the calls that its server makes", async (options, timeout) => {
  const { calls } = await analyzeFiles({
    "shop.proto": `service Till { rpc Charge(Request) returns (Reply); }`,
    "orders/main.js": `import { TillClient } from "./shop_grpc_pb"; new TillClient("billing:80").charge({}, ${options});`,
    "billing/main.go": `package main
      import ("context"; "database/sql"; pb "acme.test/gen")
      type till struct{ db *sql.DB }
      func (t *till) Charge(ctx context.Context, r any) { t.db.ExecContext(ctx, "INSERT INTO charges") }
      func main() { db, _ := sql.Open("postgres", ""); pb.RegisterTillServer(nil, &till{db}) }`,
  });
  expect(calls.find(({ from }) => from === "billing")).toMatchObject({ timeout });
});

test("a wrapper makes one call for each target", async () => {
  const analysis = await analyzeScript(
    `const get = (url) => fetch(url); get("http://payments/a"); get("http://stock/b");`,
  );
  expect(summarize(analysis)).toEqual([
    "payments GET /a timeout=300000 tries=1",
    "stock GET /b timeout=300000 tries=1",
  ]);
});

test("an edge cites its call and the setting that gives its address", async () => {
  const { edges } = await analyzeScript(`fetch(process.env.PAYMENTS_URL);`);
  expect(edges).toMatchObject([{ from: "app", to: "payments", class: "verified", settings: ["PAYMENTS_URL"] }]);
  expect(edges[0].citations.map(({ file }) => file)).toEqual(["app/index.ts", "compose.yaml"]);
});

test("having an address is not calling it", async () => {
  expect((await analyzeScript(`console.log(process.env.PAYMENTS_URL);`)).edges).toEqual([]);
});

test("what cannot be told is null", async () => {
  const { calls, edges } = await analyzeScript(`export const send = (url, options) => fetch(url, options);`);
  expect(calls).toMatchObject([{ to: null, deadline: { milliseconds: null }, effect: "unknown" }]);
  expect(edges).toEqual([]);
});

test("tests, generated code and developers' scripts make no calls", async () => {
  const source = `fetch("http://stock");`;
  const analysis = await analyzeApp({
    "a.test.js": source,
    "scripts/seed.js": source,
    "api.js": `// Code generated by a tool. DO NOT EDIT.\n${source}`,
  });
  expect(analysis.calls).toEqual([]);
});

test("a browser's calls count only when they name another service", async () => {
  const page = `"use client"; export const Page = () => [fetch("/api/cart"), fetch("https://api.maps.com"), fetch("http://stock")];`;
  expect(targets(await analyzeApp({ "page.tsx": page }))).toEqual(["stock"]);
});

test("a shared package's calls belong to the services that use them", async () => {
  const manifest = (name) => JSON.stringify({ name, main: "src/index.ts", dependencies: { "@shop/clients": "*" } });
  const services = {
    web: { build: "apps/web" },
    jobs: { build: "apps/jobs" },
    stock: { image: "acme/stock" },
    mail: { image: "acme/mail" },
  };
  const { edges } = await analyzeFiles({
    "compose.yaml": stringify({ services }),
    "packages/clients/package.json": JSON.stringify({ name: "@shop/clients", main: "dist/index.js" }),
    "packages/clients/src/index.ts": `export const count = () => fetch("http://stock"); export const send = () => fetch("http://mail");`,
    "apps/web/package.json": manifest("web"),
    "apps/web/src/index.ts": `import { count } from "@shop/clients"; count();`,
    "apps/jobs/package.json": manifest("jobs"),
    "apps/jobs/src/index.ts": `import { send } from "@shop/clients"; send();`,
  });
  expect(edges.map(({ from, to }) => `${from} ${to}`).sort()).toEqual(["jobs mail", "web stock"]);
});

test("a gRPC stub with no address leads to the service that registers it", async () => {
  const { calls, entryPoints } = await analyzeFiles({
    "shop.proto": `service Till { rpc Charge(Request) returns (Reply); }`,
    "orders/main.js": `import { TillClient } from "./shop_grpc_pb"; const till = new TillClient(lookUp()); till.charge({}, { deadline: Date.now() + 500 }); till.close();`,
    "billing/main.go": `package main\nimport pb "acme.test/gen"\ntype till struct{}\nfunc (t *till) Charge(a, b any) {}\nfunc main() { pb.RegisterTillServer(nil, &till{}) }`,
  });
  expect(calls).toMatchObject([{ to: "billing", operation: "Till.Charge", deadline: { milliseconds: 500 } }]);
  expect(entryPoints).toContainEqual(expect.objectContaining({ node: "billing", kind: "rpc", name: "Till.Charge" }));
});

test.each([
  [["billing"], "billing"],
  [["billing", "refunds"], null],
])("a stub in billing, of a service that %j register, leads to %s", async (servers, to) => {
  const server = `package main\nimport pb "acme.test/gen"\ntype till struct{}\nfunc (t *till) Charge(a, b any) {}\nfunc main() { pb.RegisterTillServer(nil, &till{}) }`;
  const { calls } = await analyzeFiles({
    "shop.proto": `service Till { rpc Charge(Request) returns (Reply); }`,
    "billing/client.go": `package main\nimport pb "acme.test/gen"\nfunc charge() { pb.NewTillClient(lookUp()).Charge(nil, nil) }`,
    ...Object.fromEntries(servers.map((name) => [`${name}/main.go`, server])),
  });
  expect(calls).toMatchObject([{ from: "billing", to }]);
});

test("a call that the deployment's settings switch off is dormant, and nothing reaches it", async () => {
  const source = `app.get("/", async () => {
    if (process.env.MODE === "remote") await fetch("http://stock");
    else await fetch("http://payments");
  });`;
  const reached = async (environment) => {
    const { calls, entryPoints } = await analyzeScript(source, environment);
    const live = calls.filter(({ dormant }) => !dormant);
    expect(entryPoints[0].reaches.map(({ call }) => call)).toEqual(live.map(({ id }) => id));
    return live.map(({ to }) => to);
  };
  expect(await reached({})).toEqual(["payments"]);
  expect(await reached({ MODE: "remote" })).toEqual(["stock"]);
  expect(await reached({ MODE: null })).toEqual(["stock", "payments"]);
});

test("a loopback default does not lead to a proxy by the proxy's inner port", async () => {
  const { edges } = await analyzeFiles({
    "compose.yaml": "services:\n  app: {build: ./app}\n  edge: {image: nginx, ports: ['80:8080']}",
    "app/index.js": `fetch("http://127.0.0.1:8080/items");`,
  });
  expect(edges).toEqual([]);
});
