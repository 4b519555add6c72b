import type { Citation } from "@/lib/model/citation";
import { measureOf } from "@/lib/model/measure";
import type { Signal } from "@/lib/model/operations";
import type { Expression } from "../../ir/nodes";
import { walk } from "../../ir/walk";
import type { Framework } from "../../evaluate/framework";
import type { Invocation } from "../../evaluate/machine";
import { select } from "../../evaluate/select";
import type { Handle } from "../../evaluate/values";

const OPENTELEMETRY =
  /^(?:[cC]reate_?|Int64|Float64|[uif]64_)(?:observable_?)?(up_?down_?counter|counter|histogram|gauge)$|^(upDownCounter|counter|histogram|gauge)Builder$/i;
const PROMETHEUS = /^(?:New|Create)?(counter|histogram|summary|gauge|timer)(?:Vec|Func)?$/i;
const METRICS_LIBRARY = /prom|metric|meter/i;
const STATSD_LIBRARY = /statsd|hot-shots/i;
/** A StatsD metric is never declared: the first use of a name makes it. */
const STATSD =
  /^(?:(?<counter>incr(?:ement)?(?:Counter)?|count)|(?<gauge>gauge|recordGaugeValue)|(?<timer>tim(?:ing|er|ed?)|measure|recordExecutionTime)|(?<histogram>histogram|distribution))$/i;
const EXPOSITION = /^# (HELP|TYPE) ([\w:]+) (.*)$/gm;

function instrumentOf(word: string): Signal["instrument"] {
  if (/^counter$/i.test(word)) return "counter";
  return /gauge|up_?down/i.test(word) ? "gauge" : "histogram";
}

/** The text that a name begins with, however the rest is joined on or formatted in. */
function leadingText(name: Expression | undefined): string | undefined {
  if (name?.kind === "literal") return String(name.value);
  if (name?.kind === "template") return leadingText(name.parts[0]);
  if (name?.kind === "binary") return leadingText(name.left);
  return name?.kind === "call" && name.callee.kind === "member" ? leadingText(name.callee.object) : undefined;
}

/** Metrics declared with OpenTelemetry, a Prometheus client or Micrometer, sent to StatsD, or written out by hand. */
export const metrics: Framework = (analysis) => {
  const declare = (
    name: string,
    word: string,
    citation: Citation,
    description = "",
    unit: string | null = null,
  ): void => {
    const instrument = instrumentOf(word);
    const signal = {
      name,
      node: analysis.service,
      measure: unit === "ms" ? "latency" : measureOf(name),
      instrument,
      unit,
      description,
      threshold: null,
    };
    analysis.emit("signal", { ...signal, kind: "metric", class: "verified", citations: [citation] });
  };
  const text = (handle: Handle, selectors: string[]): string | undefined => {
    const value = select(handle, selectors)?.value;
    return value && analysis.settings.describe(value);
  };
  const declareCalled = (handle: Handle, word: string, citation: Citation): void => {
    const parts = [
      ["(*).Namespace", "(*).namespace"],
      ["(*).Subsystem", "(*).subsystem"],
      ["(*).name", "(*).Name", "(0)"],
    ].map((selectors) => text(handle, selectors));
    // .NET's `Meter` takes the unit before the description.
    const hasUnit = analysis.language.id === "csharp" && handle.call?.typeArguments.length === 1;
    const position = hasUnit ? "(2)" : "(1)";
    const description = text(handle, [
      "(*).help",
      "(*).Help",
      "(*).documentation",
      "(*).description",
      "WithDescription(0)",
      position,
    ]);
    const name = parts.filter(Boolean).join("_");
    if (parts[2] && /^[\w.:/-]+$/.test(name))
      declare(
        name,
        word,
        citation,
        description,
        text(handle, ["(*).unit", "WithUnit(0)", ...(hasUnit ? ["(1)"] : [])]),
      );
  };
  const declareSent = (handle: Handle, { citation, expression }: Invocation): void => {
    const [word] = Object.entries(STATSD.exec(handle.name)?.groups ?? {}).find(([, method]) => method) ?? [];
    const written = word && (leadingText(expression.arguments[0]?.value) ?? text(handle, ["(0)"]));
    // What is filled in at the end of a name serves as a label does.
    const name = written?.replace(/[._:]*(?:[{%].*)?$/, "");
    if (!word || !name || !/^[\w.]+$/.test(name)) return;
    declare(name, word, citation, "", word === "timer" ? "ms" : null);
  };

  return {
    called(handle, invocation) {
      if (STATSD_LIBRARY.test(handle.path)) return declareSent(handle, invocation);
      const [, first, second] = OPENTELEMETRY.exec(handle.name) ?? [];
      const owner = handle.name === "builder" ? (handle.parent?.parent?.name ?? "") : handle.name;
      const word = first ?? second ?? (METRICS_LIBRARY.test(handle.path) ? PROMETHEUS.exec(owner)?.[1] : undefined);
      if (word) declareCalled(handle, word, invocation.citation);
    },
    discover() {
      for (const file of analysis.files.filter(({ path }) =>
        /metric|prometheus|server|main|app|index/i.test(path.slice(path.lastIndexOf("/") + 1)),
      )) {
        let isExposition = false;
        walk(
          file.body,
          (node) =>
            void (isExposition ||=
              node.kind === "literal" && typeof node.value === "string" && node.value.includes("# TYPE ")),
        );
        if (isExposition) declareExposed(file.path, analysis.tree.read(file.path) ?? "");
      }
    },
  };

  function declareExposed(file: string, source: string): void {
    const help = new Map<string, string>();
    source.split("\n").forEach((line, index) => {
      for (const [, keyword, name = "", rest = ""] of line
        .replace(/^.*?(?=# [HT])/, "")
        .replaceAll("\\n", "\n")
        .matchAll(EXPOSITION)) {
        if (keyword === "HELP") help.set(name, rest);
        else declare(name, /^\w+/.exec(rest)?.[0] ?? "", { file, line: index + 1 }, help.get(name));
      }
    });
  }
};
