import type { Analysis } from "../../evaluate/analysis";
import type { Framework } from "../../evaluate/framework";
import { select } from "../../evaluate/select";
import { ABSENT, argumentAt, constant, optionsOf, union, type Handle, type Value } from "../../evaluate/values";
import { lastName } from "../../ir/walk";
import { chainOf } from "../common/values";
import { applicationSetting, configureClient } from "./application-settings";
import { embeddedOptions } from "./client-options";
import { modelOf } from "./records";
import { addKeyword } from "./values";

const KEYWORDS: Record<string, string> = {
  select: "SELECT FROM",
  insert: "INSERT INTO",
  update: "UPDATE",
  delete: "DELETE FROM",
};

const SESSION = /(?:^|_)session$/;
/** What the session of an HTTP client or a web framework does not have. */
const SESSION_METHOD = /^(?:query|execute|scalars?|commit|merge)$/;

function modelIn(chain: readonly Handle[]): string {
  const values = chain.flatMap(({ call }) => call?.arguments ?? []).map(({ value }) => value);
  return values.find((value) => value.kind === "type")?.definition.name ?? "";
}

/** The SQL that a statement built from `select`, `text` and the like begins with. */
function statementOf(built: Value): Value | undefined {
  const [option] = optionsOf(built);
  if (option?.kind !== "handle") return built;
  const chain = chainOf(option).filter(({ call }) => call);
  const text = chain.find(({ name }) => name === "text");
  if (text) return argumentAt(text.call?.arguments ?? [], 0);
  const start = chain.find(({ name }) => Object.hasOwn(KEYWORDS, name));
  const upsert = chain.some(({ name }) => /^on_(?:conflict|duplicate)/.test(name)) ? " ON CONFLICT" : "";
  return start && constant(`${KEYWORDS[start.name]} ${modelIn(chain)}${upsert}`);
}

/** Flask-Caching keeps its entries in the process unless it is told of a server. */
function leadToCache(handle: Handle, analysis: Analysis): void {
  const setting = (name: string): Value =>
    select(handle, [`.config.${name}`])?.value ?? applicationSetting(name, analysis);
  if (!/redis/i.test(analysis.settings.describe(setting("CACHE_TYPE")) ?? "")) return;
  handle.library = analysis.handles.root("flask_caching.backends.redis").library;
  addKeyword(handle, "url", union([setting("CACHE_REDIS_URL"), setting("CACHE_REDIS_HOST")]));
}

/** Tells what a session is asked to run, and gives Flask's extensions the addresses in its configuration. */
export const sqlAlchemySessions: Framework = (analysis) => {
  const extensions = new Map([
    ["flask_sqlalchemy.SQLAlchemy", "SQLALCHEMY_DATABASE_URI"],
    ["flask_pymongo.PyMongo", "MONGO_URI"],
    ["flask_redis.FlaskRedis", "REDIS_URL"],
    ["flask_mysqldb.MySQL", "MYSQL_HOST"],
    ["flaskext.mysql.MySQL", "MYSQL_DATABASE_HOST"],
    ["flask_mail.Mail", "MAIL_SERVER"],
  ]);
  const used: Handle[] = [];
  const isInUse = analysis.files.some(({ imports }) => imports.some(({ module }) => module.includes("sqlalchemy")));
  return {
    // A session is often handed over by a decorator, with no type.
    call(invocation) {
      const { callee, name, expression, scope } = invocation;
      if (!isInUse || callee.kind === "handle" || !SESSION_METHOD.test(name)) return undefined;
      if (expression.callee.kind !== "member" || !SESSION.test(lastName(expression.callee.object))) return undefined;
      const session = analysis.handles.declared(analysis.handles.root("sqlalchemy.orm.Session"));
      return analysis.apply({ ...invocation, receiver: session, callee: analysis.member(session, name, scope) });
    },
    called(handle, invocation) {
      const { arguments: given } = invocation;
      if (extensions.has(handle.path)) used.push(handle);
      if (handle.path.startsWith("flask_caching.Cache.")) leadToCache(handle, analysis);
      if (handle.library?.name !== "SQLAlchemy" || handle.resultOf) return;
      if (!/^(?:exec|execute|scalars?|stream)$/.test(handle.name)) {
        if (/^(?:get|all|first|one\w*|count)$/.test(handle.name))
          addKeyword(handle, "subject", constant(modelOf(handle, invocation)?.definition.name ?? ""));
        return;
      }
      const statement =
        given.length === 0
          ? constant(`SELECT FROM ${modelIn(chainOf(handle))}`)
          : statementOf(argumentAt(given, 0, "statement"));
      if (statement) addKeyword(handle, "subject", statement);
      // SQLModel's `exec` also reads, unlike the `Exec` of other libraries.
      if (handle.name === "exec") handle.name = "execute";
    },
    finish() {
      for (const { path, call } of used) {
        const engine = applicationSetting("SQLALCHEMY_ENGINE_OPTIONS", analysis);
        const options = Object.fromEntries(
          path.endsWith("SQLAlchemy") && engine.kind === "object" ? engine.fields : [],
        );
        const url = applicationSetting(extensions.get(path) ?? "", analysis);
        const limits = Object.fromEntries(embeddedOptions(options.connect_args ?? ABSENT));
        if (call) configureClient(path, { ...options, ...limits, url }, analysis, call.citation);
      }
    },
  };
};
