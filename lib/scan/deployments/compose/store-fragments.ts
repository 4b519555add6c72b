import { unique } from "@/lib/model/collections";
import { isStoreKind } from "@/lib/model/graph";
import type { Files } from "../../documents/files";
import { isRelational, technologyOfImage } from "../catalog/technologies";
import { environmentNamed } from "../environment";
import { TEMPLATE_SUFFIX } from "../templates";

/** The kinds of store that a file runs. Relational engines are one kind, since a system picks one of them. */
function storesIn(path: string, files: Files): string[] {
  const services = TEMPLATE_SUFFIX.test(path) ? [] : files.document(path).get("services").entries;
  const products = services.flatMap(([, service]) => technologyOfImage(service.get("image").text) ?? []);
  return unique(products.filter(({ kind }) => isStoreKind(kind)).map(({ id }) => (isRelational(id) ? "sql" : id)));
}

/**
 * A base file that runs no store is started with one fragment for each kind: `-f base -f kafka -f postgres`.
 * Gives the plainest of `fragments` for each kind that `main` lacks.
 */
export function storeFragments(base: string, main: string, fragments: readonly string[], files: Files): string[] {
  if (storesIn(base, files).length > 0) return [];
  const supplied = new Set(storesIn(main, files));
  const isOnPostgresql = (path: string): number => Number(/postgres/i.test(path));
  const plainestFirst = fragments
    .filter((path) => !environmentNamed(path, { file: path, line: 1 }))
    .map((path) => ({ path, stores: storesIn(path, files) }))
    .toSorted(
      (left, right) =>
        left.stores.length - right.stores.length ||
        isOnPostgresql(right.path) - isOnPostgresql(left.path) ||
        left.path.length - right.path.length,
    );
  const chosen: string[] = [];
  for (const { path, stores } of plainestFirst) {
    if (stores.length === 0 || stores.some((store) => supplied.has(store))) continue;
    chosen.push(path);
    for (const store of stores) supplied.add(store);
  }
  return chosen;
}
