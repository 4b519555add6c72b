import type { Slot } from "../ir/nodes";
import { cite, type Scope, type Types } from "./machine";
import { ABSENT, UNKNOWN, isEmpty, isVague, mapOptions, optionsOf, stringOf, union } from "./values";
import type { Closure, Handle, ObjectValue, TypeValue, Value } from "./values";
import { configures } from "./client-changes";
import { noteAttachment, noteChange, store } from "./paths";
import { prototypeOf } from "./prototypes";
import { runFieldWriters, valueOfVariable } from "./writers";

export function readMember(
  object: Value,
  name: string,
  scope: Scope,
  line = scope.activation.function.definition.line,
): Value {
  const { machine } = scope.activation;
  // A parsed URL is kept as its text.
  if (name === "href" && (object.kind === "text" || object.kind === "setting" || stringOf(object))) return object;
  switch (object.kind) {
    case "union":
      return mapOptions(object, (option) => readMember(option, name, scope, line));
    case "pointer":
      return readMember(object.read(), name, scope, line);
    case "handle":
      // `(await import("got")).default` is the library itself.
      return name === "default" && !object.parent && object.library ? object : machine.handles.member(object, name);
    case "settings":
      return { kind: "setting", name: object.prefix + name, citation: cite(scope, line) };
    case "object":
      return readField(object, name, scope, line);
    case "type":
      return readStatic(object, name, scope) ?? inheritedStatic(object, name, scope);
    case "module": {
      const variable = machine.modules.exported(name, object.files);
      if (variable) return valueOfVariable(variable, name, object.files, scope);
      const whole = machine.modules.wholeOf(object);
      if (whole) return readMember(whole, name, scope, line);
      const submodule = machine.modules.import(`${object.name}.${name}`, scope.activation.function.file);
      // What a module lacks may come from its generated files, which are not parsed, or from a library it passes on.
      return submodule.kind === "module" ? submodule : machine.handles.member(passedOn(object, scope), name);
    }
    case "closure":
      return name === "prototype" ? prototypeOf(object, machine) : UNKNOWN;
    case "duration":
    case "context":
      return object;
    case "constant":
      return object.value === null ? ABSENT : UNKNOWN;
    default:
      return UNKNOWN;
  }
}

function passedOn({ name, files: [file] }: Extract<Value, { kind: "module" }>, scope: Scope): Handle {
  const { handles } = scope.activation.machine;
  const wildcards = file?.exports ? file.imports.filter(({ member }) => member === "*") : [];
  return wildcards.map(({ module }) => handles.root(module)).find(({ library }) => library) ?? handles.root(name);
}

/** A field, property or method that an object has, or that its type declares. */
export function declaredMember(object: ObjectValue, name: string, scope: Scope): Value | undefined {
  const stored = object.fields.get(name);
  if (!object.type || (stored && !isEmpty(stored) && !isVague(stored))) return stored;
  const { types } = scope.activation.machine;
  const field = types.field(object.type, name);
  if (field)
    return field.slot.static ? readStatic(field.owner, name, scope) : fillField(object, field.slot, field.owner);
  if (stored) return isEmpty(stored) ? runFieldWriters(object, name, scope) : stored;
  const method = types.method(object.type, name, object);
  const inner = embeddedIn(object, method?.owner ?? null, types);
  if (inner && method?.owner !== object.type) return readMember(inner, name, scope);
  return method && propertyValue(method, scope);
}

/** A base that is held as a field of its own name, as Go embeds one. Of several, the one that has the method answers. */
function embeddedIn({ type, fields }: ObjectValue, declarer: TypeValue | null, types: Types): Value | undefined {
  for (const base of type ? types.lineage(type) : []) {
    const value = base === type ? undefined : fields.get(base.definition.name);
    if (value && !isEmpty(value) && (!declarer || types.lineage(base).includes(declarer))) return value;
  }
  return undefined;
}

function readField(object: ObjectValue, name: string, scope: Scope, line: number): Value {
  const declared = declaredMember(object, name, scope);
  if (declared) return declared;
  const { types, handles } = scope.activation.machine;
  if (object.type) {
    const written = runFieldWriters(object, name, scope);
    if (!isEmpty(written)) return written;
    const base = object.base ? undefined : types.libraryBase(object.type);
    if (base?.kind === "handle") object.base = object.fields.get(base.name) ?? handles.declared(base);
  }
  if (object.base) return readMember(object.base, name, scope, line);
  // What was stored under a key that is not known may be under this one.
  const stored = object.fields.get("*");
  if (stored && optionsOf(stored).every(({ kind }) => kind === "handle" || kind === "type")) return stored;
  return object.open ? UNKNOWN : ABSENT;
}

