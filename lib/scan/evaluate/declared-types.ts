import type { TypeName } from "../ir/nodes";
import type { Scope, Types } from "./machine";
import { UNKNOWN, mapOptions, type Handle, type ObjectValue, type TypeValue, type Value } from "./values";

/** Types that only carry their first type argument. */
const CARRIER = /(?:^|\.)(?:Promise|Task|ValueTask|Optional|Option|Result|Arc|Rc|Box|Mutex|Lazy|Readonly|Provider)$/;

/** What is known of a value from its declared type alone. */
export function valueOfType(typeName: TypeName, scope: Scope): Value {
  const { types, functions, handles } = scope.activation.machine;
  const [carried] = typeName.arguments ?? [];
  if (carried && CARRIER.test(typeName.name)) return valueOfType(carried, scope);
  if (typeName.fields) return withFields(typeName.fields, scope);
  if (typeName.either) {
    const client = typeName.either.map((member) => types.resolve(member, scope)).find(isClientType);
    return client ? handles.declared(client) : UNKNOWN;
  }
  return mapOptions(types.resolve(typeName, scope), (type) => {
    if (typeName.of === "value") return type;
    if (typeName.of === "result" && type.kind === "closure") return functions.resultOf(type);
    const aliased = type.kind === "type" && aliasedBy(type, types);
    if (aliased) return valueOfType(aliased, type.scope);
    if (type.kind === "type") return isBlank(type, types) ? UNKNOWN : types.instanceOf(type);
    if (type.kind === "settings") return type;
    return type.kind === "handle" ? handles.declared(type) : UNKNOWN;
  });
}

/** A vague value, with what its declared type adds to it. */
export function refinedByType(value: Value, typeName: TypeName, scope: Scope): Value {
  const { handles } = scope.activation.machine;
  const declared = valueOfType(typeName, scope);
  if (value.kind !== "handle") return declared;
  if (declared.kind !== "handle") return declared.kind === "unknown" ? value : declared;
  if (!declared.library || value.resultOf) return value;
  // Keeps how the value was made, since a library that is not known may have been given the address.
  const joined = handles.derive(declared);
  handles.attach(joined, value);
  return joined;
}

function isClientType(type: Value): type is Handle {
  return type.kind === "handle" && type.library !== null;
}

function withFields(fields: Record<string, TypeName>, scope: Scope): ObjectValue {
  const object = scope.activation.machine.newObject(null);
  object.open = true;
  for (const [name, type] of Object.entries(fields)) object.fields.set(name, valueOfType(type, scope));
  return object;
}

/** In `type Store = ReturnType<typeof makeStore>`, what is on the right. */
function aliasedBy(type: TypeValue, types: Types): TypeName | undefined {
  const { bases, fields, methods } = type.definition;
  if (bases.length !== 1 || fields.length + methods.length > 0) return undefined;
  const [base] = types.basesOf(type);
  const isComputed =
    (bases[0]?.of ?? bases[0]?.either) !== undefined || (base?.kind === "type" && aliasedBy(base, types) !== undefined);
  return isComputed && types.implementationsOf(type).length === 0 ? bases[0] : undefined;
}

/** An alias of a union or a computed type says nothing about a value. */
function isBlank(type: TypeValue, types: Types): boolean {
  const { interface: isInterface, fields, methods, bases } = type.definition;
  const isEmpty = isInterface === true && fields.length + methods.length + bases.length === 0;
  return isEmpty && types.implementationsOf(type).length === 0;
}
