import { remembered } from "@/lib/model/collections";
import { closuresIn } from "../../evaluate/callbacks";
import { isUnder } from "../../evaluate/ecosystem";
import { enabledBy } from "../../evaluate/framework";
import type { Invocation } from "../../evaluate/machine";
import { UNKNOWN, optionsOf, union, type Closure, type Value } from "../../evaluate/values";
import { citationOf } from "../common/classes";

const CONTAINERS = ["go.uber.org/fx", "go.uber.org/dig", "github.com/google/wire"];
const PROVIDES = /^(?:Provide|NewSet|Build)$/;

/** The containers of fx, dig and Wire, which give a parameter what the constructor that returns its type has made. */
export const injection = enabledBy(CONTAINERS, (analysis) => {
  const { functions, types } = analysis;
  const constructors = new Map<Value, Closure>();
  const made = new Map<Closure, Value>();

  const provide = (constructor: Closure): void => {
    const { returns } = constructor.function.definition;
    const type = returns && types.resolve(returns, constructor.scope);
    if (type?.kind === "type" || type?.kind === "handle") constructors.set(type, constructor);
  };

  const build = (constructor: Closure): Value =>
    remembered(made, constructor, () => {
      // The second result is an error.
      const results = optionsOf(functions.resultOf(constructor));
      return union(results.map((result) => (result.kind === "list" ? (result.items[0] ?? UNKNOWN) : result)));
    });

  const invoke = (work: Closure): void => {
    const name = `start-up of ${work.function.name}`;
    analysis.emit("trigger", { kind: "startup", name, citation: citationOf(work), handlers: [work] });
  };

  return {
    call({ callee, name, arguments: given, citation }: Invocation) {
      if (callee.kind !== "handle" || !CONTAINERS.some((root) => isUnder(callee.path, root))) return undefined;
      if (PROVIDES.test(name)) closuresIn(given, 1).forEach(provide);
      else if (name === "Invoke") closuresIn(given, 1).forEach(invoke);
      else if (name !== "Annotate") return undefined;
      return analysis.handles.call(callee, given, citation);
    },
    inject({ type }, scope) {
      const constructor = type && constructors.get(types.resolve(type, scope));
      const value = constructor && build(constructor);
      return value?.kind === "unknown" ? undefined : value;
    },
  };
});
