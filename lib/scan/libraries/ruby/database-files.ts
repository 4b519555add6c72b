import { join } from "node:path/posix";
import type { Value as Document } from "../../documents/value";
import { parseYaml } from "../../documents/yaml";
import type { Analysis } from "../../evaluate/analysis";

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

/** The section of `config/<name>` for the environment that the service is deployed in. */
export function environmentSection(name: string, analysis: Analysis): Document | undefined {
  const { tree, settings, deployedNodes, service } = analysis;
  const path = join(deployedNodes.get(service)?.folder ?? "", "config", name);
  if (!tree.has(path)) return undefined;
  try {
    const [document] = parseYaml(withPlaceholders(tree.read(path) ?? ""), (line) => ({ file: path, line }));
    const stated = ["RAILS_ENV", "RACK_ENV", "APP_ENV"].flatMap((variable) => settings.text(variable) ?? []);
    return [...stated, "production", "development"]
      .map((environment) => document?.get(environment))
      .find((section) => section?.exists);
  } catch {
    tree.skip(path, "It could not be parsed, so the database's address is unknown.", "unreadable-settings");
    return undefined;
  }
}

/** Whether Active Storage may keep its files on S3. */
export function storesFilesOnS3({ tree, deployedNodes, service }: Analysis): boolean {
  const path = join(deployedNodes.get(service)?.folder ?? "", "config", "storage.yml");
  return tree.has(path) && /^\s+service: *["']?S3\b/m.test(tree.read(path) ?? "");
}
