import { expect, test } from "vitest";
import { findWeaknesses } from "@/lib/audit";
import { service } from "@/lib/audit/testing/programs";
import { shortlistOf, type Brief } from "@/lib/model/brief";
import type { SystemModel } from "@/lib/model/system-model";
import { scanFiles } from "@/lib/scan/testing/scan-files";
import { analyze, generateCandidates, startBrief } from "..";
import { plainNameOf } from "../analysis/work-names";

const STAMP = { now: new Date("2026-03-01T02:00:00Z"), by: null };

async function studyOfProgram(program: string) {
  return studyOfModel(await scanFiles(service({ "index.js": program })));
}

function studyOfModel(model: SystemModel, findings = findWeaknesses(model)) {
  const started = startBrief({ briefId: "20260301T020000Z-00000000", system: "shop" }, STAMP);
  return generateCandidates(analyze(started, { model, findings }, STAMP), STAMP).brief;
}

/** A service that only saves orders, and waits a minute for its database. */
function studyOfShop(more = "") {
  return studyOfProgram(`import express from "express";
import { Pool } from "pg";
const db = new Pool({ host: "db", query_timeout: 60000 });
db.on("error", console.error);
const app = express();
app.post("/orders", async (request, response) => response.json(await db.query("INSERT INTO orders VALUES (1)")));
${more}`);
}

function studyOf(route: string) {
  return studyOfProgram(`import express from "express";
import { Pool } from "pg";
import { Queue, Worker } from "bullmq";
const db = new Pool({ host: "db", query_timeout: 500 }); db.on("error", console.error);
const connection = { host: "cache" };
const orders = new Queue("orders", { connection });
new Worker("orders", (job) => db.query("INSERT INTO orders VALUES ($1) ON CONFLICT DO NOTHING", [job.id]), { connection });
const app = express();
app.post("/orders", async (request, response) => response.json(await orders.add("save", {})));
app.get("${route}", async (request, response) => response.json(await fetch("http://shipping/rates")));`);
}

test("a weakness that only a status page meets is marginal, and one on the main work is not", async () => {
  const isMarginalOn = async (route: string) =>
    (await studyOf(route)).analysis?.leads.find(({ id }) => id === "no-timeout:shop:shipping")?.isMarginal;
  expect(await isMarginalOn("/status")).toBe(true);
  expect(await isMarginalOn("/rates")).toBeUndefined();
});

test("with few weaknesses that matter, the main work's recoveries are offered before a status page's", async () => {
  const brief = await studyOf("/status");
  const offered = shortlistOf(brief).map(({ leadId }) => leadId);
  expect(offered).toContainEqual(expect.stringMatching(/^unproven-recovery:shop:/));
  expect(brief.candidates.map(({ leadId }) => leadId)).toContain("unproven-redelivery:shop");
  expect(offered).not.toContain("no-timeout:shop:shipping");
});

test("a service with one weakness and a database still gets four experiments, each with a fault of its own", async () => {
  const offered = shortlistOf(await studyOfShop());
  expect(new Set(offered.map(({ fault }) => JSON.stringify(fault))).size).toBe(4);
  expect(offered.map(({ leadId }) => leadId)).toEqual(
    expect.arrayContaining(["unproven-recovery:shop:db", "unproven-crash:shop"]),
  );
});

test.each([
  ["a sign-in provider behind a route of its own", "/auth/github/callback", "https://api.github.com/user"],
  ["a QA host", "/invoices", "https://billing.qa.acme.io/invoices"],
])("%s is not offered, however long it may hang", async (_, route, address) => {
  const call = (path: string, to: string) => `app.post("${path}", async (_, out) => out.json(await fetch("${to}")));`;
  const hangsOffered = async (more: string) =>
    shortlistOf(await studyOfShop(more)).filter(({ leadId }) => leadId?.startsWith("no-timeout:"));
  expect(await hangsOffered(call(route, address))).toEqual([]);
  expect(await hangsOffered(call("/invoices", "https://billing.acme.io/invoices"))).toHaveLength(1);
});

test("jobs do not take their steady state from a metric of requests", async () => {
  const steadyStateFor = async (work: string) => {
    const { candidates } = await studyOfShop(`import { Counter } from "prom-client";
import { Worker } from "bullmq";
new Counter({ name: "http_requests_total", help: "" });
const mail = () => fetch("http://mailer/templates").catch(() => []);
${work}`);
    return candidates.find(({ fault }) => fault?.target === "mailer" && fault.kind === "outage")?.steadyStatePredicate;
  };
  expect(await steadyStateFor(`new Worker("mail", mail, { connection: { host: "cache" } });`)).not.toMatch(/^http_/);
  expect(await steadyStateFor(`app.post("/mail", async (_, out) => out.json(await mail()));`)).toMatch(/^http_/);
});

const offeredIn = (brief: Brief) => shortlistOf(brief).map(({ leadId }) => leadId);

