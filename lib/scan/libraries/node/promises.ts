import type { Deadline } from "@/lib/model/call";
import { lastName, someNode } from "../../ir/walk";
import type { Framework } from "../../evaluate/framework";
import { firstArgument, protectSince } from "../../evaluate/library-functions";
import type { Invocation } from "../../evaluate/machine";
import { deadlineOf } from "../../evaluate/durations";
import { mentions } from "../../evaluate/site";
import { UNKNOWN, argumentAt, elementOf, optionsOf, union, type Value } from "../../evaluate/values";

/** `new Promise((resolve) => given.then(resolve))`, where the function around it is given that promise. */
function settlesWithParameter({ expression, scope }: Invocation): boolean {
  const names = scope.activation.function.definition.parameters.map(({ name }) => name);
  return someNode(
    [expression],
    (node) => node.kind === "member" && node.name === "then" && mentions([node.object], names),
  );
}

/** Promises, timers and abort signals, and the ways that they are combined into a time limit. */
export const promises: Framework = (analysis) => {
  /** Set while the callback of a `setTimeout` is evaluated. */
  let timer: Deadline | null = null;

  const setTimer = (invocation: Invocation): Value => {
    const outer = timer;
    timer = deadlineOf(argumentAt(invocation.arguments, 1), invocation.citation, analysis);
    analysis.callBack(
      firstArgument(invocation),
      invocation.arguments.slice(2).map(({ value }) => value),
      invocation,
      "detached",
    );
    timer = outer;
    return UNKNOWN;
  };

  const newPromise = (invocation: Invocation): Value => {
    const results: Value[] = [];
    const limit: Value = { kind: "context", deadline: null };
    // A promise that only a timer fulfils limits nothing by itself, but ends a race as surely as one that rejects.
    const pause: Value = { kind: "context", deadline: null };
    const outer = timer;
    timer = null;
    const resolve = ({ arguments: given }: Invocation): Value => {
      if (timer && given.length === 0) pause.deadline ??= timer;
      else results.push(argumentAt(given, 0));
      return UNKNOWN;
    };
    const reject = (): Value => {
      limit.deadline ??= timer;
      return UNKNOWN;
    };
    analysis.callBack(
      firstArgument(invocation),
      [
        { kind: "native", run: resolve },
        { kind: "native", run: reject },
      ],
      invocation,
    );
    timer = outer;
    if (limit.deadline) {
      const { activation } = invocation.scope;
      protectSince(invocation, { deadline: limit.deadline });
      if (settlesWithParameter(invocation)) activation.protectsArguments = { deadline: limit.deadline };
    }
    const timed = [limit, pause].find(({ deadline }) => deadline);
    return timed && results.length === 0 ? timed : union(results);
  };

  const race = (invocation: Invocation): Value => {
    const rivals = optionsOf(elementOf(firstArgument(invocation)));
    const limit = rivals.find((rival) => rival.kind === "context");
    if (limit?.deadline) {
      const { activation } = invocation.scope;
      const [list] = invocation.expression.arguments;
      const names = list?.value.kind === "list" ? list.value.items.map(lastName) : [];
      protectSince(invocation, { deadline: limit.deadline }, rivals);
      if (activation.function.definition.parameters.some(({ name }) => names.includes(name)))
        activation.protectsArguments = { deadline: limit.deadline };
    }
    return union(rivals.filter((rival) => rival !== limit));
  };

  const newController = (): Value => {
    const controller = analysis.newObject(null);
    const signal: Value = { kind: "context", deadline: null };
    const abort = (): Value => {
      signal.deadline ??= timer;
      return UNKNOWN;
    };
    controller.fields.set("signal", signal).set("abort", { kind: "native", run: abort });
    return controller;
  };

  return {
    functions: {
      setTimeout: setTimer,
      Promise: newPromise,
      "Promise.race": race,
      "Promise.resolve": firstArgument,
      "Promise.all": firstArgument,
      AbortController: newController,
      "AbortSignal.any": (invocation) => elementOf(firstArgument(invocation)),
      "AbortSignal.timeout": (invocation) => ({
        kind: "context",
        deadline: deadlineOf(firstArgument(invocation), invocation.citation, analysis),
      }),
    },
    call(invocation) {
      const { name, receiver } = invocation;
      if (!receiver || (name !== "then" && name !== "catch" && name !== "finally")) return undefined;
      const results = invocation.arguments.map(({ value }, position) =>
        analysis.callBack(value, [name === "then" && position === 0 ? receiver : UNKNOWN], invocation),
      );
      return name === "then" ? (results[0] ?? UNKNOWN) : receiver;
    },
  };
};
