import { analysisOf } from "../../evaluate/analysis";
import type { Invocation, TypeValue, Value } from "../../evaluate/domain";
import { callLibrary } from "../../evaluate/library-calls";
import { openObject } from "./values";

/**
 * A hook by which a query for one record gives an instance of its model, whose own methods may make further calls.
 * `modelQueriedBy` gives no model for any other call.
 */
export function givingRecords(
  modelQueriedBy: (invocation: Invocation) => TypeValue | undefined,
): (invocation: Invocation) => Value | undefined {
  let isQuerying = false;
  return (invocation) => {
    const model = isQuerying ? undefined : modelQueriedBy(invocation);
    if (!model) return undefined;
    isQuerying = true;
    callLibrary(invocation);
    isQuerying = false;
    return openObject(analysisOf(invocation.scope), model);
  };
}
