import { expect, test } from "vitest";
import { analyzeApp, entryPointsIn, summarize } from "../../link/testing/snippets";
import { analyzePython, callsIn } from "./testing/programs";

const APP = `import requests\nfrom flask import Flask\napp = Flask(__name__)\n`;
const RESTOCK = `def restock():\n    requests.get("http://stock")\n`;
const ORDER = `@app.post("/orders")\ndef order():\n    `;

test.each([
  [
    "Dramatiq",
    `import dramatiq\nfrom dramatiq.brokers.redis import RedisBroker\ndramatiq.set_broker(RedisBroker(host="cache"))\n@dramatiq.actor(max_retries=2)\n`,
    "restock.send()",
    { retry: { attempts: 3 }, onCrash: "repeated" },
  ],
  [
    "Huey",
    `from huey import RedisHuey\nhuey = RedisHuey(host="cache")\n@huey.task(retries=1)\n`,
    "restock()",
    { retry: { attempts: 2 }, onCrash: "dropped" },
  ],
])("a task of %s is queued by its sender, and run apart", async (_, declaration, sending, job) => {
  const scan = await analyzePython(APP + declaration + RESTOCK + ORDER + sending);
  expect(entryPointsIn(scan)).toEqual(["consumer restock: stock", "route POST /orders: cache"]);
  expect(scan.entryPoints[0].job).toMatchObject(job);
});

test("arq's tasks are those that its settings list", async () => {
  const scan = await analyzePython(`import arq, requests\n${RESTOCK}class WorkerSettings:\n    functions = [restock]`);
  expect(entryPointsIn(scan)).toEqual(["consumer restock: stock"]);
});

test("Flask-AppBuilder's routes lie under their resource", async () => {
  const scan = await analyzePython(`import requests
from flask_appbuilder.api import BaseApi, expose
class Items(BaseApi):
    resource_name = "item"
    @expose("/<pk>", methods=("PUT",))
    def put(self, pk):
        requests.get("http://stock")`);
  expect(entryPointsIn(scan)).toEqual(["route PUT /api/v1/item/<pk>: stock"]);
});

test("a wrapper passes on the methods that it lacks", async () => {
  const calls = await callsIn(`import redis
class Cache:
    def __init__(self):
        self.client = redis.Redis(host="cache", socket_timeout=1)
    def __getattr__(self, name):
        return getattr(self.client, name)
Cache().get("a")`);
  expect(calls).toEqual([expect.stringContaining("cache get a timeout=1000")]);
});

test("a queryset in a class's body reads nothing at start-up", async () => {
  const scan = await analyzePython(`from django.db import models
class Order(models.Model):
    total = models.IntegerField()
class Orders:
    queryset = Order.objects.all()
print(Orders.queryset)`);
  expect(scan.calls).toEqual([]);
});

const ENGINE = `import os, psycopg2\nfrom sqlalchemy import create_engine\nfrom sqlalchemy.orm import Session\nsession = Session(create_engine(os.environ["DB"]))\n`;
const DB = { DB: "postgresql://db/shop" };

test("the unseen keywords of a query hide no limit", async () => {
  const scan = await analyzePython(`${ENGINE}def find(**terms):\n    session.query(1).filter_by(**terms).first()`, DB);
  expect(summarize(scan)).toEqual(["db first timeout=none tries=1"]);
});

test("a driver with an address from data is not taken to the ORM's database", async () => {
  const run = `def run(source):\n    psycopg2.connect(host=source.host).cursor().execute("SELECT 1")`;
  const { calls } = await analyzePython(`${ENGINE}session.commit()\n${run}`, DB);
  expect(calls.map(({ to }) => to)).toEqual(["db", null, null]);
});

test("a retry whose options were not seen is not said to be endless", async () => {
  const calls = await callsIn(`import requests, tenacity
def ask(**options):
    tenacity.retry(**options)(lambda: requests.get("http://stock/a"))()`);
  expect(calls).toEqual(["stock GET /a timeout=none tries=some"]);
});

test("a task that is kept in a field is not awaited", async () => {
  const { entryPoints } = await analyzePython(
    `${APP}import asyncio\nasync ${RESTOCK}${ORDER}app.task = asyncio.create_task(restock())`,
  );
  expect(entryPoints[0].reaches).toMatchObject([{ awaited: false }]);
});

test("a Celery task has the retries of its base class", async () => {
  const calls = await callsIn(`import requests, celery
class Patient(celery.Task):
    autoretry_for = (Exception,)
    max_retries = 5
@celery.shared_task(base=Patient)
${RESTOCK}`);
  expect(calls).toContain("stock GET timeout=none tries=6");
});

test("RQ's jobs are found behind a partial decorator, and on a schedule", async () => {
  const scan = await analyzePython(`import functools, requests, rq.decorators, rq_scheduler
job = functools.partial(rq.decorators.job, connection=None)
@job("default")
${RESTOCK}def bill():
    requests.get("http://payments")
rq_scheduler.Scheduler().schedule(scheduled_time=0, func=bill)`);
  expect(entryPointsIn(scan)).toEqual(["timer bill: payments", "consumer restock: stock"]);
});

test("a script that is kept as a tool makes no calls", async () => {
  const tool = `import requests\nif __name__ == "__main__":\n    requests.get("http://payments")`;
  expect(await callsIn(APP, { "bin/release.py": tool })).toEqual([]);
});

test("Django's middleware is an entry point if it is listed and makes a call", async () => {
  const middleware = (name: string, body: string) =>
    `class ${name}:\n    def __call__(self, request):\n        ${body}\n`;
  const scan = await analyzeApp({
    "settings.py": `import django\nMIDDLEWARE = ["layers.Tenant", "layers.Plain"]`,
    "layers.py": `import requests\n${middleware("Tenant", `requests.get("http://stock")`)}${middleware("Plain", "pass")}${middleware("Unused", `requests.get("http://payments")`)}`,
  });
  expect(entryPointsIn(scan)).toEqual(["route * /*: stock"]);
});

test("a method that is chosen by name is a request on either of two clients", async () => {
  const calls = await callsIn(`import httpx, requests
def ask(method, modern):
    client = httpx.Client() if modern else requests.Session()
    getattr(client, method)("http://stock/a")`);
  expect(calls).toEqual(["stock /a timeout=none tries=1"]);
});
