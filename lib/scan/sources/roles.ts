import type { SourceFile } from "./source-tree";

type Role = SourceFile["role"];
type Standing = Pick<SourceFile, "role" | "leftOutBy">;

const PRODUCT: Standing = { role: "product" };

const FOLDER_ROLES: [Role, RegExp][] = [
  ["vendored", /^(?:vendor|vendored|third[-_]?party|site-packages|bower_components)$/i],
  ["generated", /^(?:generated|__generated__|generated-sources|genproto|gen)$/i],
  [
    "test",
    /^(?:tests?|__tests__|__mocks__|__e2e__|mocks|e2e|testdata|test-data|(?:__)?fixtures(?:__)?|cypress|spec)$/i,
  ],
  ["test", /[-_.](?:unit|integration|functional|e2e|ui)?tests$|\.Test$|^(?:integration|load|functional)Test$/i],
  ["test", /^(?:testing|test[-_]?(?:utils?|helpers?|support)|bench|benches|benchmarks?)$/i],
  ["sample", /^(?:samples?|examples?)$/i],
];

const FILE_ROLES: [Role, RegExp][] = [
  [
    "test",
    /[.-](?:(?:server|client|unit|int)?test|spec|e2e|cy|stories)\.[cm]?[jt]sx?$|_(?:test|spec)\.(?:go|py|rb|exs)$|^(?:test_.*|conftest|tests)\.py$/,
  ],
  ["test", /[a-z\d](?:Tests?|IT)\.(?:java|kt|cs|php)$/],
  ["generated", /\.pb(?:\.gw)?\.(?:go|cc|h)$|_pb2(?:_grpc)?\.pyi?$|_pb\.(?:js|ts|d\.ts|rb)$|\.(?:g|designer)\.cs$/i],
  ["generated", /[._](?:generated|gen)\.\w+$|[.-](?:min|bundle)\.(?:js|css)$/],
];

/** Folders of files that a server hands to browsers. Only a script there is left out: settings are still read. */
const ASSET_FOLDER = /^(?:wwwroot|public|static|webapp|assets|\.storybook)$/;
const SCRIPT = /\.[cm]?[jt]sx?$/;

/** Below these, a framework mounts each folder as a package or a web route: `org/acme/samples` is no sample. */
const NAMESPACE_ROOT = new RegExp(
  `(?:^|/)(?:${[
    "src/(?:main/(?:java|kotlin|scala|groovy)|app|pages)/",
    "src/main/resources/(?!static/|public/)",
    "(?:routes|Controllers|(?:pages|server)/api|app/(?:controllers|jobs|models))/",
    "app/(?=(?:.*/)?(?:route|page)\\.[jt]sx?$)",
  ].join("|")})`,
);
const NEVER_A_NAMESPACE = /^(?:__\w+__|generated)$/;
/** Only at the root: deeper down, `apps/docs` or `services/workshop` is a part of the product. */
const TEACHING_MATERIAL = /^(?:docs?|workshops?|tutorials?)\//i;
const STATIC_LIBRARY = /(?:^|\/)(?:wwwroot\/lib|(?:static|public|assets)\/(?:js\/)?libs?)\//;
export const PROGRAM = /\.(?:[cm]?[jt]sx?|go|py|java|kt|cs|rs|rb|php)$/;

const RUN_BY_HAND =
  /(?:^|\/)(?:scripts?|tools|hack|buildSrc|migrations?|db\/migrate|seeds?|seeders)\/|(?:^|\/)seed\.\w+$/i;

/** Whether a file below a service's folder is for a developer to run. The service reaches it only by an import. */
export function isRunByHand(path: string, folder = ""): boolean {
  return RUN_BY_HAND.test(path.startsWith(folder) ? path.slice(folder.length) : path);
}

function roleOfFolder(folder: string, file: string): Role | undefined {
  if (ASSET_FOLDER.test(folder)) return SCRIPT.test(file) ? "asset" : undefined;
  return FOLDER_ROLES.find(([, pattern]) => pattern.test(folder))?.[0];
}

export function roleByPath(path: string): Standing {
  if (STATIC_LIBRARY.test(path)) return { role: "vendored", leftOutBy: "lib" };
  const segments = path.split("/");
  const name = segments.pop() ?? "";
  const namespace = NAMESPACE_ROOT.exec(path);
  const outer = namespace ? path.slice(0, namespace.index).split("/") : segments;
  const folders = [...outer, ...segments.filter((folder) => NEVER_A_NAMESPACE.test(folder))];
  const byName = FILE_ROLES.find(([, pattern]) => pattern.test(name))?.[0];
  const byFolder = folders.flatMap((folder) => {
    const role = roleOfFolder(folder, name);
    return role ? { role, leftOutBy: folder } : [];
  });
  if (TEACHING_MATERIAL.test(path)) byFolder.push({ role: "sample", leftOutBy: segments[0] ?? "" });
  // A sample's tests stay tests, even where the samples turn out to be the product.
  const chosen = byFolder.find(({ role }) => role !== "sample");
  return byName ? { role: chosen?.role ?? byName } : (chosen ?? byFolder[0] ?? PRODUCT);
}

/** Gives each file of one source its role. Where nearly all programs are samples, the samples are the product. */
export function assignRoles<Entry extends { path: string }>(entries: readonly Entry[]): (Entry & Standing)[] {
  const files = entries.map((entry) => ({ entry, standing: roleByPath(entry.path) }));
  const programs = files.filter(({ entry }) => PROGRAM.test(entry.path));
  const countOf = (wanted: Role): number => programs.filter(({ standing }) => standing.role === wanted).length;
  const samplesAreProduct = countOf("product") * 20 <= countOf("sample");
  return files.map(({ entry, standing }) => ({
    ...entry,
    ...(samplesAreProduct && standing.role === "sample" ? PRODUCT : standing),
  }));
}
