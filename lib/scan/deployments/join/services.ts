import type { Citation } from "@/lib/model/citation";
import { groupBy } from "@/lib/model/collections";
import { isSupportName, only, plain } from "../catalog/names";
import { repositoryOf, technologyOfImage } from "../catalog/technologies";
import { DOCKERFILE_NAME, productOf, readDockerfile } from "../dockerfile";
import type { Files } from "../../documents/files";
import { isTool, namesOf, type Package, type Packages } from "../packages";
import { languageOfFile } from "../../projects/languages";
import { builtFolder } from "../packages/matching";
import { folderOf, isWithin, nameOf, upwardsFrom } from "../../documents/paths";

import { isUnexplained, type Entry } from "./entry";
import type { Registry } from "./registry";
import { toolsAmong, unrunServers } from "./tools";

export interface Scaffolding {
  path: string;
  citation: Citation;
}

/** More packages than this that nothing uses or starts are the parts of one product. */
const MOST_BARE_SERVICES = 8;
const APPLICATION_NAME = /(?:^|[-_.])(?:app|application|web|webapp|api|server|backend|service|main)$/i;

/**
 * Adds the programs that no deployment speaks of, and gives every service its package's names and Dockerfile.
 * Returns the folders and files of code that is no part of the system, each with a file to cite.
 */
export function addServices(registry: Registry, packages: Packages, files: Files, sourceName: string): Scaffolding[] {
  const dockerfiles = dockerfilesByFolder(files, packages);
  const isDeployed = ({ folder }: Package): boolean => registry.entries.some((entry) => entry.folder === folder);
  const programs = packages.all.filter((entry) => entry.role === "program" && !isDeployed(entry));
  const tools = toolsAmong(programs, registry.entries, (folder) => dockerfiles.has(folder), files);
  const undeployed = programs.filter((program) => !tools.includes(program));
  joinLoneImage(
    registry,
    undeployed.filter(({ folder }) => dockerfiles.has(folder)),
    sourceName,
  );

  // A tool that reads or tests a program does not make a library of it.
  const users = packages.all.filter((entry) => entry.role === "program" && !tools.includes(entry));
  const used = new Set(users.flatMap(({ folder }) => packages.usedBy(folder)));
  // A library that is kept in the source comes with its own small programs.
  const borrowed = registry.entries.flatMap(({ folder }) =>
    folder === null ? [] : packages.usedBy(folder).filter((library) => !isWithin(folder, library.folder)),
  );
  const hasDeployedCode = registry.entries.some(({ folder }) => folder !== null);
  // A server often holds its front end, which so does not make it a mere folder of services.
  const isServerIn = (folder: string, inner: string | null): boolean =>
    inner !== null && isWithin(inner, folder) && !packages.at(inner)?.runsInBrowser;
  for (const program of undeployed.filter((entry) => !isDeployed(entry))) {
    const { folder } = program;
    const isInsideService = registry.entries.some((entry) => entry.folder && isWithin(folder, entry.folder));
    const holdsServices = hasDeployedCode && registry.entries.some((entry) => isServerIn(folder, entry.folder));
    const dockerfile = dockerfiles.get(folder);
    // A Dockerfile that lies elsewhere and copies the whole source does not make its root a program.
    const isContainerised = dockerfile !== undefined && (!holdsServices || folderOf(dockerfile) === folder);
    const isLibrary =
      !program.isHosted && (used.has(program) || borrowed.some((library) => isWithin(folder, library.folder)));
    if (!isContainerised && (isLibrary || isInsideService || holdsServices)) continue;
    addProgram(registry, program, sourceName);
  }
  if (registry.entries.every(({ folder }) => folder === null)) addBareCode(registry, packages, files, sourceName);

  for (const entry of registry.entries) {
    if (entry.folder === null) continue;
    const ownPackage = packages.at(entry.folder);
    const isShared = registry.entries.some((other) => other !== entry && other.folder === entry.folder);
    if (!isShared)
      for (const name of namesOf({ folder: entry.folder, names: ownPackage?.names ?? [] })) entry.aliases.add(name);
    entry.support ||= !isShared && isSupportName(nameOf(entry.folder));
    if (ownPackage && entry.members.length > 0) entry.citations.push(ownPackage.citation);
    entry.dockerfile ??= readDockerfile(files, dockerfiles.get(entry.folder) ?? "");
    const server = productOf(entry.dockerfile);
    entry.mayBeTool =
      entry.members.length === 0 && !entry.dockerfile && !ownPackage?.runsInBrowser && !ownPackage?.isHosted;
    if (server?.kind === "service" && !server.support) entry.technology ??= server.id;
  }
  const holdsSystem = (tool: Package): boolean =>
    used.has(tool) || registry.entries.some(({ folder }) => folder !== null && isWithin(folder, tool.folder));
  const servers = registry.entries.flatMap((entry) =>
    unrunServers(entry, files).filter(
      (path) =>
        !registry.entries.some(
          (other) =>
            other !== entry &&
            other.folder !== null &&
            other.folder.length >= (entry.folder ?? "").length &&
            isWithin(path, other.folder),
        ),
    ),
  );
  return [
    ...tools
      .filter((tool) => !holdsSystem(tool))
      .map(({ folder, citation }) => ({
        path: folder,
        citation: isWithin(citation.file, folder)
          ? citation
          : { file: files.within(folder).find(languageOfFile) ?? citation.file, line: 1 },
      })),
    ...servers.map((file) => ({ path: file, citation: { file, line: 1 } })),
  ];
}

