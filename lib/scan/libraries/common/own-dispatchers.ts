import { HANDLER_TYPE, JOB_TYPE, RUNNING_METHOD } from "@/lib/model/name-hints";
import type { Framework } from "../../evaluate/framework";
import type { Trigger } from "../../evaluate/machine";
import type { Closure, TypeValue } from "../../evaluate/values";
import { citationOf, classesOf, handlerOf } from "./classes";
import { triggeredFunctions } from "./service";

/** With fewer classes than this behind it, a base type is an ordinary abstraction. */
const FEWEST_IN_A_FAMILY = 3;

/** A Go type is known with its package's name: `job.Interface`, `scan.Job`. */
function fullNameOf({ definition: { name }, file }: TypeValue): string {
  return file.language === "go" ? `${file.path.split("/").at(-2) ?? "main"}.${name}` : name;
}

function kindOf(base: TypeValue): Trigger["kind"] | undefined {
  const name = fullNameOf(base);
  return JOB_TYPE.test(name) ? "timer" : HANDLER_TYPE.test(name) ? "rpc" : undefined;
}

/**
 * A service's own job runner or command bus picks a class by a name that it is sent, which evaluation cannot follow. The
 * classes are known by the base that they share, and each that no entry point leads to is one itself.
 */
export const ownDispatchers: Framework = (analysis) => ({
  finish() {
    const { types, functions } = analysis;
    const running = new Set(classesOf(analysis));
    const handled = triggeredFunctions(analysis);
    const added = new Set<TypeValue>();
    const isDispatched = (handler: Closure, familySize: number): boolean => {
      if (handled.has(handler.function)) return false;
      const evaluations = functions.activations.get(handler.function);
      // In a large family, the few that evaluation took for the receiver were an arbitrary choice.
      const isCalled = evaluations?.values().some(({ callers }) => callers.length > 0) ?? false;
      return evaluations?.leadsOut === true && (!isCalled || familySize > 2 * FEWEST_IN_A_FAMILY);
    };

    for (const base of types.all()) {
      const kind = kindOf(base);
      const methods = kind
        ? base.definition.methods.map(({ name }) => name).filter((name) => RUNNING_METHOD.test(name))
        : [];
      if (!kind || methods.length === 0) continue;
      const family = types
        .implementationsOf(base)
        .filter((type) => running.has(type) && types.implementationsOf(type).length === 0);
      for (const type of family.length >= FEWEST_IN_A_FAMILY ? family : []) {
        // A base class often wraps the one method that each job writes.
        const own = methods.find((name) => types.method(type, name, type)?.owner === type);
        const handler = added.has(type) ? undefined : handlerOf(type, own ? [own] : methods, analysis);
        if (!handler || !isDispatched(handler, family.length)) continue;
        added.add(type);
        analysis.emit("trigger", { kind, name: fullNameOf(type), citation: citationOf(type), handlers: [handler] });
      }
    }
  },
});
