import type { Language } from "../language";
import { lowerFile } from "./lower/file";
import { completeFiles, csharpModules } from "./modules";
import { componentAsClass } from "./razor";

/** What only the build reads: `#:sdk` and `#:package` in a program of one file. */
const BUILD_DIRECTIVE = /^#[:!].*/gm;

export const csharp: Language = {
  id: "csharp",
  name: "C#",
  grammars: { ".cs": "c-sharp", ".razor": "c-sharp" },
  ignores: /(?:\.Designer|ModelSnapshot|AssemblyInfo)\.cs$|(?:^|\/)Migrations\/\d+_\w+\.cs$/,
  leaves: new Set([
    "string_literal",
    "raw_string_literal",
    "modifier",
    "enum_declaration",
    "type_parameter_constraints_clause",
  ]),
  prepare: (text, path) => (path.endsWith(".razor") ? componentAsClass(text, path) : text.replace(BUILD_DIRECTIVE, "")),
  lower: lowerFile,
  complete: completeFiles,
  modules: csharpModules,
  exactModules: true,
  unrelatedErrors:
    /^(?:Argument\w*|\w*Format|InvalidCast|NullReference|NotSupported|\w*(?:NotFound|Validation|Concurrency)|Json\w*|Cryptographic)Exception$/,
  implicitThis: true,
  floatingTasks: true,
  mainFunctions: ["Main"],
};
