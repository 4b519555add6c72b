import { describe, expect, onTestFinished, test, vi } from "vitest";
import { formatEdge } from "@/lib/model/graph";
import { systemModelSchema } from "@/lib/model/system-model";
import { BUDGETS } from "./budgets";
import { Handles } from "./evaluate/handles";
import { groupGaps } from "./gaps";
import { scanFiles } from "./testing/scan-files";

const COMPOSE = "services: { app: { build: ./app }, stock: { image: acme/stock } }";

function scanApp(files) {
  const inApp = Object.entries(files).map(([path, text]) => [`app/${path}`, text]);
  return scanFiles({ "compose.yaml": COMPOSE, ...Object.fromEntries(inApp) });
}

test("places with one cause in one service are one gap, whatever the order that they were met in", () => {
  const site = (node, line) => ({ node, kind: "spent-budget", reason: "Too deep.", citation: { file: "a.go", line } });
  const sites = [site("b", 1), ...Array.from({ length: 20 }, (_, line) => site("a", 20 - line)), site("a", 3)];
  const gaps = groupGaps(sites);
  expect(gaps.map(({ node, count, citations }) => [node, count, citations.length, citations[0].line])).toEqual([
    ["a", 20, 8, 1],
    ["b", 1, 1, 1],
  ]);
  expect(groupGaps(sites.toReversed())).toEqual(gaps);
});

test("a scan that was saved without a ledger opens", async () => {
  const { gaps: _, ...saved } = await scanApp({ "main.js": `fetch("http://stock");` });
  expect(systemModelSchema.parse(saved)).toEqual({ ...saved, gaps: [] });
});

describe("a folder's name", () => {
  test.each([
    [
      "a chain of imports",
      {
        "main.js": `import { stock } from "./assets"; stock();`,
        "assets/index.js": `export * from "./stock.js";`,
        "assets/stock.js": `export const stock = () => fetch("http://stock");`,
      },
    ],
    [
      "an alias",
      {
        "tsconfig.json": `{ "compilerOptions": { "paths": { "@api/*": ["./gen/*"] } } }`,
        "main.ts": `import { stock } from "@api/stock"; stock();`,
        "gen/stock.ts": `export const stock = () => fetch("http://stock");`,
      },
    ],
    [
      "a Go package",
      {
        "go.mod": "module acme.test/app",
        "main.go": `package main\nimport "acme.test/app/gen"\nfunc main() { gen.Stock() }`,
        "gen/client.go": `package gen\nimport "net/http"\nfunc Stock() { http.Get("http://stock") }`,
      },
    ],
    [
      "a Django application that the routes name",
      {
        "urls.py": `from django.urls import include, path\nurlpatterns = [path("lab/", include("samples.urls"))]`,
        "samples/__init__.py": "",
        "samples/urls.py": `from django.urls import path\nfrom . import views\nurlpatterns = [path("", views.stock)]`,
        "samples/views.py": `import requests\ndef stock(request):\n    return requests.get("http://stock")`,
      },
    ],
    [
      "a route of Next's outside src",
      { "package.json": "{}", "app/api/public/test/route.ts": `export const GET = () => fetch("http://stock");` },
    ],
  ])("does not hide %s", async (_, files) => {
    expect((await scanApp(files)).edges.map(formatEdge)).toEqual(["app -> stock"]);
  });

  test("leaves out what nothing imports, and says so", async () => {
    const model = await scanApp({
      "main.js": `import "./stock.js";`,
      "stock.js": "",
      "main.test.js": `fetch("http://stock");`,
      "public/stock.js": `fetch("http://stock");`,
      "public/other.js": "",
    });
    expect(model.edges).toEqual([]);
    expect(model.gaps).toMatchObject([
      { node: "app", kind: "left-out", count: 2, reason: expect.stringContaining("public/") },
    ]);
  });

  test("of generated code, only what the service uses is evaluated", async () => {
    const { calls } = await scanApp({
      "main.js": `import { used } from "./gen/api.js"; used();`,
      "gen/api.js": `export const used = () => fetch("http://stock/a");\nexport const unused = () => fetch("http://stock/b");`,
    });
    expect(calls.map(({ operation }) => operation)).toEqual(["GET /a"]);
  });
});

describe("a gap makes unknown what it touches", () => {
  test("a parse error in a call, but not the call below it", async () => {
    const { calls, gaps } = await scanApp({
      "main.js": `fetch("http://stock/a", { method: "GET", @@ });\n\nfetch("http://stock/b");`,
    });
    expect(gaps).toMatchObject([{ node: "app", kind: "parse-error", citations: [{ file: "app/main.js", line: 1 }] }]);
    expect(calls.map(({ deadline }) => deadline.milliseconds)).toEqual([null, 300_000]);
  });

  test.each([
    ["server: { port: 80 }", false, []],
    ["server: { port: [", null, ["unreadable-settings"]],
  ])("with the settings %j, a call's timeout is %s", async (settings, timeout, kinds) => {
    const { calls, gaps } = await scanApp({
      "pom.xml": "<project><artifactId>app</artifactId></project>",
      "src/main/resources/application.yml": settings,
      "src/main/java/App.java": `import org.springframework.web.client.RestTemplate;
class App { public static void main(String[] args) { new RestTemplate().getForObject("http://stock", String.class); } }`,
    });
    expect(calls).toMatchObject([{ timeout }]);
    expect([...new Set(gaps.map(({ kind }) => kind))]).toEqual(kinds);
  });
});

