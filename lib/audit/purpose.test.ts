import { describe, expect, test } from "vitest";
import { scanFiles } from "@/lib/scan/testing/scan-files";
import { audit, declareCritical } from ".";
import { caseFiles } from "./testing/case-folders";
import { scanExample } from "./testing/examples";

const NOUNS = Array.from(
  { length: 30 },
  (_, index) => `thing${String.fromCharCode(97 + (index % 26))}${"xy"[index % 2]}${index}`,
);
const route = (method, path, ...statements) =>
  `app.${method}("${path}", async (req, res) => { ${statements.join(" ")} res.end(); });`;
const sql = (text) => `await db.query("${text}");`;
const post = (host) => `await fetch("http://${host}/jobs", { method: "POST" });`;
const crud = (noun) => [
  route("post", `/${noun}`, sql(`INSERT INTO ${noun} VALUES (1)`)),
  route("get", `/${noun}/:id`, sql(`SELECT * FROM ${noun}`)),
  route("put", `/${noun}/:id`, sql(`UPDATE ${noun} SET a = 1`)),
  route("delete", `/${noun}/:id`, sql(`DELETE FROM ${noun}`)),
];

/** A large service with equal routes for parcels and pallets, and chores that touch more than either. */
function depot(subject, more = {}, moreRoutes = []) {
  const routes = [
    ...["parcels", "pallets", ...NOUNS].flatMap(crud),
    route("delete", "/drivers/:id/photo", sql("DELETE FROM photos"), post("images"), post("search")),
    route("post", "/admin/parcels", sql("INSERT INTO parcels VALUES (1)"), post("images"), post("search")),
    route("get", "/status", sql("SELECT 1"), post("images"), post("search")),
    ...moreRoutes,
  ];
  const filler = `export const rules = [];\n${"// a rule\n".repeat(4000)}`;
  return scanFiles({
    "package.json": JSON.stringify({ name: "depot", dependencies: { express: "4", pg: "8" } }),
    "app.js": `import express from "express";\nimport pg from "pg";\nconst db = new pg.Pool({ host: "db" });\nconst app = express();\n${routes.join("\n")}\napp.listen(80);`,
    [`${subject}/pricing.js`]: filler,
    [`test/${subject}.test.js`]: filler,
    ...more,
  });
}

const idsOf = (model, options) => audit(model, options).slices.map(({ id }) => id.replace(/^[^:]*:/, ""));
const parcels = await depot("parcel");

