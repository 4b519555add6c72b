import { describe, expect, test } from "vitest";
import { scanFiles } from "@/lib/scan/testing/scan-files";
import { audit, findWeaknesses } from "./index";
import { consumers } from "./testing/consumers";
import { deployment, go, javascript } from "./testing/programs";
import { INSERT, SHIP } from "./testing/statements";

const READ = `await db.query("SELECT * FROM users");`;
const WRITE = `await db.query("${INSERT}");`;
const LOGGED = `await db.query("${INSERT}").catch(console.error);`;
const POST = `await fetch("${SHIP}", { method: "POST" });`;

const findingsIn = async (files) => findWeaknesses(await scanFiles(files));
const findingOf = async (kind, files) => (await findingsIn(files)).find((finding) => finding.kind === kind);

test("a rival deployment's volume is judged by the engine that it runs", async () => {
  const running = (store) => `services:\n  api: { image: acme/api, environment: [DB_HOST=db] }\n  db: ${store}\n`;
  const finding = await findingOf("ephemeral-state", {
    "compose.yaml": running("{ image: postgres }"),
    "compose-mysql.yaml": running(`{ image: mysql, volumes: ["data:/var/lib/mysql"] }`),
  });
  expect(finding.sites.map(({ file }) => file)).toEqual(["compose.yaml"]);
});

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
  const pack = audit(await scanFiles(javascript("", { declarations, startup })), { boundary: "shop" });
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
