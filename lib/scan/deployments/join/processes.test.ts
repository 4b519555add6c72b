import { describe, expect, it } from "vitest";
import { understandingOf } from "@/lib/model/understanding";
import { scanFiles } from "../../testing/scan-files";
import { nodeProgram, read } from "../testing/read";

const compose = (...services: string[]) => `services:\n  ${services.join("\n  ")}`;
const MAIN = "package main\nfunc main() {}";

describe("a Go module with several programs", () => {
  const heron = { "go.mod": "module example.com/heron", "cmd/heron/main.go": MAIN };

  it("has its image run the server, though the front end bears the same name", async () => {
    const { ids, node } = await read({
      ...heron,
      "cmd/relay/main.go": MAIN,
      ...nodeProgram("ui", { name: "heron", dependencies: { "react-dom": "19" } }),
      "compose.yaml": compose("heron: { image: acme/heron }"),
    });
    expect(ids).toEqual(["heron", "relay", "ui"]);
    expect(node("heron").folder).toBe("cmd/heron");
  });

  it.each(["./tables -o tables.go", "-mod=mod ./tables/main.go", "example.com/heron/text/tables"])(
    "leaves out the generator in `go run %s`, and keeps a server that writes its own schema",
    async (run) => {
      const { ids, gaps } = await read({
        ...heron,
        "text/tables/main.go": MAIN,
        "text/text.go": `package text\n//go:generate go run ${run}\n//go:generate go run ../cmd/heron schema`,
      });
      expect(ids).toEqual(["heron"]);
      expect(gaps).toMatchObject([{ kind: "left-out", citation: { file: "text/tables/main.go" } }]);
    },
  );
});

describe("a server that holds its front end", () => {
  const ui = {
    ...nodeProgram("ui", { name: "heron", dependencies: { "react-dom": "19" } }),
    "ui/Dockerfile": "FROM nginx",
  };
  const library = { "go.mod": "module example.com/heron", "store/store.go": "package store" };
  const folders = async (files) => (await read(files)).topology.nodes().map(({ id, folder }) => [id, folder]);

  it.each([
    ["its image bears the name of both", { "main.go": MAIN, "compose.yaml": compose("heron: { image: acme/heron }") }],
    ["only the front end is deployed", { "main.go": MAIN, "compose.yaml": compose("ui: { build: ui }") }],
    ["nothing shows how it is started", { "compose.yaml": compose("heron: { image: acme/heron }") }],
    ["nothing starts or deploys it", {}],
  ])("is a service when %s", async (_, more) => {
    expect(await folders({ ...library, ...ui, ...more })).toEqual([
      ["heron", ""],
      ["ui", "ui"],
    ]);
  });

  it.each([
    ["has no name of its own", { "requirements.txt": "django", "manage.py": "" }, "heron: { image: acme/heron }"],
    ["is an npm package too", nodeProgram("", { name: "heron" }), "ui: { build: ui }"],
  ])("is one where it %s", async (_, server, service) => {
    expect(await folders({ ...server, ...ui, "compose.yaml": compose(service) })).toEqual([
      ["heron", ""],
      ["ui", "ui"],
    ]);
  });
});

it("code that no program runs is a gap", async () => {
  const { gaps } = await scanFiles({ ...nodeProgram("orders"), "ledger/post.py": "", "scripts/seed.py": "" });
  expect(gaps).toMatchObject([{ node: null, kind: "left-out", count: 1, citations: [{ file: "ledger/post.py" }] }]);
});

it("and where that is most of the code, it is said that the system was not understood", async () => {
  const model = await scanFiles({ ...nodeProgram("orders"), "ledger/post.py": "", "ledger/close.py": "" });
  expect(understandingOf(model).shortfalls.map(({ reason }) => reason)).toContainEqual(
    expect.stringContaining("No program was found to run most of the code"),
  );
});

it("but a library of components for browsers hides no part of it", async () => {
  const manifest = JSON.stringify({ exports: "./a.js", dependencies: { "react-dom": "19" } });
  const { gaps } = await scanFiles({
    ...nodeProgram("orders"),
    "kit/package.json": manifest,
    "kit/a.js": "",
    "kit/b.js": "",
  });
  expect(gaps).toMatchObject([{ kind: "left-out", count: 2 }]);
});

describe("processes that are built from one folder", () => {
  const app = {
    "requirements.txt": "flask\nrq",
    Dockerfile: 'FROM python\nENTRYPOINT ["/start"]',
    "app.py": 'from flask import Flask\napp = Flask(__name__)\n@app.route("/orders")\ndef orders():\n    return ""\n',
    "jobs.py": "from rq import Queue\n",
  };
  const WEB = 'web: { build: ., command: serve, ports: ["8001:8000"] }';

  it.each([
    ["8000", ["jobs", "web"]],
    ["9000", ["heron", "jobs", "web"]],
  ])("are told apart by port when another file runs one on %s", async (port, expected) => {
    const { ids } = await read({
      ...app,
      "compose.yaml": compose(WEB, "jobs: { build: ., command: work }"),
      "ci/compose.yaml": compose(`heron: { build: .., ports: ["${port}:${port}"] }`),
    });
    expect(ids).toEqual(expected);
  });

  it.each([
    ["clock: { build: ., command: run_scheduler }", ["web"]],
    ["jobs: { build: ., command: worker }", ["web"]],
    ["scheduler: { build: . }", ["web"]],
    ['scheduler: { build: ., ports: ["9000:9000"] }', ["scheduler", "web"]],
  ])("serve routes only where they listen: %s", async (other, expected) => {
    const { entryPoints } = await scanFiles({ ...app, "compose.yaml": compose(WEB, other) });
    expect(entryPoints.filter(({ kind }) => kind === "route").map(({ node }) => node)).toEqual(expected);
  });

  it("include a scheduler that needs the queue's store", async () => {
    const { edges } = await scanFiles({
      ...app,
      "jobs.py": 'from rq.decorators import job\n@job("default")\ndef sweep():\n    pass\n',
      "compose.yaml": compose(WEB, "scheduler: { build: . }", "queue: { image: redis }"),
    });
    expect(edges).toContainEqual(expect.objectContaining({ from: "scheduler", to: "queue" }));
  });
});

it("names the service that lacks a deployment, when another has one", async () => {
  const model = await scanFiles({
    ...nodeProgram("orders"),
    ...nodeProgram("billing"),
    "compose.yaml": compose("orders: { build: orders }"),
  });
  expect(understandingOf(model, new Set(["billing"])).shortfalls.map(({ reason }) => reason)).toContain(
    "No deployment was found for billing, so storage, instances and probes were not checked.",
  );
});
