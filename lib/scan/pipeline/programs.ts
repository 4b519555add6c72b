import { groupBy } from "@/lib/model/collections";
import { counted } from "@/lib/model/prose";
import type { Program } from "@/lib/model/areas/evidence";
import type { Topology } from "../deployments/topology";
import { languageNameOf } from "../projects/languages";
import { isRunByHand } from "../sources/roles";
import type { SourceTree } from "../sources/source-tree";

/** Groups code by service and language. A language that cannot be read is recorded as skipped, once per service. */
export function surveyPrograms(tree: SourceTree, topology: Topology, canRead: (file: string) => boolean): Program[] {
  const folders = new Map(topology.nodes().map(({ id, folder }) => [id, folder ?? ""]));
  const files = tree.files.flatMap(({ path, role }) => {
    const language = role === "product" && languageNameOf(path);
    if (!language) return [];
    const services = topology.servicesAt(path);
    if (!canRead(path) && isRunByHand(path, folders.get(services[0] ?? ""))) return [];
    const owners = services.length > 0 ? services : [null];
    return owners.map((node) => ({ firstFile: path, language, node, isRead: canRead(path) }));
  });
  const groups = groupBy(files, ({ node, language }) => `${node}\n${language}`);
  const programs = [...groups.values()].map((group) => ({
    ...(group.find(({ isRead }) => isRead) ?? group[0]),
    files: group.length,
  }));
  for (const { firstFile, language, node, files: count } of programs.filter(({ isRead }) => !isRead)) {
    const where = node ? ` of ${node}` : "";
    const reason = `${language} is not read, so the calls in ${counted(count, "file")}${where} are unknown.`;
    tree.skip(firstFile, reason, "unread-language");
  }
  return programs;
}
