import { expect, test } from "vitest";
import { findWeaknesses } from "@/lib/audit";
import { variant } from "@/lib/audit/testing/cases";
import { scanFiles } from "../../testing/scan-files";

const FIXTURE = {
  "compose.yaml": "services: { app: { build: ./app }, bus: { image: nats }, db: { image: postgres } }",
  "app/index.js": `import { connect } from "@nats-io/transport-node";
import { AckPolicy, jetstream, jetstreamManager } from "@nats-io/jetstream";
import { Pool } from "pg";
const db = new Pool({ host: "db", query_timeout: 500 }); db.on("error", console.error);
const connection = await connect({ servers: "nats://bus:4222", «reconnect: false¦maxReconnectAttempts: -1» });
const manager = await jetstreamManager(connection);
await manager.consumers.add("orders", { durable_name: "app", ack_policy: AckPolicy.«None¦Explicit, max_deliver: 5» });
const stream = jetstream(connection);
const consumer = await stream.consumers.get("orders", "app");
for await (const message of await consumer.consume()) {
  try {
    await db.query("INSERT INTO orders VALUES ($1) ON CONFLICT DO NOTHING", [message.string()]);
    await stream.publish("orders.saved", message.data, { timeout: 800 });
    message.ack();
  } catch {
    message.nak();
  }
}`,
};

const KINDS = ["ack-before-effect", "no-reconnect", "unbounded-retry"];

async function read(which: "weak" | "sound") {
  const model = await scanFiles(variant(FIXTURE, which));
  const findings = findWeaknesses(model).filter(({ kind, id }) => KINDS.includes(kind) && !id.endsWith("-at-start"));
  return { model, advice: Object.fromEntries(findings.map(({ kind, hardening }) => [kind, hardening])) };
}

test("a sound JetStream consumer's calls are read, and nothing is held against it", async () => {
  const { model, advice } = await read("sound");
  expect(model.calls.filter(({ library }) => library === "NATS JetStream")).toMatchObject([
    { to: "bus", effect: "consume", operation: "consume orders" },
    { to: "bus", effect: "publish", operation: "publish orders.saved", deadline: { milliseconds: 800 }, retry: false },
    { effect: "acknowledge", line: 14 },
    { effect: "acknowledge", line: 16 },
  ]);
  expect(advice).toEqual({});
});

test("a weak one is told how to acknowledge and reconnect, in the library's terms", async () => {
  expect((await read("weak")).advice).toEqual({
    "ack-before-effect": expect.stringContaining("index.js:7, set `ack_policy` to `AckPolicy.Explicit`"),
    "no-reconnect": expect.stringContaining("index.js:5, leave `reconnect` on"),
    "unbounded-retry": expect.stringContaining("index.js:16"),
  });
});
