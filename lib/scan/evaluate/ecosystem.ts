import type { Introduction } from "../deployments/topology";
import type { FileIr } from "../ir/nodes";
import type { Analysis } from "./analysis";
import type { Framework } from "./framework";
import type { ClientLibrary, PolicyLibrary } from "./library";
import type { Advice, Library } from "./signs";
import type { LibraryHints } from "../languages/language";

/** The libraries that code in one family of languages can use. */
export interface Ecosystem extends Omit<LibraryHints, "libraryRoots"> {
  clients: readonly ClientLibrary[];
  policies: readonly PolicyLibrary[];
  frameworks: readonly Framework[];
  /** Asked of every service before any is analysed, since each finds the others by it. */
  introduce?(analysis: Analysis): Introduction;
  /** The shared files that a service's container loads, though no code imports them. */
  loadedFiles?(analysis: Analysis): FileIr[];
  /** Libraries that make no calls of their own, but whose use means something: a server, a pool, a migration tool. */
  tools: readonly Library[];
  /** The language's usual ways, for a library that gives no advice of its own. */
  advice?: Advice;
}

/** The paths from an import that lead into one of its libraries. */
export function libraryRootsOf({ clients, policies, tools, frameworks }: Ecosystem): string[] {
  return [
    ...[...clients, ...policies, ...tools].flatMap(({ roots }) => roots),
    ...frameworks.flatMap(({ packages }) => packages ?? []),
  ];
}

/** Whether a path is a root, or leads on from it. */
export function isUnder(path: string, root: string): boolean {
  return path.startsWith(root) && /^(?:[./:\\]|$)/.test(path.slice(root.length));
}

/** A library's advice on a topic, or else its language's. A client may be given by its name. */
export function adviceOn(
  topic: keyof Advice,
  library: Library | string | undefined,
  ecosystem: Ecosystem,
): string | undefined {
  const known = typeof library === "string" ? ecosystem.clients.find(({ name }) => name === library) : library;
  return known?.advice?.[topic] ?? ecosystem.advice?.[topic];
}
