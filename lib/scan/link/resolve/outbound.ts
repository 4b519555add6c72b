import type { RetryPolicy } from "@/lib/model/call";
import type { Citation } from "@/lib/model/citation";
import { chainFrom, unique } from "@/lib/model/collections";
import { WIDENED, hasDoubt } from "../../evaluate/doubt";
import type { ClientLibrary } from "../../evaluate/library";
import type { Machine, Outbound } from "../../evaluate/machine";
import { concatenate, constant, optionsOf, type Handle, type Protection, type Value } from "../../evaluate/values";
import { builtClients } from "./built-clients";
import { boundOfContext, contextsOf } from "./contexts";
import { defaultBound, retryOf, statedBound, type Bound, type Subject } from "../../evaluate/limits";
import { operationOf, type Operation } from "../../evaluate/operation";
import { protectionsAmong } from "../../evaluate/protection";
import { budgetSpentOn, provenanceOf } from "../../evaluate/provenance";
import { select, selectAll } from "../../evaluate/select";
import { parseSelector, pickFrom } from "../../evaluate/selectors";
import { HOLE, type Rendering } from "../../evaluate/settings";
import { hostIn, knownTargets, newTarget, type Target } from "../../evaluate/targets";
import { answersHttp } from "../../deployments/catalog/protocols";
import { databaseIn } from "../../deployments/catalog/sql-drivers";

/** What a call's own client and arguments say, before the code around it is considered. */
export interface Resolved extends Operation {
  library: ClientLibrary;
  protocol: string;
  /** Empty when unresolved. */
  targets: Target[];
  bound: Bound;
  /** It was given a context whose origin was not seen. */
  hasForeignContext: boolean;
  retry: RetryPolicy | "none" | "unknown";
  protections: Protection[];
  client: Citation | undefined;
  /** Its client was given an address, of which nothing could be read. */
  hasOpaqueAddress: boolean;
}

export interface Linking {
  /** The node that implements each gRPC service, where exactly one does. */
  serverOf(rpcService: string): string | undefined;
  /** A browser reaches only what is public, so its calls add no nodes. */
  isBrowser: boolean;
}

/** Null for a call that stays inside the process or the browser's own site. */
export function resolveOutbound(outbound: Outbound, machine: Machine, linking: Linking): Resolved | null {
  const { handle, kind } = outbound;
  const { library, call } = handle;
  if (!library || !call) return null;
  const provenance = provenanceOf(handle);
  const links = withoutOtherRequests(linksOf(handle, provenance, library, machine), handle, library);
  const libraries = unique([library, ...links.flatMap((link) => link.library ?? [])]);
  const related = libraries.filter((other) => other === library || isWrapped(library, other));
  const addresses = addressesOf(handle, related, links, machine).filter((address) => !isAnyEntry(address, machine));
  const renderings = addresses.flatMap((address) => machine.settings.render(address));

  const technology = library.target?.technology ?? (library.target && databaseOf(links, related, renderings));
  if (library.target && technology === null) return null;
  if (!library.target && renderings.length > 0 && renderings.every(({ text }) => text.startsWith("file:"))) return null;
  const wanted = library.target && { ...library.target, technology: technology ?? null };
  let targets =
    addresses.map((address) => knownTargets(address, wanted, machine)).find(({ length }) => length > 0) ?? [];
  const server = targets.length === 0 && handle.rpcService && linking.serverOf(handle.rpcService);
  if (server) targets = [{ node: server, class: "verified", rendering: null, deployments: [] }];
  // Only a browser can call a path with no host.
  const isRelative =
    library.runsInBrowser &&
    renderings.length > 0 &&
    renderings.every(({ text, names }) => text.startsWith("/") && names.length === 0);
  if (targets.length === 0 && (linking.isBrowser || isRelative)) return null;
  // A store that is neither deployed nor switched on is no part of this system.
  const isAbsent = handle.ruledOutBy && wanted && wanted.kind !== "external" && !wanted.exclusive;
  if (targets.length === 0 && !isAbsent)
    targets = [newTarget(addresses[0], wanted, call.citation, machine) ?? []].flat();

  if (!wanted && /^(http|grpc)$/.test(library.protocol))
    targets = targets.filter(({ node }) => answersHttp(machine.deployedNodes.get(node) ?? { technology: null }));

  // The forms of an address that were left out matter only where they may lead elsewhere.
  const spentOnAddress = renderings.find(({ spent }) => spent)?.spent;
  if (spentOnAddress && (targets.length === 0 || unique(renderings.map(({ text }) => hostIn(text))).length > 1))
    machine.gaps.spend(spentOnAddress, call.citation);
  const spentOnClient = isConfigurable(library, machine) ? budgetSpentOn(provenance) : undefined;
  if (spentOnClient) machine.gaps.spend(spentOnClient, call.citation);

  const address = targets[0]?.rendering ?? renderings[0];
  const subject: Subject = { handle, links, machine, address };
  const operation = operationOf(outbound, links, address ?? null, machine);
  const contexts = library.cancellable ? contextsOf(handle) : [];
  const byContext = contexts.map(boundOfContext);
  const own = byContext.find((limit) => typeof limit === "object") ?? boundOf(related, kind === "connect", subject);
  const bound = own === "none" && (spentOnClient || byContext.includes("unknown")) ? "unknown" : own;
  const retry = retryOf((kind === "connect" && library.connectRetry) || library.retry, subject, operation.verb);
  return {
    ...operation,
    library,
    protocol: library.target?.technology === null ? (technology ?? library.protocol) : library.protocol,
    targets,
    bound,
    hasForeignContext: contexts.flatMap(optionsOf).some((context) => context.kind !== "context"),
    retry: retry === "none" && spentOnClient ? "unknown" : retry,
    protections: protectionsAmong(links, machine, operation.verb),
    client: clientAmong(links, handle, library)?.call?.citation,
    hasOpaqueAddress: addresses.length === 0 && select(handle, library.address ?? [], provenance) !== undefined,
  };
}

