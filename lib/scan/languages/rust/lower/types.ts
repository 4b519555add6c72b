import type { TypeName } from "../../../ir/nodes";
import type { SyntaxNode } from "../../syntax";
import type { Lowering } from "./lowering";
import { segmentsOf } from "./paths";

/** Pointers and locks, which stand for what they hold. */
const HOLDERS = /^(?:Arc|Rc|Box|Pin|Option|Result|Mutex|RwLock|RefCell|Lazy|LazyLock|OnceCell|OnceLock)$/;

export function lowerType(node: SyntaxNode | undefined, lowering: Lowering): TypeName | undefined {
  switch (node?.type) {
    case "reference_type":
      return lowerType(node.field("type"), lowering);
    case "dynamic_type":
    case "abstract_type":
    case "bounded_type":
    case "trait_bounds":
      return lowerType(node.children[0], lowering);
    case "generic_type":
    case "generic_type_with_turbofish": {
      const held = node.field("type_arguments")?.children.find(({ type }) => type !== "lifetime");
      const outer = segmentsOf(node).at(-1) ?? "";
      const { holder, pool } = lowering.constructs;
      const isHolder =
        HOLDERS.test(outer) || holder?.test(outer) || (pool?.test(outer) && /Connection/.test(held?.text ?? ""));
      return lowerType(isHolder ? held : node.field("type"), lowering);
    }
    case "type_identifier":
    case "scoped_type_identifier":
      if (lowering.standIns.has(node.text))
        return lowerType(lowering.standIns.get(node.text), { ...lowering, standIns: new Map() });
      return node.text === "String" ? undefined : { name: lowering.paths.dotted(segmentsOf(node), node.line) };
    default:
      return undefined;
  }
}

/** The lowering for the inside of an item that may have type parameters, or be an `impl`. */
export function within(item: SyntaxNode, lowering: Lowering): Lowering {
  const standIns = new Map(lowering.standIns);
  const bounded = [...(item.field("type_parameters")?.children ?? []), ...(item.child("where_clause")?.children ?? [])];
  for (const parameter of bounded) standIns.set(parameter.children[0]?.text ?? "", parameter.child("trait_bounds"));
  if (item.type === "impl_item") standIns.set("Self", item.field("type"));
  return { ...lowering, standIns };
}
