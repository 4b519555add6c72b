import { remembered } from "@/lib/model/collections";
import { DEVELOPMENT_MODE } from "@/lib/model/name-hints";
import { type Analysis, analysisOf } from "../../../evaluate/analysis";
import { grpc } from "../grpc";
import type { LinkedFunction } from "../../../ir/linked-program";
import type { Slot } from "../../../ir/nodes";
import type { Framework } from "../../../evaluate/framework";
import type { Scope } from "../../../evaluate/machine";
import {
  constant,
  isVague,
  mapOptions,
  union,
  type Closure,
  type Handle,
  type TypeValue,
  type Value,
} from "../../../evaluate/values";
import { applicationOf } from "../application";
import { isProfileActive } from "../application/profiles";
import { stated } from "../application/stated";
import { Note, builtTypesOf, methodNote, methodsWith, notesOn, onInstance, typeNote, typesOf } from "../annotations";
import { isConditional, unmetCondition } from "./conditions";
import { bind } from "./properties";
import { only } from "../../../deployments/catalog/names";

interface Factory {
  names: string[];
  type: TypeValue;
  method: Closure;
}

const COMPONENT = "Component Service Repository Controller RestController Configuration";
const PROVIDER = /^(?:ObjectProvider|ObjectFactory|Instance|BeanProvider)$/;
const COLLECTION = /^(?:List|Set|Collection|Map)$/;
/** Spring's and Guice's ways to ask for a bean by its class. */
const LOOKS_UP = /^(?:getBean|getInstance)$/;
/** Any other registry is asked for an interface. */
const LOCATES = /^(?:get\w*|lookup|locate|resolve)$/;

export function isInActiveProfile(note: Note | undefined, analysis: Analysis): boolean {
  return (
    !note ||
    isProfileActive(note.texts("value").join(",").toLowerCase(), applicationOf(analysis).configuration.profiles)
  );
}

/** Whether a class exists only under profiles that are never production. */
export function isForDevelopment(type: TypeValue): boolean {
  const profiles = typeNote(type, "Profile")?.texts("value") ?? [];
  return profiles.length > 0 && profiles.every((name) => DEVELOPMENT_MODE.test(name) || /^(?:test|!prod)/.test(name));
}

/** Narrows candidates by each test in turn, skipping a test that none passes. */
function preferred<Item>(candidates: Item[], tests: ((item: Item) => unknown)[]): Item[] {
  return tests.reduce((kept, test) => (kept.length > 1 && kept.some(test) ? kept.filter(test) : kept), candidates);
}

function qualifierOf(slot: Slot, scope: Scope): string | undefined {
  const annotation = slot.annotations?.find(({ name }) => /^(?:Qualifier|Named|Resource)$/.test(name));
  return annotation && new Note(annotation, scope).text("value", "name");
}

/** What a base class's type parameter stands for when it is injected: the one interface that its subclass passes. */
function interfaceArgumentOf(scope: Scope): TypeValue | null {
  const analysis = analysisOf(scope);
  const { self } = scope.activation;
  const type = self?.kind === "object" ? self.type : null;
  const passed = type?.definition.bases
    .flatMap((base) => base.arguments ?? [])
    .map((name) => analysis.types.resolve(name, type.scope));
  return only((passed ?? []).flatMap((value) => (value.kind === "type" && value.definition.interface ? [value] : [])));
}

function factoryMethods(analysis: Analysis): Factory[] {
  return methodsWith("Bean Produces", builtTypesOf(analysis), analysis)
    .filter(({ note }) => note.name === "Bean" || note.values("value").length === 0)
    .map(({ note, type, method }) => {
      const names = [
        method.function.definition.name,
        ...note.texts("name", "value"),
        ...(methodNote(method, "Qualifier Named")?.texts("value") ?? []),
      ];
      return { names, type, method };
    });
}

/** A component that implements `FactoryBean` stands for what it makes. */
function factoryClasses(analysis: Analysis): Factory[] {
  return typesOf(analysis).flatMap((type) => {
    const isFactory = type.definition.bases.some(({ name }) => name === "FactoryBean") && typeNote(type, COMPONENT);
    const method = isFactory && analysis.types.method(type, "getObject", type);
    return method ? { names: isFactory.texts("value"), type, method } : [];
  });
}

