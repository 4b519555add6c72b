import type { Call } from "@/lib/model/call";
import type { Citation } from "@/lib/model/citation";
import { remembered, unique } from "@/lib/model/collections";
import { publisherOf } from "@/lib/model/deployment";
import { isStoreKind, mayRunOn, type Edge, type SystemNode } from "@/lib/model/graph";
import { wordsIn } from "@/lib/model/name-hints";
import { only, plain } from "../deployments/catalog/names";
import { isRelational, repositoryOf, technologyNamed } from "../deployments/catalog/technologies";
import { addressesGivenBy, addressesIn, isLocal } from "../deployments/join/addresses";
import { partOf } from "../deployments/part-played";
import type { SettingValue } from "../deployments/topology";
import { nameOf } from "../documents/paths";
import { driversOf, isPartOf, type Driver } from "../evaluate/drivers";
import type { Machine } from "../evaluate/machine";
import type { FileIr } from "../ir/nodes";
import { walk } from "../ir/walk";

const INTERNAL_URL = /^[a-z+]+:\/\/(?:[^\s/]*@)?(?!localhost)[a-z][\w-]*:\d+(?:\/\S*)?$/i;
const DATABASE_SETTING = /\b(db|database|datasource|dsn|pg\w*|postgres\w*|\w*sql)\b/;

type Evidence = Pick<Edge, "citations" | "settings" | "deployments">;

/** Edges that no traced call makes, but that the service's manifest, settings and deployment agree on. */
export function inferredEdges(machine: Machine, calls: readonly Call[], known: readonly Edge[]): Edge[] {
  const { service, topology, deployedNodes, files } = machine;
  // Processes that are built from one folder share their manifest, and mostly their settings, but not what they wait for.
  const isMainProcess = files.some(({ path }) => topology.serviceAt(path) === service);
  // A worker needs the stores that it is given, whether or not its jobs were recognised.
  const isWorker = partOf(topology.workloads.find(({ node }) => node === service)) === "worker";
  const reached = new Set([service, ...known.map(({ to }) => to)]);
  const unreached = [...deployedNodes.values()].filter(({ id, role }) => role === "application" && !reached.has(id));
  const clues = new Clues(machine, calls, known);
  const edgeTo = (to: string, technology: string | null, evidence: Evidence): Edge => {
    const protocol = technologyNamed(technology)?.protocol ?? "http";
    return { from: service, to, protocol, class: "inferred", ...evidence };
  };
  return [
    ...unreached.flatMap((node) => {
      const mayUse = isMainProcess || clues.waitsFor(node) || (isWorker && isStoreKind(node.kind));
      const evidence = mayUse && (clues.forUseOf(node) ?? clues.inCodeFor(node));
      return evidence ? edgeTo(node.id, node.technology, evidence) : [];
    }),
    ...(isMainProcess ? clues.undeployedStores() : []).map(({ technology, otherEngines, driver: { citation } }) => {
      const node = topology.claimNode({ kind: "datastore", technology, otherEngines, citation });
      return edgeTo(node, technology, { citations: [citation], settings: [], deployments: [] });
    }),
  ].filter(({ to }) => !reached.has(to));
}

class Clues {
  private readonly addressed: { setting: SettingValue; node: string }[];
  private readonly drivers: Driver[];
  private imported?: string[];
  private written?: Map<string, Citation>;

  constructor(
    private readonly machine: Machine,
    private readonly calls: readonly Call[],
    private readonly known: readonly Edge[],
  ) {
    const { topology, service, settings } = machine;
    this.drivers = driversOf(machine);
    this.addressed = settings.all().flatMap((setting) => {
      const addresses = addressesGivenBy(setting.name, settings.text(setting.name) ?? setting.value ?? "");
      const nodes = setting.target ? [setting.target] : addresses.map((text) => topology.nodeAt(text, service));
      return nodes.flatMap((node) => (node ? { setting, node } : []));
    });
  }

  forUseOf(node: SystemNode): Evidence | null {
    const given = this.addressed.filter((one) => one.node === node.id).map(({ setting }) => setting);
    const driver = node.folder === null && !this.reachesOneLike(node) ? this.driverFor(node) : undefined;
    const setting = driver ? given[0] : given.find((one) => this.mayBeCalled(node) && this.isRead(one));
    // A driver whose calls would have been seen, and that nothing imports, may be left over.
    const isInUse = driver && (!driver.isModelled || this.isImported(driver));
    if (!setting && !(driver && this.waitsFor(node)) && !(isInUse && this.runsBeside(node))) return null;
    return {
      citations: [driver?.citation ?? [], setting?.citation ?? []].flat(),
      settings: setting ? [setting.name] : [],
      deployments: unique(given.flatMap(({ deployment }) => deployment ?? [])),
    };
  }

  /** A URL of the node that the code spells out, as the default of a setting whose use was not followed. */
  inCodeFor(node: SystemNode): Evidence | null {
    if (!this.mayBeCalled(node)) return null;
    this.written ??= this.urlsInCode();
    const citation = this.written.get(node.id);
    return citation ? { citations: [citation], settings: [], deployments: [] } : null;
  }

  waitsFor({ id }: SystemNode): boolean {
    const { topology, service } = this.machine;
    return topology.workloads.some(({ node, waitsFor }) => node === service && waitsFor.includes(id));
  }

