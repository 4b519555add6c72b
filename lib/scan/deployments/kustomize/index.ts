import { stayWithin } from "../../budgets";
import { environmentNamed } from "../environment";
import type { Files } from "../../documents/files";
import type { Charts } from "../helm";
import { installReleases } from "../helm/releases";
import { kindOf, objectName, objectsIn } from "../kubernetes/cluster";
import { environmentOfNamespace } from "../kubernetes/manifests";
import { componentsOf } from "../kubernetes/workload";
import { folderOf, resolvePath } from "../../documents/paths";
import type { Component, DeploymentDraft } from "../reader";
import { generate } from "./generators";
import type { Layer, Resource } from "./layer";
import { TRANSFORMERS } from "./transformers";

const FILE_NAMES = ["kustomization.yaml", "kustomization.yml", "Kustomization"];
/** Fields that can change a workload and that are not applied. */
const UNREAD_FIELDS = ["helmCharts", "replacements", "transformers", "generators"];

/** Each kustomization that no other builds on is a deployment. `taken` holds the files that any of them uses. */
export function readKustomizations(files: Files, charts: Charts): { drafts: DeploymentDraft[]; taken: Set<string> } {
  const builds = files.named(/^(kustomization\.ya?ml|Kustomization)$/).map((path) => {
    const build = new Build(files);
    return { path, used: build.used, resources: files.attempt(path, () => build.run(path, [], [])) ?? [] };
  });
  const drafts = builds
    .filter(({ path }) => files.documents(path).some((document) => kindOf(document) !== "Component"))
    .filter(({ path }) => !builds.some((other) => other.path !== path && other.used.has(path)))
    .map(({ path, used, resources }): DeploymentDraft => {
      const objects = resources.map(({ object }) => object);
      const installed = installReleases(objects, charts, files);
      return {
        id: `kustomize:${folderOf(path) || "."}`,
        platform: "kustomize",
        files: [...new Set([...used, ...installed.files])],
        environment: environmentNamed(folderOf(path), { file: path, line: 1 }) ?? environmentOfNamespace(objects),
        installsCharts: installed.files.length > 0,
        components: [
          ...componentsOf(objects).map((component) => withFinalNames(component, resources)),
          ...installed.components,
        ],
      };
    });
  return { drafts, taken: new Set(builds.flatMap(({ used }) => [...used])) };
}

function withFinalNames(component: Component, resources: Resource[]): Component {
  const finalName = (kind: string, name: string): string => {
    const resource = resources.find(({ object }) => kindOf(object) === kind && objectName(object) === name);
    return resource ? resource.prefix + name + resource.suffix : name;
  };
  const { workload, hosts, aliases } = component;
  const name = finalName(workload.type, workload.name);
  return {
    ...component,
    aliases: [...aliases, name],
    hosts: [...hosts, ...hosts.map((host) => finalName("Service", host))],
    workload: { ...workload, name },
  };
}

class Build {
  readonly used = new Set<string>();
  private readonly files: Files;
  private layers = 0;

  constructor(files: Files) {
    this.files = files;
  }

  /** A component works on the resources gathered so far, which are passed in. */
  run(path: string, gathered: Resource[], parents: string[]): Resource[] {
    if (parents.includes(path)) throw new Error(`${path} builds on itself`);
    stayWithin("kustomizations", ++this.layers);
    this.used.add(path);
    const [kustomization] = this.files.documents(path);
    if (!kustomization) return gathered;
    const unread = UNREAD_FIELDS.filter((field) => kustomization.get(field).exists);
    if (unread.length > 0) this.files.skip(path, `read in part: its ${unread.join(" and ")} were not applied`);
    const layer: Layer = {
      kustomization,
      files: this.files,
      open: (reference, relative = reference.text ?? "") => this.open(path, relative),
    };

    const own = [...kustomization.get("resources").items, ...kustomization.get("bases").items].flatMap((reference) => {
      const target = layer.open(reference);
      if (target === null) return [];
      if (FILE_NAMES.some((name) => target.endsWith(name))) return this.run(target, [], [...parents, path]);
      return objectsIn(this.files.documents(target)).map((object) => ({ object, prefix: "", suffix: "" }));
    });
    const withComponents = kustomization
      .get("components")
      .items.flatMap((reference) => layer.open(reference) ?? [])
      .reduce(
        (resources, target) => this.run(target, resources, [...parents, path]),
        generate([...gathered, ...own], layer),
      );
    return TRANSFORMERS.reduce((resources, transform) => transform(resources, layer), withComponents);
  }

  private open(referrer: string, relative: string): string | null {
    const target = resolvePath(folderOf(referrer), relative);
    const path = [target, ...FILE_NAMES.map((name) => resolvePath(target, name))].find((candidate) =>
      this.files.tree.has(candidate),
    );
    if (path) this.used.add(path);
    else this.files.skip(referrer, `read in part: it refers to ${relative}, which is not in the source`);
    return path ?? null;
  }
}
