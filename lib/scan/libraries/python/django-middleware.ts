import { enabledBy } from "../../evaluate/framework";
import { stringOf } from "../../evaluate/values";
import { citationOf, classesOf, handlerOf } from "../common/classes";
import { itemsOf } from "../common/values";
import { applicationSetting } from "./application-settings";

const HOOKS = ["process_request", "__call__", "process_view", "process_response"];

/** Each of the service's own classes in `MIDDLEWARE` is one entry point, so that its calls do not fill every route's. */
export const djangoMiddleware = enabledBy(["django"], (analysis) => ({
  discover() {
    const listed = itemsOf(applicationSetting("MIDDLEWARE", analysis)).map((item) => stringOf(item)?.split(".").at(-1));
    for (const type of classesOf(analysis).filter(({ definition }) => listed.includes(definition.name))) {
      const handlers = HOOKS.flatMap((hook) => handlerOf(type, [hook], analysis) ?? []);
      for (const handler of handlers) analysis.functions.enter(handler);
      if (handlers.some((handler) => analysis.functions.activations.get(handler.function)?.leadsOut))
        analysis.emit("trigger", { kind: "route", name: "* /*", citation: citationOf(type), handlers });
    }
  },
}));
