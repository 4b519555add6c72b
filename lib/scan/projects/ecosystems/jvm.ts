import { remembered } from "@/lib/model/collections";
import { stayWithin } from "../../budgets";
import type { Files } from "../../documents/files";
import { folderOf, resolvePath } from "../../documents/paths";

export const JVM_CODE = /\.(java|kt|scala|groovy)$/i;
const LIKELY_MAIN = /(App|Main|main|Server|Service|Boot|Launcher|Starter|Worker|Gateway)\w*\.(java|kt|scala|groovy)$/;

export function sourcesOf(manifest: string, files: Files): readonly string[] {
  return files.within(resolvePath(folderOf(manifest), "src"));
}

export function hasMain(manifest: string, files: Files): boolean {
  return sourcesOf(manifest, files).some(
    (file) => LIKELY_MAIN.test(file) && /\b(void|fun|def) main\s*\(|@SpringBootApplication/.test(files.text(file)),
  );
}

/** Fills in `${name}` and `$name`, whose values may hold others. A name with no value is left as it is. */
export function interpolate(
  text: string,
  values: ReadonlyMap<string, string>,
  filled = new Map<string, string>(),
): string {
  const result = text.replace(/\$\{([\w.-]+)\}|\$(\w+)/g, (written, braced?: string, bare?: string) => {
    const name = braced ?? bare ?? "";
    return remembered(filled, name, () => {
      // Stands in, should the value hold its own name.
      filled.set(name, written);
      return interpolate(values.get(name) ?? written, values, filled);
    });
  });
  stayWithin("expansion", result.length);
  return result;
}
