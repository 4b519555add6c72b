import { analysisOf } from "../../evaluate/analysis";
import { recordOperation } from "../../evaluate/library-calls";
import type { Framework } from "../../evaluate/framework";
import { firstArgument } from "../../evaluate/library-functions";
import type { Activation, Invocation } from "../../evaluate/machine";
import { UNKNOWN, mapOptions, type Handle, type Value } from "../../evaluate/values";

const TAKES_EXPRESSION =
  /^(?:Where|Select(?:Many)?|(?:Then)?Include|(?:Order|Then|Sort|Group)By\w*|(?:Group)?Join|Find|Project|Match)$/;
const STAGES = /DbContext\.Set\.(?:Add|Update|Remove|Attach)(?:Range)?(?:Async)?$/;
const STAYS_IN_PROCESS = /\.(?:ChangeTracker|Local|Model|Entity|Entry|Headers)\./;

/** LINQ over a client. Its lambdas describe a query, so that `order.Items.Any()` inside one is not another call. */
export const queries: Framework = (analysis) => {
  const compile = (): Value => ({ kind: "native", run: runCompiled });
  /** The table that each running function last changed. A context is shared, so only this says what a save is for. */
  const staged = new WeakMap<Activation, Handle>();
  return {
    called(handle, { scope }) {
      const table = handle.name.startsWith("SaveChanges") && staged.get(scope.activation);
      if (table) analysis.handles.attach(handle, table);
    },
    functions: { "EF.CompileQuery": compile, "EF.CompileAsyncQuery": compile },
    call(invocation) {
      const { callee, name, arguments: given, citation } = invocation;
      if (callee.kind !== "handle" || !callee.library?.target || callee.resultOf) return undefined;
      if (STAYS_IN_PROCESS.test(callee.path) && !name.startsWith("Load")) return UNKNOWN;
      if (STAGES.test(callee.path)) {
        staged.set(invocation.scope.activation, callee);
        return UNKNOWN;
      }
      const work = firstArgument(invocation);
      // An execution strategy may be given a library's method in place of a lambda.
      if (/Strategy\.Execute(?:Async)?$/.test(callee.path) && work.kind === "handle" && !work.call && !work.resultOf)
        return analysis.apply({ ...invocation, callee: work, name: work.name, arguments: [] });
      const isLambda = given.some(({ value }) => value.kind === "closure");
      return TAKES_EXPRESSION.test(name) && isLambda ? analysis.handles.call(callee, [], citation) : undefined;
    },
  };
};

/** A compiled query is run against the context that it is given. */
function runCompiled(invocation: Invocation): Value {
  const analysis = analysisOf(invocation.scope);
  return mapOptions(firstArgument(invocation), (context) => {
    const query =
      context.kind === "object" &&
      context.base?.kind === "handle" &&
      analysis.handles.member(context.base, invocation.name);
    if (!query || query.kind !== "handle" || !query.library) return UNKNOWN;
    return recordOperation(analysis.handles.call(query, [], invocation.citation), "read", invocation);
  });
}
