import { expect, test } from "vitest";
import { scanFiles } from "../testing/scan-files";

const SHOP = {
  "package.json": JSON.stringify({ name: "shop", dependencies: { express: "4" } }),
  "app.js": `import express from "express";
const app = express();
function placeOrder(request, response) { response.end(); }
function getById(request, response) { response.end(); }
app.post("/api/orders", placeOrder);
app.get("/api/orders/:id", getById);
app.listen(80);`,
};

test.each([
  ["a path with a value in it", "test/a.test.js", `get("/api/orders/7"); get("/api/orders/8");`, [0, 1]],
  ["a path after a host", "docs/start.md", "curl http://localhost:8080/api/orders -d '{}'", [1, 0]],
  ["a handler, as another language spells it", "examples/client.py", "shop.place_order(basket)", [1, 0]],
  ["a handler whose name could be any record's", "test/a.test.js", "users.getById(1);", [0, 0]],
  ["an import of a folder", "test/a.test.js", `import "../api/orders";`, [0, 0]],
  ["the product's own code", "client.js", `export const path = "/api/orders";`, [0, 0]],
])("the mentions in %s", async (_, path, text, expected) => {
  const { entryPoints } = await scanFiles({ ...SHOP, [path]: text });
  const mentionsOf = (wanted: string) => entryPoints.find(({ name }) => name === wanted)?.mentions;
  expect(["POST /api/orders", "GET /api/orders/:id"].map(mentionsOf)).toEqual(expected);
});
