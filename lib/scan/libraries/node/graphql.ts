import type { Citation } from "@/lib/model/citation";
import { closuresIn } from "../../evaluate/callbacks";
import { enabledBy } from "../../evaluate/framework";
import { argumentAt, optionsOf, stringOf, type Closure, type Value } from "../../evaluate/values";
import { citationOf } from "../common/classes";

const SERVERS = [
  "graphql",
  "graphql-yoga",
  "@apollo/server",
  "apollo-server",
  "apollo-server-express",
  "mercurius",
  "@graphql-tools/schema",
  "@pothos/core",
  "nexus",
  "type-graphql",
  "@nestjs/graphql",
];
const ROOTS = ["Query", "Mutation"];
/** Pothos and Nexus: `queryField`, `mutationFields`, `queryType`. */
const BUILDS_ROOT = /^(query|mutation)(?:Fields?|Type)$/;

function fieldOf(holder: Value, name: string): Value | undefined {
  return holder.kind === "object" ? holder.fields.get(name) : undefined;
}

/** The fields of a GraphQL schema's `Query` and `Mutation`: in a map of resolvers, a builder's calls, or decorators. */
export const graphql = enabledBy(SERVERS, (analysis) => {
  const added = new Set<Closure["function"]>();
  const add = (root: string, field: string, resolver: Value, citation?: Citation): void => {
    const handlers = closuresIn([{ value: fieldOf(resolver, "resolve") ?? resolver }], 2);
    const handler = handlers.at(-1);
    if (!handler || added.has(handler.function)) return;
    added.add(handler.function);
    const name = `${root}.${field}`;
    analysis.emit("trigger", { kind: "rpc", name, citation: citation ?? citationOf(handler), handlers });
  };
  /** A builder is given a function that returns the field, or all of the fields. */
  const built = (value: Value): Value =>
    value.kind === "closure" ? analysis.functions.resultOf(value, [{ value: builder }]) : value;
  const builder = analysis.handles.root("(field builder)");
  const addFields = (root: string, fields: Value | undefined): void => {
    for (const map of fields ? optionsOf(built(fields)) : [])
      if (map.kind === "object") for (const [field, resolver] of map.fields) add(root, field, resolver);
  };
  const addResolverMap = (value: Value): void => {
    for (const root of ROOTS) addFields(root, fieldOf(value, root));
  };

  return {
    call({ name, arguments: given, citation }) {
      const first = argumentAt(given, 0);
      const typeName =
        /^(?:GraphQLObjectType|extendType)$/.test(name) && (fieldOf(first, "name") ?? fieldOf(first, "type"));
      const named = typeName ? ROOTS.find((root) => stringOf(typeName)?.includes(root)) : undefined;
      const root = named ?? ROOTS.find((each) => each.toLowerCase() === BUILDS_ROOT.exec(name)?.[1]);
      if (!root) return undefined;
      const field = stringOf(first);
      if (field) add(root, field, built(argumentAt(given, 1)), citation);
      else addFields(root, fieldOf(first, "fields") ?? first);
      return analysis.handles.root(name);
    },
    discover() {
      for (const file of analysis.files)
        for (const { value } of analysis.modules.scopeOf(file).variables.values()) addResolverMap(value);
      for (const type of analysis.types.all()) {
        for (const root of ROOTS) {
          const isField = ({ annotations }: Closure["function"]["definition"]): boolean =>
            annotations?.some(({ name }) => name === root) ?? false;
          if (!type.definition.methods.some(isField)) continue;
          for (const method of analysis.types.methodsOf(type, analysis.types.instanceOf(type), isField))
            add(root, method.function.definition.name, method);
        }
      }
    },
  };
});
