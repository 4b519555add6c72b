import type { Citation } from "@/lib/model/citation";
import { nameOf, resolvePath } from "../../documents/paths";
import type { Value } from "../../documents/value";
import { parseYaml } from "../../documents/yaml";
import { objectsIn } from "../kubernetes/cluster";
import { type Chart, contextOf } from "./chart";
import { COMMON_LIBRARY, commonHelpers } from "./common-library";
import type { UnpackedSource } from "./packed";
import { releaseLabelsIn } from "./release-labels";
import { parseTemplate } from "./template/parser";
import { MISSING_TEXT, Renderer } from "./template/renderer";
import type { Statement } from "./template/syntax";

interface Rendered {
  objects: Value[];
  /** Those in which a missing template would have written whole lines. */
  incomplete: Value[];
  /** False when a template failed, which may have been the one that scales a workload. */
  isWhole: boolean;
  templates: string[];
  /** By workload, the pod labels that another release would change. */
  releaseLabels: Map<string, string[]>;
}

function isMissing(line: string): boolean {
  return line.trim() === MISSING_TEXT;
}

/** The objects of a chart and its subcharts. A template that cannot be evaluated costs only its own. */
export function renderCharts(charts: readonly Chart[], release: string, { files, cite }: UnpackedSource): Rendered {
  const paths = charts.flatMap((chart) =>
    files
      .under(resolvePath(chart.folder, "templates"))
      .filter((path) => !/NOTES\.txt$|\.md$|templates\/tests\//.test(path))
      .map((path) => ({ chart, path })),
  );
  const templates = paths.flatMap(({ chart, path }) => {
    const template = files.parsed(path, "template", (text) => parseTemplate(text, path));
    return template ? { chart, path, ...template } : [];
  });
  // A parent's definitions win over its subcharts'.
  const definitions = templates
    .toReversed()
    .flatMap(({ path, body, definitions: own }): [string, Statement[]][] => [[path, body], ...own]);
  const renderer = new Renderer(new Map([...commonHelpers(), ...definitions]));
  const comparisons: (() => [string, string[]][])[] = [];
  const rendered: Rendered = {
    releaseLabels: new Map(),
    objects: [],
    incomplete: [],
    isWhole: templates.length === paths.length,
    templates: templates.map(({ path }) => path),
  };

  for (const { chart, path, body } of templates.filter((template) => !nameOf(template.path).startsWith("_"))) {
    try {
      const { objects, lines } = objectsOf(renderer.render(body, contextOf(chart, release, path, files)), path, cite);
      const forAnother = (): Value[] =>
        objectsOf(renderer.render(body, contextOf(chart, "another", path, files, "elsewhere")), path, cite).objects;
      comparisons.push(() => releaseLabelsIn(objects, forAnother));
      rendered.objects.push(
        ...objects.filter((object) => !object.get("metadata", "annotations", "helm.sh/hook").text?.includes("test")),
      );
      if (lines.some(isMissing)) rendered.incomplete.push(...objects);
    } catch (error) {
      rendered.isWhole = false;
      files.fail(path, error, "the template could not be evaluated: ");
    }
  }
  const manifest = resolvePath(charts[0]?.folder ?? "", "Chart.yaml");
  const [[missing], [refusal]] = [renderer.missing, renderer.refusals];
  if (missing)
    files.skip(manifest, `read in part: it includes templates that are not in the source, such as "${missing}"`);
  if (refusal) files.skip(manifest, `read in part: it needs more values than the source gives, and says "${refusal}"`);
  // Last, since a template can change the values that later ones read.
  rendered.releaseLabels = new Map(comparisons.flatMap((compare) => compare()));
  return rendered;
}

function objectsOf(
  output: ReturnType<Renderer["render"]>,
  path: string,
  cite: UnpackedSource["cite"],
): { objects: Value[]; lines: string[] } {
  const locate = (line: number): Citation => {
    const origin = output.originOf(line);
    return cite(origin && origin.file !== COMMON_LIBRARY ? origin : { file: path, line: 1 });
  };
  const lines = output.text.split("\n");
  return {
    objects: objectsIn(parseYaml(lines.map((line) => (isMissing(line) ? "" : line)).join("\n"), locate)),
    lines,
  };
}
