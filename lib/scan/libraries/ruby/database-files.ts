import { join } from "node:path/posix";
import type { Value as Document } from "../../documents/value";
import type { Analysis } from "../../evaluate/analysis";
import { serviceFolder } from "../common/service";
import { documentsAt } from "../common/setting-files";

const EMBEDDED = /<%(=?)(.*?)%>/gs;
const READS_VARIABLE = /^\s*ENV(?:\[|\.fetch[( ])\s*["'](\w+)["'](?:[^"'\d]*(?:["']([^"']*)["']|(\d+)))?/;

/** Embedded Ruby is never run: a read of the environment becomes a placeholder, and anything else is unknown. */
function withPlaceholders(text: string): string {
  return text.replace(EMBEDDED, (whole, prints: string, code: string) => {
    const [, variable = "unknown", quoted, number] = READS_VARIABLE.exec(code) ?? [];
    const fallback = quoted ?? number;
    const placeholder = prints ? `\${${variable}${fallback === undefined ? "" : `:-${fallback}`}}` : "";
    return placeholder + whole.replace(/[^\n]/g, "");
  });
}

/** The YAML file `config/<name>` of a service. */
export function configFile(name: string, analysis: Analysis): Document | undefined {
  return documentsAt(join(serviceFolder(analysis), "config", name), analysis, withPlaceholders)[0];
}

/** The section of `config/<name>` for the environment that the service is deployed in. */
export function environmentSection(name: string, analysis: Analysis): Document | undefined {
  const document = configFile(name, analysis);
  const stated = ["RAILS_ENV", "RACK_ENV", "APP_ENV"].flatMap((variable) => analysis.settings.text(variable) ?? []);
  return [...stated, "production", "development"]
    .map((environment) => document?.get(environment))
    .find((section) => section?.exists);
}

/** Whether Active Storage may keep its files on S3. */
export function storesFilesOnS3(analysis: Analysis): boolean {
  const { tree } = analysis;
  const path = join(serviceFolder(analysis), "config", "storage.yml");
  return tree.has(path) && /^\s+service: *["']?S3\b/m.test(tree.read(path) ?? "");
}
