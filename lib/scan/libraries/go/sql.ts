import { UNDETERMINED, noRetry, noTimeout } from "../defaults";
import type { ClientLibrary } from "../../evaluate/library";
import type { Signs } from "../../evaluate/signs";

const SOURCE = "https://pkg.go.dev/database/sql";
const STATEMENTS = "Query QueryContext QueryRow QueryRowContext Exec ExecContext";
/** The default for SetMaxOpenConns is 0, which is no limit. */
const SQL_SIGNS: Signs = {
  begins: [{ calls: "BeginTx* Beginx MustBegin*", byName: true }],
  "wraps-transaction": [{ calls: "BeginFunc RunInTx", byName: true }],
  "unbounded-pool": [
    {
      calls: "sql.Open sqlx.Open sqlx.Connect sqlx.MustConnect otelsql.Open gorm.Open",
      subject: "database connection pool",
      unless: [{ calls: "SetMaxOpenConns", byName: true }],
    },
  ],
};

export const databaseSql: ClientLibrary = {
  name: "database/sql",
  roots: [
    "database/sql",
    "github.com/jmoiron/sqlx",
    "github.com/XSAM/otelsql",
    "github.com/uptrace/opentelemetry-go-extra/otelsql",
  ],
  protocol: "sql",
  target: { kind: "datastore", technology: null },
  operations: {
    connect: "Ping PingContext Connect MustConnect",
    statement: `${STATEMENTS} Get GetContext Select SelectContext Queryx* QueryRowx* MustExec NamedExec* NamedQuery*`,
  },
  address: ["Open|Connect|MustConnect(1)"],
  subject: ["(0)", "(1)", "(2)", "Prepare(0)", "PrepareContext(1)"],
  cancellable: true,
  timeout: { ...noTimeout(SOURCE), parameters: ["statement_timeout", "readTimeout"] },
  connectTimeout: { ...noTimeout(SOURCE), parameters: ["connect_timeout s", "timeout"] },
  retry: noRetry(SOURCE),
  signs: SQL_SIGNS,
  advice: { limit: "call `SetMaxOpenConns`" },
};

const PGX = "https://pkg.go.dev/github.com/jackc/pgx/v5";

export const pgx: ClientLibrary = {
  ...databaseSql,
  name: "pgx",
  roots: ["github.com/jackc/pgx"],
  protocol: "postgresql",
  target: { kind: "datastore", technology: "postgresql" },
  operations: { connect: "Ping Connect ConnectConfig Acquire", statement: `${STATEMENTS} SendBatch CopyFrom` },
  address: ["New|Connect(1)", "ParseConfig(0)"],
  timeout: { ...noTimeout(PGX), parameters: ["statement_timeout"] },
  connectTimeout: { ...noTimeout(PGX, [".ConnectTimeout ns"]), parameters: ["connect_timeout s"] },
  retry: noRetry(PGX),
  signs: { ...SQL_SIGNS, "opens-single-connection": "pgx.Connect v*.Connect" },
};

export const gorm: ClientLibrary = {
  ...databaseSql,
  name: "GORM",
  roots: ["gorm.io/gorm", "github.com/jinzhu/gorm"],
  operations: {
    connect: "gorm.Open Ping",
    read: "First Last Take Find Count Pluck Scan Rows Row",
    write: "Create CreateInBatches Save Update* Delete FirstOrCreate AutoMigrate",
    statement: "Raw Exec",
  },
  address: ["gorm.Open(1)", "Open(0)", ".DSN"],
  subject: ["Raw|Exec|Table(0)"],
  signs: { ...SQL_SIGNS, migrates: [{ calls: "AutoMigrate", byName: true }] },
};

export const goPg: ClientLibrary = {
  ...pgx,
  name: "go-pg",
  roots: ["github.com/go-pg/pg", "gopkg.in/pg.v5"],
  operations: {
    connect: "Ping",
    read: "Select First Count",
    write: "Insert Update Delete",
    statement: `${STATEMENTS} QueryOne`,
  },
  address: [".Addr", "ParseURL(0)"],
  timeout: { ...UNDETERMINED, options: [".ReadTimeout ns"] },
  connectTimeout: UNDETERMINED,
  retry: { ...UNDETERMINED, options: [".MaxRetries"] },
};

export const bun: ClientLibrary = {
  ...databaseSql,
  name: "Bun",
  roots: ["github.com/uptrace/bun"],
  operations: { connect: "Ping PingContext", read: "Scan ScanAndCount Count Exists", statement: STATEMENTS },
  address: ["WithDSN|WithAddr(0)", "Open(1)"],
  // Only its own PostgreSQL driver has a limit, of 10 s unless another is set.
  timeout: { ...databaseSql.timeout, options: ["WithReadTimeout|WithTimeout(0) ns", "pgdriver.NewConnector(0)"] },
  connectTimeout: UNDETERMINED,
};

/** Its client is generated into a package that is named `ent`, and runs on database/sql. */
export const ent: ClientLibrary = {
  ...databaseSql,
  name: "ent",
  roots: ["*.ent"],
  operations: { read: "All AllX Only OnlyX First Get Count Exist IDs", write: "Save SaveX Exec ExecX Schema.Create" },
  subject: [],
};
