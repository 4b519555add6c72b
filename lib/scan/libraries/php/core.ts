import { dirname } from "node:path/posix";
import { spreadInto } from "../../evaluate/expressions";
import type { Framework } from "../../evaluate/framework";
import {
  ALL_SETTINGS,
  firstArgument,
  formatted,
  passingOn,
  protectSince,
  settingNamed,
} from "../../evaluate/library-functions";
import type { Invocation } from "../../evaluate/machine";
import { UNKNOWN, argumentAt, constant, optionsOf, stringOf, type Value } from "../../evaluate/values";

const UNCHANGED = "trim rtrim ltrim strtolower intval floatval strval array_filter stream_context_create";

/** The environment, and the functions that addresses and options pass through. */
export const core: Framework = (analysis) => {
  const merged = ({ arguments: given }: Invocation): Value => {
    const result = analysis.newObject(null);
    for (const source of given.flatMap(({ value }) => optionsOf(value))) spreadInto(result, source);
    return result;
  };
  /** `getenv(name, localOnly)` has no default. */
  const variable = (invocation: Invocation): Value =>
    settingNamed({ ...invocation, arguments: invocation.arguments.slice(0, 1) });
  /** Laravel's `retry(times, work)`. */
  const retried = (invocation: Invocation): Value => {
    const { arguments: given, citation } = invocation;
    const result = analysis.callBack(argumentAt(given, 1), [], invocation);
    const attempts = analysis.settings.numberOf(argumentAt(given, 0))?.value ?? null;
    protectSince(invocation, {
      retry: { attempts, backoff: null, jitter: null, origin: "code", citation, note: null },
    });
    return result;
  };
  return {
    values: { $_ENV: ALL_SETTINGS },
    functions: {
      ...passingOn(UNCHANGED),
      getenv: variable,
      env: settingNamed,
      sprintf: formatted,
      array_merge: merged,
      array_replace: merged,
      array_merge_recursive: merged,
      array_replace_recursive: merged,
      retry: retried,
      dirname: (invocation) => {
        const path = stringOf(firstArgument(invocation));
        return path === undefined ? UNKNOWN : constant(dirname(path));
      },
    },
  };
};
