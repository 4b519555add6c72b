import { expect, test } from "vitest";
import { analyzeApp, analyzeGo, analyzeScript } from "../testing/snippets";

test.each([
  ["for attempt in range(5)", "redis.WatchError", []],
  ["for _ in range(5)", "redis.WatchError", []],
  ["for attempt in range(5)", "redis.ConnectionError", [5]],
  ["for _ in range(5)", "(redis.WatchError, redis.ConnectionError)", [5]],
])("`%s` that catches %s has the tries %j in an outage", async (loop, caught, tries) => {
  const { calls } = await analyzeApp({
    "main.py": `import redis
cache = redis.Redis("cache")
def count():
  ${loop}:
    try:
      cache.incr("hits")
      break
    except ${caught}:
      continue`,
  });
  expect(calls[0].retries.map(({ attempts }) => attempts)).toEqual(tries);
});

test.each([
  ["after every try", "catch {} done = true;", []],
  ["by every failure", "catch { done = true; }", []],
  ["by some failures", "catch (error) { if (isFatal(error)) done = true; }", [null]],
  ["to what a function says", "catch (error) { done = isFatal(error); }", [null]],
  ["so that it goes on", "catch { done = false; }", ["unbounded"]],
  ["where a failure skips it", "catch { continue; } done = true;", ["unbounded"]],
])("a loop whose flag is set %s", async (_, rest, tries) => {
  const { calls } = await analyzeScript(`export async function work() {
    let done = false;
    while (!done) { try { await fetch("http://stock"); return; } ${rest} }
  }`);
  expect(calls[0].retries.map(({ attempts }) => attempts)).toEqual(tries);
});

test.each([
  ["reply != nil", false],
  ["reply.StatusCode < 500", true],
])("a Go loop that returns on an error, and when `%s`, is a retry: %s", async (isDone, retry) => {
  const { calls } = await analyzeGo(
    "net/http",
    `func Work() error {
      for attempt := 0; attempt < 5; attempt++ {
        reply, err := http.Get("http://stock")
        if err != nil { return err }
        if ${isDone} { return nil }
      }
      return nil
    }`,
  );
  expect(calls[0].retry).toBe(retry);
});

test.each([
  ["for (const pause of [1, 5]) { try { return await fetch(url); } catch { await sleep(pause); } }", true],
  ["for (const url of urls) { try { return await fetch(url); } catch { await sleep(url); } }", false],
  ["for (let i = 0; i < 3; i++) { const r = await fetch(url); if (r.status === 429) continue; return r; }", true],
  ["for (let i = 0; i < 3; i++) { const r = await fetch(url); if (r.status < 500) return r; }", true],
  ["for (let i = 0; i < 3; i++) { const r = await fetch(url); if (!mayRetry(r)) return r; }", true],
  ["while (url) { const r = await fetch(url); if (r.status >= 500) break; url = r.next; }", false],
  ["for (let i = 0; i < 3; i++) { const r = await fetch(url); if (r.status === 302) continue; return r; }", false],
])("`%s` is a retry: %s", async (loop, retry) => {
  const { calls } = await analyzeScript(`export async function work(url, urls) { ${loop} }`);
  expect(calls.map((call) => call.retry)).toEqual([retry]);
});

test("a Python loop that the `else` of a `try` leaves is a retry", async () => {
  const { calls } = await analyzeApp({
    "main.py": `import requests
def work(url):
  for _ in range(3):
    try:
      requests.get(url)
    except Exception:
      pass
    else:
      break`,
  });
  expect(calls[0].retries).toMatchObject([{ attempts: 3 }]);
});

test.each([
  ["again:\n _, err := http.Get(url)\n if err != nil { goto again }", true],
  ["_, err := http.Get(url)\n if err != nil { goto done }\n done:\n return", false],
])("a `goto` is a retry only if it leads back: %j", async (body, retry) => {
  const { calls } = await analyzeGo("net/http", `func Work(url string) {\n${body}\n}`);
  expect(calls.map((call) => call.retry)).toEqual([retry]);
});

test.each([
  ["ask(id, false)", true],
  ["ask(id)", false],
])("`%s` after a bad reply is a retry, and no overload: %s", async (again, retry) => {
  const { calls } = await analyzeApp({
    "Stock.java": `import org.springframework.web.client.RestTemplate;
    class Stock {
      void ask(String id) {}
      void ask(String id, boolean mayRetry) {
        String reply = new RestTemplate().getForObject("http://stock/a", String.class);
        if (reply == null && mayRetry) ${again};
      }
    }`,
  });
  expect(calls.map((call) => call.retry)).toEqual([retry]);
});
