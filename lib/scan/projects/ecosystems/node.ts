import { parseAllDocuments } from "yaml";
import type { Files } from "../../documents/files";
import { folderOf, nameOf, resolvePath, upwardsFrom } from "../../documents/paths";
import { type Ecosystem, filesAbove, hasBeside, roleOf } from "../ecosystem";
import type { Dependency } from "../project";
import { lockedOr, within } from "../releases";

const FRAMEWORK =
  /^(express|fastify|koa|hono|restify|@hapi\/hapi|@nestjs\/core|@grpc\/grpc-js|apollo-server.*|@apollo\/server|next|nuxt|@sveltejs\/kit|@remix-run\/node|@react-router\/node|@angular\/core|react-scripts|@vue\/cli-service|@azure\/functions|moleculer|elysia)$/;
const BROWSER_BUILD = /^(@angular\/core|react-scripts|@vue\/cli-service)$/;
const DOCUMENTATION =
  /^(@docusaurus\/core|vitepress|vuepress|nextra|fumadocs-core|@astrojs\/starlight|mintlify|docsify-cli)$/;
const DEVICE_BUILD = /^(electron|react-native|expo|@tauri-apps\/cli|@capacitor\/core)$/;
const SCOPES = { dependencies: "runtime", optionalDependencies: "runtime", devDependencies: "development" } as const;

export const node: Ecosystem = {
  id: "npm",
  reads: "package.json, package-lock.json, pnpm-lock.yaml, yarn.lock",
  manifests: /(^|\/)package\.json$/i,
  code: /\.[cm]?[jt]sx?$/i,
  read(path, files) {
    const manifest = files.document(path);
    if (!manifest.exists) return [];
    const versionOf = lockOf(path, files);
    const dependencies = Object.entries(SCOPES).flatMap(([section, scope]) =>
      manifest.get(section).entries.map(([name, { text, citation }]): Dependency => {
        return { name, scope, ...lockedOr(versionOf(name, text ?? "", section), within(text)), citation };
      }),
    );
    const isWorkspace =
      manifest.get("workspaces").exists ||
      hasBeside(files, path, "lerna.json", "nx.json") ||
      files.document(resolvePath(folderOf(path), "pnpm-workspace.yaml")).get("packages").exists;
    const isImported =
      manifest.get("exports").exists ||
      manifest.get("types").exists ||
      /(^|\/)(packages|libs?)\/[^/]+\/package\.json$/.test(path);
    const isServer = dependencies.some(({ name, scope }) =>
      scope === "runtime" ? FRAMEWORK.test(name) : name === "vite" && hasBeside(files, path, "index.html"),
    );
    // A server may also be published for others to import. A script that runs it then tells it from a library.
    const isRun = manifest.get("scripts").entries.some(([name, { text }]) => runsServer(name, text ?? ""));
    const isProgram = manifest.get("scripts", "start").exists || (isServer && (isRun || !isImported));
    const [exports, imports, main, module] = ["exports", "imports", "main", "module"].map(
      (key) => manifest.get(key).data,
    );
    const entries = { exports, imports, main, module };
    const frameworks = dependencies.filter(({ name, scope }) => scope === "runtime" && FRAMEWORK.test(name));
    const runsInBrowser =
      frameworks.every(({ name }) => BROWSER_BUILD.test(name)) &&
      (isServer || dependencies.some(({ name }) => /^(react-dom|vue|svelte)$/.test(name)));
    return [
      {
        role: roleOf(isWorkspace, isProgram),
        names: manifest.get("name").texts,
        dependencies,
        entries,
        ...(manifest.get("bin").exists && !(exports ?? main ?? module) && { isCommand: true }),
        runsInBrowser,
        runsOnDevice: frameworks.length === 0 && dependencies.some(({ name }) => DEVICE_BUILD.test(name)),
        // A product may keep its manual's generator in its own manifest.
        isDocumentation: folderOf(path) !== "" && dependencies.some(({ name }) => DOCUMENTATION.test(name)),
      },
    ];
  },
};

function runsServer(script: string, command: string): boolean {
  return /^(serve|server|start:prod(uction)?)$/.test(script) && /\b(node|tsx|ts-node|bun|pm2)\b/.test(command);
}

type Versions = Record<string, { version?: string } | undefined>;
type Importer = Record<string, Record<string, string | { version?: string } | undefined> | undefined>;

/** The version that the nearest lock file gives each of a manifest's dependencies. */
function lockOf(path: string, files: Files): (name: string, range: string, section: string) => string | undefined {
  const [file = ""] = filesAbove(files, path, "package-lock.json", "pnpm-lock.yaml", "yarn.lock");
  const member = folderOf(path).slice(folderOf(file).length).replace(/^\//, "");
  if (nameOf(file) === "yarn.lock") {
    const versions = files.parsed(file, "lock", yarnVersions);
    return (name, range) => versions?.get(`${name}@${range}`);
  }
  if (nameOf(file) === "pnpm-lock.yaml") {
    const importer = files.parsed(file, "lock", pnpmImporters)?.[member || "."];
    return (name, _range, section) => {
      const entry = importer?.[section]?.[name];
      return (typeof entry === "string" ? entry : entry?.version)?.replace(/[(_].*/, "");
    };
  }
  const { packages, dependencies } = files.data<{ packages?: Versions; dependencies?: Versions }>(file) ?? {};
  if (!packages) return (name) => (member === "" ? dependencies?.[name]?.version : undefined);
  const homes = packages[member] ? upwardsFrom(member) : [];
  return (name) => homes.map((home) => packages[resolvePath(home, `node_modules/${name}`)]?.version).find(Boolean);
}

/** The tables of every indirect package are nearly all of the file, and are not needed. */
function pnpmImporters(text: string): Record<string, Importer | undefined> {
  const document = parseAllDocuments(text.replace(/^(?:packages|snapshots):\n(?:(?: .*)?\n)*/gm, "")).at(-1);
  if (document?.errors[0]) throw new Error(`not valid YAML: ${document.errors[0].code}`);
  const lock = document?.toJS() ?? {};
  return lock.importers ?? { ".": lock };
}

/** Every version of the format heads an entry with the ranges that it meets, and gives the version next. */
function yarnVersions(text: string): Map<string, string> {
  return new Map(
    [...text.matchAll(/^(\S.*):\n +version:? "?([^"\s]+)/gm)].flatMap(([, ranges = "", version = ""]) =>
      ranges.split(", ").map((range) => [range.replaceAll('"', "").replace("@npm:", "@"), version] as const),
    ),
  );
}
