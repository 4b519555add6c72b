import { folderOf } from "../../../documents/paths";
import type { Analysis } from "../../../evaluate/analysis";
import { isUnder } from "../../../evaluate/ecosystem";
import type { Annotation, FileIr } from "../../../ir/nodes";
import { walk } from "../../../ir/walk";

/** The packages of the annotations that make a class one of a container's. */
const MARKS_COMPONENT =
  /^(?:org\.springframework\.(?:stereotype|context\.annotation|web\.bind\.annotation|boot\.autoconfigure)|(?:jakarta|javax)\.(?:inject|ws\.rs|enterprise|ejb)|io\.micronaut\.(?:context|http)\.annotation)\b/;
const SCANS = /^(?:SpringBootApplication|ComponentScan)$/;
const LISTS_CONFIGURATIONS = /META-INF\/spring(?:\.factories|\/[\w.]+\.imports)$/;

/** The packages that an annotation names, by their text or by a class in them. One that names none means its own. */
function packagesNamedBy({ arguments: given }: Annotation, file: FileIr): string[] {
  const named: string[] = [];
  const written = given.filter(({ name = "value" }) => /^value$|basePackage/i.test(name));
  walk(
    written.map(({ value }) => value),
    (node) => {
      if (node.kind === "literal" && typeof node.value === "string") named.push(node.value.replace(/\.?\*.*/, ""));
      // A constant that is not imported could name any package.
      if (node.kind === "name") named.push(packageOf(node.name, file));
    },
  );
  return written.length > 0 ? named : [file.namespace ?? ""];
}

function packageOf(name: string, { imports, namespace = "" }: FileIr): string {
  if (name === name.toUpperCase()) return "";
  return imports.find(({ local }) => local === name)?.module ?? namespace;
}

function packagesScannedFrom(file: FileIr): string[] {
  const mayScan = file.imports.some(
    ({ module, member = "" }) => SCANS.test(member) || (member === "*" && MARKS_COMPONENT.test(module)),
  );
  return (mayScan ? file.body : [])
    .flatMap((statement) => (statement.kind === "type" && statement.annotations) || [])
    .filter(({ name }) => SCANS.test(name))
    .flatMap((annotation) => packagesNamedBy(annotation, file));
}

/** The packages of the classes that libraries list for Spring Boot to load. */
function listedPackages({ tree, topology, service }: Analysis): string[] {
  return tree.files
    .filter(({ path }) => LISTS_CONFIGURATIONS.test(path) && topology.servicesAt(folderOf(path)).includes(service))
    .flatMap(({ path }) => tree.read(path)?.match(/\b[a-z][\w.]*(?=\.[A-Z])/g) ?? []);
}

/**
 * The components in the source's libraries that a service's container loads, though nothing imports them. Spring looks
 * under the packages that it is told to scan, and other containers everywhere.
 */
export function scannedFiles(analysis: Analysis): FileIr[] {
  const { files, modules, topology, service } = analysis;
  const components = modules.program.files.filter(
    (file) =>
      file.imports.some(({ module }) => MARKS_COMPONENT.test(module)) &&
      topology.serviceAt(file.path) === null &&
      topology.servicesAt(file.path).includes(service),
  );
  if (components.length === 0) return [];
  const packages = new Set(files.flatMap(packagesScannedFrom));
  if (packages.size === 0) return components;
  for (const listed of listedPackages(analysis)) packages.add(listed);

  const found = new Set<FileIr>();
  for (const scanned of packages) {
    for (const file of components) {
      if (found.has(file) || (scanned && !isUnder(file.namespace ?? "", scanned))) continue;
      found.add(file);
      for (const further of packagesScannedFrom(file)) packages.add(further);
    }
  }
  return [...found];
}
