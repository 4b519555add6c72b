import { expect, test } from "vitest";
import { analyzeService } from "../libraries/jvm/testing/services";
import { analyzeApp, analyzeGo, analyzeScript, summarize } from "./testing/snippets";

test.each([
  ["", "{ http }: { http: AxiosInstance }", "http"],
  ["", `http: Pick<AxiosInstance, "post">`, "http"],
  ["", "http: ReturnType<typeof axios.create>", "http"],
  ["const shared = axios.create();", "http: typeof shared", "http"],
  [
    "const make = () => ({ http: axios.create() }); type Parts = ReturnType<typeof make>; type Some = Omit<Parts, 'a'>;",
    "parts: Some",
    "parts.http",
  ],
])("a TypeScript client is known by its type: %s %s", async (before, parameter, client) => {
  const source = `import axios, { AxiosInstance } from "axios"; ${before}
export function notify(${parameter}, hook) { return ${client}.post(hook.url); }`;
  expect(summarize(await analyzeScript(source))).toEqual(["null POST timeout=none tries=1"]);
});

test("aliases in a circle are no client", async () => {
  const source = "type A = B; type B = A; export function notify(http: A) { http.post(url); }";
  expect(summarize(await analyzeScript(source))).toEqual([]);
});

test("a Knex builder with no verb selects once it is awaited", async () => {
  const source = `import { Knex } from "knex";
export async function find(db: Knex) { await db("a").where({ id }); await db("a").where({ id }).delete(); }`;
  expect((await analyzeScript(source)).calls.map(({ effect }) => effect)).toEqual(["read", "write"]);
});

test("a Go interface that only a library's type implements is that client", async () => {
  const source = `type Doer interface { Do(*http.Request) (*http.Response, error) }
type Runner interface { Exec(string) (sql.Result, error) }
func Work(doer Doer, runner Runner) {
  request, _ := http.NewRequest("GET", "http://stock/a", nil); doer.Do(request)
  runner.Exec("DELETE FROM orders")
}`;
  expect((await analyzeGo("net/http database/sql", source)).calls).toMatchObject([
    { to: "stock", timeout: null },
    { operation: "DELETE orders", timeout: false },
  ]);
});

test("a Java URL that is data is still opened", async () => {
  const code = "class Hook { void send(Target target) { new URL(target.find()).openConnection().getInputStream(); } }";
  expect((await analyzeService({ imports: "java.net.*", code })).calls).toMatchObject([{ to: null, timeout: false }]);
});

test.each([
  ["team.members.filter(active=True).filter(admin=True).first()", 1],
  ["team.members.filter(predicate)", 0],
  ["team.save(update_fields=fields)", 1],
  ["team.save(path)", 0],
])("Django: %s makes %i queries", async (query, count) => {
  const { calls } = await analyzeApp({ "main.py": `import django\ndef find(team):\n    return ${query}` });
  expect(calls).toHaveLength(count);
});

test.each([
  ["item.update!", 1],
  ["item.update", 0],
  ["order.update", 1],
])("Active Record: %s on a parameter makes %i writes", async (call, count) => {
  const source = `class Order < ActiveRecord::Base; end\ndef close(order, item)\n  ${call}(open: false)\nend`;
  expect((await analyzeApp({ Gemfile: "gem 'rails'", "app.rb": source })).calls).toHaveLength(count);
});

test("an object holds its client however often its class has been constructed", async () => {
  const source = `import axios from "axios";
class Stock { constructor() { this.http = axios.create(); } ask() { this.http.get("http://stock/a"); } }
${"new Stock();".repeat(400)}
new Stock().ask();`;
  expect(summarize(await analyzeScript(source))).toEqual(["stock GET /a timeout=none tries=1"]);
});

test("inside a Java class, its own name is the type and not its constructor", async () => {
  const code = `class Stock {
    Stock() {}
    static String address() { return "http://stock:8080/items"; }
    void read() throws Exception { new URL(Stock.address()).openConnection().getInputStream(); }
  }`;
  expect((await analyzeService({ imports: "java.net.*", code })).calls).toMatchObject([{ to: "stock" }]);
});

test.each([
  ["new URL(target.find())", 1],
  [`getClass().getResource("a.txt")`, 0],
])("a stream from %s, kept in a variable, is %i requests", async (made, requests) => {
  const code = `class Hook { void read(Target target) { var url = ${made}; url.openStream(); } }`;
  expect((await analyzeService({ imports: "java.net.*", code })).calls).toHaveLength(requests);
});
