import { describe, expect, it } from "vitest";
import { AbsentParts } from "@/lib/model/absent-parts";
import { scanFiles } from "../testing/scan-files";
import { withoutTemplating } from "./templates";
import { at, deploymentOf, nodeProgram, read } from "./testing/read";

const web = { ...nodeProgram("web"), "web/Dockerfile": "FROM node" };
const compose = (...services: string[]) => `services:\n${services.map((service) => `  ${service}\n`).join("")}`;
const WEB = "web: { build: web, environment: { DB: db } }";

describe("a Compose file", () => {
  it.each([
    ["mounts the source", compose(`web: { build: web, volumes: ["./web:/app"] }`)],
    ["starts a development server", compose("web: { build: web, command: npm run dev }")],
    ["builds a development stage", compose("web: { build: { context: web, target: development } }")],
    ["sets the mode", compose("web: { build: web, environment: [NODE_ENV=development] }")],
    ["runs an emulator", compose(WEB, "blobs: { image: mcr.microsoft.com/azure-storage/azurite }")],
    ["says so", `# Do not use this in production.\n${compose(WEB)}`],
    ["runs only stores", compose("db: { image: postgres }")],
  ])("is for development when it %s, and is selected only on request", async (_, text) => {
    const files = { ...web, "compose.yaml": text };
    expect((await read(files)).selected).toEqual([]);
    expect((await read(files, "compose")).selected).toEqual(["compose:compose.yaml"]);
  });

  it.each([
    ["mounts data and plugins", compose(`web: { build: web, volumes: ["./data:/data", "./plugins:/plugins"] }`)],
    ["has a development profile", compose(WEB, "mail: { image: mailhog/mailhog, profiles: [dev] }")],
    ["warns of its passwords", `# Change these passwords before you use it in production.\n${compose(WEB)}`],
  ])("counts as production though it %s", async (_, text) => {
    expect((await read({ ...web, "plugins/a.js": "", "compose.yaml": text })).selected).toEqual([
      "compose:compose.yaml",
    ]);
  });

  it("counts without the override that makes it a developer's", async () => {
    const { selected, workload } = await read({
      ...web,
      "compose.yaml": compose(WEB),
      "compose.override.yaml": compose("web: { command: npm run dev }"),
    });
    expect(selected).toEqual(["compose:compose.yaml"]);
    expect(workload("web").command).toEqual([]);
  });

  it("among the examples counts when it runs the source's own image and there is no other", async () => {
    const files = { ...web, "examples/docker/compose.yaml": compose("web: { image: acme/web }") };
    expect((await read(files)).selected).toEqual(["compose:examples/docker/compose.yaml"]);
    expect((await read({ ...files, "k8s/web.yaml": deploymentOf("web") })).topology.deployments).toHaveLength(1);
  });

  it("is read from an installer's template, and the installer is no service", async () => {
    const { ids, topology, workload } = await read({
      ...web,
      ...nodeProgram("prepare"),
      "prepare/templates/web/env.j2": "STORE_HOST={{ store_host }}",
      "prepare/templates/compose.yml.j2": compose(
        "web:\n    image: acme/web:{{ version }}\n    env_file: config/web/env\n{% if not external %}",
        "store: { image: postgres }\n{% endif %}",
      ),
    });
    expect(ids).toEqual(["store", "web"]);
    expect(at(workload("store").citation)).toBe("prepare/templates/compose.yml.j2:6");
    expect(topology.settingsOf("web")).toMatchObject([{ name: "STORE_HOST", target: "store" }]);
  });
});

it.each([
  ["{% if a %}x{% else %}y\n{% endif %}z", "x\nz"],
  ["{{#if A}}x{{else}}y{{/if}}{{{B}}}", "x${B}"],
  ["{{- if .A }}x{{ else }}y{{ end }}{{ .Db.Host }}", "x${Db_Host}"],
  ["<% if a %>x<% elsif b %>y<% end %><% list.each do |one| %><%= one %><% end %><%# why %>", "x${one}"],
])("keeps the first arm and the lines of %j", (template, text) => {
  expect(withoutTemplating(template)).toBe(text);
});

it("reads a manifest that is a template, and claims nothing that a condition may change", async () => {
  const { workload, node } = await read({
    ...web,
    "deploy/web.yaml.erb": deploymentOf("web", { image: "acme/web:<%= sha %>" }).replace(
      "  template:",
      "  <% if staging %>\n  replicas: 1\n  <% end %>\n  template:",
    ),
    "deploy/jobs.yaml.j2": deploymentOf("jobs", { image: "acme/web:{{ sha }}", spec: "replicas: 2" }),
  });
  expect(workload("web")).toMatchObject({ replicas: null, incomplete: true });
  expect(workload("jobs").replicas.count).toBe(2);
  expect(node("jobs").folder).toBe("web");
});

it("names a deployment in a format that is not read, when there is no other", async () => {
  const files = { ...web, "config/deploy.yml": "service: web\nservers: [one]" };
  expect((await read(files)).skipped).toMatchObject([{ reason: "Deployments by Kamal are not read." }]);
  expect((await read({ ...files, "k8s/web.yaml": deploymentOf("web") })).skipped).toEqual([]);
});

