import { AbsentParts } from "@/lib/model/absent-parts";
import { queueKeyOf, queueOf, type Call, type EntryPoint } from "@/lib/model/call";
import { groupBy, remembered, unique } from "@/lib/model/collections";
import type { Workload } from "@/lib/model/deployment";
import { isStoreKind, type Edge, type SystemNode } from "@/lib/model/graph";
import { Purpose } from "@/lib/model/purpose";
import type { SystemModel } from "@/lib/model/system-model";
import type { Trait } from "@/lib/model/trait";
import { guessedDispatchIn, isLongPath } from "./dispatch";
import { handlersOf } from "./routing";
import { changesState, weightOfCall } from "./stakes";
import { runsOnlyOnFailure, untracedUse, type Use, type Uses } from "./uses";
import { Weights } from "./weights";

/** A call that more entry points make is a middleware's, and says little about any one of them. */
const MOST_USES_OF_OWN_CALL = 30;

interface Consumers {
  all: EntryPoint[];
  byName: Map<string, EntryPoint[]>;
}

/** The model as rules ask about it: indexed, and without the components that serve no customer. */
export class System {
  readonly model: SystemModel;
  readonly nodes: SystemNode[];
  readonly entries: EntryPoint[];
  readonly uses: Use[];
  /** Those of the deployments that claims are made from. */
  readonly workloads: Workload[];
  readonly absent: AbsentParts;
  readonly purpose: Purpose;
  readonly weights: Weights = new Weights(this);
  readonly #nodesById: Map<string, SystemNode>;
  readonly #entriesByNode: Map<string, EntryPoint[]>;
  readonly #usesByEntry: Map<EntryPoint | null, Use[]>;
  readonly #usesByCall: Map<string, Use[]>;
  readonly #usesByCaller: Map<string, Use[]>;
  readonly #usesByTarget: Map<string | null, Use[]>;
  readonly #edgesInto: Map<string, Edge[]>;
  readonly #edgesFrom: Map<string, Edge[]>;
  readonly #workloadsByNode: Map<string, Workload[]>;
  readonly #selected: Set<string>;
  readonly #dormantPlaces: Set<string>;
  readonly #consumers = new Map<string, Consumers>();
  readonly #chains = new Map<EntryPoint, EntryPoint[]>();
  readonly #handlers = new Map<Call, EntryPoint[]>();
  readonly #traits = new Map<string, Trait[]>();
  readonly #traitsByCall = new Map<Trait["kind"], Map<string, { trait: Trait }[]>>();

