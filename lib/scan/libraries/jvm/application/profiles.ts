import { parseYaml } from "../../../documents/yaml";
import type { SettingValue, Topology } from "../../../deployments/topology";
import type { SourceTree } from "../../../sources/source-tree";
import { carried } from "../../common/setting-files";
import { flatten } from "./documents";

const FLAG = /(?:^|[\s"'>=])(?:-D|--)([a-z][\w-]*\.[\w.-]+)=((?:\$\{[^}]*\}|[^\s"'<\]])+)/g;
const PROFILE_VARIABLE = /\b(SPRING_PROFILES_ACTIVE)(?:[=\s]+|>)["']?([\w,-]+)/g;
const LAUNCHER = /(?:^|\/)(?:[\w.-]*Dockerfile[\w.-]*|Procfile|[\w-]*(?:entrypoint|start|run)[\w-]*\.sh)$/i;

export function isLauncher(path: string): boolean {
  return LAUNCHER.test(path);
}

function flagsIn(text: string, source: Pick<SettingValue, "citation">): SettingValue[] {
  const found = [...text.matchAll(FLAG), ...text.matchAll(PROFILE_VARIABLE)];
  return found.map(([, name = "", value = ""]) => carried(name, value.replace(/^\$(\w+)$/, "${$1}"), source.citation));
}

function inlineJson({ value, citation }: SettingValue): SettingValue[] {
  try {
    return parseYaml(value ?? "", () => citation).flatMap((document) => flatten(document, ""));
  } catch {
    return [];
  }
}

/** What the command that starts a service sets: `-Dname=value`, `--name=value` and SPRING_APPLICATION_JSON. */
export function launchSettings(
  service: string,
  launchers: readonly string[],
  topology: Topology,
  tree: SourceTree,
): SettingValue[] {
  const deployed = topology.settingsOf(service).flatMap((entry) => {
    if (entry.name === "SPRING_APPLICATION_JSON") return inlineJson(entry);
    return /_(?:OPTS|OPTIONS|ARGS)$/.test(entry.name) ? flagsIn(entry.value ?? "", entry) : [];
  });
  const workloads = topology.workloads.filter(({ node }) => node === service).slice(0, 1);
  const commanded = workloads.flatMap((workload) => flagsIn([workload.command ?? []].flat().join(" "), workload));
  const scripted = launchers.flatMap((file) =>
    (tree.read(file) ?? "")
      .split("\n")
      .flatMap((line, index) => (/^\s*#/.test(line) ? [] : flagsIn(line, { citation: { file, line: index + 1 } }))),
  );
  return [...deployed, ...commanded, ...scripted];
}

/** Reads `a,b`, `a | b`, `a & b` and `!a`. */
export function isProfileActive(expression: string, active: readonly string[]): boolean {
  const holds = (term: string): boolean => active.includes(term.replace(/[!\s()]/g, "")) !== term.includes("!");
  return expression.split(/[,|]/).some((alternative) => alternative.split("&").every(holds));
}
