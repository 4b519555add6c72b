import { namesIn } from "../../ir/walk";
import type { FileIr, Import } from "../../ir/nodes";
import type { BuildContext } from "../language";

/** Every Ruby file sees what the others define, since `require` and autoloading make it global. */
export const NAMESPACE = "(ruby)";
const RAILS_BASE = /^Acti(?:ve|on)\w+::(?:Base|API)$/;

/**
 * Lowering leaves each use of a constant as an import whose module is the nesting it is written in. This points it to
 * the full name of the constant that the code defines, or else to a library.
 */
export function resolveConstants(files: readonly FileIr[], { libraryRoots }: BuildContext): FileIr[] {
  const defined = new Set(
    files.flatMap(({ body }) =>
      body.flatMap((item) => {
        if (item.kind === "type") return [item.name];
        return item.kind === "expression" && item.value.kind === "assign" ? namesIn(item.value.target) : [];
      }),
    ),
  );
  // A class of a library that the code reopens is still the library's.
  for (const root of libraryRoots) defined.delete(root.replaceAll(".", "::"));
  for (const name of defined) if (RAILS_BASE.test(name)) defined.delete(name);
  const parents = new Map(
    files.flatMap(({ body, imports }) =>
      body.flatMap((type) =>
        type.kind === "type"
          ? [[type.name, imports.filter(({ local }) => type.bases.some(({ name }) => name === local))] as const]
          : [],
      ),
    ),
  );

  const findAround = ({ module: nesting, member = "" }: Import): string | undefined => {
    const outer = nesting === "" ? [] : nesting.split("::");
    const candidates = [
      ...outer.map((_, dropped) => [...outer.slice(0, outer.length - dropped), member].join("::")),
      member,
    ];
    return candidates.find((candidate) => defined.has(candidate));
  };
  /** In the modules around its use, or else around each class that the innermost inherits from. */
  const find = (use: Import): string | undefined => {
    const lineage = new Set([use.module]);
    for (const nesting of lineage) {
      const found = findAround({ ...use, module: nesting });
      if (found) return found;
      for (const base of (parents.get(nesting) ?? []).flatMap((each) => findAround(each) ?? [])) lineage.add(base);
    }
    return undefined;
  };
  const resolve = (use: Import): Import => {
    const { member = "", local, line } = use;
    const found = find(use);
    if (found) return { module: NAMESPACE, member: found, local, line };
    // A generated `Stock::Stub` is known by the name that it has in other languages.
    return { module: member.replace(/::Stub$/, "Stub").replaceAll("::", "."), local, line };
  };
  return files.map((file) => ({ ...file, imports: file.imports.map(resolve) }));
}
