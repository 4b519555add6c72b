import type { Citation } from "@/lib/model/citation";

export type EcosystemId = "npm" | "go" | "maven" | "nuget" | "pypi" | "cargo" | "rubygems" | "composer" | "hex";

export interface Release {
  /** Null unless a lock file or a pin gives it exactly. */
  version: string | null;
  /** Also known when a range allows only one. */
  major: number | null;
}

export interface Dependency extends Release {
  /** As its registry spells it: `group:artifact` for Maven, normalised for PyPI, and without `/v2` for Go. */
  name: string;
  /** `build` is a plugin, a parent or a bill of materials. `indirect` comes with another dependency. */
  scope: "runtime" | "development" | "build" | "indirect";
  citation: Citation;
}

/** What one manifest says, with its lock file and what it inherits. It is plain data. */
export interface Project {
  ecosystem: EcosystemId;
  manifest: string;
  /** The source's root is the empty string. */
  folder: string;
  /** What its manifest calls it. */
  names: string[];
  /** A `program` can be started. A `workspace` only holds other projects. */
  role: "program" | "library" | "workspace";
  dependencies: Dependency[];
  /** The names by which it may use other projects of the source. */
  uses: string[];
  /** The manifests of the projects that it uses, where it gives their paths. These then count instead of `uses`. */
  references?: string[];
  /** What other code imports it as, where that is not its name. */
  importedAs?: string;
  /** The fields of a package.json that say what an import means. */
  entries?: { exports: unknown; imports: unknown; main: unknown; module: unknown };
  /** The files that it compiles from outside its folder. */
  linkedFiles?: string[];
  /** The namespaces that every one of its files imports. */
  globalImports?: string[];
  runsInBrowser?: boolean;
  /** It is an application for a phone or a desktop. */
  runsOnDevice?: boolean;
  /** It is made to be run by a web server, so it is a program even where other projects use its code. */
  isHosted?: boolean;
  /** It offers a command, and nothing to import. */
  isCommand?: boolean;
  isDocumentation?: boolean;
  /** The build runs it to write code. */
  isGenerator?: boolean;
}
