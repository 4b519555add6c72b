import { describe, expect, test } from "vitest";
import { scanFiles } from "@/lib/scan/testing/scan-files";
import { audit } from "./index";
import { javascript } from "./testing/programs";
import { CHARGE, INSERT, SHIP } from "./testing/statements";

const idsIn = (model) => audit(model, { all: true }).findings.map(({ id }) => id);

describe("the first page", async () => {
  const queries = Array.from({ length: 20 }, (_, index) => `await db.query("SELECT ${index}");`).join("\n");
  const files = javascript(`await fetch("${CHARGE}", { method: "POST" });\nawait db.query("${INSERT}");`, {
    imports: `import nodemailer from "nodemailer";`,
    declarations: `const mail = nodemailer.createTransport({ host: "smtp.example.com" });`,
    startup: `app.get("/rates", async () => { await fetch("https://rates.example.com/today"); });
app.post("/letters", async () => { await mail.sendMail({}); });
app.get("/report", async () => {\n${queries}\n});
app.post("/parcels", async () => { try { await fetch("${SHIP}", { method: "POST" }); } catch {} });`,
  });
  const ids = idsIn(await scanFiles(files));

  test("has two of a kind, of which one is the most widespread, and the rest follow", () => {
    const waits = (some) => some.filter((id) => id.startsWith("no-timeout"));
    expect(waits(ids.slice(0, 5))).toEqual(["no-timeout:shop:payments", "no-timeout:shop:db"]);
    expect(waits(ids).length).toBeGreaterThan(3);
  });

  test("opens with the worst finding", () => {
    expect(ids[0]).toMatch(/^dual-write/);
  });
});

describe("the verdict", async () => {
  const model = await scanFiles(javascript(`await db.query("${INSERT}");`));
  const unread = expect.stringContaining("No routes or calls were read in payments and shipping");

  test("of the default audit answers for the whole system", () => {
    const { understanding, verdictReasons } = audit(model);
    expect(understanding.summary).toContain("Code was read in 1 of 3 services.");
    expect(verdictReasons).toContainEqual(unread);
  });

  test("of a chosen slice says that it is for that slice", () => {
    const { understanding, verdictReasons } = audit(model, { boundary: "shop:POST-/orders" });
    expect(understanding.summary).toContain("Code was read in the one service in this slice.");
    expect(verdictReasons).not.toContainEqual(unread);
  });

  test("names last an unread service that nothing deploys or calls", () => {
    const site = { ...model.nodes.find(({ id }) => id === "shop"), id: "site", folder: "site" };
    const { verdictReasons } = audit({ ...model, nodes: [site, ...model.nodes] });
    expect(verdictReasons[0]).toEqual(unread);
    expect(verdictReasons.filter((reason) => reason.includes("site"))).toEqual([verdictReasons.at(-1)]);
  });

  test("names a library that was not read before the scan's own limits", () => {
    const gapOf = (kind, count) => ({ node: "shop", kind, reason: `It is ${kind}.`, count, citations: [] });
    const gaps = [gapOf("spent-budget", 90), gapOf("unmodelled-library", 2)];
    expect(audit({ ...model, gaps }).verdictReasons.join()).toMatch(/unmodelled-library.*spent-budget/);
  });
});
