import { describe, expect, test } from "vitest";
import { scanFiles } from "@/lib/scan/testing/scan-files";
import { audit, findWeaknesses } from "./index";
import { consumers } from "./testing/consumers";
import { csharp, deployment, go, javascript } from "./testing/programs";
import { INSERT, SHIP } from "./testing/statements";

const READ = `await db.query("SELECT * FROM users");`;
const WRITE = `await db.query("${INSERT}");`;
const LOGGED = `await db.query("${INSERT}").catch(console.error);`;
const POST = `await fetch("${SHIP}", { method: "POST" });`;

const findingsIn = async (files) => findWeaknesses(await scanFiles(files));
const findingOf = async (kind, files) => (await findingsIn(files)).find((finding) => finding.kind === kind);

describe("a swallowed error", () => {
  test.each([
    ["an earlier", `${READ}\n${LOGGED}`],
    ["a later", `${LOGGED}\n${READ}`],
  ])("is one operation failing, and ranks lower, when %s call lets an outage through", async (_, body) => {
    const findings = await findingsIn(javascript(`${body}\nawait fetch("http://shipping/rates");`));
    expect(findings.slice(0, 2).map(({ kind }) => kind)).toEqual(["no-timeout", "swallowed-error"]);
    expect(findings[1]).toMatchObject({
      experiment: null,
      confidence: "medium",
      counterexample: { failure: "db refuses the INSERT orders call, and answers the others." },
    });
  });

  test.each([
    ["another target", `${POST}\n${LOGGED}`],
    ["another arm", `if (request.query.dry) { ${READ} }\nelse { ${LOGGED} }`],
    ["an arm that returns", `if (request.query.dry) { ${READ} return; }\n${LOGGED}`],
  ])("is shown by an outage when the loud call is in %s", async (_, body) => {
    expect(await findingOf("swallowed-error", javascript(body))).toMatchObject({
      title: "shop only logs the error from its INSERT orders call to db",
      experiment: { fault: { kind: "outage", target: "db" } },
    });
  });
});

