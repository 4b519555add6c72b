import type { Framework } from "../../evaluate/framework";
import { citationOf, classesOf, derivesFrom } from "../common/classes";
import { instanceOf } from "./helpers";

/** Clients can call each public method of a SignalR hub, and cause those for connecting and leaving. */
export const signalRHubs: Framework = (analysis) => ({
  discover() {
    for (const type of classesOf(analysis).filter((each) => derivesFrom(each, "Hub", analysis))) {
      const methods = analysis.types.methodsOf(
        type,
        instanceOf(type, analysis),
        (method) => !method.private && !method.role,
      );
      for (const method of methods)
        analysis.emit("trigger", {
          kind: "rpc",
          name: method.function.name,
          citation: citationOf(method),
          handlers: [method],
        });
    }
  },
});