/** Dependency injection: `@Bean` methods, and the choice among an interface's components. */
export const beans: Framework = (analysis) => {
  const { types, handles, functions } = analysis;
  let known: Factory[] | undefined;
  const factories = (): Factory[] => (known ??= [...factoryMethods(analysis), ...factoryClasses(analysis)]);

  const isOn = ({ type, method }: Factory): boolean => !unmetCondition(type, method);
  const run = ({ type, method }: Factory): Value => {
    const unmet = !unmetCondition(type) && unmetCondition(type, method);
    const self = unmet && { ...analysis.newObject(type), open: true, ruledOutBy: unmet };
    return functions.resultOf(self ? { ...method, self } : onInstance(method, type));
  };

  const made = new Map<Factory, Value>();
  const make = (factory: Factory): Value => {
    const { method } = factory;
    return mapOptions(isOn(factory) ? run(factory) : remembered(made, factory, () => run(factory)), (bean) => {
      const [bound, balanced] = ["ConfigurationProperties", "LoadBalanced"].map((name) => methodNote(method, name));
      if (balanced && bean.kind === "handle") handles.attach(bean, balanced.handle);
      return bound && bean.kind === "object" ? bind(bean, bound.text("prefix", "value") ?? "") : bean;
    });
  };

  const provides = (factory: Factory, wanted: Handle | TypeValue): boolean => {
    const { returns } = factory.method.function.definition;
    const given = returns ? types.resolve(returns, factory.type.scope) : make(factory);
    const own = given.kind === "object" ? given.type : given;
    if (wanted.kind === "type") return own?.kind === "type" && types.lineage(own).includes(wanted);
    if (given.kind !== "handle") return false;
    const isBuilder = ({ name }: Handle): boolean => /builder$/i.test(name);
    const isAlike =
      wanted.library !== null && given.library?.name === wanted.library.name && isBuilder(given) === isBuilder(wanted);
    return given.path === wanted.path || (isAlike && (!returns || wanted.name.endsWith("Operations")));
  };

  const providers = new Map<Handle | TypeValue, Factory[]>();
  /** A factory that declares no type is known only by running it, so it is asked each time. */
  const providersOf = (wanted: Handle | TypeValue, asker: LinkedFunction): Factory[] => {
    const isTyped = ({ method }: Factory): boolean => method.function.definition.returns !== undefined;
    return remembered(providers, wanted, () =>
      factories().filter((factory) => !isTyped(factory) || provides(factory, wanted)),
    ).filter((factory) => factory.method.function !== asker && (isTyped(factory) || provides(factory, wanted)));
  };

  const components = new Map<TypeValue, TypeValue[]>();
  const componentsOf = (wanted: TypeValue): TypeValue[] =>
    remembered(components, wanted, () =>
      types.implementationsOf(wanted).filter((type) => notesOn(type.definition, COMPONENT, type).length > 0),
    );

  const instanceOf = (type: TypeValue): Value => type.instances[0] ?? types.construct(type, null);

  const chooseComponent = (wanted: TypeValue, name: string): Value | undefined => {
    if (!wanted.definition.interface) return undefined;
    const isCalled = (type: TypeValue): boolean =>
      [type.definition.name, typeNote(type, `${COMPONENT} Qualifier`)?.text("value")].some(
        (own) => own?.toLowerCase() === name.toLowerCase(),
      );
    const chosen = preferred(componentsOf(wanted), [
      (type) => !unmetCondition(type),
      (type) => isInActiveProfile(typeNote(type, "Profile"), analysis),
      isCalled,
      (type) => typeNote(type, "Primary"),
    ]);
    return chosen.length > 0 ? union(chosen.map(instanceOf)) : undefined;
  };

  /** Spring Boot hands each builder that it makes to the service's customizer beans. */
  const customised = (builder: Handle, written: string): Handle => {
    const customizer = `${written.replace(/\.?Builder$/, "")}Customizer`;
    for (const factory of factories().filter(({ method }) => method.function.definition.returns?.name === customizer)) {
      const bean = make(factory);
      const changed = bean.kind === "closure" ? functions.resultOf(bean, [{ value: builder }]) : bean;
      if (changed.kind === "handle") handles.attach(builder, changed);
    }
    return builder;
  };

  const grpcStub = (stub: Handle, note: Note): Handle => {
    const name = note.text("value") ?? "";
    const configured = stated(analysis, `grpc.client.${name}.address`, `quarkus.grpc.clients.${name}.host`);
    const address = configured?.text ? constant(configured.text.replace(/^\w+:\/+/, "")) : constant(name);
    handles.attach(stub, handles.call(handles.root(`${grpc.roots[0]}.forTarget`), [{ value: address }], note.citation));
    return stub;
  };

  /** Every bean of a type, as a list or a map of them is given. */
  const beansOf = (wanted: TypeValue, asker: LinkedFunction): Value[] => [
    ...componentsOf(wanted)
      .filter((type) => !unmetCondition(type))
      .map(instanceOf),
    ...providersOf(wanted, asker).filter(isOn).map(make),
  ];

  return {
    rulesOut: (type) => unmetCondition(type),
    /** What only an unmet factory makes is known to be off before its code is read for its own sake. */
    discover() {
      for (const factory of factories()) if (!isOn(factory)) make(factory);
    },
    call(invocation) {
      const wanted = invocation.arguments.at(-1)?.value;
      if (wanted?.kind !== "type" && wanted?.kind !== "handle") return undefined;
      const isLocated = wanted.kind === "type" && wanted.definition.interface && invocation.arguments.length === 1;
      if (!(isLocated ? LOCATES : LOOKS_UP).test(invocation.name)) return undefined;
      const written = invocation.expression.arguments.at(-1)?.value;
      if (
        written?.kind !== "name" ||
        !/^[A-Z][a-z]/.test(written.name) ||
        (wanted.kind === "handle" && !wanted.library)
      )
        return undefined;
      const { scope, citation } = invocation;
      return analysis.inject({ name: "", type: { name: written.name }, line: citation.line }, scope, null);
    },
    inject(slot, scope) {
      const held = slot.type?.arguments?.at(-1);
      if (held && PROVIDER.test(slot.type?.name ?? "")) return analysis.inject({ ...slot, type: held }, scope, null);
      const element = held && COLLECTION.test(slot.type?.name ?? "") && types.resolve(held, scope);
      const all = element && element.kind === "type" ? beansOf(element, scope.activation.function) : [];
      if (all.length > 0) return { kind: "list", items: all };

      const given = /^[A-Z]$/.test(slot.type?.name ?? "") && slot.annotations && interfaceArgumentOf(scope);
      if (given) return types.instanceOf(given);
      const wanted = slot.type && types.resolve(slot.type, scope);
      if (wanted?.kind !== "handle" && wanted?.kind !== "type") return undefined;
      const channel = slot.annotations?.find(({ name }) => name === "GrpcClient");
      if (channel && wanted.kind === "handle")
        return grpcStub(handles.derive(handles.declared(wanted)), new Note(channel, scope));
      const qualifier = qualifierOf(slot, scope);
      const chosen = preferred(providersOf(wanted, scope.activation.function), [
        isOn,
        ({ method, type }) => isInActiveProfile(methodNote(method, "Profile") ?? typeNote(type, "Profile"), analysis),
        ({ names }) => qualifier && names.includes(qualifier),
        ({ method }) =>
          slot.annotations?.some(({ name }) => name === "LoadBalanced") && methodNote(method, "LoadBalanced"),
        ({ method }) => methodNote(method, "Primary"),
        ({ names }) => names.includes(slot.name),
      ]);
      // A component may stand where a factory's condition is not met.
      const mayGiveWay = chosen.every(
        ({ type, method, names }) => isConditional(type, method) && !names.includes(qualifier ?? ""),
      );
      const component =
        wanted.kind === "type" && mayGiveWay ? chooseComponent(wanted, qualifier ?? slot.name) : undefined;
      const bean = union(component ? [component, ...chosen.filter(isOn).map(make)] : chosen.map(make));
      if (bean.kind !== "unknown") return slot.type && isVague(bean) ? types.refine(bean, slot.type, scope) : bean;
      if (wanted.kind === "type") return chooseComponent(wanted, qualifier ?? slot.name);
      return wanted.library && wanted.name.endsWith("Builder")
        ? customised(handles.derive(handles.declared(wanted)), slot.type?.name ?? "")
        : undefined;
    },
  };
};
