import { UNDETERMINED, noRetry, noTimeout } from "../defaults";
import type { ClientLibrary } from "../../evaluate/library";
import { unchecked } from "../unchecked";

const LIBPQ = "https://www.postgresql.org/docs/current/libpq-connect.html";
const CONNECT_TIMEOUT = {
  options: [".connect_timeout s"],
  parameters: ["connect_timeout s"],
  settings: ["PGCONNECT_TIMEOUT s"],
};
const DB_API = {
  operations: {
    connect: "connect Connection *ConnectionPool create_pool",
    statement: "execute executemany callproc execute_values",
  },
  address: [".host", ".dsn", ".conninfo", ".url", "connect|*Pool|create_pool(0)", "*ConnectionPool(2)"],
  subject: ["(0)", "(1)"],
};

export const psycopg: ClientLibrary = {
  ...DB_API,
  name: "psycopg",
  roots: ["psycopg", "psycopg_pool"],
  protocol: "postgresql",
  target: { kind: "datastore", technology: "postgresql" },
  addressSettings: ["PGHOST"],
  timeout: { ...noTimeout(LIBPQ, [".statement_timeout"]), parameters: ["statement_timeout"] },
  connectTimeout: {
    ...CONNECT_TIMEOUT,
    default: 130_000,
    note: "It gives up connecting after 130 s.",
    source: "PyPI psycopg, conninfo.py",
  },
  retry: noRetry(LIBPQ),
  advice: { bound: "set a statement timeout and a connect timeout in the connection's options" },
  signs: { "opens-single-connection": "psycopg.connect psycopg2.connect" },
};

export const psycopg2: ClientLibrary = {
  ...psycopg,
  name: "psycopg2",
  roots: ["psycopg2"],
  connectTimeout: { ...noTimeout(LIBPQ), ...CONNECT_TIMEOUT },
};

const ASYNCPG = "PyPI asyncpg, connection.py";

export const asyncpg: ClientLibrary = {
  ...psycopg,
  name: "asyncpg",
  roots: ["asyncpg"],
  operations: { connect: "connect create_pool", statement: "execute executemany fetch fetchrow fetchval" },
  timeout: noTimeout(ASYNCPG, ["(*).timeout s", ".command_timeout s", ".server_settings.statement_timeout"]),
  connectTimeout: {
    options: [".timeout s"],
    default: 60_000,
    note: "It gives up connecting after 60 s.",
    source: ASYNCPG,
  },
  retry: noRetry(ASYNCPG),
  advice: { bound: "set `command_timeout` on the pool" },
};

const PYMYSQL = "PyPI PyMySQL, connections.py";

export const pymysql: ClientLibrary = {
  ...DB_API,
  name: "PyMySQL",
  roots: ["pymysql", "flaskext.mysql"],
  protocol: "mysql",
  target: { kind: "datastore", technology: "mysql" },
  timeout: noTimeout(PYMYSQL, [".read_timeout s"]),
  connectTimeout: {
    options: [".connect_timeout s"],
    default: 10_000,
    note: "It gives up connecting after 10 s.",
    source: PYMYSQL,
  },
  retry: noRetry(PYMYSQL),
  signs: { "opens-single-connection": "pymysql.connect connector.connect" },
};

const POOLING = "https://docs.sqlalchemy.org/en/20/core/pooling.html";

export const sqlAlchemy: ClientLibrary = {
  name: "SQLAlchemy",
  roots: ["sqlalchemy", "sqlmodel", "flask_sqlalchemy"],
  protocol: "sql",
  target: { kind: "datastore", technology: null },
  operations: {
    connect: "*ngine.connect",
    statement: "execute exec scalar scalars",
    read: "*ession*.get query.get *get_or_404 first_or_404 refresh all first one one_or_none paginate query.count filter*.count where.count join.count",
    write:
      "commit flush create_all drop_all filter*.update filter*.delete query.update query.delete where.update where.delete",
  },
  ignores: "func.* Column.* mapped_column.* relationship.* Relationship.* Field.*",
  builtBy: "create_engine create_async_engine engine_from_config SQLAlchemy *sessionmaker",
  address: ["create_engine|create_async_engine(0)", "create_engine|create_async_engine|SQLAlchemy(*).url"],
  subject: ["(*).subject"],
  timeout: {
    ...noTimeout(POOLING, [
      ".statement_timeout",
      ".connect_args.command_timeout s",
      ".connect_args.read_timeout s",
      ".connect_args.server_settings.statement_timeout",
    ]),
    parameters: ["statement_timeout", "read_timeout s"],
  },
  connectTimeout: { ...UNDETERMINED, options: [".connect_args.connect_timeout s", ".connect_args.timeout s"] },
  retry: noRetry(POOLING),
  advice: { bound: "set a statement timeout and a connect timeout in the connection's options" },
  signs: { "resets-schema": [{ calls: "drop_all", byName: true }], "stages-record": "add", "saves-staged": "commit" },
};

