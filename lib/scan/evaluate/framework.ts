import type { Citation } from "@/lib/model/citation";
import type { Slot } from "../ir/nodes";
import type { Analysis } from "./analysis";
import type { SettingValue } from "../deployments/topology";
import type { Activation, Closure, Handle, Invocation, ObjectValue, Scope, TypeValue, Value } from "./domain";
import type { Trigger } from "./facts";

export type LibraryFunction = (invocation: Invocation) => Value | undefined;

/** Where a framework joins in. A hook that returns undefined leaves the matter to the next one. */
export interface Hooks {
  /** Settings from files that the service carries, strongest first. A deployment's own outrank them. */
  settings?(): SettingValue[];
  /** Before any of the service's code is evaluated. */
  prepare?(): void;
  /** Library paths that stand for a known value: `process.env`, `time.Second`. */
  values?: Record<string, Value>;
  /** Library functions by path: `os.Getenv`, `fmt.Sprintf`. */
  functions?: Record<string, LibraryFunction>;
  /** Any other call that is not to the service's own code. */
  call?(invocation: Invocation): Value | undefined;
  /** A call into a library, once it has a handle. */
  called?(handle: Handle, invocation: Invocation): void;
  /** A call to the service's own code, such as a router of its own, that is better known by its shape than followed. */
  callOwn?(callee: Closure, invocation: Invocation): Value | undefined;
  /** A call to a method with no body and no implementation, such as one of a declarative HTTP client. */
  callAbstract?(method: Closure, invocation: Invocation): Value | undefined;
  /** Dependency injection and bound settings. Without an answer, the slot's type decides. */
  inject?(slot: Slot, scope: Scope, owner: TypeValue | null): Value | undefined;
  /** Whether one of the service's own types is a client, as a repository or a database context is. */
  isClient?(type: TypeValue): boolean;
  /** The node that a request to this URL is passed on to, by something that runs beside the service. */
  nodeBehind?(url: string): string | null;
  /** Where a request really goes, when something other than its URL decides that. */
  addressOf?(request: Handle, links: Handle[]): Value | undefined;
  /** A library's struct that is written out with its fields. */
  built?(handle: Handle): void;
  /** The condition that keeps the selected deployment from making a type. */
  rulesOut?(type: TypeValue): Citation | null;
  /** After one of the service's own types is constructed. */
  constructed?(object: ObjectValue, invocation: Invocation | null): void;
  /** After start-up code: the time to add triggers that annotations or file names declare, and configured calls. */
  discover?(): void;
  /** After all code has been evaluated. */
  finish?(): void;
  /** Whether an entry point, a top level or an uncalled function belongs to another process built from the same code. */
  disowns?(root: Trigger | Activation): boolean;
}

/** Called once for each service, so that hooks can keep what they learn about it. */
export interface Framework {
  (analysis: Analysis): Hooks;
  /** The dependencies or imports that switch it on. What comes with the language has none, and is always on. */
  packages?: readonly string[];
}

/** A framework that is on only in a service which depends on, or imports, one of the packages or something under it. */
export function enabledBy(packages: readonly string[], hooksFor: (analysis: Analysis) => Hooks): Framework {
  return Object.assign(hooksFor, { packages });
}
