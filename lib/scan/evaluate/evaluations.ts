import { BUDGETS } from "../budgets";
import type { FunctionDefinition } from "../ir/nodes";
import { walk } from "../ir/walk";
import type { Activation } from "./domain";
import type { Value } from "./values";

/** The share of the budget for a function that has never led outside the process or handled a setting. */
const INNER_SHARE = 0.1;
/** Each call of a function that registers or wraps a handler is another entry point, so it gets many budgets. */
const REGISTRAR_SHARE = 20;
const FEWEST_EVALUATIONS = 6;
const FEWEST_INNER_EVALUATIONS = 2;
/** What an evaluation costs before its first node. */
const NODES_PER_CALL = 12;

function sizeOf({ body }: FunctionDefinition): number {
  let size = NODES_PER_CALL;
  walk(body ?? [], () => void size++);
  return size;
}

/** The evaluations of one function, by the arguments that they were given. */
export class Evaluations {
  readonly byArguments = new Map<string, Activation>();
  /** The one without arguments, which stands for all once the budget is spent. */
  general: Activation | null = null;
  running: Activation | null = null;
  /** Whether any of them led to an outbound call or a registration. */
  leadsOut = false;
  /** Whether the latest of them registered an entry point. */
  registers = false;
  /** Whether it makes a function out of another, or is written inside one that does. */
  wraps = false;
  /** Whether any led out, or gave back something that could lead to one. */
  matters = false;
  /** Whether some call was given the general evaluation in the place of its own. */
  lostArguments = false;

  /** In IR nodes. It is counted when the function is first evaluated again. */
  #size: number | undefined;

  constructor(private readonly definition: FunctionDefinition) {}

  values(): Activation[] {
    return [...this.byArguments.values(), ...(this.general ? [this.general] : [])];
  }

  isSpent(isPromising: boolean): boolean {
    const isWanted = this.matters || isPromising;
    if (this.byArguments.size < (isWanted ? FEWEST_EVALUATIONS : FEWEST_INNER_EVALUATIONS)) return false;
    const isRegistrar = this.wraps || (this.registers && this.definition.parameters.length > 0);
    const share = isRegistrar ? REGISTRAR_SHARE : isWanted ? 1 : INNER_SHARE;
    this.#size ??= sizeOf(this.definition);
    return this.byArguments.size * this.#size >= BUDGETS.contexts.limit * share;
  }
}

/** Whether a value is a function, or options that hold one. */
export function holdsFunction(value: Value): boolean {
  if (value.kind !== "object" || value.type) return value.kind === "closure";
  for (const field of value.fields.values()) if (field.kind === "closure") return true;
  return false;
}

/** A path, a URL, a setting's name, or a host and port. */
const ADDRESS = /^(?:\w+:\/)?\/|^[A-Z]+_[A-Z_]+$|^[\w.-]+:\d+$/;

/** Whether a value is, or holds, something that an outbound call could be made of. */
export function couldReachClient(value: Value, depth = 0): boolean {
  switch (value.kind) {
    case "constant":
      return typeof value.value === "string" && ADDRESS.test(value.value);
    case "handle":
      return value.resultOf === null && (value.library !== null || value.policy !== null);
    case "union":
      return anyCouldReachClient(value.options, depth);
    case "text":
      return depth < 2 && anyCouldReachClient(value.parts, depth + 1);
    case "list":
      return depth < 2 && anyCouldReachClient(value.items, depth + 1);
    case "object":
      return depth < 2 && anyCouldReachClient(value.fields.values(), depth + 1);
    case "closure":
      return depth === 0;
    default:
      return value.kind === "setting" || value.kind === "settings" || value.kind === "duration";
  }
}

function anyCouldReachClient(values: Iterable<Value>, depth: number): boolean {
  for (const value of values) if (couldReachClient(value, depth)) return true;
  return false;
}
