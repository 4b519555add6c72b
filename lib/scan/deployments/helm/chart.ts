import { posix } from "node:path";
import { stayWithin } from "../../budgets";
import type { Value } from "../../documents/value";
import type { Files } from "../../documents/files";
import { folderOf, nameOf, resolvePath } from "../../documents/paths";
import { type Data, dataOf, dictionary, type Dictionary, entriesOf, fieldOf, overlaid, textOf } from "./template/data";

/** A chart is rendered as for a recent cluster. */
const KUBERNETES = { Major: "1", Minor: "31", Version: "v1.31.0", GitVersion: "v1.31.0" };
const BUILT_IN_API =
  /^(v1|(apps|batch|policy|networking\.k8s\.io|rbac\.authorization\.k8s\.io)\/v1|autoscaling\/v[12])(\/|$)/;

/** A chart or subchart with the values that it is given. */
export interface Chart {
  folder: string;
  name: string;
  metadata: Value;
  values: Data;
  /** The dependencies that it enables and that the source does not hold. */
  absent: { name: string; dependency: Value }[];
}

export function valuesIn(files: Files, path: string): Data {
  return dataOf(files.documents(path)[0]) ?? dictionary();
}

/** The chart in a folder, followed by every subchart that it enables. */
export function loadCharts(
  files: Files,
  folder: string,
  overrides: Data,
  alias: string | null = null,
  depth = 0,
): Chart[] {
  const [metadata] = files.documents(resolvePath(folder, "Chart.yaml"));
  if (!metadata) return [];
  stayWithin("nestedParts", depth);
  const values = overlaid(valuesIn(files, resolvePath(folder, "values.yaml")), overrides ?? dictionary());
  const chart: Chart = {
    folder,
    name: alias ?? metadata.get("name").text ?? nameOf(folder),
    metadata,
    values,
    absent: [],
  };
  const subcharts = dependenciesOf(files, folder).flatMap(({ name, dependency, location }) => {
    const conditions = (dependency.get("condition").text ?? "").split(",").map((path) =>
      path
        .trim()
        .split(".")
        .reduce((parent, key) => fieldOf(parent, key), values),
    );
    if (conditions.find((condition) => typeof condition === "boolean") === false) return [];
    if (location === null) chart.absent.push({ name, dependency });
    const given = overlaid(fieldOf(values, name), dictionary([["global", fieldOf(values, "global") ?? dictionary()]]));
    const loaded = location === null ? [] : loadCharts(files, location, given, name, depth + 1);
    // A parent sees its subcharts' defaults under their names.
    if (loaded[0]) Object.assign(values ?? {}, dictionary([[name, loaded[0].values]]));
    return loaded;
  });
  return [chart, ...subcharts];
}

export function dependenciesOf(
  files: Files,
  folder: string,
): { name: string; dependency: Value; location: string | null }[] {
  const vendored = files
    .named(/^Chart\.yaml$/)
    .filter((path) => folderOf(folderOf(path)) === resolvePath(folder, "charts"))
    .flatMap((path) => files.documents(path));
  const declared = ["Chart.yaml", "requirements.yaml"]
    .flatMap((name) => files.documents(resolvePath(folder, name)))
    .flatMap((document) => document.get("dependencies").items);
  const isSame = (left: Value, right: Value): boolean => left.get("name").text === right.get("name").text;
  return [...declared, ...vendored.filter((chart) => !declared.some((other) => isSame(chart, other)))].map(
    (dependency) => {
      const linked = /^file:\/\/(.*)/.exec(dependency.get("repository").text ?? "")?.[1];
      const manifest =
        vendored.find((chart) => isSame(chart, dependency))?.citation.file ??
        (linked ? resolvePath(folder, `${linked}/Chart.yaml`) : "");
      return {
        name: dependency.get("alias").or(dependency.get("name")).text ?? "",
        dependency,
        location: files.tree.has(manifest) ? folderOf(manifest) : null,
      };
    },
  );
}

/** The objects that Helm gives to a template. */
export function contextOf(
  { folder, name, metadata, values }: Chart,
  release: string,
  template: string,
  files: Files,
  namespace = "default",
): Dictionary {
  const capitalised = entriesOf(dataOf(metadata)).map(
    ([key, value]) => [key.charAt(0).toUpperCase() + key.slice(1), value] as const,
  );
  const read = (path: Data = ""): string => files.text(resolvePath(folder, textOf(path)));
  const glob = (pattern: Data = ""): Data => {
    const expression = new RegExp(
      `^${textOf(pattern)
        .replace(/[^\w*/]/g, "\\$&")
        .replace(/\*+/g, (stars) => (stars.length > 1 ? ".*" : "[^/]*"))}$`,
    );
    const matching = files
      .under(folder)
      .map((path) => posix.relative(folder, path))
      .filter((path) => expression.test(path));
    const inline = (encode: (text: string) => string) => (): string =>
      matching.map((path) => `${nameOf(path)}: ${JSON.stringify(encode(read(path)))}`).join("\n");
    // Hidden from `range`, which visits only the files.
    return Object.defineProperties(dictionary(matching.map((path) => [path, read(path)])), {
      AsConfig: { value: inline(String) },
      AsSecrets: { value: inline((text) => Buffer.from(text).toString("base64")) },
    });
  };
  const object = (fields: Record<string, Data>): Dictionary => dictionary(Object.entries(fields));
  return object({
    Values: values,
    Chart: dictionary([...capitalised, ["Name", name]]),
    Release: object({
      Name: release,
      Namespace: namespace,
      Service: "Helm",
      IsInstall: true,
      IsUpgrade: false,
      Revision: 1,
    }),
    Capabilities: object({
      KubeVersion: object(KUBERNETES),
      HelmVersion: object({ Version: "v3.16.0" }),
      APIVersions: object({ Has: (version) => BUILT_IN_API.test(textOf(version)) }),
    }),
    Template: object({ Name: template, BasePath: resolvePath(folder, "templates") }),
    Files: object({ Get: read, GetBytes: read, Lines: (path) => read(path).split("\n"), Glob: glob }),
  });
}
