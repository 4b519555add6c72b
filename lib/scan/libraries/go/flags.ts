import type { Framework } from "../../evaluate/framework";
import { settingNamed } from "../../evaluate/library-functions";
import type { Invocation } from "../../evaluate/machine";
import { durationOf } from "../../evaluate/durations";
import { argumentAt, constant, stringOf, type Value } from "../../evaluate/values";
import { pathOf } from "../common/values";

const FLAG_SET = /^(?:flag\.|github\.com\/(?:spf13\/(?:pflag\.|cobra\..*Flags\.)|namsral\/flag\.))/;
const CLI_CONTEXT = /^github\.com\/urfave\/cli\.(?:Context|Command)\.(?:Global)?String$/;
const DEFINES = /^(String|StringSlice|Int|Duration)(Var)?(P)?$/;

/** Command-line flags, as the workload's command gives them or else by their defaults. */
export const flags: Framework = (analysis) => {
  const defined = new Map<string, Value>();

  const givenValue = (name: string): Value | undefined => {
    const workloads = analysis.topology.workloads.filter(({ node }) => node === analysis.service);
    const words = workloads.flatMap(({ command }) => command.flatMap((part) => part.split(/\s+/)));
    const flag = new RegExp(`^--?${name.replace(/\W/g, "\\$&")}(?:=(.*))?$`);
    const position = words.findIndex((word) => flag.test(word));
    return position < 0 ? undefined : constant(flag.exec(words[position] ?? "")?.[1] ?? words[position + 1] ?? "");
  };

  const define = ({ name: method, arguments: given }: Invocation): Value | undefined => {
    const [, type, writes, hasShorthand] = DEFINES.exec(method) ?? [];
    const position = writes ? 1 : 0;
    const name = stringOf(argumentAt(given, position));
    if (!type || !name) return undefined;
    const written = givenValue(name);
    const parsed = written && type === "Duration" ? durationOf(written, "ms", analysis) : written;
    const value = parsed ?? argumentAt(given, position + (hasShorthand ? 2 : 1));
    const target = argumentAt(given, 0);
    if (target.kind === "pointer") target.write(value);
    defined.set(name, value);
    return value;
  };

  return {
    call(invocation) {
      const path = pathOf(invocation);
      const name = stringOf(argumentAt(invocation.arguments, 0)) ?? "";
      // Such a flag is by custom also read from the variable of the same name.
      if (CLI_CONTEXT.test(path)) return givenValue(name) ?? settingNamed(invocation);
      if (!FLAG_SET.test(path)) return undefined;
      return invocation.name.startsWith("Get") ? defined.get(name) : define(invocation);
    },
  };
};
