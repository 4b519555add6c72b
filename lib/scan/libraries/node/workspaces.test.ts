import { expect, test } from "vitest";
import { analyzeFiles } from "../../link/testing/analyze-files";
import { analyzeApp, analyzeScript, entryPointsIn } from "../../link/testing/snippets";
import { scanFiles } from "../../testing/scan-files";

const SERVER = `import express from "express"; const app = express();`;

test("a server that others may import is a program, and a tool that builds it is no part of it", async () => {
  const manifest = (name: string, rest: object) => JSON.stringify({ name, ...rest });
  const { nodes, entryPoints, calls } = await scanFiles({
    "package.json": manifest("root", { workspaces: ["packages/*"] }),
    "packages/shop/package.json": manifest("shop", {
      main: "index.js",
      scripts: { serve: "node app.js" },
      dependencies: { express: "4" },
      devDependencies: { tokens: "1" },
    }),
    "packages/shop/src/api/carts/route.ts": `export const POST = () => fetch("https://api.parcels.com/a");`,
    "packages/tokens/package.json": manifest("tokens", { bin: "index.js" }),
    "packages/tokens/index.js": `fetch("https://api.colours.com/a");`,
    "packages/spec-ci/package.json": manifest("spec-ci", { scripts: { start: "node ." }, dependencies: { shop: "1" } }),
    "packages/spec-ci/index.js": "",
  });
  expect(nodes.map(({ id }) => id)).toEqual(["parcels", "shop"]);
  expect(entryPoints.map(({ name }) => name)).toEqual(["POST /carts"]);
  expect(calls).toHaveLength(1);
});

test.each([
  [{ "@remix-run/node": "2" }, ["GET /orders"]],
  [{ "react-router-dom": "6", "react-dom": "18" }, []],
])("a loader is a route only where a server runs it: %o", async (dependencies, names) => {
  const { entryPoints } = await analyzeFiles({
    "web/package.json": JSON.stringify({ dependencies }),
    "web/app/routes/orders.ts": `export const loader = () => fetch("http://stock");`,
  });
  expect(entryPoints.filter(({ kind }) => kind === "route").map(({ name }) => name)).toEqual(names);
});

test.each([
  [
    "a base that a function makes",
    `class Store { save() { return fetch("http://stock"); } }
     const Audited = (Base) => class extends Base { audit() { return fetch("http://payments"); } };
     class Orders extends Audited(Store) {}
     app.post("/a", async () => { await new Orders().save(); await new Orders().audit(); });`,
    "stock payments",
  ],
  [
    "a container that is asked for an interface",
    `interface Stock { reserve(): void }
     class RemoteStock implements Stock { reserve() { return fetch("http://stock"); } }
     app.post("/a", (request) => request.scope.resolve<Stock>("stock").reserve());`,
    "stock",
  ],
  [
    "a container that is asked for a class",
    `import { Container } from "typedi";
     class Stock { reserve() { return fetch("http://stock"); } }
     app.post("/a", () => Container.get(Stock).reserve());`,
    "stock",
  ],
])("a route is followed through %s", async (_, source, targets) => {
  expect(entryPointsIn(await analyzeScript(`${SERVER} ${source}`))).toEqual([`route POST /a: ${targets}`]);
});

test.each(["order(request.scope).run({})", "order.runAsStep({})"])("`%s` waits for its steps", async (start) => {
  const { entryPoints } = await analyzeApp({
    "engine.ts": "export const createStep = (name) => table.add(name), createWorkflow = createStep;",
    "index.ts": `${SERVER} import { createStep, createWorkflow } from "./engine";
      const reserve = createStep("reserve", async () => { await fetch("http://stock"); });
      const order = createWorkflow("order", (input) => { reserve(input); });
      app.post("/a", async (request) => { await ${start}; });`,
  });
  expect(entryPoints).toMatchObject([{ name: "POST /a", reaches: [{ awaited: true }] }]);
});

test("a queue whose name is not known does not take another's", async () => {
  const { calls } = await analyzeScript(`import { Queue } from "bullmq";
    export const events = new Queue("events", { connection: { host: "cache" } });
    export const send = (name) => new Queue(name).add("a", {});`);
  expect(calls.map(({ operation }) => operation)).toEqual(["add"]);
});

test("a promise that is left is unhandled, and a field that is filled is fetched once", async () => {
  const { entryPoints } = await analyzeScript(`${SERVER}
    class Signer { async sign() { if (!this.key) this.key = await fetch("http://stock"); } }
    app.post("/a", () => { new Signer().sign(); });`);
  expect(entryPoints[0].reaches).toMatchObject([{ onError: { unhandled: true }, branches: [{ once: true }] }]);
});

test.each([
  [`import { run } from "graphile-worker"; run({ taskList: { mail: () => fetch("http://stock") } });`, "consumer mail"],
  [
    `import { Consumer } from "sqs-consumer"; Consumer.create({ handleMessage: () => fetch("http://stock") });`,
    "consumer sqs-consumer",
  ],
])("%s starts work", async (source, entry) => {
  expect(entryPointsIn(await analyzeScript(source))).toContain(`${entry}: stock`);
});

test.each([
  [`app.get("/a", () => {});`, []],
  ["loadRoutes(app);", ["No route was found, though express is imported, so the work that it serves may be missing."]],
])("a server whose code is `%s` has the gaps %j", async (source, reasons) => {
  const { gaps } = await analyzeScript(`${SERVER} ${source}`);
  expect(gaps.map(({ reason }) => reason)).toEqual(reasons);
});

test.each([
  `class Settings { @Env("PAYMENTS_URL") url = ""; } fetch(new Settings().url);`,
  `import { plainToInstance } from "class-transformer"; fetch(plainToInstance(Settings, process.env).PAYMENTS_URL);`,
])("a class of settings gives an address: %s", async (source) => {
  expect((await analyzeScript(source)).calls).toMatchObject([{ to: "payments" }]);
});

test.each(["Redis | Cluster", "Redis | Cluster | null", "Client"])("a client of type `%s` is known", async (type) => {
  const { calls } = await analyzeScript(`import { Cluster, Redis } from "ioredis"; type Client = Redis | Cluster;
    export function count(client: ${type}) { return client.zcard("orders"); }`);
  expect(calls).toMatchObject([{ to: "cache", effect: "read" }]);
});
