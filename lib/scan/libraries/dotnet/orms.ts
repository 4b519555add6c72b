import { UNDETERMINED, noRetry } from "../defaults";
import type { ClientLibrary } from "../../evaluate/library";
import { abpRepository, entityFramework } from "./entity-framework/clients";
import { typesIn, withAsync } from "./names";
import { adoNet } from "./sql";

const QUERIES = entityFramework.operations.read ?? "";

/** These run on an ADO.NET driver, and keep its limit on a command. */
export const ORMS: readonly ClientLibrary[] = [
  {
    ...adoNet,
    name: "LINQ to DB",
    roots: typesIn("LinqToDB", "Data.DataConnection DataContext IDataContext ITable"),
    operations: { read: QUERIES, write: "Insert* Update* Delete* BulkCopy*", statement: "Execute* Query*" },
    retry: noRetry("https://linq2db.github.io/api/LinqToDB.Data.RetryPolicy.html"),
  },
  abpRepository,
  {
    ...adoNet,
    name: "NPoco and PetaPoco",
    roots: ["NPoco", "PetaPoco"].flatMap((namespace) => typesIn(namespace, "IDatabase Database")),
    operations: {
      read: "Fetch* Page* Single* First* Exists*",
      write: "Insert* Update* Delete* Save*",
      statement: "Execute* Query QueryAsync",
    },
  },
  {
    ...adoNet,
    name: "SqlSugar",
    roots: typesIn("SqlSugar", "ISqlSugarClient SqlSugarClient SqlSugarScope"),
    operations: { read: `${QUERIES} ToPageList*`, write: "ExecuteCommand* ExecuteReturn*" },
    timeout: UNDETERMINED,
    retry: UNDETERMINED,
  },
  {
    ...adoNet,
    name: "NHibernate",
    roots: typesIn("NHibernate", "ISession IStatelessSession ISessionFactory"),
    operations: {
      read: `${QUERIES} ${withAsync("Get List UniqueResult")}`,
      write: withAsync("Save SaveOrUpdate Update Delete Flush Commit ExecuteUpdate"),
    },
    retry: noRetry("https://nhibernate.info/doc/nhibernate-reference/session-configuration.html"),
  },
];
