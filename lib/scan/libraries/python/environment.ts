import type { Framework } from "../../evaluate/framework";
import { ALL_SETTINGS, firstArgument, settingNamed } from "../../evaluate/library-functions";
import type { Invocation } from "../../evaluate/machine";
import { UNKNOWN, argumentAt, constant, isAbsent, union, type Value } from "../../evaluate/values";
import { pathOf } from "../common/values";
import { keyword } from "./values";

const READER =
  /^(?:environs?\.Env|starlette\.config\.Config)(?:\.(str|int|float|url|list|db|db_url|dj_db_url|cache|cache_url))?$/;

/** Environment variables, read directly or through decouple, django-environ, environs or Starlette. */
export const environment: Framework = () => {
  const read = (name: Value, invocation: Invocation): Value =>
    union([settingNamed({ ...invocation, arguments: [{ value: name }] }), keyword(invocation.arguments, "default")]);
  const readOr = (usual: string, name: Value, invocation: Invocation): Value =>
    read(isAbsent(name) ? constant(usual) : name, invocation);
  return {
    values: { "os.environ": ALL_SETTINGS },
    functions: {
      "os.getenv": settingNamed,
      "dotenv.dotenv_values": () => ALL_SETTINGS,
      "decouple.config": settingNamed,
      "dj_database_url.parse": firstArgument,
      "dj_database_url.config": (invocation) =>
        readOr("DATABASE_URL", argumentAt(invocation.arguments, 0, "env"), invocation),
    },
    call(invocation) {
      const { callee, receiver, name, arguments: given } = invocation;
      if (receiver?.kind === "settings")
        return name === "copy" ? receiver : name === "setdefault" ? UNKNOWN : undefined;
      const match = READER.exec(pathOf(invocation));
      if (!match || callee.kind !== "handle" || !(match[1] ?? callee.call)) return undefined;
      if (match[1]?.includes("db")) return readOr("DATABASE_URL", argumentAt(given, 0), invocation);
      if (match[1]?.includes("cache")) return readOr("CACHE_URL", argumentAt(given, 0), invocation);
      return callee.path.startsWith("environs") ? settingNamed(invocation) : read(argumentAt(given, 0), invocation);
    },
  };
};
