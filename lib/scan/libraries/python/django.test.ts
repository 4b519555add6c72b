import { describe, expect, it } from "vitest";
import { stringify } from "yaml";
import { analyzeFiles } from "../../link/testing/analyze-files";
import { entryPointsIn } from "../../link/testing/snippets";

const PROJECT = {
  "manage.py": "import django",
  "shop/settings.py": `DATABASES = {"default": {"ENGINE": "django.db.backends.postgresql", "HOST": "db"}}
CACHES = {"default": {"BACKEND": "django_redis.cache.RedisCache", "LOCATION": "redis://cache", "OPTIONS": {"IGNORE_EXCEPTIONS": True}}}
CELERY_BROKER_URL = "amqp://queue"
CELERY_BEAT_SCHEDULE = {"sweep": {"task": "orders.tasks.sweep"}}`,
  "shop/urls.py": `from django.urls import include, path\nurlpatterns = [path("api/", include("orders.urls"))]`,
  "orders/urls.py": `from django.urls import path
from rest_framework.routers import DefaultRouter
from . import views
router = DefaultRouter()
router.register("orders", views.Orders)
urlpatterns = [path("pay/", views.pay), path("all", views.Orders.as_view({"get": "list"}))] + router.urls`,
  "orders/models.py": `import requests
from django.db import models
class Stale(models.QuerySet):
  def stale(self):
    return self.filter(old=True)
class Order(models.Model):
  objects = Stale.as_manager()
  def pay(self):
    requests.post("http://payments")
    self.save()`,
  "orders/views.py": `from django.core.cache import cache
from rest_framework import viewsets
from .models import Order
from .tasks import ship
class Orders(viewsets.ReadOnlyModelViewSet):
  queryset = Order.objects.all()
def pay(request):
  Order.objects.get(pk=1).pay()
  cache.delete("orders")
  ship.s(1).delay()`,
  "orders/tasks.py": `import requests
from celery import shared_task
from .models import Order
def tell_stock():
  requests.post("http://stock")
@shared_task(bind=True, max_retries=5, soft_time_limit=30)
def ship(self, pk):
  Order.objects.count()
  try:
    tell_stock()
  except Exception as error:
    raise self.retry(exc=error)
@shared_task(autoretry_for=(requests.RequestException,), retry_backoff=True)
def sweep():
  Order.objects.stale()
  requests.delete("http://stock")`,
};
const IMAGES = { db: "postgres", cache: "redis", queue: "rabbitmq", payments: "a/payments", stock: "a/stock" };

function analyzeProject(commands: Record<string, string>, files: Record<string, string> = {}) {
  const services = Object.fromEntries([
    ...Object.entries(commands).map(([name, command]) => [name, { build: ".", command }]),
    ...Object.entries(IMAGES).map(([name, image]) => [name, { image }]),
  ]);
  return analyzeFiles({ ...PROJECT, ...files, "compose.yaml": stringify({ services }) });
}

const WITH_WORKER = { shop: "gunicorn shop.wsgi", jobs: "celery -A shop worker" };

describe("a Django project with Celery", () => {
  it("has the routes of its patterns and generic views, and its tasks", async () => {
    expect(entryPointsIn(await analyzeProject(WITH_WORKER)).sort()).toEqual([
      "consumer ship: db stock",
      "route * /api/pay/: db payments db cache queue",
      "route GET /api/all: db",
      "route GET /api/orders/: db",
      "route GET /api/orders/<pk>/: db",
      "timer sweep: db stock",
    ]);
  });

  it("takes a cache that ignores its errors to have a fallback", async () => {
    const { calls } = await analyzeProject(WITH_WORKER);
    expect(calls.find(({ to }) => to === "cache")?.fallback).toEqual({ file: "shop/settings.py", line: 2 });
  });

  it("repeats only the calls whose failure makes a task run again", async () => {
    const { calls } = await analyzeProject(WITH_WORKER);
    const inTasks = calls.filter(({ from, to }) => from === "jobs" && to !== "queue");
    expect(inTasks.map(({ to, retries, deadline }) => [to, retries[0]?.attempts, deadline?.milliseconds])).toEqual([
      ["db", undefined, undefined],
      ["stock", 6, 30_000],
      ["db", undefined, 30_000],
      ["stock", 4, undefined],
    ]);
  });
});

describe("services that are built from one folder", () => {
  const CONSUMER = `import pika
from orders.models import Order
pika.BlockingConnection().channel().basic_consume("a", lambda *_: Order.objects.count())`;

  it.each([
    ["celery -A shop worker", {}, ["db", "queue", "stock"]],
    ["celery -A shop beat", {}, ["queue"]],
    ["sh start.sh", { "start.sh": "# not gunicorn\npython -u listen.py", "listen.py": CONSUMER }, ["db", "queue"]],
    ["python -m orders.listen", { "orders/listen.py": CONSUMER }, ["db", "queue"]],
  ])("gives `%s` only what it runs", async (command, files, targets) => {
    const { edges } = await analyzeProject({ ...WITH_WORKER, other: command }, files);
    const targetsOf = (service: string): string[] =>
      edges.flatMap(({ from, to }) => (from === service ? to : [])).sort();
    expect(targetsOf("other")).toEqual(targets);
    expect(targetsOf("shop")).toEqual(["cache", "db", "payments", "queue"]);
  });

  it("runs an RQ job in the worker, and not in the request that queues it", async () => {
    const main = `import flask, requests, rq
app = flask.Flask(__name__)
def job():
  requests.get("http://stock")
@app.post("/a")
def add():
  rq.Queue().enqueue(job)`;
    const services = {
      web: { build: "./app" },
      jobs: { build: "./app", command: "rq worker" },
      stock: { image: "a/b" },
    };
    const { edges } = await analyzeFiles({ "app/main.py": main, "compose.yaml": stringify({ services }) });
    expect(edges.map(({ from, to }) => `${from} ${to}`).sort()).toEqual(["jobs redis", "jobs stock", "web redis"]);
  });
});
