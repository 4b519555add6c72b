import { KEEPS_CALLBACK, RUNS_AT_ONCE } from "../ir/idioms";
import type { ClientLibrary, OperationKind } from "./library";
import { isNamed } from "./names";
import { protectSince } from "./library-functions";
import type { Invocation, Step } from "./machine";
import { noteAttachment } from "./paths";
import { TOP_LEVEL } from "./program";
import { protectionOf } from "./protection";
import { UNKNOWN, isVague, optionsOf, stringOf, union, type Handle, type Value } from "./values";
import { closuresIn, registerConsumer } from "./callbacks";

const STUB_HELPERS =
  /^(?:[cC]lose|Dispose|clone|with[A-Z_]\w*|With[A-Z]\w*|new\w*|connect|waitForReady|getChannel|bind)$/;

/** Evaluates a call to anything but the service's own code. */
export function callLibrary(invocation: Invocation): Value {
  const { callee, scope } = invocation;
  const { machine } = scope.activation;
  machine.libraryUses.note(invocation);
  const known = callee.kind === "handle" && !callee.call && machine.libraryFunction(callee.path)?.(invocation);
  if (known) return known;
  for (const call of machine.callHooks) {
    const result = call(invocation);
    if (result) return result;
  }
  if (callee.kind !== "handle") {
    runCallbacks(null, invocation);
    return UNKNOWN;
  }

  const handle = announceCall(callee, invocation);
  if (handle.resultOf) machine.handles.attach(handle.resultOf, handle);
  const kind = operationKind(handle, invocation);
  if (kind) return recordOperation(handle, kind, invocation);
  if (handle.policy && !handle.resultOf) return runPolicy(handle, invocation);
  // What a library returns for a function, such as a memoised copy, is taken to call it.
  const [wrapped] = callee.call && !callee.library ? closuresIn(callee.call.arguments, 0) : [];
  if (wrapped) return machine.functions.invoke(wrapped, invocation.arguments, invocation, "direct");
  machine.handles.noteBuilt(handle);
  // A wrapper such as a tracer's or a cache's gives back what its callback made.
  const made = runCallbacks(handle, invocation).filter(
    (result) => result.kind === "object" || (result.kind === "handle" && !isVague(result)),
  );
  return made.length > 0 && !handle.library ? union(made) : handle;
}

/** Gives a call into a library its handle, and shows that to the frameworks. */
export function announceCall(callee: Handle, invocation: Invocation): Handle {
  const { handles, calledHooks } = invocation.scope.activation.machine;
  const handle = handles.call(callee, invocation.arguments, invocation.citation, invocation.expression.typeArguments);
  for (const called of calledHooks) called(handle, invocation);
  return handle;
}

function operationKind(handle: Handle, invocation: Invocation): OperationKind | undefined {
  const { library, rpcService, name, parent } = handle;
  if (!library || handle.resultOf || isNamed(library.ignores, handle.path)) return undefined;
  if (rpcService) {
    const { protos } = invocation.scope.activation.machine;
    const isOnInstance = parent?.parent?.rpcService && !parent.call;
    if (!isOnInstance) return undefined;
    return (protos.has(rpcService) ? protos.method(rpcService, name) : !STUB_HELPERS.test(name)) ? "verb" : undefined;
  }
  // Calling what a call returned, as with an axios instance, has no name of its own.
  const path = parent?.call ? `${handle.path}.call` : handle.path;
  const first = invocation.arguments[0]?.value;
  const command = first?.kind === "handle" && first.call ? first.name : undefined;
  return kindIn(library, path, stringOf(first) ?? command, invocation.expression.constructs);
}

function kindIn(
  library: ClientLibrary,
  path: string,
  firstArgument?: string,
  constructs?: boolean,
): OperationKind | undefined {
  const kinds = Object.keys(library.operations) as OperationKind[];
  const kind = kinds.find((candidate) => isNamed(library.operations[candidate], path, firstArgument));
  return constructs && kind !== "connect" && kind !== "consume" ? undefined : kind;
}

