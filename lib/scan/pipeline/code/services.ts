import { compareText, groupBy } from "@/lib/model/collections";
import type { Topology } from "../../deployments/topology";
import { languageOf } from "../../languages";
import { isRunByHand } from "../../sources/roles";
import type { SourceTree } from "../../sources/source-tree";
import type { StoredFile } from "./stored-file";

/** A service's own code in one family of languages. */
export interface ServiceCode {
  name: string;
  family: string;
  paths: string[];
  /** The shared files of which it is the largest user. */
  sharedPaths: string[];
  /** Of all the lowered code that it is built from, shared libraries included: a guess at how long it takes. */
  bytes: number;
}

/** Sorted by name. A library that services share belongs to none, and is evaluated only as far as each uses it. */
export function servicesIn(code: Map<string, StoredFile[]>, tree: SourceTree, topology: Topology): ServiceCode[] {
  const folders = new Map(topology.nodes().map(({ id, folder }) => [id, folder]));
  const borrowed = new Set([
    ...tree.files.flatMap(({ path, role }) => (role === "generated" || role === "vendored" ? path : [])),
    ...[...code.values()].flat().flatMap(({ head }) => (helpsTests(head) ? head.path : [])),
  ]);
  const ownersOf = (path: string): string[] => {
    const owner = topology.serviceAt(path);
    if (owner === null || borrowed.has(path)) return [];
    const folder = folders.get(owner) ?? "";
    if (isRunByHand(path, folder)) return [];
    return [owner, ...topology.servicesAt(path).filter((other) => other !== owner && folders.get(other) === folder)];
  };
  const isShared = (path: string): boolean =>
    topology.serviceAt(path) === null && !borrowed.has(path) && !isRunByHand(path);
  return [...code]
    .flatMap(([family, files]) => {
      const owned = files.flatMap((file) => ownersOf(file.head.path).map((name) => ({ name, file })));
      const used = files.flatMap((file) => topology.servicesAt(file.head.path).map((name) => ({ name, file })));
      const builtFrom = groupBy(used, ({ name }) => name);
      const services = groupBy(owned, ({ name }) => name);
      const sizeOf = (name: string): number => services.get(name)?.length ?? 0;
      const shared = groupBy(
        files.map(({ head }) => head.path).filter(isShared),
        (path) => topology.servicesAt(path).toSorted((left, right) => sizeOf(right) - sizeOf(left))[0],
      );
      return [...services].map(([name, own]) => ({
        name,
        family,
        paths: own.map(({ file }) => file.head.path),
        sharedPaths: shared.get(name) ?? [],
        bytes: bytesOf((builtFrom.get(name) ?? own).map(({ file }) => file)),
      }));
    })
    .sort((left, right) => compareText(left.name, right.name) || compareText(left.family, right.family));
}

function helpsTests({ path, imports }: StoredFile["head"]): boolean {
  const testImports = languageOf(path)?.testImports;
  return imports.some(({ module }) => testImports?.test(module));
}

function bytesOf(files: readonly StoredFile[]): number {
  return files.reduce((total, { body }) => total + body.length, 0);
}
