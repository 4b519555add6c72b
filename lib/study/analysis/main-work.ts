import { isHealthCheck, type EntryPoint } from "@/lib/model/call";
import { Purpose } from "@/lib/model/purpose";
import type { SystemModel } from "@/lib/model/system-model";

/** Others are measured by the best fiftieth of the work, since one piece may tower over all the rest. */
const LEADING = 1 / 50;
/** Work whose standing is less than this share of theirs is not what a team would spend an experiment on. */
const MARGINAL_SHARE = 0.2;
/** A severe weakness is worth one further out. */
const MARGINAL_SHARE_IF_SEVERE = 0.1;

/** Of equal routes, the shortest is the plainest example. */
function depthOf({ name }: EntryPoint): number {
  return name.split("/").length;
}

/** The running system's work, by how near each entry point is to what the system is for. */
export class MainWork {
  /** The nearest first. */
  readonly entries: EntryPoint[];
  readonly purpose: Purpose;

  constructor(model: SystemModel) {
    const application = new Set(model.nodes.filter(({ role }) => role === "application").map(({ id }) => id));
    this.purpose = new Purpose(model);
    this.entries = model.entryPoints
      .filter(({ kind, node }) => kind !== "startup" && kind !== "command" && application.has(node))
      .sort((left, right) => this.#factorOf(right) - this.#factorOf(left) || depthOf(left) - depthOf(right));
  }

  /** What a process does as it starts bears on all of its work. */
  isMarginal(entry: EntryPoint, isSevere = false): boolean {
    const { isChore, isCritical, isBackOffice } = this.purpose.standingOf(entry);
    const [best = entry] = this.entries;
    if (isCritical || isHealthCheck(entry)) return false;
    if (isBackOffice && !this.purpose.standingOf(best).isBackOffice) return true;
    if (entry.kind === "startup") return false;
    const share = isSevere ? MARGINAL_SHARE_IF_SEVERE : MARGINAL_SHARE;
    const leading = this.entries[Math.floor(this.entries.length * LEADING)] ?? entry;
    return isChore || this.#factorOf(entry) < this.#factorOf(leading) * share;
  }

  /** Whether all the work that is known of a service is marginal. */
  isMarginalService(node: string): boolean {
    const own = this.entries.filter((entry) => entry.node === node && !isHealthCheck(entry));
    return own.length > 0 && own.every((entry) => this.isMarginal(entry));
  }

  #factorOf(entry: EntryPoint): number {
    return this.purpose.standingOf(entry).factor;
  }
}
