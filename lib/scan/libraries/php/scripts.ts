import { dirname, join } from "node:path/posix";
import type { FileIr } from "../../ir/nodes";
import type { Framework } from "../../evaluate/framework";
import { firstArgument } from "../../evaluate/library-functions";
import type { Invocation } from "../../evaluate/machine";
import { ABSENT, UNKNOWN, argumentAt, isEmpty, stringOf, union, type Closure, type Value } from "../../evaluate/values";
import { PAGE } from "../../languages/php/lower/file";
import { serviceFolder } from "../common/service";

const DOCUMENT_ROOT = /^(?:.*\/)?(?:public|public_html|html|www|htdocs|web|src)\//;

/** Included files, Laravel's `config()`, and scripts that are pages of their own. */
export const scripts: Framework = (analysis) => {
  const { modules } = analysis;
  const folder = join(serviceFolder(analysis), ".");
  const byPath = new Map(analysis.files.map((file) => [file.path, file]));
  const included = new Set<FileIr>();
  let servesPages = false;

  const asFunction = (file: FileIr): Closure => ({
    kind: "closure",
    function: modules.program.topLevelOf(file),
    scope: modules.scopeOf(file),
    self: null,
    owner: null,
  });
  const resultOf = (file: FileIr | undefined): Value => {
    if (!file) return UNKNOWN;
    modules.run(file);
    return union(modules.scopeOf(file).activation.returns.map(({ value }) => value));
  };
  const include = (invocation: Invocation): Value => {
    const path = stringOf(firstArgument(invocation)) ?? "";
    const file = byPath.get(path.startsWith("/") ? join(".", path) : join(dirname(invocation.citation.file), path));
    if (file) included.add(file);
    return file && servesPages ? analysis.functions.invoke(asFunction(file), [], invocation, "direct") : resultOf(file);
  };
  const configured = ({ arguments: given, scope }: Invocation): Value => {
    const [name, ...keys] = stringOf(argumentAt(given, 0))?.split(".") ?? [];
    const whole = resultOf(byPath.get(join(folder, `config/${name}.php`)));
    const value = keys.reduce((section, key) => analysis.member(section, key, scope), whole);
    const isCertain = !isEmpty(value) && value.kind !== "setting";
    return union([value, isCertain ? ABSENT : argumentAt(given, 1)]);
  };

  return {
    functions: { require: include, config: configured, "Illuminate.Support.Facades.Config.get": configured },
    discover() {
      // Without a router, a script runs once for each request, and so does what it includes.
      const pages = analysis.files.filter((file) => file.marks?.includes(PAGE) && !included.has(file));
      if (pages.length === 0 || analysis.emitted("trigger").some(({ kind }) => kind === "route")) return;
      servesPages = true;
      for (const file of [...pages, ...included]) modules.scopeOf(file).activation.steps.length = 0;
      for (const file of pages) {
        const path = file.path.slice(folder === "." ? 0 : folder.length + 1).replace(DOCUMENT_ROOT, "");
        const citation = { file: file.path, line: file.body[0]?.line ?? 1 };
        analysis.emit("trigger", { kind: "route", name: `* /${path}`, citation, handlers: [asFunction(file)] });
      }
    },
  };
};
