import type { Citation } from "@/lib/model/citation";
import type { SystemNode } from "@/lib/model/graph";
import type { ServiceTopology } from "../deployments/topology";
import type { GapLedger } from "../gaps";
import type { Annotation, Expression, FileIr, Slot } from "../ir/nodes";
import type { Language } from "../languages/language";
import type { Projects } from "../projects";
import type { SourceTree } from "../sources/source-tree";
import type { Handle, Invocation, ObjectValue, Scope, Step, TypeValue, Value } from "./domain";
import type { Facts } from "./facts";
import type { Handles } from "./handles";
import type { FunctionQueries, ModuleQueries, TypeQueries } from "./queries";
import type { Protos } from "./protos";
import type { Settings } from "./settings";

/** The analysis of one service, as a framework sees it: it reads, has code evaluated, and emits facts. */
export interface Analysis {
  readonly service: string;
  readonly language: Language;
  /** The service's own files, without the shared ones that it imports. */
  readonly files: readonly FileIr[];
  readonly tree: SourceTree;
  readonly topology: ServiceTopology;
  /** The nodes that were known before any code was read. */
  readonly deployedNodes: ReadonlyMap<string, SystemNode>;
  readonly protos: Protos;
  readonly projects: Projects;
  readonly settings: Settings;
  /** The calls that have left the process so far. */
  readonly outbound: readonly Step[];
  /** While evaluating code that the selected deployment does not run: the condition that rules it out. */
  readonly ruledOutBy: Citation | null;

  readonly modules: ModuleQueries;
  readonly types: TypeQueries;
  readonly functions: FunctionQueries;
  readonly handles: Handles;
  evaluate(expression: Expression, scope: Scope): Value;
  assign(target: Expression, value: Value, scope: Scope, declares: boolean): void;
  member(object: Value, name: string, scope: Scope, line?: number): Value;
  /** Calls any value. */
  apply(invocation: Invocation): Value;
  /** Runs a function that the call in hand was given. */
  callBack(callee: Value, values: readonly Value[], invocation: Invocation, manner?: Step["manner"]): Value;
  /** What a parameter or field holds when no code is seen to give it a value. */
  inject(slot: Slot, scope: Scope, owner: TypeValue | null): Value;
  /** An annotation as if it were a call, so that selectors can read it. */
  annotation(annotation: Annotation, scope: Scope): Handle;
  /** The node that a sidecar passes a request to this URL on to. */
  nodeBehind(url: string): string | null;
  newObject(type: TypeValue | null): ObjectValue;
  /** Evaluates work that the selected deployment does not run, because of the cited condition. */
  ruledOut(condition: Citation, work: () => Value): Value;

  readonly gaps: GapLedger;
  emit<Kind extends keyof Facts>(kind: Kind, fact: Facts[Kind]): void;
  emitted<Kind extends keyof Facts>(kind: Kind): readonly Facts[Kind][];
}

export function analysisOf(scope: Scope): Analysis {
  return scope.activation.machine;
}
