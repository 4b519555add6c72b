import { enabledBy } from "../../evaluate/framework";
import type { TypeValue } from "../../evaluate/values";
import type { FunctionDefinition } from "../../ir/nodes";
import { citationOf, classesOf, derivesFrom, handlerOf } from "./classes";

const SERVERS = [
  "github.com/99designs/gqlgen",
  "graphene",
  "graphene_django",
  "graphql",
  "strawberry",
  "HotChocolate",
  "org.springframework.graphql",
  "com.netflix.graphql.dgs",
];
/** `Query`, `OrderQueries`, `mutationResolver`, `QueryType`. */
const ROOT_TYPE = /(?:^|[a-z])(?:([Qq]uer)(?:y|ies)|[Mm]utations?)(?:Resolver|Type)?$/;
const FIELD_ANNOTATION = /^(?:Dgs)?(Query|Mutation)(?:Mapping)?$/;
const MUTATION_BASES = "Mutation *Mutation";

function rootOf({ definition }: TypeValue): string | undefined {
  const [named, isQuery] = ROOT_TYPE.exec(definition.name) ?? [];
  return named && (isQuery ? "Query" : "Mutation");
}

/** The fields of `Query` and `Mutation`, in the GraphQL servers that declare them as methods of a class. */
export const graphqlClasses = enabledBy(SERVERS, (analysis) => {
  const add = (type: TypeValue, name: string, methods: string[]): void => {
    const handler = handlerOf(type, methods, analysis);
    if (handler) analysis.emit("trigger", { kind: "rpc", name, citation: citationOf(handler), handlers: [handler] });
  };
  const fieldOf = (
    type: TypeValue,
    { name, annotations = [], role, private: isPrivate }: FunctionDefinition,
  ): string | undefined => {
    const annotated = annotations.map((annotation) => FIELD_ANNOTATION.exec(annotation.name)?.[1]).find(Boolean);
    if (annotated) return `${annotated}.${name}`;
    const root = rootOf(type);
    if (!root || isPrivate || role === "constructor" || role === "getter") return undefined;
    const isField = {
      python:
        name.startsWith("resolve_") || annotations.some((annotation) => /(?:field|mutation)$/.test(annotation.name)),
      go: /^[A-Z]/.test(name) && type.definition.name.endsWith("Resolver"),
      // A query of a mediator has such a name too, but has no methods.
      csharp: type.definition.bases.length === 0,
      ruby: type.definition.name.endsWith("Type"),
    }[type.file.language];
    return isField ? `${root}.${name.replace(/^resolve_|Async$/, "")}` : undefined;
  };

  return {
    discover() {
      for (const type of classesOf(analysis)) {
        for (const {
          function: { definition },
        } of analysis.types.methodsOf(type, type)) {
          const field = fieldOf(type, definition);
          if (field) add(type, field, [definition.name]);
        }
        // In Graphene and graphql-ruby, each mutation is a class.
        if (derivesFrom(type, MUTATION_BASES, analysis) && analysis.types.implementationsOf(type).length === 0)
          add(type, `Mutation.${type.definition.name}`, [
            "perform_mutation",
            "mutate_and_get_payload",
            "mutate",
            "resolve",
          ]);
      }
    },
  };
});
