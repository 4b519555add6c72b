import { JOB_FOLDER, RUNNING_METHOD } from "@/lib/model/name-hints";
import type { Framework } from "../../evaluate/framework";
import type { Trigger } from "../../evaluate/machine";
import { argumentAt, stringOf, type Closure, type Value } from "../../evaluate/values";
import { citationOf } from "../common/classes";

function nameOf(definition: Value): string | undefined {
  return definition.kind === "object"
    ? (stringOf(definition.fields.get("id")) ?? stringOf(definition.fields.get("name")))
    : undefined;
}

function fieldsOf(value: Value | undefined): ReadonlyMap<string, Value> {
  return value?.kind === "object" && !value.type ? value.fields : new Map();
}

function workOf(definition: Value): Closure | undefined {
  const [, work] = [...fieldsOf(definition)].find(([key]) => key === "handler" || RUNNING_METHOD.test(key)) ?? [];
  return work?.kind === "closure" ? work : undefined;
}

/** Jobs that are described by an object with a name and a function: Trigger.dev's, Graphile Worker's, and a service's own. */
export const jobDefinitions: Framework = (analysis) => {
  const added = new Set<Closure["function"]>();
  const add = (name: string | undefined, work: Closure | undefined, kind: Trigger["kind"] = "timer"): void => {
    if (name === undefined || !work || added.has(work.function)) return;
    added.add(work.function);
    analysis.emit("trigger", { kind, name, citation: citationOf(work), handlers: [work] });
  };
  return {
    called({ path, name }, { arguments: given }) {
      if (path === "graphile-worker.run")
        for (const [task, work] of fieldsOf(fieldsOf(argumentAt(given, 0)).get("taskList")))
          add(task, work.kind === "closure" ? work : undefined, "consumer");
      if ((name !== "task" && name !== "schemaTask") || !path.startsWith("@trigger.dev/sdk")) return;
      const definition = argumentAt(given, 0);
      add(nameOf(definition), workOf(definition));
    },
    discover() {
      for (const file of analysis.modules.reachable().filter(({ path }) => JOB_FOLDER.test(path)))
        for (const exported of Object.keys(file.exports ?? {})) {
          const definition = analysis.modules.exported(exported, [file])?.value;
          if (definition) add(nameOf(definition), workOf(definition));
        }
    },
  };
};
