import type { Analysis } from "../../../evaluate/analysis";
import { closuresIn } from "../../../evaluate/callbacks";
import { spreadInto } from "../../../evaluate/expressions";
import { UNKNOWN, optionsOf, stringOf, type TypeValue, type Value } from "../../../evaluate/values";
import { fieldOf } from "../../common/values";

export function flattened(list: Value): Value[] {
  return optionsOf(list).flatMap((option) => (option.kind === "list" ? option.items.flatMap(flattened) : [option]));
}

/** What NestJS's modules declare, and what its injector would give for a token. */
export class Providers {
  private readonly factories = new Map<string | Value, () => Value>();
  private readonly made = new Map<string | Value, Value>();
  private declared: Value[] | null = null;

  constructor(private readonly analysis: Analysis) {}

  /** The argument of each `@Module`. Evaluating those is what registers clients and connects databases. */
  modules(): readonly Value[] {
    if (this.declared) return this.declared;
    const declared: Value[] = (this.declared = []);
    for (const { definition, scope } of this.analysis.types.all()) {
      const annotation = definition.annotations?.find(({ name }) => name === "Module");
      const options = annotation && this.analysis.annotation(annotation, scope).call?.arguments[0]?.value;
      if (!options) continue;
      declared.push(options);
      for (const provider of flattened(fieldOf(options, "providers"))) {
        if (provider.kind === "object") this.add(fieldOf(provider, "provide"), () => this.make(provider));
      }
    }
    return declared;
  }

  add(token: Value, make: () => Value): void {
    if (token.kind !== "unknown") this.factories.set(stringOf(token) ?? token, make);
  }

  get(token: Value): Value | undefined {
    this.modules();
    const key = stringOf(token) ?? token;
    const make = this.factories.get(key);
    if (make && !this.made.has(key)) {
      // Stands in while it is made, so that providers in a circle end.
      this.made.set(key, UNKNOWN);
      this.made.set(key, make());
    }
    const value = this.made.get(key);
    return value?.kind === "unknown" ? undefined : value;
  }

  /** What the module that declares a class imports. */
  importsFor(type: TypeValue): Value[] {
    const declares = (module: Value): boolean =>
      ["providers", "controllers"].some((key) => flattened(fieldOf(module, key)).includes(type));
    return flattened(fieldOf(this.modules().find(declares), "imports"));
  }

  /** The options that an asynchronous registration would give the plain one. */
  optionsFrom(registration: Value): Value {
    const made = this.make(registration);
    const methods = made.kind === "object" && made.type ? this.analysis.types.methodsOf(made.type, made) : [];
    const factory = methods.find((method) => /^create\w+Options$/.test(method.function.definition.name));
    const options = this.analysis.newObject(null);
    options.fields.set("name", fieldOf(registration, "name"));
    for (const source of optionsOf(factory ? this.analysis.functions.resultOf(factory) : made)) {
      spreadInto(options, source);
      if (source.kind === "object") options.written = source.written;
    }
    return options;
  }

  private make(provider: Value): Value {
    const { functions, types, handles } = this.analysis;
    const instance = (token: Value): Value => {
      if (token.kind === "type") return types.instanceOf(token);
      return token.kind === "handle" ? handles.declared(token) : UNKNOWN;
    };
    const [factory] = closuresIn([{ value: fieldOf(provider, "useFactory") }], 0);
    if (factory) {
      const tokens = flattened(fieldOf(provider, "inject"));
      return functions.resultOf(
        factory,
        tokens.map((token) => ({ value: this.get(token) ?? instance(token) })),
      );
    }
    const type = fieldOf(provider, "useClass");
    return type.kind === "type" ? instance(type) : fieldOf(provider, "useValue");
  }
}
