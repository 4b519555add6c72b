import { groupBy, remembered } from "@/lib/model/collections";
import type { Analysis } from "../../evaluate/analysis";
import type { Invocation } from "../../evaluate/machine";
import { stringOf, type ObjectValue, type TypeValue } from "../../evaluate/values";
import { blockOf, inherits, keyword, positionalWords, wordsIn } from "./helpers";

export type Mapper = "ActiveRecord" | "Mongoid";
export type Change = "create" | "update" | "destroy";

const CALLBACK = /^(?:before|after)_(?:(create|update|destroy|save)(?:_commit)?|commit)$/;
const ATTACHMENT = /^has_(?:one|many)_attached$/;
const SEARCHABLE = "searchkick";
const ASSOCIATION = /^(?:belongs_to|has_one|has_many|has_and_belongs_to_many)$/;

/** `line_items` and `LineItem` have one key. */
function keyOf(name: string): string {
  return name
    .replace(/^.*::|_/g, "")
    .toLowerCase()
    .replace(/ies$/, "y")
    .replace(/[es]+$/, "");
}

const mappers = new WeakMap<TypeValue, Mapper | null>();

/** The library that stores a class, if it is a model. */
export function mapperOf(type: TypeValue, analysis: Analysis): Mapper | null {
  return remembered(mappers, type, () => {
    if (inherits(type, /^ActiveRecord\.Base$/, analysis)) return "ActiveRecord";
    return inherits(type, /^Mongoid\.Document$/, analysis) ? "Mongoid" : null;
  });
}

function runsWith(macro: Invocation, change: Change): boolean {
  const named = CALLBACK.exec(macro.name)?.[1];
  if (named) return named === change || (named === "save" && change !== "destroy");
  const only = wordsIn(keyword(macro, "on"));
  return macro.name === "after_commit" && (only.length === 0 || only.includes(change));
}

/** What a model's class body declares: its associations, and the callbacks that run inside a write. */
export class ModelMacros {
  readonly #macros = new Map<TypeValue, Invocation[]>();
  #modelsByKey: Map<string, TypeValue[]> | undefined;

  constructor(private readonly analysis: Analysis) {}

  /** Says whether the call is such a declaration. */
  declare(model: TypeValue, macro: Invocation): boolean {
    const isKnown =
      CALLBACK.test(macro.name) ||
      ASSOCIATION.test(macro.name) ||
      ATTACHMENT.test(macro.name) ||
      macro.name === SEARCHABLE;
    if (isKnown) remembered(this.#macros, model, () => []).push(macro);
    return isKnown;
  }

  associationOf(model: TypeValue, name: string): { model: TypeValue; isMany: boolean } | undefined {
    const macro = this.#of(model).find((each) => ASSOCIATION.test(each.name) && positionalWords(each)[0] === name);
    if (!macro) return undefined;

    const named = stringOf(keyword(macro, "class_name")) ?? stringOf(keyword(macro, "source")) ?? name;
    const other = this.modelNamed(named);
    return other && { model: other, isMany: macro.name.endsWith("many") };
  }

  /** The model that an association or a variable is named after. */
  modelNamed(name: string): TypeValue | undefined {
    const { analysis } = this;
    this.#modelsByKey ??= groupBy(
      analysis.types.all().filter((type) => mapperOf(type, analysis)),
      ({ definition }) => keyOf(definition.name),
    );
    return this.#modelsByKey.get(keyOf(name))?.[0];
  }

  isAttachment(model: TypeValue, name: string): boolean {
    return this.#of(model).some((macro) => ATTACHMENT.test(macro.name) && positionalWords(macro)[0] === name);
  }

  isSearchable(model: TypeValue): boolean {
    return this.#of(model).some(({ name }) => name === SEARCHABLE);
  }

  runCallbacks(record: ObjectValue, change: Change, invocation: Invocation): void {
    const { types, functions } = this.analysis;
    const { type } = record;
    if (!type) return;
    for (const macro of this.#of(type).filter((each) => runsWith(each, change))) {
      const block = blockOf(macro);
      const methods = positionalWords(macro).flatMap((name) => types.method(type, name, record) ?? []);
      const meaning = macro.name.endsWith("commit") ? "runs-after-commit" : "runs-in-write";
      for (const callback of block ? [{ ...block, self: record }] : methods) {
        functions.invoke(callback, [], invocation, "callback");
        if (mapperOf(type, this.analysis) === "ActiveRecord")
          this.analysis.emit("callback", { function: callback.function, meaning });
      }
    }
  }

  #of(model: TypeValue): Invocation[] {
    return this.analysis.types.lineage(model).flatMap((owner) => this.#macros.get(owner) ?? []);
  }
}
