import { UNDETERMINED, noRetry } from "../defaults";
import type { ClientLibrary, Limit } from "../../evaluate/library";
import { typesIn, withAsync } from "./names";

const NPGSQL = "https://github.com/npgsql/npgsql/tree/main/src/Npgsql";
const SQL_CLIENT =
  "https://github.com/dotnet/SqlClient/blob/main/src/Microsoft.Data.SqlClient/src/Microsoft/Data/Common/ConnectionString/DbConnectionStringDefaults.cs";
const MYSQL =
  "https://github.com/mysql-net/MySqlConnector/blob/master/src/MySqlConnector/MySqlConnectionStringBuilder.cs";

/** The methods of Dapper and its add-ons extend a connection, so they are every driver's operations. */
const ADO_NET = {
  operations: {
    connect: withAsync("Open OpenConnection"),
    statement: `Query* ${withAsync("Execute ExecuteReader ExecuteScalar ExecuteNonQuery")}`,
    write: withAsync("Commit Insert Update Delete"),
  },
  address: [
    "*Connection|*DataSource|*DataSourceBuilder|Create(0)",
    ".ConnectionString",
    ".Host",
    ".DataSource",
    ".Server",
  ],
  subject: ["(0)", "(*).sql", "*Command|CommandDefinition(0)", ".CommandText"],
  cancellable: true,
} satisfies Partial<ClientLibrary>;

function commandTimeout(source: string): Limit {
  return {
    options: [".CommandTimeout s", ".commandTimeout s", "CommandTimeout|SetCommandTimeout(0) s"],
    parameters: ["Command ?Timeout s", "Default ?Command ?Timeout s"],
    default: 30_000,
    note: "A command ends after 30 seconds.",
    source,
  };
}

function driver(name: string, technology: string, source: string, roots: string[]): ClientLibrary {
  const parameters = ["Timeout s", "Connect(?:ion)? ?Timeout s"];
  return {
    ...ADO_NET,
    name,
    roots,
    protocol: technology,
    target: { kind: "datastore", technology },
    timeout: commandTimeout(source),
    connectTimeout: { parameters, default: 15_000, note: "Connecting ends after 15 seconds.", source },
    retry: noRetry(source),
    signs: { "opens-single-connection": "NpgsqlConnection.Open* SqlConnection.Open*" },
  };
}

export const npgsql = driver(
  "Npgsql",
  "postgresql",
  NPGSQL,
  typesIn("Npgsql", "NpgsqlConnection NpgsqlCommand NpgsqlDataSource NpgsqlDataSourceBuilder"),
);

export const sqlClient: ClientLibrary = {
  ...driver(
    "SqlClient",
    "sqlserver",
    SQL_CLIENT,
    ["Microsoft", "System"].flatMap((vendor) => typesIn(`${vendor}.Data.SqlClient`, "SqlConnection SqlCommand")),
  ),
  // It retries some failures to connect, depending on its version and on the server.
  connectRetry: UNDETERMINED,
};

export const mySql = driver(
  "MySqlConnector",
  "mysql",
  MYSQL,
  ["MySqlConnector", "MySql.Data.MySqlClient"].flatMap((namespace) =>
    typesIn(namespace, "MySqlConnection MySqlCommand MySqlDataSource"),
  ),
);

/** A connection that is known only by its interface. */
export const adoNet: ClientLibrary = {
  ...ADO_NET,
  name: "ADO.NET",
  roots: [
    ...typesIn("System.Data", "IDbConnection IDbCommand"),
    ...typesIn("System.Data.Common", "DbConnection DbDataSource DbCommand"),
  ],
  protocol: "sql",
  target: { kind: "datastore", technology: null },
  // All three drivers above agree.
  timeout: commandTimeout(SQL_CLIENT),
  connectTimeout: sqlClient.connectTimeout,
  retry: noRetry(SQL_CLIENT),
  connectRetry: UNDETERMINED,
};
