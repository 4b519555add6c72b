import type { Value } from "../../documents/value";
import { environmentNamed } from "../environment";
import type { Files } from "../../documents/files";
import { nameOf } from "../../documents/paths";
import { TEMPLATE_SUFFIX } from "../templates";
import { storeFragments } from "./store-fragments";

export const DEFAULT_FILE = /(^|\/)(docker-)?compose\.ya?ml$/;
export const OVERRIDE_FILE = /(^|\/)(docker-)?compose\.override\.ya?ml$/;

/** Files in the order in which they are merged, and the one after which the deployment is named. */
export interface Stack {
  main: string;
  layers: string[];
}

/** The ways in which the Compose files of one folder are started. */
export function stacksOf(files: Files, siblings: string[]): Stack[] {
  return withStores(onTheirBases(files, siblings), files);
}

function onTheirBases(files: Files, siblings: string[]): Stack[] {
  const base =
    siblings.find((path) => DEFAULT_FILE.test(path)) ?? siblings.find((path) => /\b(base|common)\b/.test(nameOf(path)));
  const override = base && siblings.find((path) => OVERRIDE_FILE.test(path));
  return siblings
    .filter((path) => path !== override)
    .map((main) => {
      if (main === base) return { main, layers: override ? [base, override] : [base] };
      // `quickstart-mysql.yml` adds to `quickstart.yml`.
      const below = base ?? siblings.find((path) => path !== main && main.startsWith(path.replace(/\.ya?ml$/, "")));
      if (!below || !(needsBase(files, main) || onlySwapsImages(files, main, below))) return { main, layers: [main] };
      return { main, layers: [fullerBase(files, main, below, siblings) ?? below, main] };
    });
}

/** A service that has only an image, and that the usual file lacks, is a change to the variant that runs it. */
function fullerBase(files: Files, path: string, usual: string, siblings: readonly string[]): string | undefined {
  if (TEMPLATE_SUFFIX.test(path) || TEMPLATE_SUFFIX.test(usual)) return undefined;
  const servicesOf = (file: string): Value => files.document(file).get("services");
  const changed = servicesOf(path).entries;
  const added = changed.filter(([name]) => !servicesOf(usual).get(name).exists);
  if (added.length === 0 || added.some(([, { entries }]) => entries.some(([key]) => key !== "image"))) return undefined;
  return siblings
    .filter(
      (other) => other !== path && !TEMPLATE_SUFFIX.test(other) && !environmentNamed(other, { file: other, line: 1 }),
    )
    .filter((other) => !needsBase(files, other) && changed.every(([name]) => servicesOf(other).get(name).exists))
    .toSorted((left, right) => left.length - right.length)[0];
}

/** A file cannot stand alone when a service in it has nothing to run, or waits for one that it lacks. */
function needsBase(files: Files, path: string): boolean {
  const [document] = TEMPLATE_SUFFIX.test(path) ? [] : files.documents(path);
  if (!document || document.get("include").exists) return false;
  const services = document.get("services");
  return services.entries.some(([, service]) => {
    const waitsFor = [...service.get("depends_on").texts, ...service.get("depends_on").entries.map(([name]) => name)];
    return (
      !(isRunnable(service) || service.get("extends").exists) || waitsFor.some((name) => !services.get(name).exists)
    );
  });
}

function onlySwapsImages(files: Files, path: string, base: string): boolean {
  const services = TEMPLATE_SUFFIX.test(path) ? [] : files.document(path).get("services").entries;
  return (
    services.length > 0 &&
    services.every(
      ([name, { entries }]) =>
        files.document(base).get("services", name).exists &&
        entries.every(([key]) => key === "image" || key === "build"),
    )
  );
}

/** Lays the fragments that supply stores under each other fragment of the same base. */
function withStores(stacks: readonly Stack[], files: Files): Stack[] {
  const fragments = stacks.filter(({ main, layers: [base] }) => main !== base);
  return stacks.map((stack) => {
    const {
      main,
      layers: [base = main],
    } = stack;
    if (main === base) return stack;
    const others = fragments.filter(({ layers }) => layers[0] === base).map((other) => other.main);
    return { main, layers: [base, ...storeFragments(base, main, others, files), main] };
  });
}

export function isRunnable(service: Value): boolean {
  return service.get("image").exists || service.get("build").exists;
}
