import type { ClientLibrary } from "../../evaluate/library";
import { databaseSql } from "./sql";

/** These run on database/sql, and add no limit or retry to it. */
export const ORMS: ClientLibrary[] = [
  {
    ...databaseSql,
    name: "Beego ORM",
    roots: ["github.com/beego/beego/client/orm", "github.com/beego/beego/orm", "github.com/astaxie/beego/orm"],
    operations: {
      connect: "RegisterDataBase",
      write: "Insert* Update UpdateWithCtx Delete* ReadOrCreate*",
      read: "Read* All* One* Count* Exist* Values* LoadRelated*",
      statement: "Exec QueryRow QueryRows",
    },
    address: ["RegisterDataBase(2)"],
    subject: ["Raw(0)", "RawWithCtx(1)", "QueryTable(0)"],
  },
  {
    ...databaseSql,
    name: "XORM",
    roots: ["xorm.io/xorm", "github.com/go-xorm/xorm"],
    operations: {
      connect: "Ping PingContext",
      read: "Get Find FindAndCount Count Exist Iterate Rows Sum*",
      write: "Insert InsertOne InsertMulti Update Delete Sync Sync2",
      statement: "Exec Query QueryString QueryInterface",
    },
    address: ["NewEngine|NewEngineGroup|NewEngineWithParams(1)"],
    subject: ["Exec|Query*|SQL|Table(0)"],
  },
  {
    ...databaseSql,
    name: "Pop",
    roots: ["github.com/gobuffalo/pop", "github.com/ory/pop"],
    operations: {
      read: "Find First Last All Count CountByField Exists Reload",
      write: "Create Update UpdateColumns UpdateQuery Save Destroy Delete ValidateAnd*",
      statement: "Exec ExecWithCount",
    },
    address: [".URL", ".Host"],
    subject: ["RawQuery(0)"],
  },
  {
    ...databaseSql,
    name: "Squirrel",
    roots: ["github.com/Masterminds/squirrel"],
    operations: { statement: "Query QueryContext QueryRow QueryRowContext Exec ExecContext" },
    subject: ["From|Insert|Update|Delete(0)"],
  },
  {
    ...databaseSql,
    name: "goqu",
    roots: ["github.com/doug-martin/goqu"],
    operations: { read: "ScanStruct* ScanVal* Count CountContext Pluck*", statement: "Exec ExecContext Query*" },
    subject: ["From|Insert|Update|Delete(0)"],
  },
  {
    ...databaseSql,
    name: "scany",
    roots: ["github.com/georgysavva/scany"],
    operations: { statement: "Select Get" },
    address: ["Open|New|Connect(1)", "ParseConfig(0)"],
    subject: ["(3)"],
  },
  {
    ...databaseSql,
    name: "dbx",
    roots: ["github.com/go-ozzo/ozzo-dbx", "github.com/pocketbase/dbx"],
    operations: { read: "One All Row Rows Column", statement: "Execute" },
    subject: ["NewQuery|From|Insert|Update|Delete(0)"],
  },
];
