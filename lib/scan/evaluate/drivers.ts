import { remembered, unique, uniqueBy } from "@/lib/model/collections";
import { NO_CLIENT, storeNamedBy } from "../deployments/catalog/client-packages";
import { technologyNamed } from "../deployments/catalog/technologies";
import type { Dependency } from "../projects";
import type { Analysis } from "./analysis";
import type { ClientLibrary } from "./library";

/** A package that a service is built with, and the products that it is a client of. */
export interface Driver extends Pick<Dependency, "name" | "citation"> {
  technologies: string[];
  isModelled: boolean;
}

const known = new WeakMap<Analysis, Driver[]>();

/** Whether a package or module lies under another. */
export function isPartOf(path: string, root: string): boolean {
  const [inner, outer] = [path, root].map(
    (name) => `${name.toLowerCase().replaceAll("-", "_").replace(/[/:]+/g, ".")}.`,
  );
  return inner?.startsWith(outer ?? "") ?? false;
}

/** The gems `net-ldap` and `aws-sdk-sqs` hold `Net::LDAP` and `Aws::SQS`. */
function lettersOf(name: string): string {
  return name.toLowerCase().replaceAll(/-sdk-|[^a-z\d]/g, "");
}

export function modelsOf({ name }: Pick<Dependency, "name">, { handles }: Analysis): ClientLibrary[] {
  return handles.libraries.filter(
    (client) =>
      isPartOf(name, client.name) ||
      [client.name, ...client.roots].some((known) => lettersOf(known) === lettersOf(name)) ||
      client.roots.some((root) => isPartOf(root, name) || isPartOf(name, root)),
  );
}

/** The service's dependencies that may be clients, with those of the source's libraries that it uses. */
export function driversOf(analysis: Analysis): Driver[] {
  return remembered(known, analysis, () => {
    const { projects, files } = analysis;
    const ofSource = new Set(projects.all.flatMap(({ names }) => names));
    const dependencies = projects
      .dependenciesOf(files)
      .filter(({ name, scope }) => scope === "runtime" && !NO_CLIENT.test(name) && !ofSource.has(name));
    return uniqueBy(dependencies, ({ name }) => name).map(({ name, citation }) => {
      const modelled = modelsOf({ name }, analysis).flatMap(({ target }) => target?.technology ?? []);
      const spoken = [storeNamedBy(name)?.id ?? modelled].flat();
      const technologies = unique(spoken.map((one) => technologyNamed(one)?.id ?? one));
      return { name, citation, technologies, isModelled: modelled.length > 0 };
    });
  });
}
