import { closuresIn } from "../../evaluate/callbacks";
import type { Framework } from "../../evaluate/framework";
import { UNKNOWN, optionsOf } from "../../evaluate/values";
import { methodOn } from "../common/values";

const GOCRON = /\/gocron(?:\/v\d+)?\.(?:.*\.)?(?:Do|NewTask)$/;

/** The jobs of robfig/cron and its forks, which are functions or have a `Run` method, and those of gocron. */
export const schedulers: Framework = (analysis) => ({
  call({ name, callee, arguments: given, citation }) {
    const path = callee.kind === "handle" ? callee.path : "";
    const takesJob = (name === "AddJob" || name === "Schedule") && path.includes("/cron");
    if (name !== "AddFunc" && !takesJob && !((name === "Do" || name === "NewTask") && GOCRON.test(path)))
      return undefined;
    const runners = given
      .flatMap(({ value }) => (takesJob ? optionsOf(value) : []))
      .flatMap((value) => methodOn(value, "Run") ?? []);
    const handlers = [...closuresIn(given, takesJob ? 1 : 0), ...runners];
    if (handlers[0]) analysis.emit("trigger", { kind: "timer", name: handlers[0].function.name, citation, handlers });
    return UNKNOWN;
  },
});
