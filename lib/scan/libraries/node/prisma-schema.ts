import { lineFinder } from "../../documents/lines";
import type { Framework } from "../../evaluate/framework";
import type { SettingValue } from "../../deployments/topology";
import { carried } from "../common/setting-files";

const DATASOURCE = /^\s*datasource\s+\w+\s*\{([^}]*)\}/m;

/** Gives Prisma's client the address and the kind of database that its schema names, as two settings. */
export const prismaSchema: Framework = ({ tree, topology, service }) => ({
  settings() {
    const schemas = tree.files.filter(({ path, role }) => role === "product" && path.endsWith(".prisma"));
    const own = schemas.filter(({ path }) => topology.servicesAt(path).includes(service));
    return (own.length > 0 ? own : schemas).flatMap(({ path }): SettingValue[] => {
      const text = tree.read(path) ?? "";
      const match = DATASOURCE.exec(text);
      if (!match?.[1]) return [];
      const citation = { file: path, line: lineFinder(text)(match.index + match[0].indexOf("{")) };
      const variable = /\burl\s*=\s*env\("(\w+)"\)/.exec(match[1])?.[1] ?? "DATABASE_URL";
      const provider = /\bprovider\s*=\s*"(\w+)"/.exec(match[1])?.[1];
      return [
        carried("prisma.url", `\${${variable}}`, citation),
        carried("prisma.provider", `${provider}://`, citation),
      ];
    });
  },
});