/** Queries bury a connection's options, which matters only if some connection of the service has a limit or retries. */
function isConfigurable(library: ClientLibrary, machine: Machine): boolean {
  const { protocol, timeout, retry } = library;
  return (
    protocol !== "sql" ||
    Boolean(retry.options ?? retry.attemptOptions) ||
    builtClients(library, machine).boundOfAny(timeout) !== "none"
  );
}

/** The call that built the client. Most of an ORM's calls only build queries, so it must be one that says where to connect. */
function clientAmong(links: readonly Handle[], handle: Handle, library: ClientLibrary): Handle | undefined {
  const built = links.filter((link) => link.call && !link.declared && link.library === library);
  if (library.protocol !== "sql") {
    const makers = chainFrom(handle.parent, ({ parent }) => parent);
    // The other links in the call's own file are its request and its reply.
    return built.findLast((link) => makers.includes(link) || link.call?.citation.file !== handle.call?.citation.file);
  }
  const connects = (link: Handle): boolean =>
    !link.resultOf && (link.name.endsWith("Client") || select(link, library.address ?? [], [link]) !== undefined);
  return built.findLast(connects);
}

/** A client that is known only by its type, or is connected elsewhere, is taken to be one that the service builds. */
function linksOf(handle: Handle, links: Handle[], library: ClientLibrary, machine: Machine): Handle[] {
  const isBuilt = links.some((link) => link.call && !link.declared && link.library === library);
  const isUnaddressed = library.address !== undefined && !select(handle, library.address, links);
  if (!library.target || !(isUnaddressed || (handle.declared && !isBuilt))) return links;
  return unique([...links, ...builtClients(library, machine).links]);
}

/** A client or token that is shared has been given other requests, whose URLs are not this one's. */
function withoutOtherRequests(links: Handle[], { call }: Handle, { url = [] }: ClientLibrary): Handle[] {
  const makers = url.map(parseSelector).filter(({ names }) => names);
  if (makers.length === 0) return links;
  const isRequest = (link: Handle): boolean => makers.some((wanted) => pickFrom(link, wanted));
  const given = new Set((call?.arguments ?? []).flatMap(({ value }) => optionsOf(value)));
  const sent = links.filter((link) => given.has(link) && link.call && isRequest(link));
  return sent.length > 0 ? links.filter((link) => sent.includes(link) || !isRequest(link)) : links;
}

function isWrapped(outer: ClientLibrary, inner: ClientLibrary): boolean {
  return (
    outer.target?.kind === inner.target?.kind &&
    (outer.target?.technology ?? inner.target?.technology) === inner.target?.technology
  );
}

