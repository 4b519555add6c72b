import { groupBy } from "@/lib/model/collections";
import type { Analysis } from "../../../evaluate/analysis";
import type { ClientLibrary } from "../../../evaluate/library";
import type { TypeValue, Value } from "../../../evaluate/values";
import type { TypeName } from "../../../ir/nodes";
import { perService } from "../../common/service";
import { applicationOf } from "../application";
import { dynamoDb } from "../aws";
import { cosmos } from "../azure";
import { cassandra } from "../cassandra";
import { elasticsearch } from "../elasticsearch";
import { mongodb } from "../mongodb";
import { neo4j } from "../neo4j";
import { lettuce } from "../redis";
import { sqlRepository } from "../sql";
import { addressOf, databaseOf, withDatabase } from "./database";

/** Each is matched against the repository's base, then its entity's imports, then the service's dependencies. */
const STORES: [RegExp, ClientLibrary][] = [
  [/jpa|persistence|jdbc|r2dbc|relational|^Panache(?!Mongo)/i, sqlRepository],
  [/mongo/i, mongodb],
  [/elasticsearch/i, elasticsearch],
  [/cassandra/i, cassandra],
  [/neo4j|^GraphRepository/i, neo4j],
  [/cosmos/i, cosmos],
  [/dynamodb/i, dynamoDb],
  [/redis/i, lettuce],
];
const REPOSITORY_BASE =
  /Repository(?:Base)?$|^BaseMapper$|^ServiceImpl$|^JpaSpecificationExecutor$|Panache\w*Entity(?:Base)?$/;
const SQL_OBJECT_METHOD = /^Sql(?:Query|Update|Batch|Call|Script)$/;

export interface Repository {
  /** Null when its store is inside the process. */
  library: ClientLibrary | null;
  entity: string;
  address: Value | undefined;
}

function libraryBaseOf(type: TypeValue, { types }: Analysis): TypeName | undefined {
  const bases = types
    .lineage(type)
    .flatMap((owner) => owner.definition.bases.filter((base) => types.resolve(base, owner.scope).kind === "handle"));
  return bases.find(({ name }) => REPOSITORY_BASE.test(name));
}

const xmlFilesByName = perService(({ tree }) =>
  groupBy(
    tree.files.filter(({ path }) => path.endsWith(".xml")),
    ({ path }) => path.slice(path.lastIndexOf("/") + 1, -".xml".length),
  ),
);

/** A mapper may have no mark of its own, and be named by the XML file that holds its statements. */
function hasMapperFile({ definition: { name }, file }: TypeValue, analysis: Analysis): boolean {
  const { tree } = analysis;

  const namesakes = [name, `${name}Mapper`].flatMap((stem) => xmlFilesByName(analysis).get(stem) ?? []);
  const namespaceOf = (path: string): string | undefined =>
    /\bnamespace\s*=\s*["']\s*([\w.]+)/.exec(tree.read(path) ?? "")?.[1];
  return namesakes.some(({ path }) => namespaceOf(path) === `${file.namespace}.${name}`);
}

/** The library that gives a type's methods their bodies. */
function implementerOf(type: TypeValue, base: TypeName | undefined, analysis: Analysis): string | undefined {
  const { definition, file } = type;
  const imports = (word: string): boolean => file.imports.some(({ module }) => module.includes(word));
  const methods = analysis.types.lineage(type).flatMap((owner) => owner.definition.methods);
  if (methods.some(({ annotations }) => annotations?.some(({ name }) => SQL_OBJECT_METHOD.test(name)))) return "Jdbi";
  if (base?.name.includes("Panache")) return "Panache";
  if (base?.name === "ServiceImpl") return imports("mybatis") ? "MyBatis" : undefined;
  if (!definition.interface) return undefined;
  if (imports("ibatis") || base?.name === "BaseMapper" || hasMapperFile(type, analysis)) return "MyBatis";
  return base && "Spring Data";
}

function storeOf(base: TypeName, entity: Value | undefined, analysis: Analysis): ClientLibrary {
  const clues = [
    [base.name],
    entity?.kind === "type" ? entity.file.imports.map(({ module }) => module) : [],
    applicationOf(analysis)
      .dependencies.map(({ name }) => name)
      .filter((name) => name.includes("data-")),
  ];
  const found = clues.map((texts) => STORES.find(([pattern]) => texts.some((text) => pattern.test(text))));
  return found.find(Boolean)?.[1] ?? sqlRepository;
}

export function repositoryOf(type: TypeValue, analysis: Analysis): Repository | undefined {
  const base = libraryBaseOf(type, analysis);
  const name = implementerOf(type, base, analysis);
  if (!name) return undefined;
  const position = base?.name === "ServiceImpl" ? 1 : 0;
  const written = type.definition.bases.find((candidate) => candidate.arguments)?.arguments?.[position];
  const entity = written && analysis.types.resolve(written, type.scope);
  const store = base && name !== "MyBatis" ? storeOf(base, entity, analysis) : sqlRepository;
  const database = store === sqlRepository ? databaseOf(analysis) : undefined;
  const library = database ? withDatabase(store, database) : store;
  return {
    library: library && { ...library, name, subject: ["(*).entity"] },
    entity: written?.name ?? type.definition.name,
    address: database && addressOf(database),
  };
}
