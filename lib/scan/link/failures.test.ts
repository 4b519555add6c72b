import { describe, expect, test } from "vitest";
import { analyzeGo, analyzeScript } from "./testing/snippets";

const CALL = `await fetch("http://stock")`;
const inFunction = async (body) => (await analyzeScript(`export async function work(items) { ${body} }`)).calls[0];
const inGo = async (body) => (await analyzeGo("log net/http time", `func Work() error {\n${body}\n}`)).calls[0];

describe("a retry is", () => {
  test.each([
    [
      "a counted loop",
      `for (let i = 0; i < 3; i++) { try { return ${CALL}; } catch {} }`,
      { attempts: 3, backoff: "none" },
    ],
    [
      "an endless loop that success leaves",
      `while (true) { try { ${CALL}; break; } catch { await sleep(100); } }`,
      { attempts: "unbounded", backoff: "fixed", jitter: false },
    ],
    [
      "a loop on a flag",
      `let done = false; while (!done) { try { ${CALL}; done = true; } catch {} }`,
      { attempts: "unbounded" },
    ],
    [
      "a loop that gives up in its handler",
      `let n = 0; for (;;) { try { return ${CALL}; } catch (e) { if (++n >= 4) throw e; await sleep(2 ** n * Math.random()); } }`,
      { attempts: 4, backoff: "exponential", jitter: true },
    ],
    [
      "a loop on the reply's status",
      `for (let attempt = 1; attempt <= 2; attempt++) { const reply = ${CALL}; if (reply.ok) return; }`,
      { attempts: 2 },
    ],
    [
      "a handler that calls its function again",
      `try { ${CALL}; } catch { setTimeout(work, 500); }`,
      { attempts: "unbounded", backoff: "fixed" },
    ],
    [
      "the service's own wrapper",
      `const again = async (run, limit) => { for (let i = 0; i < limit; i++) { try { return await run(); } catch {} } }; await again(async () => ${CALL}, 5);`,
      { attempts: 5 },
    ],
  ])("%s", async (_, body, policy) => {
    expect((await inFunction(body)).retries).toMatchObject([policy]);
  });

  test("a Go loop that ends when there is no error", async () => {
    const call = await inGo(
      `for i := 0; i < 5; i++ {\n_, err := http.Get("http://stock")\nif err == nil { return nil }\ntime.Sleep(time.Second)\n}\nlog.Fatal("no stock")`,
    );
    expect(call).toMatchObject({ retries: [{ attempts: 5, backoff: "fixed" }], onError: { outcome: "fatal" } });
  });
});

describe("no retry is", () => {
  test.each([
    ["polling", `while (true) { try { ${CALL}; } catch {} await sleep(100); }`],
    ["paging", `while (true) { const page = ${CALL}; if (!page.next) break; }`],
    ["a loop over items", `for (const item of items) { try { ${CALL}; } catch {} }`],
    ["a counted loop over items", `for (let i = 0; i < items.length; i++) { try { ${CALL}; } catch {} }`],
    ["a loop inside the try", `try { for (;;) { ${CALL}; break; } } catch {}`],
  ])("%s", async (_, body) => {
    expect((await inFunction(body)).retry).toBe(false);
  });
});

describe("a time limit is", () => {
  test.each([
    ["an abort signal", `fetch("http://stock", { signal: AbortSignal.timeout(250) });`],
    [
      "a controller on a timer",
      `const stop = new AbortController(); setTimeout(() => stop.abort(), 250); fetch("http://stock", { signal: stop.signal });`,
    ],
    [
      "a race with a timer",
      `await Promise.race([fetch("http://stock"), new Promise((_, reject) => setTimeout(reject, 250))]);`,
    ],
    [
      "a race with a pause",
      `await Promise.race([fetch("http://stock"), new Promise((resolve) => { setTimeout(resolve, 250); })]);`,
    ],
    [
      "a race in a helper",
      `const limit = (work, ms) => Promise.race([work, new Promise((_, reject) => setTimeout(() => reject(new Error()), ms))]); await limit(fetch("http://stock"), 250);`,
    ],
  ])("%s", async (_, body) => {
    expect(await inFunction(body)).toMatchObject({ timeout: true, deadline: { milliseconds: 250, origin: "code" } });
  });

  test("not a pause beside the call", async () => {
    const body = `await new Promise((resolve) => setTimeout(resolve, 250)); await fetch("http://stock");`;
    expect((await inFunction(body)).deadline.origin).toBe("library-default");
  });

  test("not a controller that no timer aborts", async () => {
    expect((await inFunction(`fetch("http://stock", { signal: new AbortController().signal });`)).deadline.origin).toBe(
      "library-default",
    );
  });

  test("cited to the deployment when a setting gives it", async () => {
    const source = `fetch("http://stock", { signal: AbortSignal.timeout(Number(process.env.LIMIT ?? 9)) });`;
    const { calls } = await analyzeScript(source, { LIMIT: "750" });
    expect(calls[0].deadline).toMatchObject({
      milliseconds: 750,
      origin: "configuration",
      citation: { file: "compose.yaml" },
    });
  });

  test("true of a call only when every path has one", async () => {
    const source = `func get(c context.Context) { r, _ := http.NewRequestWithContext(c, "GET", "http://stock", nil); http.DefaultClient.Do(r) }
      func main() {
        http.HandleFunc("/bounded", func(w http.ResponseWriter, r *http.Request) { c, _ := context.WithTimeout(r.Context(), time.Second); get(c) })
        http.HandleFunc("/open", func(w http.ResponseWriter, r *http.Request) { get(r.Context()) })
      }`;
    const { calls, entryPoints } = await analyzeGo("context net/http time", source);
    expect(calls).toMatchObject([{ timeout: false }]);
    expect(entryPoints.map(({ reaches }) => reaches[0].timeout)).toEqual([true, false]);
  });
});

test.each([
  [`${CALL};`, "propagated"],
  [`try { ${CALL}; } catch (error) { console.error(error); throw error; }`, "propagated"],
  [`try { ${CALL}; } catch { response.status(502).end(); }`, "propagated"],
  [`try { ${CALL}; } catch (error) { logger.warn(error); }`, "logged"],
  [`try { return ${CALL}; } catch { return []; }`, "fallback"],
  [`${CALL}.catch(() => {});`, "ignored"],
  [`${CALL}.catch(console.error);`, "logged"],
  [`try { ${CALL}; } catch { process.exit(1); }`, "fatal"],
  [`try { ${CALL}; } catch (error) { remember(error); }`, "unknown"],
])("in JavaScript, %s is %s", async (body, outcome) => {
  expect((await inFunction(body)).onError.outcome).toBe(outcome);
});

test.each([
  [`_, err := http.Get("http://stock"); return err`, "propagated"],
  [`if _, err := http.Get("http://stock"); err != nil { log.Print(err) }; return nil`, "logged"],
  [`if _, err := http.Get("http://stock"); err != nil { log.Fatal(err) }; return nil`, "fatal"],
  [`r, _ := http.Get("http://stock"); return nil`, "ignored"],
])("in Go, %s is %s", async (body, outcome) => {
  expect((await inGo(body)).onError.outcome).toBe(outcome);
});
