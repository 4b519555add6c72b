import type { LinkedFunction } from "../../../ir/linked-program";
import { lastName, someNode, walk } from "../../../ir/walk";
import { isNamed } from "../../../evaluate/names";
import { citationOf } from "../../common/classes";
import { noRetry } from "../../defaults";
import { analysisOf, type Analysis } from "../../../evaluate/analysis";
import {
  DB_CONTEXT,
  EXECUTION_STRATEGY,
  PROVIDERS,
  abpRepository,
  entityFramework6,
  entityFramework as anyProvider,
  IDENTITY_OPERATIONS,
  REPOSITORY_OPERATIONS,
} from "./clients";
import type { TypeName } from "../../../ir/nodes";
import type { Framework } from "../../../evaluate/framework";
import { cite, type Invocation, type Scope } from "../../../evaluate/machine";
import { select } from "../../../evaluate/select";
import {
  UNKNOWN,
  constant,
  optionsOf,
  type Handle,
  type ObjectValue,
  type TypeValue,
  type Value,
} from "../../../evaluate/values";
import { connectionString } from "../configuration";
import { containerOf } from "../container";
import { declareCall } from "../declared-calls";
import {
  callsOn,
  chained,
  configure,
  freshCall,
  instanceOf,
  methodsNamed,
  objectWith,
  ownTypeArgument,
  textArgument,
} from "../helpers";

const REGISTERS = /^Add(?:Pooled)?DbContext(?:Pool|Factory)?$/;
const INTEGRATES = /^(Add|Enrich)(Npgsql|AzureNpgsql|SqlServer|MySql|OracleDatabase|Cosmos)DbContext$/;
const SHORTHAND = /^Add(Npgsql|SqlServer|MySql|Sqlite|Cosmos)$/;
const SAVES = /^SaveChanges(?:Async)?$/;
const IDENTITY_MANAGERS = ["UserManager", "SignInManager", "RoleManager"];

