import { analysisOf } from "../../evaluate/analysis";
import { givingRecords } from "../common/records";
import { chainOf } from "../common/values";
import { djangoOrm, sqlAlchemy } from "./sql";
import { dottedName } from "../../ir/walk";
import type { Framework } from "../../evaluate/framework";
import type { Invocation } from "../../evaluate/machine";
import type { Handle, TypeValue } from "../../evaluate/values";

const ONE_RECORD = /^(?:a?get|a?create|first|last|latest|one|one_or_none|\w+_or_404)$/;

/** The model that a query is on: the class that it starts from, or the first that it is given. */
export function modelOf(handle: Handle, { expression, scope, arguments: given }: Invocation): TypeValue | undefined {
  const owner = /^([\w.]+?)\.(?:objects|query)\./.exec(dottedName(expression.callee))?.[1];
  const named = owner ? [analysisOf(scope).types.resolve({ name: owner }, scope)] : [];
  const passed = [...chainOf(handle).flatMap(({ call }) => call?.arguments ?? []), ...given].map(({ value }) => value);
  return [...named, ...passed].find((value) => value.kind === "type");
}

/** A query for one record gives an instance of the model, whose own methods may make further calls. */
export const records: Framework = ({ types }) => ({
  call: givingRecords((invocation) => {
    const { callee, name } = invocation;
    if (callee.kind !== "handle" || !ONE_RECORD.test(name)) return undefined;
    const model =
      callee.library === djangoOrm || callee.library === sqlAlchemy ? modelOf(callee, invocation) : undefined;
    const methods = model ? types.lineage(model).flatMap(({ definition }) => definition.methods) : [];
    return methods.some((method) => !method.name.startsWith("__")) ? model : undefined;
  }),
});
