import type { Call, EntryPoint } from "@/lib/model/call";
import { remembered, unique } from "@/lib/model/collections";
import { weightOfWork } from "./stakes";
import { isKeyValueStore } from "./state";
import type { System } from "./system";

/** More than any work weighs by itself. */
const WEIGHT_OF_CRITICAL = 10_000;

const ONE_WRITE = 4;

/** How much rides on each piece of a system's work. */
export class Weights {
  readonly #system: System;
  readonly #own = new Map<EntryPoint, number>();
  readonly #through = new Map<string, number>();
  #behind?: Map<EntryPoint, number>;
  #critical?: Set<EntryPoint>;

  constructor(system: System) {
    this.#system = system;
  }

  /** How much rides on an entry point: all the calls that its chain makes, by how near it is to the system's purpose. */
  of(entry: EntryPoint | null): number {
    if (entry === null || !this.#system.isWork(entry)) return 0;
    return remembered(this.#own, entry, () => {
      const calls = unique(
        this.#system.chainFrom(entry).flatMap((link) => this.#system.usesIn(link).map(({ call }) => call)),
      );
      const lasting = calls.filter((call) => this.#bearsWeight(call, entry) && !this.#changesOnlyCopies(call));
      // A central route whose calls were not traced is still taken to do what its method says.
      const least =
        this.#system.purpose.standingOf(entry).centralSubject !== null && /^(POST|PUT) /.test(entry.name)
          ? ONE_WRITE
          : 0;
      const weight = this.#system.purpose.weigh(entry, Math.max(weightOfWork(lasting), least));
      return this.isCritical(entry) ? weight + WEIGHT_OF_CRITICAL : weight;
    });
  }

  /** A job matters as much as the heaviest work that queues it, however little it does itself. */
  behind(entry: EntryPoint | null): number {
    if (!entry?.job) return this.of(entry);
    if (!this.#behind) {
      this.#behind = new Map();
      for (const start of this.#system.entries)
        for (const job of this.#system.chainFrom(start).filter((link) => link.job))
          this.#behind.set(job, Math.max(this.#behind.get(job) ?? 0, this.of(start)));
    }
    return this.#behind.get(entry) ?? 0;
  }

  /** Whether people marked it as critical, or work that sets it off. */
  isCritical(entry: EntryPoint): boolean {
    this.#critical ??= new Set(
      this.#system.entries.flatMap((one) =>
        this.#system.purpose.standingOf(one).isCritical ? this.#system.chainFrom(one) : [],
      ),
    );
    return this.#critical.has(entry);
  }

  /** The heaviest work that runs in a node, or calls it. */
  through(node: string): number {
    return remembered(this.#through, node, () =>
      this.#system.workThrough(node).reduce((heaviest, entry) => Math.max(heaviest, this.of(entry)), 0),
    );
  }

  /** Work gains nothing from what it would do in a part that is not run. A lone store must be somewhere, though. */
  #bearsWeight(call: Call, { node }: EntryPoint): boolean {
    if (this.#system.isSuperseded(call)) return false;
    const isLeftOut =
      this.#system.absent.includes(call.from, call.to) && !this.#system.absent.isDormant(call.from, call.to);
    return !isLeftOut || this.#system.absent.includes(node);
  }

  /** A service that has a database keeps its records there, and copies and counters in its key-value store. */
  #changesOnlyCopies({ from, to, effect }: Call): boolean {
    const isDatabase = (id: string): boolean =>
      this.#system.node(id)?.kind === "datastore" && !isKeyValueStore(this.#system.node(id));
    const hasDatabase = (): boolean =>
      this.#system.dependenciesOf(from).some((id) => isDatabase(id) && !this.#system.absent.includes(from, id));
    return (
      effect === "write" &&
      isKeyValueStore(this.#system.node(to)) &&
      !this.#system.hasConsumers(to ?? "") &&
      hasDatabase()
    );
  }
}
