import { groupBy, uniqueBy } from "@/lib/model/collections";
import { ofKind, type Event, type Place } from "../evaluate/events/event";
import type { Meanings } from "../evaluate/events/meanings";
import type { ServiceEvents } from "../evaluate/events/service-events";
import { TOP_LEVEL } from "../evaluate/program";
import type { LinkedFunction } from "../ir/linked-program";
import type { Expression, Slot, TypeDefinition, TypeName } from "../ir/nodes";
import { dottedName, lastName } from "../ir/walk";

/** A collection that outlives a request: a module's variable, or a field of something that there is one of. */
export interface Collection {
  name: string;
  declared: Place;
  /** Whether an expression, in a function, means this collection. */
  isMeantBy(expression: Expression, holder: LinkedFunction): boolean;
}

const COLLECTION_TYPE =
  /^(make|synchronized(List|Map|Set)|newKeySet|Array|map|dict|list|set|defaultdict|OrderedDict|Vec|(Concurrent|Linked|Tree|CopyOnWrite)?(Hash|Array|Linked)?(Map|List|Set|Dictionary)|Concurrent(Linked)?(Queue|Bag)|\w*Blocking(Queue|Deque)|I(List|Dictionary))$/;

function isCollectionValue(value: Expression | undefined, type: TypeName | undefined): boolean {
  if (value?.kind === "cast") return isCollectionValue(value.value, type);
  if (value?.kind === "list" || value?.kind === "object") return true;
  const made = value?.kind === "call" ? lastName(value.callee) : "";
  return COLLECTION_TYPE.test(made || (type?.name.split(".").at(-1) ?? ""));
}

function isShadowed(events: ServiceEvents, name: string, holder: LinkedFunction | null): boolean {
  if (holder === null || holder.name === TOP_LEVEL) return false;
  const binds = ofKind(events.bodyOf(holder).log, "assign").some(
    ({ assignment: { target, declares } }) =>
      (declares ?? events.language.assignmentDeclares) && target.kind === "name" && target.name === name,
  );
  return (
    binds || holder.definition.parameters.some((each) => each.name === name) || isShadowed(events, name, holder.parent)
  );
}

function variable(events: ServiceEvents, name: string, declared: Place): Collection {
  const home = declared.holder.file;
  const stem = home.path.replace(/^.*\/|\.\w+$/g, "");
  const canSee = ({ file }: LinkedFunction): boolean =>
    file === home ||
    (home.namespace !== undefined && file.namespace === home.namespace) ||
    file.imports.some(({ member, local, module }) => member === name && local === name && module.includes(stem));
  return {
    name,
    declared,
    isMeantBy: (expression, holder) =>
      expression.kind === "name" && canSee(holder) && !isShadowed(events, name, holder),
  };
}

function methodAround(holder: LinkedFunction | null): LinkedFunction | null {
  return holder === null || holder.owner ? holder : methodAround(holder.parent);
}

function field(events: ServiceEvents, name: string, owner: TypeDefinition, declared: Place): Collection {
  const isMeantBy = (expression: Expression, holder: LinkedFunction): boolean => {
    const method = methodAround(holder);
    if (expression.kind === "member" && dottedName(expression.object) === owner.name) return true;
    if (method?.owner !== owner) return false;
    if (expression.kind === "name") return events.language.implicitThis === true && !isShadowed(events, name, holder);
    return (
      expression.kind === "member" && ["this", method.definition.receiver?.name].includes(dottedName(expression.object))
    );
  };
  return { name, declared, isMeantBy };
}

/** The type that an event may make one of: `Store{}`, `new Store()`, `NewStore()` or `Store::new()`. */
function typeMadeBy(event: Event): string | undefined {
  if (event.kind === "assign") {
    const made = event.value?.kind === "unary" ? event.value.operand : event.value;
    return made?.kind === "object" ? made.type?.name : undefined;
  }
  if (event.kind !== "call" || event.region.kind === "initialiser") return undefined;
  const { callee } = event.expression;
  if (/^(new|default)$/.test(event.name)) return callee.kind === "member" ? lastName(callee.object) : undefined;
  return /^([A-Z]|new[A-Z])/.test(event.name) ? event.name.replace(/^[Nn]ew/, "") : undefined;
}

/** Gives a test of whether one instance of a type serves every request. */
function singletonTest(events: ServiceEvents, meanings: Meanings): (type: TypeDefinition) => boolean {
  const registered = meanings.calls("singleton").flatMap(({ expression }) => expression.typeArguments ?? []);
  const makers = groupBy([...events.all("assign"), ...events.all("call")], (event) => typeMadeBy(event)?.toLowerCase());
  return ({ name, annotations, fields }) =>
    fields.some((slot) => slot.static && /^_?instance$/i.test(slot.name)) ||
    registered.some((type) => type.name === name) ||
    meanings.among(annotations, "singleton") !== undefined ||
    (makers.get(name.toLowerCase())?.every((maker) => events.runsOnlyAtStart(maker)) ?? false);
}

function fieldsOf(events: ServiceEvents, meanings: Meanings, names: ReadonlySet<string>): Collection[] {
  const isSingleton = singletonTest(events, meanings);
  const setInConstructors = groupBy(
    events
      .all("assign")
      .filter(
        ({ holder, assignment: { target, value } }) =>
          holder.definition.role === "constructor" && target.kind === "member" && isCollectionValue(value, undefined),
      ),
    ({ holder }) => holder.owner,
  );
  const owners = new Map(events.functions.flatMap((holder) => (holder.owner ? [[holder.owner, holder] as const] : [])));
  return [...owners].flatMap(([owner, holder]) => {
    const declared = owner.fields.filter(
      ({ value, type }) => events.language.namelessCollections ?? isCollectionValue(value, type),
    );
    const assigned = (setInConstructors.get(owner) ?? []).map(({ name, line }): Slot => ({ name, line }));
    const slots = uniqueBy([...declared, ...assigned], ({ name }) => name).filter(({ name }) => names.has(name));
    const isShared = slots.length > 0 && isSingleton(owner);
    return slots
      .filter((slot) => slot.static || isShared)
      .map(({ name, line }) => field(events, name, owner, { holder, line }));
  });
}

/** The long-lived collections that have one of these names. */
export function collectionsNamed(events: ServiceEvents, meanings: Meanings, names: ReadonlySet<string>): Collection[] {
  const variables = events.all("assign").flatMap((declared) => {
    const { target, value, type } = declared.assignment;
    if (declared.holder.name !== TOP_LEVEL || target.kind !== "name" || !names.has(target.name)) return [];
    const isCollection = isCollectionValue(value, type) || (events.language.namelessCollections && !value);
    return isCollection ? variable(events, target.name, declared) : [];
  });
  return [...variables, ...fieldsOf(events, meanings, names)];
}
