import { expect, test } from "vitest";
import { findWeaknesses } from "@/lib/audit";
import { service } from "@/lib/audit/testing/programs";
import { shortlistOf } from "@/lib/model/brief";
import { scanFiles } from "@/lib/scan/testing/scan-files";
import { analyze, generateCandidates, startBrief } from "..";

const STAMP = { now: new Date("2026-03-01T02:00:00Z"), by: null };

async function studyOf(route: string) {
  const model = await scanFiles(
    service({
      "index.js": `import express from "express";
import { Pool } from "pg";
import { Queue, Worker } from "bullmq";
const db = new Pool({ host: "db", query_timeout: 500 }); db.on("error", console.error);
const connection = { host: "cache" };
const orders = new Queue("orders", { connection });
new Worker("orders", (job) => db.query("INSERT INTO orders VALUES ($1) ON CONFLICT DO NOTHING", [job.id]), { connection });
const app = express();
app.post("/orders", async (request, response) => response.json(await orders.add("save", {})));
app.get("${route}", async (request, response) => response.json(await fetch("http://shipping/rates")));`,
    }),
  );
  const started = startBrief({ briefId: "20260301T020000Z-00000000", system: "shop" }, STAMP);
  return generateCandidates(analyze(started, { model, findings: findWeaknesses(model) }, STAMP), STAMP).brief;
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
