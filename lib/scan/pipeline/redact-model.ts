import type { Citation } from "@/lib/model/citation";
import { remembered } from "@/lib/model/collections";
import type { Workload } from "@/lib/model/deployment";
import { REDACTED, redactSetting, secretsInText } from "@/lib/platform/redact";
import { secretInArgument } from "@/lib/platform/redaction/commands";
import { masked } from "@/lib/platform/redaction/spans";
import type { Secrets } from "../secrets";

/** Paths must match their snippets, and snippets are redacted as whole files before they are cut. */
const LEFT_ALONE = new Set(["file", "files", "folder", "snippets"]);

function redactWorkload(workload: Workload, secrets: Secrets | undefined): Workload {
  const { command, settings, labels, citation } = workload;
  const traced = (value: string, { file }: Citation): string =>
    secrets?.known.maskInterpolated(value, () => secrets.maskedText(file) ?? "") ?? value;
  return {
    ...workload,
    labels: Object.fromEntries(Object.entries(labels).map(([name, value]) => [name, redactSetting(name, value)])),
    command: command.map((word, index) => {
      const start = secretInArgument(command, index);
      return start === null ? traced(redactSetting("", word), citation) : word.slice(0, start) + REDACTED;
    }),
    settings: settings.map((setting) => {
      const { name, value, fromSecret } = setting;
      return {
        ...setting,
        value: value && (fromSecret ? REDACTED : traced(redactSetting(name, value), setting.citation)),
      };
    }),
  };
}

/** A copy with every string redacted: operations, addresses and descriptions can all quote a secret. */
export function redactModel<Model extends { workloads: Workload[] }>(model: Model, secrets?: Secrets): Model {
  const known = new Map<string, string>();
  // Paths share their frames, and their copies do too.
  const copies = new Map<object, object>();
  const redactText = (text: string): string =>
    masked(text, [...secretsInText(text), ...(secrets?.known.copiesIn(text) ?? [])]);
  function redactDeeply(value: unknown): unknown {
    if (typeof value === "string") return remembered(known, value, () => redactText(value));
    if (Array.isArray(value)) return value.map(redactDeeply);
    if (typeof value !== "object" || value === null) return value;
    return remembered(copies, value, () => {
      const copy: Record<string, unknown> = { ...value };
      for (const key in copy) if (!LEFT_ALONE.has(key)) copy[key] = redactDeeply(copy[key]);
      return copy;
    });
  }
  return redactDeeply({
    ...model,
    workloads: model.workloads.map((workload) => redactWorkload(workload, secrets)),
  }) as Model;
}
