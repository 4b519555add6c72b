import { describe, expect, test } from "vitest";
import { scanFiles } from "@/lib/scan/testing/scan-files";
import { findWeaknesses } from "./index";
import { csharp, deployment, go, javascript } from "./testing/programs";
import { INSERT, SHIP } from "./testing/statements";

const READ = `await db.query("SELECT * FROM users");`;
const WRITE = `await db.query("${INSERT}");`;
const POST = `await fetch("${SHIP}", { method: "POST" });`;

const findingOf = async (kind, files) =>
  findWeaknesses(await scanFiles(files)).find((finding) => finding.kind === kind);

describe("what is no weakness", () => {
  test("an error that is handed to a login flow's handler is not only logged", async () => {
    const handledBy = (name) =>
      go(`if _, err := db.Exec("${INSERT}"); err != nil { ${name}.Write(w, err); return }`, {
        declarations: `var ${name} Writer`,
      });
    expect(await findingOf("swallowed-error", handledBy("logger"))).toBeDefined();
    expect(await findingOf("swallowed-error", handledBy("loginFlow"))).toBeUndefined();
  });

  test.each([
    ["shipments", true],
    ["purge", false],
  ])("a retried POST to /%s is unsafe to repeat: %s", async (path, isUnsafe) => {
    const body = `await pRetry(() => fetch("http://shipping/${path}", { method: "POST" }), { retries: 3 });`;
    const files = javascript(body, { imports: `import pRetry from "p-retry";` });
    expect((await findingOf("retry-without-idempotency", files)) !== undefined).toBe(isUnsafe);
  });

  test.each([
    ["request.body", true],
    ["setInterval(() => {}, 900)", false],
  ])("a list of %s is data that is kept only in memory: %s", async (item, isData) => {
    const files = javascript(`kept.push(${item});`, {
      declarations: `const kept = [];\napp.get("/orders", (request, response) => response.json(kept));`,
    });
    expect((await findingOf("ephemeral-state", files)) !== undefined).toBe(isData);
  });

  test("a retry around other work does not multiply this work's tries", async () => {
    const files = {
      ...javascript("await rates();", {
        imports: `import { rates } from "./rates.js";\nimport { sync } from "./sync.js";`,
        startup: `app.get("/sync", sync);`,
      }),
      "shop/rates.js": `import pRetry from "p-retry";\nexport const rates = () => pRetry(() => fetch("${SHIP}"), { retries: 3 });`,
      "shop/sync.js": `import pRetry from "p-retry";\nimport { rates } from "./rates.js";\nexport const sync = () => pRetry(() => rates(), { retries: 3 });`,
    };
    expect((await findingOf("retry-amplification", files)).entryPoint).toBe("shop:GET /sync");
  });
});

describe("a grade", () => {
  test.each([
    [INSERT, "high"],
    ["UPDATE orders SET note = 1", "medium"],
  ])("of a dual write that begins with %s is %s, since only a change can be sent again", async (sql, severity) => {
    expect(await findingOf("dual-write", javascript(`await db.query("${sql}");\n${POST}`))).toMatchObject({ severity });
  });

  test("of a dual write whose first half only some runs make is in doubt", async () => {
    const { doubt } = await findingOf("dual-write", javascript(`if (request.body.id) { ${WRITE} }\n${POST}`));
    expect(doubt).toContain("Only some runs");
  });

  test("of a clean-up that fails quietly is low", async () => {
    const files = javascript(`await db.query("DELETE FROM drafts").catch(console.error);`);
    expect(await findingOf("swallowed-error", files)).toMatchObject({ severity: "low" });
  });

  test.each([
    [2, true],
    [12, undefined],
  ])("of a database with no address, which %i routes use, is undeployed: %s", async (count, undeployed) => {
    const routes = Array.from({ length: count }, (_, index) => `app.get("/r${index}", async () => { ${READ} });`);
    const { "compose.yaml": _compose, ...code } = javascript(WRITE, { startup: routes.join("\n") });
    expect((await findingOf("no-timeout", { ...code, ...deployment("shop", {}) })).undeployed).toBe(undeployed);
  });
});

describe("a handler that only seems to swallow an error", () => {
  const tried = (handler, after = "") =>
    javascript(`let saved;\ntry { saved = await db.query("${INSERT}"); } catch (error) { ${handler} }\n${after}`, {
      declarations: `async function report() { await cache.lpush("failed", "order"); }`,
    });

  test.each([
    [`if (!saved) throw new Error("Not saved");`, false],
    [`if (saved === null) return response.status(500).end();`, false],
    [`if (saved) return response.status(409).end();`, true],
  ])("and is followed by %s is reported: %s", async (after, isReported) => {
    expect((await findingOf("swallowed-error", tried("console.error(error);", after))) !== undefined).toBe(isReported);
  });

  test("and writes by way of a helper leaves its finding in doubt", async () => {
    const { doubt } = await findingOf("swallowed-error", tried("console.error(error); await report();"));
    expect(doubt).toContain("also writes to cache");
  });
});

test("a path's choice of receiver above two writes casts no doubt on their order", async () => {
  const handlers = `const handlers = {
  a: async () => { ${WRITE}\n${POST} },
  b: () => cache.get("b"),
  c: () => cache.get("c"),
};`;
  const files = javascript("await handlers[request.body.kind]();", { declarations: handlers });
  expect(await findingOf("dual-write", files)).toMatchObject({ entryPoint: "shop:POST /orders", severity: "high" });
  expect(await findingOf("dual-write", files)).not.toHaveProperty("doubt");
});

test.each([
  ["orders", false],
  ["refunds", true],
])("an update of orders and then a conditional insert into %s need a transaction: %s", async (table, isNeeded) => {
  const body = `const { rowCount } = await db.query("UPDATE orders SET paid = true");
if (rowCount === 0) await db.query("INSERT INTO ${table} VALUES (1)");`;
  expect((await findingOf("no-transaction", javascript(body))) !== undefined).toBe(isNeeded);
});

test.each([
  ["(Exception)", true],
  ["(Exception) when (++attempt < 5)", false],
  ["(RateLimitExceededException)", false],
])("an endless loop that catches %s never gives up: %s", async (clause, isEndless) => {
  const body = `var attempt = 0;
while (true) {
  try { await new HttpClient().GetAsync("${SHIP}"); break; }
  catch ${clause} { await Task.Delay(900); }
}`;
  expect((await findingOf("unbounded-retry", csharp(body))) !== undefined).toBe(isEndless);
});

test("a rate limiter's store is needless to a request, and holds no copy", async () => {
  const declarations = `async function rateLimit(key) { if ((await cache.incr(key)) > 99) throw new Error("Slow down"); }`;
  const { mechanism } = await findingOf(
    "hard-dependency",
    javascript(`await rateLimit(request.ip);\n${WRITE}`, { declarations }),
  );
  expect(mechanism).toContain("only keeps the count for a rate limit");
});

test("a finding is led by a call of the work's own, and not by one that every route makes", async () => {
  const routes = Array.from({ length: 31 }, (_, index) => `app.get("/r${index}", async () => { await remember(); });`);
  const files = javascript(`await remember();\n${WRITE}`, {
    declarations: `async function remember() { await db.query("UPDATE users SET locale = 1"); }`,
    startup: routes.join("\n"),
  });
  expect((await findingOf("no-timeout", files)).mechanism).toContain("(INSERT orders)");
});
