import { expect, test } from "vitest";
import { analyzeApp, summarize } from "../../link/testing/snippets";

test.each([
  [`kwargs["timeout"] = 5`, "set"],
  [`kwargs.setdefault("timeout", 5)`, "set"],
  ["refuse_private(request.url)", "none"],
])("an adapter whose `send` does `%s` leaves the limit %s", async (statement, limit) => {
  const scan = await analyzeApp({
    "main.py": `import requests
class Adapter(requests.adapters.HTTPAdapter):
  def send(self, request, **kwargs):
    ${statement}
    return super().send(request, **kwargs)
def work():
  session = requests.Session()
  session.mount("http://", Adapter(max_retries=2))
  session.get("http://stock")`,
  });
  expect(summarize(scan)).toEqual([`stock GET timeout=${limit} tries=3`]);
});

test("a prepared request keeps its method and address", async () => {
  const scan = await analyzeApp({
    "main.py": `import requests
requests.Session().send(requests.Request(method="POST", url="http://stock/a").prepare())`,
  });
  expect(summarize(scan)).toEqual(["stock POST /a timeout=none tries=1"]);
});
