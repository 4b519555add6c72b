import { dirname, join } from "node:path/posix";

/** The parts of lib/scan, lowest first. Each imports only from those before it. */
export const LAYERS = [
  "budgets",
  "gaps",
  "ir",
  "sources",
  "documents",
  "projects",
  "languages",
  "deployments",
  "secrets",
  "operations",
  "evaluate",
  "shapes",
  "link",
  // Above what evaluates and links, which so can know no library by name.
  "libraries",
  "pipeline",
  "observed",
  "index",
];

/** What a layer may not import, though it is below. */
const FORBIDDEN: Record<string, string[]> = { libraries: ["link", "shapes"] };

const IMPORT = /^(?:import|export)\b([^;"]*?)"((?:\.|@\/lib\/scan\/)[^"]*)";/gm;

interface Import {
  target: string;
  names: string;
}

function layerOf(path: string): string {
  return path.replace(/\/.*|\.ts$/, "");
}

function importsOf(path: string, files: ReadonlyMap<string, string>): Import[] {
  return [...(files.get(path) ?? "").matchAll(IMPORT)].flatMap(([, names = "", specifier = ""]) => {
    const stem = specifier.startsWith(".") ? join(dirname(path), specifier) : specifier.slice("@/lib/scan/".length);
    const target = [`${stem}.ts`, join(stem, "index.ts")].find((candidate) => files.has(candidate));
    return target ? [{ target, names }] : [];
  });
}

function problemWith(path: string, { target, names }: Import): string[] {
  const [from, to] = [layerOf(path), layerOf(target)];
  if (LAYERS.indexOf(to) > LAYERS.indexOf(from) || FORBIDDEN[from]?.includes(to))
    return [`${path} imports ${target}, but ${from} may not depend on ${to}.`];
  const walks = from === "shapes" && /\b(?:walk|forEachChild)\b/.test(names);
  return walks ? [`${path} walks the IR, but a shape queries events.`] : [];
}

function circlesIn(graph: ReadonlyMap<string, string[]>): string[] {
  const circles: string[] = [];
  const seen = new Set<string>();
  const visit = (path: string, trail: string[]): void => {
    if (trail.includes(path)) circles.push([...trail.slice(trail.indexOf(path)), path].join(" -> "));
    if (seen.has(path)) return;
    seen.add(path);
    for (const next of graph.get(path) ?? []) visit(next, [...trail, path]);
  };
  for (const path of graph.keys()) visit(path, []);
  return circles.map((circle) => `These import each other: ${circle}.`);
}

/** Checks the text of each file, by its path within lib/scan. Type imports count. */
export function layerProblems(files: ReadonlyMap<string, string>): string[] {
  const imports = [...files.keys()].map((path) => ({ path, found: importsOf(path, files) }));
  const graph = new Map(imports.map(({ path, found }) => [path, found.map(({ target }) => target)]));
  return [
    ...[...new Set([...files.keys()].map(layerOf))].flatMap((layer) =>
      LAYERS.includes(layer) ? [] : `${layer} has no place among the layers.`,
    ),
    ...imports.flatMap(({ path, found }) => found.flatMap((each) => problemWith(path, each))),
    ...circlesIn(graph),
  ];
}
