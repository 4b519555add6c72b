import type { Framework } from "../../../evaluate/framework";
import type { OperationKind } from "../../../evaluate/library";
import type { Invocation } from "../../../evaluate/machine";
import { argumentAt, constant, typeOf, type Closure, type TypeValue, type Value } from "../../../evaluate/values";
import { joinPaths } from "../../common/routes";
import { methodNote, typeNote, typesOf } from "../annotations";
import { applicationOf } from "../application";
import { recordDeclared } from "../declared-operation";
import { basePathOf } from "../routes";
import { connectionTo } from "./configured-calls";
import { repositoryOf, type Repository } from "./repository-types";

const READS = /^(?:find|get|read|query|search|stream|count|exists|select|list|load|page$)/;
const WRITES = /^(?:save|delete|remove|insert|update|persist|flush|create|add)/;
/** How a MyBatis-Plus service reaches its own table. */
const OWN_MAPPER = /(?:^|\.)(?:baseMapper|getBaseMapper)$/;
const OWN_QUERY = /(?:^|\.)lambda(?:Query|Update)\.(?:\w+\.)*(?:one|oneOpt|list|page|count|exists|update|remove)$/;

function effectOf(name: string, method: Closure | undefined): OperationKind {
  if (method && methodNote(method, "SqlQuery")) return "read";
  if (WRITES.test(name) || (method && methodNote(method, "Modifying Insert Update Delete SqlUpdate SqlBatch")))
    return "write";
  return READS.test(name) || (method && methodNote(method, "Query Select")) ? "read" : "unknown";
}

/** Interfaces that Spring Data, MyBatis, Jdbi or Panache implement. */
export const repositories: Framework = (analysis) => {
  const known = new Map<TypeValue, Repository | undefined>();
  const repositoryAt = (type: TypeValue): Repository | undefined => {
    if (!known.has(type)) known.set(type, repositoryOf(type, analysis));
    return known.get(type);
  };
  const operate = (
    object: Value | null,
    invocation: Invocation,
    method?: Closure,
    isQuery = false,
  ): Value | undefined => {
    const type = typeOf(object);
    const repository = type && repositoryAt(type);
    const { name, scope } = invocation;
    if (!repository) return undefined;
    // An entity that stores itself also has accessors.
    const isAccessor = effectOf(name, method) === "unknown" || /^get(?!ById|One)|^add/.test(name);
    if (!type.definition.interface && !method && !isQuery && isAccessor) return undefined;
    // A provider of a repository is held as the repository.
    if (!method && /^get(?:Object|IfAvailable)?$/.test(name) && invocation.arguments.length === 0) return undefined;
    // Jdbi lets one interface hand out others.
    if (method && methodNote(method, "CreateSqlObject")) return undefined;
    if (!repository.library) return { kind: "unknown" };
    const transaction = scope.activation.function.definition.annotations?.find(
      (annotation) => annotation.name === "Transactional",
    );
    const limit = transaction?.arguments.find((argument) => argument.name === "timeout");
    const options = {
      entity: constant(repository.entity),
      address: repository.address,
      timeout: limit && analysis.evaluate(limit.value, scope),
    };
    return recordDeclared({ library: repository.library, name, kind: effectOf(name, method), options }, invocation);
  };

  /** Whatever is given a repository's class, as `onDemand` and `getMapper` are, makes an instance of it. */
  const madeFrom = ({ arguments: given }: Invocation): Value | undefined => {
    const type = argumentAt(given, 0);
    return type.kind === "type" && type.definition.interface && repositoryAt(type)
      ? analysis.types.instanceOf(type)
      : undefined;
  };

  return {
    call(invocation) {
      const { receiver, callee, expression, scope, name, arguments: given } = invocation;
      const made = receiver && madeFrom(invocation);
      const work = argumentAt(given, 1);
      if (made) return work.kind === "closure" ? analysis.callBack(work, [made], invocation) : made;
      if (
        receiver?.kind === "handle" &&
        callee.kind === "handle" &&
        (OWN_MAPPER.test(receiver.path) || OWN_QUERY.test(callee.path))
      )
        return operate(scope.activation.self, invocation, undefined, true);
      const isOwn = expression.callee.kind === "name" && (READS.test(name) || WRITES.test(name));
      return operate(isOwn ? (scope.activation.self ?? scope.activation.owner) : receiver, invocation);
    },
    callOwn({ function: { definition } }, invocation) {
      const [parameter] = definition.parameters;
      const isFactory =
        parameter?.type?.name === "Class" && parameter.type.arguments?.[0]?.name === definition.returns?.name;
      return isFactory ? madeFrom(invocation) : undefined;
    },
    isClient: (type) => repositoryAt(type) !== undefined,
    callAbstract: (method, invocation) => operate(method.self, invocation, method),
    /** Spring Data REST serves each repository with no controller. */
    discover() {
      if (!applicationOf(analysis).dependency(/data-rest/)) return;
      for (const type of typesOf(analysis)) {
        const [repository, note] = [repositoryAt(type), typeNote(type, "RepositoryRestResource")];
        const path = note?.text("exported") === "false" ? undefined : note?.text("path");
        if (!repository || !note || !path) continue;
        const { citation } = note;
        const route = `* ${joinPaths(basePathOf(analysis), path)}`;
        if (!repository.library) analysis.emit("trigger", { kind: "route", name: route, citation, handlers: [] });
        else
          analysis.emit("call", {
            ...connectionTo(repository.library, citation, analysis, repository.address),
            operation: repository.entity,
            effect: "unknown",
            route,
          });
      }
    },
  };
};
