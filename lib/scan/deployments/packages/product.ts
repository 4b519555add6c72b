import { unique } from "@/lib/model/collections";
import { wordsIn } from "@/lib/model/name-hints";
import type { Files } from "../../documents/files";
import { nameOf } from "../../documents/paths";
import { languageOfFile } from "../../projects/languages";
import { only, plain } from "../catalog/names";
import { repositoryOf } from "../catalog/technologies";
import { isTool, namesOf, type Package, type Packages } from ".";

/** What a root manifest adds to the product's name. */
const ROOT_SUFFIX = /[-_.](root|parent|monorepo|workspace|project)$/i;

/** What the source is called. A team names its images after its product, and seldom after the folders that they run. */
export class Product {
  private readonly names: readonly string[];

  constructor(
    sourceName: string,
    private readonly packages: Packages,
    private readonly files: Files,
  ) {
    const written = (packages.at("")?.names ?? []).flatMap((name) => [
      nameOf(name.replace(/\/v\d+$/, "")),
      /^@([^/]+)/.exec(name)?.[1] ?? "",
    ]);
    this.names = unique([sourceName, ...written].map((name) => plain(name.replace(ROOT_SUFFIX, "")))).filter(Boolean);
  }

  isCalled(name: string): boolean {
    return this.names.includes(plain(name));
  }

  /** `shop-server` gives `server`, and `shop` an empty text. Null for a name that does not start with the product's. */
  partIn(name: string): string | null {
    const words = wordsIn(name);
    const last = words.findLastIndex((_, index) => this.isCalled(words.slice(0, index + 1).join("")));
    return last < 0 ? null : words.slice(last + 1).join("-");
  }

  /** Whether the image's name or its publisher's starts with the product's. */
  publishes(image: string | null): boolean {
    return repositoryOf(image ?? "")
      .split("/")
      .some((segment) => this.partIn(segment) !== null);
  }

  /** The package that one of the product's own images runs, when no build says. */
  packageOf(image: string | null): Package | null {
    if (!this.publishes(image)) return null;
    const name = nameOf(repositoryOf(image ?? ""));
    const part = this.partIn(name) ?? name;
    const candidates = this.packages.all.filter((entry) => entry.role !== "workspace" && !isTool(entry));
    const programs = candidates.filter(({ role }) => role === "program");
    const called = (wanted: string, among: Package[]): Package | null =>
      only(among.filter((entry) => namesOf(entry).some((own) => plain(own) === plain(wanted))));
    // A library that is published as an image is a program, whatever its manifest shows.
    const named = part && (called(part, programs) ?? (part === name ? null : called(name, candidates)));
    return named || (/^(|server|app|ce|community|oss|org|com|io)$/.test(part) ? this.largestOf(programs) : null);
  }

  /** Of those that do not run in a browser, the one that is built from most code. */
  private largestOf(programs: readonly Package[]): Package | null {
    const sizeOf = (program: Package): number =>
      unique(
        [program, ...this.packages.usedBy(program.folder)].flatMap(({ folder }) => this.files.within(folder)),
      ).filter(languageOfFile).length;
    const sized = programs.filter(({ runsInBrowser }) => !runsInBrowser).map((one) => ({ one, size: sizeOf(one) }));
    const most = Math.max(...sized.map(({ size }) => size));
    return only(sized.filter(({ size }) => size === most))?.one ?? null;
  }
}
