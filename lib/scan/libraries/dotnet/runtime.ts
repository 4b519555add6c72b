import type { Deadline } from "@/lib/model/call";
import { closuresIn } from "../../evaluate/callbacks";
import type { Framework, LibraryFunction } from "../../evaluate/framework";
import {
  firstArgument,
  formatted,
  joinedBy,
  joinedUrl,
  passingOn,
  settingNamed,
} from "../../evaluate/library-functions";
import type { Invocation } from "../../evaluate/machine";
import { deadlineOf, durationOf } from "../../evaluate/durations";
import { ABSENT, UNKNOWN, argumentAt, constant, elementOf, isEmpty, type Value } from "../../evaluate/values";
import { NAME_OF_TYPE, UNTYPED_NEW } from "../../languages/csharp/lower/calls";
import { isInBrowser, objectWith } from "./helpers";

const UNITS = { Milliseconds: "ms", Seconds: "s", Minutes: "min", Hours: "h", Days: "d" };
const CONVERSIONS =
  "int.Parse double.Parse Int32.Parse Convert.ToInt32 Task.FromResult ValueTask.FromResult Options.Create";
const KEEPS_ITEMS = /^(?:ToList|ToArray|AsEnumerable|Where|OrderBy|Distinct|Reverse|OfType|Cast)$/;
const PICKS_ITEM = /^(?:First|Single|Last)(?:OrDefault)?$/;

/** The parts of the base class library that carry addresses, durations and work. */
export const runtime: Framework = (analysis) => {
  const durations = Object.entries(UNITS).map(([word, unit]): [string, LibraryFunction] => [
    `TimeSpan.From${word}`,
    (invocation) => durationOf(firstArgument(invocation), unit, analysis),
  ]);
  const tokenSource: LibraryFunction = (invocation) => {
    const limit = firstArgument(invocation);
    return { kind: "context", deadline: invocation.arguments.length > 0 ? deadline(limit, invocation) : null };
  };
  const deadline = (limit: Value, { citation }: Invocation): ReturnType<typeof deadlineOf> => {
    analysis.emit("deadline", "context");
    return deadlineOf(limit, citation, analysis);
  };
  const runs: LibraryFunction = (invocation) => analysis.callBack(firstArgument(invocation), [], invocation);

  return {
    values: { "string.Empty": constant(""), "String.Empty": constant(""), "CancellationToken.None": ABSENT },
    functions: {
      ...Object.fromEntries(durations),
      ...passingOn(CONVERSIONS),
      TimeSpan: ({ arguments: given }) => clockDuration(given.map(({ value }) => value)),
      "TimeSpan.Parse": (invocation) => durationOf(firstArgument(invocation), "d", analysis),
      "Environment.GetEnvironmentVariable": (invocation) =>
        settingNamed({ ...invocation, arguments: invocation.arguments.slice(0, 1) }),
      "string.Format": formatted,
      "String.Format": formatted,
      "string.Concat": joinedBy(""),
      "Path.Combine": joinedBy("/"),
      Uri: ({ arguments: given }) => {
        const [base, path] = [argumentAt(given, 0), argumentAt(given, 1)];
        return isEmpty(path) || path.kind === "handle" ? base : joinedUrl(base, path, analysis);
      },
      "QueryHelpers.AddQueryString": firstArgument,
      [UNTYPED_NEW]: (invocation) => (invocation.expression.initializer ? undefined : firstArgument(invocation)),
      [NAME_OF_TYPE]: (invocation) => {
        const type = firstArgument(invocation);
        return type.kind === "type" ? constant(type.definition.name) : UNKNOWN;
      },
      Lazy: (invocation) => objectWith(analysis, { Value: runs(invocation) ?? UNKNOWN }),
      "Task.Run": runs,
      "Task.Factory.StartNew": runs,
      CancellationTokenSource: tokenSource,
      "CancellationTokenSource.CreateLinkedTokenSource": ({ arguments: given }) => {
        const linked = given.flatMap(({ value }) => (value.kind === "context" && value.deadline) || []);
        return { kind: "context", deadline: linked[0] ?? null };
      },
      Timer: ({ arguments: given, citation, scope }) => {
        const handlers = closuresIn(given, 0);
        const name = handlers[0]?.function.name ?? scope.activation.function.name;
        if (handlers.length > 0 && !isInBrowser(scope))
          analysis.emit("trigger", { kind: "timer", name, citation, handlers });
        return undefined;
      },
    },
    call(invocation) {
      const { receiver, name } = invocation;
      const first = firstArgument(invocation);
      if (receiver?.kind === "closure" && name === "Invoke") return analysis.apply({ ...invocation, callee: receiver });
      if (name === "WaitAsync" && receiver) {
        const limit =
          first.kind === "duration"
            ? deadlineOf(first, invocation.citation, analysis)
            : first.kind === "context" && first.deadline;
        if (limit) protectReceiver(invocation, limit);
      }
      if (receiver?.kind === "list")
        return KEEPS_ITEMS.test(name) ? receiver : PICKS_ITEM.test(name) ? elementOf(receiver) : undefined;
      if (receiver?.kind === "context" && name === "CancelAfter") receiver.deadline = deadline(first, invocation);
      if (receiver?.kind !== "handle") return undefined;
      // A deadline is a time from now, whose length is all that matters.
      if (!/^DateTime(?:Offset)?\.(?:Utc)?Now$/.test(receiver.path)) return undefined;
      const [, unit] = Object.entries(UNITS).find(([word]) => name === `Add${word}`) ?? [];
      return name === "Add" ? first : unit === undefined ? undefined : durationOf(first, unit, analysis);
    },
  };
};

/** Bounds the call whose task a method is called on. */
function protectReceiver({ scope, expression: { callee }, receiver }: Invocation, deadline: Deadline): void {
  for (const step of scope.activation.steps) {
    const isChained = callee.kind === "member" && step.expression === callee.object;
    if (isChained || (receiver?.kind === "handle" && step.returned === receiver)) step.protections.push({ deadline });
  }
}

/** `new TimeSpan(hours, minutes, seconds)`, or with days before them. */
function clockDuration(values: readonly Value[]): Value {
  const seconds = [86_400, 3600, 60, 1].slice(-values.length);
  const parts = values.map(
    (value, position) => Number(value.kind === "constant" ? value.value : NaN) * (seconds[position] ?? NaN),
  );
  const total = parts.reduce((sum, part) => sum + part, 0);
  return { kind: "duration", milliseconds: values.length < 3 || Number.isNaN(total) ? null : total * 1000 };
}