function propertyValue(method: Closure, scope: Scope): Value {
  return method.function.definition.role === "getter" ? scope.activation.machine.functions.resultOf(method) : method;
}

function fillField(object: ObjectValue, slot: Slot, owner: TypeValue): Value {
  const { machine } = owner.scope.activation;
  const stored = object.fields.get(slot.name);
  if (stored && !isEmpty(stored)) return slot.type ? machine.types.refine(stored, slot.type, owner.scope) : stored;
  if (!stored) {
    object.fields.set(slot.name, object.open ? UNKNOWN : ABSENT);
    const initial = slot.value && !slot.annotations && machine.evaluate(slot.value, scopeWithin(owner, object));
    if (initial) object.fields.set(slot.name, initial);
    if (initial && !isEmpty(initial)) return initial;
  }
  const written = runFieldWriters(object, slot.name, owner.scope);
  if (!isEmpty(written)) return written;
  const injected = machine.inject(slot, scopeWithin(owner, object), owner);
  if (slot.annotations) object.fields.set(slot.name, injected);
  return injected.kind === "unknown" && !slot.annotations ? written : injected;
}

/** Where a field's initialiser is evaluated. Its calls count as part of the file's top level. */
function scopeWithin(owner: TypeValue, self: Value): Scope {
  const activation = { ...owner.scope.activation, self, owner };
  return { variables: new Map(), parent: owner.scope, activation };
}

export function readStatic(type: TypeValue, name: string, scope: Scope): Value | undefined {
  const { machine } = scope.activation;
  for (const owner of machine.types.lineage(type)) {
    const stored = owner.statics.get(name);
    if (stored && !isEmpty(stored)) return stored;
    const slot = owner.definition.fields.find((field) => field.name === name);
    if (!slot) continue;
    if (!stored && slot.value) {
      owner.statics.set(name, UNKNOWN);
      owner.statics.set(name, machine.evaluate(slot.value, scopeWithin(owner, owner)));
    }
    const value = owner.statics.get(name) ?? UNKNOWN;
    return isEmpty(value) ? machine.inject(slot, owner.scope, owner) : value;
  }
  const method = machine.types.method(type, name, type);
  return method && propertyValue(method, scope);
}

/** A library's base class may give a type operations of its own, as an ORM does its models. */
function inheritedStatic(type: TypeValue, name: string, scope: Scope): Value {
  const { types, handles } = scope.activation.machine;
  const base = types.libraryBase(type);
  return base?.kind === "handle" ? handles.member(handles.declared(base), name) : UNKNOWN;
}

export function writeMember(object: Value, name: string, value: Value, scope: Scope, line: number): void {
  const { handles } = scope.activation.machine;
  if (object.kind === "union") for (const option of object.options) writeMember(option, name, value, scope, line);
  if (object.kind === "pointer") writeMember(object.read(), name, value, scope, line);
  if (object.kind === "type") object.statics.set(name, union([object.statics.get(name) ?? ABSENT, value]));
  if (object.kind === "object") {
    // A field of a class may have an initialiser that has not been read yet.
    const before = object.fields.get(name) ?? (object.type || object.open ? UNKNOWN : ABSENT);
    // Nothing else has seen an object that is being built, so its constructor's last word replaces the others.
    const { self, function: linked } = scope.activation;
    const isLocal = self === object && linked.definition.role === "constructor" && !scope.path;
    store({ holder: object.fields, name, since: object.id, isLocal }, value, scope, before);
  }
  if (object.kind !== "handle") return;
  const change = handles.call(handles.root("="), [{ name, value }], cite(scope, line));
  if (!configures(change, object.library, object.attachments?.length ?? 0)) return;
  handles.attach(object, change);
  noteAttachment(ownerOf(object), change, scope);
  // `client.defaults.timeout = 5` changes the client.
  for (let part = object; part.parent && !part.call && part.path !== part.parent.path; part = part.parent)
    handles.attach(part.parent, part);
  if (isEmpty(value)) return;
  const holder = (object.members ??= new Map());
  noteChange({ holder, name, since: ownerOf(object).id, isLocal: false }, holder.get(name) ?? ABSENT, value, scope);
  holder.set(name, value);
}

/** The library object that a chain of properties belongs to. */
function ownerOf(part: Handle): Handle {
  return part.parent && !part.call && part.path !== part.parent.path ? ownerOf(part.parent) : part;
}
