import type { Framework } from "../../evaluate/framework";
import { protectSince } from "../../evaluate/library-functions";
import type { Invocation, Step } from "../../evaluate/machine";
import { deadlineOf } from "../../evaluate/durations";
import { protectionOf } from "../../evaluate/protection";
import { ancestorsOf, isDropped } from "../../evaluate/site";
import { UNKNOWN, argumentAt, isAbsent, type Value } from "../../evaluate/values";
import { itemsOf } from "../common/values";
import { forward, keyword } from "./values";

/** Library methods that call a function with the arguments that follow it: where it stands, and whether they wait. */
const RUNNERS = new Map<string, [number, Step["manner"]]>([
  ["to_thread", [0, "callback"]],
  ["run_in_threadpool", [0, "callback"]],
  ["run_in_executor", [1, "callback"]],
  ["submit", [0, "callback"]],
  ["add_task", [0, "detached"]],
  ["start_soon", [0, "detached"]],
]);

const STARTS_TASK = /^(?:create_task|ensure_future)$/;

/** The coroutine has been evaluated already, as the call's argument. */
function detachArgument({ scope, expression, firstStep }: Invocation): void {
  for (const step of scope.activation.steps.slice(firstStep))
    if (step.expression === expression.arguments[0]?.value) step.manner = "detached";
}

/** `self.task = create_task(…)` keeps it only so that it can be stopped. */
function isKeptInField({ scope, expression }: Invocation): boolean {
  const holder = ancestorsOf({ from: scope.activation, expression }).at(-1);
  return holder?.kind === "assign" && holder.target.kind === "member";
}

/** Threads, executors, background tasks and the time limits of asyncio. */
export const concurrency: Framework = (analysis) => {
  const runFrom = (position: number, manner: Step["manner"], invocation: Invocation): Value => {
    const [work, ...values] = invocation.arguments.slice(position);
    return forward(work?.value ?? UNKNOWN, values, invocation, manner);
  };
  const thread = (invocation: Invocation): Value => {
    const values = itemsOf(keyword(invocation.arguments, "args")).map((value) => ({ value }));
    forward(keyword(invocation.arguments, "target"), values, invocation, "detached");
    return UNKNOWN;
  };
  const adapter = ({ arguments: given }: Invocation): Value => argumentAt(given, 0);
  return {
    functions: {
      "threading.Thread": thread,
      "multiprocessing.Process": thread,
      "asgiref.sync.sync_to_async": adapter,
      "asgiref.sync.async_to_sync": adapter,
      "asyncio.wait_for": (invocation) => {
        const work = argumentAt(invocation.arguments, 0);
        const limit = argumentAt(invocation.arguments, 1, "timeout");
        if (!isAbsent(limit))
          protectSince(invocation, { deadline: deadlineOf(limit, invocation.citation, analysis, "s") }, [work]);
        return work;
      },
    },
    call(invocation) {
      const { callee, name, scope, expression } = invocation;
      const isLeftToRun = (): boolean => isDropped({ from: scope.activation, expression });
      if (STARTS_TASK.test(name) && (isLeftToRun() || isKeptInField(invocation))) detachArgument(invocation);
      const [position, manner] = RUNNERS.get(name) ?? [];
      if (position !== undefined && manner && !(callee.kind === "handle" && callee.library))
        return runFrom(position, name === "submit" && isLeftToRun() ? "detached" : manner, invocation);
      if (callee.kind !== "handle" || !callee.policy?.breaker || !/^call(?:_async)?$/.test(name)) return undefined;
      const result = runFrom(0, "callback", invocation);
      protectSince(invocation, protectionOf(callee, analysis));
      return result;
    },
  };
};
