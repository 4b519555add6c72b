import { unique } from "@/lib/model/collections";
import type { SettingValue } from "../topology";
import { examplesOf, knownText, parseDotenv } from "../variables";
import type { Files } from "../../documents/files";
import { resolvePath, upwardsFrom } from "../../documents/paths";
import type { Entry } from "./entry";

/** In the order in which their values are believed. */
const DOTENV_FILES = unique([
  ".env.production",
  ".env",
  ".env.docker",
  ".env.local",
  ".env.development",
  ...examplesOf(".env.production"),
  ...examplesOf(".env"),
]);

/** The settings that a service has under any deployment: its Dockerfile's, and those of its `.env` files. */
export function carriedSettings({ dockerfile, folder }: Entry, files: Files): SettingValue[] {
  // The applications of a JavaScript workspace commonly share the `.env` at its root.
  const isWorkspace = (above: string): boolean => files.tree.has(resolvePath(above, "package.json"));
  const homes =
    folder === null
      ? []
      : upwardsFrom(folder).filter((above) => above === folder || (isWorkspace(folder) && isWorkspace(above)));
  const dotenvs = homes
    .flatMap((home) => DOTENV_FILES.map((name) => resolvePath(home, name)))
    .filter((path) => files.tree.has(path));
  return [
    ...(dockerfile?.environment ?? []),
    ...dotenvs.flatMap((path) => [...(files.parsed(path, "dotenv", (text) => parseDotenv(text, path)) ?? [])]),
  ].map(([name, { text, citation }]) => ({ name, value: knownText(text), target: null, deployment: null, citation }));
}
