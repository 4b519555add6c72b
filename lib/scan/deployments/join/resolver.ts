import { groupBy, remembered } from "@/lib/model/collections";
import { mayRunOn } from "@/lib/model/graph";
import { formsOf, only, type NameForms } from "../catalog/names";
import { technologyNamed } from "../catalog/technologies";
import { type Address, addressesIn, isLocal } from "./addresses";
import type { Addressable } from "./entry";

const CLUSTER_SUFFIX =
  /\.(svc(\.[\w.]+)?|cluster\.local|local|internal|flycast|service\.consul|internal\..*azurecontainerapps\.io)$/;

/** A platform on which a team names its own applications, mostly behind a prefix. */
const HOSTED_APPLICATION = /^([\w-]+)\.(fly\.dev|onrender\.com|herokuapp\.com|azurewebsites\.net|up\.railway\.app)$/;

const RUN_LOCALLY = new Set(["compose", "aspire"]);

const MANAGED_HOSTS: [RegExp, string][] = [
  [/\.redis\.(cache\.windows|azure)\.net$/, "redis"],
  [/\.database\.windows\.net$/, "sqlserver"],
  [/\.postgres\.database\.azure\.com$/, "postgresql"],
  [/\.mysql\.database\.azure\.com$/, "mysql"],
  [/\.(documents|cosmos)\.azure\.com$/, "cosmosdb"],
  [/\.(blob|queue|table|file|dfs)\.core\.windows\.net$/, "azure-storage"],
  [/\.servicebus\.windows\.net$/, "azure-service-bus"],
  [/\.vault\.azure\.net$/, "key-vault"],
  [/\.azconfig\.io$/, "app-configuration"],
  [/\.openai\.azure\.com$/, "openai"],
];

/** Finds the node that an address means. Where two would fit, it finds none. */
export class Resolver<Entry extends Addressable> {
  private readonly byHost: Map<string, { entry: Entry; deployment: string }[]>;
  private readonly namespaces: Set<string>;
  private readonly forms = new Map<string, NameForms>();

  constructor(private readonly entries: readonly Entry[]) {
    const members = entries.flatMap((entry) => entry.members.map((member) => ({ entry, ...member })));
    const hosts = members.flatMap(({ entry, component, deployment }) =>
      component.hosts.map((host) => ({ host, entry, deployment: deployment.id })),
    );
    this.byHost = groupBy(hosts, ({ host }) => host.toLowerCase());
    this.namespaces = new Set(["default", ...members.flatMap(({ component }) => component.workload.namespace ?? [])]);
  }

  resolve(text: string, caller: Entry | undefined): Entry | null {
    for (const address of addressesIn(text)) {
      const entry = isLocal(address.host)
        ? this.listeningLocally(address, caller)
        : (this.atHost(address.host, caller) ?? this.named(address));
      if (entry) return entry;
    }
    return null;
  }

  /** By the names that deployments put on the network, and by no looser likeness. */
  atHost(host: string, caller: Entry | undefined): Entry | null {
    // .NET's service discovery names one of a service's endpoints as `_grpc.orders`.
    if (/^_\w+\./.test(host)) return this.atHost(host.slice(host.indexOf(".") + 1), caller);
    const labels = host.replace(CLUSTER_SUFFIX, "").split(".");
    // `db-0.db` is one pod behind the Service `db`, and `db.shop` is that Service in the namespace `shop`.
    const isInCluster =
      CLUSTER_SUFFIX.test(host) || this.namespaces.has(labels.at(-1) ?? "") || /^[\w-]+-\d+\.[\w-]+$/.test(host);
    const found =
      [host, ...(isInCluster ? labels.slice(0, 2) : [])].map((name) => this.byHost.get(name)).find(Boolean) ?? [];
    const shared = (caller?.members ?? [])
      .map(({ deployment }) => found.find((other) => other.deployment === deployment.id))
      .find(Boolean);
    return (shared ?? found[0])?.entry ?? null;
  }

  private named({ host, scheme }: Address): Entry | null {
    const { entries } = this;
    const [, managed] = MANAGED_HOSTS.find(([pattern]) => pattern.test(host)) ?? [];
    if (managed)
      return only(
        entries.filter(
          ({ technology, members }) =>
            technology === managed && members.some(({ component }) => component.workload.type.startsWith("Microsoft.")),
        ),
      );
    const [, application] = HOSTED_APPLICATION.exec(host) ?? [];
    if (application)
      return only(entries.filter(({ id, kind }) => kind === "service" && `-${application}`.endsWith(`-${id}`)));
    const name = CLUSTER_SUFFIX.test(host) ? (host.split(".")[0] ?? host) : host;
    const spoken = technologyNamed(scheme);
    const fitting = entries.filter((entry) => !spoken || spoken.kind === "service" || mayRunOn(entry, spoken.id));
    const goingBy = (form: "plain" | "stem", candidates: Entry[]): Entry | null => {
      const wanted = this.formsOf(name)[form];
      const fits = (other: string): boolean => this.formsOf(other)[form] === wanted;
      return (
        only(candidates.filter(({ id }) => fits(id))) ??
        only(candidates.filter(({ aliases }) => [...aliases].some(fits)))
      );
    };
    return (
      goingBy("plain", fitting) ??
      (name.includes(".")
        ? null
        : goingBy(
            "stem",
            fitting.filter(({ kind }) => kind === "service"),
          ))
    );
  }

  private formsOf(name: string): NameForms {
    return remembered(this.forms, name, () => formsOf(name));
  }

  /** On a developer's machine, the port says who is meant. */
  private listeningLocally({ scheme, port }: Address, caller: Entry | undefined): Entry | null {
    const spoken = technologyNamed(scheme);
    const isOwnPort = caller?.members.some(({ component }) =>
      component.workload.ports.some((entry) => entry.port === port),
    );
    // What has the caller's own port, and never runs beside it, is a rival deployment's form of the caller.
    const runsBeside = ({ members }: Entry): boolean =>
      members.some(({ deployment }) => caller?.members.some((own) => own.deployment.id === deployment.id));
    const others = this.entries.filter(
      (entry) =>
        entry !== caller &&
        (!spoken || mayRunOn(entry, spoken.id)) &&
        (!isOwnPort || entry.members.length === 0 || runsBeside(entry)),
    );
    const withPort = (side: "port" | "published"): Entry[] =>
      others.filter(({ members }) =>
        members.some(
          ({ component, deployment }) =>
            (side === "port" || RUN_LOCALLY.has(deployment.platform)) &&
            component.workload.ports.some((entry) => entry[side] === port),
        ),
      );
    if (port === null) return spoken ? only(others) : null;
    const listens = (entry: Entry | undefined): boolean => entry?.ownPorts.includes(port) ?? false;
    return (
      only(withPort("published")) ??
      only(others.filter((entry) => listens(entry) && !listens(caller))) ??
      // A proxy's inner port is a common one, which says nothing of whom a default address was meant for.
      (isOwnPort ? null : only(withPort("port").filter(({ kind, technology }) => kind !== "service" || !technology))) ??
      only(
        others.filter(
          ({ technology, dockerfile }) =>
            technologyNamed(technology)?.port === port || (!isOwnPort && dockerfile?.ports.includes(port)),
        ),
      )
    );
  }
}
