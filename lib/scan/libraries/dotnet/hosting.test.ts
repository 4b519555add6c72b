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
