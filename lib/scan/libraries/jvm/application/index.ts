import { groupBy, unique } from "@/lib/model/collections";
import type { Introduction } from "../../../deployments/topology";
import type { Analysis } from "../../../evaluate/analysis";
import type { ProgramQueries } from "../../../evaluate/queries";
import { Application } from "./application";
import { configMapsIn, isNamedFor } from "./config-maps";
import { isLauncher } from "./profiles";
import { SETTINGS_FILE, sharedFolderFiles } from "./shared-files";

export type { Application };

const CONFIG_CLIENT = /starter-config$|config-client$|nacos-config$/;
const SEARCH_LOCATIONS = ["native.search-locations", "git.search-paths", "git.uri"];
const systems = new WeakMap<ProgramQueries, Application[]>();

/** Every JVM service of the source. They are read together, since each finds the others by the names they register. */
export function applicationsBeside(analysis: Analysis): readonly Application[] {
  const { program } = analysis.modules;
  const applications = systems.get(program) ?? readApplications(analysis);
  systems.set(program, applications);
  return applications;
}

export function applicationOf(analysis: Analysis): Application {
  const application = applicationsBeside(analysis).find(({ service }) => service === analysis.service);
  if (!application) throw new Error(`${analysis.service} has no code for the JVM.`);
  return application;
}

export function introduceApplication(analysis: Analysis): Introduction {
  const { name, configuration } = applicationOf(analysis);
  const port = Number(configuration.text("server.port") ?? configuration.text("quarkus.http.port"));
  return { aliases: name ? [name] : [], ports: port > 0 ? [port] : [] };
}

function readApplications({ modules, projects, topology, tree }: Analysis): Application[] {
  const paths = tree.files
    .filter(({ path, role }) => role === "product" && (SETTINGS_FILE.test(path) || isLauncher(path)))
    .map(({ path }) => path);
  const runners = (path: string): Set<string> =>
    new Set([topology.serviceAt(path) ?? [], topology.servicesAt(path)].flat());
  const held = groupBy(
    paths.flatMap((path) => [...runners(path)].map((service) => ({ service, path }))),
    ({ service }) => service,
  );
  const common = paths.filter((path) => runners(path).size === 0);
  const run = modules.program.files.flatMap((file) => [...runners(file.path)].map((service) => ({ service, file })));
  const applications = [...groupBy(run, ({ service }) => service)].map(([service, files]) => {
    const own = (held.get(service) ?? []).map(({ path }) => path);
    own.sort(
      (left, right) => Number(topology.serviceAt(left) !== service) - Number(topology.serviceAt(right) !== service),
    );
    const code = files.map(({ file }) => file);
    // Its own project comes before those of its libraries.
    const builds = unique(code.flatMap(({ path }) => projects.nearest(path))).sort(
      (left, right) => Number(left.role !== "program") - Number(right.role !== "program"),
    );
    return new Application(service, { code, projects: builds, paths: own, common }, topology, tree);
  });

  const configMaps = configMapsIn(paths, tree);
  for (const application of applications) {
    const own = configMaps.filter(({ name }) =>
      [application.service, application.name].some((known) => known && isNamedFor(name, known)),
    );
    if (own[0]) application.adoptConfigMap(own[0].documents);
  }

  const server = applications.find((application) => application.annotation("EnableConfigServer"));
  const locations = SEARCH_LOCATIONS.map((key) => server?.configuration.text(`spring.cloud.config.server.${key}`)).join(
    " ",
  );
  const names = applications.flatMap(({ name }) => name ?? []);
  const clients = applications.filter((application) => application !== server && readsSharedFiles(application));
  const shared =
    clients.length > 0
      ? sharedFolderFiles(
          paths.filter((path) => SETTINGS_FILE.test(path)),
          names,
          locations,
          tree,
        )
      : [];
  for (const client of clients) client.adoptSharedFiles(shared);
  return applications;
}

function readsSharedFiles(application: Application): boolean {
  const { configuration } = application;
  const isPointedAtOne =
    configuration.text("spring.config.import")?.includes("configserver:") ||
    configuration.text("spring.cloud.config.uri");
  return (
    configuration.text("spring.cloud.config.enabled") !== "false" &&
    Boolean(isPointedAtOne || application.dependency(CONFIG_CLIENT))
  );
}
