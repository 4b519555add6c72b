import type { Library } from "../../evaluate/signs";
import { entityFrameworkSetUp } from "./entity-framework/clients";

/** Extension methods need no import, so these go by name. The host drains its own server. */
export const DOTNET_TOOLS: Library[] = [
  {
    name: ".NET",
    roots: [],
    signs: {
      begins: "TransactionScope",
      commits: "Complete",
      singleton: "AddSingleton TryAddSingleton",
      "stops-consumers": "CreateBuilder CreateDefaultBuilder CreateApplicationBuilder AddHostedService",
      "runs-once": [{ defines: "ExecuteAsync" }],
      "unbounded-pool": [{ calls: "Channel.CreateUnbounded", subject: "work queue" }],
    },
    advice: { limit: "use `Channel.CreateBounded`" },
  },
  { name: "Outboxes", roots: [], signs: { outbox: "Add*Outbox* Use*Outbox* Enable*Outbox* AddCap" } },
  entityFrameworkSetUp,
  { name: "DbUp and FluentMigrator", roots: [], signs: { migrates: "PerformUpgrade MigrateUp" } },
];
