import { remembered } from "@/lib/model/collections";
import { BUDGETS } from "../budgets";
import type { FunctionDefinition } from "../ir/nodes";
import { walk } from "../ir/walk";
import type { Activation } from "./domain";
import { optionsOf, type Value } from "./values";

/** The share of the budget for a function that has never led outside the process or handled a setting. */
const INNER_SHARE = 0.1;
/** Each call of a function that registers or wraps a handler is another entry point, so it gets many budgets. */
const REGISTRAR_SHARE = 20;
const FEWEST_EVALUATIONS = 6;
const FEWEST_INNER_EVALUATIONS = 2;
/** What an evaluation costs before its first node. */
const NODES_PER_CALL = 12;

const sizes = new WeakMap<FunctionDefinition, number>();

function sizeOf(definition: FunctionDefinition): number {
  return remembered(sizes, definition, () => {
    let size = NODES_PER_CALL;
    walk(definition.body ?? [], () => void size++);
    return size;
  });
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

  values(): Activation[] {
    return [...this.byArguments.values(), ...(this.general ? [this.general] : [])];
  }

  isSpent(definition: FunctionDefinition, isPromising: boolean): boolean {
    const count = this.byArguments.size;
    const isWanted = this.matters || isPromising;
    if (count < (isWanted ? FEWEST_EVALUATIONS : FEWEST_INNER_EVALUATIONS)) return false;
    const share =
      this.wraps || (this.registers && definition.parameters.length > 0) ? REGISTRAR_SHARE : isWanted ? 1 : INNER_SHARE;
    return count * sizeOf(definition) >= BUDGETS.contexts.limit * share;
  }
}

/** Whether a value is a function, or options that hold one. */
export function holdsFunction(value: Value): boolean {
  if (value.kind !== "object" || value.type) return value.kind === "closure";
  for (const field of value.fields.values()) if (field.kind === "closure") return true;
  return false;
}

/** Whether a value is, or holds, something that an outbound call could be made of. */
export function couldReachClient(value: Value, depth = 0): boolean {
  return optionsOf(value).some((option) => {
    switch (option.kind) {
      case "constant":
        return typeof option.value === "string" && /^(?:\w+:\/)?\/|^[A-Z]+_[A-Z_]+$|^[\w.-]+:\d+$/.test(option.value);
      case "handle":
        return option.resultOf === null && (option.library !== null || option.policy !== null);
      case "text":
        return option.parts.some((part) => depth < 2 && couldReachClient(part, depth + 1));
      case "list":
        return option.items.some((item) => depth < 2 && couldReachClient(item, depth + 1));
      case "object":
        for (const field of depth < 2 ? option.fields.values() : [])
          if (couldReachClient(field, depth + 1)) return true;
        return false;
      case "closure":
        return depth === 0;
      default:
        return option.kind === "setting" || option.kind === "settings" || option.kind === "duration";
    }
  });
}
