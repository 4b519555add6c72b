import { describe, expect, it } from "vitest";
import { at, deploymentOf, read } from "../testing/read";

const chart = {
  "chart/Chart.yaml": "name: shop\nappVersion: 1.2.3",
  "chart/values.yaml":
    "services:\n  orders: { replicas: 1 }\n  carts: { replicas: 2 }\nprobe:\n  httpGet: { path: /up }",
  "chart/templates/_helpers.tpl": `{{/* Shared settings. */}}
{{- define "env" -}}
- name: A
  value: one
- name: ORDERS_URL
  value: http://{{ .Release.Name }}-orders
{{- end }}`,
  "chart/templates/deployment.yaml": `{{- range $name, $service := .Values.services }}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: {{ $.Release.Name }}-{{ $name }}
spec:
  replicas: {{ $service.replicas }}
  template:
    spec:
      containers:
        - image: "acme/{{ $name }}:{{ $.Chart.AppVersion }}"
          env:
            {{- include "env" $ | nindent 12 }}
          {{- with $.Values.probe }}
          livenessProbe:
            {{- toYaml . | nindent 12 }}
          {{- end }}
{{- end }}`,
};

describe("Helm", () => {
  it("cites each fact to the template's real path and line", async () => {
    const { workload, ids } = await read(chart);
    const { replicas, probes, settings, citation, image } = workload("orders");
    expect([ids, image]).toEqual([["carts", "orders"], "acme/orders:1.2.3"]);
    expect([citation, replicas!.citation, probes[0].citation, settings[1].citation].map(at)).toEqual([
      "chart/templates/deployment.yaml:4",
      "chart/templates/deployment.yaml:8",
      "chart/templates/deployment.yaml:16",
      "chart/templates/_helpers.tpl:6",
    ]);
  });

  it("prefers the production values", async () => {
    const { workload, selected } = await read({
      ...chart,
      "chart/values-prod.yaml": "services: { orders: { replicas: 3 } }",
    });
    expect(selected).toEqual(["helm:chart/values-prod.yaml"]);
    expect([workload("orders").replicas?.count, workload("carts").replicas?.count]).toEqual([3, 2]);
  });

  it("finds values files beside the chart's folder", async () => {
    const { selected } = await read({
      ...chart,
      "environments/production.yaml": "services: { orders: { replicas: 3 } }",
    });
    expect(selected).toEqual(["helm:environments/production.yaml"]);
  });

  it("renders enabled subcharts with their values and the globals, and names those that are absent", async () => {
    const { ids, workload, skipped, topology } = await read({
      "Chart.yaml":
        "name: shop\ndependencies:\n  - name: api\n  - { name: mail, condition: mail.enabled }\n  - name: redis",
      "values.yaml": "global: { tag: v2 }\napi: { count: 4 }\nmail: { enabled: false }",
      "charts/api/Chart.yaml": "name: api",
      "charts/api/values.yaml": "count: 1",
      "charts/api/templates/api.yaml": deploymentOf("api", {
        image: "api:{{ .Values.global.tag }}",
        spec: "replicas: {{ .Values.count }}",
      }),
      "charts/mail/Chart.yaml": "name: mail",
      "charts/mail/templates/mail.yaml": deploymentOf("mail"),
    });
    expect(ids).toEqual(["api", "redis"]);
    expect(workload("api")).toMatchObject({ image: "api:v2", replicas: { count: 4 } });
    expect(workload("redis").replicas).toBeNull();
    expect(topology.nodeAt("shop-redis-master:6379", "api")).toBe("redis");
    expect(skipped).toMatchObject([{ file: "Chart.yaml", reason: expect.stringContaining("redis") }]);
  });

  it("tells the labels that follow from the release from those that only look as if they did", async () => {
    const { workload } = await read({
      "Chart.yaml": "name: shop",
      "templates/api.yaml": `apiVersion: apps/v1
kind: Deployment
metadata: { name: orders }
spec:
  template:
    metadata:
      labels:
        name: {{ .Chart.Name }}
        app: {{ .Release.Name }}-orders
        home: {{ .Release.Namespace }}
    spec:
      containers: [{ image: orders }]`,
    });
    expect(workload("orders").releaseLabels).toEqual(["app", "home"]);
  });

  it.each([
    ["{{ getHostByName .x }}", /"getHostByName" is not supported at chart\/templates\/bad.yaml:1/],
    ["{{ if .x }}", /"end"/],
    ["a: [", /not valid YAML/],
    ['{{ define "a" }}{{ include "a" . }}{{ end }}{{ include "a" . }}', /too deeply/],
    ['{{ $a := "xx" }}{{ range until 99 }}{{ $a = cat $a $a }}{{ end }}', /too large/],
    ["{{ $a := list }}{{ range until 99 }}{{ $a = list $a $a }}{{ end }}{{ toJson $a }}", /too large/],
    ["{{ range until 9999 }}{{ range until 9999 }}{{ end }}{{ end }}", /too many steps/],
  ])(
    "lists a template with %s as skipped, and claims no count of its chart",
    async (template, reason) => {
      const { skipped, topology } = await read({ ...chart, "chart/templates/bad.yaml": template });
      expect(topology.workloads.filter(({ replicas }) => replicas)).toEqual([]);
      expect(skipped).toContainEqual(
        expect.objectContaining({ file: "chart/templates/bad.yaml", reason: expect.stringMatching(reason) }),
      );
    },
    30_000,
  );
});
