import type { Citation, EvidenceClass } from "@/lib/model/citation";
import { compareText, remembered, unique, uniqueBy } from "@/lib/model/collections";
import { isStoreKind, mayRunOn, type NodeKind } from "@/lib/model/graph";
import { canTalkTo } from "../deployments/catalog/protocols";
import { repositoryOf } from "../deployments/catalog/technologies";
import { addressesIn, isLocal } from "../deployments/join/addresses";
import { nameOf } from "../documents/paths";
import type { Analysis } from "./analysis";
import type { ClientLibrary } from "./library";
import { likelyStore } from "./likely-store";
import type { Value } from "./values";
import { HOLE, type Rendering } from "./settings";

export interface Target {
  node: string;
  class: EvidenceClass;
  rendering: Rendering | null;
  deployments: string[];
}

type Wanted = ClientLibrary["target"];

const HOST = /^(?:[a-z][\w+.:-]*:\/\/+)?(?:[^/@]*@)?([^/:?#;,\s]*)/i;
/** In `consul://registry:8500/orders`, the host is only where the name is looked up. */
const RESOLVER = /^(?:consul|etcd|nacos|dns|discovery|kubernetes|passthrough|xds):\/\/[^/]*\/(?=.)/;
const NOWHERE =
  /^(?:localhost|https?|jdbc|[\d.]+|\[.*|.*\.(?:local|localhost|internal|test|invalid)|(?:.*\.)?example\.\w+)$/i;
/** `api.stripe.com` is the same party as Stripe's SDK talks to. */
const PRODUCT_HOST = /^(?:(?:api|www|hooks|events)\.(?:eu\.)?)?([a-z][\w-]+)\.(?:com|io|org|net|co|dev|sh|ai)$/i;
const TRIAL_LABEL = /(?<=\.)(?:qa|uat|staging|sandbox|dev|test)\.(?=[\w-]+\.\w+$)/i;
const PUBLIC_HOST = /^[a-z][\w.-]*\.(?:com|io|org|net|dev|ai)$/;
/** How a default that is no text is rendered, as in `getenv("MONGO_URL", False)`. */
const NO_TEXT = /^(?:true|false|null|undefined|\d+)$/;
const ADDRESS_WORDS = /(?:[_.:-]*(?:base|internal|http|grpc))?[_.:-]*(?:url|uri|addr|address|host|hostname|endpoint)$/i;

/** A service has few addresses and many calls to each. */
const found = new WeakMap<Analysis, Map<string, Target[]>>();
const likelyStores = new WeakMap<Analysis, Map<NodeKind, string | null>>();

export function hostIn(text: string): string {
  return HOST.exec(text)?.[1] ?? "";
}

/** The known nodes that an address leads to: several when the code chooses between addresses. */
export function knownTargets(address: Value, wanted: Wanted, machine: Analysis): Target[] {
  const known = remembered(found, machine, () => new Map<string, Target[]>());
  const strongest = machine.settings.render(address);
  const key = [
    wanted?.kind,
    wanted?.technology,
    wanted?.exclusive,
    ...strongest.map(({ text, names }) => `${text} ${names}`),
  ].join("\n");
  return remembered(known, key, () => findTargets(address, strongest, wanted, machine));
}

function findTargets(address: Value, strongest: Rendering[], wanted: Wanted, machine: Analysis): Target[] {
  const deployments = machine.settings.deploymentsOf(strongest.flatMap(({ names }) => names));
  const targetsOf = (renderings: Rendering[]): Target[] =>
    renderings.flatMap((rendering) => {
      const node = nodeOf(rendering, machine);
      return node && fits(node, rendering, wanted, machine)
        ? [{ node, class: "verified", rendering, deployments: [] }]
        : [];
    });
  const byDeployment = deployments.map((id) => ({ id, targets: targetsOf(machine.settings.render(address, id)) }));
  const chosen = [targetsOf(strongest), ...byDeployment.map(({ targets }) => targets)].find(({ length }) => length > 0);
  return uniqueBy(chosen ?? [], ({ node }) => node).map((target) => ({
    ...target,
    deployments: byDeployment
      .filter(({ targets }) => targets.some(({ node }) => node === target.node))
      .map(({ id }) => id),
  }));
}

function nodeOf({ text: written, given }: Rendering, machine: Analysis): string | null {
  const { topology, service } = machine;
  const text = written.replace(RESOLVER, "");
  const referred = machine.nodeBehind(text) ?? given.find(({ target }) => target)?.target;
  if (referred) return referred;
  const host = hostIn(text);
  if (text === "" || text.startsWith("/") || host === HOLE) return null;
  // What follows a whole address is a path or port, even when it is not known.
  const known = text.replace(new RegExp(`(?<=\\w):?${HOLE}+(?=/|$)`), "");
  return topology.nodeAt(known.replaceAll(HOLE, "0"), service) ?? serviceBehind(host, given, machine);
}

/** `identity.acme.com` is the team's own `identity` when the same setting points there in another environment. */
function serviceBehind(host: string, given: Rendering["given"], machine: Analysis): string | null {
  const { topology, settings } = machine;
  const [label = ""] = host.toLowerCase().split(".");
  // Asked as no caller, so that a service's own port can mean itself.
  const elsewhere = given
    .flatMap(({ name }) => settings.find(name))
    .map(({ value }) => topology.nodeAt(value ?? "", ""));
  return elsewhere.find((node) => node?.toLowerCase() === label) ?? null;
}

function fits(node: string, { text, names }: Rendering, wanted: Wanted, { deployedNodes }: Analysis): boolean {
  if (!wanted) return true;
  const known = deployedNodes.get(node);
  if (!known) return true;
  if (known.kind === "service" && known.folder !== null && !known.technology) return wanted.kind === "service";
  if (!wanted.exclusive) return canTalkTo(wanted, known);
  // A bare word that is given to a vendor's client names a bucket or a queue, and no host.
  return known.technology ? mayRunOn(known, wanted.technology) : names.length > 0 || text.includes(":");
}

/** A node for what no deployment describes: a product that the library names, or a host that the address does. */
export function newTarget(
  address: Value | undefined,
  wanted: Wanted,
  citation: Citation,
  machine: Analysis,
): Target | null {
  const { topology, settings } = machine;
  const renderings = address ? settings.render(address) : [];
  const rendering = renderings[0] ?? null;
  if (wanted?.technology) {
    // A product that is deployed under its own name, such as a self-hosted copy, is that node.
    const namesake = machine.deployedNodes.get(wanted.technology);
    const host = productHostIn(rendering?.text ?? "", wanted.kind, machine);
    const node =
      namesake?.folder === null
        ? namesake.id
        : topology.claimNode({ kind: wanted.kind, technology: wanted.technology, host, citation });
    return { node, class: "verified", rendering, deployments: [] };
  }
  if (wanted) {
    const byKind = remembered(likelyStores, machine, () => new Map<NodeKind, string | null>());
    const node = remembered(byKind, wanted.kind, () => likelyStore(wanted.kind, citation, machine));
    return node === null ? null : { node, class: "inferred", rendering: null, deployments: [] };
  }
  for (const candidate of renderings) {
    const host = hostIn(candidate.text);
    const isAddress = candidate.text.includes("://") || /^[\w.-]+:\d+$/.test(candidate.text);
    if (!isAddress || RESOLVER.test(candidate.text) || !/^[a-z][\w.-]*$/i.test(host) || NOWHERE.test(host)) continue;
    const kind = host.includes(".") ? "external" : "service";
    const product = PRODUCT_HOST.exec(host.replace(TRIAL_LABEL, ""))?.[1]?.toLowerCase();
    // A host for trying things out stands for the one that production uses, whose name is not known.
    const name = TRIAL_LABEL.test(host) ? host.replace(/\..*/, "") : host;
    const named = product && !isOwnName(product, machine) ? { technology: product } : { technology: null, name };
    const node = topology.claimNode({ kind, ...named, host, citation });
    return {
      node,
      class: "verified",
      rendering: candidate,
      deployments: settings.deploymentsOf(candidate.names).slice(0, 1),
    };
  }
  return targetBySettingName(renderings, machine);
}

/** A team's site is not named as its own services or their images are, for it would be taken for one of them. */
function isOwnName(name: string, { deployedNodes, topology }: Analysis): boolean {
  const own = [...deployedNodes.values()].filter(({ folder }) => folder !== null);
  const images = topology.workloads.filter(({ node }) => own.some(({ id }) => id === node)).map(({ image }) => image);
  const names = [
    ...own.flatMap(({ id, aliases }) => [id, ...aliases]),
    ...images.map((image) => nameOf(repositoryOf(image ?? ""))),
  ];
  return names.some((other) => other.toLowerCase() === name);
}

/** The host that tells one store from another, or that a vendor goes by. Of a cluster's hosts, always the same one. */
function productHostIn(text: string, kind: NodeKind, { topology, service }: Analysis): string | undefined {
  const hosts = addressesIn(text).map(({ host }) => host);
  const [host] = hosts.sort(compareText);
  if (!host || NO_TEXT.test(text) || isLocal(host) || hostIn(text).includes(HOLE)) return undefined;
  // The setting is shared with another product, as when the code can use either of two brokers.
  if (topology.nodeAt(host, service)) return undefined;
  return isStoreKind(kind) || (PUBLIC_HOST.test(host) && !NOWHERE.test(host)) ? host : undefined;
}

/** `PAYMENT_SERVICE_URL` with no usable value still says whom it is for. */
function targetBySettingName(renderings: readonly Rendering[], { topology, service }: Analysis): Target | null {
  for (const rendering of renderings) {
    for (const name of unique(rendering.names).filter((setting) => ADDRESS_WORDS.test(setting))) {
      const stem = name
        .replace(ADDRESS_WORDS, "")
        .toLowerCase()
        .replace(/[_.:]+/g, "-");
      const node = [stem, stem.replace(/-(?:service|api|svc)$/, "")]
        .map((guess) => guess && topology.nodeAt(guess, service))
        .find(Boolean);
      if (node && node !== service) return { node, class: "inferred", rendering, deployments: [] };
    }
  }
  return null;
}
