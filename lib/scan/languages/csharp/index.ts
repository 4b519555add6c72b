import type { Language } from "../language";
import { lowerFile } from "./lower/file";
import { completeFiles, csharpModules } from "./modules";
import { parsable } from "./prepare";
import { componentAsClass } from "./razor";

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
  prepare: (text, path) => (path.endsWith(".razor") ? componentAsClass(text, path) : parsable(text)),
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
