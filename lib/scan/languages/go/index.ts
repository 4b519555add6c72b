import type { Language } from "../language";
import { lowerFile } from "./lower-file";
import { goModules } from "./modules";

export const go: Language = {
  id: "go",
  name: "Go",
  grammars: { ".go": "go" },
  testImports: /^testing$/,
  leaves: new Set(["interpreted_string_literal", "raw_string_literal", "function_type"]),
  lower: lowerFile,
  modules: goModules,
  structuralInterfaces: true,
  returnsErrors: true,
  mainFunctions: ["init", "main"],
  namelessCollections: true,
};
