import { enabledBy } from "../../evaluate/framework";
import { stringOf } from "../../evaluate/values";
import { addIfCalling, classesOf } from "../common/classes";
import { itemsOf } from "../common/values";
import { applicationSetting } from "./application-settings";

const HOOKS = ["process_request", "__call__", "process_view", "process_response"];

/** Each of the service's own classes in `MIDDLEWARE` is one entry point, so that its calls do not fill every route's. */
export const djangoMiddleware = enabledBy(["django"], (analysis) => ({
  discover() {
    const listed = itemsOf(applicationSetting("MIDDLEWARE", analysis)).map((item) => stringOf(item)?.split(".").at(-1));
    for (const type of classesOf(analysis).filter(({ definition }) => listed.includes(definition.name)))
      addIfCalling(type, { kind: "route", name: "* /*", methods: HOOKS }, analysis);
  },
}));
