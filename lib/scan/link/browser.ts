import { groupBy } from "@/lib/model/collections";
import type { FileIr } from "../ir/nodes";
import type { Roots } from "../evaluate/run-service";
import type { Activation, Machine, Step } from "../evaluate/machine";

/** Whether evaluation that starts here runs in a browser. In a front end that serves nothing itself, all of it does. */
export function browserTest(machine: Machine, roots: Roots): (activation: Activation) => boolean {
  if (!machine.files.some(isMarked)) return ({ function: { file } }) => isMarked(file);
  if (![...roots.triggered.keys()].some(({ kind }) => kind !== "timer")) return () => true;
  const files = browserFiles(machine);
  return ({ function: { file } }) => files.has(file);
}

/** What a page repeats while it is open is no job of the service that serves it. */
export function withoutBrowserTimers(roots: Roots, runsInBrowser: (activation: Activation) => boolean): Roots {
  const inPages = [...roots.triggered].filter(
    ([{ kind }, activations]) => kind === "timer" && activations.length > 0 && activations.every(runsInBrowser),
  );
  const triggered = new Map(roots.triggered);
  for (const [trigger] of inPages) triggered.delete(trigger);
  return { ...roots, triggered, uncalled: [...roots.uncalled, ...inPages.flatMap(([, activations]) => activations)] };
}

/** The files that a browser loads, whether or not the server does too. One that calls a store is never among them. */
export function pageHelpers({ modules, files }: Machine, outbound: readonly Step[]): Set<FileIr> {
  const onServer = new Set(
    outbound.flatMap((step) =>
      step.outbound?.handle.library?.target?.kind === "datastore" ? step.from.function.file : [],
    ),
  );
  const found = new Set(files.filter(isMarked));
  for (const importer of found) {
    for (const file of importer.imports.flatMap(({ module }) => modules.program.resolve(module, importer)))
      if (!file.marks?.includes("use server") && !onServer.has(file)) found.add(file);
  }
  return found;
}

function isMarked({ marks }: FileIr): boolean {
  return marks?.includes("browser") ?? false;
}

/** The marked files, and those that only they import. */
function browserFiles({ modules }: Machine): Set<FileIr> {
  const uses = modules
    .reachable()
    .flatMap((importer) =>
      importer.imports
        .flatMap(({ module }) => modules.program.resolve(module, importer))
        .map((file) => ({ importer, file })),
    );
  const [usesOf, usesBy] = [groupBy(uses, ({ file }) => file), groupBy(uses, ({ importer }) => importer)];
  const found = new Set(modules.reachable().filter(isMarked));
  for (const known of found) {
    for (const { file } of usesBy.get(known) ?? []) {
      if (!file.marks?.includes("use server") && usesOf.get(file)?.every(({ importer }) => found.has(importer)))
        found.add(file);
    }
  }
  return found;
}
