import { format } from "prettier";
import { compareText, unique, uniqueBy } from "@/lib/model/collections";
import type { ClientLibrary, Limit, PolicyLibrary, Retries } from "@/lib/scan/evaluate/library";
import { DEPLOYMENT_FORMATS } from "@/lib/scan/deployments";
import { LANGUAGES } from "@/lib/scan/languages";
import type { Language } from "@/lib/scan/languages/language";
import { ECOSYSTEMS } from "@/lib/scan/libraries";

const INTRODUCTION = `# What the scanner reads

This page is generated from the code by \`npx tsx scripts/generate-supported.ts\`. [Extending the scanner](extending.md) says how to add to it.

The tables give each library's behaviour when nothing configures it. "Not known" means that the default was not checked or depends on something else; such a call's \`timeout\` or \`retry\` is \`null\` unless the source sets it.`;

function table(headings: string[], rows: string[][]): string {
  const lines = [headings, headings.map(() => "---"), ...rows];
  return lines.map((cells) => `| ${cells.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |`).join("\n");
}

function limitText({ default: limit, since }: Limit): string {
  const words = { varies: "Depends on the release", none: "None", unknown: "Not known", inherited: "Its driver's" };
  const textOf = (value: Limit["default"]): string => (typeof value === "number" ? `${value / 1000} s` : words[value]);
  return since
    ? `${textOf(limit)}; from version ${since.version.replace(/(\.0)+$/, "")}: ${textOf(since.default)}`
    : textOf(limit);
}

function triesText({ default: tries, when, only, since }: Retries): string {
  if (when) return "1";
  if (typeof tries !== "number") return { unknown: "Not known", unbounded: "No limit", varies: "Several" }[tries];
  const later = since?.releases.map((release) => `; from version ${release.major}: ${release.default}`);
  if (later) return `${tries}${later.join("")}`;
  return only && tries > 1 ? `${tries} for some operations` : String(tries);
}

function clientRow({ name, target, protocol, timeout, retry }: ClientLibrary): string[] {
  const sources = unique([timeout.source, retry.source].filter(Boolean));
  const linked = sources.map((source) =>
    /^https:\S+$/.test(source) ? `[${new URL(source).hostname}](${source})` : source,
  );
  return [`\`${name}\``, target?.technology ?? protocol, limitText(timeout), triesText(retry), linked.join("; ")];
}

function policyRow({ name, retry, timeout, breaker, fallback }: PolicyLibrary): string[] {
  const parts = Object.entries({ retry, "time limit": timeout, breaker, fallback }).filter(([, part]) => part);
  return [`\`${name}\``, parts.map(([label]) => label).join(", ")];
}

function sortedRows<Library>(libraries: readonly Library[], rowOf: (library: Library) => string[]): string[][] {
  const rows = uniqueBy(libraries.map(rowOf), (row) => row.join());
  return rows.sort(([left = ""], [right = ""]) => compareText(left.toLowerCase(), right.toLowerCase()));
}

function languageSection({ id, name, grammars, family }: Language): string[] {
  const { clients = [], policies = [] } = ECOSYSTEMS[id] ?? {};
  const extensions = Object.keys(grammars).map((extension) => `\`${extension}\``);
  const relatives = LANGUAGES.filter((other) => family && other.family === family && other.name !== name);
  const sharing = relatives.map((other) => ` It shares its libraries with ${other.name}.`).join("");
  return [
    `## ${name}`,
    `Files: ${extensions.join(", ")}.${sharing}`,
    clients.length > 0
      ? table(["Client", "Talks to", "Timeout", "Tries", "Checked against"], sortedRows(clients, clientRow))
      : "",
    policies.length > 0 ? table(["Policy", "Gives"], sortedRows(policies, policyRow)) : "",
  ];
}

export function supportedPage(): Promise<string> {
  const formats = table(
    ["Format", "What is read"],
    DEPLOYMENT_FORMATS.map(({ name, reads }) => [name, reads]),
  );
  const sections = [INTRODUCTION, "## Deployments", formats, ...LANGUAGES.flatMap(languageSection)];
  return format(sections.filter(Boolean).join("\n\n"), { parser: "markdown", printWidth: 120 });
}
