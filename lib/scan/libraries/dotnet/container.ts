import type { Analysis } from "../../evaluate/analysis";
import type { TypeName } from "../../ir/nodes";
import { union, type Value } from "../../evaluate/values";
import { perService } from "../common/service";

interface Registration {
  make(): Value;
  value?: Value;
  isBeingMade?: boolean;
  /** It is made in a branch that the service's settings rule out. */
  isRuledOut: boolean;
}

/** The type of a keyed registration that answers for every type, as a client integration's does. */
export const ANY_TYPE: TypeName = { name: "*" };

/** What a service registers for dependency injection. Each thing is made once, when it is first asked for. */
class Container {
  private readonly registrations = new Map<string, Registration[]>();

  constructor(private readonly analysis: Analysis) {}

  register(type: TypeName, make: () => Value, key = ""): void {
    const registration = { make, isRuledOut: this.analysis.ruledOutBy !== null };
    for (const id of new Set([idOf(type, key), idOf(type, "*")]))
      this.registrations.set(id, [...(this.registrations.get(id) ?? []), registration]);
  }

  /** Any one of those registered, since branches may choose between them. The key `*` stands for any key. */
  resolve(type: TypeName, key = ""): Value | undefined {
    const found = [type, { name: type.name }, ...(key && key !== "*" ? [ANY_TYPE] : [])]
      .map((wanted) => this.registrations.get(idOf(wanted, key)))
      .find(Boolean);
    // A decorator asks for the type that it is registered as.
    const isLive = found?.some(({ isRuledOut }) => !isRuledOut);
    const ready = found?.filter(({ isBeingMade, isRuledOut }) => !isBeingMade && !(isLive && isRuledOut)) ?? [];
    return ready.length > 0 ? union(ready.map(valueOf)) : undefined;
  }
}

function valueOf(registration: Registration): Value {
  registration.isBeingMade = true;
  registration.value ??= registration.make();
  registration.isBeingMade = false;
  return registration.value;
}

function idOf({ name, arguments: generic = [] }: TypeName, key: string): string {
  const written = generic.map((argument) => argument.name).filter((argument) => argument !== "object");
  return `${name.slice(name.lastIndexOf(".") + 1)}<${written.join()}>${key}`;
}

export const containerOf = perService((analysis) => new Container(analysis));