  /** A service that has drivers for SQL databases is taken to use one, unless it is deployed with no setting for it. */
  undeployedStores(): { technology: string; otherEngines: string[]; driver: Driver }[] {
    const { deployedNodes, topology, service } = this.machine;
    const selected = topology.deployments.flatMap(({ id, selected: isSelected }) => (isSelected ? id : []));
    const running = topology.workloads.filter(
      ({ node, deployment }) => node === service && selected.includes(deployment),
    );
    const goesWithout =
      running.length > 0 &&
      !running.some(({ settings }) => settings.some(({ name }) => DATABASE_SETTING.test(wordsIn(name).join(" "))));
    const hasDatabase = [...deployedNodes.values()].some(({ technology }) => isRelational(technology));
    if (goesWithout || hasDatabase || this.known.some(({ protocol }) => /sql|oracle/.test(protocol))) return [];
    const drivers = this.drivers
      .filter((driver) => this.isUsed(driver))
      .flatMap((driver) => driver.technologies.filter(isRelational).map((technology) => ({ technology, driver })));
    const chosen = drivers.find(({ technology }) => technology === "postgresql") ?? drivers[0];
    return chosen ? [{ ...chosen, otherEngines: drivers.map(({ technology }) => technology) }] : [];
  }

  private urlsInCode(): Map<string, Citation> {
    const { files, topology, service } = this.machine;
    const found = new Map<string, Citation>();
    for (const { path, body } of files) {
      walk(body, (node, ancestors) => {
        if (node.kind !== "literal" || typeof node.value !== "string" || !INTERNAL_URL.test(node.value)) return;
        const target = topology.nodeAt(node.value, service);
        const line = ancestors.findLast((ancestor) => "line" in ancestor)?.line;
        if (target && line && !found.has(target)) found.set(target, { file: path, line });
      });
    }
    return found;
  }

  /** The driver's calls were traced, and lead to another such store, or to a pooler in front of it. */
  private reachesOneLike({ technology }: SystemNode): boolean {
    const { deployedNodes } = this.machine;
    const reached = this.known.map(({ to }) => deployedNodes.get(to)?.technology ?? null);
    return (
      technology !== null &&
      reached.some((other) => other === technology || technologyNamed(other)?.protocol === technology)
    );
  }

  /**
   * A product that the catalog lacks is known by its image, which its clients are named after. An image with no
   * publisher is a runtime, such as `node`.
   */
  private driverFor(node: SystemNode): Driver | undefined {
    const images = this.machine.topology.workloads
      .filter((workload) => workload.node === node.id && publisherOf(workload.image) !== undefined)
      .map(({ image }) => plain(nameOf(repositoryOf(image ?? ""))));
    const speaksTo = ({ name, technologies }: Driver): boolean =>
      node.technology === null
        ? wordsIn(name).some((word) => images.includes(word))
        : technologies.some((technology) => mayRunOn(node, technology));
    return this.drivers.find((driver) => speaksTo(driver) && this.isUsed(driver));
  }

  /** A manifest that several programs share says little of each, unless this one imports the package. */
  private isUsed(driver: Driver): boolean {
    const { topology, deployedNodes } = this.machine;
    const programs = unique(topology.servicesAt(driver.citation.file).map((id) => deployedNodes.get(id)?.folder));
    return programs.length === 1 || this.isImported(driver);
  }

  private isImported({ name }: Driver): boolean {
    const { modules, files, language } = this.machine;
    // Where an import opens a whole namespace, it reaches much that the program never runs.
    const importers = language.implicitThis ? files : modules.reachable();
    this.imported ??= unique(importers.flatMap(({ imports }) => imports.map(({ module }) => module)));
    const artifact = name.slice(name.indexOf(":") + 1);
    return this.imported.some((module) => isPartOf(module.replace(/\/v\d+(?=\/|$)/, ""), artifact));
  }

  /** Whether it is the only one of its kind where the service runs. */
  private runsBeside(node: SystemNode): boolean {
    const { topology, service, deployedNodes } = this.machine;
    const own = topology.workloads.filter((workload) => workload.node === service);
    const beside = topology.workloads.filter(
      ({ deployment }) => own.length === 0 || own.some((workload) => workload.deployment === deployment),
    );
    const alike = beside.filter((other) => deployedNodes.get(other.node)?.technology === node.technology);
    return node.technology === null
      ? beside.some((other) => other.node === node.id)
      : only(alike.map((other) => other.node)) === node.id;
  }

  /** A store's client may be one that is not known. A service is called only if some request's address was lost. */
  private mayBeCalled(node: SystemNode): boolean {
    if (isStoreKind(node.kind)) return !this.reachesOneLike(node);
    return this.calls.some(({ to, protocol }) => to === null && /^(http|grpc)$/.test(protocol));
  }

  /** Whether the code speaks of a setting, and it could lead elsewhere. `localhost` is for a developer or a browser. */
  private isRead({ name, value, isShared }: SettingValue): boolean {
    if (isShared || addressesIn(value ?? "").some(({ host }) => isLocal(host))) return false;
    // A settings library adds the product's prefix: the code says `QUEUE_URL` for `ACME_QUEUE_URL`.
    const wanted = [name, name.replace(/^[A-Z]+_(?=\w+_)/, "")].map(plainSpelling);
    return this.machine.modules.reachable().some((file) => wanted.some((one) => spellingsIn(file).has(one)));
  }
}

const spellings = new WeakMap<FileIr, Set<string>>();

function plainSpelling(text: string): string {
  return text.replaceAll(/[_.:-]/g, "").toLowerCase();
}

/** A file's names and literals, whatever their case and punctuation. Services share files, and ask about many settings. */
function spellingsIn(file: FileIr): Set<string> {
  return remembered(spellings, file, () => {
    const written = new Set<string>();
    walk(file.body, (node) => {
      if (node.kind === "name" || node.kind === "member") written.add(node.name);
      else if (node.kind === "literal" && typeof node.value === "string") written.add(node.value);
    });
    return new Set([...written].map(plainSpelling));
  });
}
