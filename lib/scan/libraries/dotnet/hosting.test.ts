import { describe, expect, it } from "vitest";
import { analyzeProgram, pathsOf } from "./testing/analyze-program";

const CALL = `await http.GetAsync("http://stock/a");`;

describe("what the host runs", () => {
  it.each([
    "while (await timer.WaitForNextTickAsync(token))",
    "while (await channel.Reader.WaitToReadAsync(token))",
    "await foreach (var item in channel.Reader.ReadAllAsync(token))",
  ])("takes %s for background work", async (loop) => {
    const code = `class Worker(HttpClient http) : BackgroundService {
      protected override async Task ExecuteAsync(CancellationToken token) { ${loop} { ${CALL} } }
    }`;
    const result = await analyzeProgram("builder.Services.AddHostedService<Worker>();", { "Code.cs": code });
    expect(pathsOf(result)).toEqual(["timer Worker.ExecuteAsync -> GET /a"]);
  });

  it("lists middleware only when it is used", async () => {
    const files = {
      "Code.cs": `class Tenants(HttpClient http) { public async Task InvokeAsync(HttpContext context) { ${CALL} } }`,
    };
    expect(pathsOf(await analyzeProgram("app.UseMiddleware<Tenants>();", files))).toEqual(["route * /* -> GET /a"]);
    expect(pathsOf(await analyzeProgram("", files))).toEqual([]);
  });
});

it("knows that a context does not retry when no code asks it to", async () => {
  const files = (options) => ({
    "Code.cs": "class Db : DbContext { public Task Keep() => SaveChangesAsync(); }",
    "scripts/Providers.cs": `class Providers { void Choose(DbContextOptionsBuilder options) => options.UseNpgsql(url${options}); }`,
  });
  const retriesWith = async (options) => (await analyzeProgram("", files(options))).calls.map(({ retry }) => retry);
  expect(await retriesWith("")).toEqual([false]);
  expect(await retriesWith(", each => each.EnableRetryOnFailure()")).toEqual([null]);
});

it("fills in a base class's type parameter from the class that derives from it", async () => {
  const code = `class Export(HttpClient http) { public async Task Run() { ${CALL} } }
    abstract class Runner<T>(IServiceProvider services) : BackgroundService {
      protected override async Task ExecuteAsync(CancellationToken token) => await services.GetRequiredService<T>().Run();
    }
    abstract class Nightly<TCommand>(IServiceProvider services) : Runner<TCommand>(services);
    class Job(IServiceProvider services) : Nightly<Export>(services);`;
  const result = await analyzeProgram("builder.Services.AddHostedService<Job>();", { "Code.cs": code });
  expect(pathsOf(result)).toEqual(["startup start-up of Program.cs -> GET /a"]);
});

it("reads an assignment through a null test", async () => {
  const code = `class Orders(HttpClient http) { async Task Send(Order order) { order.Buyer?.IsKnown = true; ${CALL} } }`;
  const { calls, gaps } = await analyzeProgram("", { "Code.cs": code });
  expect([calls.length, gaps]).toEqual([1, []]);
});
