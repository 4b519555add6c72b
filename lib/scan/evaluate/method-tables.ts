import { groupBy } from "@/lib/model/collections";
import type { FunctionDefinition } from "../ir/nodes";
import type { Scope, TypeValue } from "./domain";
import type { Machine } from "./machine";

interface Method {
  definition: FunctionDefinition;
  scope: Scope;
}

/** The methods that each type declares, by name, wherever they are written. */
export class MethodTables {
  private readonly tables = new Map<TypeValue, Map<string, Method[]>>();
  private detached: Map<string, Method[]> | null = null;

  constructor(private readonly machine: Machine) {}

  of(type: TypeValue): Map<string, Method[]> {
    let table = this.tables.get(type);
    if (!table) {
      const inside = type.definition.methods.map((definition) => ({ definition, scope: type.scope }));
      const outside = this.detachedMethods().get(`${type.file.namespace ?? type.file.path} ${type.definition.name}`);
      table = groupBy([...inside, ...(outside ?? [])], ({ definition }) => definition.name);
      this.tables.set(type, table);
    }
    return table;
  }

  /** Methods written outside their type, as in Go and Rust. */
  private detachedMethods(): Map<string, Method[]> {
    if (this.detached) return this.detached;
    const methods = this.machine.modules.reachable().flatMap((file) =>
      file.body.flatMap((definition) => {
        if (definition.kind !== "function" || !definition.receiver?.type) return [];
        const key = `${file.namespace ?? file.path} ${definition.receiver.type.name}`;
        return [{ key, definition, scope: this.machine.modules.scopeOf(file) }];
      }),
    );
    this.detached = groupBy(methods, ({ key }) => key);
    return this.detached;
  }
}

export function closestOverload(overloads: readonly Method[], argumentCount = 0): Method | undefined {
  if (overloads.length < 2) return overloads[0];
  const sorted = overloads.toSorted((a, b) => a.definition.parameters.length - b.definition.parameters.length);
  return sorted.find(({ definition }) => definition.parameters.length >= argumentCount) ?? sorted.at(-1);
}
