import { audit, declareCritical, type AuditOptions } from "@/lib/audit";
import {
  baselineOf,
  baselineSchema,
  excessOver,
  failingFindings,
  withCurrentNames,
  type Baseline,
} from "@/lib/audit/baseline";
import { auditChange } from "@/lib/audit/change";
import type { AuditChange } from "@/lib/model/audit-change";
import { declarationsFileSchema } from "@/lib/model/audit-input";
import type { AuditPack } from "@/lib/model/audit-pack";
import { isRefusal, Refusal } from "@/lib/model/errors";
import type { Severity } from "@/lib/model/finding";
import { gauntletResultSchema } from "@/lib/model/gauntlet-result";
import { counted } from "@/lib/model/prose";
import type { SystemModel } from "@/lib/model/system-model";
import { refuseIfOfOtherSystem } from "@/lib/model/trials";
import { renderAudit, renderFirstPage, renderSlices, type AuditFormat } from "@/lib/report/audit";
import { renderChange } from "@/lib/report/audit/change";
import { toSarif } from "@/lib/report/audit/sarif";
import { EXIT } from "../../exit-codes";
import { note, print, printJson } from "../../output";
import { writeAtomically } from "../../store/files";
import { scanSources, type SourceOptions } from "../source-options";
import { readDocument } from "./read-document";

export interface AuditFlags extends SourceOptions {
  boundary?: string;
  all?: boolean;
  base?: string;
  list?: boolean;
  json?: boolean;
  format?: AuditFormat;
  declarations?: string;
  critical?: string[];
  gauntlet?: string[];
  failOn?: Severity;
  baseline?: string;
  writeBaseline?: string;
}

function optionsFrom({ boundary, all, declarations: file, gauntlet = [] }: AuditFlags): AuditOptions {
  const declared =
    file === undefined ? null : readDocument(file, "declarations file", declarationsFileSchema.nullable());
  return {
    boundary,
    all,
    declarations: declared?.slices ?? {},
    dismissals: declared?.dismissals ?? [],
    gauntletResults: gauntlet.map((path) => readDocument(path, "gauntlet result", gauntletResultSchema)),
  };
}

/** Sets the exit code and does not throw, since standard output already holds the pack. */
function enforceGate(pack: AuditPack | AuditChange, threshold: Severity, baseline: Baseline | undefined): void {
  // A baseline can accept what a change brings, but says nothing of a further site of what it knew before.
  const failing = pack.findings.filter(
    (finding) =>
      failingFindings([finding], threshold, "change" in finding && finding.change === "spread" ? undefined : baseline)
        .length > 0,
  );
  const level = threshold === "critical" ? threshold : `${threshold} or worse`;
  const which = [level, "base" in pack && "new", baseline && "not covered by the baseline"]
    .filter(Boolean)
    .join(" and ");
  if (pack.verdict !== "evidence-blocked" && failing.length === 0) {
    return note(`The gate passes: no finding is ${which}. The verdict is "${pack.verdict}".`);
  }
  process.exitCode = EXIT.checkFailed;
  if (pack.verdict === "evidence-blocked") return note("The gate fails: nothing could be audited.");
  note(`The gate fails: ${counted(failing.length, "finding is", "findings are")} ${which}.`);
  for (const finding of failing) {
    const excess = baseline && excessOver(baseline, finding);
    note(`  - ${finding.severity} ${finding.id}: ${finding.title}${excess ? ` (${excess})` : ""}`);
  }
}

async function saveBaseline(path: string, { verdict, findings }: AuditPack): Promise<void> {
  if (verdict === "evidence-blocked")
    throw new Refusal("bad-input", "Nothing could be audited, so no baseline was written.");
  await writeAtomically(path, `${JSON.stringify(baselineOf(findings), null, 2)}\n`);
  note(`Saved ${counted(findings.length, "finding")} to ${path}.`);
}

function printPack(pack: AuditPack, { snippets }: SystemModel, { list, json, format }: AuditFlags): void {
  const { columns, isTTY } = process.stdout;
  if (list) return json ? printJson({ slices: pack.slices }) : print(renderSlices(pack, columns));
  if (json || format === "json") return printJson(pack);
  if (format === undefined && isTTY) return print(renderFirstPage(pack, columns));
  return format === "sarif"
    ? printJson(toSarif(pack))
    : print(renderAudit(pack, format ?? "terminal", snippets, columns));
}

function printChange(change: AuditChange, { json, format = "terminal" }: AuditFlags): void {
  if (json || format === "json") return printJson(change);
  return format === "sarif" ? printJson(toSarif(change)) : print(renderChange(change, format, process.stdout.columns));
}

async function scanBase(
  sources: readonly string[],
  flags: AuditFlags,
  revision: string,
): Promise<{ model: SystemModel; revision: string }> {
  note(`Reading ${revision} first.`);
  const model = await scanSources(sources, flags, revision).catch((error: unknown) => {
    // The change may be what adds the deployment. Any other refusal comes again.
    if (flags.deployment === undefined || !isRefusal(error)) throw error;
    return scanSources(sources, { ...flags, deployment: undefined }, revision);
  });
  return { model, revision };
}

export async function runAudit(sources: readonly string[], flags: AuditFlags): Promise<void> {
  const { failOn, writeBaseline } = flags;
  if (flags.baseline !== undefined && !failOn) throw new Refusal("bad-input", "--baseline needs --fail-on.");
  // Read before the scan, so that a mistake in a file is reported at once.
  const given = optionsFrom(flags);
  const baseline = flags.baseline === undefined ? undefined : readDocument(flags.baseline, "baseline", baselineSchema);
  const base = flags.base === undefined ? null : await scanBase(sources, flags, flags.base);
  const model = await scanSources(sources, flags);
  for (const result of given.gauntletResults ?? []) refuseIfOfOtherSystem(result, model.nodes);
  const options = { ...given, declarations: declareCritical(model, flags.critical ?? [], given.declarations) };
  if (base) {
    const change = auditChange(base.model, model, base.revision, options);
    printChange(change, flags);
    if (failOn) enforceGate(change, failOn, baseline && withCurrentNames(baseline, model.nodes));
    return;
  }
  const pack = audit(model, options);
  const whole =
    !options.all && (failOn || writeBaseline !== undefined) ? audit(model, { ...options, forGate: true }) : pack;

  if (writeBaseline !== undefined) await saveBaseline(writeBaseline, whole);
  printPack(pack, model, flags);
  if (failOn) enforceGate(whole, failOn, baseline && withCurrentNames(baseline, model.nodes));
}
