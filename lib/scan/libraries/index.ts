import { unique } from "@/lib/model/collections";
import { libraryRootsOf, type Ecosystem } from "../evaluate/ecosystem";
import type { Language, LibraryHints } from "../languages/language";
import { SHARED_FRAMEWORKS, SHARED_TOOLS } from "./common";
import { DOTNET } from "./dotnet";
import { GO } from "./go";
import { JVM } from "./jvm";
import { KOTLIN } from "./jvm/kotlin";
import { NODE } from "./node";
import { PHP } from "./php";
import { PYTHON } from "./python";
import { RUBY } from "./ruby";
import { RUST } from "./rust";

/** By the id of a language. */
export const ECOSYSTEMS: Readonly<Record<string, Ecosystem>> = {
  javascript: NODE,
  go: GO,
  csharp: DOTNET,
  java: JVM,
  kotlin: KOTLIN,
  rust: RUST,
  ruby: RUBY,
  php: PHP,
  python: PYTHON,
};

/** The libraries of a family of languages, then the frameworks that look alike in every language. */
export function ecosystemOf(languages: readonly Language[]): Ecosystem {
  const own = languages.flatMap(({ id }) => ECOSYSTEMS[id] ?? []);
  return {
    clients: own.flatMap(({ clients }) => clients),
    policies: own.flatMap(({ policies }) => policies),
    frameworks: unique([...own.flatMap(({ frameworks }) => frameworks), ...SHARED_FRAMEWORKS]),
    introduce: own.find(({ introduce }) => introduce)?.introduce,
    loadedFiles: own.find(({ loadedFiles }) => loadedFiles)?.loadedFiles,
    tools: [...own.flatMap(({ tools }) => tools), ...SHARED_TOOLS],
    advice: own[0]?.advice,
  };
}

/** What lowering is told, by the id of a language. */
export const HINTS: ReadonlyMap<string | undefined, LibraryHints> = new Map(
  Object.entries(ECOSYSTEMS).map(([id, ecosystem]) => [id, { ...ecosystem, libraryRoots: libraryRootsOf(ecosystem) }]),
);
