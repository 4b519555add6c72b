import { BUDGETS } from "../../budgets";
import type { Framework } from "../../evaluate/framework";
import { recordOperation } from "../../evaluate/library-calls";
import type { Invocation } from "../../evaluate/machine";
import { chainedOn } from "../../evaluate/site";
import {
  UNKNOWN,
  constant,
  isAbsent,
  isVague,
  optionsOf,
  typeOf,
  union,
  type ArgumentValue,
  type Handle,
  type TypeValue,
  type Value,
} from "../../evaluate/values";
import type { Expression, FunctionDefinition } from "../../ir/nodes";
import { lastName } from "../../ir/walk";
import { SCOPE } from "../../languages/ruby/lower/lowering";
import { storesFilesOnS3 } from "./database-files";
import { blockOf, subjectOf } from "./helpers";
import { modelConnections } from "./model-connections";
import { ModelMacros, mapperOf, type Change, type Mapper } from "./model-macros";

const NARROWS =
  /^(?:all|where|not|or|merge|(?:re)?order|order_by|limit|offset|includes|eager_load|joins|left_(?:outer_)?joins|preload|references|select|group|having|distinct|lock|unscoped?|page|per)$/;
const READS_ONE = /^(?:find|find_(?:sole_)?by\w*|(?:find|first)_or_initialize(?:_by)?|first|last|take|sole)!?$/;
const READS =
  /^(?:count|count_by_sql|sum|average|minimum|maximum|pluck|pick|ids|exists\?|any\?|find_each|find_in_batches|in_batches)$/;
const WRITES =
  /^(?:create|(?:find|first)_or_create(?:_by)?|create_or_find_by|(?:insert|upsert|update|delete|destroy|touch)(?:_all|_by)?|update_counters|(?:in|de)crement_counter)!?$/;
const QUERIES = [NARROWS, READS_ONE, READS, WRITES];
const READS_RECORD = /^(?:reload|lock!|with_lock)$/;
const WRITES_RECORD =
  /^(?:save|update(?:_attributes?|_columns?)?|destroy|delete|touch)!?$|^(?:in|de)crement!$|^toggle!$/;
/** Ruby has no types to say what a parameter is, but no other object has these methods. */
const ONLY_OF_RECORDS = /^(?:save!?|destroy!?|update!|update_(?:columns?|attribute)|with_lock)$/;
const ONLY_OF_RELATIONS =
  /^(?:where|joins|includes|reorder|create!|find_by!?|find_each|(?:update|delete|destroy)_all|find_or_(?:create|initialize)_by!?)$/;
const RUNS_SQL = /^ActiveRecord\.Base\.(?:(?:lease_|with_)?connection)\.(?:execute|(?:exec|select)_\w+)$/;
const VISITS = /^(?:each|map|flat_map|filter_map|each_with_index|detect)$/;

/** The callbacks that a write runs. Those that go straight to the table run none. */
function changeOf(method: string): Change | undefined {
  if (/^(?:delete|insert|upsert|update_(?:all|co))|crement/.test(method)) return undefined;
  return method.includes("create") ? "create" : method.startsWith("destroy") ? "destroy" : "update";
}

function isScope({ annotations }: FunctionDefinition): boolean {
  return annotations?.[0]?.name === SCOPE;
}

/** `user` for each of `user`, `@user`, `current_user` and `order.user`. */
function nounOf(written: Expression): string {
  const name =
    written.kind === "call" ? (written.arguments.length > 0 ? "" : lastName(written.callee)) : lastName(written);
  return /^@?(?:current_)?([a-z]\w*)$/.exec(name)?.[1] ?? "";
}