/** Records a call that leaves the process. Frameworks use it for clients that are declared rather than called. */
export function recordOperation(handle: Handle, kind: OperationKind, invocation: Invocation): Value {
  const { expression, scope } = invocation;
  const { activation } = scope;
  const result = activation.machine.handles.derive(handle);
  if (kind === "connect") activation.machine.handles.noteBuilt(handle);
  else if (!isNamed(handle.library?.continues, handle.path)) result.resultOf = handle;
  const outbound = { handle, kind, hasHandlers: kind === "consume" && registerConsumer(handle, result, invocation) };
  const step: Step = {
    from: activation,
    expression,
    callee: null,
    outbound,
    manner: "direct",
    returned: result,
    protections: [],
    alternative: undefined,
  };
  activation.steps.push(step);
  activation.machine.outbound.push(step);
  if (!outbound.hasHandlers) runCallbacks(result, invocation);
  return result;
}

function runPolicy(handle: Handle, invocation: Invocation): Value {
  const { scope, firstStep, receiver } = invocation;
  const { machine, steps } = scope.activation;
  const given = invocation.arguments.flatMap(({ value }) => optionsOf(value));
  const client = given.find((value) => value.kind === "handle" && value.library && !value.resultOf);
  if (client?.kind === "handle") {
    machine.handles.attach(client, handle);
    noteAttachment(client, handle, scope);
  }
  if (!isNamed(handle.policy?.runs, handle.parent?.call ? `${handle.path}.call` : handle.path)) return handle;

  let [work, ...others] = closuresIn(invocation.arguments, 0);
  const isGivenWork =
    (!work && steps.length > firstStep) || given.some((value) => value.kind === "handle" && value.resultOf);
  if (isGivenWork && work) [work, others] = [undefined, [work, ...others]];
  let result = given.find((value) => value.kind === "handle" && value.resultOf) ?? UNKNOWN;
  // In Node's callback style, what the work passes on is what the last function is given.
  let passedOn: Value[] = [];
  const passOn = ({ arguments: values }: Invocation): Value => {
    if (values.length > 1) passedOn = values.map(({ value }) => value);
    return UNKNOWN;
  };
  const takesCallback = /^(?:callback|cb|done|next)$/.test(work?.function.definition.parameters[0]?.name ?? "");
  if (work) result = machine.callBack(work, takesCallback ? [{ kind: "native", run: passOn }] : [], invocation);
  else if (!isGivenWork) result = runEarlierWork(handle, invocation);
  protectSince(invocation, { ...protectionOf(handle, machine), runBy: invocation.expression }, [
    ...given,
    receiver ?? UNKNOWN,
  ]);
  for (const other of others) machine.callBack(other, passedOn, invocation);
  return result;
}

/** `new CircuitBreaker(work).fire(argument)` names its work before it runs it. */
function runEarlierWork(handle: Handle, invocation: Invocation): Value {
  for (let earlier = handle.parent; earlier; earlier = earlier.parent) {
    const [work] = closuresIn(earlier.call?.arguments ?? [], 0);
    if (work)
      return invocation.scope.activation.machine.functions.invoke(work, invocation.arguments, invocation, "callback");
  }
  return UNKNOWN;
}

/** A library is taken to call the functions that it is given, with parameters that stand for the call itself. */
function runCallbacks(handle: Handle | null, invocation: Invocation): Value[] {
  const { scope, name } = invocation;
  const { machine, function: linked } = scope.activation;
  for (const closure of closuresIn(invocation.arguments, 2)) machine.functions.escaped.add(closure.function);
  if (linked.name === TOP_LEVEL && !handle?.library && !RUNS_AT_ONCE.test(name)) return [];
  const attempts = invocation.arguments.flatMap(
    ({ value }) => (value.kind === "object" && value.fields.get("try")) || [],
  );
  return closuresIn([...invocation.arguments, ...attempts.map((value) => ({ value }))], 0).map((closure) => {
    const values = closure.function.definition.parameters.map((parameter) => {
      if (!handle || /^(?:err|error|e)$/.test(parameter.name)) return UNKNOWN;
      const value = machine.handles.derive(handle);
      machine.handles.attach(handle, value);
      return value;
    });
    return machine.callBack(closure, values, invocation, KEEPS_CALLBACK.test(name) ? "detached" : "callback");
  });
}
