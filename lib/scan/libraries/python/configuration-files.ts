import { basename } from "node:path/posix";
import { parse } from "yaml";
import { parseIni } from "../../documents/ini";
import { loadedText, valueOfData } from "../../evaluate/imported-data";
import type { Framework } from "../../evaluate/framework";
import type { Invocation } from "../../evaluate/machine";
import { UNKNOWN, argumentAt, constant, isAbsent, optionsOf, stringOf, union } from "../../evaluate/values";
import type { ObjectValue, Value } from "../../evaluate/values";
import { openObject, pathOf } from "../common/values";
import { commandOf, folderOf } from "./commands";
import { keyword } from "./values";

/** Settings that code loads from a YAML, JSON or INI file, or takes from its command line. */
export const configurationFiles: Framework = (analysis) => {
  const parsers = new Set<Value>();
  const flags = openObject(analysis);

  /** Paths are built in too many ways to follow, so a file is found by its name, when the service has only one. */
  const textOf = (source: Value): string | undefined => {
    const [option = UNKNOWN] = optionsOf(source);
    if (option.kind === "handle" && option.name === "read" && option.parent?.parent)
      return textOf(option.parent.parent);
    if (option.kind === "handle") return textOf(argumentAt(option.call?.arguments ?? [], 0));
    const name = basename(analysis.settings.describe(source) ?? "");
    const folder = folderOf(analysis.service, analysis);
    const [file, other] = analysis.tree.files.filter(
      ({ path, role }) => role === "product" && path.startsWith(folder) && basename(path) === name,
    );
    return file && !other ? loadedText(file.path, analysis) : undefined;
  };
  const loader =
    (read: (text: string) => unknown) =>
    (invocation: Invocation): Value => {
      const text = textOf(argumentAt(invocation.arguments, 0));
      try {
        return text === undefined ? UNKNOWN : valueOfData(read(text), analysis);
      } catch {
        return UNKNOWN;
      }
    };
  const [loadYaml, loadSections] = [
    loader((text) => parse(text, { merge: true, logLevel: "error" })),
    loader(parseIni),
  ];
  const newParser = (): Value => {
    const parser = openObject(analysis);
    parsers.add(parser);
    return parser;
  };
  const onParser = (parser: ObjectValue, invocation: Invocation): Value => {
    const { name, arguments: given, scope } = invocation;
    const loaded = /^read(?:_file)?$/.test(name) ? loadSections(invocation) : UNKNOWN;
    if (loaded.kind === "object") for (const [key, section] of loaded.fields) parser.fields.set(key, section);
    const [section, option] = given.map(({ value }) => stringOf(value));
    if (!name.startsWith("get") || !section || !option) return UNKNOWN;
    const found = analysis.member(analysis.member(parser, section, scope), option, scope);
    return isAbsent(found) ? keyword(given, "fallback") : found;
  };
  const addFlag = ({ arguments: given }: Invocation): Value => {
    const flag = given.map(({ value }) => stringOf(value)).find((text) => /^--[\w-]+$/.test(text ?? ""));
    if (!flag) return UNKNOWN;
    const passed = new RegExp(`${flag}[ =]+["']?([^\\s"']+)`).exec(commandOf(analysis.service, analysis))?.[1];
    const value = passed ? constant(passed) : union([UNKNOWN, keyword(given, "default")]);
    flags.fields.set(
      stringOf(keyword(given, "dest")) ?? flag.slice(2).replaceAll("-", "_"),
      passed?.includes("$") ? UNKNOWN : value,
    );
    return UNKNOWN;
  };

  return {
    functions: {
      ...Object.fromEntries(
        ["yaml.safe_load", "yaml.load", "yaml.full_load", "json.load"].map((path) => [path, loadYaml]),
      ),
      "configparser.ConfigParser": newParser,
      "configparser.RawConfigParser": newParser,
    },
    call(invocation) {
      const { receiver, name } = invocation;
      if (receiver?.kind === "object" && parsers.has(receiver)) return onParser(receiver, invocation);
      if (!pathOf(invocation).startsWith("argparse.")) return undefined;
      return name === "add_argument" ? addFlag(invocation) : name === "parse_args" ? flags : undefined;
    },
  };
};
