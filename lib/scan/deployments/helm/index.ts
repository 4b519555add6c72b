import { groupBy, unique } from "@/lib/model/collections";
import { BUDGETS } from "../../budgets";
import type { Files } from "../../documents/files";
import { folderOf, isWithin, nameOf, resolvePath } from "../../documents/paths";
import type { Value } from "../../documents/value";
import { technologyOfImage } from "../catalog/technologies";
import { environmentNamed } from "../environment";
import { objectName } from "../kubernetes/cluster";
import { componentsOf } from "../kubernetes/workload";
import { type Component, component, type DeploymentDraft } from "../reader";
import { type Chart, dependenciesOf, loadCharts, valuesIn } from "./chart";
import { type UnpackedSource, withChartsUnpacked } from "./packed";
import { renderCharts } from "./render";
import type { Data } from "./template/data";

const VALUES_FILE = /^(values[._-].+|.+[._-]values)\.ya?ml$|^(values|env(ironment)?s?)\/[^/]+\.ya?ml$/;
const ROLE_WORD = /^(api|app|server|service|svc|web|worker|db|deployment|deploy|depl|statefulset|sts)$/;

/** One chart, with one set of values, under one name. */
export interface Installation {
  folder: string;
  /** Null for the chart's own name. */
  release: string | null;
  namespace: string | null;
  values: Data;
  /** The file to blame when it cannot be evaluated. */
  origin: string;
}

export interface Installed {
  components: Component[];
  files: string[];
}

/** The charts of a source. */
export class Charts {
  readonly folders: string[];
  private readonly source: UnpackedSource;

  constructor(private readonly files: Files) {
    this.folders = files.named(/^Chart\.yaml$/).map(folderOf);
    this.source = withChartsUnpacked(files);
  }

  /** Each chart is a deployment with its own values, and one more with each other values file beside it. */
  deployments(): DeploymentDraft[] {
    const { files, folders } = this;
    const subcharts = new Set(
      folders.flatMap((folder) => dependenciesOf(files, folder).map(({ location }) => location)),
    );
    const drafts = folders.filter((folder) => !subcharts.has(folder)).map((folder) => this.deploymentsOf(folder));
    tellApart(drafts.map((ofChart) => ofChart.flatMap(({ components }) => components)));
    return drafts.flat();
  }

  install({ folder, release: given, namespace, values, origin }: Installation): Installed {
    try {
      const charts = loadCharts(this.source.files, folder, values);
      const release = given ?? charts[0]?.name ?? "";
      const { objects, incomplete, isWhole, templates, releaseLabels } = renderCharts(charts, release, this.source);
      const teamName = (object: Value): string =>
        withoutRelease(objectName(object), release, charts[0]?.name ?? release);
      const doubted = new Set(incomplete.map((object) => `${object.get("kind").text} ${objectName(object)}`));
      const components = componentsOf(objects, teamName);
      for (const { workload } of components) {
        // The namespace is chosen at install, so the one that the chart was rendered for is not claimed.
        if ((workload.namespace ?? "default") === "default") workload.namespace = namespace;
        if (given === null && releaseLabels.has(workload.name))
          workload.releaseLabels = releaseLabels.get(workload.name);
        if (!isWhole) workload.replicas = null;
        if (!doubted.has(`${workload.type} ${workload.name}`)) continue;
        workload.incomplete = true;
        if (workload.replicas?.origin === "default") workload.replicas = null;
      }
      const inputs = charts.flatMap((chart) =>
        ["Chart.yaml", "values.yaml"].map((name) => resolvePath(chart.folder, name)),
      );
      return {
        components: [...components, ...charts.flatMap((chart) => this.absentComponents(chart, release))],
        files: unique([...inputs, origin, ...templates]).filter((path) => this.files.tree.has(path)),
      };
    } catch (error) {
      this.files.fail(origin, error, "the chart could not be evaluated: ");
      return { components: [], files: [] };
    }
  }

  private deploymentsOf(folder: string): DeploymentDraft[] {
    const { files } = this;
    const valuesFiles = valuesFilesOf(folder, this.folders, files);
    const { limit } = BUDGETS.valuesFiles;
    for (const file of valuesFiles.slice(limit)) files.spend("valuesFiles", { file, line: 1 });
    return [null, ...valuesFiles.slice(0, limit)].map((file) => ({
      id: `helm:${file ?? (folder || ".")}`,
      platform: "helm",
      environment: file
        ? environmentNamed(file.replace(/^.*?((?<![^/])ci\/)?([^/]+)$/, "$1$2"), { file, line: 1 })
        : null,
      ...this.install({
        folder,
        release: null,
        namespace: null,
        values: file && valuesIn(files, file),
        origin: file ?? resolvePath(folder, "Chart.yaml"),
      }),
    }));
  }

  private absentComponents({ absent }: Chart, release: string): Component[] {
    return absent.flatMap(({ name, dependency }) => {
      const [chart, citation] = [dependency.get("name").text ?? name, this.source.cite(dependency.citation)];
      this.files.skip(citation.file, `read in part: the chart ${chart} that it depends on is not in the source`);
      return productOfChart(chart, name, `${release}-${name}`, citation);
    });
  }
}

/** Of a chart from a registry only the name is known. That is enough for a node, and nothing is claimed of it. */
export function productOfChart(
  chart: string,
  name: string,
  fullName: string,
  citation: Value["citation"],
): Component[] {
  const technology = technologyOfImage(chart)?.id;
  const hosts = unique([name, ...["", "-master", "-primary", "-headless"].map((suffix) => fullName + suffix)]);
  return technology ? [component(name, "helm-dependency", citation, { technology, hosts })] : [];
}

/** Those in the chart's folder and, for a chart that has no neighbours, those beside that folder. */
function valuesFilesOf(folder: string, charts: string[], files: Files): string[] {
  const parent = folderOf(folder);
  const isAlone = charts.every((other) => isWithin(other, folder) || !isWithin(other, parent));
  const isValues = (path: string, home: string): boolean =>
    VALUES_FILE.test(path.slice(home.length).replace(/^\//, "")) && nameOf(path) !== "values.yaml";
  return unique(
    unique([folder, ...(isAlone ? [parent] : [])]).flatMap((home) =>
      files.under(home).filter((path) => isValues(path, home)),
    ),
  );
}

/** `shop-orders` in the release `shop` is `orders`, but `orders-api` in the release `orders` is not just `api`. */
function withoutRelease(name: string, release: string, chart: string): string {
  const rest = name.startsWith(`${release}-`) ? name.slice(release.length + 1) : name.replace(/(?:-helm)?-chart$/, "");
  // A chart that serves many releases lends none of them its name.
  if (rest === chart && name === `${release}-${chart}`) return release;
  return ROLE_WORD.test(rest) ? name : rest;
}

/** `orders-backend` and `users-backend`, from two charts, keep their whole names. */
function tellApart(byChart: readonly Component[][]): void {
  const all = byChart.flatMap((components, chart) => components.map((one) => ({ one, chart })));
  for (const namesakes of groupBy(all, ({ one }) => one.name).values()) {
    const isShortened = ({ one }: (typeof all)[number]): boolean => one.workload.name.endsWith(`-${one.name}`);
    if (unique(namesakes.filter(isShortened).map(({ chart }) => chart)).length < 2) continue;
    for (const { one } of namesakes.filter(isShortened)) one.name = one.workload.name;
  }
}
