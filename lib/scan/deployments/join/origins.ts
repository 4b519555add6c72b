import { groupBy } from "@/lib/model/collections";
import { publisherOf } from "@/lib/model/deployment";
import { wordsIn } from "@/lib/model/name-hints";
import { endsAlike, isSupportName, only, plain } from "../catalog/names";
import {
  canHoldCode,
  repositoryOf,
  type Technology,
  technologyNamed,
  technologyOfImage,
} from "../catalog/technologies";
import { type Dockerfile, DOCKERFILE_NAME, productOf, readDockerfile } from "../dockerfile";
import type { Files } from "../../documents/files";
import { namesOf, type Packages, type Package } from "../packages";
import { ImageBuilds } from "../packages/image-builds";
import { builtFolder, packageNamed } from "../packages/matching";
import type { Product } from "../packages/product";
import { folderOf, isWithin, nameOf, upwardsFrom } from "../../documents/paths";
import type { Component } from "../reader";
import { guessedProduct } from "./guessed-product";

/** What a component runs: a product that someone else wrote, code in this source, or code behind a web server. */
export interface Origin {
  technology: Technology | null;
  folder: string | null;
  dockerfile: Dockerfile | null;
  /** Its image comes from another publisher than the team's own. */
  isForeign?: true;
}

export function imageNameOf({ workload }: Component): string {
  return nameOf(repositoryOf(workload.image ?? ""));
}

/** Finds each component's origin: by what its deployment states, by what another states of it, and last by its name. */
export class Origins {
  private readonly files: Files;
  private readonly packages: Packages;
  private readonly product: Product;
  private readonly builds: ImageBuilds;
  /** Those that publish the images which are known to be the team's. */
  private readonly publishers: Set<string>;
  private readonly stated: Map<Component, Origin>;
  private readonly statedByName: Map<string, [Component, Origin][]>;
  private readonly statedByImage: Map<string, [Component, Origin][]>;
  private readonly codeFoldersByName: Map<string, string[]>;
  private readonly dockerfilesByFolderName: Map<string, string[]>;

  constructor(components: readonly Component[], files: Files, packages: Packages, product: Product) {
    this.product = product;
    this.files = files;
    this.packages = packages;
    this.builds = new ImageBuilds(files, packages);
    this.dockerfilesByFolderName = groupBy(
      files.named(DOCKERFILE_NAME).filter((path) => !/\.(base|binary|builder)$/.test(path)),
      (path) => plain(nameOf(folderOf(path))),
    );
    const located = components.filter(({ build, folder }) => build !== null || folder !== null);
    this.stated = new Map(located.map((component) => [component, this.asStated(component)]));
    const own = components.filter(
      ({ build, workload: { image } }) => !technologyOfImage(image) && (build !== null || product.publishes(image)),
    );
    this.publishers = new Set(own.flatMap(({ workload }) => publisherOf(workload.image) ?? []));
    const telling = [...this.stated].filter(([, origin]) => origin.folder !== null || origin.technology !== null);
    this.statedByName = groupBy(telling, ([{ name }]) => plain(name));
    this.statedByImage = groupBy(telling, ([{ workload }]) => repositoryOf(workload.image ?? ""));
    this.codeFoldersByName = groupBy([...packages.codeFolders], (folder) => plain(nameOf(folder)));
  }

  of(component: Component): Origin {
    const stated = this.stated.get(component);
    const technology = technologyNamed(component.technology) ?? technologyOfImage(component.workload.image);
    const isStock = !canHoldCode(technology) || component.technology === "utility";
    if (!stated && (isStock || component.isScaffolding)) return { technology, folder: null, dockerfile: null };
    const origin = stated ?? this.asStatedElsewhere(component) ?? this.byName(component, technology);
    if (origin.folder === null)
      return {
        ...origin,
        technology:
          origin.technology ?? technology ?? guessedProduct(component, imageNameOf(component), origin.dockerfile),
        dockerfile: origin.dockerfile ?? (technology ? null : this.dockerfileOfImage(component)),
      };
    // A test runner or a migration job that is built from a program's folder is not that program.
    const isOwn = (name: string): boolean => isSupportName(name) || endsAlike(name, component.name);
    if (
      component.folder === null &&
      (isSupportName(component.name) || component.isChore) &&
      !namesOf({ folder: origin.folder, names: [] }).some(isOwn)
    )
      return { ...origin, folder: null };
    return origin.technology?.id === "utility" ? { ...origin, technology: null } : origin;
  }