/** Gives each `DbContext` the provider, address and retries that it was registered with. */
export const entityFramework: Framework = (analysis) => {
  const { handles, types } = analysis;
  const registrations: { type: TypeValue | undefined; step: Invocation }[] = [];
  const providerCalls: Handle[] = [];
  let mayRetry = false;
  let isConfiguredHere = false;
  let version6: Handle["library"] | undefined;

  /** Version 6 takes its retries from a class that it finds by itself. */
  const olderProvider = (): Handle["library"] => {
    const configurations = types.all().filter((type) => libraryBaseOf(type, analysis) === "DbConfiguration");
    const hasStrategy = someNode(
      configurations.map(({ definition }) => definition),
      (node) => node.kind === "call" && lastName(node.callee) === "SetExecutionStrategy",
    );
    const packages = analysis.projects.dependenciesOf(analysis.files).map(({ name }) => name);
    return entityFramework6(packages, hasStrategy);
  };
  const isContext = (type: TypeValue): boolean => libraryBaseOf(type, analysis).endsWith("DbContext");
  const baseOf = (value: Value | null): Handle | undefined =>
    optionsOf(value ?? UNKNOWN).flatMap((object) =>
      object.kind === "object" && object.base?.kind === "handle" && object.base.library ? [object.base] : [],
    )[0];

  const connect = (context: ObjectValue, type: TypeValue): void => {
    const options = handles.call(handles.root("DbContextOptionsBuilder"), [], citationOf(type));
    const own = registrations.filter((registration) => registration.type === type);
    // A registration inside generic code may be for any context.
    const steps = own.length > 0 ? own : registrations.filter((registration) => !registration.type);
    for (const { step } of steps) applyRegistration(options, step);
    if (context.base?.kind === "handle") handles.attach(options, context.base);
    const isConfigured = callsOn(options, /^Use/).length > 0;
    for (const method of isConfigured ? [] : methodsNamed(context, ["OnConfiguring"])) {
      const result = analysis.functions.resultOf(method, [{ value: options }]);
      if (result.kind === "handle") handles.attach(options, result);
    }
    const base = handles.derive(handles.root(DB_CONTEXT));
    handles.attach(base, options);
    const isOlder = types
      .lineage(type)
      .some(({ file }) => file.imports.some(({ module }) => module === "System.Data.Entity"));
    base.library = isOlder ? (version6 ??= olderProvider()) : providerOf(options, analysis);
    context.base = base;
  };
  const borrow = (context: Value | null, operations: typeof IDENTITY_OPERATIONS): Handle | undefined => {
    const base = baseOf(context);
    const borrowed = base && handles.derive(base);
    if (borrowed?.library) borrowed.library = { ...borrowed.library, operations };
    return borrowed;
  };
  const contextNamed = (name: TypeName | undefined, scope: Scope): Value => {
    const named = name && types.resolve(name, scope);
    if (named?.kind === "type") return instanceOf(named, analysis);
    const [only, ...others] = types
      .all()
      .filter((type) => isContext(type) && types.implementationsOf(type).length === 0);
    return only && others.length === 0 ? instanceOf(only, analysis) : handles.declared(handles.root(DB_CONTEXT));
  };

  /** An override that only does more around a save, such as stamping records, leaves the save to be each caller's. */
  const decoratesSave = ({ definition }: LinkedFunction, owner: TypeValue | null): boolean =>
    SAVES.test(definition.name) &&
    owner !== null &&
    isContext(owner) &&
    definition.body !== null &&
    !someNode(definition.body, ({ kind }) => kind === "try");

  return {
    callOwn(method, invocation) {
      const base = decoratesSave(method.function, method.owner) && baseOf(method.self);
      const { function: caller, owner } = invocation.scope.activation;
      if (!base || decoratesSave(caller, owner)) return undefined;
      analysis.functions.invoke(method, invocation.arguments, invocation, "direct");
      return analysis.apply({ ...invocation, callee: handles.member(base, invocation.name), receiver: base });
    },
    call(invocation) {
      const { name, expression, scope } = invocation;
      if (SAVES.test(name) && decoratesSave(scope.activation.function, scope.activation.owner)) return UNKNOWN;
      mayRetry ||= isNamed(EXECUTION_STRATEGY.when, name) || INTEGRATES.test(name);
      if (REGISTERS.test(name) || INTEGRATES.test(name) || (SHORTHAND.test(name) && expression.typeArguments)) {
        registrations.push({ type: ownTypeArgument(invocation, -1), step: invocation });
        return chained(invocation);
      }
      const provider = name.startsWith("Use") && PROVIDERS.find(({ chosenBy }) => chosenBy.test(name));
      isConfiguredHere ||= Boolean(provider) || name === "UseSqlite";
      if (provider) providerCalls.push(Object.assign(freshCall(name, invocation), { library: provider.library }));
      const store = name === "AddEntityFrameworkStores" && ownTypeArgument(invocation, 0);
      if (!store) return undefined;
      const manager = (): Value => borrow(instanceOf(store, analysis), IDENTITY_OPERATIONS) ?? UNKNOWN;
      for (const type of IDENTITY_MANAGERS) containerOf(analysis).register({ name: type }, manager);
      declareCall(invocation, "identity store", () => baseOf(instanceOf(store, analysis)));
      return chained(invocation);
    },
    constructed(object) {
      const { type, base } = object;
      if (type && isContext(type)) connect(object, type);
      else if (type && libraryBaseOf(type, analysis) === "RepositoryBase" && base?.kind === "handle")
        object.base = borrow(base.call?.arguments[0]?.value ?? null, REPOSITORY_OPERATIONS) ?? base;
    },
    inject({ name, type, line }, scope) {
      const set = /^I?DbSet$/.test(type?.name ?? "") && baseOf(scope.activation.self);
      const method = set && handles.member(set, "Set");
      if (method && method.kind === "handle")
        return handles.call(method, [{ value: constant(name) }], cite(scope, line));
      if (/^(?:DbContext|T(?:[A-Z]\w*)?DbContext|TContext)$/.test(type?.name ?? "")) return contextNamed(type, scope);
      if (type?.name !== "IDbContextFactory") return undefined;
      const create: Value = { kind: "native", run: () => contextNamed(type.arguments?.[0], scope) };
      return objectWith(analysis, { CreateDbContext: create, CreateDbContextAsync: create });
    },
    isClient: (type) =>
      isContext(type) || (type.definition.interface === true && types.implementationsOf(type).some(isContext)),
    // Code that is reached by reflection may be all that uses a context.
    finish() {
      // A context that was not matched to its provider has one of those that the service names.
      const retry = noRetry(EXECUTION_STRATEGY.source);
      const usual = new Map([anyProvider, abpRepository].map((library) => [library, { ...library, retry }]));
      for (const { outbound } of !mayRetry && (isConfiguredHere || cannotRetry(analysis)) ? analysis.outbound : [])
        if (outbound?.handle.library)
          outbound.handle.library = usual.get(outbound.handle.library) ?? outbound.handle.library;
      // A library's own context, such as IdentityServer's, shows only in the options that it is given.
      if (registrations.length === 0) for (const handle of providerCalls) handles.noteBuilt(handle);
      for (const { type, step } of registrations) {
        const base = type && baseOf(instanceOf(type, analysis));
        if (base) handles.noteBuilt(handles.call(base, [], step.citation));
      }
    },
    /** An interface such as `IUnitOfWork` declares what the class inherits from the library. */
    callAbstract({ self }, invocation) {
      const base = baseOf(self);
      return base && analysis.apply({ ...invocation, callee: handles.member(base, invocation.name), receiver: base });
    },
  };
};

