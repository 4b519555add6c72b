import { HANDLER_METHOD } from "../ir/idioms";
import type { Invocation } from "./machine";
import { subjectOf } from "./operation";
import type { ArgumentValue, Closure, Handle, Value } from "./values";
import { untoldJob } from "./jobs";

/** The functions among arguments. `depth` says how far to look into objects, lists and library wrappers. */
export function closuresIn(values: readonly ArgumentValue[], depth: number): Closure[] {
  const found: Closure[] = [];
  const visit = (value: Value, remaining: number): void => {
    if (value.kind === "closure") found.push(value);
    else if (value.kind === "union") for (const option of value.options) visit(option, remaining);
    else if (remaining === 0) return;
    else if (value.kind === "list") for (const item of value.items) visit(item, remaining - 1);
    else if (value.kind === "object" && !value.type)
      for (const field of value.fields.values()) visit(field, remaining - 1);
    else if (value.kind === "handle" && !value.resultOf) {
      for (const argument of value.call?.arguments ?? []) visit(argument.value, remaining - 1);
    }
  };
  for (const { value } of values) visit(value, depth);
  return found;
}

/** Makes an entry point of the functions that a subscription is given, and says whether there were any. */
export function registerConsumer(handle: Handle, result: Handle, invocation: Invocation): boolean {
  const { machine } = invocation.scope.activation;
  const methods = invocation.arguments.flatMap(({ value }) =>
    value.kind === "object" && value.type ? machine.types.methodsOf(value.type, value) : [],
  );
  const handlers = [
    ...closuresIn(invocation.arguments, 1).filter((closure) => !/error/i.test(closure.function.definition.name)),
    ...methods.filter((method) => HANDLER_METHOD.test(method.function.definition.name)),
  ];
  if (handlers.length === 0) return false;
  // A message can be acknowledged, so unlike other results it keeps its library's operations.
  const message = machine.handles.derive(result);
  message.resultOf = null;
  const jobs = handle.library?.jobs;
  machine.triggers.push({
    kind: "consumer",
    name: () =>
      subjectOf(handle, machine) ?? (jobs && handlers[0]?.function.name) ?? handle.library?.name ?? handle.name,
    job: jobs && (() => untoldJob(jobs)),
    citation: invocation.citation,
    handlers,
    arguments: [{ value: message }, { value: message }],
  });
  return true;
}
