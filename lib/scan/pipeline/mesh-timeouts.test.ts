import { expect, it } from "vitest";
import { scanFiles } from "../testing/scan-files";

const workload = (name) => [
  {
    apiVersion: "apps/v1",
    kind: "Deployment",
    metadata: { name },
    spec: {
      template: { metadata: { labels: { app: name } }, spec: { containers: [{ name, image: `shop/${name}` }] } },
    },
  },
  { apiVersion: "v1", kind: "Service", metadata: { name }, spec: { selector: { app: name }, ports: [{ port: 80 }] } },
];

async function chargeBehind(spec) {
  const { calls } = await scanFiles({
    "orders/package.json": '{"name": "orders", "scripts": {"start": "node index.js"}}',
    "orders/index.js": 'await fetch("http://payments/charges", { method: "POST" });',
    "k8s/all.json": JSON.stringify({ apiVersion: "v1", kind: "List", items: ["orders", "payments"].flatMap(workload) }),
    "k8s/mesh.yaml": `apiVersion: networking.istio.io/v1\nkind: VirtualService\nmetadata: {name: payments}\nspec:\n  hosts: [payments]\n  ${spec}`,
  });
  return calls.find(({ to }) => to === "payments");
}

it("a mesh's timeout bounds a call that has none of its own, in manifests written as JSON too", async () => {
  expect(await chargeBehind("http: [{timeout: 2s}]")).toMatchObject({
    timeout: true,
    deadline: { milliseconds: 2000, origin: "configuration", citation: { file: "k8s/mesh.yaml", line: 6 } },
  });
});

it.each(["http: [{timeout: 2s}, {name: rest}]", "http: [{timeout: 0s}]", "gateways: [edge]\n  http: [{timeout: 2s}]"])(
  "it does not under %j",
  async (spec) => expect((await chargeBehind(spec)).deadline.origin).toBe("library-default"),
);
