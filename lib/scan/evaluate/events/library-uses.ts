import { remembered } from "@/lib/model/collections";
import type { CallExpression } from "../../ir/nodes";
import type { Ecosystem } from "../ecosystem";
import type { Invocation } from "../domain";
import { isNamed } from "../names";
import { allSignsOf } from "../signs";

/** A call into a library, as one evaluation made it. */
export type LibraryUse = Pick<Invocation, "callee" | "arguments" | "citation">;

/** Keeps the evaluated arguments of the calls that some library's signs may ask about, and of no others. */
export class LibraryUses {
  readonly #uses = new Map<CallExpression, LibraryUse[]>();
  readonly #isWatched = new Map<string, boolean>();
  readonly #names: string;

  constructor({ clients, tools }: Ecosystem) {
    const signs = [...tools.flatMap(allSignsOf), ...clients.flatMap(allSignsOf).filter(({ byName }) => byName)];
    this.#names = signs.flatMap(({ calls }) => calls?.replace(/\S*[./]/g, "") ?? []).join(" ");
  }

  watches(name: string): boolean {
    return remembered(this.#isWatched, name, () => isNamed(this.#names, name));
  }

  note({ callee, name, expression, arguments: given, citation }: Invocation): void {
    const isWanted = callee.kind === "handle" && (callee.library?.signs || this.watches(callee.name));
    if (isWanted || this.watches(name))
      remembered(this.#uses, expression, () => []).push({ callee, arguments: given, citation });
  }

  at(expression: CallExpression): readonly LibraryUse[] | undefined {
    return this.#uses.get(expression);
  }
}
