import type { Cases } from "../cases";
import { go, javascript } from "../programs";
import { CHARGE, INSERT, SHIP, either, inEveryLanguage } from "../statements";

export const cases: Cases[] = [
  {
    check: "needless-failure",
    decides: { dependency: "cache", facts: { reason: "only-a-copy" } },
    situations: {
      "a cache read that is not caught": javascript(`const menu = await cache.get("menu")«¦.catch(() => null)»;
      if (!menu) await cache.set("menu", await db.query("SELECT * FROM menu"), "EX", 60);`),
    },
  },
  {
    check: "needless-failure",
    decides: { dependency: "shipping", facts: { reason: "survived-elsewhere" } },
    situations: {
      "a read that another route goes on without": javascript(
        `await db.query("SELECT * FROM orders"); await rates()«¦.catch(console.error)»;`,
        {
          declarations: `async function rates() { return await fetch("${SHIP}"); }
        app.get("/orders", async () => { await db.query("SELECT * FROM orders"); try { await rates(); } catch (error) { console.error(error); } });`,
        },
      ),
    },
  },
  {
    check: "all-or-nothing",
    decides: { node: "shop" },
    situations: {
      ...inEveryLanguage("an answer gathered from two services", ({ program, get, survive }) =>
        program([SHIP, CHARGE].map((url) => either(get(url), survive(get(url)))).join("\n")),
      ),
      ...inEveryLanguage("a write that waits for another service's answer", ({ program, get, post, survive }) =>
        program(`${either(get(SHIP), survive(get(SHIP)))}\n${post(CHARGE)}`),
      ),
    },
  },
  {
    check: "exit-at-start",
    decides: { dependency: "shipping" },
    situations: {
      "log.Fatal": go("", { startup: `if _, err := http.Get("${SHIP}"); err != nil { log.«Fatal¦Print»(err) }` }),
    },
  },
  {
    check: "needless-failure",
    decides: { dependency: null, facts: { reason: "after-the-write" } },
    situations: {
      "a webhook after the record is saved": javascript(`await db.query("${INSERT}");
      await fetch(request.body.webhook, { method: "POST" })«¦.catch(console.error)»;`),
      "a webhook whose failure is passed on, but not one that takes the record back":
        javascript(`await db.query("${INSERT}");
      try {
        await fetch(request.body.webhook, { method: "POST" });
      } catch (error) {
        «¦await db.query("DELETE FROM orders WHERE id = $1");»
        throw error;
      }`),
    },
  },
];
