import { describe, expect, test } from "vitest";
import { analyzeApp, analyzeGo, analyzeScript, summarize } from "../link/testing/snippets";

const limitsIn = (result) =>
  summarize(result)
    .map((line) => /timeout=(\S+)/.exec(line)[1])
    .join();

async function inRoute(body, declarations = "") {
  return limitsIn(
    await analyzeScript(`import axios from "axios"; import express from "express";
      const url = "http://stock/x";
      ${declarations}
      express().get("/", async (request) => { const fast = request.query.fast; ${body} });`),
  );
}

describe("a limit counts only when it is certain", () => {
  test.each([
    ["?", `axios.get(url, { timeout: fast ? 500 : undefined })`],
    ["?", `axios.get(url, { timeout: fast ? 500 : 0 })`],
    ["?", `axios.get(url, { timeout: fast && 500 })`],
    ["?", `axios.get(url, fast ? { timeout: 500 } : undefined)`],
    ["?", `axios.get(url, fast ? { timeout: 500 } : {})`],
    ["?", `axios.get(url, { ...(fast && { timeout: 500 }) })`],
    ["?", `axios.get(url, { ...(fast ? { timeout: 500 } : {}) })`],
    ["?", `let timeout; if (fast) timeout = 500; axios.get(url, { timeout })`],
    ["?", `let timeout = 500; if (fast) timeout = undefined; axios.get(url, { timeout })`],
    ["?", `let timeout; for (const _ of fast) timeout = 500; axios.get(url, { timeout })`],
    ["?", `const options = {}; if (fast) options.timeout = 500; axios.get(url, options)`],
    ["?", `const api = axios.create(); if (fast) api.defaults.timeout = 500; api.get(url)`],
    ["?", `function limit() { if (fast) return 500; } axios.get(url, { timeout: limit() })`],
    ["set", `fetch(url, { signal: fast ? AbortSignal.timeout(500) : undefined })`],
    ["set", `axios.get(url, { timeout: fast ? 500 : 900 })`],
    ["set", `let timeout; if (fast) timeout = 500; else timeout = 900; axios.get(url, { timeout })`],
    ["set", `const o = {}; if (fast) o.timeout = 500; else o.timeout = 900; axios.get(url, o)`],
    ["set", `axios.get(url, { timeout: 900, ...(fast && { timeout: 500 }) })`],
    [
      "set",
      `const api = axios.create(); api.defaults.timeout = 900; if (fast) api.defaults.timeout = 500; api.get(url)`,
    ],
    ["set", `axios.get(url, { timeout: (fast ? 500 : undefined) ?? 900 })`],
    ["set", `let timeout = fast ? 500 : undefined; if (!timeout) timeout = 900; axios.get(url, { timeout })`],
    ["500", `let timeout; if (fast) timeout = 500; else return; axios.get(url, { timeout })`],
    ["500", `let timeout; if (fast) { timeout = 500; axios.get(url, { timeout }); }`],
    ["500", `const timeout = fast ? 500 : undefined; if (timeout == null) throw 1; axios.get(url, { timeout })`],
    ["500", `const api = axios.create(); if (fast) { api.defaults.timeout = 500; api.get(url); }`],
    ["none", `let timeout; if (fast) timeout = 500; else axios.get(url, { timeout })`],
  ])("%s: %s", async (limit, body) => {
    expect(await inRoute(body)).toBe(limit);
  });

  test.each([
    ["500", "get(true)"],
    ["none", "get(false)"],
    ["none", "get(true); get(false)"],
    ["none", "get(false); get(true)"],
    ["?", "get(fast)"],
  ])("a flag that the caller gives decides: %s for %s", async (limit, body) => {
    for (const get of [
      `const get = (quick) => axios.get(url, { timeout: quick ? 500 : undefined });`,
      `function get(quick) { let timeout; if (quick) timeout = 500; return axios.get(url, { timeout }); }`,
      `function limit(quick) { if (quick) return 500; } const get = (q) => axios.get(url, { timeout: limit(q) });`,
    ])
      expect(await inRoute(body, get)).toBe(limit);
  });

  test.each([
    ["?", `if r.Method == "GET" { ctx, _ = context.WithTimeout(ctx, limit) }`],
    ["2000", `if limit > 0 { ctx, _ = context.WithTimeout(ctx, limit) }`],
  ])("a Go context: %s after %s", async (limit, statement) => {
    const result = await analyzeGo(
      "context net/http time",
      `func handle(w http.ResponseWriter, r *http.Request) {
        ctx := context.Background()
        limit := 2 * time.Second
        ${statement}
        request, _ := http.NewRequestWithContext(ctx, "GET", "http://stock/x", nil)
        http.DefaultClient.Do(request)
      }
      func main() { http.HandleFunc("/", handle) }`,
    );
    expect(limitsIn(result)).toBe(limit);
  });

  test("a default that fills an empty argument is certain", async () => {
    const result = await analyzeApp({
      "app.py": `import requests
def get(timeout=None):
    if timeout is None:
        timeout = 5
    return requests.get("http://stock/x", timeout=timeout)
get()`,
    });
    expect(limitsIn(result)).toBe("5000");
  });
});

describe("an address is whatever is possible", () => {
  test("on either path", async () => {
    const { edges } = await analyzeScript(`export function get(flag) {
      let url; if (flag) url = "http://stock"; else if (Math.random()) url = "http://payments";
      fetch(url); }`);
    expect(edges.map(({ to }) => to).sort()).toEqual(["payments", "stock"]);
  });

  test("in a function that a helper is handed", async () => {
    const { edges } = await analyzeScript(`const traced = (work) => work();
      const get = (url) => traced(() => fetch(url));
      get("http://stock"); get("http://payments");`);
    expect(edges.map(({ to }) => to).sort()).toEqual(["payments", "stock"]);
  });
});