  private asStated(component: Component): Origin {
    const { build, folder, workload } = component;
    const dockerfile = build && readDockerfile(this.files, build.dockerfile);
    const technology =
      technologyNamed(component.technology) ??
      (dockerfile?.baseImage ? productOf(dockerfile) : technologyOfImage(workload.image));
    if (!build || folder !== null || !canHoldCode(technology)) return { technology, folder, dockerfile };
    return {
      technology,
      dockerfile,
      folder: builtFolder(namesOfComponent(component), build, dockerfile, this.packages, technology !== null),
    };
  }

  private asStatedElsewhere({ name, workload }: Component): Origin | null {
    const image = repositoryOf(workload.image ?? "");
    const namesakes = this.statedByName.get(plain(name)) ?? [];
    const sameImage = (image.includes("/") && this.statedByImage.get(image)) || [];
    const agreeing = [namesakes, sameImage].find(
      (group) => new Set(group.map(([, origin]) => origin.folder)).size === 1,
    );
    return agreeing?.[0]?.[1] ?? null;
  }

  private byName(component: Component, technology: Technology | null): Origin {
    const { packages } = this;
    const programs = packages.all.filter(({ role }) => role === "program");
    const publisher = publisherOf(component.workload.image);
    const isForeign = !technology && publisher && this.publishers.size > 0 && !this.publishers.has(publisher);
    // Code that is named after another's program, such as `search`, is mostly its client.
    if (
      isForeign &&
      !this.builds.folderOf(component.workload.image) &&
      !packageNamed([imageNameOf(component)], programs, 2)
    )
      return { technology, folder: null, dockerfile: null, isForeign: true };
    const names = namesOfComponent(component);
    const paths = names.map((name) => this.dockerfilesByFolderName.get(plain(name))).find(Boolean) ?? [];
    const dockerfile = readDockerfile(this.files, only(paths) ?? "");
    const base = productOf(dockerfile);
    if (!canHoldCode(base)) return { technology: base, folder: null, dockerfile };
    // A bare runtime image may be given its code as a volume.
    const mounted = only(component.mountedFolders.filter((folder) => packages.at(folder)?.role === "program"));
    // A server and its front end often bear one name. Only a web server's image can run the front end alone.
    const isWebServer = base !== null && !base.support;
    const runnable = programs.filter(({ runsInBrowser }) => isWebServer === Boolean(runsInBrowser));
    const named = packageNamed([...names, ...component.aliases], programs, 1);
    const folder = technology
      ? (packageNamed([component.name], programs, 1)?.folder ?? null)
      : (mounted ??
        this.builds.folderOf(component.workload.image) ??
        (
          (isWebServer ? named : serverAround(named, component, runnable)) ??
          packageNamed(names, runnable, 1) ??
          packageNamed(names, programs) ??
          this.product.packageOf(component.workload.image)
        )?.folder ??
        folderAmong(this.codeFoldersByName.get(plain(component.name)) ?? [], packages));
    return { technology: technology ?? base, folder, dockerfile };
  }

  /** `acme/acme-db` is built in a folder called `db`, and may bring a health check from there. */
  private dockerfileOfImage(component: Component): Dockerfile | null {
    const paths = wordsIn(imageNameOf(component)).flatMap((word) => this.dockerfilesByFolderName.get(word) ?? []);
    return readDockerfile(this.files, only(paths) ?? "");
  }
}

/** A front end's manifest may bear the product's name where its server has none, as one in Python or Ruby often has not. */
function serverAround(named: Package | null, { name }: Component, servers: readonly Package[]): Package | null {
  if (!named?.runsInBrowser || endsAlike(nameOf(named.folder), name)) return named;
  return only(servers.filter(({ folder }) => isWithin(named.folder, folder))) ?? named;
}

function namesOfComponent(component: Component): string[] {
  return [component.name, imageNameOf(component)].filter(Boolean);
}

/** Code that has no manifest of its own, in a folder named exactly as the component is. */
function folderAmong(matches: readonly string[], packages: Packages): string | null {
  // Inside a package, such a folder holds the code that talks to the component.
  const isInsidePackage = (folder: string): boolean =>
    upwardsFrom(folderOf(folder)).some((above) => (packages.at(above)?.role ?? "workspace") !== "workspace");
  return only(matches.filter((folder) => folder !== "" && !isInsidePackage(folder)));
}
