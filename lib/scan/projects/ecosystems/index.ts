import type { Files } from "../../documents/files";
import { folderOf } from "../../documents/paths";
import type { Ecosystem } from "../ecosystem";
import { cargo } from "./cargo";
import { composer } from "./composer";
import { dotnet } from "./dotnet";
import { go } from "./go";
import { gradle } from "./gradle";
import { maven } from "./maven";
import { mix } from "./mix";
import { node } from "./node";
import { python } from "./python";
import { ruby } from "./ruby";

export const ECOSYSTEMS: readonly Ecosystem[] = [node, go, maven, gradle, dotnet, python, cargo, ruby, composer, mix];

export function holdsManifest(folder: string, files: Files): boolean {
  return files
    .within(folder)
    .some((path) => folderOf(path) === folder && ECOSYSTEMS.some(({ manifests }) => manifests.test(path)));
}
