import { expect, test } from "vitest";
import { analyzeApp, analyzeGo, analyzeScript } from "../link/testing/snippets";

async function kindsIn(source: string) {
  return (await analyzeScript(source)).traits.map(({ kind }) => kind);
}

test("a transaction belongs to the store that began it, whatever is called first inside it", async () => {
  const { traits } = await analyzeScript(`import { Pool } from "pg"; import Redis from "ioredis";
    const [pool, cache] = [new Pool({ host: "db" }), new Redis("redis://cache")];
    export async function save() {
      const client = await pool.connect();
      await client.query("BEGIN");
      await cache.del("orders");
      await client.query("COMMIT");
    }`);
  expect(traits.filter(({ kind }) => kind === "transaction")).toMatchObject([{ store: "db" }]);
});

test.each([
  ["KEEP", ["requeue"]],
  ["DROP", ["discarded-message"]],
  ["Math.random() < 0.5 ? KEEP : DROP", []],
  ["Math.random() < 0.5 ? DROP : undefined", []],
])("a sign counts only an argument that is certain: %s", async (flag, kinds) => {
  const source = `import amqp from "amqplib"; const [KEEP, DROP] = [true, false];
    const channel = await (await amqp.connect("amqp://queue")).createChannel();
    channel.consume("orders", (message) => { try { handle(message); } catch { channel.nack(message, false, ${flag}); } });`;
  expect((await kindsIn(source)).filter((kind) => kind !== "held-connection")).toEqual([...kinds, "abrupt-shutdown"]);
});

test.each([
  [{ sequelize: "6" }, ["startup-schema-reset"]],
  [{}, []],
])("a library's signs are switched on by a dependency: %o", async (dependencies, kinds) => {
  const { traits } = await analyzeApp({
    "package.json": JSON.stringify({ dependencies }),
    "index.js": `require("express")().get("/", () => {}); require("@acme/models").sync({ force: true });`,
  });
  expect(traits.map(({ kind }) => kind)).toEqual(kinds);
});

test("a task that a timer runs says nothing of how the consumer beside it acknowledges", async () => {
  const { entryPoints, traits } = await analyzeApp({
    "tasks.py": `from celery import Celery
app = Celery("shop", broker="amqp://queue")
app.conf.beat_schedule = {"nightly": {"task": "tasks.sweep", "schedule": 60}}
@app.task
def sweep(): pass
@app.task
def store(): pass`,
  });
  expect(entryPoints.map(({ kind }) => kind)).toEqual(expect.arrayContaining(["timer", "consumer"]));
  expect(traits).toMatchObject([{ kind: "acknowledged-on-delivery", function: "store" }]);
});

test.each([
  ["tags = append(tags, r.URL.Path)", ["unbounded-growth"]],
  ["record(append(tags, r.URL.Path))", []],
])("`%s` has the traits %j", async (statement, kinds) => {
  const { traits } = await analyzeGo(
    "net/http",
    `var tags = []string{}
     func main() { http.HandleFunc("/a", func(w http.ResponseWriter, r *http.Request) { ${statement} }) }`,
  );
  expect(traits.map(({ kind }) => kind)).toEqual(kinds);
});

test.each([
  ["request.body", true],
  ["setTimeout(remind, 1000)", false],
])("a list of `%s` is data: %s", async (item, isData) => {
  const kinds = await kindsIn(`import express from "express"; const app = express(); const items = [];
    app.post("/a", (request) => { const item = ${item}; items.push(item); });
    app.get("/a", (request, response) => response.send(items));`);
  expect(kinds.includes("memory-state")).toBe(isData);
});

test.each([
  ["rpush", true],
  ["publish", false],
])("a new id that goes to Redis's `%s` is a record's: %s", async (command, isRecord) => {
  const kinds = await kindsIn(`import { Worker } from "bullmq"; import Redis from "ioredis";
    const cache = new Redis("redis://cache");
    new Worker("orders", async () => { await cache.${command}("orders", { id: crypto.randomUUID() }); });`);
  expect(kinds.includes("fresh-identity")).toBe(isRecord);
});