function databaseOf(
  links: readonly Handle[],
  libraries: readonly ClientLibrary[],
  renderings: readonly Rendering[],
): string | null | undefined {
  const schemes = renderings.map(({ text }) => /^[\w+:]+:/.exec(text)?.[0] ?? "");
  const drivers = links
    .flatMap(({ call }) => call?.arguments ?? [])
    .flatMap(({ value }) => {
      const values =
        value.kind === "object" ? ["dialect", "client", "type"].flatMap((key) => value.fields.get(key) ?? []) : [value];
      return values.flatMap((option) =>
        option.kind === "constant" && /^\w+$/.test(String(option.value)) ? [String(option.value)] : [],
      );
    });
  const wrapped = libraries.map(({ target }) => target?.technology ?? "");
  return databaseIn([
    ...schemes,
    ...wrapped,
    ...links
      .filter(({ call }) => call)
      .map(({ path }) => path)
      .toReversed(),
    ...drivers,
  ]);
}

/** Candidates, best first. For HTTP, the request's own URL is joined to the client's. */
function addressesOf(handle: Handle, libraries: readonly ClientLibrary[], links: Handle[], machine: Machine): Value[] {
  const selected = [
    ...selectAll(
      handle,
      libraries.flatMap(({ address }) => address ?? []),
      links,
    ),
  ];
  const bases = selected.map(({ value }) => value).filter(isTextual);
  const citation = handle.call?.citation;
  for (const name of libraries.flatMap(({ addressSettings }) => addressSettings ?? [])) {
    if (citation && machine.settings.find(name).length > 0) bases.push({ kind: "setting", name, citation });
  }
  const url = [...selectAll(handle, handle.library?.url ?? [], links)].map(({ value }) => value).find(isTextual);
  if (!url) return bases;
  const [redirected] = machine.hooks.flatMap((hooks) => hooks.addressOf?.(handle, links) ?? []);
  if (redirected) return [redirected];
  const isAbsolute = machine.settings
    .render(url)
    .some(({ text, given }) => text.includes("://") || (text.startsWith(HOLE) && given.length > 0));
  return isAbsolute || bases.length === 0 ? [url] : bases.map((base) => concatenate([base, constant("/"), url]));
}

/** A lookup that was not followed gives any entry of its table, of which only some are addresses at all. */
function isAnyEntry(address: Value, { settings }: Machine): boolean {
  const parts = address.kind === "text" ? address.parts : [address];
  return parts.some((part, position) => {
    if (part.kind !== "union" || !hasDoubt(part, WIDENED)) return false;
    const isUrl = settings.render(part).map(({ text }) => text.includes("://"));
    return isUrl.includes(true) && (position > 0 || isUrl.includes(false));
  });
}

function isTextual(value: Value): boolean {
  return optionsOf(value).some((option) =>
    option.kind === "constant"
      ? typeof option.value === "string"
      : ["text", "setting", "list", "pointer"].includes(option.kind),
  );
}

function boundOf(libraries: readonly ClientLibrary[], isConnecting: boolean, subject: Subject): Bound {
  const limits = libraries.map((library) => (isConnecting && library.connectTimeout) || library.timeout);
  for (const limit of limits) {
    const stated = statedBound(limit, subject);
    if (stated) return stated;
  }
  // A client whose construction was not seen may be any of those that the service builds.
  const { handle, links, machine } = subject;
  const decisive = limits.find((limit) => limit.default !== "inherited");
  const bound = decisive ? defaultBound(decisive, subject) : "unknown";
  if (bound !== "none" || !handle.declared || !handle.library) return bound;
  const ofClient = handle.library.target || !handle.parent ? links : provenanceOf(handle.parent);
  // One value stands for every client of a type, so what other code assigned to it shows nothing about this one.
  const shared = chainFrom(handle.parent, ({ parent }) => parent).findLast(({ declared }) => declared);
  const byOthers = shared && !handle.library.target ? provenanceOf(shared) : [];
  if (ofClient.some((link) => link.call && !link.declared && !byOthers.includes(link))) return bound;
  const { boundOfAny } = builtClients(handle.library, machine);
  return limits.map(boundOfAny).find((other) => other !== "none") ?? bound;
}
