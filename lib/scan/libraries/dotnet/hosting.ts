import { unique } from "@/lib/model/collections";
import type { Framework } from "../../evaluate/framework";
import type { Invocation } from "../../evaluate/machine";
import { UNKNOWN, type TypeValue, type Value } from "../../evaluate/values";
import { chained, instanceOf, methodsNamed, ownTypeArgument, typeArguments } from "./helpers";
import { addCallingClasses, addClassTriggers, addIfCalling } from "../common/classes";
import { QUARTZ_JOB } from "../common/quartz";

const STARTS_HOST = /^(?:Run|RunAsync|RunConsoleAsync)$/;
const EVERY_REQUEST = { kind: "route", name: "* /*" } as const;

/** What the host runs for the program: a `Startup` class, middleware, hosted services, and the jobs of Quartz and Coravel. */
export const hosting: Framework = (analysis) => {
  const hosted: (TypeValue | Invocation)[] = [];
  const middleware = new Set<TypeValue>();
  const instancesToStart = (): Value[] =>
    unique(hosted.splice(0)).map((service) => {
      if ("kind" in service) return instanceOf(service, analysis);
      const factory = service.arguments[0]?.value;
      return factory?.kind === "closure" ? analysis.functions.resultOf(factory) : UNKNOWN;
    });
  const run = (instance: Value, names: string[], invocation: Invocation, manner: "callback" | "detached"): void => {
    for (const method of methodsNamed(instance, names)) analysis.callBack(method, [], invocation, manner);
  };

  return {
    call(invocation) {
      const { name, receiver, arguments: given } = invocation;
      const startup = name === "UseStartup" && ownTypeArgument(invocation, 0);
      if (startup) {
        run(
          instanceOf(startup, analysis),
          ["ConfigureServices", "ConfigureContainer", "Configure"],
          invocation,
          "callback",
        );
        return chained(invocation);
      }
      if (
        name === "AddHostedService" ||
        (name === "AddSingleton" && typeArguments(invocation)[0]?.name === "IHostedService")
      ) {
        hosted.push((given.length === 0 && ownTypeArgument(invocation, -1)) || invocation);
        return chained(invocation);
      }
      const added = name === "UseMiddleware" && ownTypeArgument(invocation, 0);
      if (added) middleware.add(added);
      if (!STARTS_HOST.test(name) || (receiver?.kind === "handle" && receiver.library)) return undefined;
      for (const instance of instancesToStart()) {
        run(instance, ["StartAsync"], invocation, "callback");
        run(instance, ["ExecuteAsync"], invocation, "detached");
      }
      return undefined;
    },
    discover() {
      const methods = instancesToStart().flatMap((each) => methodsNamed(each, ["StartAsync", "ExecuteAsync"]));
      for (const method of methods) analysis.functions.enter(method);
      for (const type of middleware)
        addIfCalling(type, { ...EVERY_REQUEST, methods: ["Invoke", "InvokeAsync"] }, analysis);
      addCallingClasses(analysis, [
        { ...EVERY_REQUEST, bases: "AuthenticationHandler", methods: ["HandleAuthenticateAsync"] },
      ]);
      addClassTriggers(analysis, { ...QUARTZ_JOB, bases: "IJob", methods: ["Execute"] });
      addClassTriggers(analysis, { kind: "timer", bases: "IInvocable", methods: ["Invoke"] });
    },
  };
};
