import { AbsentParts } from "@/lib/model/absent-parts";
import { isHealthCheck, type EntryPoint } from "@/lib/model/call";
import { formatCitation } from "@/lib/model/citation";
import { groupBy } from "@/lib/model/collections";
import { Purpose } from "@/lib/model/purpose";
import type { SystemModel } from "@/lib/model/system-model";

/** Others are measured by the best fiftieth of the work, since one piece may tower over all the rest. */
const LEADING = 1 / 50;
/** Work whose standing is less than this share of theirs is not what a team would spend an experiment on. */
const MARGINAL_SHARE = 0.2;
/** A severe weakness is worth one further out. */
const MARGINAL_SHARE_IF_SEVERE = 0.1;

/** A role may add a few entry points of its own. */
const SHARED_BY_A_COPY = 0.9;

/** Of equal routes, the shortest is the plainest example. */
function depthOf({ name }: EntryPoint): number {
  return name.split("/").length;
}

/** One program may be deployed in several roles. The role with the most work stands for them all. */
function copiesAmong(entries: readonly EntryPoint[], absent: AbsentParts): Set<string> {
  const reachesOf = (own: readonly EntryPoint[]): number => own.reduce((sum, { reaches }) => sum + reaches.length, 0);
  const services = [...groupBy(entries, ({ node }) => node)]
    .filter(([node]) => !absent.includes(node))
    .sort(([, left], [, right]) => right.length - left.length || reachesOf(right) - reachesOf(left));
  const [seen, copies] = [new Set<string>(), new Set<string>()];
  for (const [node, own] of services) {
    const handlers = own.map(({ name, citation }) => `${name} ${formatCitation(citation)}`);
    if (handlers.filter((handler) => seen.has(handler)).length >= handlers.length * SHARED_BY_A_COPY) copies.add(node);
    handlers.forEach((handler) => seen.add(handler));
  }
  return copies;
}

/** The running system's work, by how near each entry point is to what the system is for. */
export class MainWork {
  /** The nearest first. */
  readonly entries: EntryPoint[];
  readonly purpose: Purpose;
  readonly #copies: Set<string>;

  constructor(model: SystemModel) {
    const application = new Set(model.nodes.filter(({ role }) => role === "application").map(({ id }) => id));
    this.purpose = new Purpose(model);
    this.entries = model.entryPoints
      .filter(({ kind, node }) => kind !== "startup" && kind !== "command" && application.has(node))
      .sort((left, right) => this.#factorOf(right) - this.#factorOf(left) || depthOf(left) - depthOf(right));
    this.#copies = copiesAmong(this.entries, new AbsentParts(model));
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
    return isChore || this.#factorWithSenders(entry) < this.#factorOf(leading) * share;
  }

  isCopy(node: string): boolean {
    return this.#copies.has(node);
  }

  /** Whether all the work that is known of a service is marginal, or can be tried in another that runs the same code. */
  isMarginalService(node: string): boolean {
    const own = this.entries.filter((entry) => entry.node === node && !isHealthCheck(entry));
    return this.isCopy(node) || (own.length > 0 && own.every((entry) => this.isMarginal(entry)));
  }

  /** A job is named for less and runs less than the request that queues it, but finishes that request's work. */
  #factorWithSenders(entry: EntryPoint): number {
    const own = this.#factorOf(entry);
    const behind = this.purpose.sendersOf(entry).reduce((most, sender) => Math.max(most, this.#factorOf(sender)), own);
    return Math.sqrt(own * behind);
  }

  #factorOf(entry: EntryPoint): number {
    return this.purpose.standingOf(entry).factor;
  }
}