/** Whether the source chooses the provider in code that was not followed, and never asks for retries. */
function cannotRetry({ outbound, types }: Analysis): boolean {
  if (!outbound.some((step) => step.outbound?.handle.library === anyProvider)) return false;
  const called = new Set<string>();
  walk(
    types.all().map(({ definition }) => definition),
    (node) => void (node.kind === "call" && called.add(lastName(node.callee))),
  );
  const names = [...called];
  return (
    names.some((name) => PROVIDERS.some(({ chosenBy }) => chosenBy.test(name))) &&
    !names.some((name) => isNamed(EXECUTION_STRATEGY.when, name) || INTEGRATES.test(name))
  );
}

function libraryBaseOf(type: TypeValue, { types }: Analysis): string {
  const base = types.libraryBase(type);
  return base?.kind === "handle" ? base.name : "";
}

function applyRegistration(options: Handle, step: Invocation): void {
  const { handles } = analysisOf(step.scope);
  const add = (method: string, ...values: Value[]): void =>
    handles.attach(options, freshCall(method, { ...step, arguments: values.map((value) => ({ value })) }));
  const [, verb, product = ""] = INTEGRATES.exec(step.name) ?? [];
  const shorthand = SHORTHAND.exec(step.name)?.[1];
  configure(options, step);
  if (shorthand) add(`Use${shorthand}`, step.arguments[0]?.value ?? UNKNOWN);
  if (verb === "Add")
    add(`Use${product.replace(/Azure|Database/, "")}`, connectionString(textArgument(step) ?? "", step));
  // Aspire's integrations turn retries on.
  const disabled = select(options, [".DisableRetry"])?.value;
  if (verb && !(disabled?.kind === "constant" && disabled.value === true)) add("EnableRetryOnFailure");
}

/** Where code chooses between servers, the one that is deployed counts. */
function providerOf(options: Handle, { deployedNodes }: Analysis): Handle["library"] {
  const used = PROVIDERS.filter(({ chosenBy }) => callsOn(options, chosenBy).length > 0).map(({ library }) => library);
  const deployed = new Set([...deployedNodes.values()].map(({ technology }) => technology));
  return used.find(({ target }) => deployed.has(target?.technology ?? "")) ?? used[0] ?? anyProvider;
}
