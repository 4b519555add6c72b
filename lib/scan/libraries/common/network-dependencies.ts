import { unique, uniqueBy } from "@/lib/model/collections";
import type { GapKind } from "@/lib/model/gap";
import type { Analysis } from "../../evaluate/analysis";
import { isPartOf, modelsOf } from "../../evaluate/drivers";
import type { Framework } from "../../evaluate/framework";
import type { ClientLibrary } from "../../evaluate/library";
import type { Dependency } from "../../projects";
import { NO_CLIENT, storeNamedBy } from "../../deployments/catalog/client-packages";
import { databaseIn } from "../../deployments/catalog/sql-drivers";
import { inferStores } from "./unread-libraries";

/** The last words by which a package says that it talks to something, where it does not name a known store. */
const NETWORK_WORD =
  /(?:^|[/:._-])(?:beego|ent|bun|xorm|gocql|pop|orm|odm|ldap\w*|smtp|imap\w*|s?ftp|ssh2?|paramiko|dulwich|pygit2|gitpython|git|soap|zeep|thrift|dubbo|zeromq|pyzmq|stomp\w*|temporal(?:io)?|http-?client)$/i;

/** Says which of a service's own dependencies talk to the network, and gave no call. */
export const networkDependencies: Framework = (analysis) => ({
  finish() {
    const { files, projects, outbound } = analysis;
    const traced = unique(outbound.flatMap((step) => step.outbound?.handle.library ?? []));
    const configured = analysis.emitted("call").filter(({ inferred }) => !inferred);
    const reached = new Set([...traced, ...configured].map(({ target }) => target?.technology));
    const imports = files.flatMap((file) => file.imports);
    const imported = unique(imports.map(({ module }) => module));
    const isImported = (root: string): boolean => imported.some((module) => isPartOf(module, root));
    // A driver that is imported only for its effects registers itself with a library that may not be read.
    const loaded = imports.flatMap(({ module, local, member }) => (member || (local && local !== "_") ? [] : module));
    // An HTTP client is often listed only because another package needs it, and gRPC's package also serves.
    const isMeant = ({ target, roots, protocol }: ClientLibrary): boolean =>
      target !== undefined ||
      (roots.some(isImported) && !(protocol === "grpc" && analysis.emitted("served").length > 0));

    const onServer = new Set(files.filter(({ marks }) => !marks?.includes("browser")).map(({ path }) => path));
    // Where any name may be a library's, a path does not tell which package it is from.
    const unread = analysis.language.implicitThis ? [] : analysis.handles.unknownClients;
    const clients = unread.filter(
      ({ name, call }) => /Client$|^NewClient/.test(name) && onServer.has(call?.citation.file ?? ""),
    );
    const buildsClient = (name: string): boolean =>
      clients.some(({ path }) => isPartOf(path, name.replace(/\/v\d+$/, "")));
    // One Go module holds many programs, and each is built from only what it imports.
    const linked =
      analysis.language.id === "go"
        ? unique(analysis.modules.reachable().flatMap((file) => file.imports.map(({ module }) => module)))
        : null;
    const isBuiltIn = (name: string): boolean =>
      linked?.some((module) => isPartOf(module, name.replace(/\/v\d+$/, ""))) ?? true;
    const untraced: Dependency[] = [];
    const unmodelled: Dependency[] = [];
    const own = unique(files.flatMap(({ path }) => projects.nearest(path))).flatMap(({ dependencies }) => dependencies);
    for (const dependency of uniqueBy(
      own.filter(({ scope, name }) => scope === "runtime" && isBuiltIn(name)),
      ({ name }) => name,
    )) {
      const { name, citation } = dependency;
      const models = modelsOf(dependency, analysis);
      const technology = models.find(({ target }) => target)?.target?.technology ?? storeNamedBy(name)?.id;
      if (NO_CLIENT.test(name) || projects.all.some(({ names }) => names.includes(name))) continue;
      if (models.length > 0 ? !models.some(isMeant) : !technology && !NETWORK_WORD.test(name) && !buildsClient(name))
        continue;
      if (models.some((model) => traced.includes(model)) || isDriverOfTraced(technology, reached)) continue;
      (models.length > 0 ? untraced : unmodelled).push(dependency);
      if (models.length > 0 ? loaded.some((module) => isPartOf(module, name)) : isImported(name))
        inferStores([{ name, citation, technology }], analysis);
    }
    report(untraced, "untraced-library", "No call was traced through", analysis);
    report(unmodelled, "unmodelled-library", "The scanner has no model of", analysis);
  },
});

function report(dependencies: readonly Dependency[], kind: GapKind, opening: string, { gaps }: Analysis): void {
  const names = dependencies.map(({ name }) => name).sort();
  for (const { citation } of dependencies) gaps.record(kind, `${opening} ${names.join(", ")}.`, citation);
}

/** A SQL library has many drivers, and calls through whichever is installed. */
function isDriverOfTraced(technology: string | undefined, reached: ReadonlySet<string | null | undefined>): boolean {
  const isSql = (name: string | null | undefined): boolean => name === null || Boolean(name && databaseIn([name]));
  return technology !== undefined && (reached.has(technology) || (isSql(technology) && [...reached].some(isSql)));
}
