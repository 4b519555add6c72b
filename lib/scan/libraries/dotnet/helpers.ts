import { analysisOf, type Analysis } from "../../evaluate/analysis";
import type { Annotation, TypeName } from "../../ir/nodes";
import type { Invocation, Scope } from "../../evaluate/machine";
import { provenanceOf } from "../../evaluate/provenance";
import { closuresIn } from "../../evaluate/callbacks";
import {
  UNKNOWN,
  optionsOf,
  typeOf,
  union,
  type Closure,
  type Handle,
  type TypeValue,
  type Value,
} from "../../evaluate/values";
import { methodOn } from "../common/values";

/** Registration methods return what they were called on. */
export function chained({ receiver }: Invocation): Value {
  return receiver ?? UNKNOWN;
}

/** A library's object whose members a framework supplies. */
export function objectWith(analysis: Analysis, members: Record<string, Value>): Value {
  return { ...analysis.newObject(null), fields: new Map(Object.entries(members)), open: true };
}

/** The first argument that is text, wherever it stands and whatever it is named. */
export function textArgument({ arguments: given, scope }: Invocation): string | undefined {
  const text = given.find(({ value }) => optionsOf(value).some(isText))?.value;
  return text && analysisOf(scope).settings.describe(text);
}

export function isText(value: Value): boolean {
  return value.kind === "constant"
    ? typeof value.value === "string"
    : value.kind === "text" || value.kind === "setting";
}

/** A call's type arguments, with those of the generic method that it is in filled in. */
export function typeArguments({ expression, scope }: Invocation): TypeName[] {
  return (expression.typeArguments ?? []).map((written) => unaliased(written, scope));
}

/** What a base class's type parameter is for the object in hand, if its class passes one of the source's types. */
export function boundType({ name }: TypeName, { activation: { owner, self, machine } }: Scope): TypeValue | undefined {
  const own = typeOf(self);
  if (!own || !owner?.definition.typeParameters?.includes(name)) return undefined;
  let [base, parameter] = [owner, name];
  for (const derived of machine.types.lineage(own).toReversed()) {
    const passed = derived.definition.bases.find((each) => each.name === base.definition.name)?.arguments;
    const argument = passed?.[base.definition.typeParameters?.indexOf(parameter) ?? -1];
    if (!argument) continue;
    const type = machine.types.resolve(argument, derived.scope);
    if (type.kind === "type") return type;
    [base, parameter] = [derived, argument.name];
  }
  return undefined;
}

/** A type by its own name, where an alias or a type parameter stands for it. */
export function unaliased(written: TypeName, scope: Scope): TypeName {
  const type = boundType(written, scope) ?? analysisOf(scope).types.resolve(written, scope);
  if (type.kind === "type") return { ...written, name: type.definition.name };
  return type.kind === "handle" ? { ...written, name: type.name } : written;
}

/** The source's own type that a call's type argument names. A negative position counts from the end. */
export function ownTypeArgument({ expression, scope }: Invocation, position: number): TypeValue | undefined {
  const written = expression.typeArguments?.at(position);
  const type = written && (boundType(written, scope) ?? analysisOf(scope).types.resolve(written, scope));
  return type?.kind === "type" ? type : undefined;
}

/** A call to a library with a clean history. One made on a builder would inherit all that was ever registered there. */
export function freshCall(path: string, { arguments: given, citation, scope }: Invocation): Handle {
  const { handles } = analysisOf(scope);
  return handles.call(handles.root(path), given, citation);
}

/** Runs a registration's callbacks on `target`, which they take last, after a service provider or a context. */
export function configure(target: Handle, { arguments: given, scope }: Invocation, place: 0 | -1 = -1): void {
  const { functions, handles } = analysisOf(scope);
  for (const closure of closuresIn(given, 0)) {
    const { parameters } = closure.function.definition;
    const values = parameters.map((parameter) => ({ value: parameter === parameters.at(place) ? target : UNKNOWN }));
    const result = functions.resultOf(closure, values);
    if (result.kind === "handle" && provenanceOf(result).includes(target)) handles.attach(target, result);
  }
}

/** The calls with these names among those that built a handle. */
export function callsOn(handle: Handle, names: RegExp): Handle[] {
  return provenanceOf(handle).filter(({ call, name }) => call && names.test(name));
}

/** The bases of a type and of its own bases, as written. */
export function basesOf(type: TypeValue, analysis: Analysis): TypeName[] {
  return analysis.types.lineage(type).flatMap(({ definition }) => definition.bases);
}

export function ownClasses(analysis: Analysis): TypeValue[] {
  return analysis.types.all().filter(({ file, definition }) => analysis.modules.owns(file) && !definition.interface);
}

/** The methods with these names that an instance has, its bases' included. */
export function methodsNamed(instance: Value, names: readonly string[]): Closure[] {
  const methods = optionsOf(instance).flatMap((object) => names.flatMap((name) => methodOn(object, name) ?? []));
  return methods.filter((method) => method.function.definition.body);
}

/** An instance of exactly this type, though others derive from it. */
export function instanceOf(type: TypeValue, analysis: Analysis): Value {
  return type.instances.length > 0 ? union(type.instances) : analysis.types.construct(type, null);
}

export function attributeNamed(attributes: readonly Annotation[] | undefined, names: RegExp): Annotation | undefined {
  return attributes?.find(({ name }) => names.test(name));
}

/** A Blazor WebAssembly project's code runs in the browser, though the server that hosts it refers to it. */
export function isInBrowser({ activation }: Scope): boolean {
  return activation.function.file.marks?.includes("browser") ?? false;
}
