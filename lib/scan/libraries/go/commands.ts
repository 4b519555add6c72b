import { closuresIn } from "../../evaluate/callbacks";
import { enabledBy } from "../../evaluate/framework";
import { select } from "../../evaluate/select";
import { stringOf, type Closure, type Handle } from "../../evaluate/values";
import { citationOf } from "../common/classes";

const RUNS_SERVICE = /^(?:serve|server|start|run|web|daemon|worker|agent)\b/;
const WORK = ["Before", "PersistentPreRun", "PersistentPreRunE", "PreRun", "PreRunE", "Action", "Run", "RunE"];

/** A program's real `main` is the command that runs the service. Its other commands are chores, and are left uncalled. */
export const commands = enabledBy(["github.com/spf13/cobra", "github.com/urfave/cli"], (analysis) => {
  const workOf = (command: Handle): Closure[] =>
    WORK.flatMap((field) => closuresIn([select(command, [`.${field}`], [command]) ?? []].flat(), 0));

  return {
    built(command) {
      if (!/\/(?:cobra\.Command|cli\.(?:App|Command))$/.test(command.path)) return;
      const word = stringOf(select(command, [".Use", ".Name"], [command])?.value) ?? "";
      const handlers = command.name === "App" || RUNS_SERVICE.test(word) ? workOf(command) : [];
      const main = handlers.at(-1);
      if (main)
        analysis.emit("trigger", {
          kind: "startup",
          name: `start-up of ${word || main.function.name}`,
          citation: citationOf(main),
          handlers,
        });
    },
  };
});
