import type { Framework } from "../../evaluate/framework";
import { firstArgument, joinedUrl, protectSince, settingNamed } from "../../evaluate/library-functions";
import type { Invocation } from "../../evaluate/machine";
import { deadlineOf, durationOf } from "../../evaluate/durations";
import { select } from "../../evaluate/select";
import {
  ABSENT,
  UNKNOWN,
  argumentAt,
  concatenate,
  constant,
  isAbsent,
  stringOf,
  union,
  type Value,
} from "../../evaluate/values";
import { RACED_WITH_SLEEP } from "../../languages/rust/lower/results";

const KEEPS_RECEIVER =
  /^(?:unwrap|expect|ok|ok_or(?:_else)?|map_err|inspect(?:_err)?|(?:with_)?context|wrap_err\w*|clone|cloned|to_owned|to_string|into|try_into|into_inner|get_ref|as_(?:ref|mut|str|deref\w*)|borrow(?:_mut)?|deref|lock|read|write|get|parse|expose_secret|unwrap_or_default|instrument|boxed|(?:into_)?iter|trace_request)$/;
const HOLDS_ARGUMENT =
  /(?:^|\.)(?:(?:Arc|Rc|Box|Mutex|RwLock|RefCell|Data|String|Secret\w*|Url|Uri)\.(?:new|from|clone|pin|parse|from_str|from_static|try_from)|Extension|block_on)$/;
const GIVES_CALLBACK_RESULT = /(?:^|\.)(?:Lazy(?:Lock|Cell)?\.new|get_or_(?:try_)?init|spawn_blocking|web\.block)$/;
const EMPTY_CELL = /(?:^|\.)(?:Once(?:Cell|Lock)\.(?:const_)?new|Default\.default|Err)$/;
const DURATION = /(?:^|\.)Duration\.from_(secs|millis|micros|mins)(?:_f\d+)?$/;
const UNITS: Record<string, string> = { secs: "s", millis: "ms", micros: "us", mins: "min" };
const TIME_LIMITS = ["tokio.time", "async_std.future", "actix_web.rt.time", "actix_rt.time", "rocket.tokio.time"];

/** The environment, durations, time limits, and the `Option`s, `Result`s and pointers that values travel in. */
export const standardLibrary: Framework = (analysis) => {
  const limited = (invocation: Invocation): Value => {
    const work = argumentAt(invocation.arguments, 1);
    protectSince(invocation, { deadline: deadlineOf(firstArgument(invocation), invocation.citation, analysis) }, [
      work,
    ]);
    return work;
  };
  /** backon's `work.retry(builder)`. */
  const retried = (work: Value, invocation: Invocation): Value => {
    const builder = firstArgument(invocation);
    const result = analysis.callBack(work, [], invocation);
    const stated = builder.kind === "handle" ? select(builder, ["with_max_times(0)"]) : undefined;
    const further = stated && analysis.settings.numberOf(stated.value)?.value;
    const attempts = further === undefined ? null : further + 1;
    const { citation } = invocation;
    protectSince(invocation, {
      retry: { attempts, backoff: null, jitter: null, origin: "code", citation, note: null },
    });
    return result;
  };
  const mapped = (value: Value, invocation: Invocation): Value => {
    const change = firstArgument(invocation);
    const result =
      change.kind === "handle"
        ? analysis.apply({ ...invocation, callee: change, receiver: null, name: change.name, arguments: [{ value }] })
        : analysis.callBack(change, [value], invocation);
    // A variable that no deployment sets leaves the default that follows.
    const isUnset = value.kind === "setting" && analysis.settings.find(value.name).length === 0;
    return result.kind === "duration" && isUnset ? ABSENT : result;
  };
  const onValue = (receiver: Value, invocation: Invocation): Value | undefined => {
    const { name, arguments: given, expression, scope } = invocation;
    const first = firstArgument(invocation);
    const isText = ["text", "constant", "setting", "union"].includes(receiver.kind);
    const takesNoKey = given.length === 0 || !/^(?:read|write|get|lock|parse)$/.test(name);
    if (KEEPS_RECEIVER.test(name) && takesNoKey) return receiver;
    if (/^(?:unwrap_or(?:_else)?|or(?:_else)?)$/.test(name))
      return union([receiver, first.kind === "closure" ? analysis.callBack(first, [], invocation) : first]);
    if ((name === "map" || name === "and_then") && receiver.kind !== "list") return mapped(receiver, invocation);
    if (name === "filter" && isText) return receiver;
    if (name === "join" && isText) return joinedUrl(receiver, first, analysis);
    if (name !== "push_str" || expression.callee.kind !== "member") return undefined;
    analysis.assign(expression.callee.object, concatenate([receiver, first]), scope, false);
    return UNKNOWN;
  };

  return {
    functions: {
      ...Object.fromEntries(
        ["std.env.var", "env.var", "dotenv.var", "dotenvy.var"].map((path) => [path, settingNamed]),
      ),
      ...Object.fromEntries(TIME_LIMITS.map((module) => [`${module}.timeout`, limited])),
      [RACED_WITH_SLEEP]: limited,
    },
    call(invocation) {
      const { callee, receiver, name } = invocation;
      const path = callee.kind === "handle" ? callee.path : name;
      const first = firstArgument(invocation);
      const unit = DURATION.exec(path)?.[1];
      if (unit) return durationOf(first, UNITS[unit] ?? "s", analysis);
      if (path.endsWith("Duration.new")) return durationOf(first, "s", analysis);
      if (HOLDS_ARGUMENT.test(path)) return first;
      if (GIVES_CALLBACK_RESULT.test(path)) return analysis.callBack(first, [], invocation);
      if (name === "retry" && receiver?.kind === "closure") return retried(receiver, invocation);
      if (EMPTY_CELL.test(path)) return UNKNOWN;
      // A pool stands for the connections of its manager.
      if (/^(?:r2d2|bb8|mobc|deadpool)\./.test(path) && first.kind === "handle" && first.library) return first;
      const isModule = receiver?.kind === "handle" && !receiver.parent;
      return receiver && !isModule ? onValue(receiver, invocation) : undefined;
    },
    called({ name, call, library }) {
      // Kafka's options are set by dotted keys, which a selector cannot spell.
      const key = library?.protocol === "kafka" && name === "set" ? stringOf(call?.arguments[0]?.value) : undefined;
      if (key && call) call.arguments = [{ name: key.replaceAll(".", "_"), value: argumentAt(call.arguments, 1) }];
      // `timeout(None)` turns a default off.
      const [limit] = call?.arguments ?? [];
      if (limit && name.includes("timeout") && isAbsent(limit.value)) limit.value = constant(false);
    },
  };
};
