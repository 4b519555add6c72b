import type { Call } from "@/lib/model/call";
import type { Citation } from "@/lib/model/citation";
import type { Facts } from "@/lib/model/areas/evidence";
import { isWithin } from "../documents/paths";
import { groupGaps, type GapSite } from "../gaps";
import { languageOf } from "../languages";
import type { Projects } from "../projects";
import { gapsOfLeftOut, gapsOfSkipped } from "../sources/file-gaps";
import type { FileTree } from "../sources/file-tree";
import { isRunByHand } from "../sources/roles";

/** The files that were skipped, and the code that stayed left out. */
export function gapsOfFiles(
  tree: FileTree,
  read: readonly string[],
  servicesAt: (file: string) => readonly string[],
): GapSite[] {
  const paths = new Set(read);
  const leftOut = tree.files.filter(({ path, leftOutBy }) => leftOutBy && !paths.has(path) && languageOf(path));
  return [...gapsOfSkipped(tree.skipped, servicesAt), ...gapsOfLeftOut(leftOut, servicesAt)];
}

/** The product's code that no service runs. `explained` are the paths of tools, load tests and deployments. */
export function gapsOfUnowned(
  tree: FileTree,
  explained: readonly string[],
  projects: Projects,
  servicesAt: (file: string) => readonly string[],
): GapSite[] {
  const code = tree.files
    .flatMap(({ path, role }) => (role === "product" && languageOf(path) && !isRunByHand(path) ? path : []))
    .filter((path) => !explained.some((folder) => isWithin(path, folder)));
  const unowned = code.filter((path) => servicesAt(path).length === 0);
  // A little of it is mostly scripts, or a library that is imported without being declared.
  const onServers = code.filter((path) => !projects.nearest(path).some(({ runsInBrowser }) => runsInBrowser));
  const isMost = onServers.filter((path) => servicesAt(path).length === 0).length * 2 > onServers.length;
  const kind = isMost ? "unplaced-code" : "left-out";
  const reason = `No program was found to run ${isMost ? "most of the" : "some"} code, so it was read only where a service imports it.`;
  return unowned.map((file) => ({ node: null, kind, reason, citation: { file, line: 1 } }));
}

function overlaps(site: Citation | null, place: Citation | undefined): boolean {
  if (!site || site.file !== place?.file) return false;
  return site.line <= (place.endLine ?? place.line) && place.line <= (site.endLine ?? site.line);
}

/** Whether a gap may hide something that bounds or repeats a call. */
function touches({ node, kind, citation }: GapSite, call: Call): boolean {
  if (kind === "unreadable-settings") return node === call.from;
  if (kind === "failed-evaluation")
    return node === call.from && (!citation || [call.file, call.client?.file].includes(citation.file));
  return overlaps(citation, call) || overlaps(citation, call.client);
}

function doubted(call: Call): Call {
  const deadline =
    call.deadline?.origin === "library-default" ? { ...call.deadline, milliseconds: null } : call.deadline;
  return { ...call, timeout: call.timeout || null, retry: call.retry || null, deadline };
}

/** Adds the ledger, and takes back each claim that a call has no protection where a gap may be hiding one. */
export function withGaps(facts: Omit<Facts, "gaps">, sites: readonly GapSite[]): Facts {
  const hiding = sites.filter(({ kind }) => ["unreadable-settings", "failed-evaluation", "parse-error"].includes(kind));
  const touched = new Set(facts.calls.filter((call) => hiding.some((site) => touches(site, call))).map(({ id }) => id));
  const gaps = groupGaps(sites);
  if (touched.size === 0) return { ...facts, gaps };
  return {
    ...facts,
    calls: facts.calls.map((call) => (touched.has(call.id) ? doubted(call) : call)),
    entryPoints: facts.entryPoints.map((entry) => ({
      ...entry,
      reaches: entry.reaches.map((reach) =>
        touched.has(reach.call) ? { ...reach, timeout: reach.timeout || null } : reach,
      ),
    })),
    gaps,
  };
}
