import type { EntryPoint } from "@/lib/model/call";
import type { Citation } from "@/lib/model/citation";
import type { Activation, Step } from "../../evaluate/machine";
import type { LinkedFunction } from "../../ir/linked-program";

/** An entry point, before the calls that it reaches are known. */
export interface Start extends Pick<EntryPoint, "kind" | "name" | "job"> {
  citation: Citation;
  handlers: LinkedFunction[];
  steps: Step[];
  /** The evaluations of its handlers, when all that they do is its work. */
  activations?: readonly Activation[];
}