  constructor(model: SystemModel) {
    this.model = model;
    this.nodes = model.nodes.filter(({ role }) => role === "application");
    this.#nodesById = new Map(this.nodes.map((node) => [node.id, node]));
    const isKept = (id: string | null): boolean => id === null || this.#nodesById.has(id);
    const inUse = new Set(model.calls.flatMap(({ from, to, dormant }) => (dormant ? [] : `${from} ${to}`)));
    // A store that is switched off has another in its place, but a feature is on wherever it is set up.
    const mayRun = ({ from, to }: Call): boolean => inUse.has(`${from} ${to}`) || !isStoreKind(this.node(to)?.kind);
    const calls = new Map(
      model.calls.filter((call) => isKept(call.from) && isKept(call.to) && mayRun(call)).map((call) => [call.id, call]),
    );
    const selected = new Set(model.deployments.filter((deployment) => deployment.selected).map(({ id }) => id));

    // What a person runs by hand is no part of the running system.
    this.entries = model.entryPoints.filter(({ node, kind }) => isKept(node) && kind !== "command");
    this.workloads = model.workloads.filter(({ node, deployment }) => isKept(node) && selected.has(deployment));
    const traced = this.entries.flatMap((entry) =>
      entry.reaches.flatMap((reach): Use[] => {
        const call = calls.get(reach.call);
        return call ? [{ call, entry, reach }] : [];
      }),
    );
    const reached = new Set(traced.map(({ call }) => call));
    // A call to its own service that nothing runs is a sample client, not the service's work.
    const untraced = [...calls.values()].filter((call) => !reached.has(call) && call.from !== call.to);
    this.uses = [...traced, ...untraced.map(untracedUse)];
    this.absent = new AbsentParts(model);
    this.purpose = new Purpose(model);
    const edges = model.edges.filter(({ from, to }) => from !== to);
    this.#edgesInto = groupBy(edges, ({ to }) => to);
    this.#edgesFrom = groupBy(edges, ({ from }) => from);
    this.#selected = selected;
    this.#workloadsByNode = groupBy(model.workloads, ({ node }) => node);
    this.#usesByCaller = groupBy(this.uses, ({ call }) => call.from);
    this.#usesByTarget = groupBy(this.uses, ({ call }) => call.to);
    this.#dormantPlaces = new Set(
      model.calls.flatMap(({ dormant, from, file, line }) => (dormant ? `${from} ${file}:${line}` : [])),
    );
    this.#entriesByNode = groupBy(this.entries, ({ node }) => node);
    this.#usesByEntry = groupBy(this.uses, ({ entry }) => entry);
    this.#usesByCall = groupBy(this.uses, ({ call }) => call.id);
  }

  node(id: string | null): SystemNode | undefined {
    return id === null ? undefined : this.#nodesById.get(id);
  }

  entriesAt(node: string | null): EntryPoint[] {
    return this.#entriesByNode.get(node ?? "") ?? [];
  }

  /** In the order that they run. */
  usesIn(entry: EntryPoint): Use[] {
    return this.#usesByEntry.get(entry) ?? [];
  }

  usesOf(callIds: readonly string[]): Use[] {
    return this.byConsequence(callIds.flatMap((id) => this.#usesByCall.get(id) ?? []));
  }

  traits(...kinds: Trait["kind"][]): Trait[] {
    return remembered(this.#traits, kinds.join(), () =>
      this.model.traits.filter(({ kind, node }) => kinds.includes(kind) && this.#nodesById.has(node)),
    );
  }

  /** The traits of a kind that a call is among the calls of. */
  traitsOf(kind: Trait["kind"], { id }: Call): Trait[] {
    const byCall = remembered(this.#traitsByCall, kind, () =>
      groupBy(
        this.traits(kind).flatMap((trait) => trait.calls.map((call) => ({ call, trait }))),
        ({ call }) => call,
      ),
    );
    return byCall.get(id)?.map(({ trait }) => trait) ?? [];
  }

  /** The entry points that run a trait, the most consequential first. */
  entriesRunning({ node, entryPoints }: Trait): EntryPoint[] {
    const entries = this.entriesAt(node).filter(({ id }) => entryPoints.includes(id));
    return entries.toSorted((left, right) => this.weights.of(right) - this.weights.of(left));
  }

  /** In the deployments that claims are made from. */
  workloadsOf(node: string): Workload[] {
    return this.everyWorkloadOf(node).filter(({ deployment }) => this.#selected.has(deployment));
  }

  everyWorkloadOf(node: string): Workload[] {
    return this.#workloadsByNode.get(node) ?? [];
  }

  usesFrom(node: string): Use[] {
    return this.#usesByCaller.get(node) ?? [];
  }

  usesTo(node: string): Use[] {
    return this.#usesByTarget.get(node) ?? [];
  }

  callersOf(node: string): string[] {
    return unique(this.#edgesInto.get(node)?.map(({ from }) => from) ?? []).filter((id) => this.#nodesById.has(id));
  }

  dependenciesOf(node: string): string[] {
    return unique(this.#edgesFrom.get(node)?.map(({ to }) => to) ?? []).filter((id) => this.#nodesById.has(id));
  }

  brokersOf(node: string): string[] {
    return this.dependenciesOf(node).filter((id) => this.node(id)?.kind === "broker");
  }

  /** A polling loop in `main` consumes as much as a declared listener does. */
  isConsumer(entry: EntryPoint | null): boolean {
    if (entry === null || entry.kind === "route" || entry.kind === "rpc") return false;
    if (entry.kind === "consumer") return true;
    // Start-up code that only subscribes leaves the work to the listener that it names.
    const isSubscribing =
      entry.kind === "startup" && this.entriesAt(entry.node).some(({ kind }) => kind === "consumer");
    return !isSubscribing && this.usesIn(entry).some(({ call }) => call.effect === "consume");
  }

  /** Whether the entry point does the system's work, as opposed to setting a process up. */
  isWork(entry: EntryPoint | null): boolean {
    return entry !== null && (entry.kind !== "startup" || this.isConsumer(entry));
  }

  /** The entry points that carry on a call's work: its handler, or the consumers of what it queues. */
  handlersOf(call: Call): EntryPoint[] {
    return remembered(this.#handlers, call, () => {
      if (call.to === null) return [];
      if (this.node(call.to)?.kind === "service") return handlersOf(call, this.entriesAt(call.to));
      if (!changesState(call)) return [];
      const consumers = this.#consumersOf(call.to);
      // Where the call names its queue or job, the other consumers on the same broker never see it.
      return consumers.byName.get(queueOf(call)) ?? consumers.all;
    });
  }

  /** The entry point, then all that it sets off in other services. */
  chainFrom(entry: EntryPoint): EntryPoint[] {
    return remembered(this.#chains, entry, () => {
      const chain = new Set([entry]);
      for (const link of chain) {
        for (const { call } of this.usesIn(link)) this.handlersOf(call).forEach((next) => chain.add(next));
      }
      return [...chain];
    });
  }

  workThrough(node: string): EntryPoint[] {
    return unique([...this.entriesAt(node), ...this.usesTo(node).flatMap(({ entry }) => entry ?? [])]);
  }

  /** Whether a setting keeps the selected deployment from starting this consumer. */
  isSwitchedOff({ kind, node, citation }: EntryPoint): boolean {
    return kind === "consumer" && this.#dormantPlaces.has(`${node} ${citation.file}:${citation.line}`);
  }

  /** Whether a call goes to a dormant store whose place the deployment gives to another. */
  isSuperseded({ from, to }: Call): boolean {
    const takesItsPlace = (other: string): boolean =>
      this.node(other)?.kind === this.node(to)?.kind && !this.absent.isDormant(from, other);
    return this.absent.isDormant(from, to) && this.dependenciesOf(from).some(takesItsPlace);
  }

  byConsequence(uses: readonly Use[]): Use[] {
    const dormancy = ({ call }: Use): number => Number(this.absent.includes(call.from, call.to));
    const guesswork = (use: Use): number =>
      use.entry === null ? 2 : Number(isLongPath(use.reach.path) || guessedDispatchIn(this, { use }) !== undefined);
    const isShared = ({ call }: Use): number =>
      Number((this.#usesByCall.get(call.id)?.length ?? 0) > MOST_USES_OF_OWN_CALL);
    // Of equal routes, the shortest is the plainest example.
    const plainness = ({ entry }: Use): number => entry?.name.split("/").length ?? 0;
    return uses.toSorted(
      (left, right) =>
        dormancy(left) - dormancy(right) ||
        guesswork(left) - guesswork(right) ||
        this.weights.behind(right.entry) - this.weights.behind(left.entry) ||
        this.weights.of(right.entry) - this.weights.of(left.entry) ||
        Number(runsOnlyOnFailure(left)) - Number(runsOnlyOnFailure(right)) ||
        isShared(left) - isShared(right) ||
        weightOfCall(right.call) - weightOfCall(left.call) ||
        plainness(left) - plainness(right) ||
        Number(left.reach.conditional) - Number(right.reach.conditional),
    );
  }

  /** One group for each caller and dependency, led by its most consequential use. */
  byEdge(uses: readonly Use[]): Uses[] {
    return [...groupBy(this.byConsequence(uses), ({ call }) => `${call.from} ${call.to ?? call.library}`).values()];
  }

  hasConsumers(node: string): boolean {
    return this.#consumersOf(node).all.length > 0;
  }

  #consumersOf(node: string): Consumers {
    return remembered(this.#consumers, node, () => {
      const isBroker = this.node(node)?.kind === "broker";
      const listening = this.callersOf(node).flatMap((caller) =>
        this.entriesAt(caller).filter((one) => this.isConsumer(one)),
      );
      const all = listening.filter(
        (entry) => isBroker || this.usesIn(entry).some(({ call }) => call.effect === "consume" && call.to === node),
      );
      return { all, byName: groupBy(listening, ({ name }) => queueKeyOf(name)) };
    });
  }
}