/** The models of Active Record and Mongoid: their queries, their records, and the relations between the two. */
export const models: Framework = (analysis) => {
  const { handles, types } = analysis;
  const connectionTo = modelConnections(analysis);
  const macros = new ModelMacros(analysis);
  /** A relation's model is null when it is not known. */
  const relations = new Map<Value, TypeValue | null>();
  let usesActiveRecord: boolean | undefined;

  /** A record's data is not followed, so one object stands for all of a class. */
  const soleRecord = (model: TypeValue): Value => model.instances[0] ?? types.construct(model, null);
  const recordOf = (model: TypeValue | null): Value =>
    model
      ? union([model, ...types.implementationsOf(model)].slice(0, BUDGETS.implementations.limit).map(soleRecord))
      : UNKNOWN;
  const relationOf = (model: TypeValue | null): Value => {
    const relation: Value = { kind: "list", items: [recordOf(model)] };
    relations.set(relation, model);
    return relation;
  };
  const send = (
    client: Handle,
    kind: "read" | "write" | "statement",
    given: ArgumentValue[],
    invocation: Invocation,
  ): Value => {
    const method = handles.member(client, invocation.name);
    if (method.kind !== "handle") return UNKNOWN;
    return recordOperation(handles.call(method, given, invocation.citation), kind, { ...invocation, arguments: [] });
  };
  const query = (model: TypeValue | null, kind: "read" | "write", invocation: Invocation): Value => {
    const mapper: Mapper = (model && mapperOf(model, analysis)) ?? "ActiveRecord";
    const given = model ? [{ value: constant(model.definition.name) }] : [];
    return send(connectionTo(mapper, invocation.citation), kind, given, invocation);
  };
  const runCallbacks = (records: Value, invocation: Invocation): void => {
    const [written] = optionsOf(records);
    const change = changeOf(invocation.name);
    if (change && written?.kind === "object") macros.runCallbacks(written, change, invocation);
  };

  /** A relation is lazy: the query is made by the last method in its chain. */
  const narrow = (model: TypeValue | null, invocation: Invocation): Value => {
    const { scope, expression } = invocation;
    const [next] = chainedOn({ from: scope.activation, expression });
    const nextName = next ? lastName(next.callee) : "";
    const goesOn = QUERIES.some((names) => names.test(nextName)) || (model && types.method(model, nextName, model));
    if (!goesOn && !isScope(scope.activation.function.definition))
      query(model, "read", { ...invocation, name: "select" });
    return relationOf(model);
  };

  const onRelation = (model: TypeValue | null, invocation: Invocation): Value | undefined => {
    const { name } = invocation;
    if (NARROWS.test(name)) return narrow(model, invocation);
    if (model && /^(?:searchkick_)?search$|^reindex$/.test(name) && macros.isSearchable(model))
      return send(handles.root("Searchkick"), name === "reindex" ? "write" : "read", [], invocation);
    if (!QUERIES.some((names) => names.test(name))) return undefined;
    const result = query(model, WRITES.test(name) ? "write" : "read", invocation);
    analysis.callBack(blockOf(invocation) ?? UNKNOWN, [recordOf(model)], invocation);
    if (WRITES.test(name)) runCallbacks(recordOf(model), invocation);
    return READS_ONE.test(name) || name.includes("create") ? recordOf(model) : result;
  };

  /** What a relation has and its class does not. It also passes calls on to the class. */
  const onCollection = (model: TypeValue | null, invocation: Invocation): Value | undefined => {
    const { name } = invocation;
    const own = model && types.method(model, name, model);
    if (own?.function.definition.role === "static")
      return analysis.apply({ ...invocation, receiver: model, callee: own });
    if (name === "build" || name === "new") return recordOf(model);
    const block = VISITS.test(name) && blockOf(invocation);
    return block
      ? { kind: "list", items: [analysis.callBack(block, [recordOf(model)], invocation)] }
      : onRelation(model, invocation);
  };

  const onRecord = (record: Value, model: TypeValue | null, invocation: Invocation): Value | undefined => {
    const { name } = invocation;
    const association = model && macros.associationOf(model, name);
    if (association) return association.isMany ? relationOf(association.model) : recordOf(association.model);
    if (model && macros.isAttachment(model, name))
      return storesFilesOnS3(analysis) ? handles.root("ActiveStorage.Attached") : UNKNOWN;
    if (READS_RECORD.test(name)) {
      query(model, "read", invocation);
      analysis.callBack(blockOf(invocation) ?? UNKNOWN, [], invocation);
      return record;
    }
    if (!WRITES_RECORD.test(name)) return undefined;
    const result = query(model, "write", invocation);
    runCallbacks(record, invocation);
    return result;
  };

  /** A value that was not followed is taken for the record that it is named after, or known by the method alone. */
  const onUnknown = (invocation: Invocation): Value | undefined => {
    const { name, expression, scope } = invocation;
    usesActiveRecord ??= types.all().some((type) => mapperOf(type, analysis) === "ActiveRecord");
    const noun = expression.callee.kind === "member" ? nounOf(expression.callee.object) : "";
    const model = (noun && macros.modelNamed(noun)) || null;
    if (ONLY_OF_RELATIONS.test(name)) return model || usesActiveRecord ? onRelation(model, invocation) : undefined;
    if (!model || /[^su]s$/.test(noun))
      return usesActiveRecord && ONLY_OF_RECORDS.test(name) ? onRecord(UNKNOWN, null, invocation) : undefined;
    const [record = UNKNOWN] = optionsOf(recordOf(model));
    if (types.method(model, name, record))
      return analysis.apply({ ...invocation, receiver: record, callee: analysis.member(record, name, scope) });
    // A hash has `delete` too, and is given a key.
    return name === "delete" && invocation.arguments.length > 0 ? undefined : onRecord(record, model, invocation);
  };

  return {
    call(invocation) {
      const { callee, receiver, arguments: given, citation } = invocation;
      if (callee.kind === "handle" && RUNS_SQL.test(callee.path))
        return send(connectionTo("ActiveRecord", citation), "statement", given, invocation);
      const subject = subjectOf(invocation);
      if (subject && relations.has(subject)) return onCollection(relations.get(subject) ?? null, invocation);
      const type = typeOf(subject);
      if (!subject || !type)
        return receiver && (isVague(receiver) || isAbsent(receiver)) ? onUnknown(invocation) : undefined;
      // A concern declares these for the models that include it.
      if (subject.kind === "type" && macros.declare(type, invocation)) return UNKNOWN;
      if (!mapperOf(type, analysis)) return undefined;
      if (subject.kind === "type" && invocation.name === "new") return soleRecord(type);

      return subject.kind === "object" ? onRecord(subject, type, invocation) : onRelation(type, invocation);
    },
    callOwn(method, invocation) {
      const model = typeOf(method.self);
      if (!model || !isScope(method.function.definition)) return undefined;
      analysis.functions.invoke(method, invocation.arguments, invocation, "direct");
      return narrow(model, invocation);
    },
  };
};