const DJANGO = "https://docs.djangoproject.com/en/stable/ref/databases";
const QUERIES =
  "all filter exclude get aget first last count exists aggregate annotate values values_list order_by select_related prefetch_related select_for_update latest in_bulk using only defer distinct";
const CHANGES = "create acreate get_or_create update_or_create bulk_create bulk_update update create_user";
const onManager = (methods: string): string =>
  methods.replaceAll(/\w+/g, "objects.$& *Manager.$& *QuerySet.$& get_queryset.$& *_set.$&");

export const djangoOrm: ClientLibrary = {
  name: "Django ORM",
  roots: [
    "django.db",
    "django.contrib.auth.models",
    "django.forms.ModelForm",
    "rest_framework.serializers.ModelSerializer",
    "django.contrib.auth.get_user_model",
    "django.shortcuts.get_object_or_404",
    "django.shortcuts.get_list_or_404",
  ],
  protocol: "sql",
  target: { kind: "datastore", technology: null },
  operations: {
    statement: "execute executemany objects.raw",
    read: `${onManager(QUERIES)} get_*_or_404 refresh_from_db`,
    write: `${onManager(CHANGES)} save asave delete adelete filter.update exclude.update all.update`,
  },
  continues: `${onManager(`${QUERIES} ${CHANGES}`)} get_object_or_404`,
  builtBy: "django.db",
  address: ["django.db(*).url"],
  subject: ["(*).subject", "execute|executemany|raw(0)"],
  timeout: noTimeout(DJANGO, [".statement_timeout", "django.db(*).options.read_timeout s"]),
  retry: noRetry(DJANGO),
  advice: { bound: "set a statement timeout and a connect timeout in the connection's options" },
};

const CONNECTOR = "PyPI mysql-connector-python, constants.py";
const AIOMYSQL = "PyPI aiomysql, connection.py";
const TORTOISE = "PyPI tortoise-orm, backends/asyncpg/client.py";
const PEEWEE = "PyPI peewee, peewee.py";
const ANY_SQL = { kind: "datastore", technology: null } as const;

export const OTHER_SQL: ClientLibrary[] = [
  {
    ...pymysql,
    name: "MySQL Connector/Python",
    roots: ["mysql.connector"],
    timeout: noTimeout(CONNECTOR, [".read_timeout s"]),
    connectTimeout: noTimeout(CONNECTOR, [".connection_timeout s", ".connect_timeout s"]),
    retry: noRetry(CONNECTOR),
  },
  {
    ...pymysql,
    name: "aiomysql",
    roots: ["aiomysql"],
    timeout: noTimeout(AIOMYSQL),
    connectTimeout: noTimeout(AIOMYSQL, [".connect_timeout s"]),
    retry: noRetry(AIOMYSQL),
  },
  unchecked("MySQLdb asyncmy mariadb flask_mysqldb", pymysql.target, DB_API.operations, {
    ...DB_API,
    protocol: "mysql",
  }),
  unchecked("pymssql", { kind: "datastore", technology: "sqlserver" }, DB_API.operations, {
    ...DB_API,
    address: [".server", ...DB_API.address],
    protocol: "sqlserver",
  }),
  unchecked("aiopg pg8000", psycopg.target, DB_API.operations, { ...DB_API, protocol: "postgresql" }),
  unchecked(
    "tortoise",
    ANY_SQL,
    {
      read: "Model.get Model.get_or_none Model.filter Model.all Model.first Model.exists",
      write: "Model.create Model.get_or_create Model.bulk_create Model.save Model.delete",
    },
    {
      protocol: "sql",
      address: [".db_url", ".connections.default"],
      timeout: { ...noTimeout(TORTOISE, [".command_timeout s"]), parameters: ["command_timeout s"] },
      retry: noRetry(TORTOISE),
    },
  ),
  unchecked(
    "peewee playhouse",
    ANY_SQL,
    {
      read: "Model.get Model.get_or_none Model.get_by_id Model.select",
      write: "Model.create Model.get_or_create Model.save Model.delete_instance execute",
    },
    {
      protocol: "sql",
      address: [".host", "db_url.connect(0)"],
      builtBy: "*Database db_url.connect",
      timeout: noTimeout(PEEWEE, [".statement_timeout", ".read_timeout s"]),
      retry: noRetry(PEEWEE),
    },
  ),
  unchecked("pyodbc aioodbc", ANY_SQL, DB_API.operations, { ...DB_API, protocol: "sql" }),
  unchecked(
    "databases.Database",
    ANY_SQL,
    { connect: "connect", statement: "execute* fetch_*" },
    { protocol: "sql", address: ["Database(0)"], subject: ["(0)", "(*).query"] },
  ),
];
