import type { Language } from "../language";
import { lowerFile } from "./lower-file";
import { goModules } from "./modules";

/** From Go 1.26 `new` also takes a value, which the grammar cannot read. A pointer to a value stands for the value. */
const NEW_OF_VALUE = /(?<![.\w])new(?=\((?:(?!func\b|struct\b|interface\b)[\w.]+(?:[({]| [-+*/=!<>]=? )|["`'\d&!-]))/g;

export const go: Language = {
  id: "go",
  name: "Go",
  grammars: { ".go": "go" },
  testImports: /^testing$/,
  leaves: new Set(["interpreted_string_literal", "raw_string_literal", "function_type"]),
  prepare: (text) => text.replace(NEW_OF_VALUE, "   "),
  lower: lowerFile,
  modules: goModules,
  structuralInterfaces: true,
  zeroIsUnset: true,
  returnsErrors: true,
  mainFunctions: ["init", "main"],
  namelessCollections: true,
};
