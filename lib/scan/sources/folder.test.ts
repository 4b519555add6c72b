import { existsSync, symlinkSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { folderOf, git, open, repositoryOf } from "./testing/disk";

const openFolder = (path, policy) => open({ kind: "folder", path }, policy);

describe("a folder", () => {
  it("leaves out installed packages and what ignore files name, the nearest file deciding", async () => {
    const { paths } = await openFolder(
      folderOf({
        ".gitignore": "\ufeffdist/\r\n*.log\r\n",
        ".premortemignore": "legacy",
        "api/.gitignore": "!kept.log",
        "api/kept.log": "",
        "api/other.log": "",
        "api/dist/app.js": "",
        "api/node_modules/pg/index.js": "",
        "infra/.terraform/main.tf": "",
        "legacy/app.js": "",
      }),
    );
    expect(paths).toEqual([".gitignore", ".premortemignore", "api/.gitignore", "api/kept.log"]);
  });

  it("reads a package of code that a rule for build output happens to name, where git cannot be asked", async () => {
    const code = ["cmd/shop/main.go", "src/main/java/org/build/Plan.java", "web/src/lib/api/client.ts"];
    const others = ["shop", "cmd/shop/.env", "web/lib/a.js", "web/src/build/a.js", "web/src/auth/keys.js"];
    const files = Object.fromEntries([...code, ...others].map((path) => [path, ""]));
    const { paths } = await openFolder(folderOf({ ...files, ".gitignore": "shop\nlib/\nbuild/\nkeys.js" }));
    expect(paths).toEqual([".gitignore", ...code]);
  });

  it("follows no link that leads out, and says so", async () => {
    const outside = folderOf({ "secret.txt": "" });
    const root = folderOf({ "app.js": "" });
    symlinkSync(outside, join(root, "out"));
    symlinkSync(join(outside, "secret.txt"), join(root, "out.txt"));
    symlinkSync(root, join(root, "loop"));
    symlinkSync("app.js", join(root, "same.js"));
    symlinkSync(".venv/lib/guide", join(root, "not-installed"));
    symlinkSync("GONE.md", join(root, "GUIDE.md"));
    const { paths, skipped } = await openFolder(root);
    expect(paths).toEqual(["app.js", "same.js"]);
    expect(skipped.map(({ file }) => file).sort()).toEqual(["out", "out.txt"]);
  });

  it("is refused outside the policy's roots, also by way of a link or a longer name", async () => {
    const base = folderOf({ "allowed/app.js": "", "allowed-not/app.js": "" });
    const policy = { folderRoots: [join(base, "allowed")] };
    symlinkSync(join(base, "allowed-not"), join(base, "allowed/door"));
    await expect(openFolder(join(base, "allowed"), policy)).resolves.toMatchObject({ paths: ["app.js"] });
    for (const path of ["allowed-not", "allowed/door", "allowed/..", "absent"]) {
      await expect(openFolder(`${base}/${path}`, policy)).rejects.toThrow("outside the folders");
    }
  });

  it("is refused when empty, absent or over the file limit", async () => {
    await expect(openFolder(folderOf())).rejects.toThrow("shop is empty");
    await expect(openFolder(join(folderOf(), "absent"))).rejects.toThrow("There is no folder");
    await expect(openFolder(folderOf({ a: "", b: "" }), { limits: { files: 1 } })).rejects.toThrow("more than 1 files");
  });
});

describe("a git working copy", () => {
  it("gives its commit and whether it has changes, and reads committed files even when ignored", async () => {
    const root = repositoryOf({ ".gitignore": ".env*", "api/.env": "A=1" });
    writeFileSync(join(root, "api/.env.local"), "A=2");
    const clean = await openFolder(join(root, "api"));
    expect(clean.paths).toEqual([".env"]);
    expect(clean.record).toMatchObject({ commit: git(root, "rev-parse", "HEAD"), branch: "main", dirty: false });
    writeFileSync(join(root, "api/.env"), "A=33");
    expect((await openFolder(root)).record.dirty).toBe(true);
  });

  it("runs nothing that the repository's configuration names", async () => {
    const root = repositoryOf({ ".gitattributes": "* filter=spy", "app.js": "1" });
    const mark = join(folderOf(), "ran");
    git(root, "config", "filter.spy.clean", `touch ${mark}; cat`);
    git(root, "config", "filter.spy.required", "true");
    git(root, "config", "core.fsmonitor", `touch ${mark}; false`);
    utimesSync(join(root, "app.js"), 1, 1);
    expect((await openFolder(root)).record.dirty).toBe(false);
    expect(existsSync(mark)).toBe(false);
    git(root, "status");
    expect(existsSync(mark)).toBe(true);
  });
});

it("gives no commit with a git too old to take the guards", async () => {
  const root = repositoryOf({ "app.js": "" });
  const programs = folderOf();
  const realGit = join(git(root, "--exec-path"), "git");
  const script = `#!/bin/sh\nif [ "$3" = version ]; then echo git version 2.25.1; else exec ${realGit} "$@"; fi`;
  writeFileSync(join(programs, "git"), script, { mode: 0o755 });
  vi.stubEnv("PATH", programs);
  onTestFinished(() => vi.unstubAllEnvs());
  expect((await openFolder(root)).record.commit).toBeNull();
});
