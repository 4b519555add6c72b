import type { GapKind } from "@/lib/model/gap";
import type { GapSite } from "../gaps";
import type { Skip, SourceFile } from "./source-tree";

const CAUSES: Partial<Record<GapKind, string>> = {
  "absent-submodule": "A submodule's files are not here, so what it calls and deploys is unknown.",
  "parse-error": "Some lines could not be parsed, so calls there may be missing.",
  "unreadable-settings": "A settings file could not be read, so the addresses and limits that it sets are unknown.",
  "unreadable-file": "A file could not be read, or only in part.",
};

/** The model's `skipped` gives each file's own reason. Its gaps give the cause that files share. */
export function gapsOfSkipped(skipped: readonly Skip[], servicesAt: (file: string) => readonly string[]): GapSite[] {
  // A clone names its submodules too, without saying where they are declared.
  const submodules = new Set(
    skipped.flatMap(({ file, citation }) => (citation?.file.endsWith(".gitmodules") ? file : [])),
  );
  return skipped
    .filter(({ file, kind }) => kind !== undefined || !submodules.has(file))
    .flatMap(({ file, reason, kind = "unreadable-file", citation }) => {
      const services = servicesAt(file);
      const site = {
        kind,
        reason: CAUSES[kind] ?? reason,
        citation: citation ?? (file.endsWith("/") ? null : { file, line: 1 }),
      };
      return (services.length > 0 ? services : [null]).map((node) => ({ ...site, node }));
    });
}

const LEFT_OUT_AS: Partial<Record<SourceFile["role"], string>> = {
  test: "tests",
  sample: "samples",
  generated: "generated code",
  vendored: "a library's code",
  asset: "scripts for browsers",
};

/** Code of a service that was not read only because of its folder's name. */
export function gapsOfLeftOut(
  files: readonly SourceFile[],
  servicesAt: (file: string) => readonly string[],
): GapSite[] {
  return files.flatMap(({ path, role, leftOutBy }) => {
    const reason = `Files under ${leftOutBy}/ were taken for ${LEFT_OUT_AS[role]}, and nothing that was read imports them.`;
    return servicesAt(path).map((node): GapSite => ({
      node,
      kind: "left-out",
      reason,
      citation: { file: path, line: 1 },
    }));
  });
}
