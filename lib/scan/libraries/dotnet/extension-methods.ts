import { groupBy } from "@/lib/model/collections";
import { analysisOf, type Analysis } from "../../evaluate/analysis";
import { isOperation } from "../../evaluate/library";
import type { FunctionDefinition, TypeName } from "../../ir/nodes";
import type { Framework } from "../../evaluate/framework";
import type { Invocation, Variable } from "../../evaluate/machine";
import type { Closure, Value } from "../../evaluate/values";
import { EXTENDED } from "../../languages/csharp/lower/functions";

/**
 * The source's own extension methods. They often have the name of the library method that they wrap, so a name is not
 * enough to choose one: the receiver, the arguments and the type arguments must fit too.
 */
export const extensionMethods: Framework = (analysis) => {
  let byName: Map<string, Closure[]> | undefined;
  return {
    call(invocation) {
      const { receiver, name, arguments: given } = invocation;
      if (!receiver || receiver.kind === "type") return undefined;
      byName ??= groupBy(allExtensions(analysis), (method) => method.function.definition.name);
      const fitting = (byName.get(name) ?? []).filter(
        (method) =>
          !isRunning(method, analysis) && fitsCall(method, invocation) && fitsReceiver(method, receiver, analysis),
      );
      const [method] = fitting.sort((left, right) => rank(right, invocation) - rank(left, invocation));
      if (!method) return undefined;
      const values = [{ value: receiver }, ...given];
      return analysis.functions.invoke(withTypeArguments(method, invocation), values, invocation, "direct");
    },
  };
};

function allExtensions({ types }: Analysis): Closure[] {
  const isExtension = ({ parameters }: FunctionDefinition): boolean =>
    parameters[0]?.annotations?.[0]?.name === EXTENDED;
  return types
    .all()
    .flatMap((type) => types.methodsOf(type, type))
    .filter((method) => isExtension(method.function.definition));
}

function isRunning(method: Closure, { functions }: Analysis): boolean {
  return Boolean(functions.activations.get(method.function)?.running);
}

function fitsCall(method: Closure, { arguments: given, expression }: Invocation): boolean {
  const { parameters, typeParameters = [] } = method.function.definition;
  const required = parameters.filter(({ value, rest }) => !value && !rest).length - 1;
  const most = parameters.at(-1)?.rest ? Infinity : parameters.length - 1;
  if (given.length < required || given.length > most) return false;
  if (expression.typeArguments) return expression.typeArguments.length === typeParameters.length;
  return typeParameters.every((generic) => parameters.some(({ type }) => mentions(type, generic)));
}

function mentions(type: TypeName | undefined, name: string): boolean {
  return type?.name === name || (type?.arguments?.some((argument) => mentions(argument, name)) ?? false);
}

function fitsReceiver({ function: linked, scope }: Closure, receiver: Value, { types }: Analysis): boolean {
  const { name, parameters } = linked.definition;
  const written = parameters[0]?.type;
  if (!written) return true;
  const extended = types.resolve(written, scope);
  if (extended.kind === "type" && receiver.kind === "object" && receiver.type)
    return types.lineage(receiver.type).includes(extended);
  if (receiver.kind !== "handle" || !receiver.library || receiver.resultOf) return true;

  if (!isOperation(receiver.library, name) || receiver.path.includes(written.name) || written.name === "IQueryable")
    return true;
  return extended.kind === "handle" && extended.library?.name === receiver.library.name;
}

/** A method is often offered on both the host's builder and its services. */
function rank({ function: linked }: Closure, { receiver, scope, arguments: given }: Invocation): number {
  const { parameters } = linked.definition;
  const isOnServices = receiver?.kind === "handle" && /Services$|ServiceCollection/.test(receiver.path);
  const fitsType = isOnServices === (parameters[0]?.type?.name === "IServiceCollection");
  const isExact = parameters.length === given.length + 1;
  return 4 * Number(fitsType) + 2 * Number(analysisOf(scope).modules.owns(linked.file)) + Number(isExact);
}

function withTypeArguments(method: Closure, { expression, scope }: Invocation): Closure {
  const { typeParameters = [] } = method.function.definition;
  if (!expression.typeArguments) return method;
  const variables = new Map<string, Variable>();
  expression.typeArguments.forEach((type, position) => {
    variables.set(typeParameters[position] ?? "", { value: analysisOf(scope).types.resolve(type, scope) });
  });
  return { ...method, scope: { ...method.scope, variables, parent: method.scope } };
}
