import type { Expression, Statement } from "../../../ir/nodes";
import type { Constructs } from "../../language";
import type { SyntaxNode } from "../../syntax";
import type { Paths } from "./paths";

/** What becomes of the value of a block, an `if` or a `match`. */
export type Sink = (value: Expression, line: number) => Statement;

/** What the parts of the lowering share. They call each other through it. */
export interface Lowering {
  paths: Paths;
  constructs: Constructs;
  /** What `Self` and the type parameters in scope stand for. A parameter stands for its first bound. */
  standIns: ReadonlyMap<string, SyntaxNode | undefined>;
  /** What becomes of the value of a `break`. */
  leave: Sink;
  expression(node: SyntaxNode | undefined): Expression;
  statements(node: SyntaxNode | undefined, sink: Sink): Statement[];
}

export const returning: Sink = (value, line) => ({ kind: "return", value, line });
