import { enabledBy } from "../../evaluate/framework";
import { citationOf, classesOf, derivesFrom, handlerOf } from "../common/classes";
import { joinPaths } from "../common/routes";
import { typeNote } from "./annotations";

const VERBS = ["Get", "Post", "Put", "Delete"];

/** A servlet whose path is given outside its class, as in `web.xml`, is named for the class. */
export const servlets = enabledBy(["javax.servlet", "jakarta.servlet"], (analysis) => ({
  discover() {
    for (const type of classesOf(analysis).filter((each) => derivesFrom(each, "HttpServlet", analysis))) {
      const path = typeNote(type, "WebServlet")?.text("value", "urlPatterns");
      for (const verb of VERBS) {
        const handler = handlerOf(type, [`do${verb}`], analysis);
        if (!handler) continue;
        const name = path ? `${verb.toUpperCase()} ${joinPaths(path)}` : `${type.definition.name}.do${verb}`;
        analysis.emit("trigger", { kind: "route", name, citation: citationOf(handler), handlers: [handler] });
      }
    }
  },
}));
