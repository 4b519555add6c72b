import { expect, it } from "vitest";
import { AREAS } from "@/lib/model/area";
import { scanFiles } from "./testing/scan-files";

const workload = (name, image, { replicas = 1, env = "[]" } = {}) => `---
apiVersion: apps/v1
kind: Deployment
metadata: { name: ${name} }
spec:
  replicas: ${replicas}
  template:
    spec:
      containers:
        - { name: ${name}, image: ${image}, env: ${env} }
`;
const shop = (fetchOptions) => ({
  "k8s/shop.yaml":
    workload("orders", "acme/orders", {
      env: "[{ name: API_TOKEN, valueFrom: { secretKeyRef: { name: orders-keys, key: token } } }]",
    }) +
    workload("payments", "acme/payments", { replicas: 3 }) +
    workload("cache", "redis") +
    workload("grafana", "grafana/grafana"),
  "orders/package.json": '{ "name": "orders" }',
  "orders/app.js": `import express from "express";
express().post("/orders", async () => {
  await fetch("http://payments/charges", { method: "POST", ${fetchOptions} });
});`,
  "alerts.yaml":
    "groups:\n- rules:\n  - alert: Slow\n    expr: histogram_quantile(0.95, rate(wait_seconds_bucket[5m])) > 2",
});
const sentences = (report) => report.statements.map(({ statement }) => statement);

it("leads each area with what matters most, and leaves support tools out", async () => {
  const { areas } = await scanFiles(shop(""));
  expect(sentences(areas.code)[0]).toBe("To answer POST /orders, orders can call payments.");
  expect(sentences(areas.deployment)[0]).toMatch(/^(cache and orders|orders and cache) each run as a single copy/);
  expect(sentences(areas.dependencies)[0]).toBe("orders depends on payments.");
  expect(areas.resilience.statements[0]).toMatchObject({
    statement: expect.stringContaining("orders calls payments with only its library's limit of 5 min"),
    citations: [{ file: "orders/app.js", line: 3 }],
  });
  expect(sentences(areas.persistence)[0]).toContain("cache has no lasting volume");
  expect(sentences(areas.telemetry)[0]).toBe("The alert Slow fires when the p95 of wait_seconds is above 2.");
  expect(sentences(areas.identity)[0]).toContain("orders-keys");
});

it("states a time limit where there is one, and no longer its absence", async () => {
  const { areas } = await scanFiles(shop("signal: AbortSignal.timeout(2000)"));
  expect(sentences(areas.resilience)).toEqual(["orders calls payments with a time limit of 2 s."]);
});

it("says what was looked for in each area that has nothing", async () => {
  const { areas } = await scanFiles({ "README.md": "# Shop" });
  for (const area of AREAS)
    expect(areas[area]).toEqual({ status: "unavailable", reason: expect.stringMatching(/^Looked for/) });
});

it("cites a service's language to a file in that language", async () => {
  const { areas } = await scanFiles({
    "compose.yaml": "services:\n  web: { build: web }\n  api: { image: acme/api }",
    "web/Dockerfile": "FROM nginx\nCOPY nginx.conf /etc/nginx/conf.d/default.conf",
    "web/nginx.conf": "server { location /api { proxy_pass http://api; } }",
    "web/main.ts": "export const title = 'Shop';",
  });
  const { citations } = areas.code.statements.find(({ statement }) => statement.includes("TypeScript"));
  expect(citations).toMatchObject([{ file: "web/main.ts" }]);
});