describe("a spent budget is cited", () => {
  const times = (count, line) => Array.from({ length: count }, (_, index) => line(index)).join("\n");
  const serve = (body) => `require("express")().get("/", async (request) => {\n${body}\n});`;

  test.each([
    ["contexts", `const get = (path) => fetch("http://stock" + path);\n${times(500, (n) => `get("/${n}");`)}`],
    ["callDepth", `${times(40, (n) => `function f${n}() { fetch("http://stock"); f${n + 1}(); }`)}\nf0();`],
    ["operations", `const get = (path) => fetch("http://stock" + path);\n${times(20, (n) => `get("/${n}");`)}`],
    ["reaches", serve(times(81, (n) => `await fetch("http://stock/${n}");`))],
    ["tableRows", `for (const url of [${times(30, (n) => `"http://host${n}",`)}]) fetch(url);`],
    [
      "alternatives",
      serve(`let url;\n${times(10, (n) => `if (request.is(${n})) url = "http://host${n}";`)}\nfetch(url);`),
    ],
    ["renderings", serve(`const n = request.a ? 1 : request.b ? 2 : 3;\nfetch(\`http://host\${n}\${n}\`);`)],
    [
      "clientChanges",
      `const api = require("axios").create();\n${times(70, (n) => `api.x${n} = 1;`)}\napi.get("http://stock");`,
    ],
  ])("%s", async (budget, source) => {
    const { gaps } = await scanApp({ "main.js": source });
    const gap = gaps.find(({ reason }) => reason === BUDGETS[budget].lost);
    expect(gap).toMatchObject({ node: "app", kind: "spent-budget" });
    expect(gap.citations[0].file).toBe("app/main.js");
  });

  test("but not where nothing behind it leaves the process", async () => {
    const { gaps } = await scanApp({ "main.js": `const twice = (n) => n * 2;\n${times(500, (n) => `twice(${n});`)}` });
    expect(gaps).toEqual([]);
  });

  test("and a limit that only the followed uses are known to have is unknown", async () => {
    const uses = times(500, (n) => `get({ timeout: ${n + 1} });`);
    const { calls } = await scanApp({
      "main.js": `const get = (options) => require("axios").get("http://stock", options);\n${uses}\nget({});`,
    });
    expect(calls).toMatchObject([{ timeout: null }]);
  });
});

describe("a deployment reader's spent budget is cited", () => {
  const many = (count, pathOf, text) => Object.fromEntries(Array.from({ length: count }, (_, n) => [pathOf(n), text]));
  const chart = { "chart/Chart.yaml": "name: shop" };
  const doubling = Array.from({ length: 20 }, (_, n) => `V${n + 1}=$V${n}$V${n}`).join("\n");
  const mounting = (folder) => `services:\n  proxy:\n    image: nginx\n    volumes: ["./${folder}:/opt/site"]`;

  test.each([
    ["mountedFiles", "compose.yaml", { "compose.yaml": mounting("conf"), ...many(201, (n) => `conf/${n}.conf`, "") }],
    ["expansion", "app/.env", { "compose.yaml": COMPOSE, "app/main.js": "", "app/.env": `V0=x\n${doubling}` }],
    ["documentDepth", "compose.yaml", { "compose.yaml": `services: ${"[".repeat(150)}${"]".repeat(150)}` }],
    ["valuesFiles", "chart/values-9.yaml", { ...chart, ...many(31, (n) => `chart/values-${n}.yaml`, "a: 1") }],
    ["sequence", "chart/templates/a.yaml", { ...chart, "chart/templates/a.yaml": "{{ until 99999 }}" }],
  ])("%s", async (budget, file, files) => {
    const { gaps } = await scanFiles(files);
    expect(gaps).toMatchObject([{ kind: "spent-budget", reason: BUDGETS[budget].lost, citations: [{ file }] }]);
  });

  test("but a mount of code spends none", async () => {
    const code = { "site/package.json": "{}", ...many(201, (n) => `site/${n}.json`, "{}") };
    expect((await scanFiles({ "compose.yaml": mounting("site"), ...code })).gaps).toEqual([]);
  });
});

test("a function that makes the scanner fail costs only itself, and is cited", async () => {
  const { member } = Handles.prototype;
  const spy = vi.spyOn(Handles.prototype, "member").mockImplementation(function (parent, name) {
    if (name === "explode") throw new TypeError("A fault in the scanner.");
    return member.call(this, parent, name);
  });
  onTestFinished(() => spy.mockRestore());
  const { calls, gaps } = await scanApp({
    "a.js": `fetch("http://stock/a");`,
    "b.js": `broken();\nfunction broken() { library.explode(); }\nfetch("http://stock/b");`,
  });
  expect(gaps).toMatchObject([{ kind: "failed-evaluation", citations: [{ file: "app/b.js", line: 2 }] }]);
  expect(calls).toMatchObject([
    { operation: "GET /a", retry: false, deadline: { milliseconds: 300_000 } },
    { operation: "GET /b", retry: null, deadline: { milliseconds: null } },
  ]);
});
