import { expect, test } from "vitest";
import { analyzeApp, entryPointsIn, summarize } from "../../link/testing/snippets";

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

test("a serializer's `is_valid` runs the validator of each field", async () => {
  const scan = await analyzeApp({
    "main.py": `import requests
from flask import Flask
from rest_framework.serializers import Serializer
app = Flask("a")
class Order(Serializer):
  def validate_item(self, item):
    requests.get("http://stock")
@app.post("/a")
def order():
  Order(data={}).is_valid()`,
  });
  expect(entryPointsIn(scan)).toEqual(["route POST /a: stock"]);
});

test("a session with no type is SQLAlchemy's by the methods that only it has", async () => {
  const { calls } = await analyzeApp({
    "main.py": `import sqlalchemy
engine = sqlalchemy.create_engine("postgresql://db/shop")
def work(db_session, session):
  db_session.query(Order).first()
  session.get("orders")`,
  });
  expect(calls).toMatchObject([{ to: "db", line: 4 }]);
});

test("a file field is saved to the default storage", async () => {
  const { calls } = await analyzeApp({
    "manage.py": `import os\nos.environ.setdefault("DJANGO_SETTINGS_MODULE", "settings")`,
    "settings.py": `STORAGES = {"default": {"BACKEND": "storages.backends.s3.S3Storage"}}`,
    "models.py": `from django.db import models
class Invoice(models.Model):
  scan = models.FileField()
  def keep(self, content):
    self.scan.save("a", content)`,
  });
  expect(calls).toMatchObject([{ to: "s3" }]);
});
