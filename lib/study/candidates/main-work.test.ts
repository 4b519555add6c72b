import { expect, test } from "vitest";
import { findWeaknesses } from "@/lib/audit";
import { service } from "@/lib/audit/testing/programs";
import { shortlistOf } from "@/lib/model/brief";
import { scanFiles } from "@/lib/scan/testing/scan-files";
import { analyze, generateCandidates, startBrief } from "..";
import { plainNameOf } from "../analysis/work-names";

const STAMP = { now: new Date("2026-03-01T02:00:00Z"), by: null };

async function studyOfProgram(program: string) {
  const model = await scanFiles(service({ "index.js": program }));
  const started = startBrief({ briefId: "20260301T020000Z-00000000", system: "shop" }, STAMP);
  return generateCandidates(analyze(started, { model, findings: findWeaknesses(model) }, STAMP), STAMP).brief;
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

test.each([
  ["POST /api/0.6/ways", "create", "submit ways"],
  ["POST /queries/:id/refresh", "post", "refresh queries"],
  ["POST /product/update/{id}", "update", "product update"],
  ["POST /v1/statuses", "Module.StatusCreatePOSTHandler", "status create"],
  ["POST /login", "Handler.IsNotAuthenticated", "submit login"],
])("%s, handled by %s, is called “%s”", (name, handler, expected) => {
  expect(plainNameOf({ kind: "route", name, function: handler })).toBe(expected);
});
