import { expect, test } from "vitest";
import { scanFiles } from "@/lib/scan/testing/scan-files";
import { findWeaknesses } from ".";
import { variant } from "./testing/cases";
import { django, springData } from "./testing/mappers";
import { go, javascript } from "./testing/programs";
import { SHIP } from "./testing/statements";

test.each([
  ["Django's settings", django.program("Order.objects.first()"), ["DATABASES ="]],
  ["no later use of a query's result", springData.program("orders.findById(id)\n.get();"), []],
  ["no use of a reply", javascript(`const reply = await fetch("${SHIP}");\nawait reply.json();`), []],
  [
    "a client in the call's own file, and not its request",
    go(`request, _ := http.NewRequest("GET", "${SHIP}", nil)\nclient.Do(request)`, {
      declarations: "var client = &http.Client{}",
    }),
    ["&http.Client{}"],
  ],
])("a missing timeout cites, as its client, %s", async (_name, program, texts) => {
  const files = variant(program, "weak");
  const cited = findWeaknesses(await scanFiles(files))
    .find(({ kind, dependency }) => kind === "no-timeout" && (dependency === "db" || dependency === "shipping"))
    ?.evidence.filter(({ note }) => note.startsWith("The client is built"))
    .map(({ file, line }) => files[file]?.split("\n")[line - 1]);
  expect(cited).toEqual(texts.map((text) => expect.stringContaining(text)));
});

test("Django's cache is cited at its setting", async () => {
  const { calls } = await scanFiles({
    "requirements.txt": "django",
    "settings.py": `DEBUG = False\nCACHES = {"default": {"BACKEND": "django_redis.cache.RedisCache", "LOCATION": "redis://cache"}}`,
    "views.py": `from django.core.cache import cache\ndef home(request):\n    return cache.get("page")`,
  });
  expect(calls.map(({ client }) => client)).toEqual([{ file: "settings.py", line: 2 }]);
});
