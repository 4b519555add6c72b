import type { Statement } from "../area";
import { uselessDefaultOf, type Call, type RetryPolicy } from "../call";
import { groupBy } from "../collections";
import { counted, formatDuration } from "../prose";
import { type AreaDescriber, type Evidence, largestFirst, someOf, state } from "./evidence";

const SHOWN_OF_EACH = 3;

/** The words for what a call does, or null where it does not do it. Calls with the same words share a statement. */
type Behaviour = (call: Call) => string | null;

function statementsOf(calls: readonly Call[], behaviour: Behaviour): Statement[] {
  const showing = calls.filter((call) => behaviour(call) !== null);
  return largestFirst(groupBy(showing, (call) => `${call.from}\n${behaviour(call)}`))
    .slice(0, SHOWN_OF_EACH)
    .map((group) => {
      const [first] = group;
      const targets = group.flatMap(({ to }) => to ?? []);
      const places = group.length > 1 ? ` in ${group.length} places` : "";
      return state(`${first.from} calls ${someOf(targets)}${places} ${behaviour(first)}.`, group, [
        first.from,
        ...targets,
      ]);
    });
}

function describeRetry({ attempts, backoff, origin }: RetryPolicy): string {
  const bound =
    attempts === "unbounded"
      ? " and no limit on their number"
      : attempts
        ? `, up to ${counted(attempts, "try", "tries")} in all`
        : "";
  const pause = backoff === "none" ? ", without a pause" : backoff === "exponential" ? ", with growing pauses" : "";
  return `with ${origin === "library-default" ? "built-in " : ""}retries${bound}${pause}`;
}

const retries: Behaviour = ({ retry, retries: [policy] }) => (retry && policy ? describeRetry(policy) : null);

const timeLimit: Behaviour = (call) => {
  const { timeout, deadline } = call;
  if (!timeout || uselessDefaultOf(call) !== null) return null;
  const length = deadline?.milliseconds ? ` of ${formatDuration(deadline.milliseconds)}` : "";
  return `with ${deadline?.origin === "library-default" ? "a default" : "a"} time limit${length}`;
};

const breaker: Behaviour = (call) =>
  call.breaker ? "through a circuit breaker, which stops calling after repeated failures" : null;
const fallback: Behaviour = (call) =>
  call.fallback || call.onError.outcome === "fallback" ? "with a fallback in case of failure" : null;
const fatal: Behaviour = ({ onError }) => (onError.outcome === "fatal" ? "and stops altogether if that fails" : null);

/** A call with no limit of its own is bounded all the same when every caller sets one. */
function noTimeLimit({ entryPoints }: Evidence): Behaviour {
  const reachesOf = groupBy(
    entryPoints.flatMap(({ reaches }) => reaches),
    ({ call }) => call,
  );
  return (call) => {
    const { id, timeout } = call;
    const limit = uselessDefaultOf(call);
    if (limit !== null)
      return `with only its library's limit of ${formatDuration(limit)}, so a slow answer keeps it waiting`;
    const callersMayBound = reachesOf.get(id)?.every((reach) => reach.timeout !== false) ?? false;
    return timeout === false && !callersMayBound ? "with no time limit, so a slow answer keeps it waiting" : null;
  };
}

function undetermined(calls: readonly Call[]): Statement {
  const open = calls.filter(({ timeout }) => timeout === null);
  const sentence = `For ${open.length} of ${counted(calls.length, "call")}, the source does not show whether there is a time limit.`;
  return state(
    sentence,
    open,
    open.map(({ from }) => from),
    "unknown",
  );
}

export const resilience: AreaDescriber = {
  statements(evidence) {
    const calls = evidence.calls.filter(({ from, to }) => evidence.isApplication(from) && evidence.isApplication(to));
    const resolved = calls.filter(({ to }) => to !== null);
    const requests = resolved.filter(({ effect }) => effect !== "consume" && effect !== "acknowledge");
    return [
      ...statementsOf(requests, noTimeLimit(evidence)),
      ...[retries, breaker, fatal, fallback, timeLimit].flatMap((behaviour) => statementsOf(resolved, behaviour)),
      undetermined(calls),
    ];
  },
  absence:
    "Looked for time limits, retries, circuit breakers and fallbacks, and found no call to a known dependency to judge them by.",
};
