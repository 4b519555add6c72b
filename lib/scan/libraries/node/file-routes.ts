import { relative } from "node:path/posix";
import type { FileIr } from "../../ir/nodes";
import { closuresIn } from "../../evaluate/callbacks";
import type { Framework } from "../../evaluate/framework";
import { dependsOn, serviceFolder } from "../common/service";

const BY_METHOD = Object.fromEntries(["GET", "POST", "PUT", "PATCH", "DELETE"].map((method) => [method, method]));
/** Nuxt's and Nitro's files, which may have their method before their extension. */
const NITRO_ROUTE = /^server(?:\/routes|(?=\/api\/))(\/.*?)(?:\.(get|post|put|patch|delete))?\.\w+$/;

/** Which exports of which files are routes in Next.js, SvelteKit, Medusa, Astro, Remix and React Router. */
const CONVENTIONS: { file: RegExp; exports: Record<string, string>; needs?: RegExp }[] = [
  {
    file: /^(?:src\/)?(?:app|routes|api)((?:\/.*)?)\/(?:route|\+server)\.\w+$/,
    exports: BY_METHOD,
  },
  { file: /^(?:src\/)?app((?:\/.*)?)\/page\.\w+$/, exports: { default: "GET" } },
  { file: /^(?:src\/)?pages(\/api\/.*)\.\w+$/, exports: { default: "*" } },
  { file: /^(?:src\/)?pages(\/.*)\.\w+$/, exports: { getServerSideProps: "GET", ...BY_METHOD } },
  // With only the browser's router, such as `react-router-dom`, loaders run in the browser.
  {
    file: /(?:^|\/)routes(\/.*)\.\w+$/,
    exports: { loader: "GET", action: "POST" },
    needs: /^@(?:remix-run|react-router|shopify)\/|^remix$/,
  },
];

/** Only in the flat routes of Remix and React Router does a dot stand for a slash. */
function urlOf(filePath: string, isFlat: boolean): string {
  const segments = filePath
    .replaceAll("[...", "[")
    .split(isFlat ? /[/.]/ : "/")
    .map((segment) => segment.replace(/\+$/, ""));
  const kept = segments.filter((segment) => segment && !/^(?:\(.*\)|_.*|@.*|index|route)$/.test(segment));
  return `/${kept.map((segment) => segment.replace(/^\[+(.*?)\]+$|^\$(.+)/, ":$1$2")).join("/")}`;
}

export const fileRoutes: Framework = (analysis) => {
  const add = (file: FileIr, exported: string, name: string): void => {
    const value = analysis.modules.exported(exported, [file])?.value;
    const handlers = value ? closuresIn([{ value }], 2) : [];
    const own = handlers.find((handler) => handler.function.file === file);
    const citation = { file: file.path, line: own?.function.definition.line ?? 1 };
    if (handlers.length > 0) analysis.emit("trigger", { kind: "route", name, citation, handlers });
  };
  return {
    discover() {
      const folder = serviceFolder(analysis);
      const isNitro = dependsOn(analysis, /^(?:nuxt|nitro)/);
      for (const file of analysis.files) {
        if (file.marks?.includes("browser")) continue;
        if (file.marks?.includes("use server")) {
          for (const exported of Object.keys(file.exports ?? {})) add(file, exported, `action ${exported}`);
        }
        const [, nitroPath, nitroMethod = "*"] = (isNitro && NITRO_ROUTE.exec(relative(folder, file.path))) || [];
        if (nitroPath) add(file, "default", `${nitroMethod.toUpperCase()} ${urlOf(nitroPath, false)}`);
        // In a workspace, the routes may be in any package that the service is built from.
        const [project] = analysis.projects.nearest(file.path);
        const places = [folder, project?.folder ?? folder].map((root) => relative(root, file.path));
        for (const { file: pattern, exports, needs } of CONVENTIONS) {
          const [path] = places.flatMap((place) => pattern.exec(place)?.[1] ?? []);
          if (path === undefined) continue;
          if (needs && project?.runsInBrowser && !project.uses.some((name) => needs.test(name))) continue;
          for (const [exported, method] of Object.entries(exports))
            add(file, exported, `${method} ${urlOf(path, "loader" in exports)}`);
        }
      }
    },
  };
};