it("keeps of a development file's parts only what the code calls, under the name of what it stands for", async () => {
  const { nodes } = await scanFiles({
    ...web,
    "web/index.js": `require("nodemailer").createTransport({ host: "mailhog" }).sendMail({}); fetch("http://render:3000/");`,
    "k8s/web.yaml": deploymentOf("web"),
    "compose.dev.yaml": compose(
      WEB,
      "mailhog: { image: mailhog/mailhog }",
      "render: { image: other/render }",
      "idp: { image: other/saml }",
      "cache: { image: redis }",
    ),
  });
  expect(Object.fromEntries(nodes.map(({ id, role }) => [id, role]))).toEqual({
    web: "application",
    smtp: "application",
    render: "application",
    idp: "support",
    cache: "support",
  });
});

it("takes a store that only an emulator needs for no part of the system", async () => {
  const { nodes } = await scanFiles({
    ...web,
    "compose.yaml": compose(
      "bus: { image: mcr.microsoft.com/azure-messaging/servicebus-emulator, depends_on: [sql] }",
      "sql: { image: mcr.microsoft.com/mssql/server }",
    ),
  });
  expect(nodes.map(({ id }) => id)).not.toContain("sql");
});

describe("database engines", () => {
  const [postgres, mysql] = ["db: { image: postgres }", "maria: { image: mariadb }"];

  it("are one store when rival files choose between them", async () => {
    const { ids, node, topology } = await read({
      ...web,
      "compose.yaml": compose(WEB, postgres),
      "compose.mysql.yaml": compose(WEB, "db: { image: mysql }"),
    });
    expect(ids).toEqual(["db", "web"]);
    expect(node("db")).toMatchObject({ technology: "postgresql", alternatives: ["mysql"] });
    expect(topology.nodeAt("mysql://localhost/shop", "web")).toBe("db");
  });

  it("are one store when profiles choose between them", async () => {
    const chosen = [postgres, mysql].map((service, index) => service.replace(" }", `, profiles: [p${index}] }`));
    expect((await read({ ...web, "compose.yaml": compose(WEB, ...chosen) })).ids).toEqual(["db", "web"]);
  });

  it("are two when they run together, or for different programs", async () => {
    expect((await read({ ...web, "compose.yaml": compose(WEB, postgres, mysql) })).ids).toEqual(["db", "maria", "web"]);
    const { ids } = await read({
      "a/compose.yaml": compose("a: { image: acme/a }", postgres),
      "b/compose.yaml": compose("b: { image: acme/b }", "db: { image: mysql }"),
    });
    expect(ids).toEqual(["a", "b", "db", "db-mysql"]);
  });
});

describe("code is joined to a workload of another name", () => {
  const source = {
    ...nodeProgram("core"),
    ...nodeProgram("other"),
    "ops/Core.dockerfile": "FROM node\nCOPY core .",
    "k8s/all.yaml": deploymentOf("front", { image: "ghcr.io/acme/teller:2" }),
  };

  it.each(
    Object.entries({
      Makefile: "image:\n\tdocker build -t $(REGISTRY)/teller:$(TAG) \\\n\t  -f ops/Core.dockerfile .",
      "skaffold.yaml": "build: { artifacts: [{ image: teller, docker: { dockerfile: ops/Core.dockerfile } }] }",
      ".github/workflows/matrix.yml":
        "jobs: { docker: { strategy: { matrix: { include: [{ image: teller, dockerfile: ops/Core.dockerfile }] } } } }",
      ".github/workflows/push.yml": `jobs:
  docker:
    steps:
      - { id: meta, with: { images: "\${{ env.REGISTRY }}/teller" } }
      - with: { context: ., file: ops/Core.dockerfile, tags: "\${{ steps.meta.outputs.tags }}" }`,
    }),
  )("by %s", async (path, text) => {
    expect((await read({ ...source, [path]: text })).node("front").folder).toBe("core");
  });

  it("or else is still taken to run", async () => {
    const model = await scanFiles({ ...source, "k8s/other.yaml": deploymentOf("other") });
    expect(model.nodes.find(({ id }) => id === "front").folder).toBeNull();
    expect(new AbsentParts(model).includes("core")).toBe(false);
  });
});

it("leaves out the programs that nothing deploys or releases, and says so", async () => {
  const main = "package main\nfunc main() {}";
  const { ids, gaps } = await read({
    "go.mod": "module acme/social",
    "cmd/social/main.go": main,
    "cmd/resize/main.go": main,
    ".goreleaser.yml": "builds: [{ main: ./cmd/social }]",
    ...nodeProgram("tools/lint"),
    "tools/lint/Dockerfile": "FROM node",
  });
  expect(ids).toEqual(["social"]);
  expect(gaps.map(({ citation }) => citation.file).toSorted()).toEqual([
    "cmd/resize/main.go",
    "tools/lint/package.json",
  ]);
});