/** A workload that bears the program's name, and whose code was not found, runs it. */
function addProgram(registry: Registry, program: Package, sourceName: string): void {
  const { folder, citation } = program;
  const names = folder === "" ? [...namesOf(program), sourceName] : namesOf(program);
  const namesake = only(
    registry.entries.filter(
      (entry) => isUnexplained(entry) && [...entry.aliases].some((alias) => names.map(plain).includes(plain(alias))),
    ),
  );
  if (namesake) namesake.folder = folder;
  else registry.add(names[0] ?? sourceName, { folder, citations: [citation] });
}

/** The Dockerfile that builds each program, the plainest name first. */
function dockerfilesByFolder(files: Files, packages: Packages): Map<string, string> {
  const byFolder = new Map<string, string>();
  for (const path of files
    .named(DOCKERFILE_NAME)
    .toSorted((left, right) => nameOf(left).length - nameOf(right).length || left.length - right.length)) {
    const dockerfile = readDockerfile(files, path);
    const isServer = technologyOfImage(dockerfile?.baseImage ?? null) !== null;
    const folder = builtFolder([], { context: "", dockerfile: path, hints: [] }, dockerfile, packages, isServer);
    if (folder !== null && !byFolder.has(folder)) byFolder.set(folder, path);
  }
  return byFolder;
}

/** A compose file often holds just the tools that a developer runs beside the program, each pulled as an image. */
function couldBeOwnCode({ id, members }: Entry): boolean {
  return APPLICATION_NAME.test(id) || members.some(({ deployment }) => deployment.platform !== "compose");
}

/** A product's image is often named after its repository, while its code is in a folder such as `apps/web`. */
function joinLoneImage(registry: Registry, containerised: Package[], sourceName: string): void {
  const program = only(containerised);
  const unexplained = registry.entries.filter(isUnexplained);
  const hasOtherCode = registry.entries.some(({ folder }) => folder !== null);
  const scopes = [sourceName, ...(program?.names ?? []).map((name) => name.split("/")[0] ?? "")].map(plain);
  const isNamedAfterSource = (entry: Entry): boolean =>
    entry.members.some(({ component }) =>
      (component.workload.image ?? component.name).split(/[/:]/).some((part) => scopes.includes(plain(part))),
    );
  // A server and its workers run one image.
  const images = [
    ...groupBy(unexplained, ({ id, members }) => repositoryOf(members[0]?.component.workload.image ?? id)).values(),
  ];
  const possible = hasOtherCode ? [] : images.filter((runners) => runners.some(couldBeOwnCode));
  const own =
    only(images.filter((runners) => runners.some(isNamedAfterSource))) ??
    only(possible) ??
    only(possible.filter(({ length }) => length > 1));
  if (program) for (const entry of own ?? []) entry.folder = program.folder;
}

/** With no program in sight, each outermost package is a service, or else the whole source is one. */
function addBareCode(registry: Registry, packages: Packages, files: Files, sourceName: string): void {
  const libraries = packages.all.filter(
    (entry) => entry.role === "library" && packages.codeFolders.has(entry.folder) && !isTool(entry),
  );
  const outermost = libraries.filter(
    ({ folder }) =>
      folder === "" ||
      !upwardsFrom(folderOf(folder)).some((above) => libraries.some((other) => other.folder === above)),
  );
  const used = new Set(outermost.flatMap(({ folder }) => packages.usedBy(folder)));
  const unused = outermost.filter((entry) => !used.has(entry));
  const roots = unused.length > MOST_BARE_SERVICES ? [] : unused;
  for (const root of roots) addProgram(registry, root, sourceName);
  const file = files.paths.find(languageOfFile);
  if (roots.length > 0 || !file) return;
  const unexplained = registry.entries.filter((entry) => isUnexplained(entry) && couldBeOwnCode(entry));
  const [lone] = unexplained;
  if (!lone) registry.add(sourceName, { folder: "", citations: [{ file, line: 1 }] });
  else if (unexplained.length === 1) lone.folder = "";
}
