import { databaseIn } from "../../../deployments/catalog/sql-drivers";
import { UNDETERMINED, noRetry, triesInAll } from "../../defaults";
import type { ClientLibrary } from "../../../evaluate/library";
import { cosmos } from "../azure";
import { mongoDriver } from "../documents";
import { typesIn, withAsync } from "../names";
import { adoNet, mySql, npgsql, sqlClient } from "../sql";
import type { Library } from "../../../evaluate/signs";

export const DB_CONTEXT = "Microsoft.EntityFrameworkCore.DbContext";

/** A context whose provider was not seen. */
export const entityFramework: ClientLibrary = {
  name: "Entity Framework Core",
  roots: [DB_CONTEXT, ...typesIn("Microsoft.AspNetCore.Identity.EntityFrameworkCore", "IdentityDbContext")],
  protocol: "sql",
  target: { kind: "datastore", technology: null },
  operations: {
    read: `AsAsyncEnumerable ${withAsync("ToList ToArray ToDictionary ToHashSet First FirstOrDefault Single SingleOrDefault Last LastOrDefault Find Any All Count LongCount Sum Min Max Average Load CanConnect GetPendingMigrations")} ContainsAsync ForEachAsync`,
    write: withAsync(
      "SaveChanges ExecuteUpdate ExecuteDelete BulkInsert BulkUpdate BulkDelete BulkInsertOrUpdate BulkSaveChanges Migrate EnsureCreated EnsureDeleted Commit CommitTransaction",
    ),
    statement: "ExecuteSql* GetDbConnection.Execute* CreateCommand.Execute* Query QueryAsync QueryFirst* QuerySingle*",
  },
  address: [
    "UseNpgsql|UseSqlServer|UseAzureSql|UseMySql|UseMySQL|UseOracle|UseCosmos|UseMongoDB(0)",
    "NpgsqlDataSourceBuilder(0)",
  ],

  subject: ["ExecuteSql*|Query*(0)", "Set(0)"],
  cancellable: true,
  timeout: adoNet.timeout,
  retry: UNDETERMINED,
  signs: { "stages-record": "Add AddAsync" },
};

export const EXECUTION_STRATEGY: ClientLibrary["retry"] = {
  when: "EnableRetryOnFailure UseAzureSql ExecutionStrategy",
  options: ["EnableRetryOnFailure(*).maxRetryCount", "EnableRetryOnFailure(0)"],
  default: 7,
  backoff: "exponential",
  jitter: true,
  note: "A retrying execution strategy makes six retries unless it is given a number.",
  source: "https://github.com/dotnet/efcore/blob/main/src/EFCore/Storage/ExecutionStrategy.cs",
};

function over({ protocol, target, timeout }: ClientLibrary, retry = EXECUTION_STRATEGY): ClientLibrary {
  return { ...entityFramework, roots: [], protocol, target, timeout, retry };
}

const VERSION_6 = "https://github.com/dotnet/ef6/blob/main/src/EntityFramework/Infrastructure/DbExecutionStrategy.cs";

/** No call names its provider, which is SQL Server unless the project has another's package. */
export function entityFramework6(packages: readonly string[], hasStrategy: boolean): ClientLibrary {
  const other = databaseIn(packages.filter((name) => /EntityFramework6|\.EF6|\.Entity(?:Framework)?$/.test(name)));
  const technology = other === undefined ? "sqlserver" : other;
  return {
    ...entityFramework,
    name: "Entity Framework 6",
    protocol: technology ?? "sql",
    target: { kind: "datastore", technology },
    retry: hasStrategy ? triesInAll(6, VERSION_6, { backoff: "exponential", jitter: true }) : noRetry(VERSION_6),
  };
}

/** The library for each provider, and the options method that chooses it. */
export const PROVIDERS: { chosenBy: RegExp; library: ClientLibrary }[] = [
  { chosenBy: /^UseNpgsql$/, library: over(npgsql) },
  { chosenBy: /^Use(?:SqlServer|AzureSql)$/, library: over(sqlClient) },
  { chosenBy: /^UseMySql$/i, library: over(mySql) },
  { chosenBy: /^UseCosmos$/, library: over(cosmos, cosmos.retry) },
  { chosenBy: /^UseMongoDB$/, library: over(mongoDriver, mongoDriver.retry) },
  {
    chosenBy: /^UseOracle$/,
    library: over({
      ...entityFramework,
      timeout: UNDETERMINED,
      protocol: "oracle",
      target: { kind: "datastore", technology: "oracle" },
    }),
  },
];

/** The operations of libraries that work through a context: ASP.NET Core Identity, and Ardalis.Specification. */
export const IDENTITY_OPERATIONS: ClientLibrary["operations"] = {
  read: "FindBy*Async GetUserAsync GetRolesAsync GetClaimsAsync IsInRoleAsync RoleExistsAsync PasswordSignInAsync",
  write:
    "CreateAsync UpdateAsync DeleteAsync AddTo*Async AddClaim*Async RemoveFrom*Async ChangePasswordAsync ResetPasswordAsync ConfirmEmailAsync",
};

export const REPOSITORY_OPERATIONS: ClientLibrary["operations"] = {
  read: "GetBy*Async FirstOrDefaultAsync SingleOrDefaultAsync ListAsync CountAsync AnyAsync",
  write: "AddAsync AddRangeAsync UpdateAsync UpdateRangeAsync DeleteAsync DeleteRangeAsync SaveChangesAsync",
};

/** ABP's repositories, which its own Entity Framework module implements. */
export const abpRepository: ClientLibrary = {
  ...entityFramework,
  name: "ABP repository",
  roots: typesIn("Volo.Abp.Domain.Repositories", "IRepository IBasicRepository IReadOnlyRepository").concat(
    "Abp.Domain.Repositories.IRepository",
  ),
  operations: {
    read: `${entityFramework.operations.read} ${withAsync("Get GetList GetPagedList GetCount GetAllList")}`,
    write: "Insert* Update* Delete*",
  },
};

const ON_SERVER = [{ calls: "UseSqlServer UseNpgsql UseMySql UseCosmos UseOracle" }];

export const entityFrameworkSetUp: Library = {
  name: "Entity Framework Core",
  roots: [],
  signs: {
    migrates: "Database.Migrate Database.MigrateAsync",
    "resets-schema": "EnsureDeleted EnsureDeletedAsync",
    "opens-file-database": [{ calls: "UseSqlite", subject: "SQLite", unless: ON_SERVER }],
    "opens-memory-database": [
      { calls: "UseInMemoryDatabase", subject: "Entity Framework", unless: ON_SERVER },
      { calls: "UseSqlite", where: [{ of: ["(0)"], is: [/:memory:$/] }], subject: "SQLite", unless: ON_SERVER },
    ],
    "saves-staged": "SaveChanges SaveChangesAsync",
    version: [{ annotation: "Timestamp ConcurrencyCheck" }],
  },
};