describe("a dual write", () => {
  test.each([
    ["two separate conditions", `if (request.body.id) { ${WRITE} }\nif (!request.body.id) { ${POST} }`, false],
    ["one condition", `if (request.body.id) {\n${WRITE}\n${POST}\n}`, true],
    ["nested conditions", `if (request.body.id) {\n${WRITE}\nif (request.body.ship) { ${POST} }\n}`, true],
  ])("under %s is claimed only if both can run", async (_, body, isClaimed) => {
    expect((await findingOf("dual-write", javascript(body))) !== undefined).toBe(isClaimed);
  });

  test("says when the outage must begin, if one under way would stop the work first", async () => {
    const { counterexample } = await findingOf("dual-write", javascript(`${READ}\n${POST}\n${WRITE}`));
    expect(counterexample.moment).toMatch(/^just after shop's POST .* call to shipping$/);
  });
});

describe("a part that the selected deployment does not run", () => {
  const withStore = (environment) => ({
    ...javascript(`await archive.query("${INSERT}").catch(console.error);`, {
      declarations: "const archive = new pg.Pool({ connectionString: process.env.ARCHIVE_URL });",
    }),
    "compose.yaml": `services:
  shop: { build: ./shop, environment: { ARCHIVE_URL: "postgres://archive/shop" } }
  archive: { image: postgres:16 }`,
    "prod/compose.yaml": `services:
  shop: { build: ../shop, environment: ${environment} }
  cache: { image: redis:7, volumes: ["./cache:/data"] }`,
  });

  test.each([
    ["omitted", "{}"],
    ["left blank", `["ARCHIVE_URL=\${ARCHIVE_URL}"]`],
  ])("is doubted, and ranked below what is certain to matter, when its address is %s", async (_, environment) => {
    const model = await scanFiles(withStore(environment));
    const findings = findWeaknesses(model);
    const first = findings.findIndex(({ undeployed }) => undeployed);
    expect(findings.slice(first, first + 2)).toMatchObject([
      { dependency: "archive", confidence: "low" },
      { dependency: "archive", confidence: "low" },
    ]);
    const later = findings.slice(first + 2);
    expect(later.filter(({ severity, confidence }) => severity !== "low" && confidence !== "low")).toEqual([]);
    expect(findings[first].mechanism).toMatch(/The selected deployment (neither runs|does not run) archive/);
    expect(audit(model).highestRisk.text).not.toContain("selected deployment");
  });

  test("is neither merged with a finding that is in force, nor a reason to choose a slice", async () => {
    const files = withStore("{}");
    const code = files["shop/server.js"].replace("await archive", `${POST}\nawait archive`);
    const { findings, selection } = audit(await scanFiles({ ...files, "shop/server.js": code }));
    const waits = findings.filter(({ kind }) => kind === "no-timeout");
    expect(waits.map(({ undeployed }) => undeployed)).toEqual([undefined, true]);
    expect(selection.reason).not.toContain("archive");
  });

  test("is not a managed store whose address is stated", async () => {
    const findings = await findingsIn(withStore(`["ARCHIVE_URL=postgres://archive.example.com/shop"]`));
    expect(findings.filter(({ undeployed }) => undeployed)).toEqual([]);
  });

  test("is never the default slice", async () => {
    const busier = Object.entries(javascript(`${WRITE}\n${POST}`)).filter(([path]) => path.startsWith("shop/"));
    const moved = busier.map(([path, text]) => [path.replace("shop", "reports"), text.replace(`"shop"`, `"reports"`)]);
    const elsewhere = { "compose.dev.yaml": "services:\n  reports: { build: ./reports }" };
    const pack = audit(await scanFiles({ ...javascript(WRITE), ...Object.fromEntries(moved), ...elsewhere }));
    expect(pack.slices.map(({ id }) => id)).toContain("reports:POST-/orders");
    expect(pack.scopes[0].slice).toBe("shop:POST-/orders");
  });

  test("includes a service in an add-on beside rival manifests", async () => {
    const manifest = (...names) =>
      names.flatMap((name) => Object.values(deployment(name, { replicas: "1" }))).join("---\n");
    const { "compose.yaml": _compose, ...code } = javascript(WRITE);
    const findings = await findingsIn({
      ...code,
      "all.yaml": manifest("front", "orders", "stock"),
      "small.yaml": manifest("front"),
      "extra.yaml": manifest("shop"),
    });
    const mechanismOf = (id) => findings.find((finding) => finding.id === `single-replica:${id}`).mechanism;
    expect(mechanismOf("shop")).toContain("all.yaml does not run shop, unless extra.yaml is applied too.");
    expect(mechanismOf("front")).not.toContain("does not run");
  });
});

test("a stalled call holds the messages that need it, however many a consumer takes at once", async () => {
  const { counterexample } = await findingOf("no-timeout", consumers.go(`db.Exec("${INSERT}")`, "true"));
  expect(counterexample.outcome).toMatch(/^Each message whose handling reaches db is held/);
});

test("a route for any method is named by its path", async () => {
  const startup = `app.all("/checkout", async () => { await fetch("${SHIP}"); ${READ} });`;
  const pack = audit(await scanFiles(javascript("", { startup })), { all: true });
  expect(pack.findings.map(({ title }) => title)).toContain("shop cannot answer /checkout while shipping is down");
  const prose = JSON.stringify(pack, (key, value) => (key === "entryPoint" ? null : value));
  expect(prose.match(/.{30}\* \//g)).toBeNull();
});

test.each([
  ["partially audited", `export async function save() {\n${WRITE}\n${READ}\n}`],
  ["audited", ""],
])("routes that lead nowhere are %s, by whether store calls were left untraced", async (verdict, declarations) => {
  const routes = [..."abcde"].map((name) => `app.post("/${name}", (request, response) => response.end());`);
  const startup = `${routes.join("\n")}\nsetInterval(() => db.query("DELETE FROM orders"), 1000);`;
  const pack = audit(await scanFiles(javascript("", { declarations, startup })));
  expect(pack.verdict).toBe(verdict);
  expect(pack.verdictReasons.join().includes("None of the 6 routes in shop")).toBe(verdict !== "audited");
});

test("a queued task, which a name may make unique, is not said to be unsafe to repeat", async () => {
  const { calls } = await scanFiles(
    javascript(`await new CloudTasksClient().createTask({ task: { name: request.body.id } });`, {
      imports: `import { CloudTasksClient } from "@google-cloud/tasks";`,
    }),
  );
  expect(calls.find(({ operation }) => operation === "createTask").idempotent).toBeNull();
});

test("a lost connection is cited where it is needed, and not where messages are settled", async () => {
  const startup = `conn, _ := amqp.Dial(context.Background(), "amqp://queue", nil)
  session, _ := conn.NewSession(context.Background(), nil)
  receiver, _ := session.NewReceiver(context.Background(), "orders", nil)
  for {
    ctx, cancel := context.WithTimeout(context.Background(), time.Second)
    message, err := receiver.Receive(ctx, nil)
    cancel()
    if err != nil {
      if ctx.Err() != nil { continue }
      log.Fatal(err)
    }
    receiver.RejectMessage(context.Background(), message, nil)
  }`;
  const { evidence } = await findingOf("no-reconnect", go("", { imports: `"github.com/Azure/go-amqp"`, startup }));
  const needs = evidence.map(({ note }) => note).filter((note) => note.endsWith("needs the connection."));
  expect(needs).toEqual([expect.stringMatching(/^Receive/)]);
});

test("a call to an outside party that the deployment leaves off is still audited, and said to be off", async () => {
  const files = javascript(`if (process.env.SEND_SMS === "yes") await fetch("https://api.example.com/texts");`);
  const compose = files["compose.yaml"].replace("build: ./shop,", "build: ./shop, environment: { SEND_SMS: off },");
  expect(await findingOf("no-timeout", { ...files, "compose.yaml": compose })).toMatchObject({
    undeployed: true,
    mechanism: expect.stringContaining("do not switch this call on"),
  });
});

test("a worker is audited when its package bears the name of the server beside it", async () => {
  const model = await scanFiles({
    "compose.yaml": `services:
  shop: { build: ., ports: ["80:80"] }
  packer: { build: ., command: celery -A shop.tasks worker }
`,
    Dockerfile: "FROM python:3.12\n",
    "requirements.txt": "celery\nrequests\n",
    "shop/tasks.py": `import requests
from celery import Celery
app = Celery()
@app.task
def pack():
    requests.get("${SHIP}")`,
  });
  expect(findWeaknesses(model)).toContainEqual(expect.objectContaining({ kind: "no-timeout", node: "packer" }));
});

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
