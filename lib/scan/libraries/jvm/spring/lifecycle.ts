import type { Invocation } from "../../../evaluate/machine";
import type { Analysis } from "../../../evaluate/analysis";
import { closuresIn } from "../../../evaluate/callbacks";
import type { Framework } from "../../../evaluate/framework";
import { UNKNOWN, argumentAt, type Closure, type TypeValue, type Value } from "../../../evaluate/values";
import { citationOf } from "../../common/classes";
import { annotatedMethods, onInstance, typeNote, typesOf } from "../annotations";
import { isInActiveProfile } from "./beans";

const STARTED = /(?:ApplicationReady|ApplicationStarted|ContextRefreshed|Startup)Event$/;
const REPEATS = /^schedule(?:AtFixedRate|WithFixedDelay)$/;
const RUNNER = /^(?:CommandLineRunner|ApplicationRunner|InitializingBean)$/;

/** The method that a class has for each of the container's interfaces. */
const STARTS: Record<string, string> = {
  CommandLineRunner: "run",
  ApplicationRunner: "run",
  InitializingBean: "afterPropertiesSet",
  SmartInitializingSingleton: "afterSingletonsInstantiated",
  SmartLifecycle: "start",
};

interface Listener {
  type: TypeValue;
  method: Closure;
  event: string;
}

function listenerClasses(analysis: Analysis): Listener[] {
  return typesOf(analysis).flatMap((type) => {
    const event = type.definition.bases.find(({ name }) => name === "ApplicationListener")?.arguments?.[0]?.name;
    const method = event && analysis.types.method(type, "onApplicationEvent", type);
    return method ? { type, method, event } : [];
  });
}

function startupMethods(analysis: Analysis): { type: TypeValue; method: Closure }[] {
  const annotated = annotatedMethods(analysis, "PostConstruct EventListener Bean").flatMap(({ note, type, method }) => {
    const { parameters, returns } = method.function.definition;
    if (note.name === "Bean") {
      const runner = RUNNER.test(returns?.name ?? "") ? analysis.functions.resultOf(onInstance(method, type)) : UNKNOWN;
      return runner.kind === "closure" ? { type, method: runner } : [];
    }
    const events = [parameters[0]?.type?.name ?? "", ...note.texts("value", "classes")];
    return note.name === "PostConstruct" || events.some((event) => STARTED.test(event))
      ? { type, method: onInstance(method, type) }
      : [];
  });
  const runners = typesOf(analysis).flatMap((type) =>
    type.definition.bases.flatMap(({ name }) => {
      const method = STARTS[name] && analysis.types.method(type, STARTS[name], type);
      return method ? { type, method } : [];
    }),
  );
  const inherited = [...runners, ...listenerClasses(analysis).filter(({ event }) => STARTED.test(event))].map(
    ({ type, method }) => ({ type, method: onInstance(method, type) }),
  );
  return [...annotated, ...inherited].filter(({ type }) => isInActiveProfile(typeNote(type, "Profile"), analysis));
}

/** A `Timer` repeats a task that is given a period, and Spring's scheduler one that is given a trigger. */
function repeats({ name, callee, arguments: given }: Invocation): boolean {
  if (name !== "schedule") return REPEATS.test(name);
  const when = argumentAt(given, 1);
  if (when.kind === "handle" && when.name.endsWith("Trigger")) return true;
  return given.length === 3 && callee.kind === "handle" && callee.path.endsWith("Timer.schedule");
}

function schedule({ arguments: given, citation, scope }: Invocation, analysis: Analysis): Value | undefined {
  const [handler] = closuresIn(given.slice(0, 1), 0);
  if (!handler) return undefined;
  const name = handler.function.owner ? handler.function.name : scope.activation.function.name;
  analysis.emit("trigger", { kind: "timer", name, citation, handlers: [handler] });
  return UNKNOWN;
}

/** What the container runs by itself: start-up hooks, schedules, and the listeners of the service's own events. */
export const lifecycle: Framework = (analysis) => ({
  discover() {
    for (const { method } of startupMethods(analysis)) {
      const name = `start-up in ${method.function.name}`;
      analysis.emit("trigger", { kind: "startup", name, citation: citationOf(method), handlers: [method] });
    }
    for (const { note, type, method } of annotatedMethods(analysis, "Scheduled Schedule Recurring XxlJob")) {
      analysis.emit("trigger", {
        kind: "timer",
        name: method.function.name,
        citation: note.citation,
        handlers: [onInstance(method, type)],
      });
    }
    // An event bus of Guava's kind hands each event to the methods that take its type.
    for (const { note, type, method } of annotatedMethods(analysis, "Subscribe ConsumeEvent")) {
      const name = method.function.definition.parameters[0]?.type?.name ?? method.function.name;
      analysis.emit("trigger", {
        kind: "consumer",
        name,
        citation: note.citation,
        handlers: [onInstance(method, type)],
      });
    }
  },
  call(invocation) {
    if (repeats(invocation)) return schedule(invocation, analysis);
    const event = argumentAt(invocation.arguments, 0);
    if (invocation.name !== "publishEvent" || event.kind !== "object" || !event.type) return undefined;
    const kinds = analysis.types.lineage(event.type).map(({ definition }) => definition.name);
    for (const { note, type, method } of annotatedMethods(analysis, "EventListener TransactionalEventListener")) {
      // A transactional listener runs once the work is committed, and cannot fail it.
      const manner = note.name === "EventListener" ? "callback" : "detached";
      if (kinds.includes(method.function.definition.parameters[0]?.type?.name ?? ""))
        analysis.callBack(onInstance(method, type), [event], invocation, manner);
    }
    for (const { type, method } of listenerClasses(analysis).filter((listener) => kinds.includes(listener.event)))
      analysis.callBack(onInstance(method, type), [event], invocation);
    return UNKNOWN;
  },
});