describe("slices", () => {
  test("the first is the work that the source spends most on, whatever it is called", async () => {
    expect(idsOf(parcels)[0]).toBe("POST-/parcels");
    expect(audit(parcels).selection.reason).toContain("it works on “parcels”");
    expect(idsOf(await depot("pallet"))[0]).toBe("POST-/pallets");
  });

  test("status pages and admin chores come last, however much they touch", () => {
    expect(idsOf(parcels).slice(-2).sort()).toEqual(["GET-/status", "POST-/admin/parcels"]);
  });

  test("work that runs much code of its own outranks the plain saving of the same record", async () => {
    const rules = Array.from({ length: 40 }, (_, index) => `if (req.body.weight > ${index}) price(${index});`);
    const dispatch = route("post", "/parcels/:id/dispatch", ...rules, sql("UPDATE parcels SET a = 1"));
    const pack = audit(await depot("parcel", {}, [dispatch]));
    expect(pack.slices[0].name).toMatch(/^POST \/parcels\/:id\/dispatch/);
    expect(pack.selection.reason).toContain("it runs more code than most work does");
  });

  test("of two heavy routes for one subject, the one that tests and pages name comes first", async () => {
    const rules = (count) =>
      Array.from({ length: count }, (_, index) => `if (req.body.weight > ${index}) price(${index});`);
    const routes = [
      route("post", "/parcels/:id/dispatch", ...rules(30), sql("UPDATE parcels SET a = 1")),
      route("post", "/parcels/:id/reweigh", ...rules(40), sql("UPDATE parcels SET a = 1")),
    ];
    const uses = Array.from({ length: 6 }, (_, index) => [
      [`test/flow${index}.test.js`, "await post(`${base}/parcels/${id}/dispatch`);"],
      [`docs/guide${index}.md`, `    curl -X POST localhost:8080/parcels/${index}/dispatch`],
    ]);
    expect(idsOf(await depot("parcel", {}, routes))[0]).toMatch(/reweigh$/);
    const pack = audit(await depot("parcel", Object.fromEntries(uses.flat()), routes));
    expect(pack.slices[0].name).toMatch(/^POST \/parcels\/:id\/dispatch/);
    expect(pack.selection.reason).toContain("12 tests and pages of documentation name it");
  });

  test("a default that nothing vouches for is offered as a guess, and so is central work that was not traced", () => {
    const isOfParcels = ({ name }) => name.includes("parcels");
    const untraced = parcels.entryPoints.map((entry) => (isOfParcels(entry) ? { ...entry, reaches: [] } : entry));
    const unseen = parcels.entryPoints.filter((entry) => !isOfParcels(entry));
    const reasonWith = (entryPoints) => audit({ ...parcels, entryPoints }).selection.reason;
    expect(reasonWith(parcels.entryPoints)).not.toMatch(/traced|main work/);
    expect(reasonWith(untraced)).toMatch(/is POST \/parcels .* None of its calls was traced/);
    expect(reasonWith(unseen)).toContain("Nothing in the source shows that this is the main work");
  });

  test("signing in outranks all but the central work, though no file is named for it", async () => {
    const ids = idsOf(await depot("parcel", {}, [route("post", "/login", sql("INSERT INTO visits VALUES (1)"))]));
    expect(ids.find((id) => !id.includes("parcels"))).toBe("POST-/login");
  });

  test("a load test decides between equals, even one that gives no rate", async () => {
    const script = `import http from "k6/http";\nexport default () => http.post(\`\${__ENV.URL}/${NOUNS[7]}\`);`;
    const ids = idsOf(await depot("parcel", { "perf/load.js": script }));
    expect(ids.find((id) => id.includes("thing"))).toBe(`POST-/${NOUNS[7]}`);
  });

  test("a write to the database outranks a write to the cache beside it", async () => {
    const files = caseFiles("django-database-missing");
    const databases = `DATABASES = {"default": {"ENGINE": "django.db.backends.postgresql", "HOST": "db"}}\n`;
    const settings = databases + files["racks/settings.py"].replace(/^DATABASES.*\n/gm, "");
    expect(idsOf(await scanFiles({ ...files, "racks/settings.py": settings })).slice(0, 1)).toEqual(["/racks/add/"]);
  });

  test("a scan that measured no subjects is still ranked, by its routes and records", () => {
    expect(idsOf({ ...parcels, subjects: [] })[0]).toBe("POST-/parcels");
  });
});

describe("a critical mark", async () => {
  const orders = await scanExample("orders");
  const LOOK_UP = audit(orders).slices.find(({ id }) => id.startsWith("orders-api:GET")).id;
  const declarations = declareCritical(orders, [LOOK_UP]);

  test("makes its slice the default, which still leads with the worst finding anywhere", () => {
    const pack = audit(orders, { declarations });
    const whole = audit(orders, { all: true });
    expect(pack.slices[0]).toMatchObject({ id: LOOK_UP, isCritical: true });
    expect(pack.selection.reason).toContain("it is marked as critical");
    expect(pack.findings[0].severity).toBe(whole.findings[0].severity);
    expect(pack.highestRisk.finding).toBe(pack.findings[0].id);
  });

  test("puts its findings first among those of their severity", () => {
    const { findings } = audit(orders, { declarations, all: true });
    const marks = (severity) =>
      findings.filter((one) => one.severity === severity).map((one) => one.onCriticalPath === true);
    expect(findings.some(({ onCriticalPath }) => onCriticalPath)).toBe(true);
    for (const severity of ["critical", "high", "medium"])
      expect(marks(severity)).toEqual(marks(severity).sort().reverse());
  });

  test("on a slice that does not exist is refused with the nearest", () => {
    expect(() => declareCritical(orders, ["orders-api:POST-/order"])).toThrow(`nearest is "orders-api:POST-/orders"`);
  });
});

describe("the default audit", () => {
  test("says how much was understood, and what to supply next", () => {
    const { understanding, verdictReasons } = audit(parcels, { all: true });
    expect(understanding.summary).toMatch(/^Code was read in (the one service|1 of \d services)\. Of 137 calls found/);
    expect(understanding.shortfalls.map(({ reason }) => reason)).toEqual(verdictReasons);
    expect(understanding.shortfalls).toContainEqual({
      reason: expect.stringContaining("No deployment was found"),
      nextStep: expect.stringContaining("production deployment"),
    });
  });
});
