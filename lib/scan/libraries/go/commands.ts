import { closuresIn } from "../../evaluate/callbacks";
import { enabledBy } from "../../evaluate/framework";
import { select } from "../../evaluate/select";
import { stringOf, type Closure, type Handle } from "../../evaluate/values";
import { citationOf } from "../common/classes";

const RUNS_SERVICE = /^(?:serve|server|start|run|web|daemon|worker|agent)\b/;
const COMMAND = /\/(?:cobra\.Command|cli\.(?:App|Command))$/;
const EXECUTES = /^(?:Run|Execute)(?:Context)?$/;
const WORK = ["Before", "PersistentPreRun", "PersistentPreRunE", "PreRun", "PreRunE", "Action", "Run", "RunE"];

/** A program's real `main` is the command that runs the service. Its other commands are chores, and are left uncalled. */
export const commands = enabledBy(["github.com/spf13/cobra", "github.com/urfave/cli"], (analysis) => {
  const workOf = (command: Handle): Closure[] =>
    WORK.flatMap((field) =>
      closuresIn([select(command, [`.${field}`], [command, ...(command.attachments ?? [])]) ?? []].flat(), 0),
    );
  const started = new Set<Closure["function"]>();
  const wordOf = (command: Handle): string => stringOf(select(command, [".Use", ".Name"], [command])?.value) ?? "";
  const start = (command: Handle): void => {
    const handlers = workOf(command);
    const main = handlers.at(-1);
    if (!main || started.has(main.function)) return;
    started.add(main.function);
    const name = `start-up of ${wordOf(command) || main.function.name}`;
    analysis.emit("trigger", { kind: "startup", name, citation: citationOf(main), handlers });
  };

  return {
    built(command) {
      if (COMMAND.test(command.path) && (command.name === "App" || RUNS_SERVICE.test(wordOf(command)))) start(command);
    },
    // The root command runs when no other is named, whatever it is called.
    called({ name }, { receiver }) {
      if (receiver?.kind === "handle" && EXECUTES.test(name) && COMMAND.test(receiver.path)) start(receiver);
    },
  };
});
