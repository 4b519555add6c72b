import { groupBy } from "@/lib/model/collections";
import type { Machine } from "./machine";
import type { MethodTables } from "./method-tables";
import { UNKNOWN, type TypeValue } from "./values";

/** Finds the types that can stand for another: by their bases, or by their methods where interfaces are structural. */
export class Implementations {
  private readonly implementers = new Map<TypeValue, TypeValue[]>();
  private byName: Map<string, { type: TypeValue }[]> | null = null;

  constructor(
    private readonly machine: Machine,
    private readonly methods: MethodTables,
  ) {}

  of(type: TypeValue): readonly TypeValue[] {
    let found = this.implementers.get(type);
    if (!found) {
      this.implementers.set(type, []);
      const isStructural = this.machine.language.structuralInterfaces && type.definition.interface;
      found = isStructural ? this.withMethodsOf(type) : this.subtypesOf(type);
      this.implementers.set(type, found);
    }
    return found;
  }

  /** Types by the name of a base or method, so that finding implementations does not search them all. */
  private named(key: string): TypeValue[] {
    if (!this.byName) {
      const entries = this.machine.types.all().flatMap((type) => {
        const bases = type.definition.bases.map(({ name }) => name.slice(name.lastIndexOf(".") + 1));
        const methods = this.machine.language.structuralInterfaces ? [...this.methods.of(type).keys()] : [];
        return [...bases, ...methods.map((name) => `${name}()`)].map((name) => ({ name, type }));
      });
      this.byName = groupBy(entries, ({ name }) => name);
    }
    return (this.byName.get(key) ?? []).map((entry) => entry.type);
  }

  private subtypesOf(type: TypeValue): TypeValue[] {
    if (this.machine.language.structuralInterfaces) return [];
    const direct = this.named(type.definition.name).filter((candidate) =>
      this.machine.types.basesOf(candidate).includes(type),
    );
    const all = direct.flatMap((subtype) => [subtype, ...this.of(subtype)]);
    return all.filter(({ definition }) => !definition.interface);
  }

  private withMethodsOf(type: TypeValue): TypeValue[] {
    const wanted = this.machine.types.lineage(type).flatMap(({ definition }) => definition.methods);
    const fits = (candidate: TypeValue): boolean =>
      !candidate.definition.interface &&
      wanted.every(({ name, parameters }) => {
        const method = this.machine.types.method(candidate, name, UNKNOWN);
        return method?.function.definition.parameters.length === parameters.length;
      });
    const [rarest = []] = wanted.map(({ name }) => this.named(`${name}()`)).sort((a, b) => a.length - b.length);
    return rarest.filter(fits);
  }
}
