import { publisherOf } from "@/lib/model/deployment";
import { isStoreKind } from "@/lib/model/graph";
import { folderOf } from "../../documents/paths";
import type { Packages } from "../packages";
import type { Product } from "../packages/product";
import type { Member } from "./entry";
import { type Candidate, isApplication } from "./selection";

/** An image that is not known may be the team's own, unless it bears another's name and nothing keeps it running. */
function mayBeOwn(member: Member, product: Product): boolean {
  const { build, settings, workload } = member.component;
  const isKeptRunning = workload.restartPolicy !== null || settings.length > 0;
  return (
    isApplication(member) &&
    !member.technology &&
    !member.isForeign &&
    (isKeptRunning || build !== null || !workload.image?.includes("/") || product.publishes(workload.image))
  );
}

/** A store that publishes no port, where none of the source's code runs beside it, belongs to another's program. */
function isOutOfReach({ component, technology }: Member, { members }: Candidate, product: Product): boolean {
  const isStock = ({ folder, component: { workload } }: Member): boolean =>
    folder === null && workload.image !== null && !product.publishes(workload.image);
  const needsIt = ({ component: { workload } }: Member): boolean =>
    workload.waitsFor.includes(component.name) && publisherOf(workload.image) !== undefined;
  const isPrivateStore = isStoreKind(technology?.kind) && component.workload.ports.length === 0;
  return isPrivateStore && members.every(isStock) && members.some(needsIt);
}

/** Settles what only the join can tell of a Compose file's purpose, and drops the examples that are not needed. */
export function withPurposes(candidates: readonly Candidate[], packages: Packages, product: Product): Candidate[] {
  const runsAProgram = ({ members }: Candidate): boolean =>
    members.some((member) => member.folder !== null || mayBeOwn(member, product));
  const own = candidates.filter(({ draft }) => !draft.isExample);
  const hasProgram = packages.all.some(({ role }) => role === "program");
  const homeOf = ({ draft }: Candidate): string => folderOf(draft.files[0] ?? "");
  for (const candidate of own.filter(({ draft }) => draft.platform === "compose" && !draft.environment)) {
    const goesWithAnother = own.some(
      (other) =>
        other.draft.platform === "compose" &&
        !other.draft.development &&
        homeOf(other) === homeOf(candidate) &&
        runsAProgram(other),
    );
    const citation = candidate.members[0]?.component.workload.citation;
    if (hasProgram && citation && !goesWithAnother && !runsAProgram(candidate))
      candidate.draft.development ??= { reason: "it runs only what the programs need beside them", citation };
  }
  for (const candidate of own.filter(({ draft }) => draft.development && draft.platform === "compose"))
    candidate.members = candidate.members.filter((member) => !isOutOfReach(member, candidate, product));
  if (own.some(({ draft }) => !draft.development)) return own;
  const [example] = candidates
    .filter(({ draft, members }) => draft.isExample && members.some(({ folder }) => folder !== null))
    .toSorted(
      (left, right) =>
        Number(/compose|docker|deploy/.test(homeOf(right))) - Number(/compose|docker|deploy/.test(homeOf(left))),
    );
  return example ? [example, ...own] : own;
}
