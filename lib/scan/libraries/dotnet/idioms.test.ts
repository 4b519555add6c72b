import { expect, test } from "vitest";
import { analyzeFiles } from "../../link/testing/analyze-files";
import { analyzeApp, summarize } from "../../link/testing/snippets";
import { analyzeProgram, callsOf, pathsOf } from "./testing/analyze-program";

const WEB = '<Project Sdk="Microsoft.NET.Sdk.Web"></Project>';

test.each([
  ["", 1],
  [
    `class Setup : DbConfiguration { Setup() { SetExecutionStrategy("a", () => new SqlAzureExecutionStrategy()); } }`,
    6,
  ],
])("Entity Framework 6 is on SQL Server, and retries only under a strategy: %s", async (setup, tries) => {
  const source = `using System.Data.Entity; ${setup}
    class Shop : DbContext { public IDbSet<Order> Orders { get; set; } }
    class Report { void Run(Shop shop) { shop.Orders.ToList(); } }`;
  const result = await analyzeApp({ "App.csproj": WEB, "Code.cs": source });
  expect(summarize(result)).toEqual([`sqlserver ToList Orders timeout=30000 tries=${tries}`]);
  expect(result.calls[0]?.library).toBe("Entity Framework 6");
});

test("Autofac's factory gives a client its address and limit", async () => {
  const source = `using Autofac;
    class Wiring : Module { void Load(ContainerBuilder builder) {
      builder.Register(c => new HttpClient { BaseAddress = new Uri("http://stock"), Timeout = TimeSpan.FromSeconds(3) }).SingleInstance(); } }
    class Stock(HttpClient client) { Task Ask() => client.GetAsync("/a"); }`;
  expect(await callsOf("", source)).toEqual(["stock GET /a timeout=3000 tries=1"]);
});

test("a dispatcher of the service's own leads to the command's handler alone", async () => {
  const handler = (command: string) => `record ${command}();
    class ${command}Handler(HttpClient client) : ICommandHandler<${command}> { public Task HandleAsync(${command} command) => client.GetAsync("http://stock/${command}"); }`;
  const source = `interface ICommandHandler<T> { Task HandleAsync(T command); } ${handler("Open")} ${handler("Close")}
    class Dispatcher(IServiceProvider services) { public Task SendAsync<T>(T command) => services.GetRequiredService<ICommandHandler<T>>().HandleAsync(command); }
    class AController(Dispatcher dispatcher) : ControllerBase { [HttpPost("a")] public Task Post() => dispatcher.SendAsync(new Close()); }`;
  expect(pathsOf(await analyzeProgram("", { "Code.cs": source }))).toEqual(["route POST /a -> GET /Close"]);
});

test.each(["pool.Get()", "make()", "(await own.Lend())", "((HttpClient)held)", "(held as HttpClient)"])(
  "%s is a client",
  async (client) => {
    const source = `class Pool<TItem> { Task<TItem> Lend() => cache.Find(); }
    class Stock(Func<HttpClient> make, Pool<HttpClient> own) { readonly ObjectPool<HttpClient> pool = Pools.Make();
    async Task Ask(object held) => ${client}.GetAsync("http://stock/a"); }`;
    expect(await callsOf("", source)).toEqual(["stock GET /a timeout=100000 tries=1"]);
  },
);

test.each([
  `class Team { public Members Members { get; init; } = Members.Empty; bool Has() => Members.Contains(1); } class Members {}`,
  `class A { void B() { services.AddMvc()\n#if DEBUG\n.AddDebug()\n#else\n.AddRelease()\n#endif\n.AddViews(); } }`,
  `class A { int[] B(bool isNone) { return isNone is true or false ? [] : (int[])all; } }`,
])("%s leaves no gap", async (source) => {
  expect((await analyzeProgram("", { "Code.cs": source })).gaps).toEqual([]);
});

test("an `#if` inside an expression keeps the arm of a release build, and the lines after it", async () => {
  const source = `class A(HttpClient client) { Task B() {\nvar url =\n#if DEBUG\n"http://payments/a";\n#else\n"http://stock/a";\n#endif\nreturn client.GetAsync(url); } }`;
  expect((await analyzeProgram("", { "Code.cs": source })).calls).toMatchObject([{ to: "stock", line: 8 }]);
});

test("a query in a shared project is reported with no edge, where no path leads to it", async () => {
  const project = `<Project Sdk="Microsoft.NET.Sdk.Web"><ItemGroup><ProjectReference Include="../data/Data.csproj" /></ItemGroup></Project>`;
  const { calls, edges } = await analyzeFiles({
    "compose.yaml": "services: { app: { build: ./app }, other: { build: ./other } }",
    "app/App.csproj": project,
    "other/Other.csproj": project,
    "other/Program.cs": "app.Run();",
    "app/Program.cs": `app.MapGet("/a", () => new Basket().Lines);`,
    "data/Basket.cs": `using Npgsql; class Basket { public List<Line> Lines { get; set; }
      void Load(NpgsqlConnection connection) { Lines = connection.Query("select * from lines"); } }`,
    "data/Data.csproj": '<Project Sdk="Microsoft.NET.Sdk"></Project>',
    "data/Shop.cs":
      "using Microsoft.EntityFrameworkCore; interface IShop { int SaveChanges(); } class Shop : DbContext, IShop {}",
    "data/Orders.cs": "class Orders(IShop shop) { void Close() { shop.SaveChanges(); } }",
  });
  expect(calls.map(({ operation }) => operation).sort()).toEqual(["SELECT lines", "SaveChanges"]);
  expect(edges).toEqual([]);
});

test("a save through an override is its caller's, and names the table that the caller changed", async () => {
  const source = `class Shop : DbContext { public DbSet<Order> Orders { get; set; }
      public override Task<int> SaveChangesAsync(CancellationToken token = default) { Stamp(); return base.SaveChangesAsync(token); } }
    class Checkout(Shop shop) { async Task Run() { shop.Orders.Add(order); await shop.SaveChangesAsync(); }
      void Flush() { shop.SaveChangesAsync(); } }`;
  const { calls } = await analyzeProgram("builder.Services.AddDbContext<Shop>(o => o.UseNpgsql(text));", {
    "Code.cs": source,
  });
  expect(calls).toMatchObject([
    { to: "db", operation: "SaveChangesAsync Orders", function: "Checkout.Run" },
    { operation: "SaveChangesAsync", function: "Checkout.Flush" },
  ]);
});

test("a context of a generic type is a context, though it may be any of several", async () => {
  const source = `class Shop : DbContext {} class Audit : DbContext {}
    class Store<TContext>(IDbContextFactory<TContext> factory) { void Save() { factory.CreateDbContext().SaveChanges(); } }`;
  expect((await analyzeProgram("", { "Code.cs": source })).calls).toMatchObject([{ operation: "SaveChanges" }]);
});
