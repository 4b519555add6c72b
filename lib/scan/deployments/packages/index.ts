import type { Citation } from "@/lib/model/citation";
import { groupBy, unique } from "@/lib/model/collections";
import { TOOLING_FOLDER, TOOL_NAME, wordsIn } from "@/lib/model/name-hints";
import { isSupportName, only } from "../catalog/names";
import { canHoldCode, technologyOfImage } from "../catalog/technologies";
import { DOCKERFILE_NAME, readDockerfile } from "../dockerfile";
import type { Files } from "../../documents/files";
import { folderOf, nameOf, upwardsFrom } from "../../documents/paths";
import type { Project } from "../../projects";
import { languageOfFile } from "../../projects/languages";

/** A folder of code that is built as one, whatever manifests it has. */
export interface Package extends Pick<
  Project,
  | "folder"
  | "names"
  | "role"
  | "uses"
  | "runsInBrowser"
  | "runsOnDevice"
  | "isHosted"
  | "isDocumentation"
  | "isGenerator"
  | "isCommand"
> {
  ecosystem?: Project["ecosystem"];
  /** Those of `uses` that it needs only to be built or tested. */
  developsWith?: string[];
  citation: Citation;
}

const ROLES: Package["role"][] = ["program", "workspace", "library"];

/** The packages of a source, one to a folder, and which of them uses which. */
export class Packages {
  readonly all: readonly Package[];
  private readonly byFolder: Map<string, Package>;
  private readonly byName: Map<string, Package[]>;
  /** Every folder with code in or below it. */
  readonly codeFolders: ReadonlySet<string>;

  constructor(projects: readonly Project[], files: Files) {
    this.codeFolders = new Set(unique(files.paths.filter(languageOfFile).map(folderOf)).flatMap(upwardsFrom));
    const product = new Set(files.paths);
    const found = projects
      .filter(({ manifest }) => product.has(manifest))
      .map((project) => ({
        ...project,
        // A manual often bears the name of the product that it describes.
        names: project.isDocumentation ? [] : project.names,
        developsWith: project.dependencies.filter(({ scope }) => scope === "development").map(({ name }) => name),
        citation: { file: project.manifest, line: 1 },
      }));
    this.byFolder = new Map(
      [...groupBy(found, ({ folder }) => folder)].map(([folder, group]) => [folder, merged(group)]),
    );
    this.addContainerised(files);
    this.all = [...this.byFolder.values()];
    const named = this.all.flatMap((entry) => entry.names.map((name) => ({ name, entry })));
    this.byName = new Map(
      [...groupBy(named, ({ name }) => name)].map(([name, group]) => [name, group.map(({ entry }) => entry)]),
    );
    const server = this.serverOfFrontEnds();
    if (server) server.role = "program";
  }

  at(folder: string): Package | undefined {
    return this.byFolder.get(folder);
  }

  /** The packages that one depends on, directly or not. */
  usedBy(folder: string): Package[] {
    const start = this.at(folder);
    const used = new Set(start ? [start] : []);
    for (const { uses, developsWith } of used) {
      for (const name of uses) {
        // A bundler builds development dependencies in too, so only tools and test helpers are left out.
        const isBuiltIn = (other: Package): boolean =>
          !developsWith?.includes(name) || !(other.isCommand || isSupportName(nameOf(other.folder)));
        for (const other of this.byName.get(name) ?? []) if (isBuiltIn(other)) used.add(other);
      }
    }
    return [...used].slice(1);
  }

  /** Where every program runs in a browser, the one package that they do not use serves them, however it is started. */
  private serverOfFrontEnds(): Package | null {
    const parts = this.all.filter((entry) => !isTool(entry) && this.codeFolders.has(entry.folder));
    const programs = parts.filter(({ role }) => role === "program");
    if (programs.length === 0 || !programs.every(({ runsInBrowser }) => runsInBrowser)) return null;
    const used = new Set(parts.flatMap(({ folder }) => this.usedBy(folder)));
    const servers = parts.filter(({ role, ecosystem }) => role === "library" && ecosystem !== "npm");
    return only(servers.filter((entry) => !used.has(entry)));
  }

  /** Code with a Dockerfile beside it is a program, whatever its manifest says, and even without one. */
  private addContainerised(files: Files): void {
    for (const path of files.named(DOCKERFILE_NAME)) {
      const folder = folderOf(path);
      if (!canHoldCode(technologyOfImage(readDockerfile(files, path)?.baseImage ?? null))) continue;
      const existing = this.at(folder);
      const hasPackagesBelow = [...this.byFolder.keys()].some(
        (other) => other !== folder && upwardsFrom(other).includes(folder),
      );
      const isInsidePackage = upwardsFrom(folder).some(
        (above) => (this.at(above)?.role ?? "workspace") !== "workspace",
      );
      if (existing && !hasPackagesBelow && !/(^|\/)(packages|libs?)\//.test(path)) existing.role = "program";
      else if (!existing && !hasPackagesBelow && !isInsidePackage && this.codeFolders.has(folder)) {
        this.byFolder.set(folder, {
          folder,
          names: [],
          role: "program",
          uses: [],
          citation: { file: path, line: 1 },
        });
      }
    }
  }
}

function merged(group: [Package, ...Package[]]): Package {
  const [lead = group[0]] = group.toSorted((left, right) => ROLES.indexOf(left.role) - ROLES.indexOf(right.role));
  return {
    ...lead,
    names: unique([lead, ...group].flatMap(({ names }) => names)),
    uses: group.flatMap(({ uses }) => uses),
    runsInBrowser: group.every(({ role, runsInBrowser }) => runsInBrowser || role !== lead.role),
  };
}

/** Whether its manifest, its place or its name shows that it is no part of what runs on the system's servers. */
export function isTool({ folder, isDocumentation, isGenerator, runsOnDevice }: Package): boolean {
  if (isDocumentation || isGenerator || runsOnDevice) return true;
  const name = nameOf(folder);
  return TOOLING_FOLDER.test(folder) || isSupportName(name) || TOOL_NAME.test(wordsIn(name).join(" "));
}

/** The names of a package, the one that its team would use first. `cart/src` or `cart/cmd/server` is known as `cart`. */
export function namesOf({ folder, names }: Pick<Package, "folder" | "names">): string[] {
  const telling =
    upwardsFrom(folder).find(
      (above) => !/(^|\/)(src|source|code|app|cmd|cmd\/(server|main|service|api))$/.test(above),
    ) || folder;
  return unique([nameOf(telling), ...names.map((name) => nameOf(name.replace(/\/v\d+$/, "")))]).filter(Boolean);
}