/** Eighty routes on a database, of which those for orders are the main work, and a metric of a small matter. */
const large = await scanFiles({
  ...service({
    "index.js": `import express from "express";
import { Pool } from "pg";
import { Histogram } from "prom-client";
import { Kafka } from "kafkajs";
new Histogram({ name: "thumbnail_decode_seconds", help: "" });
const db = new Pool({ host: "db" }); db.on("error", console.error);
const app = express();
app.post("/login", async (_, out) => out.json(await db.query("INSERT INTO visits VALUES (1)")));
app.post("/orders", async (_, out) => { await db.query("INSERT INTO orders VALUES (1)"); out.json(await fetch("http://tax/rates")); });
${Array.from({ length: 78 }, (_, index) => `app.get("/shelf${index}", async (_, out) => out.json(await ${index < 20 ? 'db.query("SELECT 1")' : 'fetch("http://tax/zones")'}));`).join("\n")}
new Kafka({ brokers: ["kafka:9092"] }).consumer({ groupId: "shop" }).run({ eachMessage: async () => {} });`,
  }),
  "compose.yaml":
    "services:\n  shop: { build: ., ports: ['80:80'] }\n  db: { image: postgres, volumes: ['d:/var/lib/postgresql/data'] }\n  kafka: { image: apache/kafka }",
});

test("a finding in doubt gives way to the sound experiments, however severe it is", () => {
  const id = "no-timeout:shop:tax";
  const withDoubt = (doubt?: string) =>
    findWeaknesses(large).map((one) => (one.id === id ? { ...one, severity: "critical" as const, doubt } : one));
  expect(offeredIn(studyOfModel(large, withDoubt()))).toContain(id);
  expect(offeredIn(studyOfModel(large, withDoubt("The path may never run.")))).not.toContain(id);
});

test("a deployed broker gets a place, even when its consumer was not found as an entry point", () => {
  const model = { ...large, entryPoints: large.entryPoints.filter(({ kind }) => kind !== "consumer") };
  const findings = findWeaknesses(model).filter(({ experiment }) => experiment?.fault.target !== "kafka");
  const offered = shortlistOf(studyOfModel(model, findings));
  expect(offered.find(({ leadId }) => leadId === "unproven-catch-up:shop:kafka")?.hypothesis).toContain(
    "the messages for shop wait in kafka",
  );
});

test("the chief store's outage is offered though only a minor route was traced to it, and is not told through that", () => {
  const queries = new Set(large.calls.flatMap(({ id, to }) => (to === "db" ? id : [])));
  const entryPoints = large.entryPoints.map((entry) => ({
    ...entry,
    mentions: entry.name === "POST /orders" ? 50 : 0,
    reaches: entry.reaches.filter(({ call }) => !queries.has(call) || entry.name === "GET /shelf0"),
  }));
  const offered = shortlistOf(studyOfModel({ ...large, entryPoints }, []));
  const outage = offered.find(({ leadId }) => leadId === "unproven-recovery:shop:db");
  expect(outage?.prediction).toMatchObject({
    affected: expect.stringContaining("the work in shop that needs db fails"),
    untouched: "",
  });
});

test("a large service is not watched by a metric of a small matter, nor said to work without its chief store", () => {
  const onDatabase = studyOfModel(large).candidates.filter(({ fault }) => fault?.target === "db" && fault.caller);
  expect(onDatabase.map(({ fault }) => fault?.kind)).toEqual(expect.arrayContaining(["latency", "outage"]));
  for (const { signals, prediction } of onDatabase) {
    expect(signals).not.toContain("metrics:thumbnail_decode_seconds");
    expect(prediction?.untouched).toBe("");
  }
});

test("a hang is made by delaying all that the service sends, and not only its replies", () => {
  const hang = studyOfModel(large).candidates.find(({ leadId }) => leadId === "missing-probe:shop");
  expect(hang?.actionRequirements.effect).toBe("delay all that shop sends");
});

test("a crash is tried in the middle of the main change, and not of signing in", () => {
  const entryPoints = large.entryPoints.map((entry) =>
    entry.name === "POST /login" ? { ...entry, mentions: 50 } : entry,
  );
  const crash = studyOfModel({ ...large, entryPoints }, []).candidates.find(
    ({ leadId }) => leadId === "unproven-crash:shop",
  );
  expect(crash?.codePath).toMatch(/^POST \/orders/);
});

test("a second role of the same program has no experiments of its own on the shortlist", () => {
  const copy = <Part extends object>(part: Part): Part =>
    JSON.parse(JSON.stringify(part).replaceAll('"shop"', '"twin"'));
  const withTwin = <Part extends object>(parts: Part[], isOwn: (part: Part) => boolean) => [
    ...parts,
    ...parts.filter(isOwn).map(copy),
  ];
  const brief = studyOfModel({
    ...large,
    nodes: withTwin(large.nodes, ({ id }) => id === "shop"),
    edges: withTwin(large.edges, ({ from }) => from === "shop"),
    workloads: withTwin(large.workloads, ({ node }) => node === "shop"),
    entryPoints: withTwin(large.entryPoints, () => true),
  });
  const ofTwin = brief.analysis?.leads.filter(({ node }) => node === "twin") ?? [];
  expect(ofTwin.length).toBeGreaterThan(0);
  expect(ofTwin.filter(({ isMarginal }) => !isMarginal)).toEqual([]);
});

test.each([
  ["POST /api/0.6/ways", "create", "submit ways"],
  ["POST /queries/:id/refresh", "post", "refresh queries"],
  ["POST /product/update/{id}", "update", "product update"],
  ["POST /v1/statuses", "Module.StatusCreatePOSTHandler", "status create"],
  ["POST /login", "Handler.IsNotAuthenticated", "submit login"],
])("%s, handled by %s, is called “%s”", (name, handler, expected) => {
  expect(plainNameOf({ kind: "route", name, function: handler })).toBe(expected);
});
