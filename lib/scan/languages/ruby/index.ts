import type { Language } from "../language";
import { resolveConstants } from "./constants";
import { lowerFile } from "./lower/file";

export const ruby: Language = {
  id: "ruby",
  name: "Ruby",
  grammars: { ".rb": "ruby", ".ru": "ruby" },
  ignores:
    /(?:^|\/)(?:lib\/tasks\/|db\/(?:migrate\/|\w*schema\.rb|seeds\.rb)|config\/environments\/(?:development|test)\.rb)/,
  leaves: new Set(["regex"]),
  lower: lowerFile,
  complete: resolveConstants,
  unrelatedErrors:
    /(?:^|\.)(?:StaleObjectError|Record(?:NotUnique|Invalid|NotFound|NotSaved)|Deadlocked|ParserError|ArgumentError)$/,
  implicitThis: true,
};
