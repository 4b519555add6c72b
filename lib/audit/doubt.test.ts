import { describe, expect, test } from "vitest";
import { scanFiles } from "@/lib/scan/testing/scan-files";
import { audit, findWeaknesses } from "./index";
import { javascript } from "./testing/programs";
import { INSERT, SHIP } from "./testing/statements";

const findingOf = (model, id) => findWeaknesses(model).find((finding) => finding.id === id);
const routes = (count) => Array.from({ length: count }, (_, index) => `app.get("/page${index}", () => {});`).join("\n");

describe("a claim that something is nowhere in a service", async () => {
  const inMemory = (startup) =>
    javascript(`orders.set(request.body.id, request.body); await fetch("${SHIP}");`, {
      declarations: `const orders = new Map();\napp.get("/orders/:id", (request, response) => response.json(orders.get(request.params.id)));`,
      startup,
    });
  const [small, large] = [await scanFiles(inMemory("")), await scanFiles(inMemory(routes(110)))];
  const gap = { node: "shop", kind: "spent-budget", reason: "Too deep.", count: 1, citations: [] };
  const withGap = (changes) => ({ ...small, gaps: [...small.gaps, { ...gap, ...changes }] });
  const id = "ephemeral-state:shop:orders";

  test.each([
    ["a small system", small],
    ["a service beside one with a gap", withGap({ node: "payments" })],
    ["a service whose tests were left out", withGap({ kind: "left-out" })],
  ])("is a fact in %s", (_name, model) => {
    expect(findingOf(model, id)).not.toHaveProperty("doubt");
  });

  test.each([
    ["a large system", large],
    ["a service that was not followed whole", withGap({})],
  ])("says what to check in %s, and ranks under what a line shows", (_name, model) => {
    expect(findingOf(model, id).doubt).toContain("check that `orders` is not a copy");
    expect(findingOf(model, "no-timeout:shop:shipping")).not.toHaveProperty("doubt");
    const kinds = audit(model, { all: true }).findings.map(({ kind }) => kind);
    const before = kinds.slice(0, kinds.indexOf("ephemeral-state"));
    expect(before).toEqual(expect.arrayContaining(["no-timeout", "missing-probe"]));
  });
});

describe("a long path", () => {
  const steps = (count) =>
    Array.from({ length: count }, (_, index) => `async function step${index}() { await step${index + 1}(); }`)
      .concat(`async function step${count}() { await db.query("${INSERT}"); }`)
      .join("\n");
  const hiding = (count, startup = "") =>
    scanFiles({
      ...javascript(`try { await step0(); } catch (error) { console.log(error); }`, {
        imports: `import { step0 } from "./steps.js";`,
        startup,
      }),
      "shop/steps.js": `import pg from "pg";\nconst db = new pg.Pool({ connectionString: "postgres://db/shop" });\nexport ${steps(count)}`,
    });

  test("puts a claim that rests on it in doubt", async () => {
    expect(findingOf(await hiding(10), "swallowed-error:shop:db").doubt).toContain("The path is long");
    expect(findingOf(await hiding(2), "swallowed-error:shop:db")).not.toHaveProperty("doubt");
  });

  test("below a handler leaves it open, in a large system, whether the outcome is tested later", async () => {
    const doubtAt = async (count) => findingOf(await hiding(count, routes(110)), "swallowed-error:shop:db").doubt;
    expect(await doubtAt(0)).toBeUndefined();
    expect(await doubtAt(3)).toContain("tests the outcome");
  });

  test("does not lead a finding that a short one shows too", async () => {
    const startup = `app.get("/totals", async () => { await db.query("SELECT 1"); });`;
    const model = await scanFiles(javascript("await step0();", { declarations: steps(10), startup }));
    expect(findingOf(model, "no-timeout:shop:db").entryPoint).toBe("shop:GET /totals");
  });
});

test("a store with no volume is in doubt when another compose file gives it one", async () => {
  const compose = (extra) =>
    `services:\n  web: { image: acme/web, depends_on: [db] }\n  db: { image: postgres:16${extra} }\n`;
  const doubtWith = async (extra) => {
    const model = await scanFiles({ "compose.yaml": compose(""), "hosted/compose.yaml": compose(extra) });
    return findingOf(model, "ephemeral-state:db").doubt;
  };
  expect(await doubtWith(`, volumes: ["./db:/var/lib/postgresql/data"]`)).toContain("hosted/compose.yaml:3");
  expect(await doubtWith("")).toBeUndefined();
});
