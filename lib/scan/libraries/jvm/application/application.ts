import type { Citation } from "@/lib/model/citation";
import { unique } from "@/lib/model/collections";
import { only } from "../../../deployments/catalog/names";
import { folderOf, nameOf } from "../../../documents/paths";
import type { FileIr } from "../../../ir/nodes";
import type { SettingValue, Topology } from "../../../deployments/topology";
import type { Dependency, Project } from "../../../projects";
import type { SourceTree } from "../../../sources/source-tree";
import { Configuration, documentsNamed } from "./configuration";
import { readDocuments, type SettingsDocument } from "./documents";
import { isLauncher, launchSettings } from "./profiles";
import { SETTINGS_FILE, stemOfFile } from "./shared-files";

const OWN_SETTINGS = /(?:resources(?:\/config|\/META-INF)?|(?<!resources\/.*)config)\/[^/]+$/;
const NOT_SETTINGS = /^(?:application|bootstrap|messages|log|gradle|validation|banner)/;
const NAMES_FILE = /[\w.-]+\.(?:ya?ml|properties)$/;
const PROFILES_OF_PLATFORM: Record<string, string[]> = {
  compose: ["docker", "compose", "container"],
  kubernetes: ["docker", "k8s", "kubernetes"],
};

export interface Holdings {
  code: readonly FileIr[];
  projects: readonly Project[];
  /** The service's settings and launch files, and those of the libraries that it is built with. */
  paths: readonly string[];
  /** Files that belong to no one service. */
  common: readonly string[];
}

/** A service with no `application` file has given its own another name, through `spring.config.name`. */
function stemsAmong(files: readonly string[], tree: SourceTree): string[] {
  const usual = ["application", "bootstrap"];
  if (files.some((path) => usual.includes(stemOfFile(path)))) return usual;
  const renamed = files.filter(
    (path) => /resources\/[^/]+\.ya?ml$/.test(path) && /^spring[.:]/m.test(tree.read(path) ?? ""),
  );
  return [...renamed.map(stemOfFile).slice(0, 1), ...usual];
}

/** What a JVM service's build files, settings and annotations say, before any of its code is evaluated. */
export class Application {
  readonly dependencies: readonly Dependency[];
  readonly bootVersion: number | undefined;
  readonly launched: readonly SettingValue[];
  configuration: Configuration;
  private readonly annotations = new Map<string, Citation>();
  private readonly documents: SettingsDocument[];

  constructor(
    readonly service: string,
    { code, projects, paths, common }: Holdings,
    private readonly topology: Topology,
    private readonly tree: SourceTree,
  ) {
    const declared = projects.flatMap(({ dependencies }) => dependencies);
    this.dependencies = declared.filter(({ scope }) => scope === "runtime");
    const boot = declared.find(({ name, version }) => version && /^org\.springframework\.boot(?::|$)/.test(name));
    this.bootVersion = boot?.version ? parseFloat(boot.version) : undefined;
    for (const file of code) this.noteAnnotations(file);

    const files = paths.filter(
      (path) =>
        SETTINGS_FILE.test(path) &&
        (OWN_SETTINGS.test(path) || projects.some(({ folder }) => folder === folderOf(path))),
    );
    const others = files.filter(
      (path) => /resources\/(?:META-INF\/)?[^/]+\.properties$/.test(path) && !NOT_SETTINGS.test(stemOfFile(path)),
    );
    this.documents = [
      ...this.namedByDeployment([...paths, ...common]),
      ...documentsNamed(
        stemsAmong(
          files.filter((path) => topology.serviceAt(path) !== null),
          tree,
        ),
        files,
        tree,
      ),
      ...others.flatMap((file) => readDocuments(file, tree)),
    ];
    const launchers = paths.filter(isLauncher);
    const sharedImages = common.filter((path) => path.endsWith("Dockerfile") && this.isDeployed());
    this.launched = launchSettings(service, launchers.length > 0 ? launchers : sharedImages, topology, tree);
    this.configuration = this.configured([]);
  }

  /** The name that it registers under, and that its files on a config server have. */
  get name(): string | undefined {
    const names = ["spring", "quarkus", "micronaut"].map((framework) =>
      this.configuration.text(`${framework}.application.name`),
    );
    return names.find(Boolean)?.toLowerCase();
  }

  /** Spring Cloud's load balancer was Ribbon until Spring Boot 2.4. */
  get usesRibbon(): boolean {
    return (
      (this.bootVersion ?? Infinity) < 2.4 ||
      this.dependency(/ribbon|zuul|netflix-hystrix|starter-feign$/) !== undefined
    );
  }

  dependency(pattern: RegExp): Dependency | undefined {
    return this.dependencies.find(({ name }) => pattern.test(name));
  }

  /** Where one of these annotations is first used. */
  annotation(names: string): Citation | undefined {
    return names
      .split(" ")
      .map((name) => this.annotations.get(name))
      .find(Boolean);
  }

  /** A config server's files outrank the service's own. */
  adoptSharedFiles(files: readonly string[]): void {
    const stems = unique([this.name ?? "application", "application"]);
    // How to reach the server is settled before any of its files is read.
    const documents = documentsNamed(stems, files, this.tree).map(({ profiles, settings }) => ({
      profiles,
      settings: settings.filter(({ name }) => !/^spring\.(?:cloud\.)?config\./.test(name)),
    }));
    this.configuration = this.configured(documents);
  }

  /** Settings that Kubernetes holds for the service outrank those that it carries. */
  adoptConfigMap(documents: readonly SettingsDocument[]): void {
    this.documents.unshift(...documents);
    this.configuration = this.configured([]);
  }

  private configured(shared: SettingsDocument[]): Configuration {
    const { topology, service } = this;
    const workload = topology.workloads.find(({ node }) => node === service);
    const platform = topology.deployments.find(({ id }) => id === workload?.deployment)?.platform ?? "";
    const implied = [...(PROFILES_OF_PLATFORM[platform] ?? []), ...(this.dependency(/^io\.quarkus/) ? ["prod"] : [])];
    return new Configuration([...topology.settingsOf(service), ...this.launched], [shared, this.documents], implied);
  }

  /** The settings in a file that the selected deployment points at, as with `spring.config.location`. */
  private namedByDeployment(paths: readonly string[]): SettingsDocument[] {
    const { topology, service, tree } = this;
    const selected = topology.deployments.filter((deployment) => deployment.selected).map(({ id }) => id);
    return topology.settingsOf(service).flatMap(({ value, deployment }) => {
      const name = deployment && selected.includes(deployment) && NAMES_FILE.exec(value ?? "")?.[0];
      const file = name && only(paths.filter((path) => nameOf(path) === name));
      return (file ? readDocuments(file, tree) : []).map(({ profiles, settings }) => ({
        profiles,
        settings: settings.map((entry) => ({ ...entry, deployment })),
      }));
    });
  }

  private isDeployed(): boolean {
    return this.topology.workloads.some(({ node }) => node === this.service);
  }

  private noteAnnotations({ path, body }: FileIr): void {
    const holders = body.flatMap((statement) => (statement.kind === "type" ? [statement, ...statement.methods] : []));
    for (const { name, line } of holders.flatMap(({ annotations }) => annotations ?? [])) {
      if (!this.annotations.has(name)) this.annotations.set(name, { file: path, line });
    }
  }
}
