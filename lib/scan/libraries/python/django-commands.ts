import { groupBy } from "@/lib/model/collections";
import type { Analysis } from "../../evaluate/analysis";
import { enabledBy } from "../../evaluate/framework";
import type { Trigger } from "../../evaluate/machine";
import { citationOf, classesOf, handlerOf } from "../common/classes";

const COMMAND_FILE = /(?:^|\/)management\/commands\/([a-z]\w*)\.py$/;
const LAUNCHER = /(?:\.(?:sh|bash|conf|ini|service)|(?:^|\/)(?:run|Procfile|[\w.-]*cron[\w.-]*))$/;
const NOT_DEPLOYED = /(?:^|\/)(?:\.\w+|docs?)\//;
/** A line that passes its own arguments on is a wrapper for people to use. */
const RUNS_COMMAND = /^[^#\n]*(?:manage(?:\.py)?|django-admin) +(\w+)(?![^\n]*\$@)/gm;

/** The commands that a workload, a start-up script or a cron table runs. */
function launchedCommands({ tree, topology }: Analysis): Map<string, { kind: Trigger["kind"] }[]> {
  const scripts = tree.files
    .filter(({ path, role }) => role === "product" && LAUNCHER.test(path) && !NOT_DEPLOYED.test(path))
    .map(({ path }) => ({ text: tree.read(path) ?? "", isScheduled: /cron/i.test(path) }));
  const workloads = topology.workloads.map(({ command, type }) => ({
    text: command.join(" "),
    isScheduled: type === "CronJob",
  }));
  const runs = [...scripts, ...workloads].flatMap(({ text, isScheduled }) =>
    [...text.matchAll(RUNS_COMMAND)].map(
      ([, name = ""]) => ({ name, kind: isScheduled ? "timer" : "startup" }) as const,
    ),
  );
  return groupBy(runs, ({ name }) => name);
}

/** Django's management commands. One that nothing in the source starts is run by hand. */
export const djangoCommands = enabledBy(["django"], (analysis) => ({
  discover() {
    const commands = classesOf(analysis).filter(
      ({ definition, file }) => definition.name === "Command" && COMMAND_FILE.test(file.path),
    );
    if (commands.length === 0) return;
    const launched = launchedCommands(analysis);
    for (const type of commands) {
      const command = COMMAND_FILE.exec(type.file.path)?.[1] ?? "";
      const handler = handlerOf(type, ["handle"], analysis);
      const kind = launched.get(command)?.[0]?.kind ?? "command";
      const name = kind === "startup" ? `start-up of ${command}` : command;
      if (handler) analysis.emit("trigger", { kind, name, citation: citationOf(handler), handlers: [handler] });
    }
  },
}));
