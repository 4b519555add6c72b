import type { Cases } from "../cases";
import { deployment } from "../programs";

export const cases: Cases[] = [
  {
    check: "unprobed",
    decides: { facts: { missing: "readiness or liveness probe" } },
    situations: { "a Deployment": deployment("shop", { container: "«¦readinessProbe: { tcpSocket: { port: 80 } }»" }) },
  },
  {
    check: "unprobed",
    decides: { facts: { missing: "health check" } },
    situations: {
      "a compose service": {
        "compose.yaml": `services:\n  shop: { image: shop«¦, healthcheck: { test: [CMD, ok] }» }\n`,
      },
      "a compose file beside the selected manifests": {
        ...deployment("shop", { container: "readinessProbe: { tcpSocket: { port: 80 } }" }),
        "compose.yaml": `services:\n  shop: { image: shop, restart: always«¦, healthcheck: { test: [CMD, ok] }» }\n`,
      },
      "an image with no check of its own": {
        "compose.yaml": "services:\n  shop: { build: ./shop }\n",
        "shop/Dockerfile": "FROM scratch\n«¦HEALTHCHECK CMD ok»\n",
      },
    },
  },
];
