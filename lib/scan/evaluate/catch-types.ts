import { remembered } from "@/lib/model/collections";
import { speaksSql } from "../deployments/catalog/protocols";
import type { Catch, FileIr, TypeName } from "../ir/nodes";
import { isUnder } from "./ecosystem";
import type { ClientLibrary } from "./library";
import type { Step } from "./machine";
import { isNamed } from "./names";
import type { Program } from "./program";

/** An ORM raises its driver's errors, so all SQL libraries are one family. */
function familyOf({ protocol }: ClientLibrary): string {
  return speaksSql(protocol) ? "sql" : protocol;
}

const ownTypes = new WeakMap<FileIr, Map<string, boolean>>();

function isDefinedInSource(name: string, file: FileIr, program: Program): boolean {
  const known = remembered(ownTypes, file, () => new Map<string, boolean>());
  return remembered(known, name, () => isDefinedNear(name, file, program));
}

function isDefinedNear(name: string, file: FileIr, program: Program): boolean {
  const imported = file.imports
    .filter(({ local, member }) => local === name || member === "*")
    .flatMap(({ module }) => program.resolve(module, file));
  const siblings = file.namespace === undefined ? [] : (program.namespaces.get(file.namespace) ?? []);
  const defines = (other: FileIr): boolean => other.body.some((node) => node.kind === "type" && node.name === name);
  return [file, ...imported, ...siblings].some(defines);
}

/** The client library that a type is imported from. */
function libraryOf({ name, qualified = name }: TypeName, file: FileIr, program: Program): ClientLibrary | undefined {
  const [first] = qualified.split(".");
  const source = file.imports.find(({ local }) => local === first);
  const path = source ? [source.module, source.member ?? []].flat().join(".") : qualified;
  return program.ecosystem.clients.find(({ roots }) => roots.some((root) => isUnder(path, root)));
}

function mayBeRaisedBy(raiser: ClientLibrary, type: TypeName, { from }: Step): boolean {
  if (raiser.failures) return isNamed(`${raiser.failures} Exception RuntimeException Throwable`, type.name);
  const [{ file }, { program }] = [from.function, from.machine.modules];
  if (isDefinedInSource(type.name, file, program)) return false;
  const owner = libraryOf(type, file, program);
  return !owner || familyOf(owner) === familyOf(raiser);
}

/** Whether a `catch` around a step may take an outage's failure. `raiser` is the library that it comes from, if known. */
export function mayCatch({ types }: Catch, step: Step, raiser: ClientLibrary | null): boolean {
  const { unrelatedErrors } = step.from.machine.language;
  return (
    !types || types.some((type) => !unrelatedErrors?.test(type.name) && (!raiser || mayBeRaisedBy(raiser, type, step)))
  );
}
